"""Dates that no single line spells out: split over elements, a calendar's bare numbers, or held in an attribute.

Each line gets one letter for the kind of fragment that it is, so that a pattern over letters finds the dates.
"""

import re

from extraction.dates import Kind, Mention, scan
from extraction.page import Node, Page, common_ancestor
from extraction.step1_parse.hints import nearest_hint
from extraction.step1_parse.lines import Field, Line, Lines

_WEEKDAY = r"(?:[月火水木金土日](?:曜日?)?(?:[・/]?(?:祝日?|休))?|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?)"
_MONTH = r"(?:\d{1,2} ?月|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?|\d{4} ?[./年] ?\d{1,2}月?)"
_FRAGMENT = re.compile(
    rf"(?P<N>\d\d?)|(?P<Y>(?:19|20)\d\d[年.]?)|[(（\[［]? ?(?P<W>{_WEEKDAY}) ?[)）\]］]?|(?P<M>{_MONTH})"
    rf"|(?P<R>[-~～〜–—―→▶]|から)|(?P<V>(?:19|20)\d\d ?{_WEEKDAY})|(?P<U>日)",
    re.IGNORECASE,
)
# N number, Y year, W weekday, M month, R range mark, V year and weekday, D day, O day that ends in a range mark,
# C day that starts with one.
_ONE_DAY = r"(?:Y?(?:M[ND]|NM|NN|D)Y?(?:W(?!WW)|V)?|Y?M?NW(?!WW)|W[ND])"
_SPLIT_DATE = re.compile(rf"(?:O|{_ONE_DAY}R){_ONE_DAY}|{_ONE_DAY}CW?|NW(?!WW)|{_ONE_DAY}|YM|MY")
_RANGE_MARKS = "-~～〜–—―→"
_LEADING_NUMBER = re.compile(r"(\d\d?)(?:日|(?=$|[\s(（]|[^\d:：時月年/.,\-回歳名人円階期部]))")
_BARE_NUMBERS = re.compile(r"\d\d?(?: ?[./~～〜・,、-] ?\d\d?){0,8}")
_WEEK = "月火水木金土日"
_ENGLISH_WEEK = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_DAY_HINT = re.compile(r"(?<![a-z])(?:day|date)(?!s)")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
# A month's run of day numbers is never shorter than February's.
_SHORTEST_MONTH = 28


def complete_dates(page: Page, lines: Lines) -> None:
    letters = "".join(map(_letter, lines.all))
    in_calendar = _mark_calendars(lines.all, letters)
    letters = "".join("." if index in in_calendar else letter for index, letter in enumerate(letters))
    position = 0
    while match := _SPLIT_DATE.search(letters, position):
        run = lines.all[match.start() : match.end()]
        position = match.end() if len(run) > 1 and _join(run, match[0]) else match.start() + 1
    for line, letter in zip(lines.all, letters, strict=True):
        if letter in "WR":
            line.is_all_date = True
        elif line.text[0].isdigit() and not line.is_all_date and _BARE_NUMBERS.fullmatch(line.text):
            if line.caption == "月":
                _set_date(line, f"{line.text}月")
            elif line.field is Field.DATE or (line.field is None and nearest_hint(line.node, _DAY_HINT)):
                _set_date(line, re.sub(r"[./]", "月", line.text) + "日")
    for time in page.times:
        if within := lines.within(time):
            _read_datetime(time, within[0])


def _letter(line: Line) -> str:
    text = line.text
    if line.is_caption:
        return "."
    if len(text) <= 14 and (match := _FRAGMENT.fullmatch(text)):
        return match.lastgroup or "."
    if line.is_all_date and line.mentions[0].kind in (Kind.DAY, Kind.BARE_DAY):
        return "C" if text[0] in _RANGE_MARKS else "O" if text[-1] in _RANGE_MARKS else "D"
    return "."


def _set_date(line: Line, text: str) -> bool:
    phrase = scan(text)
    if phrase.mentions:
        line.date_text, line.phrase, line.is_all_date = text, phrase, True
    return bool(phrase.mentions)


