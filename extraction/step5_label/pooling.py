"""Lets the pieces of each slot correct one another's scores, and weighs each piece's place in its record."""

from collections.abc import Iterator

from extraction.page import HEADED, lowest_holder
from extraction.shares import mean, most
from extraction.step1_parse.lines import Line, Piece
from extraction.step3_propose import Region
from extraction.step4_align.slots import slots_of
from extraction.step5_label.cues import CUED_NAME, NAME_THRESHOLD, RULED_OUT, VENUE_THRESHOLD
from extraction.step5_label.pieces import pieces_of
from extraction.step5_label.svm_votes import add_votes
from extraction.svm.model import Model

# How much of a piece's score comes from its slot, once the slot has this many pieces to speak of.
_SLOT_SHARE = 0.5
_LEAST_POOL = 3
# A full column of a table is surer to hold one kind of thing.
_COLUMN_SHARE = 0.8
# A slot that says the same in most records holds a caption, a category or the host, and not their names.
_COST_OF_REPETITION = 2.0
_LONGEST_CATEGORY = 10
# Names come early: each possible name that stands before a piece counts against it, up to a point.
_COST_OF_COMING_LATER = 0.6
_MOST_EARLIER_NAMES = 4
# The alt of a picture among a record's first pieces vouches for a text that it repeats.
_BONUS_FOR_ECHO, _PICTURE_REACH = 1.0, 3
# One very sure venue must not carry its whole slot.
_SUREST_VENUE = 3.0
# Among venues, only a sentence, a price or a badge scores under this.
_LEAST_ODD_VENUE = -0.8
# The cost takes a venue known by its ending alone under the threshold, and spares one with a caption or a mark.
_LEAST_SHARE_WITH_VENUE, _COST_OF_A_RARE_VENUE = 0.2, 1.5
# Enough to outweigh coming second, for a heading that meets the date this many levels further in.
_BONUS_FOR_NEARNESS, _CARD_DEPTH = 1.5, 3


def label_regions(regions: list[Region], model: Model | None) -> Iterator[list[list[Piece]]]:
    """For each region, each block's pieces with their final scores."""
    pieces = [
        [[piece for line in block.lines for piece in pieces_of(line)] for block in region.blocks] for region in regions
    ]
    if model:  # One call for the whole page, since each has a fixed cost.
        add_votes([of_block for of_region in pieces for of_block in of_region], model)
    return map(_pooled, regions, pieces)


def _pooled(region: Region, pieces: list[list[Piece]]) -> list[list[Piece]]:
    if len(pieces) >= _LEAST_POOL:
        slots = [slot for slot in slots_of(region.blocks, pieces) if len(slot) >= _LEAST_POOL]
        for slot in slots:
            _pool(slot, len(pieces))
        _mark_categories(slots, len(pieces))
    _doubt_rare_venues(pieces)
    for block, of_block in zip(region.blocks, pieces, strict=True):
        if len(of_block) > 1:
            _weigh_order(of_block)
            _weigh_nearness(of_block, block.anchor)
    return pieces


def _pool(slot: list[Piece], records: int) -> None:
    # A badge that strays into the titles' slot says nothing of the others, and they say nothing of it.
    voters = [piece for piece in slot if piece.as_name > RULED_OUT] or slot
    as_name = mean([piece.as_name for piece in voters])
    as_venue = mean([min(piece.as_venue, _SUREST_VENUE) if piece.field is None else 0 for piece in slot])
    repetition = _COST_OF_REPETITION * max(0.0, 1 - 2 * _variety(slot)) if len(slot) >= records / 2 else 0
    share = _COLUMN_SHARE if slot[0].line.block.label == "td" and len(slot) == records else _SLOT_SHARE
    for piece in voters:
        piece.as_name += share * (as_name - piece.as_name)
        piece.standing -= repetition
    for piece in slot:
        if RULED_OUT < piece.as_venue < as_venue:
            piece.as_venue += _SLOT_SHARE * (as_venue - piece.as_venue)
    if as_venue > 0 and most([piece.as_venue >= VENUE_THRESHOLD for piece in slot]):
        for piece in slot:  # Among venues, a house's name needs no cue of its own.
            if piece.as_venue > _LEAST_ODD_VENUE and piece.as_name < CUED_NAME:
                piece.as_venue = max(piece.as_venue, VENUE_THRESHOLD)


def _variety(slot: list[Piece]) -> float:
    return len({piece.text for piece in slot}) / len(slot)


def _mark_categories(slots: list[list[Piece]], records: int) -> None:
    """Each site has its own words for kinds of event. They recur, beside a slot of names that do not."""
    usual = [slot for slot in slots if len(slot) >= records / 2 and mean([x.as_name for x in slot]) >= NAME_THRESHOLD]
    if len(usual) < 2:
        return
    widest = max(map(_variety, usual))
    for slot in usual:
        if 2 * _variety(slot) <= widest and all(len(piece.text) <= _LONGEST_CATEGORY for piece in slot):
            for piece in slot:
                piece.is_label = True
                piece.standing -= _COST_OF_REPETITION


def _doubt_rare_venues(pieces: list[list[Piece]]) -> None:
    """A list gives its venues or does not. Where few records seem to, those are bands, sponsors and the like."""
    seeming = [found for of_block in pieces if (found := [p for p in of_block if p.as_venue >= VENUE_THRESHOLD])]
    if len(seeming) < _LEAST_SHARE_WITH_VENUE * len(pieces):
        for piece in (piece for found in seeming for piece in found):
            piece.as_venue -= _COST_OF_A_RARE_VENUE


def _weigh_order(pieces: list[Piece]) -> None:
    pictured = {piece.text for piece in pieces[:_PICTURE_REACH] if piece.line.is_picture}
    earlier = 0
    for piece in pieces:
        if piece.as_name < NAME_THRESHOLD or piece.line.is_picture:
            continue
        piece.standing += _BONUS_FOR_ECHO * (piece.text in pictured)
        piece.standing -= _COST_OF_COMING_LATER * min(earlier, _MOST_EARLIER_NAMES)
        earlier += 1


def _weigh_nearness(pieces: list[Piece], anchor: Line) -> None:
    """Of a section's heading and the heading in the card that holds the date, the card's is the name."""
    headed = [piece for piece in pieces if piece.node.marks & HEADED and piece.as_name >= NAME_THRESHOLD][
        :_MOST_EARLIER_NAMES
    ]
    if len(headed) > 1:
        depths = [lowest_holder(piece.node, anchor.node).depth for piece in headed]
        for piece, depth in zip(headed, depths, strict=True):
            piece.standing += _BONUS_FOR_NEARNESS * (
                depth >= depths[0] + _CARD_DEPTH and piece.as_name >= headed[0].as_name
            )
