"""The first paper's tree method (Kawamura and Takeuchi), T-i to T-v: a baseline that finds blocks and reads no field.

Under each parent, the children that resemble the largest child form a group. The group with the most tags is taken
for the events, by the paper's first hypothesis. Only subtrees of at least half the largest one's size are compared,
so a node is visited O(log n) times.
"""

from collections.abc import Iterator

from lxml import etree

from extraction.page import UNSEEN_TAGS
from extraction.parsing import Element
from extraction.trees.binary_branch import branch_distance, branch_vector

# T-i rules out nodes that cannot be an event, and names <script> (one of the unseen tags) and <span>.
NEVER_A_BLOCK = frozenset({"span", "br"})
# ε2, which the paper found by experiment. It allows about one added, removed or renamed tag.
DISTANCE_TOLERANCE = 5


class _Tag:
    __slots__ = ("children", "descendants", "element", "label")

    def __init__(self, element: Element) -> None:
        self.element = element
        self.label = str(element.tag)
        self.children: list[_Tag] = []
        self.descendants = 0


def tree_blocks(document: Element) -> list[tuple[str, ...]]:
    """The text nodes of each block that the method takes for an event, in reading order."""
    groups = (_like_the_largest(parent.children) for parent in _tags(document))
    events = max(groups, key=lambda group: sum(1 + tag.descendants for tag in group), default=[])
    return [texts for tag in events if (texts := tuple(_texts(tag.element)))]


def _like_the_largest(children: list[_Tag]) -> list[_Tag]:
    """The largest child and those that resemble it, or nothing if it stands alone."""
    siblings = [tag for tag in children if tag.label not in NEVER_A_BLOCK]
    if len(siblings) < 2:
        return []
    largest = max(siblings, key=lambda tag: tag.descendants)  # T-i
    size_tolerance = sum(tag.descendants for tag in siblings) / len(siblings) / 2  # ε1
    near = [tag for tag in siblings if largest.descendants - tag.descendants <= size_tolerance]  # T-ii
    if len(near) < 2:
        return []
    model = branch_vector(largest)  # T-iii
    alike = [tag for tag in near if branch_distance(model, branch_vector(tag)) <= DISTANCE_TOLERANCE]  # T-iv, T-v
    return alike if len(alike) > 1 else []


def _tags(document: Element) -> Iterator[_Tag]:
    """The tag tree, each tag after its descendants."""
    open_tags = [_Tag(document)]
    walk = etree.iterwalk(document, events=("start", "end"))
    for event, element in walk:
        if element.tag in UNSEEN_TAGS:
            walk.skip_subtree()
        elif event == "start":
            open_tags.append(_Tag(element))
        else:
            tag = open_tags.pop()
            open_tags[-1].children.append(tag)
            open_tags[-1].descendants += 1 + tag.descendants
            yield tag


def _texts(block: Element) -> Iterator[str]:
    walk = etree.iterwalk(block, events=("start", "end"))
    for event, element in walk:
        if event == "start" and element.tag in UNSEEN_TAGS:
            walk.skip_subtree()
        elif event == "start" or element is not block:
            raw = element.text if event == "start" else element.tail
            if text := " ".join((raw or "").split()):
                yield text
