"""Rows of cells from an .xlsx workbook, read as a stream. Days and times become the text that a CSV would hold."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Any

import openpyxl
from openpyxl.utils import column_index_from_string

from storage.importing.limits import MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES
from storage.importing.results import UnreadableFileError, check_row_count
from storage.importing.tables import Row, Table

# Two sheets formatted down to Excel's last row.
_MAX_ROWS_WITH_EMPTY = 2 * 2**20
# Merged ranges do not overlap, so real ones cannot cover more.
_MAX_MERGED_CELLS = 20 * MAX_ROWS
_MERGED = re.compile(rb"""<(?:\w{1,9}:)?mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})""")
# 31:00 as Excel holds it. Earlier hours are given as they were typed.
_END_OF_NIGHT = datetime.fromisoformat("1900-01-01 07:00")


def workbook_tables(body: bytes) -> list[Table]:
    """Each sheet that is not hidden."""
    try:
        with zipfile.ZipFile(io.BytesIO(body)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl remarks on print settings and styles
            # zipfile unpacks no more of a member than the size that it declares.
            _check_size(sum(member.file_size for member in archive.infolist()))
            return list(_tables(body, archive))
    except UnreadableFileError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part causes
        raise UnreadableFileError("it is damaged, or a ZIP file that is no .xlsx workbook") from error


def _check_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise UnreadableFileError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MiB; split it")


def _tables(body: bytes, archive: zipfile.ZipFile) -> Iterator[Table]:
    book = openpyxl.load_workbook(io.BytesIO(body), read_only=True, data_only=True, keep_links=False)
    sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    text_of = lru_cache(maxsize=None, typed=True)(_text)  # a text that many cells show is held once
    seen = kept = size = 0
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs state too few rows
        rows: list[Row] = []
        for number, values in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), 1):
            if (seen := seen + 1) > _MAX_ROWS_WITH_EMPTY:
                raise UnreadableFileError(f"its sheets span more than {_MAX_ROWS_WITH_EMPTY:,} rows")
            if values.count(None) < len(values) and any(cells := [text_of(value) for value in values]):
                while not cells[-1]:
                    cells.pop()
                rows.append(Row(number, cells))
                check_row_count(kept := kept + 1)
        # A streamed sheet does not offer its merged ranges.
        _fill_merged(rows, xml := archive.read(sheet._worksheet_path))
        # Many cells may show one stored text, and many sheets one stored sheet.
        _check_size(size := size + max(len(xml), sum(len(cell) for row in rows for cell in row.cells)))
        yield Table(rows, sheet.title)


def _fill_merged(rows: list[Row], xml: bytes) -> None:
    """A cell merged downwards speaks for each of its rows. One merged sideways is still one cell."""
    numbers = [row.number for row in rows]
    filled = 0
    for letters, top, bottom in (match.groups() for match in _MERGED.finditer(xml)):
        column = column_index_from_string(letters.decode()) - 1
        start, end = bisect_left(numbers, int(top)), bisect_right(numbers, int(bottom))
        if start >= end or numbers[start] != int(top) or column >= len(rows[start].cells):
            continue
        if (filled := filled + end - start) > _MAX_MERGED_CELLS:
            raise UnreadableFileError(f"it has more than {_MAX_MERGED_CELLS:,} merged cells")
        for row in rows[start + 1 : end]:
            row.cells.extend([""] * (column + 1 - len(row.cells)))
            row.cells[column] = rows[start].cells[column]


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case datetime() if value.year <= 1900:  # 24:00 and later, in a cell formatted as a time
            is_same_night = value < _END_OF_NIGHT
            return f"{value.hour + 24 * is_same_night:02}:{value:%M}"
        case datetime():
            return f"{value.date()} {value:%H:%M}".removesuffix(" 00:00")
        case date():
            return value.isoformat()
        case time():
            return f"{value:%H:%M}"
        case timedelta():
            hours, minutes = divmod(round(value.total_seconds() / 60), 60)
            return f"{hours}:{minutes:02}"
        case float() if value.is_integer():
            return str(int(value))
    return str(value).replace("_x000D_", "").strip()
