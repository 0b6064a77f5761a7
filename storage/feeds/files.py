"""Writing a feed so that its readers find the old file or the whole new one, never a part."""

import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from storage.database import Database
from storage.errors import FeedError
from storage.feeds.formats import DEFAULT_TITLE, FORMATS, Format
from storage.models import Event
from storage.queries import EventFilter, find_events

_SQLITE_SIGNATURE = b"SQLite format 3\0"
# Room for a title and notes that an editor has put above the header.
_OPENING_BYTES = 8192
_FORMAT_BY_SUFFIX = {
    ".csv": "csv",
    ".ics": "ics",
    ".ical": "ics",
    ".atom": "atom",
    ".xml": "atom",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}
# The standard names a list by its publisher's code: 352071_event.csv.
_STANDARD_NAME = re.compile(r"\d{6}_(?:\w+_)?event\.csv|.*opendata\.csv", re.IGNORECASE)


@dataclass(slots=True)
class Written:
    events: int = 0
    left_out: int = 0  # events with no certain day, which a calendar cannot hold

    def tally(self, events: Iterable[Event], form: Format) -> Iterator[Event]:
        for event in events:
            if form.can_hold(event):
                self.events += 1
            else:
                self.left_out += 1
            yield event


def write_feed(
    database: Database,
    wanted: EventFilter,
    path: Path,
    format_name: str | None = None,
    *,
    title: str = DEFAULT_TITLE,
    link: str | None = None,
) -> Written:
    """Write a feed, by default in the format that the file's name suggests. Raises FeedError."""
    written = Written()
    try:
        target = Path(os.path.realpath(path))  # a link keeps pointing at the feed
        _check_target(target, database)
        form = _format_for(path, format_name)
        _replace(target, form.write(written.tally(find_events(database, wanted), form), title=title, link=link))
    except PermissionError as error:
        raise FeedError(f"{path} cannot be replaced: it is open in Excel, or it or its folder is read-only") from error
    except OSError as error:
        raise FeedError(f"{path} cannot be written: {error.strerror}") from error
    return written


def guess_format(file_name: str) -> str | None:
    if _STANDARD_NAME.fullmatch(file_name):
        return "opendata"
    return _FORMAT_BY_SUFFIX.get(Path(file_name).suffix.lower())


def _format_for(path: Path, format_name: str | None) -> Format:
    guess = guess_format(path.name)
    if path.suffix.lower() in (".xlsx", ".xls"):
        raise FeedError(f"Excel would not open a CSV named {path.name}; name it {path.stem}.csv")
    if not (name := format_name or guess):
        raise FeedError(
            f"{path} does not end in .csv, .ics, .atom or .jsonl; "
            "name the file first, as in `moyooshi export events.csv 花火`, or give --format"
        )
    form = FORMATS[name]
    if guess and FORMATS[guess].suffix != form.suffix:
        raise FeedError(f"{path.name} would not be opened as {name}; name it {path.stem}{form.suffix}")
    return form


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
    if opening and not any(form.is_ours(opening) for form in FORMATS.values()):
        raise FeedError(f"{path} is not a feed that moyooshi wrote, so it is left as it is; name another file")


def _replace(path: Path, pieces: Iterable[bytes]) -> None:
    draft = path.with_name(f".moyooshi-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
