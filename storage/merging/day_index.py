"""Things filed by a key and by each of their days, so that finding those on the same days compares nothing."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from datetime import date
from typing import Generic, TypeVar

# Runs that overlap at all nearly always do so within the first three years of each.
_INDEXED_DAYS = 1100
# No real page has this many things of one name on one day. The bound keeps the work on a generated page linear.
_MOST_ON_A_DAY = 200

_Item = TypeVar("_Item", bound=Hashable)


class DayIndex(Generic[_Item]):
    def __init__(self) -> None:
        self._filed: dict[Hashable, dict[int, list[_Item]]] = defaultdict(dict)

    def add(self, keys: Iterable[Hashable], first: date, last: date, item: _Item) -> None:
        days = _days(first, last)
        for key in keys:
            by_day = self._filed[key]
            for day in days:
                by_day.setdefault(day, []).append(item)

    def find(self, keys: Iterable[Hashable], first: date, last: date) -> list[_Item]:
        """Each once, in an order that depends only on the order of adding."""
        found: dict[_Item, None] = {}
        days = _days(first, last)
        for by_day in filter(None, map(self._filed.get, keys)):
            for day in days:
                if day in by_day:
                    found.update(dict.fromkeys(by_day[day][-_MOST_ON_A_DAY:]))
        return list(found)


def _days(first: date, last: date) -> range:
    start = first.toordinal()
    return range(start, min(last.toordinal() + 1, start + _INDEXED_DAYS))
