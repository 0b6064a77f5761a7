"""Writing a feed so that its readers find the old file or the whole new one, never a part."""

import os
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from storage.database import Database
from storage.errors import FeedError
from storage.feeds.sheet import is_sheet, sheet_lines
from storage.queries import EventFilter, find_events

_SQLITE_SIGNATURE = b"SQLite format 3\0"
# Room for a title and notes that an editor has put above the header.
_OPENING_BYTES = 8192


def export_sheet(database: Database, wanted: EventFilter, path: Path) -> int:
    """Write the editor's CSV. Returns the number of events."""
    try:
        target = Path(os.path.realpath(path))  # a link keeps pointing at the feed
        _check_target(target, database)
        _check_name(path)
        return _replace(target, sheet_lines(find_events(database, wanted))) - 1
    except PermissionError as error:
        raise FeedError(f"{path} cannot be replaced: it is open in Excel, or it or its folder is read-only") from error
    except OSError as error:
        raise FeedError(f"{path} cannot be written: {error.strerror}") from error


def _check_target(path: Path, database: Database) -> None:
    own = os.path.realpath(database.location.path) if database.location.path else None
    if own and path in [Path(own + suffix) for suffix in ("", "-wal", "-shm", "-journal")]:
        raise FeedError(f"{path} is the database itself; name another file, such as events.csv")
    if not path.parent.is_dir():
        raise FeedError(f"{path} cannot be written: there is no folder {path.parent}")
    if not path.exists():
        return
    if not path.is_file():
        raise FeedError(f"{path} is a folder or a device; name a file, such as events.csv")
    # Opening it for writing asks the system whether it is read-only or held by Excel.
    with path.open("r+b") as file:
        opening = file.read(_OPENING_BYTES)
    if opening.startswith(_SQLITE_SIGNATURE):
        raise FeedError(f"{path} is a database; name another file, such as events.csv")
    if opening and not is_sheet(opening):
        raise FeedError(f"{path} is not a sheet that moyooshi wrote, so it is left as it is; name another file")


def _check_name(path: Path) -> None:
    if path.suffix.lower() in (".xlsx", ".xls"):
        raise FeedError(f"Excel would not open a CSV named {path.name}; name it {path.stem}.csv")
    if path.suffix.lower() != ".csv":
        raise FeedError(f"{path} does not end in .csv; name the file first, as in `moyooshi export events.csv 花火`")


def _replace(path: Path, lines: Iterable[str]) -> int:
    draft = path.with_name(f".moyooshi-{secrets.token_hex(4)}.tmp")
    count = 0
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            for line in lines:
                file.write(line)
                count += 1
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return count
