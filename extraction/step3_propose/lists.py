"""Finds the elements whose children repeat, from the innermost out, visiting only the ancestors of dated lines."""

from collections import Counter
from dataclasses import dataclass, field
from operator import attrgetter

from extraction.page import Node
from extraction.step1_parse.lines import Dating, Line, Lines
from extraction.step3_propose.blocks import OPENING_LINES, Block, Region, Trails, names_its_event
from extraction.step3_propose.list_signs import is_list, leading_siblings
from extraction.step3_propose.runs import cut_records
from extraction.step3_propose.siblings import Sibling, siblings_of
from extraction.step5_label.pieces import pieces_of

# The trail of a date, and whether it has a caption.
_Place = tuple[int, bool]

# One record has a date and a deadline, or a few sessions. More dates than these make a list of their own.
_DATES_OF_A_RECORD, _SESSIONS_OF_A_RECORD = 2, 8
# No record that is built like its neighbours is longer. The bound keeps nested candidates from costing the page each.
_LONGEST_RECORD = 400


@dataclass(slots=True)
class _Holding:
    """What a subtree holds: its first dated line, the plainest one that is in no record yet, and its regions."""

    first: Line
    loose: Line | None
    regions: list[Region] = field(default_factory=list)


class ListFinder:
    def __init__(self, lines: Lines, trails: Trails, taken: set[Line]) -> None:
        self._lines = lines
        self._trails = trails
        self._taken = taken
        # By the trail of its dates: a region, and how deep its records lie.
        self._known: dict[int, tuple[Region, int]] = {}
        self._tried: set[Line] = set()
        self._listed: set[Line] = set()

    def find(self, anchors: list[Line]) -> list[Region]:
        holdings = {line.node: _Holding(line, line) for line in anchors}
        dated_children: dict[Node, list[Node]] = {}
        for line in anchors:
            node = line.node
            while node.parent:
                is_new = node.parent not in dated_children
                dated_children.setdefault(node.parent, []).append(node)
                if not is_new:
                    break
                node = node.parent
        holding = None
        for container in sorted(dated_children, key=attrgetter("depth"), reverse=True):
            children = dated_children[container]
            if len(children) == 1:
                holding = holdings[children[0]]
                self._adopt(container, holding)
            else:
                holding = self._gather(container, {child: holdings[child] for child in children})
            holdings[container] = holding
        return holding.regions if holding else []

    def _gather(self, container: Node, children: dict[Node, _Holding]) -> _Holding:
        holdings = list(children.values())
        for holding in holdings:
            self._adopt(container, holding)
        whole = holdings[0]
        region = self._list_among(container, children)
        loose = [holding.loose for holding in holdings if holding.loose]
        for holding in holdings[1:]:
            whole.regions += holding.regions
        if region:
            whole.regions.append(region)
            self._listed.update(line for block in region.blocks for line in block.lines if line.dating)
            loose = [line for line in loose if line not in self._listed]
        whole.loose = max(loose, key=lambda line: line.dating, default=None)
        return whole

    def _adopt(self, container: Node, holding: _Holding) -> None:
        """A month with one event repeats nothing, but its record is built like those of the other months."""
        anchor = holding.loose
        if not self._known or anchor is None or anchor in self._tried:
            return
        if (known := self._known.get(self._trails.of(anchor))) is None:
            return
        region, depth = known
        if depth <= container.depth:
            return
        self._tried.add(anchor)
        node = anchor.node
        while node.parent and node.depth > depth:
            node = node.parent
        if len(self._lines.span(node)) > _LONGEST_RECORD or _is_cards_head(node, region.node):
            return
        lines = self._lines.within(node)
        dated = [line for line in lines if line.dating >= Dating.PLAIN]
        if len(dated) <= _DATES_OF_A_RECORD and self._listed.isdisjoint(dated) and names_its_event(lines):
            holding.regions.append(Region(region.layout, node, [Block([node], lines, anchor)]))
            holding.loose = None
            self._listed.update(dated)

    def _list_among(self, container: Node, children: dict[Node, _Holding]) -> Region | None:
        trails = Counter(self._place(holding.loose) for holding in children.values() if holding.loose)
        if trails.total() < 2:
            return None
        main_trail, count = trails.most_common(1)[0]
        siblings = siblings_of(container, self._lines)
        reopened = []
        for sibling in siblings:
            holdings = [children[node] for node in sibling.nodes if node in children]
            may_be_one = count > 1 and len(sibling.lines) <= _LONGEST_RECORD
            for holding in holdings:
                if may_be_one and holding.regions and self._is_one_record(holding, main_trail):
                    reopened.append(holding)
                    sibling.anchor = holding.first
                elif holding.loose and not (holding.regions and self._place(holding.loose) != main_trail):
                    sibling.anchor = sibling.anchor or holding.loose
            is_free = not holdings and sibling.lines[0] not in self._taken
            if is_free and count > 1:
                sibling.anchor = self._weak_date(sibling, main_trail)
            sibling.is_taken = not sibling.anchor and not is_free
        leading = leading_siblings(siblings, [bool(x.anchor and self._place(x.anchor) == main_trail) for x in siblings])
        if len(leading) < 2:
            return None
        layout, blocks = cut_records(siblings, leading)
        if not is_list(layout, blocks):
            return None
        for holding in reopened:
            holding.regions.clear()
        region = Region(layout, container, blocks)
        wrapped = all(len(block.nodes) == 1 for block in blocks)
        self._known[self._trails.of(blocks[0].anchor)] = region, container.depth + wrapped
        return region

    def _weak_date(self, sibling: Sibling, main_trail: _Place) -> Line | None:
        """5月上旬 is a weak date alone, but a good one where its neighbours have theirs."""
        for line in sibling.lines[:OPENING_LINES]:
            if line.dating and "。" not in line.text and line.text[0] != "※" and self._trails.of(line) == main_trail[0]:
                return line
        return None

    def _place(self, line: Line) -> _Place:
        return self._trails.of(line), line.dating is Dating.CAPTIONED

    def _is_one_record(self, holding: _Holding, main_trail: _Place) -> bool:
        """A child that opens like its siblings is one record like them, though it lists sessions or sale dates."""
        enough = _SESSIONS_OF_A_RECORD + 1
        inner = [block.anchor for region in holding.regions[:enough] for block in region.blocks[:enough]]
        stand_alike = all(self._place(line) == main_trail for line in inner)
        if stand_alike and (all(map(pieces_of, inner)) or inner[0].block is not inner[-1].block):
            return False
        return self._place(holding.first) == main_trail and len(inner) <= _SESSIONS_OF_A_RECORD


def _is_cards_head(record: Node, known: Node) -> bool:
    """Trails tell no two <div>s apart, so a card's head would pass for the body in which another card lists days."""
    box = record if record.depth == known.depth else record.parent or record
    beside, body_class = box.element.getnext(), known.element.get("class")
    return beside is not None and beside.get("class") == body_class and box.element.get("class") != body_class
