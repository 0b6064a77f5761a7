"""Reads times of day."""

import re

from extraction.dates import tokens as t
from extraction.dates.mentions import Kind
from extraction.dates.syntax import Clause, Hours
from extraction.dates.tokens import NOON, Token

_ROUGHLY = re.compile(r" ?(?:頃|ごろ|ころ|過ぎ頃?|すぎ)? *翌?日? *")


def read_clock(text: str, tokens: list[Token], at: int) -> tuple[int, int | None, int] | None:
    """Minutes after midnight, the half of the day if it was stated, and where the time ends."""
    half = None
    if tokens[at].kind == t.HALF_DAY and tokens[at + 1].gap != t.APART:
        half = tokens[at].value
        at += 1
    token = tokens[at]
    then = tokens[at + 1]
    in_english = then.kind == t.HALF_DAY and then.gap != t.APART and text[then.start].isascii() and half is None
    if token.kind != t.CLOCK:
        return None
    if in_english and (then.gap == t.TOUCHING or tokens[at + 2].kind != t.CLOCK):
        return token.value % NOON + then.value, then.value, at + 2
    if (
        half is None
        and not text[token.start].isascii()
        and text[token.start : token.end] == "一時"
        and then.kind != t.RANGE
    ):
        return None  # 一時保育
    minutes = token.value + half if half and token.value < NOON else token.value
    return minutes, half, at + 1


def _follows(text: str, tokens: list[Token], at: int) -> bool:
    return tokens[at].gap != t.APART or bool(_ROUGHLY.fullmatch(text, tokens[at - 1].end, tokens[at].start))


def read_hours(text: str, tokens: list[Token], at: int) -> tuple[Clause, int] | None:
    start = tokens[at].start
    open_start = tokens[at].kind == t.RANGE
    found = read_clock(text, tokens, at + open_start)
    if not found:
        return None
    minutes, _, at = found
    hours = Hours(None, minutes) if open_start else Hours(minutes, None)
    ranged = not open_start and tokens[at].kind == t.RANGE and _follows(text, tokens, at)
    if ranged:
        at += 1
        closing = read_clock(text, tokens, at) if _follows(text, tokens, at) else None
        # 10:00～ 14:00～ is two starts.
        if closing and not (tokens[closing[2]].kind == t.RANGE and tokens[closing[2]].gap == t.TOUCHING):
            end, half, at = closing
            overnight = "翌" in text[start : tokens[at - 1].start]
            if half is None and end < minutes < end + NOON and end < NOON and not overnight:
                end += NOON
            hours.end = end
    if tokens[at].kind == t.UNTIL and _follows(text, tokens, at):
        if hours.end is None:
            hours = Hours(None, minutes)
        at += 1
    return Clause(start, tokens[at - 1].end, Kind.TIME, hours=hours), at
