"""From a text's expressions to its schedule: which days, under which rules, at which times."""

from dataclasses import replace
from datetime import date, time, timedelta

from extraction.dates.cancellations import call_off
from extraction.dates.entries import Entry, gather, to_times
from extraction.dates.exceptions import has_exception
from extraction.dates.labelled_hours import retime, take_labels
from extraction.dates.mentions import Role
from extraction.dates.recurrence import apply_patterns
from extraction.dates.rules import NO_TIMES, Rule, Times
from extraction.dates.schedule import Schedule, Session
from extraction.dates.syntax import Clause
from extraction.dates.years import Calendar, Context, Placed
from extraction.doubts import Doubt

# A daily event with two sittings for a year fits. No notice needs more, and the limits bound the work on any text.
MAX_SESSIONS = 1000
MAX_CLAUSES = 400
# A festival may give each day's hours after its dates. In a longer run, a day with a time is a side event.
_LONGEST_FESTIVAL = timedelta(days=7)
_DAY = timedelta(days=1)
# 9月15日に近い日曜 is within a week of that day.
_ROUGH_DAYS = 7


def resolve(text: str, clauses: list[Clause], as_of: date, context: Context) -> Schedule:
    calendar = Calendar(as_of, context)
    doubts = calendar.doubts
    if len(clauses) > 1 or len(text) > MAX_SESSIONS:
        clauses = _within_limits(clauses, doubts)
    if (plain := _plain(clauses, calendar)) is not None:
        return plain
    clauses, labels = take_labels(text, clauses)
    entries, hours = gather(text, clauses, calendar)
    hours = hours or (labels[0].hours if labels else None)
    sessions: list[Session] = []
    rules: list[Rule] = []
    if any(entry.clause.tentative for entry in entries):
        doubts.append(Doubt.TENTATIVE)
    if any(entry.clause.pattern for entry in entries):
        entries, sessions, rules = apply_patterns(text, clauses, entries, calendar)
    for entry in entries:
        if entry.within:
            sessions = _vary(sessions, entry)
        elif entry.clause.replaces:
            sessions = _move(sessions, entry, as_of)
            doubts += _doubts(entry, clauses)
        elif _is_stated(text, entry, entries, bool(sessions or (rules and not _is_this_time(entry)))):
            times = entry.times
            sessions += [_session(placed, each) for placed in entry.placed for each in times]
            doubts += _doubts(entry, clauses)
    if labels:
        sessions = retime(sessions[:MAX_SESSIONS], labels)
    if called_off := [run for clause in clauses for run in clause.called_off]:
        sessions = call_off(sessions, called_off, as_of)
    if len(sessions) > 1:
        sessions = list(dict.fromkeys(sessions))
        if len(sessions) > MAX_SESSIONS:
            doubts.append(Doubt.CUT_SHORT)
    return Schedule(
        tuple(sessions[:MAX_SESSIONS]),
        *(to_times(hours) if hours else NO_TIMES),
        rules[0].rrule if rules else None,
        tuple(dict.fromkeys(doubts)) if sessions or rules else (),
        tuple(rules),
    )


def _plain(clauses: list[Clause], calendar: Calendar) -> Schedule | None:
    """One day or range with at most one time after it, as most texts are, needs no timetable."""
    own = []
    for clause in clauses:
        if clause.called_off or (clause.cue and clause.cue.excepts):
            return None
        if clause.kind and clause.role is Role.EVENT:
            own.append(clause)
    if not own:
        return Schedule()
    days, hours = own[0], own[-1].hours
    if len(days.runs) != 1 or len(own) > (2 if hours else 1):
        return None
    run = days.runs[0]
    qualified = days.tentative or days.rough or days.count or days.replaces or run.hours or not days.firm
    if qualified or run.open_start or run.open_end or not (run.first.day and run.last.day):
        return None
    times = to_times(hours) if hours else NO_TIMES
    for _, first, last in calendar.place(days.runs):
        return Schedule((Session(first, last, *times),), *times, None, tuple(dict.fromkeys(calendar.doubts)))
    return Schedule((), *times)


