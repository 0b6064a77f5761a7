"""Records that repeat nothing: a page about one event, or an announcement among other things.

Each date that is in no list looks for its title among the lines near it and the headings above it.
"""

import re
from bisect import bisect_left
from dataclasses import replace
from math import log2

from extraction import lexicon
from extraction.dates import Kind
from extraction.page import ASIDE, FOOTER, HEADED, HEADING_TAGS, LINKED, NAVIGATION, common_ancestor
from extraction.step1_parse.lines import Dating, Field, Line, Lines, Piece
from extraction.step1_parse.outline import Outline, heading_element
from extraction.step3_propose.blocks import Block, Layout, Region
from extraction.step5_label.pieces import pieces_of
from extraction.wording import letters

_ANNOUNCED = re.compile(r"[「『]([^「」『』]{3,40})[」』]を[^。]{0,60}(?:開催|開き|行い|実施)")
_LINES_BEFORE, _LINES_AFTER = 8, 4
# What a title gains by being the page's own, and loses each time its distance from the date doubles.
_BONUS_FOR_PAGE_TITLE = 2.0
_COST_OF_DISTANCE = 0.45
# A title gains by sharing with its date an element of no more texts than a card has.
_BONUS_FOR_CARD, _CARD_TEXTS = 1.0, 12
_LEAST_TITLE = 1.2
# A poster-like page sets 夏祭り apart from the rest of its name.
_SHORTEST_WHOLE_TITLE = 4
# A title this good names an event of its own, even on the same day as another.
_OWN_TITLE = 4.0
# One event's page is rarely longer. The bound keeps many lone dates from each costing the whole page.
_LONGEST_RECORD = 400


def lone_regions(anchors: list[Line], lines: Lines, outline: Outline, taken: set[Line]) -> list[Region]:
    by_title: dict[str, tuple[Piece, list[Line]]] = {}
    key_of_date: dict[str, str] = {}
    for anchor in anchors:
        if anchor.month_shift is not None or (anchor.dating is Dating.IN_PASSING and anchor.is_past_tense):
            continue
        title = _title_of(anchor, lines, outline, taken)
        if (quoted := _ANNOUNCED.search(anchor.text)) and not (
            title and title.line is not anchor and lexicon.EVENT_WORD.search(title.text)
        ):
            title = Piece(quoted[1], anchor.node, anchor, None)
        if title is None and anchor.dating is Dating.CAPTIONED and outline.own_title:
            title = Piece(outline.own_title, anchor.node, anchor, None)  # The page's body never names its event.
        if title:
            key = "" if outline.is_page_title(title.text) else str(title.line.index)
            if title.field is Field.NAME or title.as_name < _OWN_TITLE:
                # One event's page gives its date twice: by its title, and again in a table of details.
                key = key_of_date.get(_day_words(anchor), key)
            key_of_date.setdefault(_day_words(anchor), key)
            earlier, dated = by_title.get(key, (title, []))
            by_title[key] = title if title.field is Field.NAME else earlier, [*dated[:_LONGEST_RECORD], anchor]
    starts = sorted(min(title.line.index, dated[0].index) for title, dated in by_title.values())
    regions = []
    for key, (title, dated) in by_title.items():
        anchor = max(dated, key=_plainness)
        first, last = min(title.line.index, dated[0].index), max(title.line.index, dated[-1].index)
        if title.node.marks & HEADED:
            first = min(first, lines.span(heading_element(title.line)).start)
        around = common_ancestor(lines.all[first].node, lines.all[last].nodes[-1])
        while key == "" and around.parent and around.label not in ("main", "article") and around.size < 60:
            around = around.parent
        if around.end - around.start <= _CARD_TEXTS and around.label != "body":
            first = lines.span(around).start
        stop = min(lines.span(around).stop, last + _LONGEST_RECORD)
        if key and (following := bisect_left(starts, last + 1)) < len(starts):
            stop = min(stop, starts[following])
        own = _record_lines(lines.all[max(first, last - _LONGEST_RECORD) : stop], title, last, taken, bool(key))
        named = (piece for line in own if line.field is Field.NAME for piece in pieces_of(line))
        title = next((piece for piece in named if letters(piece.text) in letters(title.text)), title)
        if not key and len(title.text) <= _SHORTEST_WHOLE_TITLE and title.text in (outline.own_title or ""):
            title = replace(title, text=outline.own_title or "")
        regions.append(Region(Layout.ALONE, around, [Block([], own, anchor, title=title)]))
    return regions


def _day_words(line: Line) -> str:
    mentions = line.phrase.mentions if line.phrase else []
    return "".join(letters(line.date_text[m.start : m.end]) for m in mentions if m.kind is Kind.DAY) or str(line.index)


def _plainness(line: Line) -> tuple[int, bool]:
    """A page's bare date is often the day of posting. An event's has a caption, or else a weekday or a time."""
    mentions = line.phrase.mentions if line.phrase else []
    return line.dating, len(mentions) > 1 or any(mention.has_weekday for mention in mentions)


def _record_lines(lines: list[Line], title: Piece, last: int, taken: set[Line], is_section: bool) -> list[Line]:
    rank = title.line.block.label if title.node.marks & HEADED else "h6"
    kept = []
    for line in lines:
        if line.index > last and is_section and line.node.marks & HEADED and not line.is_caption:  # noqa: SIM102
            if line.block.label in HEADING_TAGS and line.block.label <= rank and not line.parts:
                break
        if line not in taken and not line.node.marks & (NAVIGATION | FOOTER | ASIDE) & ~title.node.marks:
            kept.append(line)
    return kept


def _title_of(anchor: Line, lines: Lines, outline: Outline, taken: set[Line]) -> Piece | None:
    near = lines.all[max(anchor.index - _LINES_BEFORE, 0) : anchor.index + _LINES_AFTER + 1]
    headings = outline.headings_over(anchor)
    best, best_score = None, _LEAST_TITLE
    for line in dict.fromkeys([*headings, *outline.title_lines, *near]):
        if line in taken or line.node.marks & (NAVIGATION | FOOTER | ASIDE) & ~anchor.node.marks:
            continue
        if line.node.marks & HEADED and outline.is_generic(lines.within(heading_element(line))[-1].text):
            continue
        cost = _cost_of_reaching(line, anchor, is_over=line in headings)
        for piece in pieces_of(line):
            score = piece.as_name - cost + _BONUS_FOR_PAGE_TITLE * (piece.field is Field.NAME)
            if score + _BONUS_FOR_PAGE_TITLE <= best_score or piece.is_label:
                continue
            if piece.field is not Field.NAME and (outline.is_generic(piece.text) or outline.is_site_name(piece.text)):
                continue
            score += _BONUS_FOR_PAGE_TITLE * outline.is_page_title(piece.text)
            if score > best_score:
                best, best_score = piece, score
    return best


def _cost_of_reaching(line: Line, anchor: Line, is_over: bool) -> float:
    distance = abs(line.index - anchor.index)
    around = common_ancestor(*sorted((line.node, anchor.node), key=lambda node: node.start))
    in_one_card = around.end - around.start <= _CARD_TEXTS
    cost = _COST_OF_DISTANCE * log2(1 + distance) - _BONUS_FOR_CARD * in_one_card
    if line.index > anchor.index:
        return cost + (0.5 if in_one_card and anchor.dating is not Dating.CAPTIONED else 3.5)
    if line.node.marks & LINKED and distance > 3 and not in_one_card:
        return cost + 2.5  # A menu's, a logo's or a breadcrumb's words.
    return cost + 1.5 * bool(line.node.marks & HEADED and not is_over and distance > 3)
