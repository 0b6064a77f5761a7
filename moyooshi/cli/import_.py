"""`moyooshi import`"""

import os
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

import click

from extraction.errors import MoyooshiError
from moyooshi.cli.options import DAY, database_option
from moyooshi.cli.output import counted, note
from storage import clock
from storage.corrections.sheets import store_sheet
from storage.database import open_database
from storage.importing import read_rows
from storage.importing.limits import MAX_FILE_BYTES
from storage.importing.own_sheet import Sheet, read_sheet
from storage.importing.storing import store_reading

# 2001. An earlier time on a file is an unset clock, or an archive's default.
_EARLIEST_REAL_SAVE = 1_000_000_000


class _Source(NamedTuple):
    address: str
    body: bytes
    content_type: str | None = None
    last_modified: date | None = None


@click.command("import")
@click.argument("source", metavar="FILE|URL")
@click.option("--as-of", type=DAY, help="The day on which the list was current, which settles omitted years.")
@database_option
def import_(source: str, as_of: date | None, db: str | None) -> None:
    """Store the events of a CSV, .xlsx, .ics or JSONL file.

    A row needs only a name and a day. Rows that cannot be read are listed, and the rest are kept.
    In a sheet that `export` wrote, the cells that you changed become corrections.

    \b
    Example:
      moyooshi import 352071_event.csv --as-of 2027-01-01
    """
    file = _fetch(source) if source.lower().startswith(("http://", "https://")) else _read(Path(source))
    as_of = as_of or min(file.last_modified or date.max, clock.today())
    if sheet := read_sheet(file.body, source, file.content_type, as_of):
        _import_sheet(sheet, source, file.address, as_of, db)
        return
    reading = read_rows(file.body, source, file.content_type, as_of)
    for refusal in reading.refused:
        note(f"Not read: {refusal}")
    if not reading.entries:
        raise MoyooshiError(f"{source} {'has no row that can be read' if reading.refused else 'holds no events'}")
    with open_database(db) as database:
        imported = store_reading(database, file.address, reading, as_of)
    refused = f" ({len(reading.refused):,} not read)" if reading.refused else ""
    new, changed = len(imported.changes.new), len(imported.changes.changed)
    note(f"Read {counted(len(reading.entries), 'row')}{refused}: {counted(new, 'new event')}, {changed:,} changed")
    if imported.passed_over:
        note(f"Passed over {counted(imported.passed_over, 'row')} with the id of a stored event, edited or not.")


def _import_sheet(sheet: Sheet, name: str, address: str, as_of: date, db: str | None) -> None:
    if not (sheet.rows or sheet.refused):
        raise MoyooshiError(f"{name} holds no events")
    with open_database(db) as database:
        report, changes = store_sheet(database, address, sheet, as_of)
    for position, number, description in report.corrected:
        note(f"Correction {number}, {position}: {description}")
    for refusal in report.refused:
        note(f"Not read: {refusal}")
    unread = {refusal.position for refusal in report.refused}
    if not report.corrected and unread.issuperset(row.position for row in sheet.rows):
        raise MoyooshiError(f"{name} has no row that can be read")
    if sheet.other_headers:
        note(f"These columns correct nothing: {', '.join(dict.fromkeys(sheet.other_headers))}")
    if report.emptied:
        note(f"These columns are empty in every row, and were taken as deleted: {', '.join(report.emptied)}")
    if report.overruled:
        note(f"Passed over {counted(report.overruled, 'change')} imported before, and since undone or replaced.")
    counts = counted(len(report.corrected), "correction"), counted(len(changes.new), "new event")
    note(f"Read {counted(len(sheet.rows), 'row')}: {', '.join(counts)}")


def _fetch(url: str) -> _Source:
    from crawler.fetch import fetch_page  # Scrapy takes longer to import than a file takes to read.

    fetched = fetch_page(url, is_file=True)
    # The address as given, since a portal may redirect to a new one for each download.
    return _Source(url, fetched.body, fetched.content_type, fetched.last_modified)


def _read(path: Path) -> _Source:
    try:
        with path.open("rb") as file:
            body = file.read(MAX_FILE_BYTES + 1)
            modified = os.fstat(file.fileno()).st_mtime
    except OSError as error:
        raise MoyooshiError(f"{path} cannot be read: {error.strerror}") from error
    # A name from another system's archive may not be text at all.
    address = os.fsencode(path.resolve()).decode(errors="backslashreplace")
    saved_on = datetime.fromtimestamp(modified, clock.JAPAN).date() if modified > _EARLIEST_REAL_SAVE else None
    return _Source(address, body, None, saved_on)
