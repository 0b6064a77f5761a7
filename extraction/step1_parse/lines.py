"""The page's texts, joined into the lines that a reader sees. Linear in the number of texts."""

import re
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto

from extraction.dates import Kind, Mention, Phrase
from extraction.page import INLINE_TAGS, STRUCK, TEXT, Node, Page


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
    # Nothing here but a date or a piece of one.
    is_all_date: bool = False
    # Set for a day that takes its month from the page: -1 and 1 are a grid's days of the months before and after.
    month_shift: int | None = None
    pieces: "list[Piece] | None" = None

    @property
    def node(self) -> Node:
        return self.nodes[0]

    @property
    def is_picture(self) -> bool:
        return self.nodes[0].label != TEXT

    @property
    def is_past_tense(self) -> bool:
        """A date in such a sentence is a report's, and no invitation."""
        start = next((mention.start for mention in self.mentions if mention.kind is Kind.DAY), 0)
        sentence = self.text[start:].partition("。")[0]
        return "ました" in sentence or "でした" in sentence

    @property
    def block(self) -> Node:
        """The nearest element around the line that is not inline."""
        node = self.nodes[0]
        for _ in range(_INLINE_REACH):
            node = node.parent or node
            if node.label not in INLINE_TAGS:
                break
        return node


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

    def within(self, node: Node) -> list[Line]:
        span = self.span(node)
        return self.all[span.start : span.stop]


# Inline tags nest deeper than this only where they were never closed.
_INLINE_REACH = 8
_UNIT = re.compile(r"曜|[年月日時分]$")
_CALLED_OFF = re.compile("中止|延期|終了")


def join_lines(page: Page) -> Lines:
    lines: list[Line] = []
    index_of_text: list[int] = []
    before: Node | None = None
    for node in page.texts:
        text = " ".join(node.text.split())
        if before and before.line == node.line and _flows_on(before, node):
            line = lines[-1]
            if before.text[-1].isspace() or node.text[0].isspace() or _stand_apart(before, node):
                line.text += " "
            line.nodes.append(node)
            line.offsets.append(len(line.text))
            line.text += text
        else:
            lines.append(Line(len(lines), [node], text, [0]))
        index_of_text.append(len(lines) - 1)
        before = node
    for line in lines:
        if len(line.nodes) > 1 and any(node.marks & STRUCK for node in line.nodes):
            _drop_corrected_words(line)
    return Lines(lines, index_of_text)


def _stand_apart(before: Node, after: Node) -> bool:
    """Whether a style sheet must be parting two texts that the markup runs together."""
    if before.text[-1].isdigit() and after.text[0].isdigit():
        return True
    if _UNIT.match(after.text):
        return False
    both_wrapped = before.element.tag in INLINE_TAGS and after.element.tag in INLINE_TAGS
    return both_wrapped and (before.element.get("class") != after.element.get("class") or after.text[0].isdigit())


def _flows_on(before: Node, after: Node) -> bool:
    """Whether two texts with no block between them are read as one line. Style sheets make rows of inline tags too."""
    if before.label != TEXT or after.label != TEXT:
        return False
    left, right = before, after
    for _ in range(2 * _INLINE_REACH):
        if left.parent is right.parent:
            break
        if left.depth >= right.depth:
            left = left.parent or left
        else:
            right = right.parent or right
    if left.label != right.label or left.label == TEXT:
        return True
    return left.label != "a" and not (left.size > 3 and left.shape == right.shape)


def _drop_corrected_words(line: Line) -> None:
    """10月<del>3日</del>10日 reads 10月10日. Struck words that nothing replaces stay: they may be a cancelled event."""
    ends = [*line.offsets[1:], len(line.text)]
    runs = [(node, line.text[start:end]) for node, start, end in zip(line.nodes, line.offsets, ends, strict=True)]
    kept = [(node, text) for node, text in runs if not node.marks & STRUCK]
    first_struck = next(n for n, (node, _) in enumerate(runs) if node.marks & STRUCK)
    replacement = "".join(text for _, text in kept[first_struck:])
    struck_a_number = any(letter.isdigit() for node, text in runs if node.marks & STRUCK for letter in text)
    if not (re.search(r"\d", replacement) if struck_a_number else replacement and not _CALLED_OFF.search(replacement)):
        return
    line.nodes, line.offsets, line.text = [], [], ""
    for node, text in kept:
        line.nodes.append(node)
        line.offsets.append(len(line.text))
        line.text += text
