"""The days that a text leaves out of its rule, and whether it leaves out others that could not be read."""

import re
from collections.abc import Iterable
from datetime import date
from itertools import pairwise

from extraction.dates.mentions import Kind, Role
from extraction.dates.rules import NEW_YEAR, Days
from extraction.dates.syntax import Clause
from extraction.dates.years import Calendar, Placed

_REMARK_START = re.compile(r"(?s:.*)[(※*。\n]")
_REMARK_END = re.compile(r"[)※*。\n]")
_FILLER = re.compile(
    r"ただし|但し|なお|および|及び|ならびに|並びに|の場合|期間|となり|になり|いたし|毎週|原則|[\Wをはとやのおもでしますが0-9]"
)
_OWN_DAYS = re.compile(r" ?\([0-9]")  # 年末年始(12月28日～1月5日)
_HELD_ANYWAY = re.compile(r"[はも](?:開館|開催|実施)(?!しま?せん|しない|なし)")
# Characters searched on either side of a cue; a remark is a line at most.
_REMARK_LENGTH = 60


def dates_of(placed: Iterable[Placed]) -> frozenset[tuple[int, int]]:
    """The months and days that the runs cover. Their year is dropped, as 8月は休み holds every year."""
    ordinals = {n for _, first, last in placed for n in range(first.toordinal(), last.toordinal() + 1)[:366]}
    return frozenset((day.month, day.day) for day in map(date.fromordinal, ordinals))


def skipped_days(text: str, clauses: list[Clause], calendar: Calendar) -> list[Days]:
    """Closing days and exceptions, each sort gathered into one set."""
    closed = [c for c in clauses if c.role is Role.CLOSED and not _HELD_ANYWAY.match(text, c.end)]
    # A doubt about a closing day is none about the event, so they have a calendar of their own.
    scratch = Calendar(calendar.as_of, calendar.context)
    skipped: list[Days] = []
    placed: list[Placed] = []
    weekdays: set[tuple[int, int]] = set()
    days: set[int] = set()
    for before, clause in pairwise([None, *closed]):
        assert clause
        if (pattern := clause.pattern) is None:
            if clause.kind is Kind.BARE_DAY and not calendar.previous:
                days.update(run.first.day for run in clause.runs if run.first.day)
            elif clause.firm and clause.kind in (Kind.DAY, Kind.BARE_DAY, Kind.MONTH):
                scratch.previous = calendar.previous
                placed += scratch.place(clause.runs)
        elif before and before.kind is Kind.MONTH and text[before.end : clause.start] in ("", "の") and placed:
            skipped.append(Days((), pattern.weekdays, pattern.days, dates_of([placed.pop()])))  # 8月の第2土曜
        elif pattern.new_year and not _OWN_DAYS.match(text, clause.end):
            skipped.append(NEW_YEAR)
        elif pattern.months:
            skipped.append(Days(pattern.months, pattern.weekdays, pattern.days))
        else:
            weekdays.update(pattern.weekdays)
            days.update(pattern.days)
    gathered = [
        (weekdays, Days(weekdays=tuple(sorted(weekdays)))),
        (days, Days(days=tuple(sorted(days)))),
        (placed, Days(dates=dates_of(placed))),
    ]
    return [*dict.fromkeys(skipped), *(each for stated, each in gathered if stated)]


def _speaks_of_days_off(clause: Clause) -> bool:
    """A weak cue that found no day is about something else: 駐車場はありません."""
    return bool(clause.cue and clause.cue.of_days is Role.CLOSED and (clause.kind or not clause.cue.weak))


def has_exception(clauses: list[Clause]) -> bool:
    return any(
        clause.cue and clause.cue.excepts and _speaks_of_days_off(clause) for clause in clauses if not clause.called_off
    )


def has_unread_exception(text: str, clauses: list[Clause]) -> bool:
    """Whether a remark about days off holds words that are no date: (お盆を除く), (祝日の場合は翌日)."""
    for at, word in enumerate(clauses):
        if not _speaks_of_days_off(word):
            continue
        opening = _REMARK_START.match(text, max(0, word.start - _REMARK_LENGTH), word.start)
        closing = _REMARK_END.search(text, word.end, word.end + _REMARK_LENGTH)
        start = opening.end() if opening else max(0, word.start - _REMARK_LENGTH)
        end = closing.start() if closing else word.end + _REMARK_LENGTH
        if word.kind is None and text.endswith(("を", "は", "はお"), 0, word.start):
            end = word.end
        nearby = [c for c in clauses[max(0, at - 20) : at + 20] if start <= c.start < end]
        start = max([start, *(c.end for c in nearby if c.role is Role.EVENT and c.kind and c.end <= word.start)])
        named = any(c.role is Role.CLOSED for c in clauses[max(0, at - 2) : at + 2])
        if not named or _FILLER.sub("", _without(text, start, end, nearby)):
            return True
    return False


def _without(text: str, start: int, end: int, clauses: list[Clause]) -> str:
    kept = []
    for clause in clauses:
        if clause.end > start:
            kept.append(text[start : clause.start])
            start = clause.end
    return " ".join([*kept, text[start:end]])
