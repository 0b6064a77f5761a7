"""Recurring days, and the days that a rule leaves out. Listing them costs one test for each day asked about."""

from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, time
from functools import cache

from extraction.dates.tokens import HOLIDAY, LAST_DAY

Times = tuple[time | None, time | None]
NO_TIMES: Times = (None, None)
_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")


@cache
def _holidays(year: int) -> frozenset[date]:
    import holidays  # slow to load, and few texts need it

    return frozenset(holidays.country_holidays("JP", years=year))


def _days_left(day: date) -> int:
    return monthrange(day.year, day.month)[1] - day.day


@dataclass(frozen=True, slots=True)
class Days:
    """A set of days, the same each year. An empty field allows all."""

    months: tuple[int, ...] = ()
    weekdays: tuple[tuple[int, int], ...] = ()  # (place in the month or 0, weekday)
    days: tuple[int, ...] = ()
    dates: frozenset[tuple[int, int]] | None = None  # (month, day)

    def __contains__(self, day: date) -> bool:
        if self.months and day.month not in self.months:
            return False
        if self.dates is not None and (day.month, day.day) not in self.dates:
            return False
        if self.days:
            return day.day in self.days or (LAST_DAY in self.days and _days_left(day) == 0)
        weekday = day.weekday()
        return (
            not self.weekdays
            or (0, weekday) in self.weekdays
            or ((day.day + 6) // 7, weekday) in self.weekdays
            or ((-1, weekday) in self.weekdays and _days_left(day) < 7)
            or ((0, HOLIDAY) in self.weekdays and day in _holidays(day.year))
        )


HOLIDAYS = Days(weekdays=((0, HOLIDAY),))
# 年末年始, as public offices keep it.
NEW_YEAR = Days(dates=frozenset({(12, 29), (12, 30), (12, 31), (1, 1), (1, 2), (1, 3)}))


@dataclass(frozen=True, slots=True)
class Rule:
    """Days that recur from `first`, with the times held on each. `interval` counts weeks or months from `first`."""

    frequency: str
    days: Days
    interval: int = 1
    first: date | None = None
    times: tuple[Times, ...] = (NO_TIMES,)
    skipped: tuple[Days, ...] = ()
    shifts: tuple[int, ...] = (0,)  # とその前日 is (0, -1)

    @property
    def rrule(self) -> str:
        """The rule as RFC 5545 writes it, less its exceptions, holidays and neighbouring days."""
        parts = {
            "FREQ": (self.frequency,),
            "INTERVAL": (self.interval,) if self.interval > 1 else (),
            "BYMONTH": self.days.months,
            "BYMONTHDAY": self.days.days,
            "BYDAY": tuple(f"{place or ''}{_CODES[day]}" for place, day in self.days.weekdays if day != HOLIDAY),
        }
        return ";".join(f"{key}={','.join(map(str, values))}" for key, values in parts.items() if values)

    @property
    def is_adrift(self) -> bool:
        """True of 隔週 with no first day: nothing says which weeks."""
        return self.interval > 1 and self.first is None

    def between(self, since: date, until: date) -> Iterator[date]:
        first = self.first or since
        for ordinal in range(
            max(since, first, date(1, 1, 2)).toordinal(), min(until, date(9999, 12, 30)).toordinal() + 1
        ):
            day = date.fromordinal(ordinal)
            named = any(date.fromordinal(ordinal - shift) in self.days for shift in self.shifts)
            if named and self._is_in_step(day, first) and not any(day in days for days in self.skipped):
                yield day

    def _is_in_step(self, day: date, first: date) -> bool:
        steps = (day - first).days // 7 if self.frequency == "WEEKLY" else day.month - first.month
        return steps % self.interval == 0
