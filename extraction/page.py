"""Step 1: the page as a tree of what a reader sees, built in one pass.

Each node gets its size, its isomorphism class and its range of texts, so no later step walks the page to learn them.
Nothing here recurses: a page may nest deeper than Python's stack.
"""

import re
from dataclasses import dataclass
from operator import attrgetter

from lxml import etree

from extraction.lexicon import EVENT_WORD
from extraction.parsing import Element

TEXT = "#text"
UNSEEN_TAGS = frozenset(
    {"head", "title", "script", "style", "noscript", "template", "svg", "select", "textarea", "iframe", "rt", "rp"}
)
INLINE_TAGS = frozenset(
    {"a", "abbr", "b", "bdi", "big", "cite", "code", "del", "em", "font", "i", "img", "ins", "label", "mark", "nobr"}
    | {"q", "rb", "ruby", "s", "small", "span", "strike", "strong", "sub", "sup", "time", "tt", "u", "wbr"}
)
# Elements that mean something without any text: they hold a place in a table, or divide the page.
_KEPT_WHEN_EMPTY = frozenset({"td", "th", "tr", "br", "hr", "p", "dd", "dt", "html"})
HEADING_TAGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})

# Marks: what a node's ancestors say of it. Plain bits, because an enum's arithmetic is slow in the inner loop.
LINKED, HEADED, STRESSED, STRUCK, ASIDE, NAVIGATION, FOOTER, ARTICLE, PREFORMATTED = (1 << bit for bit in range(9))
_MARKS = (
    {"a": LINKED, "b": STRESSED, "strong": STRESSED, "big": STRESSED, "aside": ASIDE, "pre": PREFORMATTED}
    | dict.fromkeys(HEADING_TAGS, HEADED)
    | dict.fromkeys(("del", "s", "strike"), STRUCK)
    | {"nav": NAVIGATION, "footer": FOOTER, "article": ARTICLE, "li": ARTICLE}
)
_DAY = r"(?:\d\d?[月/])?\d\d?日?[(（][月火水木金土日][・祝]{0,2}[)）]"
_ENTRY = re.compile(rf"\s*{_DAY}\s?(?!午[前後]|から|まで|より|および|[開受][場演付始])[^\W\d]{{2}}")
_BETWEEN_ENTRIES = re.compile(rf"[\s、，／](?={_DAY})")
# Two days with a word each are as often one festival's eve and its main day.
_FEWEST_ENTRIES = 3
# Enough to show that a list is a menu, and that other pages share it.
_MENU_ITEMS = 3
# Site builders fill empty paragraphs with it, and leave it between words.
_ZERO_WIDTH_SPACE = "\u200b"
_NO_CHILDREN: list["Node"] = []
_shape = attrgetter("shape")


class Node:
    """An element, or a text. `start` and `end` bound its texts in `Page.texts`; equal `shape` means isomorphic."""

    __slots__ = (
        "children", "depth", "element", "end", "label", "line", "marks", "parent", "shape", "size", "start", "text",
    )  # fmt: skip

    def __init__(
        self, label: str, element: Element, parent: "Node | None", start: int, line: int, text: str = ""
    ) -> None:
        self.label = label
        self.element = element  # For a text, the element that holds it.
        self.parent = parent
        self.depth: int = parent.depth + 1 if parent else 0
        self.marks: int = parent.marks if parent else 0
        self.start = start
        self.end = start + 1
        self.line = line  # Texts that share a line are not parted by any block or <br>.
        self.children = _NO_CHILDREN
        self.text = text
        self.size = 1
        self.shape = 0


@dataclass(frozen=True, slots=True)
class Page:
    """`texts` holds the text nodes in reading order, and among them each picture's `alt` as a node labelled img."""

    document: Element
    root: Node
    texts: list[Node]
    elements: list[Node]
    tables: list[Node]
    times: list[Node]
    scripts: list[Element]


