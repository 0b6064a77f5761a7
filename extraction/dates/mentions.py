"""Where a text speaks of a day or a time, and to what end."""

from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    DAY = auto()  # has its month
    BARE_DAY = auto()  # needs a month from its context
    MONTH = auto()  # or a part of one
    YEAR = auto()
    RULE = auto()
    TIME = auto()


class Role(Enum):
    EVENT = auto()
    DEADLINE = auto()
    RAIN = auto()
    CLOSED = auto()
    POSTED = auto()
    DOORS = auto()


class Mention(NamedTuple):
    """One whole expression, `text[start:end]`. `year`, `month` and `day` are the first that it states."""

    start: int
    end: int
    kind: Kind
    role: Role = Role.EVENT
    year: int | None = None
    month: int | None = None
    fiscal: bool = False
    has_weekday: bool = False
    day: int | None = None
    is_range: bool = False
