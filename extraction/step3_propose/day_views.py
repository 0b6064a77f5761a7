"""A calendar's view of one day: a heading such as 「5月8日のイベント」, over names with no date of their own."""

from itertools import takewhile

from extraction import lexicon
from extraction.page import FOOTER, HEADED, LINKED, NAVIGATION
from extraction.step1_parse.lines import Line, Lines
from extraction.step1_parse.outline import heading_element
from extraction.step3_propose.blocks import Block, Layout, Region

# A city's busiest day has fewer lines.
_MOST_LINES = 400
# A heading's wrapper may hold links to the days before and after, but no more texts than these.
_WRAPPER_TEXTS = 4


def day_views(dated: list[Line], lines: Lines) -> list[Region]:
    return [_view(line, lines) for line in dated if line.node.marks & HEADED and _heads_day(line)]


def _heads_day(line: Line) -> bool:
    return len(line.mentions) == 1 and lexicon.OF_THE_DAY.match(line.text, line.mentions[0].end) is not None


def _view(day: Line, lines: Lines) -> Region:
    heading = section = heading_element(day)
    while section.parent and section.end - heading.end <= _WRAPPER_TEXTS and section.label not in ("main", "section"):
        section = section.parent

    def is_under(line: Line) -> bool:
        ends_section = line.node.marks & HEADED and line.block.label <= heading.label
        says_none = line.index == day.index + 1 and "ません" in line.text and not line.node.marks & LINKED
        return not (ends_section or says_none or line.dating or line.node.marks & (NAVIGATION | FOOTER))

    following = lines.all[day.index + 1 : min(lines.span(section).stop, day.index + _MOST_LINES)]
    under = [day, *takewhile(is_under, following)]
    return Region(Layout.DATE_FIRST, section, [Block([line.node for line in under], under, day)])
