"""Gives each of a region's blocks its name, its days and its venue, or finds that it is no record."""

from dataclasses import replace
from datetime import date

from extraction import lexicon
from extraction.page import HEADED
from extraction.step1_parse.lines import Field, Line, Piece
from extraction.step1_parse.outline import Outline
from extraction.step3_propose import Block, Region
from extraction.step5_label.closing_places import with_closing_place
from extraction.step5_label.cues import CUED_NAME, NAME_THRESHOLD, VENUE_THRESHOLD
from extraction.step5_label.pieces import pieces_of
from extraction.step6_complete.cancellations import as_remarked
from extraction.step6_complete.drafts import Addresses, Draft
from extraction.step6_complete.hosts import Hosts
from extraction.step6_complete.names import clean_name, is_area, is_mere_division, within_heading
from extraction.step6_complete.periods import Periods
from extraction.step6_complete.posts import name_of_post, without_mere_posts
from extraction.step6_complete.stale_rows import StaleRows
from extraction.step6_complete.timing import Timing, TimingReader
from extraction.step6_complete.titled_places import TitledPlace, places_in_titles
from extraction.step6_complete.titles import choose_title, title_pieces, with_sole_words
from extraction.step6_complete.venues import Venue, find_venue, places_after_titles, without_venue
from extraction.wording import word_pattern

_TOUR = word_pattern("tour ツアー")
# A note that could serve as a name has its event word this early.
_OPENING_LENGTH = 40


class Assembler:
    def __init__(self, outline: Outline, periods: Periods, addresses: Addresses, as_of: date) -> None:
        self._outline = outline
        self._periods = periods
        self._addresses = addresses
        self._as_of = as_of
        self._hosts = Hosts(outline)

    def drafts(self, region: Region, pieces: list[list[Piece]]) -> list[Draft]:
        titles = [_title_of(block, own) for block, own in zip(region.blocks, pieces, strict=True)]
        titles = with_sole_words(titles, pieces)
        places = places_after_titles(title.text for title in titles if title)
        titled = places_in_titles([with_closing_place(title) for title in titles if title])
        timings, stale = TimingReader(region.blocks, self._periods, self._as_of), StaleRows(self._as_of)
        drafts = []
        for block, own, title in zip(region.blocks, pieces, titles, strict=True):
            timing = stale.checked(timings.read(block, title.line if title else None), title.text if title else "")
            if not timing.schedule:
                continue
            title = title and name_of_post(title, timing.lines[0])
            parts = titled.get(title.text) if title else None
            if draft := self._draft(block, title, own + _shared_pieces(block), timing, places, parts):
                drafts.append(draft)
        return without_mere_posts(drafts)

    def _draft(
        self,
        block: Block,
        best: Piece | None,
        pieces: list[Piece],
        timing: Timing,
        places: set[str],
        parts: TitledPlace | None,
    ) -> Draft | None:
        title = title_pieces(best, pieces) if best else []
        name = clean_name(" ".join([piece.text for piece in title]))
        others = [piece for piece in pieces if piece not in title and piece.text != name]
        venue = find_venue(others, name, places, timing.lines)
        if parts and not venue and len(title) == 1:
            venue = Venue(parts.place, None, "the title")
            name = clean_name(parts.name) if title[0].line.dating else name
        if not name and venue and (borrowed := self._borrowed_title(block, pieces)):
            title, name = [borrowed], clean_name(borrowed.text)
        elif not venue and (tour := self._tour_over(block, name, pieces)):
            title, name, venue = [tour], clean_name(tour.text), Venue(name, None, "its place in a tour", best)
        elif is_mere_division(name):
            name = self._name_of_division(name, title, pieces)
        if not name or lexicon.says_nothing_is_on(name):
            return None
        if pieces and pieces[0].node is not title[0].node and lexicon.NOT_IN_PERSON.fullmatch(pieces[0].text):
            return None
        if title[0].line.dating:  # On a line that also holds the date, the brackets are a field of their own.
            name = without_venue(name)
        lines = block.lines + block.shared
        schedule, status = as_remarked(timing.schedule, lines, title[0].line, timing.lines[0], self._as_of)
        if schedule is not timing.schedule:
            timing = replace(timing, schedule=schedule)
        venue = self._hosts.placed(venue, block, name, title[0].line.caption)
        return Draft(name, status, block, title, timing, venue, self._addresses)

    def _name_of_division(self, division: str, title: list[Piece], pieces: list[Piece]) -> str:
        """An area takes the name of the event that it heads. Otherwise a division needs its own heading."""
        rest = choose_title([piece for piece in pieces if piece not in title])
        heads_event = rest and title[0].node.marks & HEADED and rest.as_name >= CUED_NAME and is_area(division)
        if rest and heads_event and lexicon.EVENT_WORD.search(rest.text):
            name = clean_name(rest.text)
            return name if division[:-2] in name else f"{division} {name}"
        if heading := self._heading_as_name(title[0].line):
            return within_heading(division, heading.text)
        return f"{division} {clean_name(rest.text)}" if rest else division

    def _borrowed_title(self, block: Block, pieces: list[Piece]) -> Piece | None:
        """For a record with a place and no name: a note that is worded like one, or else its heading."""
        notes = (piece for piece in pieces if piece.field is Field.OTHER)
        worded = (piece for piece in notes if lexicon.EVENT_WORD.search(piece.text, 0, _OPENING_LENGTH))
        return next(worded, None) or self._heading_as_name(block.anchor)

    def _tour_over(self, block: Block, name: str, pieces: list[Piece]) -> Piece | None:
        """Under a tour's heading, the words beside a prefecture are the house, however little they sound like one."""
        if block.title or not name or not any(p.is_label and lexicon.PREFECTURE.fullmatch(p.text) for p in pieces):
            return None
        heading = self._heading_as_name(block.anchor)
        return heading if heading and _TOUR.search(heading.text) and not _TOUR.search(name) else None

    def _heading_as_name(self, below: Line) -> Piece | None:
        """Rows that give only days and places are sessions of whatever their heading names."""
        over = [*self._outline.table_caption(below), *self._outline.headings_over(below)]
        headings = (piece for line in over for piece in pieces_of(line))
        return next((p for p in headings if p.as_name >= NAME_THRESHOLD and not self._outline.is_generic(p.text)), None)


def _shared_pieces(block: Block) -> list[Piece]:
    return [piece for line in block.shared for piece in pieces_of(line)]


def _title_of(block: Block, own: list[Piece]) -> Piece | None:
    title = block.title or choose_title(own)
    if block.title or (title and title.as_name >= NAME_THRESHOLD):
        return title
    shared = _shared_pieces(block)
    cells = [piece for piece in shared if piece.line.cell.label in ("td", "th")]
    spanning = [piece for piece in cells if piece.as_name >= CUED_NAME or lexicon.EVENT_WORD.search(piece.text)]
    captioned = [piece for piece in shared if piece.field in (Field.NAME, Field.CONTENT)]
    return choose_title(spanning) or title or choose_title(captioned) or _kind_as_name(own)


def _kind_as_name(own: list[Piece]) -> Piece | None:
    said = [piece for piece in own if piece.field in (None, Field.CONTENT) and piece.as_venue < VENUE_THRESHOLD]
    return said[0] if len(said) == 1 and not said[0].line.is_picture and lexicon.may_name_alone(said[0].text) else None
