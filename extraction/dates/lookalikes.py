"""Tells a date from the counts, fractions, codes and names that look like one."""

import re

from extraction.dates import tokens as t
from extraction.dates.characters import english_at, noun_at, word_at
from extraction.dates.syntax import Point
from extraction.dates.tokens import Token

_COUNT_BEFORE = (*"第全計約週泊歳才各月年", "間の", "うちの")
_CODE_BEFORE = re.compile(
    r"(?:(?<![a-z])(?:ver|vol|no|v|p|version|tel|fax)[.:]? ?|[a-z0-9][/_=.-]|[#$¥約]"
    r"|(?:ページ|定員|残り|評価|震度):? ?)\Z"
)
_UNIT_AFTER = re.compile(
    r" ?(?:[%℃°円倍歳才枚件億]|[kmcg]?[mgbl](?![a-z])|ページ|キロ|サイズ|カップ|メートル|インチ|以[上下内])"
    r"|[名人点個組回階号割度万席秒分勝番]|時間|スケール"
)
# 1日あたり and 3日で are amounts of time.
_AMOUNT_AFTER = re.compile(
    r"あたり|につき|おき|ごと|がかり|ぶり|だけ|かけ|で(?!す)|ほど| ?[0-9,]+ ?[円回名人組便本]|\([0-9,]+円"
)
_ABOUT_A_YEAR = re.compile(
    r" ?の?(?:新?入[園学所会社](?![式・])|入試|受験|採用|新卒|卒(?![業園])|決算|予算|新?収蔵|寄贈|[入受]賞"
    r"|カレンダー展)"
)
_DATE_PARTICLES = ("から", "より", "まで", "は", "に", "と")


def starts_a_name(text: str, month: Token, day: Token, then: Token) -> bool:
    """8月 四日市まつり, 5月 1日体験."""
    if not noun_at(text, day.end) or then.start == day.end:
        return False
    in_kanji = day.value > 0 and text[month.start].isascii() and not text[day.start].isascii()
    return in_kanji or (day.gap == t.SPACED and day.value == 1)


def stands_alone(text: str, number: Token, then: Token) -> bool:
    """Whether no unit follows a number."""
    if then.gap == t.TOUCHING and then.kind not in (t.OTHER, t.CUE):
        return True
    return not (word_at(text, number.end) or _UNIT_AFTER.match(text, number.end))


def is_plausible(text: str, point: Point, before: Point | None, first: Token, last: Token, then: Token) -> bool:
    """Whether a point with no weekday may be a date. One that needs more support is marked as not sure."""
    word_known = then.start == last.end and then.kind != t.OTHER
    if last.kind == t.FIGURES:
        is_code = before is None and _CODE_BEFORE.search(text, max(0, first.start - 9), first.start)
        return not is_code and _are_figures_plausible(text, point, last, word_known)
    in_kanji = not text[last.start].isascii()
    if point.day and point.month:
        point.sure = first is not last or first.kind == t.NUMBER  # 元日 alone is a word of titles
        return True
    if point.part or (point.day and (last.kind == t.NUMBER or point.months_ahead is not None)):
        return True
    if point.day:
        point.sure = not in_kanji
        if before is None and text.endswith(_COUNT_BEFORE, 0, first.start):
            return False
        if before is None and point.day == 1 and word_at(text, last.end):
            return text.startswith(_DATE_PARTICLES, last.end) and not _AMOUNT_AFTER.match(text, last.end)
        return (word_known or not noun_at(text, last.end)) and not _AMOUNT_AFTER.match(text, last.end)
    if point.month is None or text.startswith(("分", "生"), last.end):
        return False
    if point.year or point.years_ahead is not None:
        return True
    return not english_at(text, last.start) and (not in_kanji or word_known or not word_at(text, last.end))


def _are_figures_plausible(text: str, point: Point, figures: Token, word_known: bool) -> bool:
    year, month, day, mark = figures.value
    if year and year >= 100 and day:
        return True
    if _UNIT_AFTER.match(text, figures.end):
        return False
    written = text[figures.start : figures.end]
    word_follows = word_at(text, figures.end)
    if day is None:
        return mark != "・" and (word_known or not word_follows)
    if year:
        point.sure = year >= 10 and (len(written) >= 7 or mark == "/")  # not 1.2.3
    elif mark == ".":
        stands_alone = len(written) == 5 and len(text) < 12 and text.strip() == written
        point.sure = bool(point.year) or stands_alone or written[0] == "0"
    elif month < day <= 5 and not point.year:  # 1/2成人式, 2/3の人
        point.sure = not word_follows or (word_known and text[figures.end] != "の")
    return True


def is_subject_year(text: str, end: int) -> bool:
    """令和9年度入園説明会 and 2026年度決算報告会 are about the year that ends at `end`, and held in another."""
    return _ABOUT_A_YEAR.match(text, end) is not None
