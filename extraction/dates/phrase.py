"""A text read once, and resolved against any day and context."""

from dataclasses import replace
from datetime import date

from extraction.dates.cancellations import call_off, skip
from extraction.dates.changes import mark_changes
from extraction.dates.characters import fold
from extraction.dates.hints import may_hold_date
from extraction.dates.lexer import tokenize
from extraction.dates.mentions import Kind, Mention, Role
from extraction.dates.parser import parse
from extraction.dates.plain_day import read_plain_day
from extraction.dates.resolution import resolve
from extraction.dates.roles import assign_roles
from extraction.dates.schedule import Schedule
from extraction.dates.syntax import Clause
from extraction.dates.years import Context
from extraction.memo import remembered

_NO_CONTEXT = Context()
_NOTHING = Schedule()
# 土曜日 or 最終日 counts within this many characters of another expression: までのうち, 期間中の.
_BESIDE = 5


class Phrase:
    """The date expressions of a text. `mentions` lists them in order."""

    __slots__ = ("_clauses", "_text", "mentions")

    def __init__(self, text: str, clauses: list[Clause]) -> None:
        self._text = text
        self._clauses = clauses
        self.mentions = [_mention(clause, clause.kind) for clause in clauses if clause.kind]

    @remembered
    def resolve(self, as_of: date, context: Context = _NO_CONTEXT) -> Schedule:
        """The event's days and times, as a reader would have taken them on `as_of`."""
        return resolve(self._text, self._clauses, as_of, context) if self.mentions else _NOTHING


def _mention(clause: Clause, kind: Kind) -> Mention:
    year = month = None
    fiscal = has_weekday = False
    for run in clause.runs:
        for point in (run.first, run.last):
            if year is None and point.year and point.year >= 100:
                year, fiscal = point.year, point.fiscal
            month = month or point.month
            has_weekday = has_weekday or point.weekday is not None
    day, is_range = (
        (clause.runs[0].first.day, clause.runs[0].last is not clause.runs[0].first) if clause.runs else (None, False)
    )
    return Mention(clause.start, clause.end, kind, clause.role, year, month, fiscal, has_weekday, day, is_range)


def _is_supported(text: str, clauses: list[Clause], at: int) -> bool:
    """Whether a word such as 平日 or 初日 is part of a schedule here, and not of a sentence or title."""
    clause = clauses[at]
    if clause.role is Role.CLOSED:
        return True
    if clause.end - clause.start == 1 or (clause.pattern and clause.pattern.whole_weeks):
        return False
    before, after = clauses[at - 1] if at else None, clauses[at + 1] if at + 1 < len(clauses) else None
    if before and (before.runs or before.pattern or before.hours) and clause.start - before.end <= _BESIDE:
        return True
    if not after or after.start - clause.end > _BESIDE:
        return False
    return bool(after.hours or after.role is Role.CLOSED or (after.pattern and after.firm))


def _clauses(text: str) -> list[Clause]:
    if plain := read_plain_day(text):
        return plain
    clauses = parse(text, tokenize(text))
    if not clauses:
        return clauses
    assign_roles(text, clauses)
    mark_changes(text, clauses)
    return [c for at, c in enumerate(clauses) if c.firm or _is_supported(text, clauses, at)]


@remembered
def scan(text: str) -> Phrase:
    """Find the days, times and rules in `text`."""
    if not may_hold_date(text):
        return Phrase(text, [])
    text = fold(text)
    return Phrase(text, _clauses(text))


def read_dates(text: str, as_of: date, context: Context = _NO_CONTEXT) -> Schedule:
    """The days and times of the event that `text` announces, read on the day `as_of`."""
    return scan(text).resolve(as_of, context)


def cancel_days(schedule: Schedule, text: str, as_of: date) -> Schedule:
    """`schedule` with the days marked that `text` calls off: ※24日は中止. A rule leaves them out."""
    runs = [run for clause in _clauses(fold(text)) for run in clause.called_off] if "中止" in text else []
    if not runs:
        return schedule
    sessions = tuple(call_off(schedule.sessions, runs, as_of))
    return replace(schedule, sessions=sessions, rules=tuple(skip(rule, runs) for rule in schedule.rules))
