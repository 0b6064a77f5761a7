"""The editor's spreadsheet: a row for each event, ready to print from."""

import re
from collections.abc import Iterable, Iterator

from storage.corrections.versions import mark_of
from storage.feeds.excel import csv_lines, opening_texts
from storage.feeds.wording import addresses_of, days_of
from storage.japanese import STATUS_WORDS, word_day, word_times
from storage.models import Event
from storage.queries import sources_of

HEADERS = (
    *("開催日", "時間", "催し名", "会場", "市区町村", "料金", "申込", "問い合わせ"),
    *("状況", "要確認", "出典", "最終確認日", "ID", "版"),
)
# An editor may delete columns, but a sheet of her own would hardly share this many headers with ours.
_TELLING_HEADERS = 9


def sheet_lines(events: Iterable[Event]) -> Iterator[str]:
    return csv_lines(HEADERS, map(_cells, events))


def is_sheet(opening: bytes) -> bool:
    """Whether a file that begins so is one of ours, even after Excel has saved it again."""
    lines = (line for text in opening_texts(opening) for line in text.splitlines())
    return any(len(set(re.findall(r"\w+", line)).intersection(HEADERS)) >= _TELLING_HEADERS for line in lines)


def _cells(event: Event) -> tuple[str | None, ...]:
    return (
        days_of(event),
        word_times(event.start_time, event.end_time),
        event.name,
        event.venue,
        event.municipality,
        event.fee,
        event.booking,
        event.contact,
        STATUS_WORDS[event.status],
        event.check,
        " ".join(addresses_of(event)),
        word_day(max(source.last_seen for source in sources_of(event)).date()),
        event.public_id,
        mark_of(event),
    )
