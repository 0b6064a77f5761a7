"""Days, times and statuses as a Japanese editor prints them."""

from datetime import date, time

STATUS_WORDS = {"scheduled": "開催", "cancelled": "中止", "postponed": "延期", "unlisted": "掲載なし"}

_WEEKDAYS = "月火水木金土日"


def word_day(day: date, *, with_year: bool = True) -> str:
    """2027年1月5日(火)"""
    year = f"{day.year}年" if with_year else ""
    return f"{year}{day.month}月{day.day}日({_WEEKDAYS[day.weekday()]})"


def word_days(first: date | None, last: date | None) -> str:
    """2027年1月5日(火)～1月9日(土). None is an open end."""
    if first is None:
        return f"～{word_day(last)}" if last else ""
    if first == last:
        return word_day(first)
    return f"{word_day(first)}～{word_day(last, with_year=last.year != first.year) if last else ''}"


def word_times(start: time | None, end: time | None) -> str:
    """10:00～12:00, or 10:00～ without an end."""
    return "～".join(f"{moment:%H:%M}" if moment else "" for moment in (start, end)) if start or end else ""
