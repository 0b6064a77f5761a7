"""Groups a region's pieces by the slots that `trees.alignment` gives their texts."""

from collections import defaultdict

from extraction.step1_parse.lines import Piece
from extraction.step3_propose import Block
from extraction.trees.alignment import align


def slots_of(blocks: list[Block], pieces: list[list[Piece]]) -> list[list[Piece]]:
    """`pieces` has each block's, in reading order. A text that was cut into several fills as many slots."""
    slots: dict[tuple[int, int], list[Piece]] = defaultdict(list)
    for block, numbers, of_block in zip(blocks, align([block.nodes for block in blocks]), pieces, strict=True):
        texts = [text for node in block.nodes for text in range(node.start, node.end)]
        slot_of_text = dict(zip(texts, numbers, strict=True))
        before, place = None, 0
        for piece in of_block:
            before, place = piece.node, place + 1 if piece.node is before else 0
            if (number := slot_of_text.get(piece.node.start)) is not None:
                slots[number, place].append(piece)
    return list(slots.values())
