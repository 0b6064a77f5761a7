"""Whether a sheet holds an editor's work that was never imported, and that a new export would wipe out."""

from pathlib import Path

from sqlalchemy import select

from extraction.errors import MoyooshiError
from storage import clock
from storage.corrections.sheet_edits import SheetEdits, SheetReport
from storage.database import Database
from storage.importing.day_column import DayColumn
from storage.importing.limits import MAX_FILE_BYTES
from storage.importing.own_sheet import Sheet, read_sheet
from storage.importing.results import Entry
from storage.importing.storing import known_from_elsewhere
from storage.models import Event


def holds_pending_edits(database: Database, path: Path) -> bool:
    """Tries the import, and takes it back."""
    if (sheet := _sheet_at(path)) is None:
        return False
    known = known_from_elsewhere(database, "", [row.public_id for row in sheet.rows if row.public_id])
    added = {row.reading.row.record.name for row in sheet.rows if row.id_cell == "" and isinstance(row.reading, Entry)}
    report = SheetReport()
    with database.writing() as session:
        column = DayColumn((row.cells.get("days", "") for row in sheet.rows), clock.today())
        SheetEdits(session, column, report).take([row for row in sheet.rows if row.public_id in known])
        unstored = [name for name in added if not session.scalar(select(Event.id).filter_by(name=name).limit(1))]
        session.rollback()
    return bool(report.corrected or unstored)


def _sheet_at(path: Path) -> Sheet | None:
    try:
        if path.suffix.lower() != ".csv" or not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
            return None
        return read_sheet(path.read_bytes(), path.name, None, clock.today())
    except (OSError, MoyooshiError):
        return None  # Writing the feed names whatever is wrong with the file.
