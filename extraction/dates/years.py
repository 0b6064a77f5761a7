"""Puts runs of days on the calendar, supplying the years and months that the text leaves out.

An omitted part comes from the text's other dates, then from the context, then from the as-of day. A stated weekday
chooses among the near candidates. Each run tries a fixed few of them.
"""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date

from extraction.dates.syntax import Point, Run
from extraction.dates.tokens import LAST_DAY
from extraction.doubts import Doubt

Span = tuple[date | None, date | None]

# Pages announce more than they recall: a day four months past is as likely as one eight months ahead.
_PAST_WEIGHT = 2
# With only the as-of day to go by, a day more than seven months ahead or half that past could be another year's.
_SURE_DAYS = 215
# A weekday that puts a day more than a year ahead, or half that past, may just be mistyped.
_SURE_DAYS_WITH_WEEKDAY = 366
# A list that steps back this many months has crossed New Year (12月, 1月); a shorter step is only out of order.
_MONTHS_BACK_AT_NEW_YEAR = 5
_FISCAL_START = 4
_YEARS_BEFORE_ERAS = (2000, 2018, 1988)


@dataclass(frozen=True, slots=True)
class Context:
    """What a page's headings, title or address say. A `fiscal` year is a 年度, from April to the next March."""

    year: int | None = None
    month: int | None = None
    fiscal: bool = False


def _period(point: Point, year: int, month: int) -> tuple[date, date] | None:
    """The first and last day of `point`, or None if the calendar has no such day. `month` may overflow the year."""
    year, month = year + (month - 1) // 12, (month - 1) % 12 + 1
    try:
        if point.day and point.day != LAST_DAY:
            day = date(year, month, point.day)
            return day, day
        if point.month is None and point.year and not point.part:
            return (date(year, 4, 1), date(year + 1, 3, 31)) if point.fiscal else (date(year, 1, 1), date(year, 12, 31))
        length = monthrange(year, month)[1]
        first, last = (length, length) if point.day else point.part or (1, length)
        return date(year, month, first), date(year, month, length if last == LAST_DAY else last)
    except ValueError:
        return None


def _fits(point: Point | None, day: date | None) -> bool:
    return point is None or day is None or point.weekday is None or point.weekday == day.weekday()


