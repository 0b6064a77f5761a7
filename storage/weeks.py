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


def named_window(today: date, week: str | None, *, weekend: bool) -> tuple[date, date]:
    """The week that is `this` or `next`, or what is left of its weekend."""
    day = today + timedelta(weeks=week == "next")
    if not weekend:
        return week_of(day)
    saturday, sunday = weekend_of(day)
    return max(saturday, today), sunday
