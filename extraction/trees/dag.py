"""The compact DAG of a forest (Definition 6): one vertex for each class of isomorphic subtrees.

A node's class is looked up in a hash table by its label and its children's classes, which form a sequence in an
ordered tree and a multiset in an unordered one. That takes expected linear time.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple

from extraction.trees.tree import Preorder, T


class Vertex(NamedTuple):
    label: Hashable
    children: tuple[int, ...]  # An edge for each child, so a class may stand here more than once.
    size: int


@dataclass(frozen=True)
class Dag(Generic[T]):
    """`classes[t][n]` is the vertex of node `n` of tree `t`. A vertex comes after all of its children."""

    ordered: bool
    trees: list[Preorder[T]]
    classes: list[list[int]]
    vertices: list[Vertex]

    def occurrences(self, tree: int) -> dict[int, list[int]]:
        """The nodes of one tree by class, each list from left to right."""
        found: dict[int, list[int]] = {}
        for number, vertex in enumerate(self.classes[tree]):
            found.setdefault(vertex, []).append(number)
        return found


def compact(forest: Iterable[T], *, ordered: bool = True) -> Dag[T]:
    dag = Dag(ordered, [Preorder(root) for root in forest], [], [])
    known: dict[Hashable, int] = {}
    for tree in dag.trees:
        classes = [0] * len(tree.nodes)
        for number in reversed(range(len(tree.nodes))):
            label = tree.nodes[number].label
            children = tuple([classes[child] for child in tree.children(number)])
            key = label, children if ordered else frozenset(Counter(children).items())
            classes[number] = known.setdefault(key, len(known))
            if classes[number] == len(dag.vertices):
                dag.vertices.append(Vertex(label, children, tree.sizes[number]))
        dag.classes.append(classes)
    return dag


def repeated_subtrees(dag: Dag[T]) -> list[list[T]]:
    """The roots of each subtree that occurs more than once in the forest, largest subtree first."""
    roots: list[list[T]] = [[] for _ in dag.vertices]
    for tree, classes in zip(dag.trees, dag.classes, strict=True):
        for node, vertex in zip(tree.nodes, classes, strict=True):
            roots[vertex].append(node)
    repeated = [vertex for vertex, found in enumerate(roots) if len(found) > 1]
    return [roots[vertex] for vertex in sorted(repeated, key=lambda vertex: -dag.vertices[vertex].size)]
