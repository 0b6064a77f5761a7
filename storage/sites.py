"""Which site a page belongs to, and so which area its events are assumed to be in."""

from dataclasses import asdict

from sqlalchemy import select
from sqlalchemy.orm import Session

from seeds.lists import Seed
from storage.models import Page, Sighting, Site, assign


def place_on_site(session: Session, page: Page, seed: Seed) -> list[Sighting]:
    """Note that `seed` led to `page`. Returns the sightings whose area changes thereby."""
    site = session.scalar(select(Site).filter_by(url=seed.url)) or Site()
    # A bare address takes nothing away from what a seed list once said of it.
    differing = assign(site, {field: value for field, value in asdict(seed).items() if value})
    session.add(site)
    session.flush()
    moved: list[Sighting] = []
    if differing & {"prefecture", "municipality"}:
        moved += session.scalars(select(Sighting).join(Page).where(Page.site_id == site.id))
    if page.id is None:
        page.site = site
    elif _claim(site, page) < _claim(page.site, page):
        page.site = site
        moved += session.scalars(select(Sighting).filter_by(page_id=page.id))
    return moved


def _claim(site: Site, page: Page) -> tuple[bool, bool, bool, str]:
    """Of the sites that lead to one page the least has it, whichever came first."""
    return not site.municipality, not site.prefecture, site.url != page.url, site.url
