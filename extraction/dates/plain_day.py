"""A short cut past the lexer and parser for what many dated lines are: a day or a range, perhaps with its hours."""

import re

from extraction.dates.mentions import Kind
from extraction.dates.syntax import Clause, Hours, Point, Run
from extraction.dates.tokens import WEEKDAY_LETTERS

_DAY = r"""(?:(?:(20[0-9][0-9])年[ ]?)?(1[0-2]|0?[1-9])月[ ]?)?([12][0-9]|3[01]|0?[1-9])日
    (?:[ ]?\(([月火水木金土日])(?:曜日?)?\))?"""
# From nine on, an hour needs no guess at its half of the day.
_CLOCK = r"(9|1[0-9]|2[0-3]):([0-5][0-9])"
_PLAIN = re.compile(
    rf"""(?:(?:開催)?(?:日時|期間):[ ]?|(?:開催日|会期):[ ]?)?
    (?P<days>{_DAY}(?:[ ]?~[ ]?{_DAY})?)(?:[ ]?(?P<hours>{_CLOCK}(?:~(?:{_CLOCK})?)?))?""",
    re.VERBOSE,
)


def read_plain_day(text: str) -> list[Clause] | None:
    """The expressions that the parser would find in a folded text such as 日時:10月3日(土) 14:00~16:00."""
    if not (match := _PLAIN.fullmatch(text)):
        return None
    parts = match.groups()
    first = _point(*parts[1:5])
    last = _point(*parts[5:9]) if parts[7] else first
    if last.month and not first.month:
        return None
    days = Clause(*match.span("days"), Kind.DAY if first.month else Kind.BARE_DAY, [Run(first, last)])
    if not match["hours"]:
        return [days]
    start, end = _minutes(*parts[10:12]), _minutes(*parts[12:14]) if parts[12] else None
    if end is not None and end <= start:
        return None
    return [days, Clause(*match.span("hours"), Kind.TIME, hours=Hours(start, end))]


def _point(year: str | None, month: str | None, day: str, weekday: str | None) -> Point:
    return Point(
        int(year) if year else None,
        int(month) if month else None,
        int(day),
        WEEKDAY_LETTERS.index(weekday) if weekday else None,
    )


def _minutes(hour: str, minute: str) -> int:
    return 60 * int(hour) + int(minute)
