"""Storing what a file holds, less the events that came out of this database."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import exists, func, select

from storage.bulk import batches
from storage.changes import Changes
from storage.corrections.tables import PastVersion
from storage.database import Database
from storage.importing.results import Reading
from storage.models import Event, Page, Sighting, event_sightings
from storage.pages import store_import


@dataclass(frozen=True, slots=True)
class Imported:
    changes: Changes
    passed_over: int  # rows of our own feeds, whose events are stored already


def store_reading(database: Database, source: str, reading: Reading, as_of: date) -> Imported:
    """An old feed of ours must not become a second source of its own events, and bring back their old days."""
    known = known_from_elsewhere(database, source, [entry.public_id for entry in reading.entries if entry.public_id])
    rows = [entry.row for entry in reading.entries if entry.public_id not in known]
    changes = store_import(database, source, rows, as_of) if rows else Changes()
    return Imported(changes, len(reading.entries) - len(rows))


def known_from_elsewhere(database: Database, source: str, public_ids: list[str]) -> set[str]:
    """Ids come from an event's content, so those of events that this very file brought are known too."""
    brought = select(event_sightings.c.event_id).join(Sighting).join(Page).where(Page.url == source)
    from_elsewhere = select(Event.public_id).where(func.coalesce(Event.merged_into_id, Event.id).not_in(brought))
    deleted = select(PastVersion.public_id).where(~exists().where(Event.public_id == PastVersion.public_id))
    with database.reading() as session:
        return {
            public_id
            for batch in batches(public_ids)
            for known in (from_elsewhere, deleted)
            for public_id in session.scalars(known.where(known.selected_columns.public_id.in_(batch)))
        }
