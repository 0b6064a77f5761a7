"""What step 3 proposes: blocks that may each be one event, grouped into regions that stand or fall together."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

from extraction.page import HEADED, INLINE_TAGS, LINKED, Node
from extraction.step1_parse.lines import Field, Line, Piece
from extraction.step5_label.pieces import pieces_of

# A record's name stands among its first lines. The bound keeps nested candidates from costing more than the page.
_NAME_REACH = 14
NO_NAME = -10.0
_SESSION_NUMBER = re.compile(r"第?(\d\d?)[回日]目?")
_LONGEST_COURSE = 12


class Layout(StrEnum):
    SIBLINGS = "similar siblings"
    TITLE_FIRST = "runs of siblings, each from a title"
    DATE_FIRST = "runs of siblings, each from a date"
    ROWS = "table rows"
    CELLS = "cells under a row of days"
    ALONE = "one record alone"


@dataclass(slots=True, eq=False)
class Block:
    nodes: list[Node]
    lines: list[Line]
    anchor: Line
    # Lines that it shares with other blocks, such as a day's cell.
    shared: list[Line] = field(default_factory=list)
    # The last day's line, for a cell that spans several days' columns.
    until: Line | None = None
    # The name, where finding the block meant finding it.
    title: Piece | None = None


@dataclass(slots=True, eq=False)
class Region:
    layout: Layout
    node: Node
    blocks: list[Block]


def best_name(lines: list[Line]) -> float:
    return max((piece.as_name for line in lines[:_NAME_REACH] for piece in pieces_of(line)), default=NO_NAME)


def are_sessions(blocks: list[Block]) -> bool:
    """第1回, 第2回 … with no place or page of their own are one course's days."""
    if not 2 <= len(blocks) <= _LONGEST_COURSE:
        return False
    if any(line.field is Field.VENUE or line.node.marks & (LINKED | HEADED) for x in blocks for line in x.lines[:8]):
        return False
    numbers = [_SESSION_NUMBER.fullmatch(block.lines[0].text) for block in blocks]
    return all(number and int(number[1]) == place for place, number in enumerate(numbers, 1))


class Trails:
    """Numbers each path of block tags from the root: lines with one trail fill the same place in their records."""

    def __init__(self) -> None:
        self._of_node: dict[Node, int] = {}
        self._numbers: dict[tuple[int, str], int] = {}

    def of(self, line: Line) -> int:
        unknown = []
        node = line.node.parent
        while node and node not in self._of_node:
            unknown.append(node)
            node = node.parent
        trail = self._of_node[node] if node else 0
        for node in reversed(unknown):
            if node.label not in INLINE_TAGS:
                trail = self._numbers.setdefault((trail, node.label), len(self._numbers) + 1)
            self._of_node[node] = trail
        return trail
