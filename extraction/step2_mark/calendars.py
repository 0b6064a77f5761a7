"""Finds a calendar's days: bare numbers that count through a month. Linear in the lines."""

import re
from typing import NamedTuple

from extraction.dates import Kind, Mention, scan
from extraction.page import common_ancestor
from extraction.step1_parse.lines import Field, Line

_LEADING_NUMBER = re.compile(r"(\d\d?)(?:日|(?=$|[\s(（]|[^\d:：時月年/.,\-回歳名人円階期部]))")
_WEEK = "月火水木金土日"
_ENGLISH_WEEK = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_SHORTEST_MONTH, _LONGEST_MONTH = 28, 31
# Six weeks. A longer run of days is several months, and no grid with its neighbours' days.
_LARGEST_GRID = 42
# A day's number lies no deeper than this in its cell.
_NUMBER_DEPTH = 5


class _Number(NamedTuple):
    line: Line
    day: int
    end: int  # Of the number in the line's text.


def mark_calendars(lines: list[Line], letters: str) -> set[int]:
    """Date each calendar's days, and return the indexes of those under a row of weekdays.

    `letters` has N for each line that is a number alone, and W for a weekday.
    """
    marked: set[int] = set()
    if "W" * len(_WEEK) not in letters and letters.count("N") < _SHORTEST_MONTH:
        return marked
    weeks = {match.end(): lines[match.start()] for match in re.finditer("W{7}", letters)}
    first_weekday: Line | None = None
    run: list[_Number] = []
    for line in lines:
        if line.index in weeks:
            marked |= _mark_month(run, first_weekday)
            first_weekday, run = weeks[line.index], []
        is_alone = letters[line.index] == "N"
        if not (is_alone or first_weekday) or not (match := _LEADING_NUMBER.match(line.text)):
            continue
        if line.field is Field.OTHER:
            continue
        if first_weekday and run and line.node.start >= common_ancestor(first_weekday.node, run[0].line.node).end:
            marked |= _mark_month(run, first_weekday)
            first_weekday, run = None, []
            continue
        day, before = int(match[1]), run[-1].day if run else 0
        if day == before + 1 or (day == 1 and before >= _SHORTEST_MONTH):
            run.append(_Number(line, day, match.end()))
        elif len(run) < 2 or (day == 1 and is_alone):
            marked |= _mark_month(run, first_weekday)
            run = [_Number(line, day, match.end())]
    return marked | _mark_month(run, first_weekday)


def _mark_month(run: list[_Number], first_weekday: Line | None) -> set[int]:
    days = [number.day for number in run]
    if 1 not in days or not _SHORTEST_MONTH <= max(days[days.index(1) :]) <= _LONGEST_MONTH:
        return set()
    if first_weekday is None and (len(days) > _LARGEST_GRID or run[0].line.field is not None):
        return set()
    shift = 0 if days[0] == 1 else -1
    for place, (line, day, end) in enumerate(run):
        shift += day == 1 and place > 0
        rest = line.text[end:]
        if not (line.mentions and line.mentions[0].has_weekday):
            line.date_text = f"{day}日{_weekday_of_column(line, first_weekday)} {rest}".strip()
            line.phrase = scan(line.date_text)
            line.mentions = (Mention(0, end, Kind.BARE_DAY), *[m for m in line.mentions if m.start >= end])
            line.is_all_date = not rest
        line.month_shift = shift if len(days) <= _LARGEST_GRID else 0
    return {number.line.index for number in run} if first_weekday else set()


def _weekday_of_column(line: Line, first_weekday: Line | None) -> str:
    cell = line.node
    while cell.parent and cell.parent.label != "tr" and cell.depth > line.node.depth - _NUMBER_DEPTH:
        cell = cell.parent
    row = cell.parent
    if first_weekday is None or row is None or row.label != "tr" or len(row.children) != len(_WEEK):
        return ""
    word = first_weekday.text.strip("(（[［ ").lower()
    first = _WEEK.index(word[0]) if word[0] in _WEEK else _ENGLISH_WEEK.index(word[:3])
    return f"({_WEEK[(first + row.children.index(cell)) % len(_WEEK)]})"
