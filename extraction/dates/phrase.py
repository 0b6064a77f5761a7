"""A text read once, and resolved against any day and context."""

from datetime import date

from extraction.dates.lexer import fold, may_hold_date, tokenize
from extraction.dates.mentions import Mention
from extraction.dates.parser import parse
from extraction.dates.resolution import resolve
from extraction.dates.roles import assign_roles
from extraction.dates.schedule import Schedule
from extraction.dates.syntax import Clause
from extraction.dates.years import Context

_NO_CONTEXT = Context()


class Phrase:
    """The date expressions of a text. `mentions` lists them in order."""

    __slots__ = ("_clauses", "mentions")

    def __init__(self, clauses: list[Clause]) -> None:
        self._clauses = clauses
        self.mentions = [_mention(clause) for clause in clauses] if any(clause.firm for clause in clauses) else []

    def resolve(self, as_of: date, context: Context = _NO_CONTEXT) -> Schedule:
        """The event's days and times, as a reader would have taken them on `as_of`."""
        return resolve(self._clauses, as_of, context)


def _mention(clause: Clause) -> Mention:
    assert clause.kind
    year = month = None
    fiscal = has_weekday = False
    for run in clause.runs:
        for point in (run.first, run.last):
            if point:
                if year is None and point.year and point.year >= 100:
                    year, fiscal = point.year, point.fiscal
                month = month or point.month
                has_weekday = has_weekday or point.weekday is not None
    return Mention(clause.start, clause.end, clause.kind, clause.role, year, month, fiscal, has_weekday)


def scan(text: str) -> Phrase:
    """Find the days, times and rules in `text`."""
    if not may_hold_date(text):
        return Phrase([])
    folded = fold(text)
    return Phrase(assign_roles(folded, parse(folded, tokenize(folded))))


def read_dates(text: str, as_of: date, context: Context = _NO_CONTEXT) -> Schedule:
    """The days and times of the event that `text` announces, read on the day `as_of`."""
    return scan(text).resolve(as_of, context)
