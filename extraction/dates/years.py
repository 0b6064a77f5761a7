"""Puts runs of days on the calendar, supplying the years and months that the text leaves out.

An omitted part comes from the text's other dates, then from the context, then from the as-of day. Stated weekdays
choose among the near candidates. A list is laid out once for each of a fixed few, so time is linear in its length.
"""

from calendar import monthrange
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from extraction.dates.syntax import DAYS_BACK_AT_NEW_MONTH, MONTHS_BACK_AT_NEW_YEAR, Point, Run
from extraction.dates.tokens import LAST_DAY
from extraction.doubts import Doubt

Month = tuple[int, int]  # the year and the month, which may run past 1 to 12

# Pages announce more than they recall: a day four months past is as likely as one eight months ahead.
_PAST_WEIGHT = 2
# With only the as-of day to go by, a day over half a year ahead, or half that past, could be another year's.
_SURE_DAYS = 183
# Nobody leaves the year out of a day over a year ahead. A weekday that says so is mistyped.
_YEAR = 366
# A day with a weekday and no month is trusted within this many days.
_SURE_DAYS_WITHOUT_MONTH = 40
# The weekdays of a calendar repeat after six years, leap years aside.
_STALE_YEARS = range(2, 7)
_FISCAL_START = 4
_YEARS_BEFORE_ERAS = (2000, 2018, 1988)


@dataclass(frozen=True, slots=True)
class Context:
    """What a page's headings, title or address say. A `fiscal` year is a 年度, from April to the next March."""

    year: int | None = None
    month: int | None = None
    fiscal: bool = False


class Placed(NamedTuple):
    """A run on the calendar. An open end stands on the run's one stated day."""

    run: Run
    first: date
    last: date


def _period(point: Point, year: int, month: int) -> tuple[date, date] | None:
    """The first and last day of `point`, or None if the calendar has no such day."""
    year, month = year + (month - 1) // 12, (month - 1) % 12 + 1
    try:
        if point.day and point.day != LAST_DAY:
            day = date(year, month, point.day)
            return day, day
        if point.month is None and point.year and not point.part:
            if point.fiscal:
                return date(year, _FISCAL_START, 1), date(year + 1, _FISCAL_START - 1, 31)
            first, last = point.months or (1, 12)
            return date(year, first, 1), date(year, last, monthrange(year, last)[1])
        length = monthrange(year, month)[1]
        first, last = (length, length) if point.day else point.part or (1, length)
        return date(year, month, first), date(year, month, length if last == LAST_DAY else last)
    except ValueError:
        return None


def _fits(placed: list[Placed]) -> bool:
    for run, first, last in placed:
        if run.first.weekday not in (None, first.weekday()) or run.last.weekday not in (None, last.weekday()):
            return False
    return True


def _distance(placed: list[Placed], since: date, until: date) -> int:
    return max((placed[0].first - until).days, _PAST_WEIGHT * (since - placed[-1].last).days, 0)


def _points(runs: Sequence[Run]) -> list[Point]:
    return [point for run in runs for point in ((run.first,) if run.first is run.last else (run.first, run.last))]


