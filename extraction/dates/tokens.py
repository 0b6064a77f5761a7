"""The alphabet of the date grammar."""

from dataclasses import dataclass
from typing import Any

# Plain strings, as looking up an enum's member would cost the parser a third of its time.
NUMBER = "number"  # a count with no unit
YEAR = "year"  # (number, is a 年度); a number under 100 lacks its era or century
YEARS_AHEAD = "years ahead"  # 来年
YEARS_AFTER = "years after"  # 翌年, counted from the date before it
MONTH = "month"
MONTHS_AHEAD = "months ahead"  # 来月
DAY = "day"
DAYS_LONG = "days long"  # 3日間, 2週間, 1泊2日
PART = "part"  # 上旬: (first day, last day)
EDGE = "edge"  # 初日 is 0 and 最終日 is -1
FIGURES = "figures"  # 2026.10.3: (year, month, day, separator)
DAY_NOTE = "day note"  # (土・祝): the weekday, or None for (祝)
WEEKDAYS = "weekdays"  # 土曜日, 土日祝: a tuple
ORDINAL = "ordinal"  # 第2; 最終 is -1
WEEK = "week"  # the 3週 of 第1・3週
EVERY = "every"  # 毎週: (frequency, interval, months)
NEW_YEAR = "new year"  # 年末年始
COUNT = "count"  # 全8回
CLOCK = "clock"  # minutes after midnight
HALF_DAY = "half day"  # 午後: the earliest minute that a time after it can mean
RANGE = "range"  # ～, から
UNTIL = "until"
LIST = "list"
OF = "of"
UNDERWAY = "underway"  # 開催中: the left end of a range that gives no first day
TENTATIVE = "tentative"
CHANGE = "change"  # 中止, 延期
CUE = "cue"
OTHER = "other"

WEEKDAY_LETTERS = "月火水木金土日祝"
HOLIDAY = 7  # counted among the weekdays, after Sunday
LAST_DAY = -1
NOON = 12 * 60
WORKDAYS = (0, 1, 2, 3, 4)

# What lies between a token and the one before it.
TOUCHING, SPACED, APART = range(3)


@dataclass(slots=True)
class Token:
    kind: str
    value: Any
    start: int
    end: int
    gap: int
