"""What reading a file gives."""

from dataclasses import dataclass, field
from typing import NamedTuple

from extraction.errors import MoyooshiError
from storage.importing.limits import MAX_ROWS, MAX_SESSIONS
from storage.sightings import ImportedRow


class UnreadableFileError(MoyooshiError):
    """Nothing of the file was read."""


class RowError(Exception):
    """This row cannot be read. The others can."""


class Position(NamedTuple):
    """A row as its file's own program numbers it."""

    number: int
    unit: str = "row"
    sheet: str | None = None

    def __str__(self) -> str:
        return f"{f'sheet {self.sheet}, ' if self.sheet else ''}{self.unit} {self.number}"


class Entry(NamedTuple):
    position: Position
    row: ImportedRow
    public_id: str | None = None  # given by a feed of ours


class Refusal(NamedTuple):
    position: Position
    reason: str

    def __str__(self) -> str:
        return f"{self.position}: {self.reason}"


@dataclass(slots=True)
class Reading:
    entries: list[Entry] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)
    _session_count: int = 0

    @property
    def rows(self) -> list[ImportedRow]:
        return [entry.row for entry in self.entries]

    def keep(self, entry: Entry) -> None:
        self.entries.append(entry)
        self._session_count += len(entry.row.record.schedule.sessions)
        if self._session_count > MAX_SESSIONS:
            raise UnreadableFileError(f"it names more than {MAX_SESSIONS:,} days and sessions; split it")

    def refuse(self, position: Position, reason: object) -> None:
        self.refused.append(Refusal(position, str(reason)))


def check_row_count(count: int) -> None:
    if count > MAX_ROWS:
        raise UnreadableFileError(f"it has more than {MAX_ROWS:,} rows; split it")


def quoted(cell: str) -> str:
    """Enough of a cell to find it by."""
    text = " ".join(cell.split())
    return f"「{text if len(text) <= 40 else text[:39] + '…'}」"