class Calendar:
    """Places a text's lists of days in the order in which they are written, and gathers the doubts that arise."""

    def __init__(self, as_of: date, context: Context) -> None:
        self.as_of = as_of
        self.context = context
        self.doubts: list[Doubt] = []
        self.previous: list[Placed] = []

    def place(self, runs: Sequence[Run]) -> list[Placed]:
        """The runs that exist on the calendar."""
        head = runs[0].first
        month = head.month or self._month_from_range(runs[0])
        if (year := self._stated_year(head)) or head.months_ahead is not None:
            start = (year, month or 1) if year else (self.as_of.year, self.as_of.month + (head.months_ahead or 0))
            placed = self._choose(runs, [start])
        elif month and (year := self._year_from_later_point(runs, month)):
            placed = self._choose(runs, [(year, month)])
        elif self.previous:
            placed = self._after_previous(runs, month)
        elif not (month := month or self.context.month):
            placed = self._without_month(runs)
        elif self.context.year:
            placed = self._under_heading(runs, self.context.year, month)
        else:
            placed = self._near_as_of(runs, month)
        self.previous = placed or self.previous
        return placed

    def _choose(self, runs: Sequence[Run], starts: Sequence[Month], if_not_first: Doubt | None = None) -> list[Placed]:
        """The first layout that fits the weekdays, or else the first that exists."""
        likeliest: list[Placed] = []
        for start in starts:
            placed = self._lay_out(runs, *start)
            if placed and _fits(placed):
                if if_not_first and start is not starts[0]:
                    self.doubts.append(if_not_first)
                return placed
            likeliest = likeliest or placed
        if likeliest:
            self.doubts.append(Doubt.WRONG_WEEKDAY)
        return likeliest

    def _nearest_first(self, runs: Sequence[Run], starts: list[Month], since: date, until: date) -> list[Month]:
        layouts = ((start, self._lay_out(runs, *start)) for start in starts)
        distances = {
            start: _distance(p, since, until) for start, p in layouts if p and (p[0].first - until).days <= _YEAR
        }
        return sorted(distances, key=distances.__getitem__)

    def _near_as_of(self, runs: Sequence[Run], month: int) -> list[Placed]:
        as_of, year = self.as_of, self.as_of.year
        if 0 <= month - as_of.month <= 3:  # most dates, and no other year can be nearer
            placed = self._lay_out(runs, year, month)
            if placed and _fits(placed) and placed[-1].last.year == year:
                return placed
        starts = self._nearest_first(runs, [(year, month), (year + 1, month), (year - 1, month)], as_of, as_of)
        weekdays = sum(point.weekday is not None for point in _points(runs))
        if weekdays > 1:  # weekdays that agree with each other are no slip of the pen: the page is old
            starts += [(year - back, month) for back in _STALE_YEARS]
        placed = self._choose(runs, starts)
        if placed and _distance(placed, as_of, as_of) > (_YEAR if weekdays else _SURE_DAYS):
            self.doubts.append(Doubt.DOUBTFUL_YEAR)
        return placed

    def _under_heading(self, runs: Sequence[Run], year: int, month: int) -> list[Placed]:
        heading, last_month = self.context.month, runs[0].last.month or month
        if self.context.fiscal:
            year += (heading or month) < _FISCAL_START
        if heading and last_month < month:  # under 2026年1月, a run from 11月 to 2月 began in 2025
            year -= heading <= last_month
        elif heading:  # under 2025年12月, 1月 is in 2026
            year += (heading - last_month >= 8) - (month - heading >= 10)
        stated = any(point.weekday is not None for point in _points(runs))
        starts = [(year, month), (year - 1, month), (year + 1, month)] if stated else [(year, month)]
        return self._choose(runs, starts, Doubt.DOUBTFUL_YEAR)

    def _without_month(self, runs: Sequence[Run]) -> list[Placed]:
        as_of = self.as_of
        starts = [(as_of.year, as_of.month + step) for step in (0, 1, -1, 2)]
        placed = self._choose(runs, self._nearest_first(runs, starts, as_of, as_of))
        settled = runs[0].first.weekday is not None and self.context.year in (None, as_of.year)
        if placed and (not settled or _distance(placed, as_of, as_of) > _SURE_DAYS_WITHOUT_MONTH):
            self.doubts.append(Doubt.DOUBTFUL_MONTH)
        return placed

    def _after_previous(self, runs: Sequence[Run], month: int | None) -> list[Placed]:
        head, since, until = runs[0].first, self.previous[0].first, self.previous[-1].last
        if month and head.years_after is not None:
            return self._choose(runs, [(until.year + head.years_after, month)])
        if month:
            starts = [(until.year + step, month) for step in (0, 1, -1)]
            return self._choose(runs, self._nearest_first(runs, starts, since, until)[:2], Doubt.DOUBTFUL_YEAR)
        starts = [(until.year, until.month + step) for step in (0, 1, -1)]
        nearest = self._nearest_first(runs, starts, since, until)
        within = [start for start in nearest if not _distance(self._lay_out(runs, *start), since, until)]
        if 0 < (head.day or 0) <= until.day - DAYS_BACK_AT_NEW_MONTH:
            return self._choose(runs, nearest)
        return self._choose(runs, within + starts[:2])

    def _stated_year(self, point: Point) -> int | None:
        if point.years_ahead is not None:
            return self.as_of.year + point.years_ahead
        if (year := point.year) is None:
            return None
        if year < 100:
            year = min((base + year for base in _YEARS_BEFORE_ERAS), key=lambda full: abs(full - self.as_of.year))
        return year + (point.fiscal and (point.month or _FISCAL_START) < _FISCAL_START)

    @staticmethod
    def _month_from_range(run: Run) -> int | None:
        """29日～11月3日 starts in October."""
        if run.last.month is None:
            return None
        return (run.last.month - ((run.first.day or 0) > (run.last.day or 31)) - 1) % 12 + 1

    def _year_from_later_point(self, runs: Sequence[Run], month: int) -> int | None:
        """12月1日～2026年1月31日 starts in 2025."""
        new_years = 0
        for point in _points(runs):
            new_years += (point.month or month) < month
            month = point.month or month
            if year := self._stated_year(point):
                return year - new_years
        return None

    def _lay_out(self, runs: Sequence[Run], year: int, month: int) -> list[Placed]:
        """The runs from a first one in this month, less any later one that does not exist."""
        placed: list[Placed] = []
        for run in runs:
            if placed:
                year, month = self._next_month(run.first, placed[-1].last)
            if (period := _period(run.first, year, month)) and run.last is not run.first:
                last = self._last_day(run.last, period[0])
                period = (period[0], last) if last else None
            if period:
                placed.append(Placed(run, *period))
            elif not placed:
                break
        return placed

    def _next_month(self, point: Point, latest: date) -> Month:
        if year := self._stated_year(point):
            return year, point.month or 1
        if point.month is None:
            return latest.year, latest.month + (0 < (point.day or 0) <= latest.day - DAYS_BACK_AT_NEW_MONTH)
        return latest.year + (point.years_after or latest.month - point.month >= MONTHS_BACK_AT_NEW_YEAR), point.month

    def _last_day(self, point: Point, first: date) -> date | None:
        if point.days_after is not None:
            return date.fromordinal(min(first.toordinal() + point.days_after, date.max.toordinal()))
        year, month = self._stated_year(point) or first.year + (point.years_after or 0), point.month or first.month
        if point.months_ahead is not None:
            year, month = self.as_of.year, self.as_of.month + point.months_ahead
        period = _period(point, year, month)
        if period and period[1] < first:
            if point.month == first.month and point.weekday is None:
                return None
            period = _period(point, year + 1, month) if point.month else _period(point, year, month + 1)
            if point.year:
                self.doubts.append(Doubt.DOUBTFUL_YEAR)
        return period[1] if period and period[1] >= first else None
