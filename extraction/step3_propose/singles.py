"""Records that repeat nothing: a page about one event, or an announcement among other things."""

from bisect import bisect_left
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from extraction import lexicon
from extraction.dates import Kind
from extraction.page import ASIDE, HEADED, HEADING_TAGS, Node, common_ancestor
from extraction.step1_parse.caption_words import caption_field
from extraction.step1_parse.lines import Dating, Field, Line, Lines, Piece
from extraction.step1_parse.outline import Outline, heading_element
from extraction.step3_propose.blocks import Block, Layout, Region
from extraction.step3_propose.lone_titles import CARD_TEXTS, FRAME, name_just_before, title_of
from extraction.step5_label.pieces import pieces_of
from extraction.wording import letters

# A poster-like page sets 夏祭り apart from the rest of its name.
_SHORTEST_WHOLE_TITLE = 4
# A title this good names an event of its own, even on the same day as another.
_OWN_TITLE = 4.0
# One event's page is rarely longer. The bound keeps many lone dates from each costing the whole page.
_LONGEST_RECORD = 400
# An element of fewer nodes is the head of the page's own event, and not all of it.
_SMALLEST_ARTICLE = 60


class _Announcement(NamedTuple):
    title: Piece
    dated: list[Line]
    is_pages_own: bool

    @property
    def first(self) -> int:
        return min(self.title.line.index, self.dated[0].index)

    @property
    def last(self) -> int:
        return max(self.title.line.index, self.dated[-1].index)


def lone_regions(anchors: list[Line], lines: Lines, outline: Outline, taken: set[Line]) -> list[Region]:
    announcements = _announcements(anchors, lines, outline, taken)
    starts = sorted(announcement.first for announcement in announcements)
    regions = []
    for announcement in announcements:
        around, reach = _extent(announcement, starts, lines)
        own = _record_lines(reach, announcement, taken)
        anchor = max(announcement.dated, key=_plainness)
        block = Block([], own or [anchor], anchor, title=_whole_title(announcement, own, outline))
        regions.append(Region(Layout.ALONE, around, [block]))
    return regions


def _announcements(anchors: list[Line], lines: Lines, outline: Outline, taken: set[Line]) -> list[_Announcement]:
    """The dates, grouped by their titles' lines. None stands for the page's own title, wherever it is repeated."""
    by_title: dict[Line | None, _Announcement] = {}
    key_of_day: dict[str, Line | None] = {}
    anchors = [x for x in anchors if x.month_shift is None and not (x.dating is Dating.IN_PASSING and x.is_past_tense)]
    anchors = [anchor for anchor in anchors if not _heads_list(anchor)] or anchors
    titles = {anchor: title for anchor in anchors if (title := title_of(anchor, lines, outline, taken))}
    for anchor, title in (titles | _titles_of_sections(titles, lines)).items():
        is_borrowed = title.line is anchor and title.text == outline.own_title
        key = None if is_borrowed or outline.is_page_title(title.text) else title.line
        key_of_same_day = key_of_day.setdefault(_day_words(anchor), key)
        if title.field is Field.NAME or title.as_name < _OWN_TITLE:
            key = key_of_same_day  # One event's page gives its date by its title, and again in a table of details.
        known = by_title.setdefault(key, _Announcement(title, [], is_pages_own=key is None))
        known.dated[_LONGEST_RECORD:] = [anchor]
        if title.field is Field.NAME:
            by_title[key] = known._replace(title=title)
    return list(by_title.values())


def _heads_list(line: Line) -> bool:
    """今週末のイベント（5月8日・9日） gives the days of its list, and of no one event."""
    pieces = pieces_of(line) if line.node.marks & HEADED else []
    return bool(pieces) and lexicon.OF_THE_DAY.search(pieces[0].text) is not None and Outline.is_generic(pieces[0].text)


