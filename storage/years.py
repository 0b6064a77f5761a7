"""Keeps a yearless date in its year while its wording stands.

A page whose visitor counter ticks is new text every day, so its as-of day follows the clock, and last spring's
「5月3日」 would become next spring's. Each wording therefore remembers the as-of day on which it first appeared.
When its days come out in another year, the page is read again as of that day: a new heading still moves the year, the
clock does not. That costs one more reading for each such day, and none on most pages.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import cache

from extraction.dates.schedule import Schedule
from extraction.records import Record
from storage.keys import digest, name_key

# A wording's digest -> its first as-of day, then the days that it meant; all in ISO form.
Wordings = dict[str, list[str]]


def keep_years(
    records: Sequence[Record], known: Wordings, as_of: date, read_as_of: Callable[[date], Sequence[Record]]
) -> tuple[list[Record], Wordings]:
    """The records to store, and the wordings to remember."""

    @cache
    def earlier_reading(day: str) -> dict[tuple[object, ...], Schedule]:
        return {_date_as_written(record): record.schedule for record in read_as_of(date.fromisoformat(day))}

    kept: list[Record] = []
    wordings: Wordings = {}
    for wording, alike in _by_wording(records).items():
        since, *days = known.get(wording, [as_of.isoformat()])
        if since >= as_of.isoformat() or _without_years(_days(alike)) != _without_years(days):
            since = as_of.isoformat()
        elif _days(alike) != days:
            schedules = earlier_reading(since)
            earlier = [replace(each, schedule=schedules.get(_date_as_written(each), each.schedule)) for each in alike]
            if _days(earlier) == days:
                alike = earlier
            else:
                since = as_of.isoformat()
        kept += alike
        wordings[wording] = [since, *_days(alike)]
    return kept, wordings


def _by_wording(records: Iterable[Record]) -> dict[str, list[Record]]:
    grouped = defaultdict(list)
    for record in records:
        grouped[digest(f"{name_key(record.name or '')} {record.when}".encode(errors="replace"))].append(record)
    return grouped


def _date_as_written(record: Record) -> tuple[object, ...]:
    return record.when, record.start_time, record.end_time, *_without_years(_days([record]))


def _days(records: Iterable[Record]) -> list[str]:
    return sorted({day.isoformat() for record in records if (day := record.start_date or record.end_date)})


def _without_years(days: Iterable[str]) -> set[str]:
    return {day.partition("-")[2] for day in days}
