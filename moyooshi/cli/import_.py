"""`moyooshi import`"""

import os
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

import click

from extraction.errors import MoyooshiError
from moyooshi.cli.filters import counted
from moyooshi.cli.options import DAY, database_option
from moyooshi.cli.output import note
from storage import clock
from storage.database import open_database
from storage.importing import read_rows
from storage.importing.limits import MAX_FILE_BYTES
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

    \b
    Example:
      moyooshi import 352071_event.csv --as-of 2027-01-01
    """
    file = _fetch(source) if source.lower().startswith(("http://", "https://")) else _read(Path(source))
    as_of = as_of or min(file.last_modified or date.max, clock.today())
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
