"""A calendar's view of one day: a heading such as 「5月8日のイベント」 or 「本日の催し」, over undated names."""

import re
from itertools import takewhile

from extraction import lexicon
from extraction.page import FOOTER, HEADED, LINKED, NAVIGATION, Node
from extraction.step1_parse.lines import Line, Lines
from extraction.step1_parse.outline import heading_element
from extraction.step3_propose.blocks import Block, Layout, Region

# A home page gives the day on a line of its own, under such a heading.
_OF_TODAY = re.compile("(?:本日|今日|きょう|明日)の(?:イベント|行事|予定|催し|公演)")
# A city's busiest day has fewer lines.
_MOST_LINES = 400
# A heading's wrapper may hold links to the days before and after, but no more texts than these.
_WRAPPER_TEXTS = 4


def day_views(dated: list[Line], lines: Lines) -> list[Region]:
    return [_view(day, heading_element(line), lines) for day in dated if (line := _heading_of_view(day, lines))]


def _heading_of_view(day: Line, lines: Lines) -> Line | None:
    if len(day.mentions) != 1:
        return None
    if day.node.marks & HEADED and lexicon.OF_THE_DAY.match(day.text, day.mentions[0].end):
        return day
    above = lines.all[max(day.index - 1, 0)]
    return above if day.is_all_date and above.node.marks & HEADED and _OF_TODAY.match(above.text) else None


def _view(day: Line, heading: Node, lines: Lines) -> Region:
    section = heading
    while section.parent and section.end - heading.end <= _WRAPPER_TEXTS and section.label not in ("main", "section"):
        section = section.parent

    def is_under(line: Line) -> bool:
        ends_section = line.node.marks & HEADED and line.block.label <= heading.label
        says_none = line.index == day.index + 1 and "ません" in line.text and not line.node.marks & LINKED
        return not (ends_section or says_none or line.dating or line.node.marks & (NAVIGATION | FOOTER))

    following = lines.all[day.index + 1 : min(lines.span(section).stop, day.index + _MOST_LINES)]
    under = [day, *takewhile(is_under, following)]
    return Region(Layout.DATE_FIRST, section, [Block([line.node for line in under], under, day)])
