"""What a crawl asks of storage: recall a page, store it with its records, or confirm that it is unchanged.

stored = recall_page(database, url)                  # its validators make the request conditional
200: as_of = settle_as_of(stored, body, last_modified); read the body; store_pages(...)
304: if stored.needs_reading(version), read stored.body as of stored.as_of and store it; else confirm_page(...)
404 or 410: mark_page_gone(...)
at the end of the site's crawl: storage.lapsing.count_crawl(...)
"""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from email.utils import parsedate_to_datetime
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from extraction.records import Record, Status
from seeds.lists import Seed
from storage import clock
from storage.bulk import insert_rows, next_ids
from storage.calling_off import status_on_page
from storage.changes import Changes
from storage.database import Database
from storage.keys import digest, url_key
from storage.lapsing import is_maintenance_notice, pages_at
from storage.merging import merge
from storage.models import Event, Page, Sighting, Site, assign
from storage.reconciling import add_sightings, drop, reconcile
from storage.sightings import ImportedRow, sightings_in
from storage.sites import note_site, place_on_site
from storage.years import Wordings, keep_years

# A Last-Modified before this is a server's unset clock (1970, 1980), not the age of a page.
_EARLIEST_REAL_DAY = date(1996, 1, 1)

_PAGE_AT = select(Page).where(Page.url == bindparam("url"))
_ROW_AT = select(Page.__table__).where(Page.__table__.c.url == bindparam("url"))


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
    is_import: bool = False
    links: Sequence[Any] = ()  # the links followed from it, as any values that JSON can hold
    mask: Sequence[tuple[int, int]] = ()  # the ranges of its texts that were left out as the site's frame

    @property
    def has_rules(self) -> bool:
        """It is a calendar file with repeating events, which are spelt out from the day on which it is read."""
        return self.is_import and b"\nRRULE" in self.body


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredPage(PageCopy):
    record_count: int
    rule_spelt_on: date | None

    def needs_reading(self, extractor_version: str | int) -> bool:
        """Whether to read and store it again though it is unchanged: for a new extractor, or to roll a rule forward."""
        is_rule_behind = self.rule_spelt_on is not None and self.rule_spelt_on < clock.today()
        return is_rule_behind or self.extractor_version != str(extractor_version)


Rereader = Callable[[PageCopy, date], Sequence[Record]]


def recall_page(database: Database, url: str) -> StoredPage | None:
    for page in database.fetch(_ROW_AT, url=url):
        return StoredPage(
            url=page.url,
            body=zlib.decompress(page.compressed_body),
            as_of=page.as_of,
            extractor_version=page.extractor_version,
            content_type=page.content_type,
            etag=page.etag,
            last_modified=page.last_modified,
            is_detail=page.is_detail,
            is_import=page.is_import,
            links=page.links,
            mask=[(start, end) for start, end in page.mask],
            record_count=page.record_count,
            rule_spelt_on=page.rule_spelt_on,
        )
    return None


def settle_as_of(stored: PageCopy | None, body: bytes, last_modified: str | None) -> date:
    """The earlier of the Last-Modified day and the day on which this body was first seen at its address."""
    first_seen = stored.as_of if stored and stored.body == body else clock.today()
    try:
        modified = parsedate_to_datetime(last_modified or "")
        day = modified.astimezone(clock.JAPAN).date() if modified.tzinfo else modified.date()
    except (ValueError, OverflowError):
        return first_seen
    return min(first_seen, day) if day >= _EARLIEST_REAL_DAY else first_seen


class ReadPage(NamedTuple):
    """`reread` reads it just as `records` were read, but as of an earlier day: so a yearless date keeps its year."""

    copy: PageCopy
    records: Sequence[Record | ImportedRow]
    reread: Rereader | None = None


def store_page(
    database: Database,
    seed: Seed,
    copy: PageCopy,
    records: Sequence[Record | ImportedRow],
    *,
    reread: Rereader | None = None,
) -> Changes:
    return store_pages(database, seed, [ReadPage(copy, records, reread)])


def store_pages(database: Database, seed: Seed, pages: Sequence[ReadPage], frame_basis: str | None = None) -> Changes:
    """Store distinct pages, their sightings and their events in one transaction, with one merge for them all.

    A crawl gives its site's `frame_basis` with the last of its pages.
    """
    with database.writing() as session:
        site, touched = note_site(session, seed, frame_basis)
        known = {page.url: page for page in pages_at(session, [read.copy.url for read in pages])}
        new = []
        for read in map(_without_maintenance_notice, pages):
            if page := known.get(read.copy.url):
                touched += _revise(session, site, page, read)
            else:
                new.append(read)
        return merge(session, touched + _add(session, site, new))


def _without_maintenance_notice(read: ReadPage) -> ReadPage:
    is_notice = not read.copy.is_import and is_maintenance_notice(_plain(read))
    return read._replace(records=[]) if is_notice else read


def _add(session: Session, site: Site, reads: Sequence[ReadPage]) -> list[Sighting]:
    if not reads:
        return []
    rows, fresh = [], []
    for id_, read in zip(next_ids(session, Page.__table__, len(reads)), reads, strict=True):
        copy, fetch = read.copy, _columns_of_fetch(read)
        records, wordings = _in_their_years(read, {})
        row = fetch | {
            "id": id_,
            "site_id": site.id,
            "url": copy.url,
            "url_key": url_key(copy.url),
            "is_detail": copy.is_detail,
            "is_import": copy.is_import,
            "wordings": wordings,
            "listed_at": fetch["fetched_at"] if records else None,
            "silent_crawls": 0,
            "silent_since": None,
        }
        page = Page.view(row | {"site": site})
        rows.append(row)
        fresh += [(page, fields) for fields in sightings_in(records, page, clock.today())]
    insert_rows(session, Page.__table__, rows)
    return add_sightings(session, fresh)


