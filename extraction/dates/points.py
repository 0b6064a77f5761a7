"""Reads one day, month or year, and tells it from the counts, fractions and names that look like one."""

import re

from extraction.dates import tokens as t
from extraction.dates.syntax import Point
from extraction.dates.tokens import Token

_COUNTS_BEFORE = tuple("第全計約週泊歳才各")
_CODE_BEFORE = re.compile(r"(?:(?<![a-z])(?:ver|vol|no|v|p|version)\.? ?|[a-z0-9][/_=]|[#$¥])\Z")
_UNIT_AFTER = re.compile(
    r" ?(?:[%℃°円名人倍点歳才個枚件組回階号割度万億席秒分勝番]|[kmcg]?[mgbl](?![a-z])|ページ|キロ|サイズ|カップ|メートル|インチ|時間|以[上下内])"
)
_AFTER_BARE_DAY = re.compile(
    r"(?!あたり|につき|おき|ごと|がかり|ぶり|だけ|かけ|で|の(?:流れ|始|終))[\Wぁ-ん0-9_①-⑳]|\Z"
)
_NOT_A_MONTH = tuple("号分生末")
_BORN_OR_ISSUED = tuple("生号付")


def is_word(char: str) -> bool:
    return char.isalpha()


def read_point(text: str, tokens: list[Token], at: int, before: Point | None) -> tuple[Point, int] | None:
    """The point that starts at `tokens[at]`, and where it ends. `before` is the one before it in a list or range."""
    point = Point()
    first = at
    token = tokens[at]
    if token.kind == t.EDGE:
        point.edge = token.value
        return point, at + 1
    if token.kind in (t.YEAR, t.YEARS_AHEAD, t.NUMBER) and (at := _read_year(tokens, at, point)) > first:
        token = tokens[at]
        if token.gap == t.APART or token.kind not in (t.FIGURES, t.MONTH):
            stated = tokens[first].kind == t.YEAR and (point.year or 0) >= 100
            return (point, first + 1) if stated else None
    if token.kind == t.FIGURES:
        year, point.month, point.day, _ = token.value
        point.year = year or point.year
        point.in_figures = True
        at += 1
    else:
        at = _read_month_and_day(text, tokens, at, point, before)
        if at == first:
            return None
    last = tokens[at - 1]
    if point.day:
        at = _read_weekday(text, tokens, at, point)
        if token.kind == t.MONTH and text[token.start].isalpha() or tokens[first].kind == t.NUMBER:
            at = _read_english_year(tokens, at, point)
    if text.startswith(_BORN_OR_ISSUED, tokens[at - 1].end) and point.weekday is None:
        return None
    if point.weekday is None and not _is_plausible(text, point, before, tokens[first], last, tokens[at]):
        return None
    return point, at


def _read_year(tokens: list[Token], at: int, point: Point) -> int:
    token, then = tokens[at], tokens[at + 1]
    if token.kind == t.YEAR:
        point.year, point.fiscal = token.value
    elif token.kind == t.YEARS_AHEAD:
        point.years_ahead = token.value
    elif 1990 <= token.value < 2100 and (then.kind == t.MONTH or (then.kind == t.FIGURES and not then.value[0])):
        point.year = token.value
    else:
        return at
    return at + 1 + (then.kind == t.OF and then.gap == t.TOUCHING)


def _read_month_and_day(text: str, tokens: list[Token], at: int, point: Point, before: Point | None) -> int:
    token, then = tokens[at], tokens[at + 1]
    if token.kind == t.NUMBER:
        if not 1 <= token.value <= 31:
            return at
        if then.kind == t.MONTH and then.gap != t.APART and text[then.start].isascii() and text[then.start].isalpha():
            point.month, point.day = then.value, token.value
            return at + 2
        with_weekday = then.kind == t.WEEKDAYS and then.gap != t.APART and len(then.value) == 1
        if not (with_weekday or (before and before.day and _stands_alone(text, token, then))):
            return at
        point.day, point.in_figures, point.sure = token.value, True, with_weekday
        return at + 1
    if token.kind in (t.MONTH, t.MONTHS_AHEAD):
        if token.kind == t.MONTH:
            point.month = token.value
        else:
            point.months_ahead = token.value
        at += 1
        if then.kind == t.OF and tokens[at + 1].kind in (t.PART, t.DAY) and tokens[at + 1].gap == t.TOUCHING:
            at += 1
        token = tokens[at]
        if token.gap == t.APART:
            return at
        if token.kind == t.NUMBER and 1 <= token.value <= 31 and _stands_alone(text, token, tokens[at + 1]):
            point.day = token.value
            return at + 1
        if token.kind == t.NUMBER and text[tokens[at - 1].start].isalpha():
            return _read_english_year(tokens, at, point)
    elif not (before or token.kind == t.DAY and token.value > 0):
        return at
    if token.kind == t.DAY:
        point.day = token.value
    elif token.kind == t.PART:
        point.part = token.value
    else:
        return at
    return at + 1


