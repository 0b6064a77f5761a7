"""The windows that people ask for by name."""

from datetime import date, timedelta


def week_of(day: date) -> tuple[date, date]:
    """Monday to Sunday."""
    monday = day - timedelta(days=day.weekday())
    return monday, monday + timedelta(days=6)


def weekend_of(day: date) -> tuple[date, date]:
    """The Saturday and Sunday that end the day's week."""
    _, sunday = week_of(day)
    return sunday - timedelta(days=1), sunday
