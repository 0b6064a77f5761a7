"""Our own sheet as an editor hands it back: which version of which event each row showed, and its cells now."""

import re
from dataclasses import dataclass

from storage.feeds.excel import unmarked
from storage.feeds.sheet import HEADERS, VERSION_MARK
from storage.importing.columns import cells_under_header
from storage.importing.files import naming, tables_in
from storage.importing.lists import public_id_in
from storage.importing.results import Position

_VERSION = re.compile(rf"{VERSION_MARK}(\d{{1,9}})", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class SheetRow:
    position: Position
    public_id: str | None
    version: int | None  # the event's `sequence` when it was exported; None if that cell is gone
    cells: dict[str, str]  # under those of our headers that are still there


def read_sheet_rows(body: bytes, name: str) -> list[SheetRow]:
    """The rows under a header with our 催し名 and ID, in CSV or .xlsx. Other lists have none."""
    with naming(name):
        rows = [row for table in tables_in(body) for row in cells_under_header(table) or ()]
    return [
        SheetRow(
            row.position,
            public_id_in(row.fields),
            int(match[1]) if (match := _VERSION.fullmatch(row.fields.get("version", ""))) else None,
            {header: unmarked(cell) for header, cell in row.by_header.items() if header in HEADERS},
        )
        for row in rows
        if "催し名" in row.by_header
    ]
