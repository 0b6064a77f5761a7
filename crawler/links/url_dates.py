"""The month, day or page number that an address names."""

import re
from dataclasses import dataclass
from datetime import date
from urllib.parse import parse_qsl, unquote, urlsplit

_YEAR_KEY = re.compile(r"(?:.*[_-])?(?:y|yy|yyyy|yr|nen)|.*year")
_MONTH_KEY = re.compile(r"(?:.*[_-])?(?:m|mm|mo|mon|tsuki|tuki)|.*month(?:num)?")
_DAY_KEY = re.compile(r"(?:.*[_-])?(?:d|dd|dy|hi)|.*day")
_PAGE_KEY = re.compile(r"(?:.*[_-])?(?:p|pg|pn|pno)|.*page(?:d|[_-]?(?:no|num|number|index))?|offset|start")
_ID_KEY = re.compile(r".*id|no")

_DATE = r"(?<!\d)(20\d\d)(?:(0[1-9]|1[0-2])(\d\d)?|[-_/.](1[0-2]|0?[1-9])(?:[-_/.](\d\d?))?)(?!\d)"
_DATE_VALUE = re.compile(_DATE)
# Only a view's name may follow: /2026/10/matsuri.html is an article that was posted in that month.
_DATE_PATH = re.compile(_DATE + r"/?(?:index|list|table|calendar)?(?:\.p\d+)?(?:\.[a-z]+)?(?:/?page/\d+)?/?$")
_PAGE_PATH = re.compile(r"(?:\.p|/p|page[-_/:]?|(?:index|list|events?)[-_]?)(\d{1,3})(?:\.[a-z]+|/)?$")


@dataclass(frozen=True, slots=True)
class UrlDates:
    month: date | None  # its first day
    day: int | None
    page_number: int | None
    calendar: str  # the part of the address that the months of one calendar share


def read_url(url: str) -> UrlDates:
    parts = urlsplit(url)
    path = unquote(parts.path).lower()
    query = [(key.lower().removesuffix("[]"), value) for key, value in parse_qsl(parts.query)]
    in_path = _DATE_PATH.search(path)
    year, month, day = _numbers(in_path) if in_path else _date_in(query)
    paged = _PAGE_PATH.search(path)
    return UrlDates(
        month=date(year, month, 1) if year and month and 2000 <= year < 2100 and month <= 12 else None,
        day=day or _number(query, _DAY_KEY),
        page_number=int(paged[1]) if paged else _number(query, _PAGE_KEY),
        calendar=path[: in_path.start()] if in_path else re.sub(r"index\.\w+$", "", path),
    )


def add_months(month: date, count: int) -> date:
    years, month_index = divmod(month.month - 1 + count, 12)
    return date(month.year + years, month_index + 1, 1)


def _date_in(query: list[tuple[str, str]]) -> tuple[int | None, int | None, int | None]:
    if (year := _number(query, _YEAR_KEY)) and (month := _number(query, _MONTH_KEY)):
        return year, month, None
    for key, value in query:
        if not _ID_KEY.fullmatch(key) and (match := _DATE_VALUE.fullmatch(value)):
            return _numbers(match)
    return None, None, None


def _numbers(match: re.Match[str]) -> tuple[int, int, int | None]:
    year, month, *day = (int(number) for number in match.groups() if number)
    return year, month, day[0] if day else None


def _number(query: list[tuple[str, str]], key_pattern: re.Pattern[str]) -> int | None:
    numbers = (value for key, value in query if key_pattern.fullmatch(key) and re.fullmatch(r"[0-9]{1,4}", value))
    return next(map(int, numbers), None)
