"""A row's days and hours, from however many cells its table gives them."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, time, timedelta

from extraction.dates import Context, Kind, Schedule, Session, cancel_days, read_dates, scan
from extraction.dates.rules import NO_TIMES, Times
from extraction.doubts import Doubt
from storage.importing.day_column import DayColumn
from storage.importing.limits import YEARS
from storage.importing.results import RowError, quoted

_CLOCK = re.compile(r"([0-2]?\d)(?:[:.]?([0-5]\d)(?::[0-5]\d(?:\.0+)?)?)?")
_FRACTION_OF_DAY = re.compile(r"0\.\d{3,}|0\.[1-9]|0\.75")
_BROKEN_CLOCK = re.compile(r"\d+:\d+")
# 25時 is still said of the night before; 30時 is the latest that anyone writes.
_LATEST_HOUR = 30
_ALL_DAY = {(time(0), time(23, 59)), (time(0), time(0))}
_UNDECIDED = re.compile("未定|なし|無し|随時|当面|当分|通年")
_SOME_DAYS_ONLY = re.compile("毎週|毎月|隔週")
# Read as of this long after the first day, a last day may lie up to eleven months on.
_USUAL_RUN = timedelta(days=90)
_ANY_DAY = date(2000, 1, 1)


def schedule_of(fields: Mapping[str, str], column: DayColumn, context: Context) -> Schedule:
    """Raises RowError."""
    schedule = _with_hours(_days(fields, column, context), _hours(fields))
    if not all(day.year in YEARS for span in schedule.spans for day in span if day):
        raise RowError(f"its days are not between {YEARS[0]} and {YEARS[-1]}")
    remarks = " ".join(fields.get(field, "") for field in ("remarks", "footnote", "status"))
    # A feed of ours says what was doubtful about the bounds that it gives.
    doubts = [doubt for doubt in Doubt if doubt in fields.get("check", "") + remarks]
    if Doubt.OPEN_END in doubts and "end" not in fields and len(schedule.sessions) == 1:
        schedule = replace(schedule, sessions=(replace(schedule.sessions[0], last=None),))
    if _SOME_DAYS_ONLY.search(fields.get("remarks", "")) and any(first != last for first, last in schedule.spans):
        doubts.append(Doubt.UNREAD_EXCEPTION)
    schedule = replace(schedule, doubts=tuple(dict.fromkeys([*schedule.doubts, *doubts])))
    return cancel_days(schedule, remarks, column.as_of)


def _days(fields: Mapping[str, str], column: DayColumn, context: Context) -> Schedule:
    start, end = fields.get("start"), fields.get("end")
    if not start:
        if not end:
            raise RowError("it has no day")
        if Doubt.OPEN_START not in fields.get("check", "") + fields.get("footnote", ""):
            raise RowError("it has a last day but no first day")
        return Schedule((Session(None, _read(end, column, context).spans[-1][1]),), doubts=(Doubt.OPEN_START,))
    opening = _read(start, column, context)
    if not end or end == start:
        return opening
    if len(opening.sessions) != 1 or opening.rules or not (first := opening.sessions[0].first):
        return opening if opening.sessions else _read(f"～{column.spelt_out(end)} {start}", column, context)
    [session] = opening.sessions
    if _UNDECIDED.search(end) and not scan(end).mentions:
        return replace(opening, sessions=(replace(session, last=None),), doubts=(*opening.doubts, Doubt.OPEN_END))
    closing = _closing(end, column, first)
    last = closing.sessions[-1].last or closing.sessions[-1].first or first
    if last < first:
        raise RowError(f"its last day {quoted(end)} is before its first, {quoted(start)}")
    end_time = closing.end_time or closing.start_time or session.end_time
    doubts: list[Doubt] = [doubt for doubt in opening.doubts if doubt is not Doubt.OPEN_END]
    doubts += [doubt for doubt in closing.doubts if doubt not in (Doubt.DOUBTFUL_YEAR, Doubt.OPEN_START)]
    return Schedule((replace(session, last=last, end_time=end_time),), session.start_time, end_time, None, (*doubts,))


def _closing(cell: str, column: DayColumn, first: date) -> Schedule:
    """A last day with no year follows the first. One just before it is a slip, unless it ends a 年度 begun in April."""
    context = Context(first.year, fiscal=True) if first.month == 4 else Context()
    closing = _read(cell, column, context, first + _USUAL_RUN)
    if not closing.sessions:
        raise RowError(f"{quoted(cell)} is not a day")
    return closing


def _read(cell: str, column: DayColumn, context: Context, as_of: date | None = None) -> Schedule:
    if schedule := column.read(cell, context, as_of):
        return schedule
    raise RowError(f"{quoted(cell)} is not a day")


def _hours(fields: Mapping[str, str]) -> list[Times]:
    """A pair for each sitting."""
    starts, ends = times_in(fields.get("start_time", "")), times_in(fields.get("end_time", ""))
    if not starts:
        starts = [NO_TIMES] * len(ends[:1])
    if len(starts) == len(ends):
        starts = [(start, ends_too or end or own) for (start, own), (end, ends_too) in zip(starts, ends, strict=True)]
    return [times for times in starts if times not in _ALL_DAY]


def times_in(cell: str) -> list[Times]:
    if not cell:
        return []
    text = unicodedata.normalize("NFKC", cell)
    if _FRACTION_OF_DAY.fullmatch(text):
        return [(time(*divmod(round(float(text) * 24 * 60) % (24 * 60), 60)), None)]
    if (match := _CLOCK.fullmatch(text)) and int(match[1]) <= _LATEST_HOUR:
        return [(time(int(match[1]) % 24, int(match[2] or 0)), None)]
    if _BROKEN_CLOCK.fullmatch(text):
        raise RowError(f"{quoted(cell)} is not a time")
    if any(mention.kind in (Kind.DAY, Kind.BARE_DAY) for mention in scan(cell).mentions):
        return []  # the hours of certain days, not of the row
    sessions = read_dates(f"{_ANY_DAY} {cell}", _ANY_DAY).sessions
    return [times for each in sessions if (times := (each.start_time, each.end_time)) != NO_TIMES]


def _with_hours(schedule: Schedule, hours: list[Times]) -> Schedule:
    if not hours:
        return schedule
    sessions = [
        replace(session, start_time=start or session.start_time, end_time=end or session.end_time)
        for session in schedule.sessions
        for start, end in ([(None, session.end_time or hours[0][1])] if session.start_time else hours)
    ]
    rules = [replace(rule, times=tuple(hours)) if rule.times == (NO_TIMES,) else rule for rule in schedule.rules]
    start, end = schedule.start_time or hours[0][0], schedule.end_time or hours[0][1]
    return replace(schedule, sessions=tuple(sessions), rules=tuple(rules), start_time=start, end_time=end)
