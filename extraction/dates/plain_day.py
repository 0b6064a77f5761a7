"""A short cut past the lexer and parser for a text that is one day and nothing else, as many dated lines are."""

import re

from extraction.dates.mentions import Kind
from extraction.dates.syntax import Clause, Point, Run
from extraction.dates.tokens import WEEKDAY_LETTERS

_PLAIN_DAY = re.compile(
    r"(?:(?:(20[0-9][0-9])年 ?)?(1[0-2]|0?[1-9])月 ?)?([12][0-9]|3[01]|0?[1-9])日"
    r"(?: ?\(([月火水木金土日])(?:曜日?)?\))?"
)


def read_plain_day(text: str) -> Clause | None:
    """The clause that the parser would find in a folded text such as 10月3日(土)."""
    if not (match := _PLAIN_DAY.fullmatch(text)):
        return None
    year, month, day, weekday = match.groups()
    point = Point(
        int(year) if year else None,
        int(month) if month else None,
        int(day),
        WEEKDAY_LETTERS.index(weekday) if weekday else None,
    )
    return Clause(0, len(text), Kind.DAY if month else Kind.BARE_DAY, [Run(point, point)])
