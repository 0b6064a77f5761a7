"""Reads ranges and lists of days."""

import re

from extraction.dates import tokens as t
from extraction.dates.changes import is_move
from extraction.dates.characters import noun_at
from extraction.dates.clocks import follows, read_clock
from extraction.dates.lookalikes import is_subject_year
from extraction.dates.mentions import Kind, Role
from extraction.dates.points import read_point
from extraction.dates.syntax import MONTHS_BACK_AT_NEW_YEAR, Clause, Hours, Point, Run
from extraction.dates.tokens import Token

_STARTS_CLOCK = (t.CLOCK, t.HALF_DAY)
_STARTS_DAY = (t.DAY, t.MONTH, t.FIGURES, t.YEAR)
_LUNAR = ("旧暦", "旧暦の", "旧暦 ")
_FRAMED_TITLE = re.compile(r"~[^\W0-9][^~0-9]{2,40}~")
# What the words after a date say of it.
_SEQUEL = re.compile(
    r"(?P<no_event>(?:まで|以[降前])?(?:に|の間に)?生(?:まれ|(?!\w))|号|付け?(?!\w))"
    r"|(?P<rough>頃|ごろ|ころ|前後|あたり|に(?:最も|一番)?近い|直[近前後]の|以前の)"
    r"|[ (]*(?P<all>いずれも|すべて|全て|各回?|各日)"
)


def read_days(text: str, tokens: list[Token], at: int) -> tuple[Clause, int] | None:
    start = tokens[at].start
    # 締切 9月25日 10月3日: such a caption takes one day, and the next is the event's.
    takes_one = tokens[at - 1].kind == t.CUE and tokens[at - 1].value.of_days in (Role.DEADLINE, Role.POSTED)
    found = _read_run(text, tokens, at, None)
    if not found:
        return None
    run, at = found
    runs = [run]
    while (link := tokens[at]).gap != t.APART and not run.open_end:
        listed = link.kind == t.LIST and tokens[at + 1].gap != t.APART
        if not listed and (takes_one or link.kind not in _STARTS_DAY):
            break
        found = _read_run(text, tokens, at + listed, run.last)
        if not found or not _continues(run.last, found[0].first, listed):
            break
        run, at = found
        runs.append(run)
    if link.kind == t.DAYS_LONG and len(runs) == 1 and _is_stay(text, run, tokens[at - 1], link):
        run.last = Point(day=run.first.day, days_after=link.value - 1)
        at += 1
    end = tokens[at - 1].end
    if not (runs[0].first.sure or _is_borne_out(text, runs, end, tokens[at])):
        return (Clause(start, end, None), at) if len(runs) > 1 else None
    clause = Clause(start, end, _kind(runs[0]), runs, firm=runs[0].first.edge is None)
    if text.endswith(_LUNAR, 0, start) or (clause.kind is Kind.YEAR and is_subject_year(text, end)):
        return Clause(start, end, None), at
    if text.endswith(("末", ")日"), 0, end) and run.first is run.last and not run.open_start:
        clause.rough = True  # 10月末, 6月(4)日
    elif sequel := _SEQUEL.match(text, clause.end):
        clause.rough = sequel.lastgroup == "rough"
        if sequel.lastgroup == "no_event":
            clause.runs, clause.kind = (), None
        elif sequel.lastgroup == "all":
            at = _read_shared_weekday(tokens, at, clause, sequel.end())
    return clause, at


def _is_stay(text: str, run: Run, last: Token, length: Token) -> bool:
    """1月23日(土) 1泊2日. 2日間 alone may count days that are listed elsewhere."""
    one_day = run.first is run.last and run.first.day and not (run.open_start or run.open_end)
    beside = text[last.end : length.start].strip() in ("", "(", "発")
    return bool(one_day and beside and length.value) and "泊" in text[length.start : length.end]


def _read_shared_weekday(tokens: list[Token], at: int, clause: Clause, position: int) -> int:
    """The weekday of 3日、10日 いずれも(土)."""
    token = tokens[at]
    if token.kind not in (t.DAY_NOTE, t.WEEKDAYS) or token.start > position + 1:
        return at
    weekday, *others = token.value if token.kind == t.WEEKDAYS else (token.value,)
    if (
        others
        or weekday == t.HOLIDAY
        or tokens[at + 1].kind == t.LIST
        or any(r.first is not r.last for r in clause.runs)
    ):
        return at
    for run in clause.runs:
        run.first.weekday = weekday
    clause.end = token.end
    return at + 1


