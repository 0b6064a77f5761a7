"""Gathers a text's event days and patterns, each with the hours that belong to it."""

import re
from dataclasses import dataclass, field
from datetime import time

from extraction.dates.characters import noun_at, word_at
from extraction.dates.mentions import Kind, Role
from extraction.dates.rules import NO_TIMES, Times
from extraction.dates.syntax import Clause, Hours
from extraction.dates.tokens import NOON
from extraction.dates.words import STARTS
from extraction.dates.years import Calendar, Context, Placed

# What may stand between the times of two sittings. Other words make them steps of one programme.
_NEXT_SITTING = re.compile(
    r"(?:[\W0-9a-z①-⑳❶-❿第回目部のと昼夜朝一二三四五]|午[前後]|公演|ステージ|または|又は|及び|および)*+"
)
_PERIOD_OF = re.compile(r"(?:まで)?(?:の?(?:期間|会期|間)?中?の|のうち|期間中|会期中)[ 、]*")
# A sitting every half hour from morning to night.
_MOST_SITTINGS = 24
# A sitting listed after one in the afternoon, with no 午後 of its own, starts before nine at night.
_EVENING = 21 * 60


@dataclass(slots=True, eq=False)
class Entry:
    clause: Clause
    lead_in: str  # the words since the clause before it
    placed: list[Placed]
    hours: list[Hours] = field(default_factory=list)  # shared by the entries that they follow
    within: bool = False  # its days are among those of an earlier entry

    @property
    def times(self) -> tuple[Times, ...]:
        return tuple(map(to_times, self.hours)) or (NO_TIMES,)


