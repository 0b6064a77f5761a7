"""Which site a page belongs to, and so which area its events are assumed to be in; and what is kept of a site."""

from collections.abc import Iterable
from dataclasses import asdict

from sqlalchemy import bindparam, func, select, update
from sqlalchemy.orm import Session

from seeds.lists import Seed
from storage.bulk import among
from storage.database import Database
from storage.models import Page, Sighting, Site, assign, event_sightings

_IS_SEEDS = Site.url == bindparam("seed")
_SITE = select(Site).where(_IS_SEEDS)
_SEEDS_AMONG = select(Site.url).where(among(Site.url, "urls"))
_BASIS = select(Site.frame_basis).where(_IS_SEEDS)
_NOTE_BASIS = update(Site).where(_IS_SEEDS).values(frame_basis=bindparam("basis"))
_LATEST = select(Page.url).join(Site).where(_IS_SEEDS, ~Page.is_import).order_by(Page.fetched_at.desc(), Page.url)
_LATEST_PAGES = _LATEST.limit(bindparam("count"))
_LATEST_DETAILS = _LATEST_PAGES.where(Page.is_detail)
_COUNT_LISTED = (
    select(func.count(event_sightings.c.event_id.distinct()))
    .select_from(event_sightings)
    .join(Sighting)
    .join(Page)
    .where(among(Page.url, "urls"), Page.record_count > 0, Sighting.dropped_at.is_(None))
)


def note_site(session: Session, seed: Seed, frame_basis: str | None = None) -> tuple[Site, list[Sighting]]:
    """The seed's row, brought up to date, and the sightings whose area changes thereby."""
    # A bare address takes nothing away from what a seed list once said of it.
    said = {field: value for field, value in (asdict(seed) | {"frame_basis": frame_basis}).items() if value}
    site = session.scalar(_SITE, {"seed": seed.url})
    if site is None:
        session.add(site := Site(**said))
        session.flush()
    elif assign(site, said) & {"prefecture", "municipality"}:
        return site, list(session.scalars(select(Sighting).join(Page).where(Page.site_id == site.id)))
    return site, []


def place_on_site(session: Session, page: Page, site: Site) -> list[Sighting]:
    """Note that the site led to a stored page. Returns the sightings whose area changes thereby."""
    if _claim(site, page) >= _claim(page.site, page):
        return []
    page.site = site
    return list(session.scalars(select(Sighting).filter_by(page_id=page.id)))


def count_site_events(database: Database, seed: Seed) -> int:
    events = select(func.count(event_sightings.c.event_id.distinct())).select_from(event_sightings)
    with database.reading() as session:
        return session.scalar(events.join(Sighting).join(Page).join(Site).where(Site.url == seed.url)) or 0


def count_listed_events(database: Database, urls: Iterable[str]) -> int:
    """The merged events that these pages listed when they were last read."""
    return int(database.fetch(_COUNT_LISTED, urls=list(urls))[0][0])


def latest_pages(database: Database, seed: Seed, count: int, *, only_details: bool) -> list[str]:
    """The addresses of the site's pages that were fetched last."""
    statement = _LATEST_DETAILS if only_details else _LATEST_PAGES
    return [url for (url,) in database.fetch(statement, seed=seed.url, count=count)]


def seeds_among(database: Database, urls: Iterable[str]) -> set[str]:
    """Those that are some site's own address."""
    return {url for (url,) in database.fetch(_SEEDS_AMONG, urls=list(urls))}


def frame_basis(database: Database, seed: Seed) -> str | None:
    return next((basis for (basis,) in database.fetch(_BASIS, seed=seed.url)), None)


def note_frame_basis(database: Database, seed: Seed, basis: str | None) -> None:
    with database.writing() as session:
        session.connection().execute(_NOTE_BASIS, {"seed": seed.url, "basis": basis})


def _claim(site: Site, page: Page) -> tuple[bool, bool, bool, str]:
    """Of the sites that lead to one page the least has it, whichever came first."""
    return not site.municipality, not site.prefecture, site.url != page.url, site.url
