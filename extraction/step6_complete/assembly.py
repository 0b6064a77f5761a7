"""Step 6: makes a record of each block, completed from its context."""

from dataclasses import dataclass
from datetime import date

from extraction import lexicon
from extraction.links import href_around, web_address
from extraction.page import LINKED, TEXT
from extraction.records import Record
from extraction.step1_parse.lines import Field, Line, Piece
from extraction.step1_parse.outline import Outline
from extraction.step3_propose import Block, Region
from extraction.step5_label.cues import NAME_THRESHOLD
from extraction.step5_label.pieces import pieces_of
from extraction.step6_complete.names import choose_title, clean_name, is_mere_division, title_pieces, within_heading
from extraction.step6_complete.particulars import captioned_value, fee_of, notes_of, status_of
from extraction.step6_complete.periods import Periods
from extraction.step6_complete.stale_rows import StaleRows
from extraction.step6_complete.timing import Timing, is_stamp, read_timing, year_of_list
from extraction.step6_complete.venues import (
    Venue,
    at_host,
    building_before,
    find_venue,
    host_facility,
    is_building,
    places_after_titles,
    venue_in_title,
)


@dataclass(frozen=True, slots=True)
class Draft:
    """A record with the lines that its fields came from."""

    record: Record
    block: Block
    title: list[Piece]
    timing: Timing
    venue: Venue | None


class Assembler:
    def __init__(self, outline: Outline, periods: Periods, url: str, base: str, as_of: date) -> None:
        self._outline = outline
        self._periods = periods
        self._url = url
        self._base = base
        self._as_of = as_of
        self._host = host_facility(outline)

    def drafts(self, region: Region, pieces: list[list[Piece]]) -> list[Draft]:
        titles = [_title_of(block, own) for block, own in zip(region.blocks, pieces, strict=True)]
        places = places_after_titles(title.text for title in titles if title)
        year = year_of_list(region.blocks, self._as_of)
        stale = StaleRows(self._as_of)
        drafts = []
        timing = None
        for block, own, title in zip(region.blocks, pieces, titles, strict=True):
            timing = read_timing(block, title.line if title else None, self._periods, self._as_of, timing, year)
            checked = stale.checked(timing, title.text if title else "")
            if timing.schedule and (
                draft := self._draft(block, title, [*own, *_shared_pieces(block)], checked, places)
            ):
                drafts.append(draft)
        if sum(draft.timing.posted is not None for draft in drafts) > len(drafts) / 3:
            # A blog, whose other entries have only the day of their posting.
            return [draft for draft in drafts if not is_stamp(draft.timing.lines[0])]
        return drafts

    def _draft(
        self, block: Block, best: Piece | None, pieces: list[Piece], timing: Timing, places: set[str]
    ) -> Draft | None:
        title = title_pieces(best, pieces) if best else []
        name = clean_name(" ".join(piece.text for piece in title))
        venue = find_venue([piece for piece in pieces if piece not in title], name, places)
        if not name and venue:
            worded = (p for p in pieces if p.field is Field.OTHER and lexicon.EVENT_WORD.search(p.text[:40]))
            if fallback := next(worded, None) or self._heading_as_name(block.anchor):
                title, name = [fallback], clean_name(fallback.text)
        elif is_mere_division(name) and (heading := self._heading_as_name(title[0].line)):
            name = within_heading(name, heading.text)
        if not name or lexicon.says_nothing_is_on(name):
            return None
        if (in_title := venue_in_title(name)) and title[0].line.dating and in_title.start():
            name = name[
                : in_title.start()
            ]  # On a line that also holds the date, the brackets are a field of their own.
        venue = at_host(venue, self._branch(block) or self._host or building_before(name))
        lines = [*block.lines, *block.shared]
        used = {*timing.lines, *(piece.line for piece in title), *([venue.piece.line] if venue and venue.piece else [])}
        record = Record(
            name=name,
            schedule=timing.schedule,
            when=timing.wording,
            venue=venue.name if venue else None,
            address=captioned_value(lines, Field.ADDRESS) or (venue.address if venue else None),
            notes=notes_of(block.lines, used),
            fee=fee_of(lines),
            booking=captioned_value(lines, Field.BOOKING),
            contact=captioned_value(lines, Field.CONTACT),
            url=self._own_page(block, title[0]),
            status=status_of(lines, title[0].line, timing.lines[0]),
            texts=tuple(" ".join(n.text.split()) for line in block.lines for n in line.nodes if n.label == TEXT),
        )
        return Draft(record, block, title, timing, venue)

    def _branch(self, block: Block) -> str | None:
        """The place that heads a part of the list, or the block's column."""
        first = block.lines[0]
        headings = (line.text for line in self._outline.headings_over(first)[:2] if line.block.label != "h1")
        return next(filter(is_building, (first.caption, *headings)), None) if block.title is None else None

    def _heading_as_name(self, below: Line) -> Piece | None:
        """Rows that give only days and places are sessions of whatever their heading names."""
        over = [*self._outline.table_caption(below), *self._outline.headings_over(below)]
        headings = (piece for line in over for piece in pieces_of(line))
        return next((p for p in headings if p.as_name >= NAME_THRESHOLD and not self._outline.is_generic(p.text)), None)

    def _own_page(self, block: Block, title: Piece) -> str | None:
        """The title's link, or else a link that offers the details, or else the picture's."""
        nodes = [title.node] if title.node.marks & LINKED else []
        if block.title is None:
            linked = [(line, node) for line in block.lines[:40] for node in line.nodes if node.marks & LINKED]
            nodes += [node for _, node in linked if lexicon.OFFERS_DETAILS.search(node.text)]
            nodes += [node for line, node in linked[:1] if line.is_picture or line is block.anchor]
        for node in nodes:
            address = web_address(self._base, href_around(node) or "")
            if address and address != self._url:
                return address
        return None


def _shared_pieces(block: Block) -> list[Piece]:
    return [piece for line in block.shared for piece in pieces_of(line)]


def _title_of(block: Block, own: list[Piece]) -> Piece | None:
    spanning = (piece for piece in _shared_pieces(block) if piece.field is Field.NAME)
    return block.title or choose_title(own) or choose_title(list(spanning))
