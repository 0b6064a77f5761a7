"""Importing our own sheet: changed cells become corrections, and added rows events."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import select
from sqlalchemy.orm import Session

from storage.changes import Changes
from storage.corrections.added_rows import add_rows
from storage.corrections.sheet_edits import SheetEdits, SheetReport
from storage.corrections.versions import find_versions
from storage.database import Database
from storage.importing.day_column import DayColumn
from storage.importing.own_sheet import Sheet, SheetRow
from storage.importing.results import Entry, Refusal, quoted
from storage.importing.storing import known_from_elsewhere
from storage.keys import digest
from storage.models import Page
from storage.pages import store_import


def store_sheet(database: Database, source: str, sheet: Sheet, as_of: date) -> tuple[SheetReport, Changes]:
    """Rows that another database exported are imported like any list."""
    ids = sorted({row.public_id for row in sheet.rows if row.public_id})
    known = known_from_elsewhere(database, source, ids)
    report = SheetReport(refused=list(sheet.refused))
    added: list[Entry] = []
    foreign: list[Entry] = []
    with database.writing() as session:
        edits = SheetEdits(session, DayColumn((row.cells.get("days", "") for row in sheet.rows), as_of), report)
        edits.take([row for row in sheet.rows if row.public_id in known])
        for row in sheet.rows:
            if row.public_id in known or row.reading is None:
                continue
            if isinstance(row.reading, Refusal):
                report.refused.append(row.reading)
            elif row.id_cell and not row.public_id:
                reason = f"{quoted(row.id_cell)} is not an ID; put the exported one back, or clear it for a new event"
                report.refused.append(Refusal(row.position, reason))
            elif row.public_id:
                foreign.append(row.reading)
            elif row.id_cell is not None or not _was_exported(session, edits, row, row.reading, report):
                added.append(row.reading)
    changes = store_import(database, source, [entry.row for entry in foreign], as_of) if foreign else Changes()
    changes.add(add_rows(database, added, _sheet_key(source, ids), as_of, report))
    report.refused.sort(key=lambda refusal: (refusal.position.sheet or "", refusal.position.number))
    return report, changes


def _was_exported(session: Session, edits: SheetEdits, row: SheetRow, entry: Entry, report: SheetReport) -> bool:
    """With the ID column gone, an old row must still not come back as an event of its own."""
    first = entry.row.record.start_date
    versions = find_versions(session, first_day=first) if first else []
    differences = [edits.changed_cells(row, [version]) for version in versions]
    alike = [changed for changed in differences if not changed.keys() & {"name", "days"}]
    if not alike and row.is_exported and _has_crawled(session):
        alike = [row.cells]
    if alike and all(alike):
        report.refused.append(Refusal(row.position, "the ID column is gone, so its changes cannot be placed"))
    return bool(alike)


def _has_crawled(session: Session) -> bool:
    return session.scalar(select(Page.id).filter_by(is_import=False).limit(1)) is not None


def _sheet_key(source: str, ids: Sequence[str]) -> str | None:
    return digest(" ".join([source, *ids]).encode(errors="replace")) if ids else None
