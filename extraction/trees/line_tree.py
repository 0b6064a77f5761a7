"""A page as a tree of blocks whose leaves are its lines, labelled by their words, built in linear time.

Isomorphic subtrees of such trees say the same thing. A caption that opens a line (日時：…) is a leaf of its own.
"""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from extraction.page import HEADING_TAGS, INLINE_TAGS, TEXT, Node, Page

# Longer than a caption such as プレイガイド（販売終了）, and shorter than most sentences.
CAPTION_LETTERS = 16

_CAPTION_TAGS = frozenset({"dt", "th", "summary", "caption"}) | HEADING_TAGS - {"h1"}
_INLINE_CAPTION_TAGS = frozenset({"b", "strong", "span", "label"})
_OPENING_CAPTION = re.compile(r"[^\d:：]{1,12}[:：](?!//)|【[^\d】]{1,12}】")


@dataclass(eq=False, slots=True)
class Block:
    """A block element labelled by its tag, or a line labelled by its words. It spans `lines[start:end]`."""

    label: str
    start: int
    end: int = 0
    depth: int = 0
    children: list["Block"] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class TextLine:
    text: str
    place: str  # The tag and first class of its block: "p.date".
    # For a line that may be a caption, the block beyond which it governs nothing.
    caption_within: Block | None = None
    runs_on: bool = False  # The next line is the rest of this one.

    @property
    def is_heading(self) -> bool:
        return self.place[:2] in HEADING_TAGS


@dataclass(frozen=True, slots=True)
class LineTree:
    root: Block
    lines: list[TextLine]


def line_tree(page: Page) -> LineTree:
    tree = LineTree(Block("", 0), [])
    open_blocks = [(tree.root, "")]
    run: list[Node] = []
    pending: list[Node | None] = [None, page.root]  # None closes a block.
    while pending:
        node = pending.pop()
        if node and node.label in INLINE_TAGS and not node.text:
            pending += reversed(node.children)
            continue
        if run and not (node and node.text and node.line == run[-1].line):
            _add_line(tree.lines, run, *open_blocks[-1], around=open_blocks[-2][0])
            run = []
        if node is None:
            open_blocks.pop()[0].end = len(tree.lines)
        elif node.text:
            run.append(node)
        elif node.end > node.start:
            block = Block(node.label, len(tree.lines), depth=len(open_blocks))
            open_blocks[-1][0].children.append(block)
            open_blocks.append((block, ".".join([node.label, *node.element.get("class", "").split()[:1]])))
            pending += [None, *reversed(node.children)]
    return tree


def _add_line(lines: list[TextLine], run: list[Node], block: Block, place: str, around: Block) -> None:
    spaced = [" " * _stand_apart(before, node) + node.text for before, node in pairwise(run)]
    text = " ".join("".join([run[0].text, *spaced]).split())
    caption = _opening_caption(run, text)
    if caption and (rest := text[len(caption) :].strip()):
        added = [TextLine(caption, place, block, runs_on=True), TextLine(rest, place)]
    elif block.label in _CAPTION_TAGS and len(text) <= CAPTION_LETTERS:
        added = [TextLine(text, place, around)]
    else:
        added = [TextLine(text, place)]
    for line in added:
        block.children.append(Block(line.text, len(lines), len(lines) + 1))
        lines.append(line)


def _stand_apart(before: Node, after: Node) -> bool:
    """A picture is no part of a word, and two inline elements that touch are usually spaced by a style sheet."""
    return before.label != TEXT or after.label != TEXT or {before.element.tag, after.element.tag} <= {"a", "span"}


def _opening_caption(run: list[Node], text: str) -> str:
    if match := _OPENING_CAPTION.match(text):
        return match[0]
    first = " ".join(run[0].text.split())
    is_set_off = run[0].element.tag in _INLINE_CAPTION_TAGS
    return first if is_set_off and len(first) <= CAPTION_LETTERS and not any(map(str.isdigit, first)) else ""
