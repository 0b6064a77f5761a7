"""The template that several pages share, and each page's values in its slots: the second paper's stated aim.

The bottom-up mapping's constrained subset M′ gives the fixed text, and M′* the containers that correspond. Together
they cut every page into corresponding gaps. What a gap holds goes to the slot of the caption that governs it, or else
to the slot of its place in the gap. The cost is O(n log n) in the pages' total size.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from statistics import fmean

from extraction.page import Page
from extraction.trees.bottom_up import Match, common_subtrees
from extraction.trees.constrained import constrained_subset, extend_upward
from extraction.trees.dag import Dag, compact
from extraction.trees.line_tree import Block, LineTree, TextLine, line_tree

# A caption that fewer of the pages have would make a column that is nearly empty.
CAPTION_SHARE = 0.25
UNNAMED, DATE_LINE = "text", "date"

_DATE_LINE = re.compile(r"\D{0,5}\d{1,4}(?:年\d\d?月|月\d\d?日|[/.]\d\d?[/.]\d).{0,20}")
_DECORATION = re.compile(r"^(?:\d+[.．)）]|[【\[■●◆◇□○・\s])+|[】\]:：\s]+$")


@dataclass(frozen=True, slots=True)
class Slot:
    name: str


@dataclass(frozen=True, slots=True)
class Template:
    """`parts` holds fixed lines and slots in reading order; `values`, each page's text in the slots it fills."""

    parts: list[str | Slot]
    values: list[dict[str, str]]

    @property
    def slot_names(self) -> list[str]:
        return [part.name for part in self.parts if isinstance(part, Slot)]


@dataclass(slots=True)
class _Column:
    """A slot in the making: for each page that fills it, the numbers of its lines there."""

    name: str
    lines: dict[int, list[int]] = field(default_factory=dict)


def find_template(pages: Sequence[Page]) -> Template:
    trees = [line_tree(page) for page in pages]
    governors = _governing_captions(trees)
    found: list[str | _Column] = []
    captioned: dict[str, _Column] = {}
    for gap, fixed in _gaps([tree.root for tree in trees]):
        found += _columns_in(gap, trees, governors, captioned)
        found += _joined([trees[0].lines[number] for number in fixed]).splitlines()
    template = Template([], [{} for _ in pages])
    names = _distinct([part.name for part in found if isinstance(part, _Column)])
    for part in found:
        if isinstance(part, str):
            template.parts.append(part)
            continue
        template.parts.append(slot := Slot(next(names)))
        for page, numbers in part.lines.items():
            template.values[page][slot.name] = _joined([trees[page].lines[number] for number in numbers])
    return template


def _gaps(roots: list[Block]) -> Iterator[tuple[list[range], range]]:
    """Each stretch of lines in which the pages differ, with the first page's fixed lines that follow it."""
    dag = compact(roots)
    kept = constrained_subset(dag.trees, _equally_frequent_subtrees(dag))

    def blocks(match: Match) -> list[Block]:
        return [tree.nodes[number] for tree, number in zip(dag.trees, match, strict=True)]

    def bounds(match: Match) -> tuple[Match, Match]:
        return tuple(block.start for block in blocks(match)), tuple(block.end for block in blocks(match))

    # Containers at different depths correspond only because a tag was left open, and their edges mean nothing.
    containers = [match for match in extend_upward(dag.trees, kept) if len({each.depth for each in blocks(match)}) == 1]
    edges = [edge for match in [(0,) * len(roots), *containers] for edge in bounds(match)]
    done = (0,) * len(roots)
    for starts, ends in sorted([*map(bounds, kept), *zip(edges, edges, strict=True)]):
        if roots:
            yield list(map(range, done, starts)), range(starts[0], ends[0])
        done = ends


def _equally_frequent_subtrees(dag: Dag[Block]) -> list[Match]:
    """A template puts a part on every page equally often. What recurs unevenly belongs to the entries of a list."""
    counts = [Counter(classes) for classes in dag.classes]
    return [match for match in common_subtrees(dag) if len({count[dag.classes[0][match[0]]] for count in counts}) == 1]


def _caption_name(line: TextLine) -> str:
    return _DECORATION.sub("", line.text) if line.caption_within else ""


