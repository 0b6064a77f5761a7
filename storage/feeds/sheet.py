"""The editor's spreadsheet: a row for each event, ready to print from."""

import re
from collections.abc import Iterable, Iterator

from storage.feeds.excel import csv_lines
from storage.japanese import STATUS_WORDS, word_day, word_days, word_times
from storage.models import Event
from storage.queries import sources_of

HEADERS = (
    *("開催日", "時間", "催し名", "会場", "市区町村", "料金", "申込", "問い合わせ"),
    *("状況", "要確認", "出典", "最終確認日", "ID"),
)
# An editor may delete columns, but a sheet of her own would hardly share this many headers with ours.
_TELLING_HEADERS = 9
# What Japanese Excel saves text in.
_EXCEL_ENCODINGS = ("utf-8", "cp932", "utf-16")


def sheet_lines(events: Iterable[Event]) -> Iterator[str]:
    return csv_lines(HEADERS, map(_cells, events))


def is_sheet(opening: bytes) -> bool:
    """Whether a file that begins so is one of ours, even after Excel has saved it again."""
    lines = (line for encoding in _EXCEL_ENCODINGS for line in opening.decode(encoding, "replace").splitlines())
    return any(len(set(re.findall(r"\w+", line)).intersection(HEADERS)) >= _TELLING_HEADERS for line in lines)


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
