"""iCalendar files. Every moment is moved to Japan's clock, and every rule is spelt out as days."""

import re
import warnings
from collections import defaultdict
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any

from icalendar import Calendar

from extraction.dates import Schedule, Session
from extraction.doubts import Doubt
from storage import clock
from storage.feeds.calendar import UID_SUFFIX
from storage.feeds.wording import plain
from storage.importing.limits import YEARS
from storage.importing.lists import public_id_in
from storage.importing.particulars import imported_row
from storage.importing.recurrence import starts_of
from storage.importing.results import Entry, Position, Reading, RowError, UnreadableFileError, check_row_count

_TEXTS = {"name": "SUMMARY", "venue": "LOCATION", "notes": "DESCRIPTION", "url": "URL", "contact": "CONTACT"}
_TIMING = ("DTSTART", "DTEND", "DURATION", "RRULE", "RDATE", "EXDATE", "RECURRENCE-ID")
_DAY = timedelta(days=1)

Component = Any  # icalendar's, a mapping of loosely typed properties


def read_calendar(text: str, as_of: date) -> Reading:
    check_row_count(text.upper().count("BEGIN:VEVENT"))
    events = _latest_versions(_events_in(text))
    by_uid: dict[str, list[Component]] = defaultdict(list)
    for _, event in events:
        by_uid[_text(event, "UID")].append(event)
    by_uid.pop("", None)
    masters = {uid: event for uid, series in by_uid.items() for event in series if "RECURRENCE-ID" not in event}
    reading = Reading()
    for position, event in events:
        uid = _text(event, "UID")
        overrides = [each for each in by_uid.get(uid, ()) if each is not event] if masters.get(uid) is event else []
        try:
            reading.keep(_entry(position, event, masters.get(uid, event), overrides, as_of))
        except RowError as error:
            reading.refuse(position, error)
        except (ValueError, TypeError, AttributeError, OverflowError, IndexError):
            reading.refuse(position, "its days or its rule cannot be read")
    return reading


def _events_in(text: str) -> list[Component]:
    unfolded = re.sub(r"\n[ \t]", "", re.sub(r"\r\n?", "\n", text.strip(" \t\r\n\x1a")))
    lines = [line.rstrip() for line in unfolded.split("\n")]
    if lines[-1].upper() != "END:VCALENDAR":
        raise UnreadableFileError("it is cut short: it does not end with END:VCALENDAR")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # As bytes, since icalendar may take a str for a path.
            calendars = Calendar.from_ical("\n".join(lines).encode(errors="replace"), multiple=True)
    except Exception as error:  # icalendar lets through whatever a damaged zone causes
        raise UnreadableFileError(f"it is a damaged calendar: {str(error)[:100]}") from error
    events = []
    for calendar in calendars:
        for event in (each for each in calendar.subcomponents if each.name == "VEVENT"):
            if _text(calendar, "METHOD").upper() == "CANCEL":
                event["STATUS"] = "CANCELLED"
            events.append(event)
    return events


def _latest_versions(events: list[Component]) -> list[tuple[Position, Component]]:
    """Some programs give all their events one UID, so only a higher SEQUENCE replaces an event."""
    newest: dict[object, int] = defaultdict(int)
    for event in events:
        newest[_key(event)] = max(newest[_key(event)], _sequence(event))
    return [
        (Position(number, "event"), event)
        for number, event in enumerate(events, 1)
        if "UID" not in event or _sequence(event) == newest[_key(event)]
    ]


def _key(event: Component) -> tuple[str, str]:
    return _text(event, "UID"), _text(event, "RECURRENCE-ID")


def _sequence(event: Component) -> int:
    sequence = event.get("SEQUENCE")
    return max(sequence, 0) if isinstance(sequence, int) else 0


def _entry(position: Position, event: Component, master: Component, overrides: list[Component], as_of: date) -> Entry:
    """`overrides` are the occurrences of its series that the file gives apart. They inherit from their `master`."""
    if {_text(each, "CLASS").upper() for each in (event, master)} & {"PRIVATE", "CONFIDENTIAL"}:
        raise RowError("it is marked private")
    inherited = master if "RECURRENCE-ID" in event else event
    fields = {field: text for field, key in _TEXTS.items() if (text := _text(event, key) or _text(inherited, key))}
    if not plain(fields.get("name", "")):
        raise RowError("it has no SUMMARY")
    if "CANCELLED" in (_text(event, "STATUS").upper(), _text(inherited, "STATUS").upper()):
        fields["status"] = "cancelled"
    schedule = _schedule(event, [each for each in overrides if "RECURRENCE-ID" in each], as_of)
    public_id = public_id_in({"id": _text(event, "UID").removesuffix(UID_SUFFIX)})
    return Entry(position, imported_row(fields, schedule, None, as_of), public_id)


