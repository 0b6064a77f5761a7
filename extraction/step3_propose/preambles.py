"""The place and the hour that a list states once, between its heading and its first record."""

from extraction.page import HEADED
from extraction.step1_parse.lines import Field, Line, Lines
from extraction.step3_propose.blocks import Block
from extraction.step5_label.cues import VENUE_THRESHOLD
from extraction.step5_label.pieces import pieces_of

# A preamble is a few sentences and captions, and perhaps a table's header.
_LONGEST_PREAMBLE = 16


def share_preamble(blocks: list[Block], lines: Lines, taken: set[Line]) -> None:
    """Give each record those lines of the preamble that say only what it does not."""
    for line in _preamble(blocks[0], lines, taken):
        fields = {part.field for part in line.parts} if line.parts else {line.field}
        has_venue = Field.VENUE in fields
        if has_venue or (Field.TIME in fields and line.has_time):
            for block in blocks:
                is_timed = line.has_time and any(own.has_time for own in block.lines)
                if not is_timed and not (has_venue and _is_placed(block)):
                    block.shared = [*block.shared, line]


def _preamble(first: Block, lines: Lines, taken: set[Line]) -> list[Line]:
    """Nothing, unless a heading comes before any other day: the lines may then be another event's."""
    start = min(first.anchor.index, first.lines[0].index)
    before = lines.all[max(start - _LONGEST_PREAMBLE, 0) : start]
    for place in reversed(range(len(before))):
        line = before[place]
        if line.node.marks & HEADED and not line.is_caption:
            return [line for line in before[place + 1 :] if not line.is_caption]
        if line.dating or line in taken:
            break
    return []


def _is_placed(block: Block) -> bool:
    return any(piece.as_venue >= VENUE_THRESHOLD for line in block.lines for piece in pieces_of(line))
