"""Which of an element's dated children may each lead a record, and whether the records then make a list."""

import re

from extraction.step1_parse.lines import Dating, Line, Piece
from extraction.step3_propose.blocks import OPENING_LINES, Block, Layout, are_sessions, is_day_label, names_its_event
from extraction.step3_propose.siblings import Sibling
from extraction.step5_label.cues import CUED_NAME, LEAST_ODD_NAME, VENUE_THRESHOLD
from extraction.step5_label.pieces import pieces_of

_WORD = re.compile(r"\w+")
# Two things may agree by chance. This many make a habit.
_HABIT = 3
# A few sections, each a heading and a date, are a list however differently they are built.
_MOST_SECTIONS = 4
# A calendar has many empty days, so a list needs names in only this share of its blocks.
_LEAST_SHARE_NAMED = 0.3
# No one event has this many sessions, each in a block of its own.
_SURELY_A_LIST = 20
# So many rows that each open with a bare day are a calendar, though most be empty.
_DAYS_OF_A_WEEK = 7


def leading_siblings(siblings: list[Sibling], is_usual: list[bool]) -> list[int]:
    """The places of those that are dated in the usual place, and of others that resemble them."""
    usual = [sibling for sibling, flag in zip(siblings, is_usual, strict=True) if flag]
    if not usual:
        return []
    model = usual[0]
    dated = [place for place, sibling in enumerate(siblings) if sibling.anchor]
    # Hand-editing moves a date about inside its record, so a wrapper of the same kind will do as well.
    is_wrapper = len(model.lines) > 1 and (len(usual) > 1 or model.tag in ("li", "tr", "article"))
    usual_form = _form(model.anchor or model.lines[0]) if len(usual) >= _HABIT else None
    are_sections = len(usual) == 1 and _follow_twin_headings(siblings, dated)

    def resembles(sibling: Sibling) -> bool:
        if are_sections or (is_wrapper and sibling.kind == model.kind):
            return True
        return usual_form is not None and sibling.anchor is sibling.lines[0] and _form(sibling.lines[0]) == usual_form

    return [place for place in dated if is_usual[place] or resembles(siblings[place])]


def _form(line: Line) -> str:
    """3/9(日) and 3/10(月) are written alike."""
    return _WORD.sub("0", line.text)


def _follow_twin_headings(siblings: list[Sibling], dated: list[int]) -> bool:
    if len(dated) > _MOST_SECTIONS:
        return False
    ranks = {siblings[place - 1].heading_rank if place else None for place in dated}
    return len(ranks) == 1 and None not in ranks


def is_list(layout: Layout, blocks: list[Block]) -> bool:
    """Dates with no names of their own are one event's sessions, unless they are a calendar's days or have places."""
    if len(blocks) < 2 or are_sessions(blocks) or _is_one_post(blocks) or _is_one_card(blocks):
        return False
    if len(blocks) >= _SURELY_A_LIST or all(block.anchor.month_shift is not None for block in blocks):
        return True
    if len(blocks) >= _DAYS_OF_A_WEEK and all(
        block.anchor.cell.label == "th" and is_day_label(block.anchor) for block in blocks
    ):
        return True
    if sum(names_its_event(block.lines) for block in blocks) >= max(2, _LEAST_SHARE_NAMED * len(blocks)):
        return True
    openings = [[piece for line in block.lines[:OPENING_LINES] for piece in pieces_of(line)] for block in blocks]
    wordings = {tuple(piece.text for piece in pieces if _may_name(piece)) for pieces in openings} - {()}
    if layout is Layout.SIBLINGS and len(wordings) >= max(_HABIT, len(blocks) / 2):
        return True
    if _are_days_with_words(blocks, openings):
        return True
    venues = {piece.text for pieces in openings for piece in pieces if piece.as_venue >= VENUE_THRESHOLD}
    return layout is not Layout.TITLE_FIRST and len(venues) >= max(2, len(blocks) / 2)


def _are_days_with_words(blocks: list[Block], openings: list[list[Piece]]) -> bool:
    """Beside a row that plainly names an event, one with odd words is another. Dates in full are as often news."""
    for block, pieces in zip(blocks, openings, strict=True):
        day = block.anchor
        is_item = day.block.label in ("dt", "li", "td") and day is block.lines[0]
        if not is_item or any(mention.year for mention in day.mentions) or all(piece.is_label for piece in pieces):
            return False
    return any(piece.as_name >= CUED_NAME for pieces in openings for piece in pieces)


def _is_one_post(blocks: list[Block]) -> bool:
    """A bare date in full, and then a day with its weekday: when it was posted, and what it announces."""
    first, second = blocks[0].anchor, blocks[1].anchor
    is_bare = first.is_all_date and len(first.mentions) == 1 and first.mentions[0].year and not first.has_weekday
    return len(blocks) == 2 and bool(is_bare) and first.dating is Dating.PLAIN and second.has_weekday


def _is_one_card(blocks: list[Block]) -> bool:
    """A day in short, and then the same day in full or under a caption."""
    short, full = blocks[0].anchor, blocks[1].anchor
    is_main = short.dating is Dating.PLAIN and any(line.block.label == "h1" for line in blocks[0].lines[:2])
    if is_main and full.dating is Dating.CAPTIONED and full.restates(short):
        return True
    has_year = [any(mention.year for mention in line.mentions) for line in (short, full)]
    is_fuller = has_year == [False, True] or short.dating < full.dating is Dating.CAPTIONED
    return len(blocks) == 2 and is_fuller and full.restates(short)


def _may_name(piece: Piece) -> bool:
    return piece.as_name >= LEAST_ODD_NAME and not piece.is_label
