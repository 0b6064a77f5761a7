"""What step 3 proposes: blocks that may each be one event, grouped into regions that stand or fall together."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

from extraction import lexicon
from extraction.dates import Kind
from extraction.page import HEADED, INLINE_TAGS, LINKED, Node
from extraction.step1_parse.lines import Field, Line, Piece
from extraction.step5_label.cues import NAME_THRESHOLD
from extraction.step5_label.pieces import pieces_of

# A record's name stands among its first lines. The bound keeps nested candidates from costing more than the page.
_NAME_REACH = 14
# What kind of record it is shows in fewer still.
OPENING_LINES = 8
NO_NAME = -10.0
_SESSION_NUMBER = re.compile(r"(?!\d+日$)第?(\d\d?)[回日]目?")
_NTH_DAY = re.compile(r"\W*(?:第?[\d一二三]日目|day ?\d)\W*", re.IGNORECASE)
_CURTAIN = re.compile("開演|start", re.IGNORECASE)
# A year of monthly lessons.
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


def best_name(lines: list[Line], reach: int = _NAME_REACH) -> float:
    best = NO_NAME
    for line in lines[:reach]:
        for piece in pieces_of(line):
            if piece.as_name > best:
                best = piece.as_name
    return best


def has_name(lines: list[Line], reach: int = _NAME_REACH) -> bool:
    for line in lines[:reach]:
        for piece in pieces_of(line):
            if piece.as_name >= NAME_THRESHOLD:
                return True
    return False


def names_its_event(lines: list[Line]) -> bool:
    """Whether a whole record has a name, or at least a kind of event and nothing else."""
    if has_name(lines):
        return True
    pieces = [piece for line in lines[:OPENING_LINES] for piece in pieces_of(line)]
    return len(pieces) == 1 and lexicon.may_name_alone(pieces[0].text)


def is_day_label(line: Line) -> bool:
    return line.phrase is not None and line.phrase.mentions[0].kind is Kind.BARE_DAY


def gives_curtain_time(line: Line) -> bool:
    return line.has_time and _CURTAIN.search(line.text) is not None


def are_sessions(blocks: list[Block]) -> bool:
    """第1回, 第2回 … with no name, place or page of their own are one course's days."""
    if not 2 <= len(blocks) <= _LONGEST_COURSE:
        return False
    if all(counts_days(block.anchor) or counts_days(block.lines[0]) for block in blocks):
        return True
    openings = (line for block in blocks for line in block.lines[:OPENING_LINES])
    if any(line.field in (Field.VENUE, Field.NAME) or line.node.marks & (LINKED | HEADED) for line in openings):
        return False
    numbers = [_SESSION_NUMBER.fullmatch(_with_unit(block.lines[0])) for block in blocks]
    return all(number and int(number[1]) == place for place, number in enumerate(numbers, 1))


def counts_days(line: Line) -> bool:
    """「2日目 7月25日(日)」, with no name beside it."""
    may_count = "日目" in line.text or line.text[:3].lower() == "day"
    return may_count and all(_NTH_DAY.fullmatch(piece.text) for piece in pieces_of(line))


def _with_unit(line: Line) -> str:
    return f"{line.text}回" if line.caption in ("回", "回数") and line.text.isdecimal() else line.text


class Trails:
    """Numbers each path of block tags from the root: lines with one trail fill the same place in their records."""

    def __init__(self) -> None:
        self._of_node: dict[Node, int] = {}
        self._numbers: dict[tuple[int, str], int] = {}

    def of(self, line: Line) -> int:
        node = line.node.parent
        if node in self._of_node:
            return self._of_node[node]
        unknown = []
        while node and node not in self._of_node:
            unknown.append(node)
            node = node.parent
        trail = self._of_node[node] if node else 0
        for node in reversed(unknown):
            if node.label not in INLINE_TAGS:
                trail = self._numbers.setdefault((trail, node.label), len(self._numbers) + 1)
            self._of_node[node] = trail
        return trail
