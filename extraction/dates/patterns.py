"""Reads recurring days: 毎週水曜, 第2・4土曜, 毎月1日・15日, 毎年10月の第1土曜日, 土日祝."""

import re

from extraction.dates import tokens as t
from extraction.dates.characters import noun_at, word_at
from extraction.dates.mentions import Kind, Role
from extraction.dates.syntax import Clause, Pattern
from extraction.dates.tokens import Token
from extraction.dates.words import CLOSED

_JOINS = (t.LIST, t.RANGE, t.OF)
# No pattern lists more places or weekdays. The bound keeps a list that turns out to be none from costing its square.
_LONGEST_LIST = 35
_NEIGHBOUR_DAY = re.compile(
    r"(?P<too>(?:と|及び|および|・)(?:その)?|の)(?P<which>前|翌)日?の?(?:\(?[月火水木金土日]曜日?\)?)?(?<![前翌])"
)
_IF_HOLIDAY = ("の場合", "にあたる", "に当たる", "と重な", "のとき", "の時は", "の際")


def read_pattern(text: str, tokens: list[Token], at: int) -> tuple[Clause, int] | None:
    start = tokens[at].start
    pattern = Pattern()
    if tokens[at].kind == t.NEW_YEAR:
        return Clause(start, tokens[at].end, Kind.RULE, pattern=Pattern(new_year=True), firm=False), at + 1
    if tokens[at].kind == t.EVERY:
        at = _read_cycle(tokens, at, pattern)
    if not pattern.days:
        at = _read_weekdays(text, tokens, at, pattern)
    if not (pattern.days or pattern.weekdays or pattern.frequency == "DAILY"):
        return None
    if pattern.frequency == "YEARLY" and (not pattern.months or tokens[_next(tokens, at)[1]].kind == t.MONTH):
        return None  # 毎年7月30日～8月2日 is read as the coming run of days
    end = tokens[at - 1].end
    placed = any(place for place, _ in pattern.weekdays)
    in_compound = noun_at(text, end) and tokens[at].start > end
    in_sentence = end - start == 1 and word_at(text, end)
    if not placed and pattern.frequency in (None, "DAILY") and (in_compound or in_sentence):
        return None  # 日曜大工, 毎日新聞, 水の遺跡
    firm = pattern.frequency not in (None, "DAILY") or placed
    clause = Clause(start, end, Kind.RULE, pattern=pattern, firm=firm and not pattern.whole_weeks)
    if pattern.frequency == "DAILY":
        clause.firm = not word_at(text, end) or tokens[at].kind in (t.CUE, t.HALF_DAY)  # not 毎日を楽しく
    elif pattern.weekdays[-1:] == ((0, t.HOLIDAY),) and text.startswith(_IF_HOLIDAY, end):
        pattern.weekdays = pattern.weekdays[-1:]
        clause.role, clause.cue = Role.CLOSED, CLOSED
    elif firm and (neighbour := _NEIGHBOUR_DAY.match(text, end)):
        shift = -1 if neighbour["which"] == "前" else 1
        pattern.shifts = (shift,) if neighbour["too"] == "の" else (0, shift)
        clause.end = neighbour.end()
        while tokens[at].start < clause.end:
            at += 1
    return clause, at


def _next(tokens: list[Token], at: int) -> tuple[str | None, int]:
    """The mark that joins on the next token, if there is one, and that token's place; -1 where none follows."""
    mark = tokens[at].kind if tokens[at].kind in _JOINS else None
    then = at + (mark is not None)
    return mark, -1 if t.APART in (tokens[at].gap, tokens[then].gap) else then


def _read_cycle(tokens: list[Token], at: int, pattern: Pattern) -> int:
    pattern.frequency, pattern.interval, pattern.months = tokens[at].value
    at += 1
    if pattern.frequency == "YEARLY":
        pattern.months, at = _read_numbers(tokens, at, t.MONTH, 12)
        if tokens[at].kind == t.FIGURES and tokens[at].gap != t.APART and tokens[at].value[2]:
            pattern.months, pattern.days = tokens[at].value[1:2], tokens[at].value[2:3]
            return at + 1
    if pattern.frequency in ("YEARLY", "MONTHLY"):
        pattern.days, at = _read_numbers(tokens, at, t.DAY, 31)
    return at


