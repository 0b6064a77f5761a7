"""Months in a row of buttons, which a script turns. Only one of them heads what follows."""

import re

from extraction.dates import Context, Kind
from extraction.page import HEADED, LINKED, STRESSED, widest_holder
from extraction.step1_parse.hints import own_name
from extraction.step1_parse.lines import Dating, Line, Lines

# Last month, this one and the next, or up to a year's, perhaps between two arrows.
_FEWEST_TABS, _MOST_TEXTS, _ARROWS = 3, 40, 2
_CHOSEN = re.compile(r"(?<![a-z])(?:active|current|selected|now|on)(?![a-z])")


def is_other_tab(line: Line, lines: Lines, above: Context) -> bool:
    """The month on show is the marked one, or else the one that the page has named, or else the middle one of three."""
    tabs = _row_of_tabs(line, lines)
    if not tabs:
        return False
    if len(marked := [tab for tab in tabs if _is_marked(tab)]) == 1:
        return line is not marked[0]
    return bool(above.month) or len(tabs) > _FEWEST_TABS or line is not tabs[1]


def _row_of_tabs(line: Line, lines: Lines) -> list[Line]:
    row = widest_holder(line.node, line.nodes[-1]).parent
    if row is None or row.label == "tr" or row.end - row.start > _MOST_TEXTS:
        return []
    inside = lines.within(row)
    tabs = [x for x in inside if x.mentions and x.mentions[0].kind is Kind.MONTH and not x.node.marks & LINKED]
    is_row = len(tabs) >= max(_FEWEST_TABS, len(inside) - _ARROWS) and all(x.dating < Dating.PLAIN for x in inside)
    return tabs if is_row else []


def _is_marked(tab: Line) -> bool:
    holder = widest_holder(tab.node, tab.nodes[-1])
    return bool(tab.nodes[-1].marks & (STRESSED | HEADED) or _CHOSEN.search(own_name(holder)))
