"""A schedule written short, so that a table of cases reads at a glance. Days in 2026 leave out their year."""

from datetime import date

from extraction.dates import Context, read_dates

AS_OF = date(2026, 9, 20)  # a Sunday; 3 October is a Saturday


def _day(day):
    if day is None:
        return ""
    return f"{day.month}/{day.day}" if day.year == AS_OF.year else f"{day.year}/{day.month}/{day.day}"


def written(sessions):
    parts = []
    for session in sessions:
        days = _day(session.first)
        if session.first != session.last or not days:
            days += ".." + _day(session.last)
        times = "-".join(f"{time:%H:%M}" if time else "" for time in (session.start_time, session.end_time))
        parts.append(f"{days} {times.removesuffix('-')}".strip() + " off" * session.cancelled)
    return ", ".join(parts)


def read(text, **context):
    """The stated sessions, then the doubts."""
    schedule = read_dates(text, AS_OF, Context(**context))
    return " ".join([written(schedule.sessions), *(doubt.name for doubt in schedule.doubts)]).strip()