def build_page(document: Element, *, whole_menus: bool = False) -> Page:
    """No event is sought in a <nav> or the page's <footer>, so a list there keeps only its first items."""
    abridged = 0 if whole_menus else NAVIGATION | FOOTER
    texts: list[Node] = []
    elements: list[Node] = []
    scripts: list[Element] = []
    sought: dict[str, list[Node]] = {"table": [], "time": []}
    shapes: dict[tuple[object, ...], int] = {(TEXT,): 0, ("img",): 1}
    top = node = Node("", document, None, 0, 0)
    top.children = []
    line = 0
    walk = etree.iterwalk(document, events=("start", "end"))
    for event, element in walk:
        if event == "start":
            tag = str(element.tag)
            if tag in UNSEEN_TAGS or (node.marks & abridged and tag == "li" and len(node.children) >= _MENU_ITEMS):
                if tag in ("script", "head"):
                    scripts += element.iter("script")
                walk.skip_subtree()
                continue
            if tag == "img":
                if alt := " ".join(element.get("alt", "").replace(_ZERO_WIDTH_SPACE, "").split()):
                    picture = Node(tag, element, node, len(texts), line, alt)
                    picture.shape = 1
                    texts.append(picture)
                    node.children.append(picture)
                continue
            if tag not in INLINE_TAGS:
                line += 1
            node = Node(tag, element, node, len(texts), line)
            node.children = []
            if tag in _MARKS and (tag != "footer" or not node.marks & ARTICLE):  # A card's footer is not the page's.
                node.marks |= _MARKS[tag]
            raw = element.text
            if raw and raw.isascii() and tag in ("i", "span") and is_icon_font(element):
                raw = None
        else:
            if node.element is element:
                closed, node = node, node.parent or top
                closed.end, tag = len(texts), closed.label
                if closed.end > closed.start or tag in _KEPT_WHEN_EMPTY:
                    inner = closed.children
                    key = (tag, inner[0].shape) if len(inner) == 1 else (tag, *map(_shape, inner))
                    closed.shape = shapes.setdefault(key, len(shapes))
                    node.size += closed.size
                    node.children.append(closed)
                    elements.append(closed)
                    if tag in sought:
                        sought[tag].append(closed)
                if tag not in INLINE_TAGS:
                    line += 1
            raw = element.tail
        if raw and _ZERO_WIDTH_SPACE in raw:
            raw = raw.replace(_ZERO_WIDTH_SPACE, "")
        if not raw:
            continue
        if not raw.isspace():
            is_broken = bool(node.marks & PREFORMATTED and "\n" in raw) or ("日" in raw and _lists_entries(raw))
            for run in _runs(raw, node.marks) if is_broken else (raw,):
                line += is_broken
                text = Node(TEXT, node.element, node, len(texts), line, run)
                texts.append(text)
                node.children.append(text)
                node.size += 1
        elif texts and texts[-1].line == line and not texts[-1].text[-1].isspace():
            texts[-1].text += " "  # <b>LIVE</b> <b>TOUR</b>
    root = top.children[0]
    root.parent = None
    return Page(document, root, texts, elements, sought["table"], sought["time"], scripts)


def is_icon_font(element: Element) -> bool:
    """Material's fonts draw a word such as chevron_right as a picture."""
    return "material-" in element.get("class", "")


def _runs(text: str, marks: int) -> list[str]:
    runs = text.split("\n") if marks & PREFORMATTED and "\n" in text else _BETWEEN_ENTRIES.split(text)
    return [run for run in runs if run.strip()]


def _lists_entries(text: str) -> bool:
    """「6日(木)交通安全教室 12日(水)遠足 22日(土)運動会」 is a list on one line."""
    if not _ENTRY.match(text) or "。" in text:
        return False
    entries = _BETWEEN_ENTRIES.split(text)
    is_list = len(entries) >= _FEWEST_ENTRIES and all(map(_ENTRY.match, entries))
    return is_list and EVENT_WORD.search(text) is not None


def common_ancestor(first: Node, last: Node) -> Node:
    """The lowest node that holds both. `last` does not come before `first`."""
    while first.end < last.end and first.parent:
        first = first.parent
    return first


def child_holding(parent: Node, node: Node) -> Node:
    while node.parent and node.parent is not parent:
        node = node.parent
    return node


def widest_holder(first: Node, last: Node) -> Node:
    """The outermost node that starts with the text `first` and holds nothing past `last`."""
    while first.parent and first.parent.start == first.start and first.parent.end <= last.end:
        first = first.parent
    return first


def lowest_holder(one: Node, other: Node) -> Node:
    """`common_ancestor` of two texts in either order."""
    return common_ancestor(one, other) if one.start <= other.start else common_ancestor(other, one)