class Calendar:
    """Places a text's runs in the order in which they are written, and gathers the doubts that this raises."""

    def __init__(self, as_of: date, context: Context) -> None:
        self.as_of = as_of
        self.context = context
        self.doubts: list[Doubt] = []
        self.latest: date | None = None

    def place(self, run: Run, listed: bool = False) -> Span | None:
        """None for a day that does not exist. A `listed` run directly follows the one placed before it."""
        head = run.first or run.last
        assert head
        candidates, doubt = self._candidates(run, head, listed)
        spans = (span for year, month in candidates if (span := self._span(run, head, year, month)))
        span = likeliest = next(spans, None)
        if span is None:
            return None
        if not (_fits(run.first, span[0]) and _fits(run.last, span[1])):
            span = next((s for s in spans if _fits(run.first, s[0]) and _fits(run.last, s[1])), span)
            if span is likeliest:
                self.doubts.append(Doubt.WRONG_WEEKDAY)
            elif doubt and (
                self.context.year
                or self._distance(span) > _SURE_DAYS_WITH_WEEKDAY
                or (doubt is Doubt.DOUBTFUL_MONTH and self._distance(span) > 62)
            ):
                self.doubts.append(doubt)
        elif doubt and head.weekday is None and (run.last or head).weekday is None and self._is_guess(doubt, span):
            self.doubts.append(doubt)
        self.latest = span[1] or span[0]
        return span

    def _is_guess(self, doubt: Doubt, span: Span) -> bool:
        if doubt is Doubt.DOUBTFUL_MONTH:
            return True
        return not self.context.year and self._distance(span) > _SURE_DAYS

    def _distance(self, span: Span) -> int:
        first, last = span[0] or span[1] or self.as_of, span[1] or span[0] or self.as_of
        return max((first - self.as_of).days, _PAST_WEIGHT * (self.as_of - last).days, 0)

    def _stated_year(self, point: Point) -> int | None:
        if point.years_ahead is not None:
            return self.as_of.year + point.years_ahead
        year = point.year
        if year is not None and year < 100:
            year += min(_YEARS_BEFORE_ERAS, key=lambda base: abs(base + (point.year or 0) - self.as_of.year))
        if year and point.fiscal and point.month and point.month < _FISCAL_START:
            return year + 1
        return year

    def _candidates(self, run: Run, head: Point, listed: bool) -> tuple[list[tuple[int, int]], Doubt | None]:
        """The years and months in which `head` may fall, likeliest first, and the doubt that a guess would raise."""
        as_of, context, latest, tail = self.as_of, self.context, self.latest, run.last or head
        month = head.month
        if year := self._stated_year(head):
            return [(year, month or 1)], None
        if head.months_ahead is not None:
            return [(as_of.year, as_of.month + head.months_ahead)], None
        if month is None and latest:
            wraps = listed and 0 < (head.day or 0) < latest.day - 14
            steps = (1, 0) if wraps else (0, 1, -1)
            return [(latest.year, latest.month + step) for step in steps[: 3 if head.weekday is not None else 1]], None
        if month is None and tail.month:
            month = (tail.month - ((head.day or 0) > (tail.day or 31)) - 1) % 12 + 1
        month = month or context.month
        if month is None:
            return self._by_distance(
                run, head, [(as_of.year, as_of.month + step) for step in (0, 1, -1, 2)]
            ), Doubt.DOUBTFUL_MONTH
        if year := self._stated_year(tail):
            return [(year - (month > (tail.month or 12)), month)], None
        if latest:
            back = latest.month - month
            year = latest.year + (back >= _MONTHS_BACK_AT_NEW_YEAR) - (not listed and back <= -9)
            return [(year, month), (year + 1, month), (year - 1, month)][: 3 if head.weekday is not None else 1], None
        if context.year:
            year = context.year + (context.fiscal and month < _FISCAL_START)
            if context.month and not context.fiscal:
                year += self._years_from_heading(month, tail.month or month, context.month)
            return [(year, month), (year - 1, month), (year + 1, month)], Doubt.DOUBTFUL_YEAR
        years = [(as_of.year, month), (as_of.year + 1, month), (as_of.year - 1, month)]
        if 0 <= month - as_of.month <= 3 and tail.month in (None, month):
            return years, Doubt.DOUBTFUL_YEAR
        return self._by_distance(run, head, years), Doubt.DOUBTFUL_YEAR

    @staticmethod
    def _years_from_heading(month: int, last_month: int, heading: int) -> int:
        """Under 2026年1月, a run from 11月 to 2月 began in 2025; under 2025年12月, 1月 is in 2026."""
        if last_month < month:
            return -(heading <= last_month)
        return (heading - last_month >= 8) - (month - heading >= 10)

    def _by_distance(self, run: Run, head: Point, months: list[tuple[int, int]]) -> list[tuple[int, int]]:
        spans = {month: span for month in months if (span := self._span(run, head, *month))}
        return sorted(spans, key=lambda month: self._distance(spans[month]))

    def _span(self, run: Run, head: Point, year: int, month: int) -> Span | None:
        period = _period(head, year, month)
        if period is None:
            return None
        first, last = period
        tail = run.last
        if tail is None:
            return first, None
        if tail is head:
            return (first if run.first else None), last
        stated = self._stated_year(tail)
        year, month = stated or first.year, tail.month or first.month
        ending = _period(tail, year, month)
        if not stated and (ending is None or ending[1] < first):
            ending = _period(tail, year + 1, month) if tail.month else _period(tail, year, month + 1)
            if tail.month == first.month and ending and not _fits(tail, ending[1]):
                return None
        return (first, ending[1]) if ending and first <= ending[1] else None
