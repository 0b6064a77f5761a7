"""Tells a site's shared frame (header, menus, sidebar, footer) from each page's content.

The second paper's DAG is built over the site's pages with digests for vertices, so a page is summarised alone and the
summaries are merely counted. Being shared does not make a subtree frame: a hall's pages repeat its name as the venue,
and each month of a calendar repeats a long exhibition. It must also be marked as frame, or lie outside the content.
In doubt a subtree is content. The summary is a skeleton, so no tree is kept or built again.
Every step is linear.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from extraction.skeleton import ANY_ROLE, ARTICLE, CONTENT, EDGE, LINK, NAV, NAVIGATION, ROOT, SIDE, Skeleton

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

_COPYRIGHT = re.compile(r"©|copyright|all rights reserved", re.IGNORECASE)
_ADDRESS = re.compile(r"〒|\d[-－‐]\d|丁目|番地|©|copyright", re.IGNORECASE)
NAMES_A_DAY = re.compile(r"\d\s?[月/／]\s?\d|\d\.\d\d?\s?[.(（]")
_CRUMB_MARKS = tuple(">＞›»≫")

# Ranges of `Page.texts`: half-open, in order, and apart from one another.
Mask = list[tuple[int, int]]


@dataclass(frozen=True, slots=True)
class Frame:
    """`pages_with` tells on how many distinct pages each subtree stands, for those that stand on more than one."""

    pages_with: Mapping[int, int]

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


def find_frame(pages: Iterable[Skeleton]) -> Frame:
    """The frame of a site, from its pages in any order. A page at two addresses counts once."""
    counts: Counter[int] = Counter()
    for page in {frozenset(page.fingerprints) for page in pages}:
        counts.update(page)
    return Frame({fingerprint: count for fingerprint, count in counts.items() if count > 1 and fingerprint})


class _Survey:
    """One page, split into the subtrees that it shares with others and the text that is its own."""

    def __init__(self, page: Skeleton, pages_with: Mapping[int, int]) -> None:
        self._page = page
        self._pages = [pages_with.get(fingerprint, 1) for fingerprint in page.fingerprints]
        self._most_pages = max(self._pages)
        self._enough_pages = max(2, SHARED_PART * self._most_pages)
        # Letters of the page's own, and those of them that are not links. Breadcrumbs differ too, but are no content.
        own, unlinked = [0] * len(self._pages), [0] * len(self._pages)
        unshared = [(ROOT, ROOT)]  # each with its parent
        for node, _ in unshared:
            if children := page.children(node):
                unshared += [(child, node) for child in children if self._pages[child] < self._enough_pages]
            elif not (text := page.text_of(node).strip()).startswith(_CRUMB_MARKS):
                own[node] = unlinked[node] = len(text)
        for node, parent in reversed(unshared[1:]):
            if not page.kinds[node] & NAV:
                own[parent] += own[node]
                unlinked[parent] += 0 if page.kinds[node] & LINK else unlinked[node]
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
        pending = [(ROOT, False, 0)]
        for node, in_frame, inside in pending:
            if self._is_shared(node):
                if in_frame or self._is_marked(node, inside) or self._ends_in_copyright(node):
                    yield node
            elif children := page.children(node):
                in_frame = in_frame or self._is_marked(node, inside)
                inside |= page.kinds[node] & CONTENT
                pending += [(child, in_frame, inside) for child in children]

    def _is_marked(self, node: int, inside: int = 0) -> bool:
        """`inside` holds the content tags around the node. An article's header, footer and asides are its own."""
        page = self._page
        # A box with the event's own date is content, and so is a "side-by-side" wrapper of most of the page.
        if not page.kinds[node] & NAV and (self._own_unlinked[node] or 2 * self._own[node] > self._own[ROOT]):
            return False
        if not page.kinds[node] & ANY_ROLE and self._is_shared(node) and len(children := page.children(node)) == 1:
            node = children[0]
        kind, links = page.kinds[node], page.links[node]
        if kind & NAVIGATION:
            return links > 0
        if kind & EDGE:
            # A list's "header" of column names has neither a link nor an address.
            is_sites = links > 0 or (self._is_shared(node) and bool(_ADDRESS.search(page.text_of(node))))
            return is_sites and not inside
        return bool(kind & SIDE) and links >= SIDEBAR_LINKS and not inside & ARTICLE

    def _ends_in_copyright(self, node: int) -> bool:
        """An unnamed footer. A subtree that holds a day as well may be a list with the notice under it."""
        page, end = self._page, self._page.text_count
        is_last = page.ends[node] == end and bool(_COPYRIGHT.search(page.text_between(end - 1, end)))
        return is_last and not NAMES_A_DAY.search(page.text_of(node))

    def _outside_content(self) -> Iterator[int]:
        """Subtrees beside the content, or beside its ancestors, that no page with this frame lacks."""
        for ancestor in self._way_to_content():
            yield from [other for other in self._page.children(ancestor) if self._pages[other] == self._most_pages]

    def _way_to_content(self) -> Sequence[int]:
        """The ancestors of the lowest node that holds all of the page's own text, and stands beside plain frame."""
        way: list[int] = []
        node, own, steps = ROOT, self._own[ROOT], 0
        while own >= CONTENT_LETTERS and not self._page.kinds[node] & CONTENT:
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
        is_shared_list = self._is_shared(node) and page.links[node] >= MENU_LINKS
        return (is_shared_list and not NAMES_A_DAY.search(page.text_of(node))) or self._is_marked(node)
