"""Finding events."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import ColumnElement, and_, case, func, or_, select
from sqlalchemy.orm import selectinload

from storage.database import Database
from storage.keys import search_key
from storage.models import Event

# Anything longer than a week is something to visit some day, not news of a certain day.
LONG_RUN_DAYS = 7
# Events fetched at a time, which bounds the memory of an export.
_BATCH = 500


@dataclass(frozen=True, slots=True)
class EventFilter:
    """An event matches if it has every word, and is on at some time from `since` to `until`."""

    words: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None
    prefecture: str | None = None
    municipality: str | None = None


@dataclass(frozen=True, slots=True)
class Source:
    url: str
    site: str | None
    last_seen: datetime


def find_events(database: Database, wanted: EventFilter) -> Iterator[Event]:
    """Soonest first; then the long runs that began before the window, the soonest to end first. Streams."""
    order: list[ColumnElement[object]] = []
    if wanted.since:
        is_under_way = and_(Event.first_day < wanted.since, Event.day_count > LONG_RUN_DAYS)
        order.append(case((is_under_way, Event.last_day)).nulls_first())
    statement = (
        select(Event)
        .where(*_conditions(wanted))
        .order_by(*order, Event.first_day, Event.start_time.nulls_last(), Event.last_day, Event.name)
        .order_by(Event.venue.nulls_last(), Event.municipality.nulls_last(), Event.public_id)
        .options(selectinload(Event.sightings))
        .execution_options(yield_per=_BATCH)
    )
    with database.reading() as session:
        yield from session.scalars(statement)


def count_events(database: Database, wanted: EventFilter) -> int:
    with database.reading() as session:
        return session.scalar(select(func.count()).select_from(Event).where(*_conditions(wanted))) or 0


def sources_of(event: Event) -> list[Source]:
    """Each page that lists it, its own page first. Pages that withdrew it are named only if none is left."""
    listing = [sighting for sighting in event.sightings if not sighting.is_withdrawn] or event.sightings
    ordered = sorted(listing, key=lambda each: (not each.page.is_detail, each.page.url, each.seen_at))
    return list({each.page.url: Source(each.page.url, each.page.site.name, each.seen_at) for each in ordered}.values())


def _conditions(wanted: EventFilter) -> Iterator[ColumnElement[bool]]:
    yield Event.merged_into_id.is_(None)
    for word in " ".join(wanted.words).split():
        yield Event.search_text.contains(search_key(word), autoescape=True)
    if wanted.since:
        yield Event.last_day >= wanted.since
    if wanted.until:
        yield Event.first_day <= wanted.until
    if wanted.prefecture:
        yield Event.prefecture == wanted.prefecture
    if name := "".join((wanted.municipality or "").split()):
        # 倉敷 means 倉敷市, and 岡山市 takes in its wards.
        wards = Event.municipality.startswith(f"{name.removesuffix('市')}市", autoescape=True)
        yield or_(Event.municipality.in_([name + kind for kind in ("", "区", "町", "村")]), wards)
