"""iCalendar (RFC 5545), for calendars that subscribe and so meet the same event again and again."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta

from extraction.doubts import Doubt
from storage import clock
from storage.feeds.wording import as_link, description_of, links_of, plain, title_of
from storage.models import Event
from storage.queries import LONG_RUN_DAYS
from storage.sightings import SEVERAL_TIMES

UID_SUFFIX = "@moyooshi"

_PRODUCT = "PRODID:-//moyooshi//events//JA"
_ZONE = "Asia/Tokyo"
_ZONE_LINES = (
    *("BEGIN:VTIMEZONE", f"TZID:{_ZONE}", "BEGIN:STANDARD", "DTSTART:19700101T000000"),
    *("TZOFFSETFROM:+0900", "TZOFFSETTO:+0900", "TZNAME:JST", "END:STANDARD", "END:VTIMEZONE"),
)
_LINE_OCTETS = 75
_DAY = timedelta(days=1)


def calendar_pieces(events: Iterable[Event], title: str, link: str | None) -> Iterator[str]:
    name = _text(plain(title))
    address = [f"URL:{url}"] if (url := as_link(link)) else []
    opening = ["BEGIN:VCALENDAR", "VERSION:2.0", _PRODUCT, "CALSCALE:GREGORIAN", f"NAME:{name}", *address]
    yield _folded([*opening, f"X-WR-CALNAME:{name}", f"X-WR-TIMEZONE:{_ZONE}", *_ZONE_LINES])
    for event in events:
        yield _folded(_event_lines(event))
    yield _folded(["END:VCALENDAR"])


def is_our_calendar(opening: bytes) -> bool:
    return _PRODUCT.encode() in opening.splitlines()[:3]


def has_day(event: Event) -> bool:
    """A calendar cannot say 5月上旬, or doubt a year. It can say that a day is only planned."""
    if event.open_start and event.open_end:
        return False
    return not event.in_page_words or event.check == Doubt.TENTATIVE


def _event_lines(event: Event) -> Iterator[str]:
    changed = f"{event.changed_at.replace(tzinfo=clock.JAPAN).astimezone(UTC):%Y%m%dT%H%M%SZ}"
    yield "BEGIN:VEVENT"
    yield f"UID:{event.public_id}{UID_SUFFIX}"
    yield f"SEQUENCE:{event.sequence}"
    yield f"DTSTAMP:{changed}"
    yield f"LAST-MODIFIED:{changed}"
    yield from _timing(event)
    yield f"SUMMARY:{_text(title_of(event))}"
    yield f"STATUS:{_status(event)}"
    if place := event.venue or event.address:
        yield f"LOCATION:{_text(plain(place))}"
    yield f"DESCRIPTION:{_text(description_of(event))}"
    if links := links_of(event):
        yield f"URL:{links[0]}"
    yield "TRANSP:TRANSPARENT"  # a town's events do not make their subscribers busy
    yield "END:VEVENT"


def _status(event: Event) -> str:
    if event.status == "cancelled":
        return "CANCELLED"
    return "CONFIRMED" if event.status == "scheduled" and not event.in_page_words else "TENTATIVE"


def _timing(event: Event) -> Iterator[str]:
    # With an open end, only the day that its page states is claimed.
    first = event.last_day if event.open_start else event.first_day
    last = event.first_day if event.open_end else event.last_day
    day_count = (last - first).days + 1
    start, end = event.start_time, event.end_time
    if start is None or (day_count > 1 and not _has_daily_hours(event, day_count)):
        yield f"DTSTART;VALUE=DATE:{first:%Y%m%d}"
        yield f"DTEND;VALUE=DATE:{last + _DAY:%Y%m%d}"
        return
    yield f"DTSTART;{_moment(first, start)}"
    # 12月31日23時～1月1日1時 is one night, not two.
    is_one_night = day_count == 2 and end is not None and end <= start
    if end is not None and (end != start or is_one_night):
        yield f"DTEND;{_moment(first if end > start else first + _DAY, end)}"
    if day_count > 1 and not is_one_night:
        yield f"RRULE:FREQ=DAILY;COUNT={day_count}"


def _has_daily_hours(event: Event, day_count: int) -> bool:
    """A long run has closing days that we do not know, so it is a banner with its hours in its description."""
    check = event.check or ""
    return day_count <= LONG_RUN_DAYS and Doubt.UNREAD_EXCEPTION not in check and SEVERAL_TIMES not in check


def _moment(day: date, hour: time) -> str:
    return f"TZID={_ZONE}:{datetime.combine(day, hour):%Y%m%dT%H%M%S}"


def _text(text: str) -> str:
    return re.sub(r"[\\;,]", r"\\\g<0>", text).replace("\n", r"\n")


def _folded(lines: Iterable[str]) -> str:
    return "".join("\r\n ".join(_parts(line.encode())) + "\r\n" for line in lines)


def _parts(line: bytes) -> Iterator[str]:
    """Cut between letters, leaving room for the space that opens each later part."""
    start = 0
    while start < len(line):
        part = line[start : start + _LINE_OCTETS - bool(start)].decode(errors="ignore")
        start += len(part.encode())
        yield part
