"""Lines, and what each step learns of them."""

import sys
from bisect import bisect_right
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto

from extraction.dates import Kind, Mention, Phrase, scan
from extraction.page import Node


class Field(Enum):
    """What a caption says that its text is."""

    NAME = auto()
    CONTENT = auto()  # 内容: the name where there is no other, and otherwise a note.
    DATE = auto()
    TIME = auto()
    VENUE = auto()
    ADDRESS = auto()
    FEE = auto()
    BOOKING = auto()
    CONTACT = auto()
    OTHER = auto()


# The fields whose text may give the event's own days and times.
DATED_FIELDS = (None, Field.DATE, Field.TIME, Field.NAME, Field.CONTENT)


class Dating(IntEnum):
    """How plainly a line gives an event's day."""

    NONE = 0
    IN_PASSING = 1  # Inside a sentence, or only a month.
    PLAIN = 2
    CAPTIONED = 3


@dataclass(slots=True)
class Part:
    """The stretch of a line under one caption. 「日時：… 会場：…」 has two."""

    start: int
    end: int
    field: Field | None = None
    caption: str = ""


@dataclass(slots=True, eq=False)
class Line:
    index: int
    nodes: list[Node]
    text: str
    # Where each node starts in `text`.
    offsets: list[int]
    # The first of `nodes`, and the nearest element around it that is not inline.
    node: Node
    block: Node
    is_picture: bool
    # The whole line's caption, when it stands elsewhere: in a <dt>, a table's header or the line before.
    field: Field | None = None
    caption: str = ""
    is_caption: bool = False
    # Set when captions stand inside the line.
    parts: list[Part] | None = None
    # The date words of the line. They differ from `text` when a date is split over lines or held in an attribute.
    date_text: str = ""
    phrase: Phrase | None = None
    mentions: tuple[Mention, ...] = ()
    dating: Dating = Dating.NONE
    # Whether the date words state a weekday, and a time of day.
    has_weekday: bool = False
    has_time: bool = False
    # Nothing here but a date or a piece of one.
    is_all_date: bool = False
    # Set for a day that takes its month from the page: -1 and 1 are a grid's days of the months before and after.
    month_shift: int | None = None
    pieces: "list[Piece] | None" = None

    def read_as(self, date_text: str) -> bool:
        """Take the line for these date words and nothing else, if they give a date."""
        phrase = scan(date_text)
        if phrase.mentions:
            self.date_text, self.phrase, self.is_all_date = date_text, phrase, True
        return bool(phrase.mentions)

    def field_at(self, position: int) -> Field | None:
        if self.parts is None:
            return self.field
        return self.parts[max(bisect_right(self.parts, position, key=lambda part: part.start) - 1, 0)].field

    @property
    def cell(self) -> Node:
        """Its block, or the table's cell around that: an editor may put a cell's lines in paragraphs."""
        parent = self.block.parent
        return parent if parent and parent.label in ("td", "th") else self.block

    @property
    def date_mentions(self) -> list[Mention]:
        """Those of `date_text`, whereas `mentions` are those of `text`."""
        return self.phrase.mentions if self.phrase else []

    def restates(self, other: "Line") -> bool:
        """Whether both open with one day of one month, however they write it."""
        day = self._first_day()
        return day is not None and day == other._first_day()

    def _first_day(self) -> tuple[int | None, int] | None:
        return next(((mention.month, mention.day) for mention in self.date_mentions if mention.day), None)

    @property
    def is_past_tense(self) -> bool:
        """A date in such a sentence is a report's, and no invitation."""
        if "した" not in self.text:
            return False
        start = next((mention.start for mention in self.mentions if mention.kind is Kind.DAY), 0)
        sentence = self.text[start:].partition("。")[0]
        return "ました" in sentence or "でした" in sentence


@dataclass(slots=True, eq=False)
class Piece:
    """A stretch of a line that plays one role in a record, with how much it looks like a name and like a venue."""

    text: str
    node: Node
    line: Line
    field: Field | None
    as_name: float = 0.0
    as_venue: float = 0.0
    # A badge, a category or a button's words.
    is_label: bool = False
    # What its place in its record and its list adds, when it competes with others to be the name.
    standing: float = 0.0


@dataclass(frozen=True, slots=True)
class Lines:
    all: list[Line]
    # For each of `Page.texts`, the index of its line.
    index_of_text: list[int] = field(repr=False)

    def span(self, node: Node) -> range:
        """The indexes of the lines that the node touches."""
        if node.end == node.start:
            return range(0)
        return range(self.index_of_text[node.start], self.index_of_text[node.end - 1] + 1)

    def within(self, node: Node, most: int = sys.maxsize) -> list[Line]:
        if node.end == node.start:
            return []
        start, stop = self.index_of_text[node.start], self.index_of_text[node.end - 1] + 1
        return self.all[start : stop if stop - start < most else start + most]
