"""The days that a text leaves out of its rule, and whether it leaves out others that could not be read."""

import re

from extraction.dates.mentions import Kind, Role
from extraction.dates.rules import NEW_YEAR, Days
from extraction.dates.syntax import Clause
from extraction.dates.years import Calendar, Placed

_REMARK_START = re.compile(r"(?s:.*)[(※*。\n]")
_REMARK_END = re.compile(r"[)※*。\n]")
_FILLER = re.compile(
    r"ただし|但し|なお|および|及び|ならびに|並びに|の場合|期間|となり|になり|いたし|毎週|原則|[\Wをはとやのおもでしますが0-9]"
)
_HELD_ANYWAY = re.compile(r"[はも](?:開館|開催|実施)(?!しま?せん|しない|なし)")
# Characters searched on either side of a cue; a remark is a line at most.
_REMARK_LENGTH = 60


def seasons(placed: list[Placed]) -> list[Days]:
    return [Days(season=((first.month, first.day), (last.month, last.day))) for _, first, last in placed]


def skipped_days(text: str, clauses: list[Clause], calendar: Calendar) -> list[Days]:
    """Closing days and exceptions. Their year is dropped, as 8月は休み holds every year."""
    skipped: list[Days] = []
    before = None
    for clause in clauses:
        if clause.role is not Role.CLOSED or _HELD_ANYWAY.match(text, clause.end):
            continue
        if pattern := clause.pattern:
            if before and before.kind is Kind.MONTH and text[before.end : clause.start] in ("", "の") and skipped:
                skipped[-1] = Days((), pattern.weekdays, pattern.days, skipped[-1].season)  # 8月の第2土曜
            elif pattern.new_year:
                if not text.startswith("(", clause.end):  # or else the page gives its own days
                    skipped.append(NEW_YEAR)
            elif pattern.weekdays or pattern.days:
                skipped.append(Days(pattern.months, pattern.weekdays, pattern.days))
        elif clause.kind is Kind.BARE_DAY and not calendar.previous:
            skipped += [Days(days=(run.first.day,)) for run in clause.runs if run.first.day]
        elif clause.runs and clause.firm and clause.kind is not Kind.YEAR:
            # A scratch calendar: a doubt about a closing day is none about the event.
            scratch = Calendar(calendar.as_of, calendar.context)
            scratch.previous = calendar.previous
            skipped += seasons(scratch.place(clause.runs))
        before = clause
    return skipped


def _speaks_of_days_off(clause: Clause) -> bool:
    """A weak cue that found no day is about something else: 駐車場はありません."""
    return bool(clause.cue and clause.cue.of_days is Role.CLOSED and (clause.kind or not clause.cue.weak))


def has_exception(clauses: list[Clause]) -> bool:
    return any(clause.cue and clause.cue.excepts and _speaks_of_days_off(clause) for clause in clauses)


def has_unread_exception(text: str, clauses: list[Clause]) -> bool:
    """Whether a remark about days off holds words that are no date: (お盆を除く), (祝日の場合は翌日)."""
    for at, word in enumerate(clauses):
        if not _speaks_of_days_off(word):
            continue
        opening = _REMARK_START.match(text, max(0, word.start - _REMARK_LENGTH), word.start)
        closing = _REMARK_END.search(text, word.end, word.end + _REMARK_LENGTH)
        start = opening.end() if opening else max(0, word.start - _REMARK_LENGTH)
        end = closing.start() if closing else word.end + _REMARK_LENGTH
        if word.kind is None and text.endswith(("を", "は", "はお"), 0, word.start):
            end = word.end
        nearby = [c for c in clauses[max(0, at - 20) : at + 20] if start <= c.start < end]
        start = max([start, *(c.end for c in nearby if c.role is Role.EVENT and c.kind and c.end <= word.start)])
        named = any(c.role is Role.CLOSED for c in clauses[max(0, at - 2) : at + 2])
        if not named or _FILLER.sub("", _without(text, start, end, nearby)):
            return True
    return False


def _without(text: str, start: int, end: int, clauses: list[Clause]) -> str:
    kept = []
    for clause in clauses:
        if clause.end > start:
            kept.append(text[start : clause.start])
            start = clause.end
    return " ".join([*kept, text[start:end]])
