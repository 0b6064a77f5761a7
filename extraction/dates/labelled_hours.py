"""Hours that name the days to which they belong: 13時(土曜日) 9時30分(日曜日), 土曜13時～ 日曜10時～, 13時(3日)."""

import re
from datetime import date
from typing import NamedTuple

from extraction.dates.entries import to_times
from extraction.dates.mentions import Role
from extraction.dates.recurrence import LONGEST_SPLIT_DAYS
from extraction.dates.rules import HOLIDAYS, Days
from extraction.dates.schedule import Session
from extraction.dates.syntax import Clause, Hours
from extraction.dates.tokens import HOLIDAY, WEEKDAY_LETTERS, WORKDAYS

_WEEKDAYS = rf"(?:平日|祝日|[{WEEKDAY_LETTERS}](?:曜日?)?)(?:[・、,]?(?:祝日|[{WEEKDAY_LETTERS}](?:曜日?)?)){{0,7}}+"
_AFTER = re.compile(rf" ?\((?:(?P<weekdays>{_WEEKDAYS})|(?P<day>[0-9]{{1,2}})日)(?:のみ)?\)")
_BEFORE = re.compile(rf"(?:\(|(?<!\w))(?P<weekdays>{_WEEKDAYS})[)は: ]*\Z")
# 月曜日・火曜日・水曜日・木曜日・金曜日
_LONGEST_LABEL = 20
# Further than this from the event's own hours, 平日12:00～15:00 is when an office answers.
_BESIDE = 4


class Label(NamedTuple):
    days: Days
    workdays: bool
    hours: Hours


def take_labels(text: str, clauses: list[Clause]) -> tuple[list[Clause], list[Label]]:
    """The other clauses and the labelled hours, if these follow all the event's days."""
    times = [c for c in clauses if c.hours and c.role is Role.EVENT]
    if not times:
        return clauses, []
    dated = [c for c in clauses if c.runs and c.role is Role.EVENT and c.end <= times[0].start]
    if not dated or not all(run.first.day for run in dated[-1].runs):
        return clauses, []
    found = [_BEFORE.search(text, max(dated[-1].end, c.start - _LONGEST_LABEL), c.start) for c in times]
    leading = bool(found[0]) or not any(trailing := [_AFTER.match(text, c.end) for c in times])
    found = found if leading else trailing
    spans = [(min(m.start(), c.start), max(m.end(), c.end)) for m, c in zip(found, times, strict=True) if m]
    if not spans or (not found[0] and spans[0][0] - times[0].end > _BESIDE):
        return clauses, []
    rest = [c for c in clauses if not any(start <= c.start and c.end <= end for start, end in spans)]
    if any(c.role is Role.EVENT and (c.pattern or (c.runs and c.start > times[0].start)) for c in rest):
        return clauses, []
    # 土日 10時～ after a range picks its days, so `recurrence` reads it.
    is_range = any(r.first is not r.last or r.open_start or r.open_end for c in dated for r in c.runs)
    if is_range and (len(times) == 1 or (leading and any(c.pattern for c in clauses))):
        return clauses, []
    return rest, [_label(m, c.hours) for m, c in zip(found, times, strict=True) if m and c.hours]


def _label(match: re.Match[str], hours: Hours) -> Label:
    if (words := match["weekdays"]) is None:
        return Label(Days(days=(int(match["day"]),)), False, hours)
    letters = re.sub("平日|曜日?|(?<=祝)日|[・、,]", "", words)
    workdays = "平日" in words
    weekdays = (*map(WEEKDAY_LETTERS.index, letters), *(WORKDAYS if workdays else ()))
    return Label(Days(weekdays=tuple((0, day) for day in weekdays)), workdays, hours)


def retime(sessions: list[Session], labels: list[Label]) -> list[Session]:
    """Each day with the hours that name it. A run too long to split keeps its own hours, or takes the first."""
    retimed = []
    for session in sessions:
        first, last = session.first, session.last
        if first and last and (last - first).days <= LONGEST_SPLIT_DAYS:
            for day in map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1)):
                times = [to_times(label.hours) for label in _labels_of(day, labels)] or [(None, None)]
                retimed += [
                    Session(day, day, start or session.start_time, end or (None if start else session.end_time))
                    for start, end in times
                ]
        else:
            retimed.append(session if session.start_time else Session(first, last, *to_times(labels[0].hours)))
    return retimed


def _labels_of(day: date, labels: list[Label]) -> list[Label]:
    for_holidays = [label for label in labels if (0, HOLIDAY) in label.days.weekdays]
    if for_holidays and day in HOLIDAYS:
        return for_holidays
    return [label for label in labels if day in label.days and not (label.workdays and day in HOLIDAYS)]