def _continues(before: Point, point: Point, listed: bool) -> bool:
    """Whether `point` is the next of a list. With no mark between them, it has to be a later day."""
    if (point.day is None) != (before.day is None) or point.edge is not None:
        return False
    if listed:
        return True
    if not (point.sure and point.day and before.day):
        return False
    months_on = point.month - before.month if point.month and before.month else 0
    new_year = months_on <= -MONTHS_BACK_AT_NEW_YEAR or (point.year or 0) > (before.year or 9999)
    return new_year or (months_on, point.day) > (0, before.day)


def _is_borne_out(text: str, runs: list[Run], end: int, after: Token) -> bool:
    """Whether 10.3 or 1/2 is a date after all: a time follows, or it starts a range or list that is one."""
    first, last = runs[0].first, runs[-1].last
    if (after.kind in _STARTS_CLOCK and after.gap != t.APART) or (last is not first and last.sure):
        return True
    two_places = max(first.day or 0, last.day or 0) > 9  # decimals in a range seldom have them
    return last is not first and last.month is not None and two_places and not noun_at(text, end)


def _kind(run: Run) -> Kind:
    first, last = run.first, run.last
    if first.day or last.day or first.edge is not None:
        return Kind.DAY if first.month or last.month or first.months_ahead is not None else Kind.BARE_DAY
    return Kind.MONTH if first.month or first.part else Kind.YEAR


def _read_run(text: str, tokens: list[Token], at: int, before: Point | None) -> tuple[Run, int] | None:
    open_start = tokens[at].kind == t.RANGE
    found = read_point(text, tokens, at + open_start, before)
    if not found:
        return None
    point, at = found
    run = Run(point, point, open_start)
    if not open_start and point.edge is None:
        at = _read_range(text, tokens, at, run)
    if tokens[at].kind == t.UNTIL and follows(text, tokens, at):
        run.open_start = run.last is point
        at += 1
    return run, at


def _read_range(text: str, tokens: list[Token], at: int, run: Run) -> int:
    """Read what follows a run's first point into `run`, and say where it ends."""
    if tokens[at].kind in _STARTS_CLOCK and tokens[at].gap != t.APART:
        return _read_timed_range(text, tokens, at, run)
    mark = tokens[at]
    if mark.kind != t.RANGE or not follows(text, tokens, at):
        return at
    after = at + 1
    while after < at + 3 and tokens[after].kind == t.RANGE and tokens[after].gap != t.APART:
        after += 1
    after += text.startswith(("から、", "より、"), mark.start)
    then = tokens[after]
    if then.kind == t.DAYS_LONG and then.gap != t.APART and run.first.day and then.value:
        run.last = Point(day=run.first.day, days_after=then.value - 1)
        return after + 1
    if then.gap != t.APART and (found := read_point(text, tokens, after, run.first)) and found[0].edge is None:
        if is_move(text, mark.start, tokens[found[1] - 1].end):
            return at
        run.last = found[0]
        return found[1]
    if mark.gap == t.SPACED and _FRAMED_TITLE.match(text, mark.start):
        return at
    # A dash with a title after it only parts two fields.
    run.open_end = text[mark.start] not in "-ー→⇒t" or mark.end >= len(text.rstrip())
    return at + run.open_end


def _read_timed_range(text: str, tokens: list[Token], at: int, run: Run) -> int:
    """3日10時～5日17時 is one run; 3日10時～ 4日9時～ is two days, each with its start."""
    if t.RANGE not in (tokens[at + 1].kind, tokens[at + 2].kind) or not (opening := read_clock(text, tokens, at)):
        return at
    mark, then = tokens[opening.after], tokens[opening.after + 1]
    if mark.kind != t.RANGE or t.APART in (mark.gap, then.gap) or then.kind not in _STARTS_DAY:
        return at
    found = read_point(text, tokens, opening.after + 1, run.first)
    if not found:
        return at
    last, after = found
    closing = read_clock(text, tokens, after) if tokens[after].gap != t.APART else None
    after = closing.after if closing else after
    if is_move(text, mark.start, tokens[after - 1].end):
        return at
    if tokens[after].kind == t.RANGE or (not closing and then.gap == t.SPACED and mark.gap == t.TOUCHING):
        return at
    run.last, run.hours = last, Hours(opening.minutes, closing.minutes if closing else None)
    return after
