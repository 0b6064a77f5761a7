"""From a text's expressions to its schedule: which days, under which rules, at which times."""

from dataclasses import dataclass, field, replace
from datetime import date, time, timedelta

from extraction.dates.mentions import Kind, Role
from extraction.dates.rules import Days, Rule
from extraction.dates.schedule import Schedule, Session
from extraction.dates.syntax import Clause, Hours, Pattern, Run
from extraction.dates.tokens import HOLIDAY
from extraction.dates.years import Calendar, Context, Span
from extraction.doubts import Doubt

Times = tuple[time | None, time | None]
NO_TIMES: Times = (None, None)
# A daily rule for a year with two sittings fits; no real notice needs more.
MAX_SESSIONS = 1000
_LONGEST_SPELT_RULE = timedelta(days=3 * 366)


@dataclass(slots=True)
class Entry:
    clause: Clause
    spans: list[Span] = field(default_factory=list)
    hours: list[Hours] = field(default_factory=list)


def _time(minutes: int | None) -> time | None:
    return None if minutes is None else time(minutes // 60 % 24, minutes % 60)


def _times(hours: list[Hours]) -> tuple[Times, ...]:
    return tuple((_time(h.start), _time(h.end)) for h in hours[:24]) or (NO_TIMES,)


def resolve(clauses: list[Clause], as_of: date, context: Context) -> Schedule:
    events = [clause for clause in clauses if clause.role is Role.EVENT]
    has_days = any(clause.kind in (Kind.DAY, Kind.BARE_DAY) and clause.firm for clause in events)
    has_months = any(clause.kind is Kind.MONTH for clause in events)
    calendar = Calendar(as_of, context)
    entries: list[Entry] = []
    waiting: list[Entry] = []
    hours: list[Hours] = []
    first_hours: list[Hours] = []
    for clause in events:
        if clause.hours:
            if waiting:
                hours = []
                for entry in waiting:
                    entry.hours = hours
                waiting = []
            if clause.cue and clause.cue.ends and hours:
                hours[-1] = Hours(hours[-1].start, clause.hours.end or clause.hours.start)
            elif not hours or not (clause.aside or (clause.hours.start or 0) < (hours[-1].end or 0)):
                hours.append(clause.hours)
            first_hours = first_hours or hours
            continue
        entry = Entry(clause, hours=hours if not entries else [])
        if clause.runs and clause.firm:
            head = clause.runs[0].first or clause.runs[0].last
            assert head
            if (clause.kind is Kind.MONTH and has_days and not head.part) or (
                clause.kind is Kind.YEAR and (has_days or has_months)
            ):
                year = head.year if head.year and head.year > 100 else None
                calendar.context = Context(
                    year or calendar.context.year, head.month, head.fiscal if year else calendar.context.fiscal
                )
                calendar.latest = None
                continue
            for at, run in enumerate(clause.runs):
                if span := calendar.place(run, at > 0):
                    entry.spans.append(span)
                    if run.hours:
                        entry.hours = [run.hours]
                        first_hours = first_hours or entry.hours
                    if any(p and not p.day for p in (run.first, run.last)):
                        calendar.doubts.append(Doubt.VAGUE_DAY)
        if clause.tentative:
            calendar.doubts.append(Doubt.TENTATIVE)
        entries.append(entry)
        waiting.append(entry)
    doubts = calendar.doubts
    sessions = [
        Session(*span, *times)
        for entry in entries
        for span in entry.spans
        for times in _times(entry.hours)
        if not (entry.clause.aside and entry is not entries[0])
    ]
    rules = []
    patterned = [e for e in entries if e.clause.pattern and not e.clause.topic and not e.clause.pattern.new_year]
    if patterned:
        skipped = tuple(
            Days(p.months, p.weekdays, p.days, p.new_year)
            for c in clauses
            if c.role is Role.CLOSED and (p := c.pattern)
        )
        skipped_spans = tuple(
            (s[0], s[1])
            for c in clauses
            if c.role is Role.CLOSED
            for run in c.runs
            if (run.first or run.last).edge is None and (s := calendar.place(run)) and s[0] and s[1]
        )
        for entry in patterned:
            p = entry.clause.pattern
            placed = any(place for place, _ in p.weekdays)
            frequency = (
                p.frequency if p.frequency in ("YEARLY", "DAILY", "MONTHLY") else "MONTHLY" if placed else "WEEKLY"
            )
            rules.append(
                Rule(
                    frequency,
                    Days(p.months, p.weekdays, p.days),
                    p.interval,
                    None,
                    _times(entry.hours),
                    skipped,
                    skipped_spans,
                    p.vague,
                )
            )
        bounds = [s for s in sessions if s.first != s.last]
        if bounds and bounds[0].last:
            doubts = [d for d in doubts if d is not Doubt.VAGUE_DAY]
            sessions = [
                Session(day, day, *times)
                for b in bounds
                if b.last
                for rule in rules
                for day in rule.between(b.first or as_of, min(b.last, (b.first or as_of) + _LONGEST_SPELT_RULE))
                for times in rule.times
            ][:MAX_SESSIONS]
            rules = []
        elif bounds:
            rules, sessions = [replace(rule, first=bounds[0].first) for rule in rules], []
        elif sessions or not any(e.clause.firm for e in patterned):
            rules = []
    doubts += [Doubt.OPEN_START for s in sessions if s.first is None] + [
        Doubt.OPEN_END for s in sessions if s.last is None
    ]
    return Schedule(
        tuple(sessions),
        *_times(first_hours)[0],
        rules[0].rrule if rules else None,
        tuple(dict.fromkeys(doubts)),
        tuple(rules),
    )
