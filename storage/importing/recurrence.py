"""The starts that an iCalendar rule gives, on the event's own wall clock. Each rule costs a bounded number of steps."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import Any

from dateutil.rrule import rrulestr
from icalendar import vRecur

from storage import clock
from storage.importing.results import RowError
from storage.sightings import FORGOTTEN_AFTER, RULE_HORIZON, YEAR

# As many as a page may name in one text.
_MOST_STARTS = 1000
# Every day for fifty years.
_MOST_STEPS = 20_000
# Every sort of year comes round in the 28 that are left before dateutil stops looking.
_LAST_CYCLE = 9972


def starts_of(rule: vRecur, start: datetime, as_of: date) -> tuple[list[datetime], bool]:
    """All of a rule that ends within two years; else those of the coming months. And whether some were left out."""
    parts: dict[str, Any] = dict(rule)
    until = _until(parts.pop("UNTIL", [None])[0], start)
    count = parts.pop("COUNT", [None])[0]
    since = datetime.combine(as_of, time.min)
    # A file that has not changed for a while still tells of the coming months, as a page does.
    age = max(clock.today() - as_of, timedelta(0))
    now = since if age > FORGOTTEN_AFTER else since + age
    starts: list[datetime] = []
    for steps, moment in enumerate(_moments(parts, start.replace(tzinfo=None))):
        if (until and moment > until) or steps == count:
            return _of_bounded(starts, since)
        if moment > max(now, starts[0] if starts else moment) + 2 * YEAR:
            break
        if steps > _MOST_STEPS:
            raise RowError(f"it repeats more than {_MOST_STEPS:,} times")
        starts.append(moment)
    coming = [moment for moment in starts if moment >= since]
    if until or count:
        return coming[:_MOST_STARTS], True
    return [moment for moment in coming if moment <= now + RULE_HORIZON][:_MOST_STARTS] or coming[:1], False


def _of_bounded(starts: list[datetime], since: datetime) -> tuple[list[datetime], bool]:
    if len(starts) <= _MOST_STARTS:
        return starts, False
    return [moment for moment in starts if moment >= since][:_MOST_STARTS] or starts[-1:], True


def _moments(parts: dict[str, Any], start: datetime) -> Iterable[datetime]:
    if parts.get("FREQ", [""])[0] not in ("DAILY", "WEEKLY", "MONTHLY", "YEARLY") or "BYSECOND" in parts:
        raise RowError("its rule is not daily, weekly, monthly or yearly")
    if parts.get("INTERVAL", [1])[0] < 1:
        raise RowError("its rule has an interval of less than 1")
    # dateutil would search to the year 9999 for a day that never comes, such as 30 February.
    late = start.replace(year=_LAST_CYCLE)
    late -= timedelta(days=(late.weekday() - start.weekday()) % 7)
    if next(iter(rrulestr(_text({**parts, "INTERVAL": [1]}), dtstart=late)), None) is None:
        raise RowError("its rule names no day that exists")
    return rrulestr(_text(parts), dtstart=start)


def _text(parts: dict[str, Any]) -> str:
    return ";".join(f"{key}={','.join(map(str, values))}" for key, values in parts.items())


def _until(until: date | None, start: datetime) -> datetime | None:
    if isinstance(until, datetime):
        return (until.astimezone(start.tzinfo or clock.JAPAN) if until.tzinfo else until).replace(tzinfo=None)
    return datetime.combine(until, time.max) if until else None
