"""Steps 4 and 5: align a region's records into slots, and let each slot's pieces correct one another's labels."""

from collections import Counter, defaultdict
from statistics import fmean

from extraction.page import HEADED, Node, common_ancestor
from extraction.step1_parse.lines import Field, Line, Piece
from extraction.step3_propose import Block, Region
from extraction.step5_label.cues import LEAST_ODD_NAME, NAME_THRESHOLD, VENUE_THRESHOLD
from extraction.step5_label.pieces import pieces_of
from extraction.svm.model import Model
from extraction.trees.alignment import align

# How much of a piece's score comes from its slot, once the slot has this many pieces to speak of.
_SLOT_SHARE = 0.5
_LEAST_POOL = 3
# A slot that says the same in most records holds a caption, a category or the host, and not their names.
_COST_OF_REPETITION = 2.0
# Names come early: each possible name that stands before a piece counts against it, up to a point.
_COST_OF_COMING_LATER = 0.6
_MOST_EARLIER_NAMES = 4
# A picture's alt that repeats a text vouches for it as the name.
_BONUS_FOR_ECHO = 1.0
# The SVM sees a record's first pieces only, and a name that leads its rivals by this much needs no second opinion.
_SVM_REACH, _SURE_LEAD = 10, 2.0
# On a new site the odds of a name or a venue are even a little under a margin of 0, so the vote counts from there.
_NEUTRAL_NAME, _NEUTRAL_VENUE = -0.4, -0.4
# The SVM's vote is worth about as much as one strong cue, and never more. Fewer cues speak of venues.
_LARGEST_VOTE, _VENUE_VOTE_WEIGHT = 1.5, 1.5
# The cost takes a venue known by its ending alone under the threshold, and spares one with a caption or a mark.
_LEAST_SHARE_WITH_VENUE, _COST_OF_A_RARE_VENUE = 0.2, 1.5
_OPEN_FIELDS = (None, Field.CONTENT, Field.DATE, Field.TIME)
# Enough to outweigh coming second.
_BONUS_FOR_NEARNESS = 1.5


def label_region(region: Region, model: Model | None) -> list[list[Piece]]:
    """Each block's pieces, with their scores pooled."""
    pieces = [[piece for line in block.lines for piece in pieces_of(line)] for block in region.blocks]
    if model:
        _relabel([piece for of_block in pieces for piece in _in_doubt(of_block)], model)
    if len(pieces) >= _LEAST_POOL:
        for slot in _slots(region.blocks, pieces):
            _pool(slot, len(pieces))
    _doubt_rare_venues(pieces)
    for block, of_block in zip(region.blocks, pieces, strict=True):
        _weigh_order(of_block)
        _weigh_nearness(of_block, block.anchor)
    return pieces


def _in_doubt(pieces: list[Piece]) -> list[Piece]:
    """The pieces whose role the cues leave open. Captions and plain titles spare the SVM most of its work."""
    open_ = [p for p in pieces[:_SVM_REACH] if p.field in _OPEN_FIELDS and not p.is_label and not p.line.is_picture]
    best = max((piece.as_name for piece in open_), default=0)
    rivals = [piece for piece in open_ if piece.as_name >= max(best - _SURE_LEAD, LEAST_ODD_NAME - 1)]
    if len(rivals) == 1 and best >= NAME_THRESHOLD + 1:
        rivals = []
    if any(piece.field is Field.VENUE for piece in pieces):
        return rivals
    return [p for p in open_ if p in rivals or (p.as_venue > -1 and p.as_name < best)]


def _relabel(pieces: list[Piece], model: Model) -> None:
    texts = list(dict.fromkeys(piece.text.strip("()（）") for piece in pieces))
    scores = dict(zip(texts, model.scores(texts) if texts else (), strict=True))
    for piece in pieces:
        margins = scores[piece.text.strip("()（）")]
        piece.as_name += _vote(margins.name - _NEUTRAL_NAME)
        piece.as_venue += _vote(margins.venue - _NEUTRAL_VENUE) * (_VENUE_VOTE_WEIGHT if piece.as_venue >= 0 else 0.5)


def _vote(margin: float) -> float:
    return max(-_LARGEST_VOTE, min(margin, _LARGEST_VOTE))


def _slots(blocks: list[Block], pieces: list[list[Piece]]) -> list[list[Piece]]:
    slots: dict[tuple[int, int], list[Piece]] = defaultdict(list)
    for block, numbers, of_block in zip(blocks, align([block.nodes for block in blocks]), pieces, strict=True):
        texts = (text for node in block.nodes for text in range(node.start, node.end))
        slot_of_text = dict(zip(texts, numbers, strict=True))
        seen: Counter[Node] = Counter()
        for piece in of_block:
            if (number := slot_of_text.get(piece.node.start)) is not None:
                slots[number, seen[piece.node]].append(piece)
                seen[piece.node] += 1
    return [slot for slot in slots.values() if len(slot) >= _LEAST_POOL]


def _pool(slot: list[Piece], records: int) -> None:
    # A badge that strays into the titles' slot says nothing of the others, and they say nothing of it.
    voters = [piece for piece in slot if piece.as_name > -3] or slot
    as_name, as_venue = (
        fmean(piece.as_name for piece in voters),
        fmean(min(p.as_venue, 3) * (p.field is None) for p in slot),
    )
    variety = len({piece.text for piece in slot}) / len(slot)
    repetition = _COST_OF_REPETITION * max(0.0, 1 - 2 * variety) if len(slot) >= records / 2 else 0
    for piece in voters:
        piece.as_name += _SLOT_SHARE * (as_name - piece.as_name)
        piece.standing -= repetition
    for piece in slot:
        piece.as_venue += _SLOT_SHARE * (as_venue - piece.as_venue) * (-3 < piece.as_venue < as_venue)


def _doubt_rare_venues(pieces: list[list[Piece]]) -> None:
    """A list gives its venues or does not. Where few records seem to, those are bands, sponsors and the like."""
    seeming = [found for of_block in pieces if (found := [p for p in of_block if p.as_venue >= VENUE_THRESHOLD])]
    if len(seeming) < _LEAST_SHARE_WITH_VENUE * len(pieces):
        for piece in (piece for found in seeming for piece in found):
            piece.as_venue -= _COST_OF_A_RARE_VENUE


def _weigh_order(pieces: list[Piece]) -> None:
    pictured = {piece.text for piece in pieces[:3] if piece.line.is_picture}
    earlier = 0
    for piece in pieces:
        if piece.as_name < NAME_THRESHOLD or piece.line.is_picture:
            continue
        piece.standing += _BONUS_FOR_ECHO * (piece.text in pictured)
        piece.standing -= _COST_OF_COMING_LATER * min(earlier, _MOST_EARLIER_NAMES)
        earlier += 1


def _weigh_nearness(pieces: list[Piece], anchor: Line) -> None:
    """Of a section's heading and the heading in the card that holds the date, the card's is the name."""
    headed = [piece for piece in pieces if piece.node.marks & HEADED and piece.as_name >= NAME_THRESHOLD][:4]
    if len(headed) > 1:
        depths = [common_ancestor(*sorted((p.node, anchor.node), key=lambda node: node.start)).depth for p in headed]
        for piece, depth in zip(headed, depths, strict=True):
            piece.standing += _BONUS_FOR_NEARNESS * (depth >= depths[0] + 3 and piece.as_name >= headed[0].as_name)
