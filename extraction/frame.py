"""Tells a site's shared frame (header, menus, sidebar, footer) from each page's content.

The second paper's DAG is built over the site's pages with digests for vertices, so a page is summarised alone and the
summaries are merely counted. Being shared does not make a subtree frame: a hall's pages repeat its name as the venue,
and each month of a calendar repeats a long exhibition. It must also be marked as frame, or lie outside the content.
In doubt a subtree is content. Every step is linear.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from zlib import crc32

from extraction.page import TEXT, Node, Page

# A section's own sidebar is on a fair share of the pages. What fewer pages share is a series of events.
SHARED_PART = 0.25
# On fewer pages, the same content at several addresses may be all that there is, so only marked frame is trusted.
PAGES_FOR_UNMARKED_FRAME = 4
# Less than this is a title or a month's name, and the content is something around it.
CONTENT_LETTERS = 40
# A sidebar of teasers leads elsewhere. With one link it may be the event's own venue and its map.
SIDEBAR_LINKS = 2
# Fewer links than this are an event's own: details, booking.
MENU_LINKS = 3

# Only a name's first word counts, after a usual prefix: a "card-footer" is no page's footer.
_ROLE = re.compile(
    r"(?:^|\s)(?:(?:[a-z]|site|global|common|page|tmp)[-_]?)?"
    r"(?:(?P<navigation>nav|menu|bread|topic[-_]?path|pankuzu)|(?P<edge>header|foot|contentinfo|copyright)"
    r"|(?P<side>a?side|complementary|secondary|widget|(?:sub|left|right)(?:[-_]?(?:col|area|content|box)|(?!\S))))",
    re.IGNORECASE,
)
_COPYRIGHT = re.compile(r"©|copyright|all rights reserved", re.IGNORECASE)
_ADDRESS = re.compile(r"〒|\d[-－‐]\d|丁目|番地|©|copyright", re.IGNORECASE)
_DAY = re.compile(r"\d\s?[月/]\s?\d|\d\.\d\d?\s?[.(（]")
_CONTENT_TAGS = frozenset({"main", "article"})
_CRUMB_MARKS = tuple(">＞›»≫")


def fingerprints(page: Page) -> frozenset[int]:
    """The classes of the page's subtrees, by text and position: signed 64-bit numbers, the same on every machine."""
    return frozenset(_fingerprints(_top_down(page.root)).values())


@dataclass(frozen=True, slots=True)
class Frame:
    """`pages_with` tells on how many distinct pages each subtree stands, for those that stand on more than one."""

    pages_with: Mapping[int, int]

    def covers(self, page: Page) -> list[tuple[int, int]]:
        """The ranges of `page.texts` that are frame: half-open, in order, and apart from one another."""
        if not self.pages_with:
            return []
        ranges: list[tuple[int, int]] = []
        for start, end in sorted((node.start, node.end) for node in _Survey(page, self.pages_with).frame()):
            if ranges and start <= ranges[-1][1]:
                start, earlier_end = ranges.pop()
                end = max(end, earlier_end)
            ranges.append((start, end))
        return ranges


def find_frame(pages: Iterable[frozenset[int]]) -> Frame:
    """The frame of a site, from its pages' fingerprints in any order. A page at two addresses counts once."""
    counts: Counter[int] = Counter()
    for page in set(pages):
        counts.update(page)
    return Frame({fingerprint: count for fingerprint, count in counts.items() if count > 1})


def _top_down(root: Node) -> list[Node]:
    nodes = [root]
    for node in nodes:
        nodes += node.children
    return nodes


def _fingerprints(top_down: list[Node]) -> dict[Node, int]:
    """An only child is shared exactly when its parent is, so it needs no fingerprint."""
    positions: dict[Node | None, int] = {None: 0}
    for node in top_down:
        positions[node] = crc32(node.label.encode(), positions[node.parent])
    digests: dict[Node, bytes] = {}
    found = {}
    for node in reversed(top_down):
        held = "".join(node.text.split()).encode() or b"".join([digests[child] for child in node.children])
        digests[node] = blake2b(positions[node].to_bytes(4) + held, digest_size=8).digest()
        if node.end > node.start and node.parent and len(node.parent.children) > 1:
            found[node] = int.from_bytes(digests[node], signed=True)
    return found


def _role(node: Node) -> str | None:
    """What an element's tag, id, class or ARIA role calls it: navigation, edge or side."""
    if node.label == TEXT:
        return None
    get = node.element.get
    match = _ROLE.search(f"{node.label} {get('id', '')} {get('class', '')} {get('role', '')}")
    return match.lastgroup if match else None


