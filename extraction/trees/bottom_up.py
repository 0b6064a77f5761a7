"""A bottom-up mapping (Definition 5) among any number of trees: whole isomorphic subtrees, the largest first.

For unordered trees the result is a largest such mapping. For ordered trees it is one to which nothing can be added:
each subtree goes to the leftmost copy that keeps the order. The cost is O(n log n) for a forest of n nodes.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import groupby

from extraction.trees.dag import Dag
from extraction.trees.tree import T

Match = tuple[int, ...]  # Nodes that correspond: a preorder number in each tree.


def common_subtrees(dag: Dag[T]) -> list[Match]:
    """The roots of the mapped subtrees, largest first. `node_matches` spells the mapping out."""
    if not dag.trees:
        return []
    occurrences = [dag.occurrences(tree) for tree in range(len(dag.trees))]
    shared = set(occurrences[0]).intersection(*occurrences[1:])
    candidates = [number for number, vertex in enumerate(dag.classes[0]) if vertex in shared]
    sizes = dag.trees[0].sizes
    candidates.sort(key=lambda number: -sizes[number])
    return (_match_ordered if dag.ordered else _match_unordered)(dag, candidates, occurrences)


def _match_ordered(dag: Dag[T], candidates: list[int], occurrences: list[dict[int, list[int]]]) -> list[Match]:
    sizes = dag.trees[0].sizes
    ends = tuple(len(tree.nodes) for tree in dag.trees)
    matches: list[Match] = []
    in_order: list[Match] = []
    for _, equally_large in groupby(candidates, key=sizes.__getitem__):
        added: list[Match] = []
        for number in equally_large:
            # A new match must lie in the same gap between earlier matches in every tree.
            gap = bisect_left(in_order, (number,))
            before = max(in_order[gap - 1 : gap] + added[-1:], default=None)
            after = in_order[gap] if gap < len(in_order) else ends
            starts = [root + sizes[before[0]] for root in before] if before else [0] * len(ends)
            if number < starts[0]:
                continue
            starts[0] = number
            match = []
            for copies_by_class, start, end in zip(occurrences, starts, after, strict=True):
                copies = copies_by_class[dag.classes[0][number]]
                leftmost = bisect_left(copies, start)
                if leftmost == len(copies) or copies[leftmost] >= end:
                    break
                match.append(copies[leftmost])
            else:
                added.append(tuple(match))
        matches += added
        in_order = sorted(in_order + added)  # At most n / size matches so far, so these merges sum to n log n.
    return matches


def _match_unordered(dag: Dag[T], candidates: list[int], occurrences: list[dict[int, list[int]]]) -> list[Match]:
    mapped = [bytearray(len(tree.nodes)) for tree in dag.trees]
    matches: list[Match] = []
    for vertex in dict.fromkeys(dag.classes[0][number] for number in candidates):
        size = dag.vertices[vertex].size
        free = [
            [number for number in copies[vertex] if not taken[number]]
            for copies, taken in zip(occurrences, mapped, strict=True)
        ]
        for match in zip(*free, strict=False):
            matches.append(match)
            for root, taken in zip(match, mapped, strict=True):
                taken[root : root + size] = b"\1" * size
    return matches


def node_matches(dag: Dag[T], subtrees: Iterable[Match]) -> Iterator[Match]:
    """Every match inside the mapped subtrees, their roots included."""
    pending = list(subtrees)
    while pending:
        match = pending.pop()
        yield match
        children = [
            sorted(tree.children(number), key=classes.__getitem__)
            for tree, classes, number in zip(dag.trees, dag.classes, match, strict=True)
        ]
        pending.extend(zip(*children, strict=True))
