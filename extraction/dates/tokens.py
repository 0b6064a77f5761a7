"""The alphabet of the date grammar."""

from dataclasses import dataclass
from typing import Any

# Plain strings, as looking up an enum's member would cost the parser a third of its time.
NUMBER = "number"  # a count with no unit
YEAR = "year"  # (number, is a 年度); a number under 100 lacks its era or century
YEARS_AHEAD = "years ahead"  # 来年
MONTH = "month"
MONTHS_AHEAD = "months ahead"  # 来月
DAY = "day"
PART = "part"  # 上旬: (first day, last day)
EDGE = "edge"  # 初日 is 0 and 最終日 is -1
FIGURES = "figures"  # 2026.10.3: (year, month, day, separator)
DAY_NOTE = "day note"  # (土・祝): the weekday, or None for (祝)
WEEKDAYS = "weekdays"  # 土曜日, 土日祝: a tuple
ORDINAL = "ordinal"  # 第2; 最終 is -1
EVERY = "every"  # 毎週: (frequency, interval, months)
SEASON = "season"  # 年末年始
CLOCK = "clock"  # minutes after midnight
HALF_DAY = "half day"  # 午後: the minutes at which it starts
RANGE = "range"  # ～, から
UNTIL = "until"
LIST = "list"
OF = "of"
UNDERWAY = "underway"  # 開催中: the left end of a range that gives no first day
TENTATIVE = "tentative"
CUE = "cue"
OTHER = "other"

HOLIDAY = 7  # counted among the weekdays, after Sunday
LAST_DAY = -1
NOON = 12 * 60

# What lies between a token and the one before it.
TOUCHING, SPACED, APART = range(3)


@dataclass(slots=True)
class Token:
    kind: str
    value: Any
    start: int
    end: int
    gap: int
