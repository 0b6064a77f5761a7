"""Which site a page belongs to, and so which area its events are assumed to be in; and what is kept of a site."""

from dataclasses import asdict

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from seeds.lists import Seed
from storage.database import Database
from storage.models import Page, Sighting, Site, assign, event_sightings


def note_site(session: Session, seed: Seed) -> tuple[Site, list[Sighting]]:
    """The seed's row, brought up to date, and the sightings whose area changes thereby."""
    site = session.scalar(select(Site).filter_by(url=seed.url)) or Site()
    # A bare address takes nothing away from what a seed list once said of it.
    differing = assign(site, {field: value for field, value in asdict(seed).items() if value})
    session.add(site)
    session.flush()
    moved: list[Sighting] = []
    if differing & {"prefecture", "municipality"}:
        moved += session.scalars(select(Sighting).join(Page).where(Page.site_id == site.id))
    return site, moved


def place_on_site(session: Session, page: Page, seed: Seed) -> list[Sighting]:
    """Note that `seed` led to `page`. Returns the sightings whose area changes thereby."""
    site, moved = note_site(session, seed)
    if page.id is None:
        page.site = site
    elif _claim(site, page) < _claim(page.site, page):
        page.site = site
        moved += session.scalars(select(Sighting).filter_by(page_id=page.id))
    return moved


def is_seed(database: Database, url: str) -> bool:
    with database.reading() as session:
        return session.scalar(select(Site.id).filter_by(url=url)) is not None


def count_site_events(database: Database, seed: Seed) -> int:
    events = select(func.count(event_sightings.c.event_id.distinct())).select_from(event_sightings)
    with database.reading() as session:
        return session.scalar(events.join(Sighting).join(Page).join(Site).where(Site.url == seed.url)) or 0


def latest_pages(database: Database, seed: Seed, count: int, *, only_details: bool) -> list[str]:
    """The addresses of the site's pages that were fetched last."""
    of_site = select(Page.url).join(Site).where(Site.url == seed.url, ~Page.is_import)
    if only_details:
        of_site = of_site.where(Page.is_detail)
    with database.reading() as session:
        return list(session.scalars(of_site.order_by(Page.fetched_at.desc(), Page.url).limit(count)))


def frame_basis(database: Database, seed: Seed) -> str | None:
    with database.reading() as session:
        return session.scalar(select(Site.frame_basis).filter_by(url=seed.url))


def note_frame_basis(database: Database, seed: Seed, basis: str | None) -> None:
    with database.writing() as session:
        session.execute(update(Site).filter_by(url=seed.url).values(frame_basis=basis))


def _claim(site: Site, page: Page) -> tuple[bool, bool, bool, str]:
    """Of the sites that lead to one page the least has it, whichever came first."""
    return not site.municipality, not site.prefecture, site.url != page.url, site.url
