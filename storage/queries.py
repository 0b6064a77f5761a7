"""Finding events. They are read from an index a day at a time, so a first page need not wait for the rest."""

import re
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import partial
from itertools import groupby, islice
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, func, or_, select
from sqlalchemy.orm import Session, selectinload

from storage import search
from storage.bulk import among
from storage.database import Database
from storage.keys import search_key, venue_key
from storage.models import UNLISTED, Event, Page, Sighting
from storage.shortlist import shortlist, sites_called

# Anything longer than a week is something to visit some day, not news of a certain day. The search index knows it too.
LONG_RUN_DAYS = 7
# Events fetched at a time, which bounds the memory of an export.
_BATCH = 500
# Testing the events of so few days is quicker than reading the index of venues.
_SHORT_WINDOW = timedelta(days=21)
# Neither a path on this machine nor an address with a password in it.
_PUBLIC_SITE = re.compile(r"https?://[^/?#@]+(?=[/?#]|$)", re.IGNORECASE)

_Condition = ColumnElement[bool]
_Rows = Select[*tuple[Any, ...]]


@dataclass(frozen=True, slots=True)
class EventFilter:
    """An event matches if it has every word, and is on at some time from `since` to `until`."""

    words: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None
    prefecture: str | None = None
    municipality: str | None = None
    venue: str | None = None
    site: str | None = None  # part of a source site's name or address
    changed_since: datetime | None = None  # brings in unlisted events, as their going is a change
    everything: bool = False  # unlisted and hidden events too, and closures, notices and the like
    limit: int | None = None
    offset: int = 0


@dataclass(frozen=True, slots=True)
class Source:
    url: str | None  # None for an imported file, whose path is nobody else's business
    site: str | None
    last_seen: datetime


def find_events(database: Database, wanted: EventFilter) -> Iterator[Event]:
    """Soonest first; then the long runs that began before the window, the soonest to end first. Streams."""
    with database.reading() as session, closing(_ids(session, wanted)) as ids:
        page = islice(ids, wanted.offset, None if wanted.limit is None else wanted.offset + wanted.limit)
        while batch := list(islice(page, _BATCH)):
            found = session.scalars(select(Event).where(Event.id.in_(batch)).options(selectinload(Event.sightings)))
            yield from map({event.id: event for event in found}.__getitem__, batch)


def find_event(database: Database, public_id: str) -> Event | None:
    """The event with this id, or the one that it was merged into. It may be hidden or unlisted."""
    with database.reading() as session:
        statement = select(Event).options(selectinload(Event.sightings))
        event = session.scalar(statement.filter_by(public_id=public_id.strip().lower()))
        while event and event.merged_into_id:
            event = session.scalar(statement.filter_by(id=event.merged_into_id))
        return event


def count_events(database: Database, wanted: EventFilter) -> int:
    """All that match, whatever the limit."""
    return _count(database, wanted)


def count_notices(database: Database, wanted: EventFilter) -> int:
    """The closures, notices, consultations and job offers that were left out only for being so."""
    if wanted.everything:
        return 0
    return _count(database, replace(wanted, everything=True), Event.kind.is_not(None), *_is_public(wanted))


def count_unplaced(database: Database, wanted: EventFilter) -> int:
    """The events that an area filter left out, though for all that is known they may be in that area."""
    if not (wanted.prefecture or wanted.municipality):
        return 0
    prefectures = [wanted.prefecture] if wanted.prefecture else _prefectures_of(database, wanted.municipality)
    may_be_there = or_(Event.prefecture.is_(None), Event.prefecture.in_(prefectures if wanted.municipality else []))
    anywhere = replace(wanted, prefecture=None, municipality=None)
    return _count(database, anywhere, Event.municipality.is_(None), may_be_there, term=search.UNPLACED)


def find_areas(database: Database, since: date) -> list[tuple[str | None, str | None]]:
    """The prefectures and municipalities that have something on from this day, in the order of their codes."""
    area = Event.prefecture, Event.municipality
    statement = select(*area).where(*_conditions(EventFilter(since=since))).group_by(*area)
    with database.reading() as session:
        rows = session.execute(statement.order_by(func.min(Event.municipality_code).nulls_last(), *area))
        return [(prefecture, municipality) for prefecture, municipality in rows]


def sources_of(event: Event) -> list[Source]:
    """Each page that lists it, its own page first. Pages that withdrew it are named only if none is left."""
    listing = [sighting for sighting in event.sightings if not sighting.is_withdrawn] or event.sightings
    ordered = sorted(listing, key=lambda each: (not each.page.is_detail, each.page.url, each.seen_at))
    return list({source.url or source.site: source for source in map(_source, ordered)}.values())


def _source(sighting: Sighting) -> Source:
    return Source(_public_address(sighting), sighting.page.site.name, sighting.seen_at)


def _public_address(sighting: Sighting) -> str | None:
    """A feed that no page links to may be private, with its key in its path or query. Only its site is told."""
    url, page = sighting.source_url, sighting.page
    if not (site := _PUBLIC_SITE.match(url)):
        return None
    return f"{site[0]}/" if page.is_import and url == page.url == page.site.url else url


def _ids(session: Session, wanted: EventFilter) -> Generator[int, None, None]:
    for statement in _parts(session, wanted):
        with session.connection().execute(statement, execution_options={"yield_per": _BATCH}) as rows:
            for _, of_one_day in groupby(rows, key=lambda row: row[0]):
                yield from (row.id for row in sorted(of_one_day, key=_order_within_a_day))


