"""The editor's spreadsheet: a CSV that Japanese Excel opens on a double click, and shows as it was written."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator

from storage.japanese import STATUS_WORDS, word_day, word_days, word_times
from storage.models import Event
from storage.queries import sources_of

HEADERS = (
    *("開催日", "時間", "催し名", "会場", "市区町村", "料金", "申込", "問い合わせ"),
    *("状況", "要確認", "出典", "最終確認日", "ID"),
)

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


def sheet_lines(events: Iterable[Event]) -> Iterator[str]:
    yield _BYTE_ORDER_MARK + _line(HEADERS)
    for event in events:
        yield _line(map(_as_text, _cells(event)))


def days_of(event: Event) -> str:
    """Days that are not certain are quoted from the page."""
    return f"「{event.when}」" if event.in_page_words else word_days(event.start_date, event.end_date)


def _cells(event: Event) -> tuple[str | None, ...]:
    sources = sources_of(event)
    return (
        days_of(event),
        word_times(event.start_time, event.end_time),
        event.name,
        event.venue,
        event.municipality,
        event.fee,
        event.booking,
        event.contact,
        "" if event.is_withdrawn and event.status == "scheduled" else STATUS_WORDS[event.status],
        event.check,
        " ".join(dict.fromkeys(filter(None, [event.url, *(source.url for source in sources)]))),
        word_day(max(source.last_seen for source in sources).date()),
        event.public_id,
    )


def _as_text(cell: str | None) -> str:
    text = _FORMULA_AFTER_SEMICOLON.sub("；", _CONTROLS.sub(" ", cell or "")).strip()[:_LONGEST_CELL]
    return f"'{text}" if _NOT_LEFT_AS_TEXT.fullmatch(unicodedata.normalize("NFKC", text)) else text


def _line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()
