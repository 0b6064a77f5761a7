"""An element's children as a reader sees them: those that share a line are one."""

from dataclasses import dataclass

from extraction.page import HEADED, HEADING_TAGS, INLINE_TAGS, TEXT, Node
from extraction.step1_parse.lines import Line, Lines

# A heading may come with a subtitle and a badge. With more lines, it is a record that opens with a heading.
_HEADING_LINES = 3
# It takes two <br> to leave an empty line, and one of the others.
_GAP = 2
_BREAKS = {"br": 1, "hr": _GAP, "p": _GAP}


@dataclass(slots=True, eq=False)
class Sibling:
    """A child, or the children that share a line."""

    nodes: list[Node]
    lines: list[Line]
    follows_gap: bool  # A rule or an empty line stands before it.
    anchor: Line | None = None
    is_taken: bool = False  # It belongs to a region further in.

    @property
    def tag(self) -> str:
        label = self.nodes[0].label
        return TEXT if label in INLINE_TAGS and len(self.lines) == 1 else label

    @property
    def kind(self) -> tuple[str, str | None]:
        return self.tag, self.nodes[0].element.get("class") if self.tag == "div" else None

    @property
    def heading_rank(self) -> str | None:
        first = self.lines[0]
        if len(self.lines) > _HEADING_LINES or not first.node.marks & HEADED or first.is_caption:
            return None
        label = first.block.label
        return label if label in HEADING_TAGS else "h6"


def siblings_of(container: Node, lines: Lines) -> list[Sibling]:
    siblings: list[Sibling] = []
    breaks = 0
    stop = -1
    for child in container.children:
        span = lines.span(child)
        if not span:
            breaks += _BREAKS.get(child.label, 0)
        elif span.start < stop:
            siblings[-1].nodes.append(child)
            siblings[-1].lines += lines.all[stop : span.stop]
        else:
            siblings.append(Sibling([child], lines.all[span.start : span.stop], follows_gap=breaks >= _GAP))
        if span:
            breaks, stop = 0, span.stop
    return siblings
