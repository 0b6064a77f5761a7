"""Tells a site's shared frame (header, menus, sidebar, footer) from each page's content.

The second paper's DAG is built over the site's pages with digests for vertices, so a page is summarised alone and the
summaries are merely counted. Being shared does not make a subtree frame: a hall's pages repeat its name as the venue,
and each month of a calendar repeats a long exhibition. It must also be marked as frame, or lie outside the content.
In doubt a subtree is content. The summary is a skeleton, so no tree is kept or built again.
Every step is linear.
"""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from extraction.page import INLINE_TAGS, TEXT, Page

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
_CRUMB_MARKS = tuple(">＞›»≫")

# A node's kind, in bits: its tag, and what its tag, id, class or ARIA role calls it.
_A, _NAV, _MAIN, _ARTICLE, _NAVIGATION, _EDGE, _SIDE = (1 << bit for bit in range(7))
_CONTENT, _ANY_ROLE = _MAIN | _ARTICLE, _NAVIGATION | _EDGE | _SIDE
_TAGS = {"a": _A, "nav": _NAV, "main": _MAIN, "article": _ARTICLE}
_ROLES: dict[str | None, int] = {"navigation": _NAVIGATION, "edge": _EDGE, "side": _SIDE}
# A part of the frame holds these, and is never one, whatever they are called.
_ITEM_TAGS = INLINE_TAGS | {"li", "dt", "dd", "br"}
_ROOT = 0

# Ranges of `Page.texts`: half-open, in order, and apart from one another.
Mask = list[tuple[int, int]]


class Skeleton:
    """All that the frame asks of a page, in some 25 bytes a node. Nodes are numbered level by level, from the root."""

    def __init__(self, page: Page) -> None:
        nodes = [page.root]
        for node in nodes:
            nodes += node.children
        first_children = list(accumulate([len(node.children) for node in nodes], initial=1))
        texts = [text.text for text in page.texts]
        self._first_children = array("I", first_children)
        self._text = "".join(texts)
        self._offsets = array("I", accumulate(map(len, texts), initial=0))
        self.text_count = len(texts)
        self.starts = array("I", [node.start for node in nodes])
        self.ends = array("I", [node.end for node in nodes])

        paths = [0]  # of each node's parent
        kinds = bytearray(len(nodes))
        for number, node in enumerate(nodes):
            if node.label != TEXT:
                paths += [hash((paths[number], node.label))] * len(node.children)
                if node.label in _ITEM_TAGS:
                    kinds[number] = _TAGS.get(node.label, 0)
                else:
                    get = node.element.get
                    kinds[number] = _kind(node.label, get("id"), get("class"), get("role"))
        self.kinds = bytes(kinds)

        digests, fingerprints, links = [0] * len(nodes), [0] * len(nodes), [0] * len(nodes)
        for number in range(len(nodes) - 1, -1, -1):
            node, first, stop = nodes[number], first_children[number], first_children[number + 1]
            if stop - first == 1:  # an only child is shared when its parent is, so it needs no fingerprint
                digests[number] = hash((node.label, digests[first]))
                links[number] = links[first] + (kinds[number] & _A)
            elif stop == first:
                digests[number] = hash((node.label, "".join(node.text.split())))
            else:
                digests[number] = hash((node.label, *digests[first:stop]))
                links[number] = sum(links[first:stop]) + (kinds[number] & _A)
                for child in range(first, stop):
                    if nodes[child].end > nodes[child].start:
                        fingerprints[child] = hash((paths[child], digests[child]))
        self.links = array("I", links)
        # Each subtree's class by text and position, or 0. Python's hashes mean nothing to another process.
        self.fingerprints = array("q", fingerprints)

    def children(self, node: int) -> range:
        return range(self._first_children[node], self._first_children[node + 1])

    def text_between(self, start: int, end: int) -> str:
        return self._text[self._offsets[start] : self._offsets[end]]

    def text_of(self, node: int) -> str:
        return self.text_between(self.starts[node], self.ends[node])


@dataclass(frozen=True, slots=True)
class Frame:
    """`pages_with` tells on how many distinct pages each subtree stands, for those that stand on more than one."""

    pages_with: Mapping[int, int]

    def covers(self, page: Page) -> Mask:
        return self.mask_of(Skeleton(page))

    def mask_of(self, page: Skeleton) -> Mask:
        if not self.pages_with:
            return []
        nodes = _Survey(page, self.pages_with).frame()
        ranges: Mask = []
        for start, end in sorted([(page.starts[node], page.ends[node]) for node in nodes]):
            if ranges and start <= ranges[-1][1]:
                start, earlier_end = ranges.pop()
                end = max(end, earlier_end)
            ranges.append((start, end))
        return ranges


@dataclass(frozen=True, slots=True)
class FrameOfOnePage(Frame):
    """For reading a page whose mask is known."""

    mask: Mask

    def covers(self, page: Page) -> Mask:
        return self.mask


