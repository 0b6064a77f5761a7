"""When an object says that it is on: a day, a start and an end, a list of days or of pairs, or words."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from extraction.dates import JAPAN, Schedule, Session, read_dates
from extraction.script_data.fields import Field, Fields, plain

_NOT_ITS_DAY = re.compile(
    r"post|publi|\bpub|creat|updat|modif|regist|deadline|limit|appl[iy]|entry|accept|recei|recep|reserv|expir|releas"
    r"|sale|ticket|disp|clos|holiday|exclu|except|cancel|rain|gmt|utc|\bid$|\bno$|code|url|link|image|file|title|name"
    r"|desc|content|body|boshu|moushi|moshi|uketsuke|shimekiri|keisai|koukai|kokai"
    r"|締|申込|申し込|受付|募集|掲載|公開|更新|登録|作成|発売|休|予備"
)
_OF_DAYS = re.compile(
    r"date|day|start|begin|from|time|period|range|term|kikan|when|schedule|kaisai|^dt|日|期間|開催|会期"
)
_OF_AN_EVENT = re.compile(
    r"event|start|begin|from|open|held|period|kikan|kaisai|schedule|開催|開始|日時|日程|期間|会期"
)
_END = re.compile(r"(?:\b|dt|date|event)end|\bto\b|until|finish|\blast|^e ?date|^e$|終了")
_RANGE = re.compile(r"period|range|term|kikan|span|期間|会期")
_CLOCK = re.compile(r"time|hour|jikan|start|時間|時刻|開演")
_DOORS = re.compile(r"door|^open(?: time)?$|開場")
_MOMENT = re.compile(
    r"(20\d\d)(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))"
    r"(?:[T ]\s?(\d\d?):?(\d\d)(?::?(\d\d)(?:\.\d+)?)?\s?(Z|[+-]\d\d:\d\d|[+-]\d{4}(?<=00))?)?",
    re.ASCII,
)
_EPOCH = re.compile(r"(?:/Date\()?([12]\d{9})(?:\d{3})?(?:\)/)?", re.ASCII)
# 05/10/2026 is May in one country and October in another, and a wrong date is worse than none.
_YEAR_LAST = re.compile(r"(?<![\d/.-])\d\d?([/.-])\d\d?\1\d{4}")
# Every day of three years. A longer list is no event's.
_MOST_DAYS = 1100
_LONGEST_WORDING = 200


@dataclass(frozen=True, slots=True)
class Days:
    schedule: Schedule
    when: str
    is_named_as_event: bool  # by its keys or its shape; a bare "date" may be the day of posting


@dataclass(frozen=True, slots=True)
class Moment:
    day: date
    clock: time | None = None


def read_moment(value: object) -> Moment | None:
    """In Japan. Midnight and 23:59 are how data says that it knows no time, and odd seconds mark a time stamp."""
    text = str(value).strip() if isinstance(value, str | int) else ""
    with suppress(ValueError):
        if epoch := _EPOCH.fullmatch(text):
            return _moment(datetime.fromtimestamp(int(epoch[1]), JAPAN))
        if match := _MOMENT.fullmatch(text):
            year, month, day, hour, minute, second = (
                int(part or 0) for part in (match[1], match[2] or match[4], match[3] or match[5], *match.group(6, 7, 8))
            )
            moment = datetime.fromisoformat(
                f"{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}{match[9] or '+09:00'}"
            )
            return _moment(moment.astimezone(JAPAN) if _moment(moment).clock else moment)
    return None


def read_days(fields: Fields, as_of: date) -> Days | None:
    usable = [each for each in fields.all if not _NOT_ITS_DAY.search(each.key)]
    usable.sort(key=lambda each: (not _OF_AN_EVENT.search(each.key), not _OF_DAYS.search(each.key)))
    is_all_day = any(each.key.replace(" ", "") == "allday" and each.value is True for each in fields.all)
    if sessions := _listed(usable):
        return _with_hours(sessions, usable, as_of, is_named_as_event=True)
    for each in usable:
        is_day_key = bool(_OF_DAYS.search(each.key))
        if _END.search(each.key) or not (is_day_key or (isinstance(each.value, str) and not each.value.isdecimal())):
            continue
        is_named = bool(_OF_AN_EVENT.search(each.key))
        if read_moment(each.value):
            session = _session(each.value, _end_among(usable, is_all_day=is_all_day))
            if session and is_all_day:
                session = replace(session, start_time=None, end_time=None)
            return _with_hours([session], usable, as_of, is_named_as_event=is_named) if session else None
        if is_day_key and (days := _in_words(each, usable, as_of)):
            return replace(days, is_named_as_event=is_named)
    return None


def _moment(moment: datetime) -> Moment:
    is_timeless = moment.second or (moment.hour, moment.minute) in ((0, 0), (23, 59))
    return Moment(moment.date(), None if is_timeless else moment.time())


def _end_among(fields: list[Field], *, is_all_day: bool = False) -> Moment | None:
    for each in fields:
        if _END.search(each.key) and (end := read_moment(each.value)):
            # Calendar widgets, like iCalendar, give a whole-day event's `end` as the day after.
            is_exclusive = is_all_day and each.key == "end" and "23:59" not in str(each.value)
            return Moment(end.day - timedelta(days=1)) if is_exclusive else end
    return None


def _session(first: object, end: Moment | None) -> Session | None:
    start = read_moment(first)
    if start is None:
        return None
    if end is None or end.day < start.day:
        return Session(start.day, start.day, start.clock)
    return Session(start.day, end.day, start.clock, end.clock if start.clock and end != start else None)


def _listed(fields: list[Field]) -> list[Session]:
    """Of several lists the longest: one of single days says more than one of the periods in which they lie."""
    lists = [
        list(filter(None, _sessions_of(each.key, each.value)))
        for each in fields
        if isinstance(each.value, list) and len(each.value) <= _MOST_DAYS and _OF_DAYS.search(each.key)
    ]
    return max(lists, key=len, default=[])


def _sessions_of(key: str, entries: list[object]) -> Iterator[Session | None]:
    is_pair = len(entries) == 2 and _RANGE.search(key) and read_moment(entries[0])
    for entry in [entries] if is_pair else entries:
        if isinstance(entry, list):
            if len(entry) == 2:
                yield _session(entry[0], read_moment(entry[1]))
            else:
                yield from (_session(day, None) for day in entry[:_MOST_DAYS])
        elif isinstance(entry, dict):
            inner = [each for each in Fields(entry).all if not _NOT_ITS_DAY.search(each.key)]
            starts = (_session(each.value, _end_among(inner)) for each in inner if not _END.search(each.key))
            if (session := next(filter(None, starts), None)) and session.first:
                yield _at_hours(session, read_dates(_hours(inner), session.first))
        else:
            yield _session(entry, None)


def _hours(fields: list[Field]) -> str:
    """The times that stand apart from the days, as a page would word them."""
    starts, ends = [], []
    for each in fields:
        value = each.value[0] if isinstance(each.value, list) and len(each.value) == 1 else each.value
        if (
            isinstance(value, str)
            and re.search("[:：時]", value)
            and not re.search(r"\d[-/年月]\d{1,2}[-/月日]", value)
        ):
            text = re.sub(r"^(\d\d?:\d\d):00$", r"\1", plain(value[:_LONGEST_WORDING]))
            if _END.search(each.key):
                ends.append(text)
            elif _CLOCK.search(each.key) and not _DOORS.search(each.key):
                starts.append(text)
    return "～".join(starts[:1] + ends[:1]) if starts else ""


def _at_hours(session: Session, hours: Schedule) -> Session:
    return session if session.start_time else replace(session, start_time=hours.start_time, end_time=hours.end_time)


def _with_hours(sessions: list[Session], fields: list[Field], as_of: date, *, is_named_as_event: bool) -> Days:
    hours = read_dates(words, as_of) if (words := _hours(fields)) else Schedule()
    timed = sorted({_at_hours(each, hours) for each in sessions}, key=lambda each: (each.first, _worded(each)))
    schedule = Schedule(tuple(timed), timed[0].start_time, timed[0].end_time)
    return Days(schedule, "、".join(map(_worded, timed[:10])) + " ほか" * (len(timed) > 10), is_named_as_event)


def _in_words(start: Field, fields: list[Field], as_of: date) -> Days | None:
    parts = start.value if isinstance(start.value, list) else [start.value]
    words = "、".join(plain(part) for part in parts[:_LONGEST_WORDING] if isinstance(part, str))
    if len(words) > _LONGEST_WORDING or not re.search(r"\d\s?[月/.-]\s?\d|毎[週月]", words):
        return None
    if _YEAR_LAST.search(words):
        return None
    ends = [plain(each.value) for each in fields if _END.search(each.key) and isinstance(each.value, str)]
    when = "～".join([words, *[end for end in ends if re.search(r"\d[月/]\d", end) and end != words][:1]])
    when = f"{when} {_hours([each for each in fields if each is not start])}".strip()
    schedule = read_dates(when, as_of)
    return Days(schedule, when, is_named_as_event=False) if schedule else None


def _worded(session: Session) -> str:
    days = "～".join(f"{day:%Y/%m/%d}" for day in dict.fromkeys((session.first, session.last)) if day)
    hours = "～".join(f"{clock:%H:%M}" for clock in (session.start_time, session.end_time) if clock)
    return f"{days} {hours}".strip()
