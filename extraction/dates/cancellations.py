"""Finds the days that a remark names among a schedule's own, and marks them as called off."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta

from extraction.dates.rules import Days, Rule
from extraction.dates.schedule import Session
from extraction.dates.syntax import Point, Run

_DAY = timedelta(days=1)
# A remark speaks of the years around the day on which it is read, which bounds the search of an open or endless run.
_YEARS_AROUND = 1
# More days than a notice calls off. Each costs one pass over the sessions.
_MOST_RUNS = 31


def call_off(sessions: Sequence[Session], runs: Sequence[Run], as_of: date) -> list[Session]:
    """`sessions`, split around the days of `runs`. A day that could be either of two (24日 in a long run) is left."""
    marked = list(sessions)
    for run in runs[:_MOST_RUNS]:
        firsts, lasts = (set(_days_named(point, sessions, as_of)) for point in (run.first, run.last))
        if len(firsts) == len(lasts) == 1:
            first, last = date.min if run.open_start else min(firsts), date.max if run.open_end else min(lasts)
            marked = [part for session in marked for part in _split(session, first, last)]
    return marked


def skip(rule: Rule, runs: Sequence[Run]) -> Rule:
    """`rule` less the single days of `runs` that state their month."""
    points = [run.first for run in runs if run.first is run.last]
    dates = frozenset((point.month, point.day) for point in points if point.month and point.day)
    return replace(rule, skipped=(*rule.skipped, Days(dates=dates))) if dates else rule


def _days_named(point: Point, sessions: Sequence[Session], as_of: date) -> Iterator[date]:
    for session in sessions:
        since = session.first or date(max(as_of.year - _YEARS_AROUND, 1), 1, 1)
        until = session.last or date(min(as_of.year + _YEARS_AROUND, date.max.year), 12, 31)
        for year in range(since.year, min(until.year, max(since.year, as_of.year) + _YEARS_AROUND) + 1):
            for month in (point.month,) if point.month else range(1, 13):
                try:
                    day = date(year, month, point.day or 0)
                except ValueError:
                    continue
                in_year = point.year is None or point.year < 100 or point.year == year
                if in_year and since <= day <= until and point.weekday in (None, day.weekday()):
                    yield day


def _split(session: Session, first: date, last: date) -> list[Session]:
    since, until = session.first or date.min, session.last or date.max
    if session.cancelled or max(first, since) > min(last, until):
        return [session]
    before = [replace(session, last=first - _DAY)] if since < first else []
    after = [replace(session, first=last + _DAY)] if last < until else []
    off = replace(session, first=first if before else session.first, last=last if after else session.last)
    return [*before, replace(off, cancelled=True), *after]
