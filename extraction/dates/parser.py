"""Tokens to clauses, left to right with bounded look-ahead, so in linear time.

    days    = run {[LIST] run}
    run     = RANGE point [UNTIL] | point [[clock] RANGE [point [clock] | DAYS_LONG]] [UNTIL]
    point   = [YEAR] (FIGURES | [MONTH] [DAY | PART]) [weekday]
    pattern = [EVERY] [MONTH {LIST MONTH}] ({ORDINAL} weekday {LIST ...} | DAY {LIST DAY})
    hours   = RANGE clock | clock [RANGE [clock]] [UNTIL]
    clock   = [HALF_DAY] CLOCK [HALF_DAY]

Each of days, point, pattern and hours has a module. A reader takes the folded text, the tokens and a place among them,
and returns what it read with the place after it, or None.
"""

import re

from extraction.dates import tokens as t
from extraction.dates.clocks import read_hours
from extraction.dates.days import read_days
from extraction.dates.patterns import read_pattern
from extraction.dates.syntax import Clause
from extraction.dates.tokens import Token

_READERS = {
    **dict.fromkeys((t.YEAR, t.YEARS_AHEAD, t.YEARS_AFTER, t.MONTH, t.MONTHS_AHEAD, t.DAY), read_days),
    **dict.fromkeys((t.FIGURES, t.NUMBER, t.EDGE, t.DAY_NOTE), read_days),
    **dict.fromkeys((t.EVERY, t.ORDINAL, t.WEEKDAYS, t.NEW_YEAR), read_pattern),
    **dict.fromkeys((t.CLOCK, t.HALF_DAY), read_hours),
}
# Tildes also frame a subtitle, ～like this～, which is seldom longer than this.
_SUBTITLE_LENGTH = 40
_SUBTITLE_OPENED = re.compile(r"~[^\W0-9午正][^~]*\Z")
_SUBTITLE_CLOSES = re.compile(r"[^~]*[^\W0-9時分半日午]~(?! ?[0-9午正])")
_PLANNED = re.compile(r"(?:\(|開催|実施)予定(?:日時?|期間)?[ :)]*\Z")
# （仮） also heads a working title.
_TITLE = re.compile(r" ?[「『]|[^\W0-9]")
# What may come between a day and its ～: 4月1日(予定)～, 10月3日開幕～.
_REMARK = re.compile(r" ?(?:\([^()]{1,8}\)|開幕|開始|スタート|オープン) ?")


def parse(text: str, tokens: list[Token]) -> list[Clause]:
    kinds = {token.kind for token in tokens}
    if kinds.isdisjoint(_READERS):
        return []
    if t.NUMBER in kinds:
        _share_units(text, tokens)
    clauses: list[Clause] = []
    at = 0
    while (token := tokens[at]).start < len(text):
        kind = token.kind
        found = None
        if kind in _READERS:
            found = _READERS[kind](text, tokens, at)
        elif kind == t.CUE:
            clauses.append(Clause(token.start, token.end, None, cue=token.value))
        elif kind == t.RANGE and _means_until(text, tokens, at):
            found = read_hours(text, tokens, at) or read_days(text, tokens, at)
            if found and _completes_range(text, clauses, found[0]):
                at = found[1]
                continue
        elif kind == t.TENTATIVE:
            _mark_tentative(text, clauses, token)
        elif kind == t.COUNT and clauses:
            clauses[-1].count = token.value
        if found:
            clause, at = found
            if t.TENTATIVE in kinds and clause.runs:
                clause.tentative = bool(_PLANNED.search(text, max(0, clause.start - 9), clause.start))
            clauses.append(clause)
        else:
            at += 1
    return clauses


def _share_units(text: str, tokens: list[Token]) -> None:
    """Give a bare number the unit that follows it or ends its list: 28(土), 7pm, 28・29日, 4~6月, 2~4時."""
    for at in range(len(tokens) - 4, -1, -1):
        token = tokens[at]
        if token.kind != t.NUMBER or not 0 < token.value <= 31:
            continue
        before, link, then = tokens[at - 1], tokens[at + 1], tokens[at + 2]
        if link.gap == t.APART or (token.gap == t.TOUCHING and at and before.kind == t.OTHER):
            continue
        if link.kind == t.DAY_NOTE:
            token.kind = t.DAY
        elif link.kind == t.HALF_DAY and text[link.start].isascii() and then.kind != t.CLOCK and token.value <= 12:
            token.kind, token.value = t.CLOCK, token.value * 60
        elif link.kind in (t.LIST, t.RANGE) and then.gap != t.APART:
            if then.kind == t.DAY:
                token.kind = t.DAY
            elif then.kind == t.MONTH and token.value <= 12 and tokens[at + 3].kind != t.DAY and before.kind != t.MONTH:
                token.kind = t.MONTH
            elif then.kind == t.CLOCK and link.kind == t.RANGE and ":" not in text[then.start : then.end]:
                token.kind, token.value = t.CLOCK, token.value * 60


def _means_until(text: str, tokens: list[Token], at: int) -> bool:
    """Whether a range mark with nothing before it means "until", and is no ornament or dash between fields."""
    token = tokens[at]
    if tokens[at + 1].gap == t.APART:
        return False
    if tokens[at - 1].kind == t.UNDERWAY and token.gap != t.APART:
        return True
    if text[token.start] != "~":
        return False
    return not (
        _SUBTITLE_OPENED.search(text, max(0, token.start - _SUBTITLE_LENGTH), token.start)
        or _SUBTITLE_CLOSES.match(text, token.end, token.end + _SUBTITLE_LENGTH)
    )


def _completes_range(text: str, clauses: list[Clause], ending: Clause) -> bool:
    """Join ～5月31日 to the day before it, where only a remark parts the two."""
    for at in range(len(clauses) - 1, max(len(clauses) - 3, -1), -1):
        opening = clauses[at]
        if opening.runs and ending.runs and _REMARK.fullmatch(text, opening.end, ending.start):
            opening.runs[-1].last = ending.runs[0].last
            opening.runs, opening.end = [*opening.runs, *ending.runs[1:]], ending.end
            del clauses[at + 1 :]
            return True
    return False


def _mark_tentative(text: str, clauses: list[Clause], word: Token) -> None:
    """（予定） speaks of the days just before it, unless it is about one time of day or heads a list: 10月の予定."""
    end = word.start
    if word.gap != t.TOUCHING and text[end] == "(" and _TITLE.match(text, word.end):
        return
    for clause in reversed(clauses[-4:]):
        if text[clause.end : end].strip(" (※にを頃ごろ"):
            return
        if clause.runs or clause.pattern:
            clause.tentative = True
            return
        if clause.cue and clause.cue.of_days is None:
            return
        end = clause.start
