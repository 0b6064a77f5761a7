"""Finds every sighting that could share an event with given ones: the closure of "shares an event now" and "has the
same own page, or the same name and perhaps place, on overlapping or adjacent days". An own page that
has been read draws in its entries on any day, and a teaser the runs that begin with it on its page.

Each round of the closure costs a few indexed queries.
"""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any, TypeVar

from sqlalchemy import Select, select
from sqlalchemy.orm import Session, selectinload

from storage.keys import host_of, is_cut_short
from storage.merging.day_index import DayIndex
from storage.merging.places import Place, may_be_same
from storage.merging.runs import place_of
from storage.models import Event, Page, Sighting, Site, event_sightings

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
        known = {sighting.id for sighting in sightings}
        found: set[Sighting] = set()
        akin: set[int] = set()
        for batch in batches(sorted(frontier, key=lambda sighting: sighting.name_key)):
            akin.update(_namesakes(session, batch, known), _linked(session, batch))
            akin.update(_of_own_pages(session, batch), _beside_teasers(session, batch))
            for event in _events_of(session, batch):
                events.add(event)
                found.update(event.sightings)
        for ids in batches(list(akin - known)):
            found.update(session.scalars(select(Sighting).where(Sighting.id.in_(ids))))
        frontier = found - sightings
    return sightings, events


def batches(items: Sequence[_Item]) -> Iterator[Sequence[_Item]]:
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))


def _events_of(session: Session, sightings: Sequence[Sighting]) -> Sequence[Event]:
    ids = select(event_sightings.c.event_id).where(event_sightings.c.sighting_id.in_([each.id for each in sightings]))
    return session.scalars(select(Event).where(Event.id.in_(ids)).options(selectinload(Event.sightings))).all()


def _namesakes(session: Session, sightings: Sequence[Sighting], known: set[int]) -> Iterator[int]:
    """Every town has an おはなし会 on Saturday, so these are sifted by place before any is loaded."""
    places = DayIndex[Place]()
    for sighting in sightings:
        places.add([sighting.name_key], sighting.first_day - _DAY, sighting.last_day + _DAY, place_of(sighting))
    rows = _near(sightings).where(Sighting.name_key.in_({sighting.name_key for sighting in sightings})).join(Site)
    rows = rows.add_columns(Sighting.name_key, Sighting.venue_key, Site.prefecture, Site.municipality)
    for id_, first, last, link, page, name, venue, prefecture, municipality in session.execute(rows):
        if id_ not in known:
            place = Place(host_of(page), prefecture, municipality, venue, link is not None)
            if any(may_be_same(name, place, other) for other in places.find([name], first, last)):
                yield id_


def _linked(session: Session, sightings: Sequence[Sighting]) -> Iterator[int]:
    """Those that share a link with one of these, link to its page, or are on the page that it links to."""
    links, pages = DayIndex[bool](), DayIndex[bool]()
    for sighting in sightings:
        days = sighting.first_day - _DAY, sighting.last_day + _DAY
        pages.add([sighting.page.url_key], *days, True)
        links.add(filter(None, [sighting.link_key]), *days, True)
    link_keys = {sighting.link_key for sighting in sightings if sighting.link_key}
    page_keys = {sighting.page.url_key for sighting in sightings}
    for condition in (Sighting.link_key.in_(link_keys | page_keys), Page.url_key.in_(link_keys)):
        for id_, first, last, link, page in session.execute(_near(sightings).where(condition)):
            if links.find([link, page], first, last) or pages.find([link], first, last):
                yield id_


def _of_own_pages(session: Session, sightings: Sequence[Sighting]) -> Sequence[int]:
    links = {sighting.link_key for sighting in sightings if sighting.link_key}
    own_pages = select(Page.url_key).where(Page.url_key.in_(links), Page.is_detail)
    return session.scalars(select(Sighting.id).where(Sighting.link_key.in_(own_pages))).all()


def _beside_teasers(session: Session, sightings: Sequence[Sighting]) -> Iterator[int]:
    starts = {(sighting.page_id, sighting.first_day) for sighting in sightings}
    teased = {(sighting.page_id, sighting.first_day) for sighting in sightings if is_cut_short(sighting.name)}
    rows = select(Sighting.id, Sighting.page_id, Sighting.first_day, Sighting.name).where(
        Sighting.page_id.in_({page for page, _ in starts}), Sighting.first_day.in_({day for _, day in starts})
    )
    for id_, page, first, name in session.execute(rows):
        if (page, first) in (starts if is_cut_short(name) else teased):
            yield id_


def _near(sightings: Sequence[Sighting]) -> Select[*tuple[Any, ...]]:
    return (
        select(Sighting.id, Sighting.first_day, Sighting.last_day, Sighting.link_key, Page.url_key)
        .join_from(Sighting, Page)
        .where(Sighting.last_day >= min(sighting.first_day for sighting in sightings) - _DAY)
        .where(Sighting.first_day <= max(sighting.last_day for sighting in sightings) + _DAY)
    )
