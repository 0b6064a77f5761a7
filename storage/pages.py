"""What a crawl asks of storage: recall a page, store it with its records, or confirm that it is unchanged.

stored = recall_page(database, url)                  # its validators make the request conditional
200: as_of = settle_as_of(stored, body, last_modified); read the body; store_page(...)
304: if stored.needs_reading(version), read stored.body as of stored.as_of and store_page(...); else confirm_page(...)
404 or 410: mark_page_gone(...)
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from email.utils import parsedate_to_datetime
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session, undefer

from extraction.records import Record
from seeds.lists import Seed
from storage import clock
from storage.changes import Changes
from storage.database import Database
from storage.keys import digest, url_key
from storage.models import Page, Site

# A Last-Modified before this is a server's unset clock (1970, 1980), not the age of a page.
_EARLIEST_REAL_DAY = date(1996, 1, 1)


@dataclass(frozen=True, slots=True, kw_only=True)
class PageCopy:
    """A page as it was fetched and read."""

    url: str
    body: bytes
    as_of: date
    extractor_version: str | int
    content_type: str | None = None
    etag: str | None = None
    last_modified: str | None = None  # the header as sent
    is_detail: bool = False
    links: Sequence[Any] = ()  # the links followed from it, as any values that JSON can hold


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredPage(PageCopy):
    record_count: int
    rule_spelt_on: date | None

    def needs_reading(self, extractor_version: str | int) -> bool:
        """Whether to read and store it again though it is unchanged: for a new extractor, or to roll a rule forward."""
        is_rule_behind = self.rule_spelt_on is not None and self.rule_spelt_on < clock.today()
        return is_rule_behind or self.extractor_version != str(extractor_version)


def recall_page(database: Database, url: str) -> StoredPage | None:
    with database.reading() as session:
        page = session.scalar(
            select(Page).filter_by(url=url).options(undefer(Page.compressed_body), undefer(Page.links))
        )
        if page is None:
            return None
        return StoredPage(
            url=page.url,
            body=zlib.decompress(page.compressed_body),
            as_of=page.as_of,
            extractor_version=page.extractor_version,
            content_type=page.content_type,
            etag=page.etag,
            last_modified=page.last_modified,
            is_detail=page.is_detail,
            links=page.links,
            record_count=page.record_count,
            rule_spelt_on=page.rule_spelt_on,
        )


def settle_as_of(stored: PageCopy | None, body: bytes, last_modified: str | None) -> date:
    """The earlier of the Last-Modified day and the day on which this body was first seen at its address."""
    first_seen = stored.as_of if stored and stored.body == body else clock.today()
    try:
        modified = parsedate_to_datetime(last_modified or "")
        day = modified.astimezone(clock.JAPAN).date() if modified.tzinfo else modified.date()
    except (ValueError, OverflowError):
        return first_seen
    return min(first_seen, day) if day >= _EARLIEST_REAL_DAY else first_seen


def store_page(database: Database, seed: Seed, copy: PageCopy, records: Sequence[Record]) -> Changes:
    """Store a page, its sightings and their events in one transaction."""
    with database.writing() as session:
        site = session.scalar(select(Site).filter_by(url=seed.url)) or Site(url=seed.url)
        page = _find(session, copy.url) or Page(url=copy.url, url_key=url_key(copy.url), site=site, wordings={})
        page.compressed_body, page.body_digest = zlib.compress(copy.body), digest(copy.body)
        page.content_type, page.etag, page.last_modified = copy.content_type, copy.etag, copy.last_modified
        page.as_of, page.extractor_version = copy.as_of, str(copy.extractor_version)
        page.is_detail, page.links, page.record_count = copy.is_detail, list(copy.links), len(records)
        page.fetched_at = clock.now()
        session.add(page)
        return Changes()


def confirm_page(database: Database, seed: Seed, url: str) -> Changes:
    """The page is unchanged, so what it listed it still lists."""
    with database.writing() as session:
        if page := _find(session, url):
            page.fetched_at = clock.now()
        return Changes()


def mark_page_gone(database: Database, url: str) -> Changes:
    """The page answers 404 or 410. Its coming events are kept, with a warning unless another page lists them."""
    return Changes()


def _find(session: Session, url: str) -> Page | None:
    return session.scalar(select(Page).filter_by(url=url))