def to_times(hours: Hours) -> Times:
    start, end = hours
    return (
        None if start is None else time(start // 60 % 24, start % 60),
        None if end is None else time(end // 60 % 24, end % 60),
    )


def is_period_of(text: str, period: Clause, pattern: Clause) -> bool:
    """9月の土曜日, 会期中の日曜."""
    return bool(_PERIOD_OF.fullmatch(text, period.end, pattern.start))


def gather(text: str, clauses: list[Clause], calendar: Calendar) -> tuple[list[Entry], Hours | None]:
    """The entries in their order, and the text's main hours."""
    headings = _headings(text, clauses)
    if headings:  # the first also covers the days before it: 3日(土) 10月
        _read_heading(text, clauses[min(headings)], calendar)
    entries: list[Entry] = []
    timetable = _Timetable(text)
    for at, clause in enumerate(clauses):
        if clause.role is not Role.EVENT or clause.kind is None:
            continue
        lead_in = text[clauses[at - 1].end : clause.start] if at else ""
        if clause.hours:
            timetable.add_hours(clause, clause.hours, lead_in)
        elif at in headings:
            _read_heading(text, clause, calendar)
        else:
            placed = calendar.place(clause.runs) if clause.runs and clause.firm else []
            within = not clause.replaces and _is_within(placed, entries) if clause.firm else bool(clause.runs)
            entry = Entry(clause, lead_in, placed, within=within)
            entries.append(entry)
            timetable.add_entry(entry)
    return entries, timetable.finish()


def _is_remark(clause: Clause) -> bool:
    return bool(clause.aside) and clause.topic


def _headings(text: str, clauses: list[Clause]) -> set[int]:
    """The places of the years and months that only say where the text's days fall: 10月のイベント 3日."""
    kinds = [clause.kind if clause.role is Role.EVENT and clause.firm else None for clause in clauses]
    if len(kinds) == 1 or (Kind.MONTH not in kinds and Kind.YEAR not in kinds):
        return set()
    has_days = Kind.DAY in kinds or Kind.BARE_DAY in kinds
    headings = set()
    for at, (clause, kind) in enumerate(zip(clauses, kinds, strict=True)):
        then = clauses[min(at + 1, len(clauses) - 1)]
        bounds_pattern = then.pattern and (then.start - clause.end <= 1 or is_period_of(text, clause, then))
        is_month = kind is Kind.MONTH and not (bounds_pattern or clause.runs[0].first.part or _is_remark(clause))
        if (is_month and has_days) or (kind is Kind.YEAR and (has_days or Kind.MONTH in kinds)):
            headings.add(at)
    return headings


def _read_heading(text: str, clause: Clause, calendar: Calendar) -> None:
    point, context = clause.runs[0].first, calendar.context
    if point.year and point.year >= 100:
        far = abs(point.year - (context.year or calendar.as_of.year)) > 1
        is_fact = clause.aside and not text.startswith(")", clause.end)
        if far and not point.fiscal and (word_at(text, clause.end) or is_fact):
            return  # history: 1949年の映画, 6月15日（1958年／98分）
        calendar.context = Context(point.year, point.month or context.month, point.fiscal)
        calendar.previous = []
    elif point.month and calendar.previous:
        calendar.place(clause.runs[:1])
    elif point.month:
        calendar.context = Context(context.year, point.month, context.fiscal)


def _is_within(placed: list[Placed], entries: list[Entry]) -> bool:
    if not (placed and entries):
        return False
    earlier = [p for entry in entries if not entry.within for p in entry.placed if p.run.first.day]
    return all(any(_holds(outer, inner) for outer in earlier) for inner in placed)


def _holds(outer: Placed, inner: Placed) -> bool:
    return (outer.run.open_start or outer.first <= inner.first) and inner.last <= outer.last


class _Timetable:
    """Hands out hours. They go to the entries before them that have none, or, if they come first, to all."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._waiting: list[Entry] = []
        self._opening: list[Hours] = []
        self._current = self._opening
        self._last: Clause | None = None
        self._fresh = False
        self._main: list[Hours] = []
        self._of_first_day: list[Hours] = []  # where a run has no hours, and each of its days has its own

    def add_entry(self, entry: Entry) -> None:
        if own := next((run.hours for run in entry.clause.runs if run.hours), None):
            entry.hours = self._current = [own]
            self._main = self._main or entry.hours
        else:
            self._waiting.append(entry)
            self._fresh = True

    def add_hours(self, clause: Clause, hours: Hours, gap: str) -> None:
        last = self._last
        left_aside = last is not None and last.aside and not clause.aside
        if self._waiting and (self._fresh or left_aside):
            self._start(clause, hours)
        elif not self._current:
            self._current.append(hours)
        elif hours.start is None:
            if self._current[-1].end is None:
                self._current[-1] = Hours(self._current[-1].start, hours.end)
            return
        elif not (last and self._add_sitting(last, clause, hours, gap)):
            return
        self._last = clause

    def _start(self, clause: Clause, hours: Hours) -> None:
        self._current, self._fresh = [hours], False
        latest = self._waiting[-1]
        one_day = all(placed.first == placed.last for placed in latest.placed)
        in_same_aside = latest.clause.aside and latest.clause.aside == clause.aside
        if (latest.clause.topic or in_same_aside or (latest.within and one_day)) and len(self._waiting) > 1:
            self._waiting.pop().hours = self._current
            self._of_first_day = self._of_first_day or (self._current if latest.within else [])
            return
        for entry in self._waiting:
            if entry is latest or not _is_remark(entry.clause):
                entry.hours = self._current
        self._waiting = []
        self._main = self._main or self._current

    def _add_sitting(self, last: Clause, clause: Clause, hours: Hours, gap: str) -> bool:
        start, end = hours
        earlier = self._current[-1]
        if start is None or (clause.aside and not last.aside) or len(self._current) >= _MOST_SITTINGS:
            return False
        if start < _EVENING - NOON and NOON <= (earlier.start or 0) < start + NOON:
            start, end = start + NOON, end and end + NOON * (end < NOON)  # 午後3時、6時
        if (earlier.start or 0) <= start < (earlier.end or 0):
            return False
        if last.cue and last.cue != clause.cue and noun_at(self._text, clause.end):
            return False  # 10時集合 10時半出発
        labels = {self._text[max(0, each.start - 2) : each.start] for each in (last, clause)}
        if len(labels) == 1 and labels.pop().isalpha():  # Aコース10時 Bコース13時
            gap = ""
        alike = (end is not None and earlier.end is not None) or (clause.cue == STARTS and last.cue == STARTS)
        if not (alike or _NEXT_SITTING.fullmatch(gap)):
            return False
        self._current.append(Hours(start, end))
        return True

    def finish(self) -> Hours | None:
        for entry in self._waiting:
            if not entry.within:
                entry.hours = self._opening
        main = self._opening or self._main or self._of_first_day or self._current
        return main[0] if main else None
