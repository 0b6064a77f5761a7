"""Dates that no single line spells out, because they are split over elements.

Each line gets one letter for the kind of fragment that it is, so that a pattern over letters finds the dates.
"""

import re

from extraction.dates import Kind
from extraction.lexicon import YEAR
from extraction.page import Page, common_ancestor
from extraction.step1_parse.lines import Field, Line, Lines
from extraction.step1_parse.tables import names_month
from extraction.step2_mark.bare_days import read_bare_days, read_mondays
from extraction.step2_mark.calendars import mark_calendars
from extraction.step2_mark.range_ends import join_range_ends

_WEEKDAY = r"(?:[月火水木金土日](?:曜日?)?(?:[・/]?(?:祝日?|休))?|(?a:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?)"
_MONTH = r"(?:\d{1,2} ?月|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?|\d{4} ?[./年] ?\d{1,2}月?)"
_FRAGMENT = re.compile(
    rf"(?![^\W\da-z月火水木金土日か])"  # Turns most words away at once.
    rf"(?:(?P<N>\d\d?)|(?P<Y>{YEAR}[年.]?)|[(（\[［]? ?(?P<W>{_WEEKDAY}) ?[)）\]］]?|(?P<M>{_MONTH})"
    rf"|(?P<R>[-~～〜–—―→▶↓▼|｜]|から)|(?P<L>[・、,&])|(?P<V>{YEAR} ?{_WEEKDAY})|(?P<U>日)"
    rf"|(?P<F>(?:1[0-2]|0?[1-9])\.\d\d?)|(?P<X>[(（]?{_WEEKDAY}[)）]? ?[-~～〜–—―→](?: ?{YEAR}年?)?))",
    re.IGNORECASE,
)
# N number, Y year, W weekday, M month, R range mark, L list mark, V year and weekday, F figures such as 5.8, D day,
# O day that ends in a range mark, C day that starts with one, X weekday that ends in one.
_ONE_DAY = r"(?:Y?(?:M[ND]|NM|NN|D)Y?(?:W(?!WW)|V)?|Y?M?[NF]W(?!WW)|W[NDF]|YF|F[YV])"
_SPLIT_DATE = re.compile(rf"(?:O|{_ONE_DAY}[RLX]|F[RX])(?:{_ONE_DAY}|F)|{_ONE_DAY}CW?|NW(?!WW)|{_ONE_DAY}|YM|MY")
_ROW_OF_FRAGMENTS = re.compile("[A-Z][A-Z]+")
_RANGE_MARKS = "-~～〜–—―→"
# As long as 「2027 Wednesday」.
_LONGEST_FRAGMENT = 14


def complete_dates(page: Page, lines: Lines) -> None:
    read_mondays(lines.all)
    letters = "".join(map(_letter, lines.all))
    in_calendar = mark_calendars(lines.all, letters)
    if in_calendar:
        letters = "".join(["." if index in in_calendar else letter for index, letter in enumerate(letters)])
    for row in _ROW_OF_FRAGMENTS.finditer(letters):
        position = row.start()
        while match := _SPLIT_DATE.search(letters, position, row.end()):
            run = lines.all[match.start() : match.end()]
            position = match.end() if len(run) > 1 and _join(run, match[0]) else match.start() + 1
    for mark in re.finditer("[WR]", letters):
        lines.all[mark.start()].is_all_date = True
    read_bare_days(page, lines)
    join_range_ends(lines.all)


def _letter(line: Line) -> str:
    text = line.text
    if line.is_caption or (line.caption and names_month(line.caption)):
        return "."
    if len(text) <= _LONGEST_FRAGMENT and (match := _FRAGMENT.fullmatch(text)):
        return match.lastgroup or "."
    if line.is_all_date and line.mentions[0].kind in (Kind.DAY, Kind.BARE_DAY):
        return "C" if text[0] in _RANGE_MARKS else "O" if text[-1] in _RANGE_MARKS else "D"
    return "."


def _join(run: list[Line], letters: str) -> bool:
    """Make the first line of the run speak for all of it, if the page shows them as one date."""
    if letters[0] in "YMN" and _rowspan(run[0]) not in ("1", _rowspan(run[1])):
        return False  # A month's cell that spans rows heads them all, and is no part of the first one's day.
    if len({line.field is Field.BOOKING for line in run}) > 1:
        return False  # 4/1～ under 申込, and the event's day in the next cell.
    first, last = run[0].node, run[-1].nodes[-1]
    around = common_ancestor(first, last)
    spare_texts = around.end - around.start - (last.end - first.start)
    in_one_row = around.label == "tr" and (letters.endswith("W") or run[0].caption == "月")
    is_range = not set(letters).isdisjoint("ROCXL")
    if spare_texts > 1 and not in_one_row and letters not in ("NW", "DW", "FW") and not is_range:
        return False
    if "NN" in letters and not (set(letters) & set("WVY") or run[0].caption == "月"):
        return False
    words = [_worded(line.text, letters, place) for place, line in enumerate(run)]
    if letters[0] == "W":
        words.reverse()
    if (year := max(letters.rfind("V"), letters.rfind("Y"))) > 0 and not is_range:
        words = [words[year][:4] + "年", *words[:year], words[year][4:].strip("年."), *words[year + 1 :]]
    if not run[0].read_as(" ".join(words)):
        return False
    for line in run[1:]:
        line.phrase, line.is_all_date = None, True
    return True


def _rowspan(line: Line) -> str:
    return line.cell.element.get("rowspan", "1")


def _worded(text: str, letters: str, place: int) -> str:
    if letters[place] == "R":
        return "～"
    if letters[place] == "F":
        return text.replace(".", "月") + "日"
    if letters[place] != "N":
        return text
    after = letters[place + 1 : place + 2]
    return text + ("月" if after == "N" else "" if after == "M" else "日")
