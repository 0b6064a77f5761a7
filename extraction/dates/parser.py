"""Tokens to clauses, left to right with bounded look-ahead, so in linear time.

days    = run {[LIST] run}
run     = RANGE point [UNTIL] | point [[clock] RANGE [point [clock]]] [UNTIL]
point   = [YEAR] (FIGURES | [MONTH] [DAY | PART]) [weekday]
pattern = [EVERY] [MONTH {[LIST] MONTH}] ({ORDINAL} weekday {LIST ...} | DAY {LIST DAY} | PART)
hours   = RANGE clock | clock [RANGE [clock]] [UNTIL]
clock   = [HALF_DAY] CLOCK [HALF_DAY]
"""

import re

from extraction.dates import tokens as t
from extraction.dates.clocks import read_clock, read_hours
from extraction.dates.mentions import Kind
from extraction.dates.patterns import read_pattern
from extraction.dates.points import is_word, read_point
from extraction.dates.syntax import Clause, Hours, Point, Run
from extraction.dates.tokens import Token

_STARTS_POINT = {t.YEAR, t.YEARS_AHEAD, t.MONTH, t.MONTHS_AHEAD, t.DAY, t.FIGURES, t.NUMBER, t.EDGE}
_STARTS_PATTERN = {t.EVERY, t.ORDINAL, t.WEEKDAYS, t.SEASON}
_STARTS_HOURS = {t.CLOCK, t.HALF_DAY}
_ROUGHLY = re.compile(" ?(?:頃|ごろ|ころ|過ぎ頃?|すぎ)? *")
_FROM = ("から", "より")


def parse(text: str, tokens: list[Token]) -> list[Clause]:
    _share_units(text, tokens)
    clauses: list[Clause] = []
    at = 0
    while (token := tokens[at]).start < len(text):
        kind = token.kind
        found = None
        if kind in _STARTS_POINT:
            found = _read_days(text, tokens, at)
        elif kind in _STARTS_HOURS:
            found = read_hours(text, tokens, at)
        elif kind in _STARTS_PATTERN:
            found = read_pattern(text, tokens, at)
        elif kind == t.RANGE and _opens_range(text, tokens, at):
            found = read_hours(text, tokens, at) or _read_days(text, tokens, at)
        elif kind == t.CUE:
            clauses.append(Clause(token.start, token.end, None, cue=token.value))
        elif kind == t.TENTATIVE and clauses:
            _mark_tentative(text, clauses, token)
        if found:
            clause, at = found
            clauses.append(clause)
        else:
            at += 1
    return clauses


def _share_units(text: str, tokens: list[Token]) -> None:
    """Give a bare number the unit that ends its list or range: 28・29日, 4~6月, 2~4時, 28(土)."""
    for at in range(len(tokens) - 4, -1, -1):
        token = tokens[at]
        if token.kind != t.NUMBER or not 0 < token.value <= 31:
            continue
        link, then = tokens[at + 1], tokens[at + 2]
        if link.gap == t.APART or (token.gap == t.TOUCHING and at and tokens[at - 1].kind == t.OTHER):
            continue
        if link.kind == t.DAY_NOTE:
            token.kind = t.DAY
        elif link.kind in (t.LIST, t.RANGE) and then.gap != t.APART:
            if then.kind == t.DAY or tokens[at - 1].kind == t.MONTH:
                token.kind = t.DAY if then.kind in (t.DAY, t.MONTH) else t.NUMBER
            elif then.kind == t.MONTH and token.value <= 12 and tokens[at + 3].kind != t.DAY:
                token.kind = t.MONTH
            elif then.kind == t.CLOCK and link.kind == t.RANGE and "時" in text[then.start : then.end]:
                token.kind, token.value = t.CLOCK, token.value * 60


def _opens_range(text: str, tokens: list[Token], at: int) -> bool:
    """Whether this mark means "until", and is not a title's ornament or a dash between fields."""
    token, before = tokens[at], tokens[at - 1]
    if before.kind == t.UNDERWAY and token.gap != t.APART:
        return True
    if text[token.start] != "~" or tokens[at + 1].gap == t.APART:
        return False
    if text.endswith(("日没", "夕暮れ", "日の入り", "は"), 0, token.start):
        return True
    return not (
        is_word(text[token.start - 1 : token.start])
        or "~" in text[max(0, token.start - 40) : token.start]
        and tokens[at + 1].gap == t.SPACED
    )


