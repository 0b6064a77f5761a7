"""Finds every sighting that could share an event with given ones: the closure of "shares an event now" and "has the
same own page, or a like name and place, on overlapping or adjacent days". An own page that has been read draws in its
entries on any day, and a teaser the runs that begin with it on its page.

Each round of the closure costs a few indexed queries.
"""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import Select, select
from sqlalchemy.orm import Session, selectinload

from storage.areas.venues import note_venues
from storage.keys import is_cut_short
from storage.merging.day_index import DayIndex
from storage.merging.evidence import Evidence
from storage.merging.filing import batches as batches
from storage.merging.filing import candidates, file_sightings
from storage.merging.profiles import Profile
from storage.models import Event, Page, Sighting, event_sightings

_DAY = timedelta(days=1)


def neighbourhood(session: Session, touched: Sequence[Sighting]) -> tuple[set[Sighting], set[Event]]:
    """The sightings, `touched` among them, and the events that they make up now. Files `touched` afresh."""
    sightings: set[Sighting] = set()
    events: set[Event] = set()
    profiles = {sighting: Profile(sighting) for sighting in touched}
    file_sightings(session, profiles)
    profiles |= {sighting: Profile(sighting) for sighting in _placed_anew(session, profiles)}
    frontier = set(profiles)
    while frontier:
        sightings |= frontier
        known = {sighting.id for sighting in sightings}
        found = set(_alike(session, profiles, known))
        akin: set[int] = set()
        for batch in batches(sorted(frontier, key=lambda sighting: sighting.name_key)):
            akin.update(_linked(session, batch))
            akin.update(_of_own_pages(session, batch), _beside_teasers(session, batch))
            for event in _events_of(session, batch):
                events.add(event)
                found.update(event.sightings)
        for ids in batches(list(akin - known)):
            found.update(session.scalars(select(Sighting).where(Sighting.id.in_(ids))))
        frontier = found - sightings
        profiles = {sighting: Profile(sighting) for sighting in frontier}
    return sightings, events


def _placed_anew(session: Session, profiles: dict[Sighting, Profile]) -> Iterator[Sighting]:
    """Those at a venue whose address these give, or no longer give."""
    for batch in batches(list(profiles)):
        mentions = {each: mention for each in batch if not each.is_void and (mention := profiles[each].mention)}
        for ids in batches(note_venues(session, batch, mentions)):
            yield from session.scalars(select(Sighting).where(Sighting.id.in_(ids)))


def _events_of(session: Session, sightings: Sequence[Sighting]) -> Sequence[Event]:
    ids = select(event_sightings.c.event_id).where(event_sightings.c.sighting_id.in_([each.id for each in sightings]))
    return session.scalars(select(Event).where(Event.id.in_(ids)).options(selectinload(Event.sightings))).all()


def _alike(session: Session, profiles: dict[Sighting, Profile], known: set[int]) -> Iterator[Sighting]:
    seekers = candidates(session, profiles, known)
    for ids in batches(list(seekers)):
        for sighting in session.scalars(select(Sighting).where(Sighting.id.in_(ids))):
            profile = Profile(sighting)
            if any(_may_join(profile, profiles[seeker]) for seeker in seekers[sighting.id]):
                yield sighting


def _may_join(one: Profile, other: Profile) -> bool:
    """As pieces of one run, or as two accounts of one event."""
    is_piece = (one.host, one.name_key, one.venue_key) == (other.host, other.name_key, other.venue_key)
    return (is_piece and one.area == other.area) or Evidence(one, other).suffices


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
