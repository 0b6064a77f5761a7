"""Reads recurring days: 毎週水曜, 第2・4土曜, 毎月1日・15日, 毎年10月の第1土曜日, 土日祝."""

from extraction.dates import tokens as t
from extraction.dates.mentions import Kind
from extraction.dates.syntax import Clause, Pattern
from extraction.dates.tokens import Token

_JOINS = (t.LIST, t.RANGE, t.OF)


def read_pattern(text: str, tokens: list[Token], at: int) -> tuple[Clause, int] | None:
    start = tokens[at].start
    pattern = Pattern()
    if tokens[at].kind == t.SEASON:
        pattern.new_year = True
        return Clause(start, tokens[at].end, Kind.RULE, pattern=pattern, firm=False), at + 1
    if tokens[at].kind == t.EVERY:
        pattern.frequency, pattern.interval, pattern.months = tokens[at].value
        months, at = _read_numbers(tokens, at + 1, t.MONTH, 12)
        pattern.months = months or pattern.months
        if pattern.frequency != "DAILY" and pattern.frequency != "WEEKLY":
            at = _read_days_of_month(tokens, at, pattern)
    if not pattern.days:
        at = _read_weekdays(text, tokens, at, pattern)
    if not (pattern.days or pattern.weekdays):
        if months_only := pattern.frequency == "YEARLY" and bool(pattern.months):
            pattern.vague = True
        if not months_only and pattern.frequency != "DAILY":
            return None
    end = tokens[at - 1].end
    in_name = tokens[at].start > end and text[end : end + 1].isalpha() and not "ぁ" <= text[end] <= "ん"
    placed = any(place for place, _ in pattern.weekdays)
    if in_name and not placed and pattern.frequency in (None, "DAILY"):
        return None  # 日曜大工, 毎日新聞
    firm = placed or pattern.frequency is not None
    return Clause(start, end, Kind.RULE, pattern=pattern, firm=firm), at


def _next(tokens: list[Token], at: int) -> tuple[str | None, int]:
    """The mark that joins on the next token, if there is one, and that token's place; -1 where none follows."""
    mark = tokens[at].kind if tokens[at].kind in _JOINS else None
    then = at + (mark is not None)
    return mark, -1 if t.APART in (tokens[at].gap, tokens[then].gap) else then


def _read_numbers(tokens: list[Token], at: int, kind: str, cycle: int) -> tuple[tuple[int, ...], int]:
    numbers: list[int] = []
    while True:
        mark, then = _next(tokens, at)
        if tokens[then].kind != kind:
            return tuple(dict.fromkeys(numbers)), at
        number = tokens[then].value
        if mark == t.RANGE and numbers and number > 0:
            numbers += [(numbers[-1] + step) % cycle + 1 for step in range((number - numbers[-1]) % cycle)]
        numbers.append(number)
        at = then + 1


def _read_days_of_month(tokens: list[Token], at: int, pattern: Pattern) -> int:
    pattern.days, at = _read_numbers(tokens, at, t.DAY, 31)
    _, then = _next(tokens, at)
    if not pattern.days and tokens[then].kind == t.PART:
        first, last = tokens[then].value
        pattern.days = tuple(range(first, 32 if last == t.LAST_DAY else last + 1))
        pattern.vague = True
        return then + 1
    return at


def _read_weekdays(text: str, tokens: list[Token], at: int, pattern: Pattern) -> int:
    """Places go with the weekdays after them: 第1・3月曜と第2木曜, 第3土・日曜."""
    weekdays: list[tuple[int, int]] = []
    places: list[int] = []
    end = at
    fresh = True
    mark, then = _next(tokens, at) if pattern.frequency else (None, at)
    while True:
        token = tokens[then]
        if token.kind == t.ORDINAL or (
            token.kind == t.NUMBER and 1 <= token.value <= 5 and (places or pattern.frequency == "MONTHLY")
        ):
            if not fresh:
                places = []
            if mark == t.RANGE and places:
                places += range(places[-1] + 1, token.value)
            places = list(dict.fromkeys([*places, token.value]))
            fresh = True
            if text[token.end : tokens[then + 1].start] in ("週", "週目", "番目"):
                tokens[then + 1].gap = t.TOUCHING
        elif token.kind == t.WEEKDAYS or (
            token.kind == t.DAY_NOTE and token.value is not None and (places or pattern.frequency)
        ):
            days = token.value if token.kind == t.WEEKDAYS else (token.value,)
            if mark == t.RANGE and weekdays and not fresh:
                since = weekdays[-1][1]
                days = (*((since + step) % 7 for step in range(1, (days[0] - since) % 7)), *days)
            weekdays += [(0 if day == t.HOLIDAY else place, day) for day in days for place in places or [0]]
            fresh = False
            end = then + 1
        else:
            pattern.weekdays = tuple(dict.fromkeys(weekdays))
            return end
        mark, then = _next(tokens, then + 1)
