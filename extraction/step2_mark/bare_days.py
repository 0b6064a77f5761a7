"""Days that a line gives too barely for the grammar: a number under a header, kanji, or only an attribute."""

import re

from extraction.dates import Kind, Mention, scan
from extraction.page import Node, Page
from extraction.step1_parse.hints import Hints
from extraction.step1_parse.lines import Field, Line, Lines
from extraction.step1_parse.tables import names_month

_BARE_NUMBERS = re.compile(r"\d\d?(?: ?[./~～〜・,、-] ?\d\d?){0,8}")
_DAY = Hints(day=r"(?<![a-z])(?:day|date)(?!s)")
_KANJI_DIGITS = "十一二三四五六七八九"
_KANJI_DAY = re.compile(r"(?=.{1,3}日)(?:([二三]?)(十))?([一二三四五六七八九]?)日(?![^\s(（])")
_NUMBER_AND_WEEKDAY = re.compile(r"(\d\d?) ?([月火水木金土])")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def read_bare_days(page: Page, lines: Lines) -> None:
    for line in lines.all:
        if line.caption and names_month(line.caption):
            _read_under_month(line)
        elif line.text[0].isdigit() and not line.is_all_date and _BARE_NUMBERS.fullmatch(line.text):
            _read_numbers(line)
        elif line.text[0] in _KANJI_DIGITS and not line.mentions and (day := _KANJI_DAY.match(line.text)):
            _read_kanji_day(line, day)
    for time in page.times:
        if within := lines.within(time, 1):
            _read_datetime(time, within[0])


def read_mondays(lines: list[Line]) -> None:
    """<b>3</b><i>月</i> is Monday the 3rd, and not March, where lines built like it end in other weekdays."""
    days = [(line, day) for line in lines if len(line.nodes) == 2 and (day := _NUMBER_AND_WEEKDAY.fullmatch(line.text))]
    builds = {_build(line) for line, day in days if day[2] != "月"}
    for line, day in days:
        if day[2] == "月" and _build(line) in builds and line.read_as(f"{day[1]}日(月)"):
            line.mentions = (Mention(0, len(line.text), Kind.BARE_DAY, has_weekday=True),)


def _build(line: Line) -> tuple[object, ...]:
    return line.block.label, line.block.depth, *[node.element.tag for node in line.nodes]


def _read_numbers(line: Line) -> None:
    if line.caption == "月":
        line.read_as(f"{line.text}月")
    elif line.field is Field.DATE or (line.field is None and _DAY.nearest(line.node)):
        line.read_as(re.sub(r"[./]", "月", line.text) + "日")


def _read_under_month(line: Line) -> None:
    """A cell's bare days are in the month that heads its column."""
    if _BARE_NUMBERS.fullmatch(line.text):
        line.read_as(f"{line.caption}{line.text}日")
    elif line.mentions and line.mentions[0].kind is Kind.BARE_DAY:
        start = line.mentions[0].start
        line.date_text = line.text[:start] + line.caption + line.text[start:]
        line.phrase = scan(line.date_text)
    if line.is_all_date:
        line.field = Field.DATE


def _read_kanji_day(line: Line, day: re.Match[str]) -> None:
    """Shrines write 十五日 under a month's heading. In a sentence it would as often be a number of days."""
    tens = _KANJI_DIGITS.index(day[1] or "一") if day[2] else 0
    rest = line.text[day.end() :]
    if line.read_as(f"{10 * tens + _KANJI_DIGITS.index(day[3] or '十')}日{rest}"):
        line.mentions, line.is_all_date = (Mention(0, day.end(), Kind.BARE_DAY),), not rest


def _read_datetime(time: Node, line: Line) -> None:
    """The visible date wins: a machine-readable one only fills in for words that name no day of a month."""
    value = _ISO_DAY.match(time.element.get("datetime", ""))
    is_whole_line = time.start <= line.node.start and line.nodes[-1].end <= time.end
    if value and is_whole_line and all(mention.kind is Kind.BARE_DAY for mention in line.date_mentions):
        line.read_as(value[0])