def _revise(session: Session, site: Site, page: Page, read: ReadPage) -> list[Sighting]:
    """Returns the sightings that must be merged anew."""
    copy, fetch = read.copy, _columns_of_fetch(read)
    is_better_reading = (
        page.body_digest == fetch["body_digest"]
        and (page.extractor_version, page.mask) != (fetch["extractor_version"], fetch["mask"])
        and page.record_count > 0
    )
    touched = place_on_site(session, page, site)
    if page.is_gone:
        touched += _listed(session, page)
    for column, value in fetch.items():
        setattr(page, column, value)
    # A page that suddenly gives nothing is more likely under repair than empty, so all stays as it was.
    if read.records or is_better_reading:
        page.is_detail, page.is_import = copy.is_detail, copy.is_import
        records, page.wordings = _in_their_years(read, page.wordings)
        fresh = sightings_in(records, page, clock.today())
        touched += reconcile(session, page, fresh, is_better_reading=is_better_reading)
    elif page.is_detail:
        touched += _call_off(session, page, copy)
    return touched + _confirm(session, page)


def _columns_of_fetch(read: ReadPage) -> dict[str, Any]:
    """Those that every fetch writes anew."""
    copy = read.copy
    return {
        "compressed_body": zlib.compress(copy.body, zlib.Z_BEST_SPEED),
        "body_digest": digest(copy.body),
        "content_type": copy.content_type,
        "etag": copy.etag,
        "last_modified": copy.last_modified,
        "as_of": copy.as_of,
        "extractor_version": str(copy.extractor_version),
        "mask": [list(texts) for texts in copy.mask],
        "links": list(copy.links),
        "record_count": len(read.records),
        "fetched_at": clock.now(),
        "rule_spelt_on": clock.today() if copy.has_rules or any(each.rrule for each in _plain(read)) else None,
    }


def _in_their_years(read: ReadPage, known: Wordings) -> tuple[Sequence[Record | ImportedRow], Wordings]:
    if not read.reread:
        return read.records, known
    return keep_years(_plain(read), known, read.copy.as_of, partial(read.reread, read.copy))


def _plain(read: ReadPage) -> list[Record]:
    return [each if isinstance(each, Record) else each.record for each in read.records]


def _call_off(session: Session, page: Page, copy: PageCopy) -> list[Sighting]:
    """An event's own page may be cut down to 中止になりました, with no day left to read."""
    coming = [sighting for sighting in _listed(session, page) if sighting.last_day >= clock.today()]
    if not coming:
        return []
    status = status_on_page(coming[0].name, copy.body, copy.url, copy.content_type, copy.mask, copy.as_of)
    return [each for each in coming if status != Status.SCHEDULED and assign(each, {"status": status.value})]


def store_import(database: Database, source: str, rows: Sequence[ImportedRow], as_of: date) -> Changes:
    """Store the rows of a file that a user imports. `source` is its absolute path or URL.

    A coming event that the file held before and now omits is kept, with `check` set.
    """
    copy = PageCopy(url=source, body=b"", as_of=as_of, extractor_version="import", is_import=True)
    return database.retrying(store_page, Seed(source), copy, rows)


def confirm_page(database: Database, seed: Seed, url: str) -> Changes:
    """The page is unchanged, so what it listed it still lists."""
    with database.writing() as session:
        page = _find(session, url)
        if page is None:
            return Changes()
        page.fetched_at = clock.now()
        site, moved = note_site(session, seed)
        return merge(session, moved + place_on_site(session, page, site) + _confirm(session, page))


def mark_page_gone(database: Database, url: str) -> Changes:
    """The page answers 404 or 410. Its coming events are kept, with a warning unless another page lists them."""
    with database.writing() as session:
        page = _find(session, url)
        if page is None:
            return Changes()
        # Should it come back unchanged, it must be read again rather than confirmed.
        page.etag = page.last_modified = None
        page.extractor_version, page.record_count, page.fetched_at = "", 0, clock.now()
        listed = _listed(session, page)
        # A broken link says nothing of an event that its listing still shows.
        vouched = _shown_in_listings(session, page) if page.is_detail else set()
        for sighting in listed:
            if sighting not in vouched:
                drop(sighting)
        return merge(session, listed)


def _shown_in_listings(session: Session, page: Page) -> set[Sighting]:
    """The sightings of those of the page's events that some listing shows."""
    events = session.scalars(select(Event).where(Event.sightings.any(page_id=page.id)))
    return {
        sighting
        for event in events
        if any(not each.page.is_detail and each.dropped_at is None for each in event.sightings)
        for sighting in event.sightings
    }


def _find(session: Session, url: str) -> Page | None:
    return session.scalar(_PAGE_AT, {"url": url})


def _confirm(session: Session, page: Page) -> list[Sighting]:
    """Note that the page lists its sightings now. Returns those whose events were in doubt for want of that."""
    if not page.record_count:
        return []
    page.listed_at = page.fetched_at
    was_in_doubt, page.silent_crawls, page.silent_since = page.has_fallen_silent, 0, None
    return _listed(session, page) if was_in_doubt else []


def _listed(session: Session, page: Page) -> list[Sighting]:
    return list(session.scalars(select(Sighting).filter_by(page_id=page.id, dropped_at=None)))