def _move(sessions: list[Session], entry: Entry, as_of: date) -> list[Session]:
    """Put the entry's days in the place of those that it replaces, at their hours unless it has its own."""
    marked = call_off(sessions, entry.clause.replaces, as_of)
    usual = [(session.start_time, session.end_time) for session in marked if session.cancelled]
    times = entry.times if entry.hours or not usual else tuple(dict.fromkeys(usual))
    kept = [session for session in marked if not session.cancelled]
    return kept + [_session(placed, each) for placed in entry.placed for each in times]


def _within_limits(clauses: list[Clause], doubts: list[Doubt]) -> list[Clause]:
    room = MAX_CLAUSES
    for at, clause in enumerate(clauses):
        if room < max(1, len(clause.runs)):
            doubts.append(Doubt.CUT_SHORT)
            return [*clauses[:at], replace(clause, runs=clause.runs[:room])] if room else clauses[:at]
        room -= max(1, len(clause.runs))
    return clauses


def _session(placed: Placed, times: Times) -> Session:
    run, first, last = placed
    return Session(None if run.open_start else first, None if run.open_end else last, *times)


def _is_this_time(entry: Entry) -> bool:
    """毎年8月第1土曜日（2027年8月7日） says on which day its rule falls."""
    return any(run.first.year and run.first.day and not (run.open_start or run.open_end) for run in entry.clause.runs)


def _is_stated(text: str, entry: Entry, entries: list[Entry], has_days: bool) -> bool:
    """False for a remark's days, and for a vague period that real days narrow: 5月上旬(5月3日)."""
    clause = entry.clause
    if clause.aside and has_days:
        own_hours = entry.hours and not any(entry.hours is other.hours for other in entries if other is not entry)
        return bool(own_hours) or text.startswith("も", clause.end)
    if len(entries) > 1 and entry.placed and (clause.rough or not clause.runs[0].first.day):
        first, last, slack = entry.placed[0].first, entry.placed[-1].last, _ROUGH_DAYS * clause.rough
        others = (placed for other in entries if other is not entry for placed in other.placed)
        return not any(p.run.first.day and max(first - p.first, p.first - last).days <= slack for p in others)
    return True


def _doubts(entry: Entry, clauses: list[Clause]) -> list[Doubt]:
    doubts = []
    for run, first, last in entry.placed:
        if entry.clause.rough or not (run.first.day and run.last.day):
            doubts.append(Doubt.VAGUE_DAY)
        if run.open_start or run.open_end:
            doubts.append(Doubt.OPEN_START if run.open_start else Doubt.OPEN_END)
        if first != last and len(entry.placed) == 1:
            is_course = (
                (entry.clause.count or MAX_SESSIONS) <= (last - first).days < MAX_SESSIONS
            )  # 全8回 in two months
            if is_course or has_exception(clauses):
                doubts.append(Doubt.UNREAD_EXCEPTION)
    return doubts


def _vary(sessions: list[Session], entry: Entry) -> list[Session]:
    """Give days that were already named the hours that `entry` states for them: 最終日は16時まで."""
    if not (entry.hours and sessions) or len(sessions) > MAX_SESSIONS:
        return sessions
    edge = entry.clause.runs[0].first.edge
    spans = [(first, last) for _, first, last in entry.placed]
    if edge is not None and (day := sessions[-1].last if edge else sessions[0].first):
        spans = [(day, day)]
    for first, last in spans:
        sessions = [part for session in sessions for part in _split(session, first, last, entry)][: MAX_SESSIONS + 1]
    return sessions


def _split(session: Session, first: date, last: date, entry: Entry) -> list[Session]:
    since, until = session.first or date.min, session.last or date.max
    if not since <= first <= last <= until:
        return [session]
    times = entry.times
    timed = session.start_time or session.end_time
    if not (entry.clause.topic or not entry.clause.firm or times[0][0] is None):
        if timed and (since, until) == (first, last) and not entry.clause.aside:
            return [session, *(Session(first, last, *each) for each in times)]
        if timed or until - since > _LONGEST_FESTIVAL:
            return [session]
    varied = [Session(first, last, start or session.start_time, end or _end(session, start)) for start, end in times]
    before = [replace(session, last=first - _DAY)] if since < first else []
    after = [replace(session, first=last + _DAY)] if last < until else []
    return before + varied + after


def _end(session: Session, start: time | None) -> time | None:
    """The usual finishing time, if it still comes after the start."""
    return session.end_time if session.end_time and (start is None or start < session.end_time) else None
