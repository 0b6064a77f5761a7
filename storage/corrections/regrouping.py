"""A person's merges and splits. They bind sightings, not events, so they hold however the events are grouped anew."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from storage.corrections.editing import note_correction
from storage.corrections.finding import CorrectionError, numbered_sources, survivor_of
from storage.corrections.tables import Action, Bond, Correction, former_sightings
from storage.merging import merge
from storage.merging.history import record_parting
from storage.models import Event, Sighting, event_sightings


def merge_events(session: Session, one: Event, other: Event) -> Correction:
    if one is other:
        raise CorrectionError(f"they are one event already, {one.public_id}")
    older, newer = sorted((one, other), key=lambda event: event.id)
    correction = note_correction(session, Action.MERGE, older, text=f"{newer.public_id} {newer.name}")
    _bind(session, correction, _own_sightings(session, older), _own_sightings(session, newer))
    merge(session, [*older.sightings, *newer.sightings])
    if survivor_of(session, older) is not survivor_of(session, newer):
        raise CorrectionError("they cannot be merged: they are parts of one run, or a split keeps their sources apart")
    return correction


def split_event(session: Session, event: Event, numbers: Collection[int]) -> Correction:
    """Take these of its `numbered_sources` out. Of two sources, none need be named."""
    sources = numbered_sources(event)
    if len(sources) < 2:
        raise CorrectionError(f"{event.public_id} has only one source, so there is nothing to split")
    chosen = set(numbers) or ({2} if len(sources) == 2 else set())
    if not (chosen and chosen < sources.keys()):
        raise CorrectionError(
            f"name some, but not all, of its sources 1 to {len(sources)}; `moyooshi show {event.public_id}` lists them"
        )
    whole = list(event.sightings)
    leaving = {sighting for number in chosen for sighting in sources[number].sightings}
    correction = note_correction(session, Action.SPLIT, event)
    _bind(session, correction, set(whole) - leaving, leaving)
    _part(session, event, leaving)
    merge(session, whole)
    staying, left = _events_of(session, set(whole) - leaving), _events_of(session, leaving)
    if not left or not set(staying).isdisjoint(left):
        raise CorrectionError("those sources cannot be taken out by themselves; edit or hide the event instead")
    correction.text = ", ".join(f"{each.public_id} {each.name}" for each in staying + left if each is not event)
    return correction


def release(session: Session, correction: Correction) -> None:
    """Put the sightings of a merge or split that was undone back in the events that they were in."""
    bound = select(Sighting).join(Bond).where(Bond.correction_id == correction.id)
    ones, others = (set(session.scalars(bound.where(Bond.is_other == side))) for side in (False, True))
    for event in _events_of(session, ones) if others else ():
        if correction.action == Action.SPLIT:
            event.sightings = list({*event.sightings, *ones, *others})
        elif leaving := others.intersection(event.sightings):
            _part(session, event, leaving)
    merge(session, list(ones | others))


def _bind(session: Session, correction: Correction, ones: set[Sighting], others: set[Sighting]) -> None:
    session.add_all(
        Bond(correction_id=correction.id, sighting_id=sighting.id, is_other=sighting in others)
        for sighting in ones ^ others
    )


def _own_sightings(session: Session, event: Event) -> set[Sighting]:
    """A line that stands for several sessions would draw the others in."""
    links = event_sightings.c
    elsewhere = select(links.sighting_id).where(links.event_id != event.id)
    shared = set(session.scalars(elsewhere.where(links.sighting_id.in_([each.id for each in event.sightings]))))
    return {sighting for sighting in event.sightings if sighting.id not in shared} or set(event.sightings)


def _events_of(session: Session, sightings: Collection[Sighting]) -> list[Event]:
    ids = select(event_sightings.c.event_id).where(event_sightings.c.sighting_id.in_([each.id for each in sightings]))
    return list(session.scalars(select(Event).where(Event.id.in_(ids)).order_by(Event.id)))


def _part(session: Session, event: Event, leaving: set[Sighting]) -> None:
    """If either part was once an event of its own, it gets that id back, and with it its corrections."""
    former: dict[Event, set[int]] = defaultdict(set)
    merged_away = select(Event, former_sightings.c.sighting_id).join(former_sightings)
    for alias, sighting_id in session.execute(merged_away.where(Event.merged_into_id == event.id).order_by(Event.id)):
        former[alias].add(sighting_id)
    staying = set(event.sightings) - leaving
    if any(ids >= {sighting.id for sighting in staying} for ids in former.values()):
        staying, leaving = leaving, staying
    event.sightings = list(staying)
    if returning := [alias for alias, ids in former.items() if ids.isdisjoint(each.id for each in staying)]:
        revived, *its_aliases = returning
        session.execute(delete(former_sightings).where(former_sightings.c.event_id == revived.id))
        revived.merged_into_id, revived.sightings = None, list(leaving)
        for alias in its_aliases:
            alias.merged_into_id = revived.id
        record_parting(revived, event)
