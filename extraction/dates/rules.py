"""Recurring days, and the days that a rule leaves out. Listing them costs one test for each day asked about."""

from calendar import monthrange
from collections.abc import Container, Iterator
from dataclasses import dataclass
from datetime import date, time, timedelta
from functools import cache

from extraction.dates.tokens import HOLIDAY, LAST_DAY

_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
# 年末年始 as public offices keep it by law.
_NEW_YEAR = frozenset({(12, 29), (12, 30), (12, 31), (1, 1), (1, 2), (1, 3)})


@cache
def _holidays(year: int) -> Container[date]:
    import holidays  # slow to load, and few texts need it

    return frozenset(holidays.country_holidays("JP", years=year))


@dataclass(frozen=True, slots=True)
class Days:
    """A set of days, the same each year. An empty field allows all. A weekday is (place in the month or 0, weekday)."""

    months: tuple[int, ...] = ()
    weekdays: tuple[tuple[int, int], ...] = ()
    days: tuple[int, ...] = ()
    new_year: bool = False

    def __contains__(self, day: date) -> bool:
        if self.new_year:
            return (day.month, day.day) in _NEW_YEAR
        if self.months and day.month not in self.months:
            return False
        if self.days:
            return day.day in self.days or (LAST_DAY in self.days and _days_left(day) == 0)
        if not self.weekdays:
            return True
        weekday = day.weekday()
        return (
            (0, weekday) in self.weekdays
            or ((day.day + 6) // 7, weekday) in self.weekdays
            or ((-1, weekday) in self.weekdays and _days_left(day) < 7)
            or ((0, HOLIDAY) in self.weekdays and day in _holidays(day.year))
        )


def _days_left(day: date) -> int:
    return monthrange(day.year, day.month)[1] - day.day


@dataclass(frozen=True, slots=True)
class Rule:
    """Days that recur from `first`, with the times held on each. `interval` counts weeks or months from `first`."""

    frequency: str
    days: Days
    interval: int = 1
    first: date | None = None
    times: tuple[tuple[time | None, time | None], ...] = ((None, None),)
    skipped: tuple[Days, ...] = ()
    skipped_spans: tuple[tuple[date, date], ...] = ()
    vague: bool = False  # the event falls somewhere within these days: 毎年5月上旬

    @property
    def rrule(self) -> str:
        """The rule as RFC 5545 writes it, less its exceptions and holidays."""
        parts = {
            "FREQ": [self.frequency],
            "INTERVAL": [self.interval] if self.interval > 1 else [],
            "BYMONTH": self.days.months,
            "BYMONTHDAY": self.days.days,
            "BYDAY": [f"{place or ''}{_CODES[day]}" for place, day in self.days.weekdays if day != HOLIDAY],
        }
        return ";".join(f"{key}={','.join(map(str, values))}" for key, values in parts.items() if values)

    @property
    def is_adrift(self) -> bool:
        """True of 隔週 with no first day: nothing says which weeks."""
        return self.interval > 1 and self.first is None

    def between(self, since: date, until: date) -> Iterator[date]:
        first = self.first or since
        for ordinal in range(max(since, first).toordinal(), until.toordinal() + 1):
            day = date.fromordinal(ordinal)
            if day in self.days and self._is_in_step(day, first) and not self.skips(day):
                yield day

    def skips(self, day: date) -> bool:
        return any(day in days for days in self.skipped) or any(a <= day <= b for a, b in self.skipped_spans)

    def _is_in_step(self, day: date, first: date) -> bool:
        if self.frequency == "WEEKLY":
            return (day - first) // timedelta(weeks=1) % self.interval == 0
        return (day.month - first.month) % self.interval == 0
