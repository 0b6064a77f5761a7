"""What the parser finds: a text's expressions as they are written, with omitted parts still None."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from extraction.dates.mentions import Kind, Role
from extraction.dates.words import Cue

# A list that steps back this many months has crossed New Year (12月, 1月); a shorter step is only out of order.
MONTHS_BACK_AT_NEW_YEAR = 5
# 30日、1日 crosses into the next month; a step back of under half a month is only out of order.
DAYS_BACK_AT_NEW_MONTH = 15


@dataclass(slots=True)
class Point:
    """A day, or a longer period where the day or month is not given."""

    year: int | None = None  # under 100 when it lacks its era or century
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    part: tuple[int, int] | None = None
    months: tuple[int, int] | None = None  # of a season: 2026年秋
    fiscal: bool = False
    years_ahead: int | None = None  # of the as-of day
    months_ahead: int | None = None
    years_after: int | None = None  # the point before it
    days_after: int | None = None
    edge: int | None = None  # 初日 or 最終日 of days named elsewhere
    in_figures: bool = False
    sure: bool = True  # False for what may as well be a fraction, a decimal or part of a name


class Hours(NamedTuple):
    """Minutes after midnight."""

    start: int | None
    end: int | None


@dataclass(slots=True)
class Run:
    """From one point to another. A lone point is its own `last`."""

    first: Point
    last: Point
    open_start: bool = False
    open_end: bool = False
    hours: Hours | None = None  # of 3日10時～5日17時


@dataclass(slots=True)
class Pattern:
    """Recurring days. A weekday is (place in the month or 0, weekday)."""

    frequency: str | None = None
    interval: int = 1
    months: tuple[int, ...] = ()
    weekdays: tuple[tuple[int, int], ...] = ()
    days: tuple[int, ...] = ()
    shifts: tuple[int, ...] = (0,)  # とその前日 is (0, -1)
    workdays: bool = False  # 平日, which leaves out holidays
    whole_weeks: bool = False  # 第5週, with no weekday
    new_year: bool = False


@dataclass(slots=True)
class Clause:
    """Listed runs of days, a pattern or hours. Its kind is None for a cue word, or figures that are no day."""

    start: int
    end: int
    kind: Kind | None
    runs: Sequence[Run] = ()
    pattern: Pattern | None = None
    hours: Hours | None = None
    cue: Cue | None = None  # of an expression: the cue that gave it its role
    firm: bool = True  # False for what counts only beside other days or a time: 土曜日, 最終日
    role: Role = Role.EVENT
    aside: int = 0  # where the brackets or footnote that hold it open, if they follow another expression
    topic: bool = False  # followed by は or のみ, as in 金曜は20時まで
    tentative: bool = False
    rough: bool = False  # 5月3日頃
    count: int | None = None  # 全8回
    called_off: Sequence[Run] = ()  # those of its runs that are 中止
    replaces: Sequence[Run] = ()  # the days from which the event moved to these