def _read_numbers(tokens: list[Token], at: int, kind: str, cycle: int) -> tuple[tuple[int, ...], int]:
    numbers: list[int] = []
    while True:
        mark, then = _next(tokens, at)
        if tokens[then].kind != kind:
            return tuple(dict.fromkeys(numbers)), at
        number = tokens[then].value
        if mark == t.RANGE and numbers:
            numbers += [(numbers[-1] + step) % cycle + 1 for step in range((max(number, 0) - numbers[-1]) % cycle)]
        numbers.append(number)
        at = then + 1


def _read_weekdays(text: str, tokens: list[Token], at: int, pattern: Pattern) -> int:
    """Places go with the weekdays after them: 第1・3月曜と第2木曜, 第3土・日曜."""
    weekdays: list[tuple[int, int]] = []
    places: tuple[int, ...] = ()
    mark, then = _next(tokens, at) if pattern.frequency else (None, at)
    while len(weekdays) < _LONGEST_LIST and not (weekdays and _starts_exception(text, tokens, then, pattern)):
        new_places, then = _read_places(tokens, then, pattern.frequency == "MONTHLY")
        places = new_places or places
        after_places = then
        if new_places:
            mark, then = _next(tokens, then)
        token = tokens[then]
        if token.kind == t.WEEKDAYS:
            days = token.value
        elif token.kind == t.DAY_NOTE and token.value is not None and (places or pattern.frequency):
            days = (token.value,)
        else:
            if new_places and not weekdays and text.endswith(("週", "週目"), 0, tokens[after_places - 1].end):
                pattern.whole_weeks = True
                weekdays, at = [(place, day) for place in places for day in range(7)], after_places
            break
        if mark == t.RANGE and weekdays:
            since = weekdays[-1][1]
            days = (*((since + step) % 7 for step in range(1, (days[0] - since) % 7)), *days)
        pattern.workdays |= days is t.WORKDAYS
        weekdays += [(0 if day == t.HOLIDAY else place, day) for day in days for place in places or (0,)]
        at = then + 1
        mark, then = _next(tokens, at)
    pattern.weekdays = tuple(dict.fromkeys(weekdays))
    return at


def _starts_exception(text: str, tokens: list[Token], at: int, pattern: Pattern) -> bool:
    """Whether 祝日 or 第3水曜 is a clause of its own, as in 毎週水曜、祝日を除く."""
    token, then = tokens[at], tokens[at + 1]
    if token.kind == t.ORDINAL:
        return pattern.frequency == "WEEKLY" or text[token.start - 1] in "、, "
    if token.kind != t.WEEKDAYS or token.value != (t.HOLIDAY,) or not (pattern.frequency or token.gap == t.SPACED):
        return False
    return (then.kind == t.CUE and then.value.excepts) or tokens[at + 2].kind == t.NEW_YEAR


def _read_places(tokens: list[Token], at: int, monthly: bool) -> tuple[tuple[int, ...], int]:
    """第1・3, 第1~第3, 第2週 or 最終, and the place after them. After 毎月, 第 may be left out."""
    places: list[int] = []
    mark, then = None, at
    while len(places) < _LONGEST_LIST:
        token = tokens[then]
        is_bare = token.kind in (t.NUMBER, t.WEEK) and 1 <= token.value <= 5 and (places or monthly)
        if not (is_bare or token.kind == t.ORDINAL):
            break
        if mark == t.RANGE:
            places += range(max(places[-1], 0) + 1, token.value)
        places.append(token.value)
        at = then + 1
        mark, then = _next(tokens, at)
    return tuple(dict.fromkeys(places)), at
