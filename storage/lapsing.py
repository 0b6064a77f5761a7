"""Counts the crawls that a sighting has been missing from. Only when a crawl has ended is it known to count."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from sqlalchemy import Select, bindparam, select
from sqlalchemy.orm import Session

from extraction.records import Record
from seeds.lists import Seed
from storage import clock
from storage.bulk import among, batches
from storage.changes import Changes
from storage.database import Database
from storage.merging import merge
from storage.models import CRAWLS_TO_BELIEVE, Page, Sighting, Site

_UPKEEP = re.compile(
    r"メンテナンス(?:中|のお知らせ|作業|期間|日時|情報|実施|[をにの][行伴たよ]|$)|(?:サービス|公開|システム)の?(?:一時)?[停休]止"
)

_IS_COMING = Sighting.last_day >= bindparam("today")
_PENDING = (
    select(Page.url, Page.is_detail, Page.is_import)
    .join(Site)
    .where(Site.url == bindparam("seed"), select(Sighting.id).where(Sighting.page_id == Page.id, _IS_COMING).exists())
    .order_by(Page.fetched_at, Page.url)
)
_LINKS = (
    select(Page.url, Sighting.link_key)
    .join_from(Sighting, Page)
    .join(Site)
    .where(Site.url == bindparam("seed"), ~Page.is_detail, _IS_COMING, Sighting.dropped_at.is_(None))
    .distinct()
)
_PAGES_AT = select(Page).where(Page.url.in_(bindparam("urls")))
_COMING = select(Sighting).where(among(Sighting.page_id, "pages"), _IS_COMING)
_LISTED = _COMING.where(Sighting.dropped_at.is_(None))
_DROPPED = _COMING.where(Sighting.dropped_at.is_not(None))


@dataclass(frozen=True, slots=True)
class PendingPage:
    """A stored page with coming events."""

    url: str
    is_detail: bool
    is_import: bool


def pending_pages(database: Database, seed: Seed) -> list[PendingPage]:
    """The site's, the longest unvisited first."""
    return [PendingPage(*row) for row in database.fetch(_PENDING, seed=seed.url, today=clock.today())]


def lists_linking(database: Database, seed: Seed) -> dict[str, list[str]]:
    """By the `url_key` of a coming event's own page, the addresses of the site's stored lists that link to it."""
    lists: dict[str, list[str]] = {}
    for url, key in database.fetch(_LINKS, seed=seed.url, today=clock.today()):
        if key:
            lists.setdefault(key, []).append(url)
    return lists


def is_maintenance_notice(records: Iterable[Record]) -> bool:
    """A notice that says when the site will be back can pass for the only event left on it."""
    return all(_UPKEEP.search(record.name or "") for record in records)


def count_crawl(
    database: Database,
    answered: Collection[str],
    *,
    is_complete: bool,
    diverted: Collection[str] = (),
    doubted: Collection[str] = (),
) -> Changes:
    """Call once, when a site's crawl has ended and its pages are stored.

    `answered` are the addresses that gave a page, 304, 404 or 410. Those `diverted` led to some page without events.
    What those `doubted` omit may stand on a page that was not read.
    """
    with database.writing() as session:
        pages = pages_at(session, [*answered, *diverted])
        # A site with no event left anywhere is more likely under repair than at the end of its programme.
        is_believed = is_complete and any(page.record_count for page in pages if page.url not in diverted)
        speaking, silent = [], []
        for page in pages:
            if page.url not in diverted and (page.record_count or page.is_gone):
                speaking.append(page)
            elif page.listed_at and page.silent_crawls < CRAWLS_TO_BELIEVE:
                page.silent_crawls, page.silent_since = page.silent_crawls + 1, page.silent_since or clock.now()
                silent.append(page)
        lapsed = _count_misses(session, [page for page in speaking if page.url not in doubted]) if is_believed else []
        return merge(session, lapsed + _on(session, [page for page in silent if page.has_fallen_silent], _COMING))


def _count_misses(session: Session, pages: list[Page]) -> list[Sighting]:
    """Returns the sightings that lapse thereby."""
    gone = _on(session, [page for page in pages if page.is_gone], _LISTED)
    dropped = _on(session, pages, _DROPPED)
    # Many lists take an event down on its last day, once it is over.
    missed = gone + [each for each in dropped if each.dropped_at and each.dropped_at.date() < each.last_day]
    counted = [sighting for sighting in missed if not sighting.has_lapsed]
    for sighting in counted:
        sighting.misses += 1
    return [sighting for sighting in counted if sighting.has_lapsed]


def pages_at(session: Session, urls: list[str]) -> list[Page]:
    return [page for batch in batches(urls) for page in session.scalars(_PAGES_AT, {"urls": batch})]


def _on(session: Session, pages: list[Page], sightings: Select[Sighting]) -> list[Sighting]:
    parameters = {"pages": [page.id for page in pages], "today": clock.today()}
    return list(session.scalars(sightings, parameters)) if pages else []
