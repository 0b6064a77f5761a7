"""Reads one day, month or year."""

from extraction.dates import tokens as t
from extraction.dates.characters import english_at, word_at
from extraction.dates.lookalikes import is_plausible, stands_alone, starts_a_name
from extraction.dates.mentions import Role
from extraction.dates.syntax import Point
from extraction.dates.tokens import Token

_YEARS = (t.YEAR, t.YEARS_AHEAD, t.YEARS_AFTER, t.NUMBER)
_BARE_YEARS = range(1990, 2100)  # a number with no 年 is taken for a year only in the web's own time
_SEASONS = {"春": (3, 5), "夏": (6, 8), "秋": (9, 11)}  # 冬 may be at either end of its year
_MONTH_OF_NAMED_DAY = {"元": 1, "大": 12}  # 元日, 大晦日
_HOLIDAY_NOTES = ((t.DAY_NOTE, None), (t.WEEKDAYS, (t.HOLIDAY,)))


def read_point(text: str, tokens: list[Token], at: int, before: Point | None) -> tuple[Point, int] | None:
    """The point that starts at `tokens[at]`, and where it ends. `before` is the one before it in a list or range."""
    point = Point()
    first = token = tokens[at]
    if token.kind == t.EDGE:
        return None if text.startswith("の出", token.end) else (Point(edge=token.value), at + 1)
    if token.kind == t.DAY_NOTE:
        return _read_after_weekday(text, tokens, at)
    if token.kind in _YEARS and (after := _read_year(tokens, at, point)) > at:
        token = tokens[after]
        if token.gap == t.APART or not (token.kind in (t.FIGURES, t.MONTH) or _is_spaced_date(tokens, after, True)):
            point.months = None if point.fiscal else _SEASONS.get(text[first.end : first.end + 1])
            return (point, at + 1) if first.kind == t.YEAR and first.value[0] >= 100 else None
        at = after
    if token.kind == t.FIGURES:
        year, point.month, point.day, _ = token.value
        point.year, point.in_figures = year or point.year, True
        after = at + 1
    elif token.kind == t.NUMBER:
        after = _read_numbers(text, tokens, at, point, before)
    else:
        after = _read_month_and_day(text, tokens, at, point, before)
    if after == at:
        return None
    last = tokens[after - 1]
    if point.day:
        after = _read_weekday(text, tokens, after, point)
        if point.month and not point.year and text[last.end - 1].isascii():
            after = _read_trailing_year(text, tokens, after, point)
    if point.weekday is None and not is_plausible(text, point, before, first, last, tokens[after]):
        return None
    return point, after


def _read_after_weekday(text: str, tokens: list[Token], at: int) -> tuple[Point, int] | None:
    """Sat, Oct 3."""
    then = at + 1 + (tokens[at + 1].kind == t.LIST)
    if not english_at(text, tokens[at].start) or tokens[then].gap == t.APART or tokens[then].kind == t.DAY_NOTE:
        return None
    found = read_point(text, tokens, then, None)
    if not found or not (found[0].month and found[0].day) or found[0].weekday is not None:
        return None
    found[0].weekday, found[0].sure = tokens[at].value, True
    return found


def _read_year(tokens: list[Token], at: int, point: Point) -> int:
    token, then = tokens[at], tokens[at + 1]
    if token.kind == t.YEAR:
        point.year, point.fiscal = token.value
    elif token.kind == t.YEARS_AHEAD:
        point.years_ahead = token.value
    elif token.kind == t.YEARS_AFTER:
        point.years_after = token.value
    elif token.value in _BARE_YEARS:
        point.year = token.value
    else:
        return at
    joined = then.kind in (t.OF, t.LIST) and then.gap != t.APART and tokens[at + 3].kind == t.DAY
    return at + 1 + (joined or (then.kind == t.OF and then.gap == t.TOUCHING))


def _is_spaced_date(tokens: list[Token], at: int, after_year: bool) -> bool:
    """10 03 SAT or 2026 10 03, as the boxes of a date badge read when they are joined."""
    month, day, then = tokens[at : at + 3]
    if month.kind != t.NUMBER or day.kind not in (t.NUMBER, t.DAY) or day.gap != t.SPACED:
        return False
    has_weekday = then.kind in (t.DAY_NOTE, t.WEEKDAYS) and then.gap != t.APART
    return 1 <= month.value <= 12 and 1 <= day.value <= 31 and month.gap != t.APART and (has_weekday or after_year)


