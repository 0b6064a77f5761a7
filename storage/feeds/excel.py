"""CSV that Japanese Excel opens on a double click, and shows as it was written."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator

_BYTE_ORDER_MARK = "\ufeff"
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]+")
# An Excel that splits at semicolons would find a new cell after one.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[=+\-@])')
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What Excel would run, or turn into a number, date, time or truth value. Matched without regard to width.
_NOT_LEFT_AS_TEXT = re.compile(
    rf"""[=+\-−@].*
    | \(? \.?\d[\d,.]* (?:e[+-]?\d+)? %? \)?
    | (?:[rhs]?\d{{1,4}}[-/.])? \d\d? [-/] \d{{1,4}} (?:\ [\d:]+)? | \d{{4}} [-/] \d\d? | [rhs]\d\d?\.\d\d?\.\d\d?
    | (?:(?:令和|平成|昭和)?\d+年)? \d+月\d+日 | (?:令和|平成|昭和)?\d+年\d+月
    | \d+:\d+(?::\d+)? (?:\ ?[ap]m)? | \d+\ [ap]m | \d+時\d+分
    | {_MONTH}[-/ ]?\d+ | \d+[-/ ]?{_MONTH}
    | true | false""",
    re.VERBOSE | re.IGNORECASE,
)
# Excel holds 32,767 letters in a cell, and spills the rest into the next row.
_LONGEST_CELL = 32_000
_FORMULA = re.compile(r"[=+\-−@].*")
# What Japanese Excel saves text in.
_EXCEL_ENCODINGS = ("utf-8", "cp932", "utf-16")


def csv_lines(
    headers: Iterable[str], rows: Iterable[Iterable[str | None]], *, for_programs: bool = False
) -> Iterator[str]:
    """To be written as UTF-8, with no translation of line ends. Programs get their numbers and dates unmarked."""
    marked = _FORMULA if for_programs else _NOT_LEFT_AS_TEXT
    yield _BYTE_ORDER_MARK + _line(_as_text(header, marked) for header in headers)
    for row in rows:
        yield _line(_as_text(cell, marked) for cell in row)


def unmarked(cell: str) -> str:
    """A cell without the apostrophe that kept it text."""
    is_marked = cell.startswith("'") and _NOT_LEFT_AS_TEXT.fullmatch(unicodedata.normalize("NFKC", cell[1:]))
    return cell[1:] if is_marked else cell


def opening_texts(opening: bytes) -> list[str]:
    """Each text that the first bytes of a file saved by Excel may stand for."""
    return [opening.decode(encoding, "replace") for encoding in _EXCEL_ENCODINGS]


def cell_text(text: str) -> str:
    """As a cell holds it, but for the apostrophe."""
    return _FORMULA_AFTER_SEMICOLON.sub("；", _CONTROLS.sub(" ", text)).strip()[:_LONGEST_CELL]


def _as_text(cell: str | None, marked: re.Pattern[str]) -> str:
    if not cell:
        return ""
    text = cell_text(cell)
    return f"'{text}" if marked.fullmatch(unicodedata.normalize("NFKC", text)) else text


def _line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()