def _mark_tentative(text: str, clauses: list[Clause], token: Token) -> None:
    """（予定） speaks of the days just before it, unless it is about the finishing time or heads a list: 10月の予定."""
    end = token.start
    for clause in reversed(clauses[-3:]):
        if text[clause.end : end].strip(" (※にを") or (clause.cue and clause.cue.ends):
            return
        if clause.kind is Kind.TIME and text[token.start - 1] != "(":
            return
        if clause.runs or clause.pattern:
            clause.tentative = True
            return
        end = clause.start


def _read_days(text: str, tokens: list[Token], at: int) -> tuple[Clause, int] | None:
    start = tokens[at].start
    found = _read_run(text, tokens, at, None)
    if not found:
        return None
    run, at = found
    runs = [run]
    while (link := tokens[at]).gap != t.APART and (before := run.last):
        listed = link.kind == t.LIST and tokens[at + 1].gap != t.APART
        if not listed and (link.kind not in (t.DAY, t.MONTH, t.FIGURES, t.YEAR) or before.day is None):
            break
        found = _read_run(text, tokens, at + listed, before)
        if not found or not _continues(before, found[0], listed):
            break
        run, at = found
        runs.append(run)
    points = [point for run in runs for point in (run.first, run.last) if point]
    if not any(point.sure for point in points) and not _is_borne_out(text, runs, start, tokens[at]):
        return None
    return Clause(start, tokens[at - 1].end, _kind(points), runs, firm=points[0].edge is None), at


def _continues(before: Point, run: Run, listed: bool) -> bool:
    point = run.first
    if not point or (point.day is None) != (before.day is None):
        return False
    return listed or point.sure


def _is_borne_out(text: str, runs: list[Run], start: int, after: Token) -> bool:
    """Whether 10.3 or 1/2 is a date after all: it starts a range of its like, or a time follows it."""
    first, last = runs[0].first, runs[0].last
    if after.kind in _STARTS_HOURS and after.gap != t.APART:
        return True
    return bool(
        first
        and last
        and first is not last
        and first.month
        and last.month
        and not is_word(text[after.start - 1 : after.start] if after.gap == t.APART else "")
        and (after.gap != t.TOUCHING or after.kind != t.OTHER)
        and max(first.day or 0, last.day or 0) > 9
    )


def _kind(points: list[Point]) -> Kind:
    first = points[0]
    if first.edge is not None:
        return Kind.BARE_DAY
    if any(point.day for point in points):
        return Kind.DAY if any(point.month or point.months_ahead is not None for point in points) else Kind.BARE_DAY
    return Kind.MONTH if first.month or first.part else Kind.YEAR


def _read_run(text: str, tokens: list[Token], at: int, before: Point | None) -> tuple[Run, int] | None:
    open_start = tokens[at].kind == t.RANGE
    found = read_point(text, tokens, at + open_start, before)
    if not found:
        return None
    point, at = found
    run = Run(None if open_start else point, point)
    if not open_start:
        at = _read_range(text, tokens, at, run, point)
    if tokens[at].kind == t.UNTIL and _follows(text, tokens, at):
        if run.first is run.last:
            run.first = None
        at += 1
    return run, at


def _follows(text: str, tokens: list[Token], at: int) -> bool:
    return tokens[at].gap != t.APART or bool(_ROUGHLY.fullmatch(text, tokens[at - 1].end, tokens[at].start))


def _read_range(text: str, tokens: list[Token], at: int, run: Run, first: Point) -> int:
    """Read what follows a run's first point into `run`, and say where it ends."""
    opening = read_clock(text, tokens, at) if tokens[at].kind in _STARTS_HOURS and tokens[at].gap != t.APART else None
    mark = opening[2] if opening else at
    if tokens[mark].kind != t.RANGE or not _follows(text, tokens, mark):
        return at
    after = mark + 1
    while after < mark + 3 and tokens[after].kind == t.RANGE and tokens[after].gap != t.APART:
        after += 1
    found = read_point(text, tokens, after, first) if tokens[after].gap != t.APART else None
    if found and not opening:
        run.last, end = found
        return end
    if found and opening:
        closing = read_clock(text, tokens, found[1])
        # 3日10時～ 4日9時～ is two days, each with its start.
        if closing and tokens[closing[2]].kind != t.RANGE and tokens[found[1]].gap != t.APART:
            run.last, run.hours = found[0], Hours(opening[0], closing[0])
            return closing[2]
    if opening or not (
        text[tokens[mark].start] == "~"
        or text.startswith(_FROM, tokens[mark].start)
        or tokens[after].start == len(text)
        and not text[tokens[mark].end :].strip()
    ):
        return at
    run.last = None
    return mark + 1
