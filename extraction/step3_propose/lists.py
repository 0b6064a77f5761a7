"""Finds the elements whose children repeat, from the innermost out, visiting only the ancestors of dated lines."""

import re
from collections import Counter
from dataclasses import dataclass, field

from extraction.page import Node
from extraction.step1_parse.lines import Dating, Line, Lines, Piece
from extraction.step3_propose.blocks import Block, Layout, Region, Trails, are_sessions, best_name
from extraction.step3_propose.runs import Sibling, cut_records, siblings_of
from extraction.step5_label.cues import LEAST_ODD_NAME, NAME_THRESHOLD, VENUE_THRESHOLD
from extraction.step5_label.pieces import pieces_of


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
        for container in sorted(dated_children, key=lambda node: -node.depth):
            children = {child: holdings.pop(child) for child in dated_children[container]}
            holding = holdings[container] = self._gather(container, children)
        return holding.regions if holding else []

    def _gather(self, container: Node, children: dict[Node, _Holding]) -> _Holding:
        holdings = list(children.values())
        for holding in holdings:
            self._adopt(container, holding)
        region = self._list_among(container, children) if len(holdings) > 1 else None
        whole = holdings[0]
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
        if anchor is None or anchor in self._tried or (known := self._known.get(self._trails.of(anchor))) is None:
            return
        region, depth = known
        if depth <= container.depth:
            return
        self._tried.add(anchor)
        node = anchor.node
        while node.parent and node.depth > depth:
            node = node.parent
        lines = self._lines.within(node)
        dated = [line for line in lines if line.dating >= Dating.PLAIN]
        if len(dated) <= 2 and self._listed.isdisjoint(dated) and best_name(lines) >= NAME_THRESHOLD:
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
            for node in sibling.nodes:
                if (holding := children.get(node)) is None:
                    continue
                if count > 1 and holding.regions and self._is_one_record(holding, main_trail):
                    reopened.append(holding)
                    sibling.anchor = holding.first
                elif holding.loose and not (holding.regions and self._place(holding.loose) != main_trail):
                    sibling.anchor = sibling.anchor or holding.loose
            has_regions = any(node in children for node in sibling.nodes)
            if not has_regions and sibling.lines[0] not in self._taken:
                # 5月上旬 is a weak date alone, but a good one where its neighbours have theirs.
                weak = (x for x in sibling.lines[:8] if x.dating and "。" not in x.text and x.text[0] != "※")
                sibling.anchor = next((x for x in weak if count > 1 and self._trails.of(x) == main_trail[0]), None)
            sibling.is_taken = not sibling.anchor and (has_regions or sibling.lines[0] in self._taken)
        leading = self._leading(siblings, main_trail)
        if len(leading) < 2:
            return None
        layout, blocks = cut_records(siblings, leading)
        if not _is_list(layout, blocks):
            return None
        for holding in reopened:
            holding.regions.clear()
        region = Region(layout, container, blocks)
        wrapped = all(len(block.nodes) == 1 for block in blocks)
        self._known[self._trails.of(blocks[0].anchor)] = region, container.depth + wrapped
        return region

    def _place(self, line: Line) -> tuple[int, bool]:
        return self._trails.of(line), line.dating is Dating.CAPTIONED

    def _is_one_record(self, holding: _Holding, main_trail: tuple[int, bool]) -> bool:
        """A child that opens like its siblings is one record like them, though it lists sessions or sale dates."""
        inner = [block.anchor for region in holding.regions[:9] for block in region.blocks[:9]]
        stand_alike = all(self._place(line) == main_trail for line in inner)
        if stand_alike and (all(map(pieces_of, inner)) or inner[0].block is not inner[-1].block):
            return False
        return self._place(holding.first) == main_trail and len(inner) <= 8

    def _leading(self, siblings: list[Sibling], main_trail: tuple[int, bool]) -> list[int]:
        dated = [(place, sibling, sibling.anchor) for place, sibling in enumerate(siblings) if sibling.anchor]
        alike = [sibling for _, sibling, anchor in dated if self._place(anchor) == main_trail]
        if not alike:
            return []
        model = alike[0].nodes[0]
        usual_form = _form(alike[0].anchor or alike[0].lines[0])
        # Hand-editing moves a date about inside its record, so a wrapper of the same kind will do as well.
        is_wrapper = len(alike[0].lines) > 1 and (len(alike) > 1 or model.label in ("li", "tr", "article"))
        kind = model.label, model.element.get("class") if model.label == "div" else None
        return [
            place
            for place, sibling, anchor in dated
            if self._place(anchor) == main_trail
            or (
                is_wrapper
                and kind == (sibling.tag, sibling.nodes[0].element.get("class") if model.label == "div" else None)
            )
            or (len(alike) > 2 and anchor is sibling.lines[0] and _form(anchor) == usual_form)
            or (len(alike) == 1 and place and siblings[place - 1].heading_rank and _has_twin_heading(siblings, dated))
        ]


def _form(line: Line) -> str:
    """3/9(日) and 3/10(月) are written alike."""
    return re.sub(r"\w+", "0", line.text)


def _has_twin_heading(siblings: list[Sibling], dated: list[tuple[int, Sibling, Line]]) -> bool:
    return len(dated) <= 4 and len({siblings[place - 1].heading_rank if place else None for place, _, _ in dated}) == 1


def _is_list(layout: Layout, blocks: list[Block]) -> bool:
    """Dates with no names of their own are one event's sessions, unless they are a calendar's days or have places."""
    if len(blocks) < 2 or are_sessions(blocks):
        return False
    named = sum(best_name(block.lines) >= NAME_THRESHOLD for block in blocks)
    if named >= 2 and named >= 0.3 * len(blocks):
        return True
    wordings = {tuple(p.text for x in b.lines[:8] for p in pieces_of(x) if _may_name(p)) for b in blocks} - {()}
    if layout is Layout.SIBLINGS and len(wordings) >= max(3, len(blocks) / 2):
        return True
    if all(block.anchor.month_shift is not None for block in blocks) or len(blocks) >= 20:
        return True
    venues = {p.text for b in blocks for x in b.lines[:8] for p in pieces_of(x) if p.as_venue >= VENUE_THRESHOLD}
    return layout is not Layout.TITLE_FIRST and len(venues) >= max(2, len(blocks) / 2)


def _may_name(piece: Piece) -> bool:
    return piece.as_name >= LEAST_ODD_NAME and not piece.is_label
