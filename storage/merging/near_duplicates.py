"""Finds events that were left apart though they may be one, for a person to judge. It uses the index of candidates."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from sqlalchemy import Select, select
from sqlalchemy.orm import Session, selectinload

from storage.bulk import batches
from storage.merging.evidence import Evidence
from storage.merging.filing import candidates
from storage.merging.likeness import are_names_alike
from storage.merging.names import are_siblings
from storage.merging.places import Nearness
from storage.merging.profiles import Profile, profiles_of
from storage.models import Event, Sighting, event_sightings


class NearDuplicate(NamedTuple):
    one: Event
    other: Event
    difference: str  # "name", "time", "venue", "days", or "nothing" where too little is known


def near_duplicates(session: Session, since: date) -> Iterator[NearDuplicate]:
    """Each pair once, of the events not over by `since`, that differ in one thing at most."""
    coming = select(Event.id).where(Event.last_day >= since, Event.merged_into_id.is_(None)).order_by(Event.id)
    for ids in batches(session.scalars(coming).all()):
        homes = _events_by_sighting(session, select(Event).where(Event.id.in_(ids)))
        profiles = profiles_of(homes)
        seekers = candidates(session, profiles, set())
        found: dict[tuple[int, int], NearDuplicate] = {}
        for batch in batches(sorted(seekers)):
            holders = select(event_sightings.c.event_id).where(event_sightings.c.sighting_id.in_(batch))
            others = select(Event).where(Event.id.in_(holders), Event.last_day >= since)
            for sighting, other in _events_by_sighting(session, others).items():
                profile = Profile(sighting)
                for seeker in sorted(seekers.get(sighting.id, ()), key=lambda each: each.id):
                    one = homes[seeker]
                    is_open = one.id < other.id and not _are_listed_together(one, other)
                    if is_open and (difference := _difference(one, other, Evidence(profiles[seeker], profile))):
                        found.setdefault((one.id, other.id), NearDuplicate(one, other, difference))
        yield from (found[pair] for pair in sorted(found))


def _events_by_sighting(session: Session, events: Select[Event]) -> dict[Sighting, Event]:
    loaded = session.scalars(events.options(selectinload(Event.sightings)).order_by(Event.id))
    return {sighting: event for event in loaded for sighting in event.sightings}


def _are_listed_together(one: Event, other: Event) -> bool:
    return not {each.source_url for each in one.sightings}.isdisjoint(each.source_url for each in other.sightings)


def _difference(one: Event, other: Event, evidence: Evidence) -> str | None:
    mine, theirs = evidence.one, evidence.other
    if one.first_day > other.last_day or other.first_day > one.last_day or are_siblings(mine.name, theirs.name):
        return None
    if not (evidence.names or (evidence.is_telling and are_names_alike(mine.name_key, theirs.name_key))):
        return None
    if evidence.venues == Nearness.APART and (evidence.is_one_site or not evidence.is_unique):
        return None
    differs = {
        "name": not evidence.names,
        "time": evidence.are_times_apart,
        "venue": evidence.are_places_apart,
        "days": (one.first_day, one.last_day) != (other.first_day, other.last_day),
    }
    differences = [field for field, is_different in differs.items() if is_different] or ["nothing"]
    return differences[0] if len(differences) == 1 else None
