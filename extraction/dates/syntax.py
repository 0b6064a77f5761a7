"""What the parser finds: a text's expressions as they are written, with omitted parts still None."""

from dataclasses import dataclass, field

from extraction.dates.mentions import Kind, Role
from extraction.dates.words import Cue


@dataclass(slots=True)
class Point:
    """A day, or a longer period where the day or month is not given."""

    year: int | None = None  # under 100 when it lacks its era or century
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    part: tuple[int, int] | None = None
    fiscal: bool = False
    years_ahead: int | None = None
    months_ahead: int | None = None
    edge: int | None = None  # 初日 or 最終日 of days named elsewhere
    in_figures: bool = False
    sure: bool = True  # False for what may as well be a fraction, a count of days or part of a name


@dataclass(slots=True)
class Hours:
    """Minutes after midnight."""

    start: int | None
    end: int | None


@dataclass(slots=True)
class Run:
    """From one point to another. They are the same object for a lone point, and None at an open end."""

    first: Point | None
    last: Point | None
    hours: Hours | None = None  # of 3日10時～5日17時


@dataclass(slots=True)
class Pattern:
    """Recurring days. A weekday is (place in the month or 0, weekday)."""

    frequency: str | None = None
    interval: int = 1
    months: tuple[int, ...] = ()
    weekdays: tuple[tuple[int, int], ...] = ()
    days: tuple[int, ...] = ()
    vague: bool = False
    new_year: bool = False


@dataclass(slots=True)
class Clause:
    """One expression: listed runs of days, a pattern, hours, or a cue word (whose kind is None)."""

    start: int
    end: int
    kind: Kind | None
    runs: list[Run] = field(default_factory=list)
    pattern: Pattern | None = None
    hours: Hours | None = None
    cue: Cue | None = None  # of an expression: the cue that gave it its role
    role: Role = Role.EVENT
    aside: bool = False  # in brackets or a footnote that follows another expression
    topic: bool = False  # followed by は or のみ, as in 金曜は20時まで
    tentative: bool = False
    firm: bool = True  # False for what counts only beside other days: 土曜日, 最終日
