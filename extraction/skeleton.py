"""A page in flat arrays, which a crawl can keep for each of a site's pages until its frame is known."""

import re
from array import array
from functools import lru_cache
from itertools import accumulate
from sys import getsizeof

from extraction.page import INLINE_TAGS, TEXT, Page

# Only a name's first word counts, after a usual prefix: a "card-footer" is no page's footer.
_ROLE = re.compile(
    r"(?:^|\s)(?:(?:[a-z]|site|global|common|page|tmp)[-_]?)?"
    r"(?:(?P<navigation>nav|menu|bread|topic[-_]?path|pankuzu)|(?P<edge>header|foot|contentinfo|copyright)"
    r"|(?P<side>a?side|complementary|secondary|widget|(?:sub|left|right)(?:[-_]?(?:col|area|content|box)|(?!\S))))",
    re.IGNORECASE,
)
# A node's kind, in bits: its tag, and what its tag, id, class or ARIA role calls it.
LINK, NAV, MAIN, ARTICLE, NAVIGATION, EDGE, SIDE = (1 << bit for bit in range(7))
CONTENT, ANY_ROLE = MAIN | ARTICLE, NAVIGATION | EDGE | SIDE
_TAGS = {"a": LINK, "nav": NAV, "main": MAIN, "article": ARTICLE}
_ROLES: dict[str | None, int] = {"navigation": NAVIGATION, "edge": EDGE, "side": SIDE}
# A part of the frame holds these, and is never one, whatever they are called.
_ITEM_TAGS = INLINE_TAGS | {"li", "dt", "dd", "br"}
ROOT = 0
_BYTES_A_NODE = 25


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
                links[number] = links[first] + (kinds[number] & LINK)
            elif stop == first:
                digests[number] = hash((node.label, "".join(node.text.split())))
            else:
                digests[number] = hash((node.label, *digests[first:stop]))
                links[number] = sum(links[first:stop]) + (kinds[number] & LINK)
                for child in range(first, stop):
                    if nodes[child].end > nodes[child].start:
                        fingerprints[child] = hash((paths[child], digests[child]))
        self.links = array("I", links)
        # Each subtree's class by text and position, or 0. Python's hashes mean nothing to another process.
        self.fingerprints = array("q", fingerprints)

    @property
    def size(self) -> int:
        """Roughly, in bytes of memory."""
        return getsizeof(self._text) + _BYTES_A_NODE * len(self.kinds) + self._offsets.itemsize * self.text_count

    def children(self, node: int) -> range:
        return range(self._first_children[node], self._first_children[node + 1])

    def text_between(self, start: int, end: int) -> str:
        return self._text[self._offsets[start] : self._offsets[end]]

    def text_of(self, node: int) -> str:
        return self.text_between(self.starts[node], self.ends[node])


@lru_cache(maxsize=2048)  # a site's pages use the same few names
def _kind(tag: str, identifier: str | None, classes: str | None, role: str | None) -> int:
    match = _ROLE.search(f"{tag} {identifier or ''} {classes or ''} {role or ''}")
    return _TAGS.get(tag, 0) | (_ROLES[match.lastgroup] if match else 0)