def _parts(session: Session, wanted: EventFilter) -> Iterator[_Rows]:
    """Short runs under way, what begins in the window, and long runs under way. Each is ordered by its first column."""
    fields = Event.id, Event.first_day, Event.start_time, Event.last_day, Event.name, Event.venue, Event.municipality
    by_start = select(Event.first_day.label("day"), *fields, Event.public_id).where(*_conditions(wanted))
    since, until, terms = wanted.since or date.min, wanted.until or date.max, _terms(wanted)
    beginning = partial(_beginning, session, _shortlist(session, wanted))
    if since == date.min:
        yield beginning(by_start, terms, since, until)
        return
    eve = min(since - timedelta(days=1), until)
    week_before = date.fromordinal(max(1, since.toordinal() - LONG_RUN_DAYS))
    is_long = Event.day_count > LONG_RUN_DAYS
    yield beginning(by_start.where(~is_long), [*terms, search.SHORT_RUN], week_before, eve)
    yield beginning(by_start, terms, since, until)
    by_end = by_start.with_only_columns(Event.last_day.label("day"), *fields, Event.public_id).where(is_long)
    under_way = beginning(by_end, [*terms, search.long_run_term(since)], date.min, eve)
    yield under_way.order_by(None).order_by(Event.last_day)


def _shortlist(session: Session, wanted: EventFilter) -> list[int] | None:
    days = (wanted.until or date.max) - (wanted.since or date.min)
    is_narrow = _terms(wanted) or days <= _SHORT_WINDOW
    return shortlist(session, "" if is_narrow else wanted.venue or "", (wanted.site or "").strip())


def _beginning(
    session: Session, ids: list[int] | None, statement: _Rows, terms: list[str], earliest: date, latest: date
) -> _Rows:
    """Those that begin from `earliest` to `latest`, in that order. `ids` or else `terms` narrow the search."""
    if ids is not None:
        statement = statement.where(among(Event.id, "ids")).params(ids=ids)
    elif terms and session.get_bind().dialect.name == "sqlite":
        return search.narrowed(statement, terms, earliest, latest)
    return statement.where(Event.first_day.between(earliest, latest)).order_by(Event.first_day)


def _order_within_a_day(row: Row[*tuple[Any, ...]]) -> tuple[object, ...]:
    _, _, first, start, last, name, venue, municipality, public_id = row
    return first, start or time.max, last, name, not venue, venue or "", not municipality, municipality or "", public_id


def _count(database: Database, wanted: EventFilter, *conditions: _Condition, term: str | None = None) -> int:
    statement: _Rows = select(func.count(Event.id)).where(*_conditions(wanted), *conditions)
    with database.reading() as session:
        ids, terms = _shortlist(session, wanted), _terms(wanted) + ([term] if term else [])
        if terms or ids is not None:
            statement = _beginning(session, ids, statement, terms, date.min, wanted.until or date.max).order_by(None)
        return session.scalar(statement) or 0


def _prefectures_of(database: Database, municipality: str | None) -> list[str]:
    there = EventFilter(municipality=municipality, everything=True)
    statement: _Rows = select(Event.prefecture).where(*_conditions(there)).distinct()
    with database.reading() as session:
        narrowed = _beginning(session, None, statement, _terms(there), date.min, date.max)
        return list(session.scalars(narrowed.order_by(None)))


def _keys(wanted: EventFilter) -> list[str]:
    return [search_key(word) for word in " ".join(wanted.words).split()]


def _municipality(wanted: EventFilter) -> str:
    return "".join((wanted.municipality or "").split())


def _terms(wanted: EventFilter) -> list[str]:
    return [
        *(term for key in _keys(wanted) for term in search.word_terms(key)),
        *search.prefecture_terms(wanted.prefecture or ""),
        *search.municipality_terms(_municipality(wanted)),
    ]


def _conditions(wanted: EventFilter) -> Iterator[_Condition]:
    # Written so that SQLite does not take the index on this column for a short cut.
    yield func.coalesce(Event.merged_into_id, 0) == 0
    if not wanted.everything:
        yield Event.kind.is_(None)
        yield from _is_public(wanted)
    for key in _keys(wanted):
        yield Event.search_text.contains(key, autoescape=True)
    if wanted.since:
        yield Event.last_day >= wanted.since
    if wanted.until:
        yield Event.first_day <= wanted.until
    if wanted.changed_since:
        yield Event.changed_at >= wanted.changed_since
    if wanted.prefecture:
        yield Event.prefecture == wanted.prefecture
    if name := _municipality(wanted):
        # 倉敷 means 倉敷市, and 岡山市 takes in its wards.
        wards = Event.municipality.startswith(name if name.endswith("市") else f"{name}市", autoescape=True)
        yield or_(Event.municipality.in_([name + kind for kind in ("", "区", "町", "村")]), wards)
    if wanted.venue:
        at_venue = Sighting.venue_key.contains(venue_key(wanted.venue) or wanted.venue, autoescape=True)
        yield or_(Event.venue.contains(wanted.venue, autoescape=True), Event.sightings.any(at_venue))
    if site := (wanted.site or "").strip():
        yield Event.sightings.any(Sighting.page.has(Page.site_id.in_(sites_called(site))))


def _is_public(wanted: EventFilter) -> Iterator[_Condition]:
    yield ~Event.is_hidden
    if not wanted.changed_since:
        yield Event.status != UNLISTED
