"""A page's records as sightings: one for each run of days at one time and place."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, time, timedelta
from itertools import chain
from operator import itemgetter
from typing import Any

from extraction.dates.schedule import Schedule, Session
from extraction.doubts import Doubt
from extraction.records import Record, Status
from storage.keys import name_key, url_key, venue_key
from storage.models import Page
from storage.postgresql import UNSTORABLE
from storage.queries import LONG_RUN_DAYS

# Far enough for a quarterly newsletter, near enough that a weekly class does not flood the list.
RULE_HORIZON = timedelta(days=120)
YEAR = timedelta(days=365)
# A rule on a page that nobody has touched for a year deserves a look; after two it no longer tells of coming days.
STALE_AFTER = YEAR
FORGOTTEN_AFTER = 2 * YEAR
# Up to four weeks, days with their own times may be a play's performances. Beyond that they are opening hours.
_TIMETABLE_DAYS = 28

STALE_PAGE = "掲載ページが1年以上更新されていません"
SEVERAL_TIMES = "日や回によって時間が異なります"
CHECK_SEPARATOR = "／"
TEXT_FIELDS = ("venue", "address", "notes", "fee", "booking", "contact")

_SERIES = ("name_key", "link_key", "venue_key", "prefecture", "municipality", "status")
_series_and_time = itemgetter(*_SERIES, "start_time")
_series_and_wording = itemgetter(*_SERIES, "when")
_days_of = itemgetter("first_day", "last_day")
_UNSURE_DAY = {Doubt.TENTATIVE, Doubt.DOUBTFUL_YEAR, Doubt.DOUBTFUL_MONTH, Doubt.WRONG_WEEKDAY}

# A sighting's columns, before it is known to need a row.
Fields = dict[str, Any]


@dataclass(frozen=True, slots=True)
class ImportedRow:
    """A record of a calendar or list file, with the area that the file gives it."""

    record: Record
    prefecture: str | None = None
    municipality: str | None = None


def sightings_in(records: Iterable[Record | ImportedRow], page: Page, today: date) -> list[Fields]:
    """Each once. What a calendar repeats in consecutive cells or bars becomes one run."""
    series: dict[tuple[object, ...], list[Fields]] = defaultdict(list)
    for record in records:
        for fields in _of_row(record if isinstance(record, ImportedRow) else ImportedRow(record), page, today):
            series[_series_and_time(fields)].append(fields)
    runs = (_join_bars(_runs(repeats)) if len(repeats) > 1 else repeats for repeats in series.values())
    sightings = _fold_times(chain.from_iterable(runs))
    held = {(each["name_key"], each["link_key"]) for each in sightings if each["status"] == Status.SCHEDULED}
    for each in sightings:
        # A daily rule does not end where we stop spelling it out.
        each["open_end"] |= each["from_rule"] and each["last_day"] - each["first_day"] >= RULE_HORIZON
        each["is_exception"] = each["status"] != Status.SCHEDULED and (each["name_key"], each["link_key"]) in held
    return sightings


def _of_row(row: ImportedRow, page: Page, today: date) -> Iterator[Fields]:
    record = row.record
    name, venue = _text(record.name), _text(record.venue)
    if not name:
        return
    url = page.url if page.is_detail else record.url
    link = url_key(url) if url else None
    if link == page.url_key and not page.is_detail:
        link = None  # a place in the listing itself
    shared = {field: _text(getattr(record, field)) for field in (*TEXT_FIELDS, "when")} | {
        "name": name,
        "name_key": name_key(name),
        "venue_key": venue_key(venue),
        "url": _text(url),
        "link_key": link,
        "prefecture": _text(row.prefecture),
        "municipality": _text(row.municipality),
    }
    sessions = _spell_out(record.schedule, page.as_of, today)
    stated = {(session.first, session.start_time) for session in record.schedule.sessions} if record.rrule else None
    for session in sessions:
        from_rule = stated is not None and (session.first, session.start_time) not in stated
        is_stale = from_rule and today - page.as_of > STALE_AFTER
        yield {
            **shared,
            **_days(session, page.as_of),
            "in_page_words": bool(shared["when"]) and _is_unsure(record, session, is_only=len(sessions) == 1),
            "from_rule": from_rule,
            "status": (Status.CANCELLED if session.cancelled else record.status).value,
            "check": CHECK_SEPARATOR.join([*record.doubts, *[STALE_PAGE] * is_stale]) or None,
        }


def _spell_out(schedule: Schedule, as_of: date, today: date) -> list[Session]:
    since = as_of if today - as_of > FORGOTTEN_AFTER else today
    # A yearly rule may have no day within the horizon.
    return schedule.spell_out(since, since + RULE_HORIZON) or schedule.spell_out(since, since + YEAR)[:1]


def _days(session: Session, as_of: date) -> Fields:
    first = session.first or min(as_of, session.last or as_of)
    return {
        "first_day": first,
        "last_day": session.last or first + YEAR,
        "open_start": session.first is None,
        "open_end": session.last is None,
        "start_time": session.start_time,
        "end_time": session.end_time,
        "by_day": session.first is not None and session.first == session.last,
    }


def _is_unsure(record: Record, session: Session, *, is_only: bool) -> bool:
    """Whether to show the page's words for the days. They would not tell a record's several exact days apart."""
    if session.first is None and session.last is None:
        return True
    if Doubt.VAGUE_DAY in record.doubts:
        return is_only or session.first != session.last
    return is_only and not _UNSURE_DAY.isdisjoint(record.doubts)


def _runs(repeats: list[Fields]) -> list[Fields]:
    """Of sightings that differ only in days and details, join those on the same or, day by day, adjacent days."""
    runs: list[Fields] = []
    for fields in sorted(repeats, key=lambda each: (each["by_day"], each["first_day"], each["last_day"])):
        run = runs[-1] if runs else None
        if run and (_has_same_days(run, fields) or _continues(run, fields)):
            _extend(run, fields)
        else:
            runs.append(fields)
    return runs


def _join_bars(runs: list[Fields]) -> list[Fields]:
    """A grid draws a run as a bar in each week. Joined, they are a piece like any that is named day by day."""
    joined: list[Fields] = []
    awaiting: dict[date, Fields] = {}
    for fields in sorted(runs, key=_days_of):
        if fields["in_page_words"] or fields["open_start"] or fields["open_end"]:
            joined.append(fields)
            continue
        if run := awaiting.pop(fields["first_day"], None):
            _extend(run, fields)
            run["by_day"] = True
        else:
            joined.append(run := fields)
        awaiting[run["last_day"] + timedelta(days=1)] = run
    return joined


def _extend(run: Fields, fields: Fields) -> None:
    if run["last_day"] != fields["last_day"]:
        # One cell's wording and closing time do not speak for the whole run.
        end_time: time | None = run["end_time"] if run["end_time"] == fields["end_time"] else None
        when = run["when"] if run["when"] == fields["when"] else None
        run.update(last_day=fields["last_day"], end_time=end_time, when=when, in_page_words=False)
    run.update({field: fields[field] for field in (*TEXT_FIELDS, "check") if not run[field]})


def _fold_times(runs: Iterable[Fields]) -> list[Fields]:
    """An unbroken long run with several times in one wording is one continuing event."""
    folded: list[Fields] = []
    by_wording: dict[tuple[object, ...], list[Fields]] = defaultdict(list)
    for run in runs:
        if run["in_page_words"] or not run["when"]:
            folded.append(run)
        else:
            by_wording[_series_and_wording(run)].append(run)
    for sessions in by_wording.values():
        if len(sessions) == 1:
            folded += sessions
            continue
        for stretch in _unbroken_stretches(sessions):
            folded += _as_continuing(stretch)
    return folded


def _unbroken_stretches(sessions: list[Fields]) -> list[list[Fields]]:
    stretches: list[list[Fields]] = []
    last = date.min
    for session in sorted(sessions, key=lambda each: each["first_day"]):
        if not stretches or (session["first_day"] - last).days > 1:
            stretches.append([])
        stretches[-1].append(session)
        last = max(last, session["last_day"])
    return stretches


def _as_continuing(sessions: list[Fields]) -> list[Fields]:
    """One run from the earliest time to the latest, or else the sessions as they are."""
    first, last = sessions[0]["first_day"], max(each["last_day"] for each in sessions)
    is_daily = all(_has_same_days(each, sessions[0]) for each in sessions)
    is_long = (last - first).days >= (LONG_RUN_DAYS if is_daily else _TIMETABLE_DAYS)
    if not is_long or len({each["start_time"] for each in sessions}) == 1:
        return sessions
    run = min(sessions, key=lambda each: each["start_time"] or time.max)
    ends = [each["end_time"] for each in sessions]
    check = CHECK_SEPARATOR.join(filter(None, [run["check"], SEVERAL_TIMES]))
    return [
        {**run, "first_day": first, "last_day": last, "end_time": None if None in ends else max(ends), "check": check}
    ]


def _has_same_days(one: Fields, other: Fields) -> bool:
    return bool(_days_of(one) == _days_of(other))


def _continues(run: Fields, day: Fields) -> bool:
    return bool(run["by_day"] and day["by_day"] and (day["first_day"] - run["last_day"]).days <= 1)


def _text(text: str | None) -> str | None:
    return (UNSTORABLE.sub("", text).strip() or None) if text else None
