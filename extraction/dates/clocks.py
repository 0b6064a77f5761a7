"""Reads times of day."""

import re
from typing import NamedTuple

from extraction.dates import tokens as t
from extraction.dates.changes import is_move
from extraction.dates.mentions import Kind
from extraction.dates.syntax import Clause, Hours
from extraction.dates.tokens import NOON, Token

_FILLER = re.compile(r" ?(?:頃|ごろ|ころ|過ぎ頃?|すぎ|いっぱい)? *翌?日?の? *")
# 1時半 with no 午後 is still the afternoon; only from five do markets and walks start in the morning.
_SMALL_HOURS = range(60, 5 * 60)


class Clock(NamedTuple):
    minutes: int
    exact: bool  # its half of the day is plain: 午後3時, 03:00, an ISO moment
    after: int


def follows(text: str, tokens: list[Token], at: int) -> bool:
    """Whether no more than a word such as 頃 parts a token from the one before it."""
    return tokens[at].gap != t.APART or bool(_FILLER.fullmatch(text, tokens[at - 1].end, tokens[at].start))


def read_clock(text: str, tokens: list[Token], at: int) -> Clock | None:
    token, then = tokens[at], tokens[at + 1]
    if token.kind == t.HALF_DAY:
        at += then.kind == t.OF
        clock = tokens[at + 1]
        if clock.kind != t.CLOCK or clock.gap == t.APART:
            return None
        if token.value > NOON and clock.value < 4 * 60:  # 深夜1時
            return Clock(clock.value, True, at + 2)
        return Clock(clock.value + NOON * (clock.value < token.value), True, at + 2)
    if token.kind != t.CLOCK:
        return None
    in_english = then.kind == t.HALF_DAY and then.gap != t.APART and text[then.start].isascii()
    if in_english and (then.gap == t.TOUCHING or tokens[at + 2].kind != t.CLOCK):
        return Clock(token.value % NOON + then.value, True, at + 2)
    if text.startswith("一時", token.start) and token.value == 60 and then.kind != t.RANGE:
        return None  # 一時保育
    padded = text[token.start] == "0" and text[token.start + 1].isdigit()
    return Clock(token.value, padded or text[token.start - 1] == "t", at + 1)


def _start(clock: Clock) -> int:
    return clock.minutes + NOON * (not clock.exact and clock.minutes in _SMALL_HOURS)


def _end(opening: Clock, closing: Clock, overnight: bool) -> int:
    """午後1時～3時 and 10時～3時 end in the afternoon; 18時～7時 ends the next morning."""
    start, end = _start(opening), closing.minutes
    on_twelve_hour_clock = opening.exact or opening.minutes < NOON + 60
    return end + NOON * (on_twelve_hour_clock and not closing.exact and not overnight and end < start < end + NOON)


def read_hours(text: str, tokens: list[Token], at: int) -> tuple[Clause, int] | None:
    start = tokens[at].start
    open_start = tokens[at].kind == t.RANGE
    opening = read_clock(text, tokens, at + open_start)
    if not opening:
        return None
    at = opening.after
    hours = Hours(None, _start(opening)) if open_start else Hours(_start(opening), None)
    if not open_start and tokens[at].kind == t.RANGE and follows(text, tokens, at):
        at += 1
        closing = read_clock(text, tokens, at) if follows(text, tokens, at) else None
        if closing and is_move(text, tokens[at - 1].start, tokens[closing.after - 1].end):
            at -= 1
        # 10:00～ 14:00～ is two starts.
        elif closing and not (tokens[closing.after].kind == t.RANGE and tokens[closing.after].gap == t.TOUCHING):
            at = closing.after
            hours = Hours(hours.start, _end(opening, closing, "翌" in text[start : tokens[at - 1].end]))
    if tokens[at].kind == t.UNTIL and follows(text, tokens, at):
        hours = Hours(None, hours.start) if hours.end is None else hours
        at += 1
    return Clause(start, tokens[at - 1].end, Kind.TIME, hours=hours), at
