"""The title of a date that is in no list: the best of the lines near it and the headings above it."""

import re
from itertools import takewhile
from math import log2

from extraction import lexicon
from extraction.links import href_around
from extraction.page import ASIDE, FOOTER, HEADED, LINKED, NAVIGATION, Node, lowest_holder
from extraction.step1_parse.emphasis import is_emphasised
from extraction.step1_parse.lines import Dating, Field, Line, Lines, Piece
from extraction.step1_parse.outline import Outline, heading_element
from extraction.step5_label.cues import CUED_NAME, NAME_THRESHOLD, PLAIN_TITLE
from extraction.step5_label.pieces import pieces_of
from extraction.step5_label.sentences import named_in_sentence

FRAME = NAVIGATION | FOOTER | ASIDE
# An element of no more texts than these is a card.
CARD_TEXTS = 12

_EDITION = re.compile(rf"第\s?\d+\s?回|{lexicon.YEAR}(?![\d年])")
# A main heading that links here is the site's logo.
_TO_HOME = re.compile(r"(?:https?://[^/]+)?/(?:index\.\w+)?|https?://[^/]+")
_CHAT = re.compile(r"いよいよ|もうすぐ|まもなく|あと\d|告知|[今来][週月](?:です|[!！])|明日(?:です|[!！])")
_CATCH_PHRASE = re.compile(r"[ぁ-ん].{0,20}[♪!！?？。]$")
# A catch phrase is the title only for want of a plainer one.
_COST_OF_CATCH_PHRASE = 2.0
# A list's heading names its only record for want of anything else.
_MARGIN_OF_LIST_HEADING = 0.1
# More than a slogan beside the date scores, and less than a heading or an event's name there.
_SCORE_OF_EDITION = 2.4
_ITEMS_OF_A_MENU = 3
_LINES_BEFORE, _LINES_AFTER = 8, 4
# A cast or a synopsis under its caption may part a title from its date by this many lines.
_MOST_FIELD_LINES = 40
# A title is among the first pieces of its line.
_MOST_PIECES = 20
# A little more than plain words with no cue score.
_LEAST_TITLE = 1.2
# What a title gains by being the page's own, and by sharing a card with its date.
_BONUS_FOR_PAGE_TITLE, _BONUS_FOR_CARD = 2.0, 1.0
# What it gains by sharing a list's item with its date, or by standing right under a day that is a heading.
_BONUS_FOR_ITEM, _BONUS_UNDER_DAY = 1.0, 1.0
# What it loses each time its distance from the date doubles.
_COST_OF_DISTANCE = 0.45
# A post chats under its heading, and then sets out its event's name and day as a poster does.
_COST_OF_PROSE_BETWEEN = 0.5
# A title follows its date in a card, and hardly anywhere else.
_COST_OF_FOLLOWING_IN_CARD, _COST_OF_FOLLOWING = 0.5, 3.5
# Further off than _NEAR lines, a link is a menu's or a breadcrumb's, and a heading may be another section's.
_NEAR, _COST_OF_FAR_LINK, _COST_OF_OTHER_HEADING = 3, 2.5, 1.5


def title_of(anchor: Line, lines: Lines, outline: Outline, taken: set[Line]) -> Piece | None:
    title = _best_around(anchor, lines, outline, taken)
    if title and _is_chat(title.text) and (name := name_just_before(anchor, lines)) and name.as_name >= PLAIN_TITLE:
        title = name
    elif title and (edition := _edition_below(title, anchor, lines)):
        title = edition
    elif title and title.line.index and not outline.is_page_title(title.text):
        title = _twin_above(title, lines.all[title.line.index - 1]) or title
    named = named_in_sentence(anchor)
    if named and not (title and title.line is not anchor and lexicon.EVENT_WORD.search(title.text)):
        return named
    if title is None and anchor.dating is Dating.CAPTIONED and outline.own_title:
        return Piece(outline.own_title, anchor.node, anchor, None)  # The page's body never names its event.
    return title


