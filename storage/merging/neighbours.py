"""Finds every sighting that could share an event with given ones: the closure of "shares an event now" and "has the
same own page, or a like name and place, on overlapping or adjacent days". An own page that has been read draws in its
entries on any day, and a teaser the runs that begin with it on its page.

Each round of the closure costs a few indexed queries.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import timedelta

from sqlalchemy import bindparam, select, union_all
from sqlalchemy.orm import Session, selectinload

from storage.areas.venues import note_venues
from storage.bulk import among, rows_of
from storage.keys import is_cut_short
from storage.merging.day_index import DayIndex
from storage.merging.evidence import Evidence
from storage.merging.filing import candidates, file_sightings
from storage.merging.profiles import Profile, profiles_of
from storage.models import Event, Page, Sighting, event_sightings

_DAY = timedelta(days=1)

_SIGHTINGS = select(Sighting).where(among(Sighting.id, "ids"))
_EVENTS = (
    select(Event)
    .where(Event.id.in_(select(event_sightings.c.event_id).where(among(event_sightings.c.sighting_id, "ids"))))
    .options(selectinload(Event.sightings))
)
_NEAR = (
    select(Sighting.id, Sighting.first_day, Sighting.last_day, Sighting.link_key, Page.url_key)
    .join_from(Sighting, Page)
    .where(Sighting.last_day >= bindparam("first"), Sighting.first_day <= bindparam("last"))
)
_LINKED = union_all(_NEAR.where(among(Sighting.link_key, "targets")), _NEAR.where(among(Page.url_key, "links")))
_OF_OWN_PAGES = select(Sighting.id).where(
    Sighting.link_key.in_(select(Page.url_key).where(among(Page.url_key, "links"), Page.is_detail))
)
_ON_PAGES = select(Sighting.id, Sighting.page_id, Sighting.first_day, Sighting.name).where(
    among(Sighting.page_id, "pages"), Sighting.first_day.between(bindparam("first"), bindparam("last"))
)


def neighbourhood(session: Session, touched: Sequence[Sighting]) -> tuple[dict[Sighting, Profile], set[Event]]:
    """The sightings, `touched` among them, and the events that they make up now. Files `touched` afresh."""
    # A new sighting may have been touched again, as the session's own row.
    changed = profiles_of({sighting.id: sighting for sighting in touched}.values())
    known = {sighting.id for sighting in changed}
    mentions = {each: mention for each, profile in changed.items() if (mention := profile.mention) and not each.is_void}
    frontier = changed | profiles_of(_load(session, note_venues(session, changed, mentions) - known))
    profiles: dict[Sighting, Profile] = {}
    events: set[Event] = set()
    while frontier:
        profiles |= frontier
        known.update(sighting.id for sighting in frontier)
        theirs = _events_of(session, frontier)
        events.update(theirs)
        akin = {*_linked(session, frontier, known), *_of_own_pages(session, frontier)}
        akin.update(_beside_teasers(session, frontier, known))
        found = {sighting for event in theirs for sighting in event.sightings if sighting.id not in known}
        frontier = dict(_alike(session, frontier, known))
        frontier |= profiles_of(found.union(_load(session, akin - known)).difference(frontier))
    file_sightings(session, changed)  # last, or each would find itself
    return profiles, events


def _load(session: Session, ids: Collection[int]) -> Sequence[Sighting]:
    return session.scalars(_SIGHTINGS, {"ids": ids}).all() if ids else []


def _events_of(session: Session, sightings: Iterable[Sighting]) -> Sequence[Event]:
    ids = [sighting.id for sighting in sightings if not sighting.is_new]
    return session.scalars(_EVENTS, {"ids": ids}).all() if ids else []


def _alike(
    session: Session, profiles: Mapping[Sighting, Profile], known: set[int]
) -> Iterator[tuple[Sighting, Profile]]:
    seekers = candidates(session, profiles, known)
    for sighting, profile in profiles_of(_load(session, seekers)).items():
        if any(_may_join(profile, profiles[seeker]) for seeker in seekers[sighting.id]):
            yield sighting, profile


def _may_join(one: Profile, other: Profile) -> bool:
    """As pieces of one run, or as two accounts of one event."""
    is_piece = (one.host, one.name_key, one.venue_key) == (other.host, other.name_key, other.venue_key)
    return (is_piece and one.area == other.area) or Evidence(one, other).suffices


def _linked(session: Session, sightings: Collection[Sighting], known: set[int]) -> Iterator[int]:
    """Those that share a link with one of these, link to its page, or are on the page that it links to."""
    link_keys = _links_of(sightings)
    parameters = {
        "links": link_keys,
        "targets": link_keys.union(sighting.page.url_key for sighting in sightings),
        "first": min(sighting.first_day for sighting in sightings) - _DAY,
        "last": max(sighting.last_day for sighting in sightings) + _DAY,
    }
    rows = [row for row in rows_of(session, _LINKED, **parameters) if row[0] not in known]
    if not rows:
        return
    links, pages = DayIndex[bool](), DayIndex[bool]()
    for sighting in sightings:
        days = sighting.first_day - _DAY, sighting.last_day + _DAY
        pages.add([sighting.page.url_key], *days, True)
        links.add(filter(None, [sighting.link_key]), *days, True)
    for id_, first, last, link, page in rows:
        if links.find([link, page], first, last) or pages.find([link], first, last):
            yield id_


def _of_own_pages(session: Session, sightings: Iterable[Sighting]) -> Sequence[int]:
    return [id_ for (id_,) in rows_of(session, _OF_OWN_PAGES, links=_links_of(sightings))]


def _links_of(sightings: Iterable[Sighting]) -> set[str]:
    return {link for sighting in sightings if (link := sighting.link_key)}


def _beside_teasers(session: Session, sightings: Collection[Sighting], known: set[int]) -> Iterator[int]:
    starts = {(sighting.page_id, sighting.first_day) for sighting in sightings}
    pages, days = zip(*starts, strict=True)
    beside = rows_of(session, _ON_PAGES, pages=set(pages), first=min(days), last=max(days))
    rows = [row for row in beside if row[0] not in known]
    if not rows:
        return
    teased = {(sighting.page_id, sighting.first_day) for sighting in sightings if is_cut_short(sighting.name)}
    for id_, page, first, name in rows:
        if (page, first) in teased or ((page, first) in starts and is_cut_short(name)):
            yield id_
