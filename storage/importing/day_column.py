"""Days in cells. The rest of a column may settle what one cell leaves open: its year, or the order of 01/02/2027."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, timedelta

from extraction.dates import Context, Kind, Schedule, read_dates, scan
from storage.importing.results import RowError, quoted

_THREE_NUMBERS = re.compile(r"(?<![\w/.-])(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d?)(?![\d/.-])")
_EIGHT_DIGITS = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
# What Excel shows of a day from 1982 to 2064 once its cell has lost its format.
_SERIAL = re.compile(r"([3-5]\d{4})(?:\.0+)?")
_SERIAL_ZERO = date(1899, 12, 30)
_MIDNIGHT = re.compile(r"(?<=\d)[ T](?:0?0:00(?::00(?:\.0+)?)?|12:00(?::00)? AM)$")
_REIWA_ZERO = 2018
# Where a year of two digits may lie from the as-of day.
_YEARS_BACK, _YEARS_AHEAD = 10, 3
# Fewer dated cells say little about the period that a list covers.
_TELLING_CELLS = 3
_YEAR = timedelta(days=365)


class DayColumn:
    """Reads the cells of one table's first and last days."""

    def __init__(self, cells: Iterable[str], as_of: date) -> None:
        self.as_of = as_of
        texts = {_fold(cell) for cell in cells}
        readings = [self._readings(match) for text in texts for match in _THREE_NUMBERS.finditer(text)]
        orders = [set(reading) for reading in readings if reading]
        self._orders = set.intersection(*orders) if orders else set()
        self._yearless = {text for text in texts if not _tells_year(text)}
        self._period = self._period_of(texts - self._yearless) if self._yearless else None

    def read(self, cell: str, context: Context, as_of: date | None = None) -> Schedule:
        text = self.spelt_out(cell)
        if self._period and not (context.year or as_of) and _fold(cell) in self._yearless:
            first, last = self._period
            for year in range(first.year, last.year + 1):
                schedule = read_dates(text, self.as_of, Context(year, context.month))
                if any(day and first <= day <= last for span in schedule.spans for day in span):
                    return schedule
        return read_dates(text, as_of or self.as_of, context)

    def spelt_out(self, cell: str) -> str:
        """The cell, with a day that is only numbers put year first."""
        text = _fold(cell)
        if match := _EIGHT_DIGITS.fullmatch(text):
            return "-".join(match.groups())
        if match := _SERIAL.fullmatch(text):
            return (_SERIAL_ZERO + timedelta(days=int(match[1]))).isoformat()
        if _THREE_NUMBERS.search(text) or _MIDNIGHT.search(text):
            return _THREE_NUMBERS.sub(self._settle, _MIDNIGHT.sub("", text))
        return cell

    def _settle(self, match: re.Match[str]) -> str:
        readings = self._readings(match)
        days = sorted({day for order, day in readings.items() if order in self._orders} or set(readings.values()))
        if len(days) != 1:
            problem = f"could be {' or '.join(map(str, days))}" if days else "is no likely day"
            raise RowError(f"{quoted(match[0])} {problem}; write the year first and in full, like 2027-01-05")
        return days[0].isoformat()

    def _readings(self, match: re.Match[str]) -> dict[str, date]:
        one, two, three = int(match[1]), int(match[3]), int(match[4])
        is_full = len(match[4]) == 4
        last_year = three if is_full else 2000 + three
        orders = {"month first": (last_year, one, two), "day first": (last_year, two, one)}
        if not is_full:
            orders |= {"year first": (2000 + one, two, three), "era first": (_REIWA_ZERO + one, two, three)}
        readings = {}
        for order, numbers in orders.items():
            if is_full or -_YEARS_BACK <= numbers[0] - self.as_of.year <= _YEARS_AHEAD:
                with suppress(ValueError):
                    readings[order] = date(*numbers)
        return readings

    def _period_of(self, texts: Iterable[str]) -> tuple[date, date] | None:
        """From the first to the last day whose year is known, if that is under a year."""
        days: list[date] = []
        for text in texts:
            with suppress(RowError):
                days += [first for first, _ in read_dates(self.spelt_out(text), self.as_of).spans if first]
        return (min(days), max(days)) if len(days) >= _TELLING_CELLS and max(days) - min(days) < _YEAR else None


def context_of(headings: Sequence[str]) -> Context:
    """The year, and perhaps the month, that a title such as 令和9年度 行事予定 gives. 4月1日現在 gives none."""
    mentions = [each for text in headings for each in scan(text).mentions if each.kind in (Kind.YEAR, Kind.MONTH)]
    dated = next((each for each in reversed(mentions) if each.year), None)
    months = {each.month for each in mentions if each.month}
    month = months.pop() if len(months) == 1 else None
    return Context(dated.year, month, dated.fiscal) if dated else Context(month=month)


def _tells_year(text: str) -> bool:
    if _THREE_NUMBERS.search(text) or _EIGHT_DIGITS.fullmatch(text) or _SERIAL.fullmatch(text):
        return True
    return any(mention.year or mention.has_weekday for mention in scan(text).mentions)


def _fold(cell: str) -> str:
    """Without width. Circled numbers stay, or ①10/3 would become 110/3."""
    return re.sub("[！-～　]+", lambda match: unicodedata.normalize("NFKC", match[0]), cell).strip()