class _Survey:
    """One page, split into the subtrees that it shares with others and the text that is its own."""

    def __init__(self, page: Page, pages_with: Mapping[int, int]) -> None:
        self._page = page
        nodes = _top_down(page.root)
        self._pages = {node: pages_with.get(fingerprint, 1) for node, fingerprint in _fingerprints(nodes).items()}
        self._most_pages = max(self._pages.values(), default=1)
        enough = max(2, SHARED_PART * self._most_pages)
        self._shared = {node for node, count in self._pages.items() if count >= enough}
        self._links: Counter[Node | None] = Counter()
        for node in reversed(nodes):
            if links := self._links.get(node, 0) + (node.label == "a"):
                self._links[node] = links
                self._links[node.parent] += links
        # Letters of the page's own, and those of them that are not links. Breadcrumbs differ too, but are no content.
        self._own: Counter[Node | None] = Counter()
        self._own_unlinked: Counter[Node | None] = Counter()
        unshared = [page.root]
        for node in unshared:
            unshared += [child for child in node.children if child not in self._shared]
        for node in reversed(unshared):
            if node.text and not node.text.lstrip().startswith(_CRUMB_MARKS):
                self._own[node] = self._own_unlinked[node] = len(node.text.strip())
            if node.label != "nav":
                self._own[node.parent] += self._own[node]
                self._own_unlinked[node.parent] += 0 if node.label == "a" else self._own_unlinked[node]

    def frame(self) -> Iterator[Node]:
        yield from self._marked()
        if self._most_pages >= PAGES_FOR_UNMARKED_FRAME:
            yield from self._outside_content()

    def _marked(self) -> Iterator[Node]:
        """Shared subtrees that are, or lie in, something called a menu, header, footer or sidebar."""
        pending = [(self._page.root, False, frozenset[str]())]
        while pending:
            node, in_frame, inside = pending.pop()
            in_frame = in_frame or self._is_marked(node, inside)
            if node not in self._shared:
                inside = inside | {node.label} if node.label in _CONTENT_TAGS else inside
                pending += [(child, in_frame, inside) for child in node.children]
            elif in_frame or self._ends_in_copyright(node):
                yield node

    def _is_marked(self, node: Node, inside: frozenset[str] = frozenset()) -> bool:
        """`inside` holds the content tags around the node. An article's header, footer and asides are its own."""
        # A box with the event's own date is content, and so is a "side-by-side" wrapper of most of the page.
        if node.label != "nav" and (self._own_unlinked[node] or 2 * self._own[node] > self._own[self._page.root]):
            return False
        role = _role(node)
        while role is None and node in self._shared and len(node.children) == 1:
            node = node.children[0]
            role = _role(node)
        if role == "navigation":
            return self._links[node] > 0
        if role == "edge":
            # A list's "header" of column names has neither a link nor an address.
            is_sites = self._links[node] > 0 or (node in self._shared and bool(_ADDRESS.search(self._text(node))))
            return is_sites and not inside
        return role == "side" and self._links[node] >= SIDEBAR_LINKS and "article" not in inside

    def _ends_in_copyright(self, node: Node) -> bool:
        """An unnamed footer. A subtree that holds a day as well may be a list with the notice under it."""
        texts = self._page.texts
        return node.end == len(texts) and bool(_COPYRIGHT.search(texts[-1].text)) and not _DAY.search(self._text(node))

    def _outside_content(self) -> Iterator[Node]:
        """Subtrees beside the content, or beside its ancestors, that no page with this frame lacks."""
        node = self._content()
        while node.parent:
            yield from (other for other in node.parent.children if self._pages.get(other) == self._most_pages)
            node = node.parent

    def _content(self) -> Node:
        """The lowest node that holds all of the page's own text, and stands beside something that is plainly frame."""
        content = node = self._page.root
        own = self._own[node]
        while own >= CONTENT_LETTERS and node.label not in _CONTENT_TAGS:
            inner = next((child for child in node.children if self._own[child] == own), None)
            if inner is None:
                break
            if any(other is not inner and self._is_plainly_frame(other) for other in node.children):
                content = inner
            node = inner
        return content

    def _is_plainly_frame(self, node: Node) -> bool:
        is_menu = node in self._shared and self._links[node] >= MENU_LINKS and not _DAY.search(self._text(node))
        return is_menu or self._is_marked(node)

    def _text(self, node: Node) -> str:
        return "".join([text.text for text in self._page.texts[node.start : node.end]])
