"""Our own sheet as an editor hands it back: which version of which event each row showed, and its cells now."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from storage.corrections.versions import DIGEST_LETTERS
from storage.importing.columns import sheet_columns
from storage.importing.files import naming, tables_in
from storage.importing.lists import public_id_in, read_tables
from storage.importing.results import Entry, Position, Refusal, UnreadableFileError
from storage.importing.tables import Table

# The columns whose cells an editor may correct.
FIELD_OF = {
    "開催日": "days",
    "時間": "time",
    "催し名": "name",
    "会場": "venue",
    "市区町村": "municipality",
    "料金": "fee",
    "申込": "booking",
    "問い合わせ": "contact",
    "状況": "status",
    "要確認": "check",
    "出典": "url",
}
_VERSION = re.compile(rf"v\d+-([0-9a-f]{{{DIGEST_LETTERS}}})")


@dataclass(frozen=True, slots=True, eq=False)
class SheetRow:
    position: Position
    id_cell: str | None  # None if the column is gone
    version: str  # empty if that cell is gone
    is_exported: bool  # it has cells that only an export fills
    cells: dict[str, str]  # by field, of those columns that are still there
    reading: Entry | Refusal | None  # as a row of any list; None for a heading

    @property
    def public_id(self) -> str | None:
        return public_id_in({"id": self.id_cell or ""})

    @property
    def digest(self) -> str | None:
        return match[1] if (match := _VERSION.fullmatch(self.version)) else None


@dataclass(slots=True)
class Sheet:
    rows: list[SheetRow] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)
    other_headers: list[str] = field(default_factory=list)  # of columns that the editor added or renamed


def read_sheet(body: bytes, name: str, content_type: str | None, as_of: date) -> Sheet | None:
    """None unless it is our sheet, in CSV or .xlsx."""
    with naming(name):
        tables = tables_in(body, content_type)
    if not any(map(_is_ours, tables)):
        return None
    sheet = Sheet()
    for table in tables:
        if _is_ours(table):
            _read_table(table, as_of, sheet)
        elif table.rows:
            position = Position(table.rows[0].number, sheet=table.sheet)
            sheet.refused.append(Refusal(position, "this sheet is no export; import it as a file of its own"))
    return sheet


def _is_ours(table: Table) -> bool:
    """A city's list may have 催し名 and ID too, but neither our ids nor our last columns."""
    columns = next(filter(None, (sheet_columns(row.cells) for row in table.rows)), {})
    if columns.keys() & {"版", "最終確認日"}:
        return True
    ids = (row.cells[columns["ID"]] for row in table.rows if columns and columns["ID"] < len(row.cells))
    return any(public_id_in({"id": cell}) for cell in ids)


def _read_table(table: Table, as_of: date, sheet: Sheet) -> None:
    readings: dict[Position, Entry | Refusal] | None = None
    with suppress(UnreadableFileError):  # corrections need no column of names or days
        reading = read_tables([table], as_of)
        readings = {each.position: each for each in reading.entries}
        readings |= {each.position: each for each in reading.refused}
    columns: dict[str, int] = {}
    width = 0
    for row in table.rows:
        position = Position(row.number, sheet=table.sheet)
        if found := sheet_columns(row.cells):
            columns, width = found, len(row.cells)
            sheet.other_headers += [cell for at, cell in enumerate(row.cells) if cell and at not in found.values()]
        elif not columns:
            continue
        elif row.fault or (any(row.cells[width:]) and not table.sheet):
            reason = row.fault or "it has more cells than the header; put a cell with a comma in quotation marks"
            sheet.refused.append(Refusal(position, reason))
        else:
            cells = {header: row.cells[at] if at < len(row.cells) else "" for header, at in columns.items()}
            unlisted = Refusal(position, "a new event needs the columns 催し名 and 開催日")
            sheet.rows.append(_sheet_row(position, cells, unlisted if readings is None else readings.get(position)))


def _sheet_row(position: Position, cells: dict[str, str], reading: Entry | Refusal | None) -> SheetRow:
    return SheetRow(
        position,
        _folded(cells["ID"]) if "ID" in cells else None,
        _folded(cells.get("版", "")),
        bool(cells.get("版") or cells.get("最終確認日")),
        {name: cells[header] for header, name in FIELD_OF.items() if header in cells},
        reading,
    )


def _folded(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).lower()
