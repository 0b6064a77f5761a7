"""Finds every sighting that could share an event with given ones: the closure of "has the same name or own page, on
overlapping or adjacent days" and "shares an event now". Each round of the closure costs a few indexed queries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import TypeVar

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from storage.models import Event, Page, Sighting, event_sightings

# Well under any database's limit on the parameters of one statement.
_BATCH = 400
_DAY = timedelta(days=1)

_Item = TypeVar("_Item")


def neighbourhood(session: Session, touched: Sequence[Sighting]) -> tuple[set[Sighting], set[Event]]:
    """The sightings, `touched` among them, and the events that they make up now."""
    sightings: set[Sighting] = set()
    events: set[Event] = set()
    frontier = set(touched)
    while frontier:
        sightings |= frontier
        found: set[Sighting] = set()
        for batch in batches(sorted(frontier, key=lambda sighting: sighting.name_key)):
            found.update(_akin(session, batch))
            for event in _events_of(session, batch):
                events.add(event)
                found.update(event.sightings)
        frontier = found - sightings
    return sightings, events


def batches(items: Sequence[_Item]) -> Iterator[Sequence[_Item]]:
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))


def _events_of(session: Session, sightings: Sequence[Sighting]) -> Sequence[Event]:
    ids = select(event_sightings.c.event_id).where(event_sightings.c.sighting_id.in_([each.id for each in sightings]))
    return session.scalars(select(Event).where(Event.id.in_(ids)).options(selectinload(Event.sightings))).all()


def _akin(session: Session, sightings: Sequence[Sighting]) -> Iterator[Sighting]:
    names, links, pages = _Reach(), _Reach(), _Reach()
    for sighting in sightings:
        names.add(sighting.name_key, sighting)
        pages.add(sighting.page.url_key, sighting)
        if sighting.link_key:
            links.add(sighting.link_key, sighting)
    near = select(Sighting).where(
        Sighting.last_day >= min(sighting.first_day for sighting in sightings) - _DAY,
        Sighting.first_day <= max(sighting.last_day for sighting in sightings) + _DAY,
    )
    for other in session.scalars(near.where(Sighting.name_key.in_(names.keys))):
        if names.holds(other.name_key, other):
            yield other
    for other in session.scalars(near.where(Sighting.link_key.in_(links.keys + pages.keys))):
        if links.holds(other.link_key, other) or pages.holds(other.link_key, other):
            yield other
    linked_pages = select(Page.id).where(Page.url_key.in_(links.keys))
    for other in session.scalars(near.where(Sighting.page_id.in_(linked_pages))):
        if links.holds(other.page.url_key, other):
            yield other


class _Reach:
    """For each key, the days on or beside which a sighting has it."""

    def __init__(self) -> None:
        self._spans: dict[str | None, set[tuple[date, date]]] = defaultdict(set)

    @property
    def keys(self) -> list[str | None]:
        return list(self._spans)

    def add(self, key: str, sighting: Sighting) -> None:
        self._spans[key].add((sighting.first_day - _DAY, sighting.last_day + _DAY))

    def holds(self, key: str | None, other: Sighting) -> bool:
        return any(first <= other.last_day and other.first_day <= last for first, last in self._spans.get(key, ()))