def _is_chat(title: str) -> bool:
    """A blog heads its post with 「いよいよ来月！」, and names the event beside its date."""
    return _CHAT.search(title) is not None and not lexicon.EVENT_WORD.search(title) and "「" not in title


def _edition_below(series: Piece, anchor: Line, lines: Lines) -> Piece | None:
    """On the page of 定例研究会, the name by the date is 第123回定例研究会."""
    name = name_just_before(anchor, lines) if series.line.index < anchor.index else None
    is_edition = name and name.line.index > series.line.index and name.text.endswith(series.text)
    return name if name and is_edition and _EDITION.match(name.text) else None


def _twin_above(title: Piece, above: Line) -> Piece | None:
    """Of two equal titles in a row, the lower is a series or a subtitle, though it is nearer to the date."""
    is_twin = above.block.parent is title.line.block.parent and above.block.label == title.line.block.label
    is_twin = is_twin and not above.text.endswith(("記念", "事業", "年度", "企画", "シリーズ"))
    pieces = pieces_of(above) if is_twin and above.node.marks == title.node.marks and not title.line.dating else []
    return next((piece for piece in pieces[:1] if piece.as_name >= title.as_name >= PLAIN_TITLE), None)


def name_just_before(anchor: Line, lines: Lines) -> Piece | None:
    """The nearest line that is worded or set like a title and has no caption, short of any other date."""
    for line in reversed(lines.all[max(anchor.index - _LINES_BEFORE, 0) : anchor.index]):
        if line.dating:
            break
        for piece in pieces_of(line)[:_MOST_PIECES]:
            if piece.as_name >= CUED_NAME and (lexicon.EVENT_WORD.search(piece.text) or is_emphasised(piece.node)):
                return piece
    return None


def _edition(anchor: Line, outline: Outline) -> Piece | None:
    """A festival's own site names it in its title, and on the page only in a picture."""
    name = outline.own_title if anchor.has_weekday and not outline.title_lines else None
    is_edition = name and _EDITION.search(name) and lexicon.EVENT_WORD.search(name)
    return Piece(name, anchor.node, anchor, None) if name and is_edition else None


def _best_around(anchor: Line, lines: Lines, outline: Outline, taken: set[Line]) -> Piece | None:
    above = lines.all[max(anchor.index - _MOST_FIELD_LINES, 0) : anchor.index]
    unclaimed = [line for line in above if not line.is_caption and line.field in (None, Field.NAME, Field.CONTENT)]
    below = lines.all[anchor.index + 1 : anchor.index + _LINES_AFTER + 1]
    near = [*unclaimed[-_LINES_BEFORE:], anchor, *takewhile(lambda line: not _is_next_day(line, anchor), below)]
    headings = outline.headings_over(anchor)
    prose = max((line.index for line in near if line.index < anchor.index and "。" in line.text), default=0)
    best = _edition(anchor, outline)
    best_score = _SCORE_OF_EDITION if best else _LEAST_TITLE
    for line in dict.fromkeys([*headings, *outline.title_lines, *near]):
        if line in taken or line.node.marks & FRAME & ~anchor.node.marks or not pieces_of(line):
            continue
        if line.node.marks & LINKED and line is not anchor and _leads_about_site(line, anchor, lines):
            continue
        if line.node.marks & HEADED and outline.is_generic(lines.all[lines.span(heading_element(line))[-1]].text):
            continue
        if headings and _opens_next_section(line, anchor, headings[0]) and not outline.is_generic(headings[0].text):
            continue
        cost = _cost_of_reaching(line, anchor, is_over=line in headings) + _COST_OF_PROSE_BETWEEN * (line.index < prose)
        for piece in pieces_of(line)[:_MOST_PIECES]:
            score = _strength(piece, outline) - cost + _BONUS_FOR_PAGE_TITLE * (piece.field is Field.NAME)
            if score + _BONUS_FOR_PAGE_TITLE <= best_score or piece.is_label:
                continue
            if piece.field is not Field.NAME and (outline.is_generic(piece.text) or outline.is_site_name(piece.text)):
                continue
            if lexicon.HEADS_A_LIST.search(piece.text):
                score = min(score, _LEAST_TITLE + _MARGIN_OF_LIST_HEADING)
            elif outline.is_page_title(piece.text):
                score += _BONUS_FOR_PAGE_TITLE
            elif piece.field is None and best_score < score and _CATCH_PHRASE.search(piece.text):
                score = max(score - _COST_OF_CATCH_PHRASE, min(score, _SCORE_OF_EDITION))
            if score > best_score:
                best, best_score = piece, score
    return best


