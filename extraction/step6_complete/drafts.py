"""A record in the making. It has what the verdict needs, and gets its other fields only if they are asked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from extraction import lexicon
from extraction.links import href_around, web_address
from extraction.page import LINKED, Node
from extraction.records import Record, Status
from extraction.step1_parse.lines import Field, Piece
from extraction.step3_propose import Block
from extraction.step6_complete.date_words import wording
from extraction.step6_complete.particulars import bare_price, captioned_values, notes_of
from extraction.step6_complete.timing import Timing
from extraction.step6_complete.venues import Venue

# A link further down a record than this leads to something else.
_LINK_REACH = 40


class Addresses(NamedTuple):
    """The page's own, and the one that its links are relative to."""

    page: str
    base: str


@dataclass(slots=True, eq=False)
class Draft:
    name: str
    status: Status
    block: Block
    title: list[Piece]
    timing: Timing
    venue: Venue | None
    addresses: Addresses
    _record: Record | None = None

    @property
    def record(self) -> Record:
        if self._record is None:
            self._record = self._completed()
        return self._record

    def _completed(self) -> Record:
        block, timing, venue = self.block, self.timing, self.venue
        lines = block.lines + block.shared
        captioned = captioned_values(lines)
        used = {*timing.lines, *[piece.line for piece in self.title]}
        if venue and venue.piece:
            used.add(venue.piece.line)
        return Record(
            name=self.name,
            schedule=timing.schedule,
            when=wording(timing.lines, block.until),
            venue=venue.name if venue else None,
            address=captioned.get(Field.ADDRESS) or (venue.address if venue else None),
            notes=notes_of(block.lines, used),
            fee=captioned.get(Field.FEE) or bare_price(lines),
            booking=captioned.get(Field.BOOKING),
            contact=captioned.get(Field.CONTACT),
            url=self._own_page(),
            status=self.status,
            texts=tuple([" ".join(x.text.split()) for line in block.lines if not line.is_picture for x in line.nodes]),
        )

    def _own_page(self) -> str | None:
        for node in self._links():
            address = web_address(self.addresses.base, href_around(node) or "")
            if address and address != self.addresses.page:
                return address
        return None

    def _links(self) -> Iterator[Node]:
        """The title's link, then any that offers the details, then the picture's or the date's."""
        block, title = self.block, self.title[0].node
        if title.marks & LINKED:
            yield title
        if block.title is None:
            linked = [(line, node) for line in block.lines[:_LINK_REACH] for node in line.nodes if node.marks & LINKED]
            yield from (node for _, node in linked if lexicon.OFFERS_DETAILS.search(node.text))
            yield from (node for line, node in linked[:1] if line.is_picture or line is block.anchor)