def _schedule(event: Component, overrides: list[Component], as_of: date) -> Schedule:
    if broken := [key for key, _ in event.errors if key in _TIMING]:
        raise RowError(f"its {broken[0]} cannot be read")
    if any("RANGE" in each["RECURRENCE-ID"].params for each in (event, *overrides) if "RECURRENCE-ID" in each):
        raise RowError("its series changes from one day onwards (RANGE=THISANDFUTURE), which is not read")
    if "DTSTART" not in event and "RECURRENCE-ID" not in event:
        raise RowError("it has no DTSTART")
    stated = _moment(event.get("DTSTART") or event["RECURRENCE-ID"])
    is_all_day, start = not isinstance(stated, datetime), _as_datetime(stated)
    length = _length(event, start)
    # The first day of an event that ends before it starts is still worth having.
    doubts = [Doubt.OPEN_END] if length < timedelta(0) else []
    starts = [] if "RRULE" in event else [start]
    for rule in _each(event, "RRULE"):
        moments, is_cut_short = starts_of(rule, start, as_of)
        starts += [moment.replace(tzinfo=start.tzinfo) for moment in moments]
        doubts += [Doubt.CUT_SHORT] * is_cut_short
    starts += [_as_datetime(each, start) for each in _listed(event, "RDATE")]
    left_out = [*_listed(event, "EXDATE"), *(_moment(each["RECURRENCE-ID"]) for each in overrides)]
    skipped = {_as_datetime(each, start).date() if is_all_day else _in_japan(each, start) for each in left_out}
    sessions = [
        _session(_in_japan(moment, start), max(length, timedelta(0)), is_all_day=is_all_day)
        for moment in starts
        if (moment.date() if is_all_day else _in_japan(moment, start)) not in skipped
    ]
    if not all(day and day.year in YEARS for each in sessions for day in (each.first, each.last)):
        raise RowError(f"its days are not between {YEARS[0]} and {YEARS[-1]}")
    hours = (sessions[0].start_time, sessions[0].end_time) if sessions else (None, None)
    return Schedule(tuple(dict.fromkeys(sessions)), *hours, doubts=tuple(dict.fromkeys(doubts)))


def _session(start: datetime, length: timedelta, *, is_all_day: bool) -> Session:
    end = start + length
    # An end is exclusive, so one at midnight belongs to the day before.
    session = Session(start.date(), max(start, end - timedelta(seconds=1)).date())
    if is_all_day or (start.time() == time.min and length and f"{end:%H:%M}" in ("00:00", "23:59")):
        return session
    if length < _DAY:
        session = replace(session, last=session.first)  # a night out is on the day on which it begins
    return replace(session, start_time=_minute(start), end_time=_minute(end) if length else None)


def _length(event: Component, start: datetime) -> timedelta:
    if "DTEND" in event:
        return _in_japan(_as_datetime(_moment(event["DTEND"])), start) - _in_japan(start, start)
    length: timedelta = event["DURATION"].dt if "DURATION" in event else timedelta(0)
    return length


def _moment(value: Any, params: Any = None) -> date:
    moment: date = value.dt[0] if isinstance(value.dt, tuple) else value.dt  # a period gives its start
    zone = (params or value.params).get("TZID")
    if zone and isinstance(moment, datetime) and moment.tzinfo is None and zone.upper() not in ("JST", "JAPAN"):
        raise RowError(f"its time zone {zone[:40]} is unknown")
    return moment


def _listed(event: Component, key: str) -> list[date]:
    return [_moment(value, values.params) for values in _each(event, key) for value in values.dts]


def _each(event: Component, key: str) -> list[Any]:
    values = event.get(key, [])
    return values if isinstance(values, list) else [values]


def _as_datetime(moment: date, like: datetime | None = None) -> datetime:
    """A bare day takes its hour from the series."""
    return moment if isinstance(moment, datetime) else datetime.combine(moment, like.timetz() if like else time.min)


def _in_japan(moment: date, like: datetime) -> datetime:
    """A moment with no zone is taken to be in Japan's."""
    moment = _as_datetime(moment, like)
    return moment.astimezone(clock.JAPAN).replace(tzinfo=None) if moment.tzinfo else moment


def _minute(moment: datetime) -> time:
    return time(moment.hour, moment.minute)


def _text(component: Component, key: str) -> str:
    return str(next(iter(_each(component, key)), "")).strip()
