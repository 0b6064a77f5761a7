"""What the order of a list's days says of the years and months that they omit."""

from datetime import date
from itertools import pairwise

from extraction.dates import Context, Kind
from extraction.step3_propose import Block
from extraction.step6_complete.periods import FIRST_FISCAL_MONTH, Periods

# A list that touches fewer months may be what is coming up, which can run into the next year.
_MONTHS_OF_A_YEARS_PLAN = 5
# Day by day, the far end of a list this long would be taken for last year's.
_HALF_A_YEAR = 6
_DECEMBER = 12
# A plan is put up in March for the fiscal year about to begin.
_FIRST_PLANNING_MONTH = 3
# So many days show a list's order.
_DAYS_SAMPLED = 8


def year_of_list(blocks: list[Block], periods: Periods, as_of: date) -> Context:
    """A list whose months run in order lies in one year: the one that it states, or else the current one."""
    anchors = [block.anchor for block in blocks]
    days = [(x, day) for x in anchors if (day := next((m for m in x.date_mentions if m.kind is not Kind.YEAR), None))]
    years = {day.year for _, day in days} - {None}
    dates = [(day.month or periods.at(line).month or 0, day.day or 0) for line, day in days]
    months = [month for month, _ in dates if month]
    if len(years) == 1 and months in (sorted(months), sorted(months, reverse=True)):
        return Context(years.pop())
    is_newest_first = len(dates) > 2 and dates == sorted(dates, reverse=True)
    ends_in_winter = bool(months) and months[0] == FIRST_FISCAL_MONTH > months[-1] and not is_newest_first
    spans_today = bool(months) and months[0] <= as_of.month <= months[-1] >= months[0] + _HALF_A_YEAR
    # 2月 and 12月 are one winter, newest first.
    spans_today = spans_today and all(later - earlier <= _HALF_A_YEAR for earlier, later in pairwise(months))
    if years or (len(set(months)) < _MONTHS_OF_A_YEARS_PLAN and not ends_in_winter and not spans_today):
        return Context()
    if months == sorted(months):
        is_coming_half = as_of.month == _DECEMBER and months[-1] <= _HALF_A_YEAR
        return Context(as_of.year + is_coming_half)
    from_april = [(month - FIRST_FISCAL_MONTH) % 12 for month in months]
    planned = Context(as_of.year - (as_of.month < _FIRST_PLANNING_MONTH), fiscal=True)
    return planned if from_april == sorted(from_april) else Context()


def runs_backwards(blocks: list[Block]) -> bool:
    days = [day for block in blocks[:_DAYS_SAMPLED] for x in block.anchor.date_mentions[:1] if (day := x.day)]
    return len(set(days)) > 2 and days == sorted(days, reverse=True)