def _read_numbers(text: str, tokens: list[Token], at: int, point: Point, before: Point | None) -> int:
    """A day with no unit: 10 03 SAT, 3 Oct, 3 土, or the 4 of 10/3・4."""
    token, then = tokens[at], tokens[at + 1]
    if not 1 <= token.value <= 31 or not text[token.start].isascii():
        return at
    if _is_spaced_date(tokens, at, bool(point.year)) and not text.startswith("日", then.end - 1):
        point.month, point.day = token.value, then.value
        return at + 2
    if then.kind == t.MONTH and then.gap != t.APART and english_at(text, then.start) and tokens[at + 2].kind != t.DAY:
        point.month, point.day = then.value, token.value
        return at + 2
    if then.kind in (t.RANGE, t.LIST) and tokens[at + 2].kind == t.NUMBER and before is None:
        month = tokens[at + 3]  # 3-5 October
        if month.kind == t.MONTH and english_at(text, month.start) and token.value < tokens[at + 2].value <= 31:
            point.month, point.day = month.value, token.value
            return at + 1
    has_weekday = then.kind == t.WEEKDAYS and then.gap != t.APART and len(then.value) == 1
    if has_weekday or (before and before.day and stands_alone(text, token, then)):
        point.day, point.in_figures, point.sure = token.value, True, has_weekday
        return at + 1
    return at


def _read_month_and_day(text: str, tokens: list[Token], at: int, point: Point, before: Point | None) -> int:
    token = tokens[at]
    if token.kind in (t.MONTH, t.MONTHS_AHEAD):
        month = token
        if month.kind == t.MONTH:
            point.month = month.value
        else:
            point.months_ahead = month.value
        at += 1
        if tokens[at].kind == t.OF and tokens[at + 1].kind in (t.PART, t.DAY) and tokens[at + 1].gap == t.TOUCHING:
            at += 1
        token = tokens[at]
        if token.gap == t.APART:
            return at
        if token.kind == t.NUMBER and 1 <= token.value <= 31 and stands_alone(text, token, tokens[at + 1]):
            point.day = token.value
            return at + 1
        if token.kind == t.NUMBER and english_at(text, month.start):
            return _read_trailing_year(text, tokens, at, point)
        if token.kind == t.DAY and starts_a_name(text, month, token, tokens[at + 1]):
            return at
    elif not (before or (token.kind == t.DAY and token.value > 0)):
        return at
    if token.kind == t.DAY:
        point.day = token.value
        point.month = _MONTH_OF_NAMED_DAY.get(text[token.start], point.month)
    elif token.kind == t.PART:
        point.part = token.value
    else:
        return at
    return at + 1


def _read_trailing_year(text: str, tokens: list[Token], at: int, point: Point) -> int:
    """Oct 3, 2026. A year with a date after it is that date's."""
    place = at + (tokens[at].kind == t.LIST)
    year = tokens[place]
    if year.kind != t.NUMBER or year.gap == t.APART or year.value not in _BARE_YEARS:
        return at
    if tokens[place + 1].kind in (t.FIGURES, t.MONTH) or not stands_alone(text, year, tokens[place + 1]):
        return at
    point.year = year.value
    return place + 1


def _read_weekday(text: str, tokens: list[Token], at: int, point: Point) -> int:
    token = tokens[at]
    if token.kind not in (t.DAY_NOTE, t.WEEKDAYS):
        return at
    if token.gap == t.APART and text[tokens[at - 1].end : token.start].strip() not in (".", "|", "_"):
        return at
    if token.kind == t.DAY_NOTE:
        if token.value is None and tokens[at + 1].kind == t.DAY_NOTE and tokens[at + 1].gap == t.TOUCHING:
            at += 1  # (祝)(月)
        point.weekday = tokens[at].value
    elif len(token.value) - (t.HOLIDAY in token.value) != 1:
        return at
    elif text[token.end - 1] != "日" and _opens_word(text, token, tokens[at + 1]):
        return at  # 日曜大工, 木のおもちゃ, 土曜おはなし会
    elif token.gap == t.SPACED and tokens[at + 1].kind == t.CUE and tokens[at + 1].value.of_days is Role.CLOSED:
        return at  # ～11月29日 月曜休館
    elif token.gap == t.SPACED and tokens[at + 1].kind in (t.RANGE, t.LIST) and tokens[at + 2].kind == t.WEEKDAYS:
        return at  # ～8月31日 月～金
    elif token.end - token.start == 1 and text.startswith(("の", "と"), token.end):
        return at
    elif not (point.in_figures and token.gap == t.TOUCHING and text[token.start : token.end] == "日"):
        point.weekday = min(token.value)  # the 日 of 5/3日 may be only the unit
    holiday = at + 1 + (tokens[at + 1].kind == t.LIST)
    note = tokens[holiday]
    return holiday + 1 if note.gap != t.APART and (note.kind, note.value) in _HOLIDAY_NOTES else at + 1


def _opens_word(text: str, token: Token, then: Token) -> bool:
    return word_at(text, token.end) and (then.start > token.end or (then.kind == t.OTHER and token.gap == t.SPACED))