def _stands_alone(text: str, number: Token, then: Token) -> bool:
    """Whether no unit follows a number."""
    if then.gap == t.TOUCHING and then.kind not in (t.OTHER, t.CUE):
        return True
    return not (is_word(text[number.end : number.end + 1]) or _UNIT_AFTER.match(text, number.end))


def _read_english_year(tokens: list[Token], at: int, point: Point) -> int:
    year = at + (tokens[at].kind == t.LIST)
    token = tokens[year]
    if point.year or token.kind != t.NUMBER or token.gap == t.APART or not 1990 <= token.value < 2100:
        return at
    point.year = token.value
    return year + 1


def _read_weekday(text: str, tokens: list[Token], at: int, point: Point) -> int:
    token = tokens[at]
    if token.gap == t.APART and text[tokens[at - 1].end : token.start].strip() not in (".", "|", "_"):
        return at
    if token.kind == t.DAY_NOTE:
        point.weekday = token.value
    elif token.kind == t.WEEKDAYS and len(token.value) - (t.HOLIDAY in token.value) == 1:
        # 5/3日 ends in a unit, and 日曜大工 is no Sunday.
        unit = point.in_figures and token.gap == t.TOUCHING and text[token.start : token.end] == "日"
        if text[token.end - 1] == "曜" and tokens[at + 1].gap == t.APART and is_word(text[token.end : token.end + 1]):
            return at
        point.weekday = None if unit else min(token.value)
    else:
        return at
    at += 1
    holiday = at + (tokens[at].kind == t.LIST)
    if tokens[holiday].gap != t.APART and (tokens[holiday].kind, tokens[holiday].value) in (
        (t.DAY_NOTE, None),
        (t.WEEKDAYS, (t.HOLIDAY,)),
    ):
        return holiday + 1
    return at


def _is_plausible(text: str, point: Point, before: Point | None, first: Token, last: Token, then: Token) -> bool:
    """Whether a point with no weekday may be a date. One that needs more support is marked as not sure."""
    if point.month and point.day and not point.in_figures:
        return True
    known_next = then.start == last.end and then.kind != t.OTHER
    if last.kind == t.FIGURES:
        return _are_figures_plausible(text, point, before, first, last, known_next)
    if point.part or first.kind == t.NUMBER:
        return True
    in_kanji = not text[last.start].isascii()
    if point.day:
        if before is None and (text.endswith(_COUNTS_BEFORE, 0, first.start) or last.value < 0):
            return False
        point.sure = not in_kanji or point.months_ahead is not None
        return (
            (known_next and then.kind != t.NUMBER and before is not None)
            or bool(_AFTER_BARE_DAY.match(text, last.end))
            or (known_next and then.kind in (t.CUE, t.HALF_DAY, t.CLOCK, t.UNTIL, t.LIST))
        )
    if point.month is None or text.startswith(_NOT_A_MONTH, last.end):
        return False
    if text[last.start].isascii() and text[last.start].isalpha():
        return bool(point.year)
    return not in_kanji or bool(point.year) or known_next or not is_word(text[last.end : last.end + 1])


def _are_figures_plausible(
    text: str, point: Point, before: Point | None, first: Token, last: Token, known_next: bool
) -> bool:
    if _CODE_BEFORE.search(text, max(0, first.start - 9), first.start) and not before:
        return False
    year, month, day, mark = last.value
    if year and year >= 100 and day:
        return True
    if _UNIT_AFTER.match(text, last.end):
        return False
    word_follows = is_word(text[last.end : last.end + 1])
    if day is None:
        return known_next or not word_follows
    if year:
        point.sure = year >= 10 and last.end - last.start >= 7 or (year >= 10 and mark == "/")
    elif mark == ".":
        alone = last.end - last.start == 5 and len(text) < 12 and text.strip() == text[last.start : last.end]
        point.sure = bool(point.year) or alone or text[last.start] == "0"
    elif month < day <= 5 and not point.year and not before:
        point.sure = not word_follows or (known_next and text[last.end] != "の")
    return True