def _titles_of_sections(titles: dict[Line, Piece], lines: Lines) -> dict[Line, Piece]:
    """Where one caption comes round again with other days, each after an event's name, the page's title is none's."""
    captioned = [anchor for anchor in titles if anchor.dating is Dating.CAPTIONED]
    if len(captioned) < 2 or len({titles[anchor].line for anchor in captioned}) == len(captioned):
        return {}
    own = {anchor: name for anchor in captioned if (name := name_just_before(anchor, lines))}
    names, days = {name.text for name in own.values()}, set(map(_day_words, captioned))
    return own if len(names) == len(days) == len(captioned) else {}


def _extent(announcement: _Announcement, starts: list[int], lines: Lines) -> tuple[Node, list[Line]]:
    """The element around an announcement, and its lines up to the next of `starts`."""
    title, first, last = announcement.title, announcement.first, announcement.last
    if title.node.marks & HEADED:
        first = min(first, lines.span(heading_element(title.line)).start)
    if first and lexicon.EDITION.match(lines.all[first - 1].text):
        first -= 1
    around = common_ancestor(lines.all[first].node, lines.all[last].nodes[-1])
    if announcement.is_pages_own:
        while around.parent and around.label not in ("main", "article") and around.size < _SMALLEST_ARTICLE:
            around = around.parent
    if around.end - around.start <= CARD_TEXTS and around.label != "body":
        first = lines.span(around).start
    if details := _details_beside(around, lines):
        around = common_ancestor(around, details.node)
    stop = min(lines.span(around).stop, last + _LONGEST_RECORD)
    if not announcement.is_pages_own and (place := bisect_left(starts, last + 1)) < len(starts):
        stop = min(stop, starts[place])
    return around, lines.all[max(first, last - _LONGEST_RECORD) : stop]


def _details_beside(box: Node, lines: Lines) -> Line | None:
    """The first caption of a table that follows the box of the title and the date, after a badge at most."""
    after = lines.span(box).stop
    unheaded = takewhile(lambda line: not line.node.marks & HEADED, lines.all[after : after + 2])
    first = next((line for line in unheaded if line.is_caption), None)
    return first if first and caption_field(first.text) is not Field.CONTACT else None


def _whole_title(announcement: _Announcement, own: list[Line], outline: Outline) -> Piece:
    """The name under a caption, if the title holds it, or else the page's title, if this is a scrap of it."""
    named = (piece for line in own if line.field is Field.NAME for piece in pieces_of(line))
    headline = letters(announcement.title.text)
    title = next((piece for piece in named if letters(piece.text) in headline), announcement.title)
    is_kind = lexicon.EVENT_WORD.fullmatch(title.text) is not None
    is_scrap = (announcement.is_pages_own and len(title.text) <= _SHORTEST_WHOLE_TITLE) or is_kind
    whole = outline.own_title if is_scrap else None
    return replace(title, text=whole) if whole and title.text in whole else title


def _day_words(line: Line) -> str:
    days = (line.date_text[day.start : day.end] for day in line.date_mentions if day.kind is Kind.DAY)
    return "".join(map(letters, days)) or str(line.index)


def _plainness(line: Line) -> tuple[int, bool]:
    """A page's bare date is often the day of posting. An event's has a caption, or else a weekday or a time."""
    return line.dating, len(line.date_mentions) > 1 or line.has_weekday


def _record_lines(lines: list[Line], announcement: _Announcement, taken: set[Line]) -> list[Line]:
    title, last = announcement.title, announcement.last
    own_marks = title.node.marks | announcement.dated[0].node.marks & ASIDE  # A card may set its details aside.
    rank = title.line.block.label if title.node.marks & HEADED else "h6"
    kept = []
    for line in lines:
        if line.index > last and not announcement.is_pages_own and _opens_section(line, rank):
            break
        if line not in taken and not line.node.marks & FRAME & ~own_marks:
            kept.append(line)
    return kept


def _opens_section(line: Line, rank: str) -> bool:
    is_heading = line.block.label in HEADING_TAGS and not line.is_caption and not line.parts
    return is_heading and line.block.label <= rank
