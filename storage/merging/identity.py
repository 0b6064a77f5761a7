"""Gives each group of sightings the event that it was before, so that public ids never change."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from storage import clock
from storage.areas.venues import KnownVenues
from storage.bulk import among, insert_rows, next_ids, rows_of
from storage.changes import Changes
from storage.corrections.versions import keep_version, version_of
from storage.merging.bonds import keep_former_sightings
from storage.merging.composing import compose
from storage.merging.grouping import Group
from storage.merging.history import record_merge, revise
from storage.merging.overlay import Overlay
from storage.models import Event, Sighting, event_sightings

# No i, l, o or u, which are misread. Eight letters hold 40 bits.
_LETTER_OF_BYTE = b"0123456789abcdefghjkmnpqrstvwxyz" * 8
_ID_LETTERS = 8
# Excel takes 1e5 for a number and mar1 for a date, but nothing that begins like this.
_ID_PREFIX = "ev"

_TAKEN = select(Event.public_id).where(among(Event.public_id, "ids"))
_UNLINK = delete(event_sightings).where(among(event_sightings.c.event_id, "ids"))


def save_events(session: Session, groups: list[Group], events: Iterable[Event]) -> Changes:
    changes = Changes()
    members = {group: group.sightings for group in groups}
    venues = KnownVenues(session, {each.venue_key for group in groups for each in members[group]})
    fields = {group: compose(group, venues) for group in groups}
    groups_of: dict[Sighting, list[Group]] = defaultdict(list)
    for group, sightings in members.items():
        for sighting in sightings:
            groups_of[sighting].append(group)

    # The oldest id is the one that most people have seen, so it chooses first.
    event_of: dict[Group, Event] = {}
    for event in sorted(events, key=lambda each: each.id):
        heirs = sorted(
            {group for sighting in event.sightings for group in groups_of[sighting]},
            key=lambda group: _distance(event, group, fields[group]),
        )
        if heir := next((group for group in heirs if group not in event_of), None):
            event_of[heir] = event
        else:
            changes.gone.add(event.public_id)
            _retire(session, event, survivor=event_of[heirs[0]] if heirs else None)

    overlay = Overlay(session, event_of.values())
    for group in groups:
        fields[group] = overlay.over(fields[group], members[group], event_of.get(group))
    for group, event in event_of.items():
        shown = version_of(event)
        if revise(event, fields[group]):
            changes.changed.add(event.public_id)
        if version_of(event) != shown:
            keep_version(session, shown)
    session.flush()
    regrouped = {group: event for group, event in event_of.items() if set(event.sightings) != set(members[group])}
    if regrouped:
        session.execute(_UNLINK, {"ids": [event.id for event in regrouped.values()]})
    for event in regrouped.values():
        session.expire(event, ["sightings"])
    public_ids = _new_ids(session, [group for group in groups if group not in event_of])
    changes.new.update(public_ids.values())
    ids = {group: event.id for group, event in regrouped.items()} | _add_events(session, public_ids, fields)
    links = [{"event_id": id_, "sighting_id": each.id} for group, id_ in ids.items() for each in members[group]]
    insert_rows(session, event_sightings, links)
    return changes


def _add_events(
    session: Session, public_ids: dict[Group, str], fields: dict[Group, dict[str, Any]]
) -> dict[Group, int]:
    if not public_ids:
        return {}
    ids = dict(zip(public_ids, next_ids(session, Event.__table__, len(public_ids)), strict=True))
    now = clock.now()
    shared = {"merged_into_id": None, "sequence": 0, "created_at": now, "changed_at": now}
    rows = [{**fields[group], **shared, "id": id_, "public_id": public_ids[group]} for group, id_ in ids.items()]
    # SQLite's search index is written out whenever an entry comes before the last.
    insert_rows(session, Event.__table__, sorted(rows, key=lambda row: row["first_day"]))
    return ids


def _distance(event: Event, group: Group, fields: dict[str, Any]) -> tuple[object, ...]:
    own = {sighting for run in group.exclusive for sighting in run.sightings}
    return (
        not own.intersection(event.sightings),
        fields["first_day"] != event.first_day,
        fields["start_time"] != event.start_time,
        fields["venue"] != event.venue,
        group.runs[0].authority,
    )


def _retire(session: Session, event: Event, survivor: Event | None) -> None:
    """An event that was merged away keeps its row, so that its id leads to the survivor."""
    merged_earlier = Event.merged_into_id == event.id
    if survivor:
        session.execute(update(Event).where(merged_earlier).values(merged_into_id=survivor.id))
        keep_former_sightings(session, event)
        event.merged_into_id, event.sightings = survivor.id, []
        record_merge(event, survivor)
    else:
        for alias in session.scalars(select(Event).where(merged_earlier)):
            keep_version(session, version_of(alias))
            session.delete(alias)
        keep_version(session, version_of(event))
        session.flush()
        session.delete(event)


def _new_ids(session: Session, groups: list[Group]) -> dict[Group, str]:
    """Made from what is first known of an event, so that a database built again mostly gives the same ids."""
    ids: dict[Group, str] = {}
    taken: set[str] = set()
    attempt = 0
    while groups:
        wanted = {group: _id_for(group, attempt) for group in groups}
        taken.update(public_id for (public_id,) in rows_of(session, _TAKEN, ids=wanted.values()))
        for group, public_id in wanted.items():
            if public_id not in taken:
                ids[group] = public_id
                taken.add(public_id)
        groups, attempt = [group for group in groups if group not in ids], attempt + 1
    return ids


def _id_for(group: Group, attempt: int) -> str:
    run = group.runs[0]
    hashed = sha256(f"{run.host} {run.name} {run.first} {run.time} {run.venue} {run.link} {attempt}".encode()).digest()
    return _ID_PREFIX + hashed[:_ID_LETTERS].translate(_LETTER_OF_BYTE).decode()