def find_frame(pages: Iterable[Skeleton]) -> Frame:
    """The frame of a site, from its pages in any order. A page at two addresses counts once."""
    counts: Counter[int] = Counter()
    for page in {frozenset(page.fingerprints) for page in pages}:
        counts.update(page)
    return Frame({fingerprint: count for fingerprint, count in counts.items() if count > 1 and fingerprint})


@lru_cache(maxsize=2048)  # a site's pages use the same few names
def _kind(tag: str, identifier: str | None, classes: str | None, role: str | None) -> int:
    match = _ROLE.search(f"{tag} {identifier or ''} {classes or ''} {role or ''}")
    return _TAGS.get(tag, 0) | (_ROLES[match.lastgroup] if match else 0)


class _Survey:
    """One page, split into the subtrees that it shares with others and the text that is its own."""

    def __init__(self, page: Skeleton, pages_with: Mapping[int, int]) -> None:
        self._page = page
        self._pages = [pages_with.get(fingerprint, 1) for fingerprint in page.fingerprints]
        self._most_pages = max(self._pages)
        self._enough_pages = max(2, SHARED_PART * self._most_pages)
        # Letters of the page's own, and those of them that are not links. Breadcrumbs differ too, but are no content.
        own, unlinked = [0] * len(self._pages), [0] * len(self._pages)
        unshared = [(_ROOT, _ROOT)]  # each with its parent
        for node, _ in unshared:
            if children := page.children(node):
                unshared += [(child, node) for child in children if self._pages[child] < self._enough_pages]
            elif not (text := page.text_of(node).strip()).startswith(_CRUMB_MARKS):
                own[node] = unlinked[node] = len(text)
        for node, parent in reversed(unshared[1:]):
            if not page.kinds[node] & _NAV:
                own[parent] += own[node]
                unlinked[parent] += 0 if page.kinds[node] & _A else unlinked[node]
        self._own, self._own_unlinked = own, unlinked

    def frame(self) -> Iterator[int]:
        yield from self._marked()
        if self._most_pages >= PAGES_FOR_UNMARKED_FRAME:
            yield from self._outside_content()

    def _is_shared(self, node: int) -> bool:
        return self._pages[node] >= self._enough_pages

    def _marked(self) -> Iterator[int]:
        """Shared subtrees that are, or lie in, something called a menu, header, footer or sidebar."""
        page = self._page
        pending = [(_ROOT, False, 0)]
        for node, in_frame, inside in pending:
            if self._is_shared(node):
                if in_frame or self._is_marked(node, inside) or self._ends_in_copyright(node):
                    yield node
            elif children := page.children(node):
                in_frame = in_frame or self._is_marked(node, inside)
                inside |= page.kinds[node] & _CONTENT
                pending += [(child, in_frame, inside) for child in children]

    def _is_marked(self, node: int, inside: int = 0) -> bool:
        """`inside` holds the content tags around the node. An article's header, footer and asides are its own."""
        page = self._page
        # A box with the event's own date is content, and so is a "side-by-side" wrapper of most of the page.
        if not page.kinds[node] & _NAV and (self._own_unlinked[node] or 2 * self._own[node] > self._own[_ROOT]):
            return False
        if not page.kinds[node] & _ANY_ROLE and self._is_shared(node) and len(children := page.children(node)) == 1:
            node = children[0]
        kind, links = page.kinds[node], page.links[node]
        if kind & _NAVIGATION:
            return links > 0
        if kind & _EDGE:
            # A list's "header" of column names has neither a link nor an address.
            is_sites = links > 0 or (self._is_shared(node) and bool(_ADDRESS.search(page.text_of(node))))
            return is_sites and not inside
        return bool(kind & _SIDE) and links >= SIDEBAR_LINKS and not inside & _ARTICLE

    def _ends_in_copyright(self, node: int) -> bool:
        """An unnamed footer. A subtree that holds a day as well may be a list with the notice under it."""
        page, end = self._page, self._page.text_count
        is_last = page.ends[node] == end and bool(_COPYRIGHT.search(page.text_between(end - 1, end)))
        return is_last and not _DAY.search(page.text_of(node))

    def _outside_content(self) -> Iterator[int]:
        """Subtrees beside the content, or beside its ancestors, that no page with this frame lacks."""
        for ancestor in self._way_to_content():
            yield from [other for other in self._page.children(ancestor) if self._pages[other] == self._most_pages]

    def _way_to_content(self) -> Sequence[int]:
        """The ancestors of the lowest node that holds all of the page's own text, and stands beside plain frame."""
        way: list[int] = []
        node, own, steps = _ROOT, self._own[_ROOT], 0
        while own >= CONTENT_LETTERS and not self._page.kinds[node] & _CONTENT:
            children = self._page.children(node)
            inner = next((child for child in children if self._own[child] == own), None)
            if inner is None:
                break
            way.append(node)
            if any(other != inner and self._is_plainly_frame(other) for other in children):
                steps = len(way)
            node = inner
        return way[:steps]

    def _is_plainly_frame(self, node: int) -> bool:
        page = self._page
        is_menu = self._is_shared(node) and page.links[node] >= MENU_LINKS and not _DAY.search(page.text_of(node))
        return is_menu or self._is_marked(node)
