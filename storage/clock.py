"""Japan's wall clock, whatever the machine's zone."""

from datetime import date, datetime, timedelta, timezone

# Japan keeps no summer time, so a fixed offset needs no zone data.
JAPAN = timezone(timedelta(hours=9), "JST")


def now() -> datetime:
    """The time in Japan, without a zone, as the database keeps it."""
    return datetime.now(JAPAN).replace(tzinfo=None)


def today() -> date:
    return now().date()