def _governing_captions(trees: list[LineTree]) -> list[dict[int, str | None]]:
    """For each page, the caption that governs each line that has one. A governing caption's own line has None."""
    single = [_single_captions(tree.lines) for tree in trees]
    pages_with = Counter(name for names in single for name in names)
    enough = max(2, CAPTION_SHARE * len(trees))
    return [
        _governed_lines(tree.lines, {name for name in names if pages_with[name] >= enough})
        for tree, names in zip(trees, single, strict=True)
    ]


def _single_captions(lines: list[TextLine]) -> set[str]:
    """The captions that the page has once, less those in places where most captions recur: a list's entries."""
    captions = [(name, line.place) for line in lines if (name := _caption_name(line))]
    uses = Counter(name for name, _ in captions)
    single_majority: Counter[str] = Counter()
    for name, place in captions:
        single_majority[place] += 1 if uses[name] == 1 else -1
    return {name for name, place in captions if uses[name] == 1 and single_majority[place] >= 0}


def _governed_lines(lines: list[TextLine], captions: set[str]) -> dict[int, str | None]:
    governed: dict[int, str | None] = {}
    for number, caption in enumerate(lines):
        if caption.caption_within is None or (name := _caption_name(caption)) not in captions:
            continue
        for following in range(number + 1, number + 2 if caption.runs_on else caption.caption_within.end):
            line = lines[following]
            if not caption.runs_on and (
                line.place == caption.place or line.is_heading or _caption_name(line) in captions
            ):
                break
            governed[number], governed[following] = None, name
    return governed


def _columns_in(
    gap: list[range], trees: list[LineTree], governors: list[dict[int, str | None]], captioned: dict[str, _Column]
) -> list[_Column]:
    """The columns that begin in this gap. A caption has one column wherever it stands, kept in `captioned`."""
    columns = []
    loose: dict[int, list[int]] = {}
    for page, numbers in enumerate(gap):
        for number in numbers:
            if number not in governors[page]:
                loose.setdefault(page, []).append(number)
            elif name := governors[page][number]:
                if name not in captioned:
                    captioned[name] = _Column(name)
                    columns.append(captioned[name])
                captioned[name].lines.setdefault(page, []).append(number)
    by_place = _columns_by_place(loose, trees)
    if not columns:
        return by_place
    return sorted(
        columns + by_place,
        key=lambda column: fmean(numbers[0] - gap[page].start for page, numbers in column.lines.items()),
    )


def _columns_by_place(loose: dict[int, list[int]], trees: list[LineTree]) -> list[_Column]:
    """A run of lines in a place that every page has gets a column, and so does what lies between two such runs."""
    rows = []
    for page, numbers in loose.items():
        row = Block("", 0)
        for place, lines in groupby(_place_of(trees[page].lines[number]) for number in numbers):
            start, row.end = row.end, row.end + len(list(lines))
            row.children.append(Block(place, start, row.end))
        rows.append(row)
    dag = compact(rows)
    shared = sorted(
        match
        for subtree in (_equally_frequent_subtrees(dag) if len(rows) > 1 else [])
        for match in ([subtree] if subtree[0] else [(child,) * len(rows) for child in dag.trees[0].children(0)])
    )
    columns: dict[int, _Column] = {}
    for index, (page, numbers) in enumerate(loose.items()):
        runs_passed = 0
        for position, run in enumerate(rows[index].children, start=1):
            is_shared = runs_passed < len(shared) and shared[runs_passed][index] == position
            column = columns.setdefault(2 * runs_passed + is_shared, _Column(run.label if is_shared else UNNAMED))
            column.lines.setdefault(page, []).extend(numbers[run.start : run.end])
            runs_passed += is_shared
    return [columns[order] for order in sorted(columns)]


def _place_of(line: TextLine) -> str:
    """Authors set a date line apart by its position alone, so it counts as a place of its own."""
    return DATE_LINE if _DATE_LINE.fullmatch(line.text) else line.place


def _distinct(names: list[str]) -> Iterator[str]:
    """The names, with numbers after those that recur: h3, h3 2, h3 3."""
    uses: Counter[str] = Counter()
    given = set()
    for name in names:
        candidate = name
        while candidate in given:
            uses[name] += 1
            candidate = f"{name} {uses[name] + 1}"
        given.add(candidate)
        yield candidate


def _joined(lines: list[TextLine]) -> str:
    return "".join([line.text + (" " if line.runs_on else "\n") for line in lines]).rstrip()
