"""Rows of cells, from text as a spreadsheet saves it or a person types it."""

import csv
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from storage.importing.limits import MAX_COLUMNS
from storage.importing.results import check_row_count

_SEPARATORS = ",\t;|"
# Room for a title, notes and a legend.
_ROWS_ABOVE_HEADER = 50


class Row(NamedTuple):
    number: int
    cells: list[str]
    fault: str | None = None


@dataclass(frozen=True, slots=True)
class Table:
    rows: list[Row]  # without the empty ones
    sheet: str | None = None


def text_table(text: str, is_header: Callable[[list[str]], bool]) -> Table:
    """Split at the separator that gives a header."""
    lines = io.StringIO(text.rstrip("\x1a\x00"), newline="").readlines()
    separator = next(
        (
            separator
            for separator in _SEPARATORS
            if any(is_header(row.cells) for row in islice(_rows(lines, separator), _ROWS_ABOVE_HEADER))
        ),
        ",",
    )
    rows: list[Row] = []
    for row in _rows(lines, separator):
        rows.append(row)
        check_row_count(len(rows))
    return Table(rows)


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    """Strictly, so that a stray quotation mark costs its own row and swallows no other."""
    start = number = 0
    while start < len(lines):
        number += 1
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            row = Row(number, next(reader))
            start += reader.line_num
        except csv.Error:
            row = _loose_row(number, lines[start], separator)
            start += 1
        cells = [cell.strip() for cell in row.cells[:MAX_COLUMNS]]
        if row.fault or any(cells):
            yield Row(number, cells, row.fault)


def _loose_row(number: int, line: str, separator: str) -> Row:
    if len(line) > csv.field_size_limit():
        return Row(number, [], f"it is longer than {csv.field_size_limit():,} letters")
    if line.count('"') % 2:
        return Row(number, [], "a quotation mark in it is never closed")
    return Row(number, next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
