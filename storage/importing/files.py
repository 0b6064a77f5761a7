"""Telling a file's sort by its content, since a city's server names and labels files as it likes."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from w3lib.encoding import html_to_unicode

from storage.importing.columns import find_header, sheet_columns
from storage.importing.json_lines import read_json_lines
from storage.importing.limits import MAX_FILE_BYTES
from storage.importing.lists import read_tables
from storage.importing.results import Reading, UnreadableFileError
from storage.importing.tables import Table, text_table

_ZIP_SIGNATURE = b"PK\x03\x04"
_OTHER_SORTS = {
    b"\xd0\xcf\x11\xe0": "an .xls workbook, or one with a password; save it as .xlsx with none",
    b"%PDF": "a PDF; look for the same list as CSV, .xlsx or .ics",
}
# The decoder takes a hint from a domain. Without one, a file with few Japanese words is read as Western.
_IN_JAPAN = "https://example.jp/"
_CALENDAR = re.compile(r"\s*BEGIN:VCALENDAR", re.IGNORECASE)
_JSON = re.compile(r'\s*(?:\[\s*)?\{|.*\n\s*\{\s*"')
_MARKUP = re.compile(r"\s*<[!?a-zA-Z]")
_FOLD = re.compile(rb"\r?\n[ \t]")


def read_rows(body: bytes, name: str, content_type: str | None, as_of: date) -> Reading:
    """The file's events, and the rows that cannot be read. Raises UnreadableFileError, which calls it `name`."""
    with naming(name):
        text = _text_of(body, content_type)
        if text is not None and _CALENDAR.match(text):
            from storage.importing.calendars import read_calendar  # icalendar is slow to load

            # A line may be folded in the middle of a letter.
            return read_calendar(html_to_unicode(content_type, _FOLD.sub(b"", body), url=_IN_JAPAN)[1], as_of)
        if text is not None and _JSON.match(text):
            return read_json_lines(text, as_of)
        return read_tables(_tables(body, text), as_of)


def tables_in(body: bytes, content_type: str | None = None) -> list[Table]:
    """A workbook's sheets, or the one table of a text."""
    return _tables(body, _text_of(body, content_type))


@contextmanager
def naming(name: str) -> Iterator[None]:
    try:
        yield
    except UnreadableFileError as error:
        raise UnreadableFileError(f"{name} cannot be imported: {error}") from error


def _text_of(body: bytes, content_type: str | None) -> str | None:
    """None for a workbook."""
    if len(body) > MAX_FILE_BYTES:
        raise UnreadableFileError(f"it is larger than {MAX_FILE_BYTES // 2**20} MiB; split it")
    if body.startswith(_ZIP_SIGNATURE):
        return None
    for signature, sort in _OTHER_SORTS.items():
        if body.startswith(signature):
            raise UnreadableFileError(f"it is {sort}")
    _, text = html_to_unicode(content_type, body, url=_IN_JAPAN)
    if not text.strip():
        raise UnreadableFileError("it is empty")
    if _MARKUP.match(text):
        raise UnreadableFileError("it is a web page or XML, not a list; `moyooshi crawl` reads web pages")
    return text


def _tables(body: bytes, text: str | None) -> list[Table]:
    if text is not None:
        return [text_table(text, is_header=lambda cells: bool(find_header(cells) or sheet_columns(cells)))]
    from storage.importing.workbooks import workbook_tables  # openpyxl is slow to load

    return workbook_tables(body)