def _is_next_day(line: Line, anchor: Line) -> bool:
    """What follows another day is that day's. A calendar's empty day takes no title from there."""
    return line.dating is Dating.PLAIN and line.is_all_date and line.has_weekday and _stand_as_days(anchor, line)


def _stand_as_days(one: Line, other: Line) -> bool:
    are_listed = one.block.parent is other.block.parent and one.block.label == other.block.label  # One event's days.
    return one.is_all_date and one.has_weekday and not are_listed and not one.restates(other)


def _leads_about_site(link: Line, anchor: Line, lines: Lines) -> bool:
    """The logo, or an item of a menu that is not marked as one."""
    if link.node.marks & HEADED:
        return link.block.label == "h1" and _TO_HOME.fullmatch(href_around(link.node) or "") is not None
    around = lines.all[max(link.index - _ITEMS_OF_A_MENU + 1, 0) : link.index + _ITEMS_OF_A_MENU]
    items = sum(bool(line.node.marks & LINKED) and line.node.depth == link.node.depth for line in around)
    return items >= _ITEMS_OF_A_MENU and not anchor.node.marks & LINKED and not lexicon.EVENT_WORD.search(link.text)


def _strength(piece: Piece, outline: Outline) -> float:
    """A line that is the page's title, letter for letter, is its heading whatever its tag."""
    may_head = NAME_THRESHOLD <= piece.as_name < PLAIN_TITLE and not piece.node.marks & LINKED
    return PLAIN_TITLE if may_head and outline.is_whole_title(piece.text) else piece.as_name


def _opens_next_section(line: Line, anchor: Line, over: Line) -> bool:
    """A heading after the date is its card's only if the two stand closer than the date and the heading over it."""
    if line.index <= anchor.index or not line.node.marks & HEADED or line.block.label != over.block.label:
        return False
    return lowest_holder(line.node, anchor.node).depth <= lowest_holder(over.node, anchor.node).depth


def _is_item(node: Node) -> bool:
    """One of a list, though it be the only one."""
    return node.label == "li" or (node.label == "div" and node.parent is not None and node.parent.label == "dl")


def _cost_of_reaching(line: Line, anchor: Line, is_over: bool) -> float:
    distance = abs(line.index - anchor.index)
    around = lowest_holder(line.node, anchor.node)
    in_one_card = around.end - around.start <= CARD_TEXTS
    cost = _COST_OF_DISTANCE * log2(1 + distance) - _BONUS_FOR_CARD * in_one_card
    if around.label == "tr" and in_one_card and anchor.has_weekday and anchor.field is None:
        return cost  # A month with one row.
    if in_one_card and line is not anchor and _is_item(around):
        cost -= _BONUS_FOR_ITEM
    if line.index == anchor.index + 1 and anchor.node.marks & HEADED and anchor.has_weekday and not pieces_of(anchor):
        return cost - _BONUS_UNDER_DAY
    if line.index > anchor.index:
        may_follow = (in_one_card or (distance == 1 and anchor.has_weekday)) and anchor.dating is not Dating.CAPTIONED
        return cost + (_COST_OF_FOLLOWING_IN_CARD if may_follow else _COST_OF_FOLLOWING)
    if distance <= _NEAR:
        return cost
    if line.node.marks & LINKED and not in_one_card:
        return cost + _COST_OF_FAR_LINK
    return cost + _COST_OF_OTHER_HEADING * bool(line.node.marks & HEADED and not is_over)
