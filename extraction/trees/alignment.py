"""Step 4: gives each text of a list's records a slot, which it shares with the corresponding texts of the others.

The records are merged, commonest shape first, into one pattern that has a part for whatever any of them holds.
A subtree whose isomorphism class has met its part before is mapped whole, as in a bottom-up mapping. The nodes above
such subtrees are paired by the classes that they hold, among the children of paired parents only, which keeps the
mapping constrained. Formatting tags are looked through, and so is a wrapper that only one side has.

The cost is linear in the size of the distinct shapes; a record of a shape already seen costs one look-up.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import count

from extraction.page import INLINE_TAGS, TEXT, Node
from extraction.trees.sibling_pairing import WINDOW, pair_siblings

# Tags that authors swap for one another without meaning another field.
_KINDS = {"th": "td", "ol": "ul"} | dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "h")
# Likeness before traits are counted. Any pair of one kind beats a bare text paired with a block that may wrap it.
_SAME_KIND, _WRAPPED = 4, 1
# How far into a block its first text and its children's classes are sought: a bound keeps the cost linear.
_GLANCE = 4


class _Piece:
    """A block or a text of a record, with the place of its first text among the record's texts."""

    __slots__ = ("_traits", "kind", "node", "offset", "style")

    def __init__(self, node: Node, offset: int) -> None:
        self.node = node
        self.offset = offset
        self.kind = _KINDS.get(node.label, node.label)
        holder = node.parent if node.label == TEXT and node.parent else node
        self.style = (
            (holder.label, holder.element.get("class")) if holder is node or holder.label in INLINE_TAGS else ()
        )
        self._traits: set[Hashable] | None = None

    def opening(self) -> str:
        """The first letters of the piece's text, which are often a caption. All numbers open alike."""
        first = self.node
        for _ in range(_GLANCE):
            if first.children:
                first = first.children[0]
        letters = first.text.lstrip()[:2]
        return "0" if letters[:1].isdigit() else letters

    def traits(self) -> set[Hashable]:
        """What tells this piece from its siblings. Two pieces are the more alike, the more of these they share."""
        if self._traits is None:
            node, opening = self.node, self.opening()
            self._traits = {node.shape, self.style, self.style[:1], ("opens", opening[:1]), ("caption", opening)}
            if node.text:
                self._traits.add(("length", len(node.text.strip()).bit_length() // 2))
            else:
                self._traits.update([("holds", child.shape) for child in node.children[:_GLANCE]])
            if self.style and self.style[1]:
                # An author's own name for a part outweighs a link or a line break that changed its shape.
                name = self.style[1].partition(" ")[0]
                self._traits.update((name, ("class", name)))
        return self._traits


class _Part:
    """A node of the pattern. `mapped` tells, for each shape that has met it, where that subtree's slots stand."""

    __slots__ = ("children", "example", "mapped", "slot")

    def __init__(self, example: _Piece, slot: int | None) -> None:
        self.example = example
        self.slot = slot  # None for a block.
        self.children: list[_Part] = []
        self.mapped: dict[int, tuple[list[int], int]] = {}


def align(records: Sequence[Sequence[Node]]) -> list[list[int]]:
    """For each record, a run of siblings of one page, the slot of each of its texts in reading order.

    Slots count from 0, and none occurs twice in a record. Records of equal shape share one list: do not change it.
    """
    shapes = [tuple([node.shape for node in record]) for record in records]
    examples = dict(zip(reversed(shapes), reversed(records), strict=True))
    if len(examples) == 1:
        return [list(range(_count_texts(records[0])))] * len(records)
    pattern = _Pattern()
    slots = {shape: pattern.merge(examples[shape]) for shape, _ in Counter(shapes).most_common()}
    return [slots[shape] for shape in shapes]


class _Pattern:
    def __init__(self) -> None:
        self._top: list[_Part] = []
        self._unused_slots = count()

    def merge(self, record: Sequence[Node]) -> list[int]:
        slots = [0] * _count_texts(record)
        pending = [(self._top, _pieces(record, 0))]
        while pending:
            for part, piece in self._pair(*_look_through_wrappers(*pending.pop())):
                node, offset = piece.node, piece.offset
                if node.text:
                    if part.slot is None:
                        pending.append((part.children, [piece]))
                    else:
                        slots[offset] = part.slot
                elif node.shape in part.mapped:
                    earlier, start = part.mapped[node.shape]
                    length = node.end - node.start
                    slots[offset : offset + length] = earlier[start : start + length]
                elif node.children:
                    if part.slot is not None:  # Earlier records had a bare text where this one has a block.
                        part.children = [_Part(part.example, part.slot)]
                        part.example, part.slot = piece, None
                    part.mapped[node.shape] = slots, offset
                    pending.append((part.children, _pieces(node.children, offset)))
        return slots

    def _pair(self, parts: list[_Part], pieces: list[_Piece]) -> list[tuple[_Part, _Piece]]:
        """A part for each piece. A piece that is like none of `parts` adds a new one in its place among them."""
        if len(parts) == len(pieces) and all(map(_plainly_same, parts, pieces)):
            return list(zip(parts, pieces, strict=True))
        pairs = pair_siblings(parts, pieces, _likeness, _surely_same)
        # Parts far beyond the last pair are left untouched, so that a short record never pays for a wide pattern.
        reach = min(len(parts), (pairs[-1][0] if pairs else 0) + WINDOW)
        paired: list[tuple[_Part, _Piece]] = []
        grown: list[_Part] = []
        parts_done = 0
        for part_index, piece_index in [*pairs, (reach, len(pieces))]:
            grown += parts[parts_done:part_index]
            for piece in pieces[len(paired) : piece_index]:
                grown.append(_Part(piece, next(self._unused_slots) if piece.node.text else None))
                paired.append((grown[-1], piece))
            if piece_index < len(pieces):
                paired.append((parts[part_index], pieces[piece_index]))
            parts_done = part_index
        parts[:reach] = grown
        return paired


def _count_texts(record: Sequence[Node]) -> int:
    return sum([node.end - node.start for node in record])


def _pieces(siblings: Sequence[Node], offset: int) -> list[_Piece]:
    pieces = []
    pending = list(reversed(siblings))
    while pending:
        node = pending.pop()
        if node.children and node.label in INLINE_TAGS:
            pending += reversed(node.children)
        else:
            pieces.append(_Piece(node, offset))
            offset += node.end - node.start
    return pieces


def _look_through_wrappers(parts: list[_Part], pieces: list[_Piece]) -> tuple[list[_Part], list[_Piece]]:
    """Steps inside a lone block, on either side, to which the other side has nothing of the same kind."""
    while parts:
        if len(pieces) == 1 and pieces[0].node.children and not _has_kind(parts, pieces[0].kind):
            pieces = _pieces(pieces[0].node.children, pieces[0].offset)
        elif len(parts) == 1 and parts[0].children and all(piece.kind != parts[0].example.kind for piece in pieces):
            parts = parts[0].children
        else:
            break
    return parts, pieces


def _has_kind(parts: list[_Part], kind: str) -> bool:
    return any(part.example.kind == kind for part in parts[: 2 * WINDOW])


def _plainly_same(part: _Part, piece: _Piece) -> bool:
    """In rows of equal length a cell's place says more than its looks."""
    return part.example.kind == piece.kind and (piece.kind == "td" or part.example.style == piece.style)


def _surely_same(part: _Part, piece: _Piece) -> bool:
    example = part.example
    return example.kind == piece.kind and example.style == piece.style and example.opening() == piece.opening()


def _likeness(part: _Part, piece: _Piece) -> int:
    example = part.example
    if example.kind == piece.kind:
        return _SAME_KIND + len(example.traits() & piece.traits())
    if (example.kind == TEXT and piece.node.children) or (piece.kind == TEXT and part.children):
        return _WRAPPED
    return 0
