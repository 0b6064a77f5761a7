"""What the algorithms ask of a tree, and its nodes numbered in preorder, in linear time."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Generic, Protocol, Self, TypeVar


class Tree(Protocol):
    @property
    def label(self) -> Hashable: ...

    @property
    def children(self) -> Sequence[Self]: ...


T = TypeVar("T", bound=Tree)


class Preorder(Generic[T]):
    """A tree's nodes by number. The root is 0, and the subtree of node `n` is `range(n, n + sizes[n])`."""

    def __init__(self, root: T) -> None:
        self.nodes: list[T] = []
        self.parents: list[int] = []  # The root is its own parent.
        pending = [(root, 0)]
        while pending:
            node, parent = pending.pop()
            number = len(self.nodes)
            self.nodes.append(node)
            self.parents.append(parent)
            pending.extend([(child, number) for child in reversed(node.children)])
        self.sizes = [1] * len(self.nodes)
        for number in range(len(self.nodes) - 1, 0, -1):
            self.sizes[self.parents[number]] += self.sizes[number]

    def children(self, number: int) -> list[int]:
        found = []
        child, end = number + 1, number + self.sizes[number]
        while child < end:
            found.append(child)
            child += self.sizes[child]
        return found

    def common_ancestor(self, one: int, other: int) -> int:
        """The lowest node that holds both, in O(log depth)."""
        first, ancestor = min(one, other), max(one, other)
        jumps = self._jumps
        # An ancestor of the later node holds the earlier one exactly when its number is no greater.
        while ancestor > first:
            ancestor = jumps[ancestor] if jumps[ancestor] > first else self.parents[ancestor]
        return ancestor

    @cached_property
    def _jumps(self) -> list[int]:
        """Skew-binary jump pointers: one a node is enough to reach any ancestor in logarithmically many steps."""
        jumps, depths = [0], [0]
        for parent in self.parents[1:]:
            near = jumps[parent]
            far = jumps[near]
            jumps.append(far if depths[parent] - depths[near] == depths[near] - depths[far] else parent)
            depths.append(depths[parent] + 1)
        return jumps
