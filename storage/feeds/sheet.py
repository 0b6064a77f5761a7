"""The editor's spreadsheet: a row for each event, ready to print from."""

from collections.abc import Iterable, Iterator

from storage.feeds.excel import csv_lines
from storage.japanese import STATUS_WORDS, word_day, word_days, word_times
from storage.models import Event
from storage.queries import sources_of

HEADERS = (
    *("開催日", "時間", "催し名", "会場", "市区町村", "料金", "申込", "問い合わせ"),
    *("状況", "要確認", "出典", "最終確認日", "ID"),
)


def sheet_lines(events: Iterable[Event]) -> Iterator[str]:
    return csv_lines(HEADERS, map(_cells, events))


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
