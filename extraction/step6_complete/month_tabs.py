"""Months in a row of tabs or buttons, which a script turns. The last of them does not head what follows."""

import re
from bisect import bisect_left
from collections import defaultdict

from extraction.dates import Kind
from extraction.links import href_around
from extraction.page import HEADED, LINKED, STRESSED, Node, widest_holder
from extraction.step1_parse.hints import own_name
from extraction.step1_parse.lines import Dating, Line, Lines
from extraction.step3_propose.blocks import is_day_label

# Last month, this one and the next, or up to a year's, perhaps between two arrows.
_FEWEST_TABS, _MOST_TEXTS, _ARROWS = 3, 40, 2
_CHOSEN = re.compile(r"(?<![a-z])(?:active|current|selected|now|on)(?![a-z])")


class MonthTabs:
    def __init__(self, lines: Lines) -> None:
        # The tabs that do not head the lines right after them.
        self.idle: set[Line] = set()
        # Where each tab has a panel in the page: the panel's first date, and its tab.
        self.panels: dict[Line, Line] = {}
        rows: dict[Node, list[Line]] = defaultdict(list)
        for line in lines.all:
            if line.mentions and _may_be_tab(line) and (row := _holder(line).parent):
                rows[row].append(line)
        for row, tabs in rows.items():
            if _holds_only(row, tabs, lines):
                self._read(row, tabs, lines)

    def _read(self, row: Node, tabs: list[Line], lines: Lines) -> None:
        self.idle.update(tabs)
        firsts = _first_days_of_panels(row, lines)
        if len(firsts) == len(tabs):
            self.panels.update(zip(firsts, tabs, strict=True))
            return
        shown = list(filter(_is_marked, tabs)) or [tab for tab in tabs if tab.mentions[0].year]
        if len(shown) == 1:
            self.idle.remove(shown[0])


def _holder(line: Line) -> Node:
    return widest_holder(line.node, line.nodes[-1])


def _may_be_tab(line: Line) -> bool:
    if line.mentions[0].kind is not Kind.MONTH or line.mentions[0].start or line.dating >= Dating.PLAIN:
        return False
    return not line.node.marks & LINKED or (href_around(line.node) or "#").startswith("#")


def _holds_only(row: Node, tabs: list[Line], lines: Lines) -> bool:
    if len(tabs) < _FEWEST_TABS or row.label == "tr" or row.end - row.start > _MOST_TEXTS:
        return False
    inside = lines.within(row)
    is_bare = len(inside) <= len(tabs) + _ARROWS and all(line.dating < Dating.PLAIN for line in inside)
    return is_bare and not all(tab.node.marks & HEADED for tab in tabs)


def _first_days_of_panels(row: Node, lines: Lines) -> list[Line]:
    """The panels follow the row, alone or in one wrapper."""
    inside = lines.within(row)
    row = widest_holder(inside[0].node, inside[-1].nodes[-1])
    siblings = row.parent.children if row.parent else []
    after = bisect_left(siblings, row.end, key=lambda node: node.start)
    panels = siblings[after : after + _MOST_TEXTS]
    firsts = []
    for panel in panels[0].children if len(panels) == 1 else panels:
        first = next((line for line in lines.within(panel, _MOST_TEXTS) if line.dating >= Dating.PLAIN), None)
        if first and panel.label in ("div", "section", "ul", "table"):
            firsts.append(first)
    return firsts if all(map(is_day_label, firsts)) else []


def _is_marked(tab: Line) -> bool:
    holder = _holder(tab)
    is_current = holder.element.get("aria-selected") == "true" or "aria-current" in holder.element.attrib
    return bool(is_current or tab.nodes[-1].marks & (STRESSED | HEADED) or _CHOSEN.search(own_name(holder)))