def _join(run: list[Line], letters: str) -> bool:
    """Make the first line of the run speak for all of it, if the page shows them as one date."""
    first, last = run[0].node, run[-1].nodes[-1]
    around = common_ancestor(first, last)
    spare_texts = around.end - around.start - (last.end - first.start)
    in_one_row = around.label == "tr" and (letters.endswith("W") or run[0].caption == "月")
    if spare_texts > 1 and not in_one_row and letters not in ("NW", "DW") and not set(letters) & set("ROC"):
        return False
    if "NN" in letters and not (set(letters) & set("WVY") or run[0].caption == "月"):
        return False
    words = [_worded(line.text, letters, place) for place, line in enumerate(run)]
    if letters[0] == "W":
        words.reverse()
    if (year := max(letters.rfind("V"), letters.rfind("Y"))) > 0 and not set(letters) & set("ROC"):
        words = [words[year][:4] + "年", *words[:year], words[year][4:].strip("年."), *words[year + 1 :]]
    if not _set_date(run[0], " ".join(words)):
        return False
    for line in run[1:]:
        line.phrase, line.is_all_date = None, True
    return True


def _worded(text: str, letters: str, place: int) -> str:
    if letters[place] != "N":
        return text
    after = letters[place + 1 : place + 2]
    return text + ("月" if after == "N" else "" if after == "M" else "日")


def _read_datetime(time: Node, line: Line) -> None:
    """The visible date wins: a machine-readable one only fills in for words that name no day of a month."""
    value = _ISO_DAY.match(time.element.get("datetime", ""))
    mentions = line.phrase.mentions if line.phrase else []
    is_whole_line = time.start <= line.node.start and line.nodes[-1].end <= time.end
    if value and is_whole_line and all(mention.kind is Kind.BARE_DAY for mention in mentions):
        _set_date(line, value[0])


def _mark_calendars(lines: list[Line], letters: str) -> set[int]:
    """Find each run of day numbers that counts through a month, and return the indexes of its lines."""
    marked: set[int] = set()
    weeks = {match.end(): lines[match.end() - 7] for match in re.finditer("W{7}", letters)}
    first_weekday: Line | None = None
    run: list[tuple[Line, int, int]] = []
    for line in lines:
        if line.index in weeks:
            marked |= _mark_month(run, first_weekday)
            first_weekday, run = weeks[line.index], []
        if not line.text[0].isdigit() or line.field is Field.OTHER or not (match := _LEADING_NUMBER.match(line.text)):
            continue
        if first_weekday is None and letters[line.index] != "N":
            continue
        if first_weekday and run and line.node.start >= common_ancestor(first_weekday.node, run[0][0].node).end:
            marked |= _mark_month(run, first_weekday)
            first_weekday, run = None, []
            continue
        day, before = int(match[1]), run[-1][1] if run else 0
        if day == before + 1 or (day == 1 and before >= _SHORTEST_MONTH):
            run.append((line, day, match.end()))
        elif len(run) < 2 or (day == 1 and letters[line.index] == "N"):
            marked |= _mark_month(run, first_weekday)
            run = [(line, day, match.end())]
    return marked | _mark_month(run, first_weekday)


def _mark_month(run: list[tuple[Line, int, int]], first_weekday: Line | None) -> set[int]:
    days = [day for _, day, _ in run]
    if 1 not in days or not _SHORTEST_MONTH <= max(days[days.index(1) :]) <= 31:
        return set()
    if first_weekday is None and (len(days) > 42 or any(line.field is not None for line, _, _ in run[:1])):
        return set()
    shift = 0 if days[0] == 1 else -1
    for place, (line, day, end) in enumerate(run):
        shift += day == 1 and place > 0
        rest = line.text[end:]
        if not (line.mentions and line.mentions[0].has_weekday):
            line.date_text = f"{day}日{_weekday_of_column(line, first_weekday)} {rest}".strip()
            line.phrase = scan(line.date_text)
            line.mentions = (Mention(0, end, Kind.BARE_DAY), *(m for m in line.mentions if m.start >= end))
            line.is_all_date = not rest
        line.month_shift = shift if len(days) <= 42 else 0
    return {line.index for line, _, _ in run} if first_weekday else set()


def _weekday_of_column(line: Line, first_weekday: Line | None) -> str:
    cell = line.node
    while cell.parent and cell.parent.label != "tr" and cell.depth > line.node.depth - 5:
        cell = cell.parent
    if first_weekday is None or cell.parent is None or cell.parent.label != "tr" or len(cell.parent.children) != 7:
        return ""
    word = first_weekday.text.strip("(（[［ ").lower()
    first = _WEEK.index(word[0]) if word[0] in _WEEK else _ENGLISH_WEEK.index(word[:3])
    return f"({_WEEK[(first + cell.parent.children.index(cell)) % 7]})"
