"""The binary branch distance of Yang, Kalnis and Tung (2005), which stands in for the edit distance, in linear time.

In a tree's binary form (T-ii) a node's left child is its first child, and its right child is its next sibling.
One edit changes at most five branches, so the distance is at most five times the edit distance.
"""

from collections import Counter
from collections.abc import Hashable
from itertools import zip_longest

from extraction.trees.tree import Tree

BranchVector = Counter[tuple[Hashable, Hashable, Hashable]]


def branch_vector(root: Tree) -> BranchVector:
    """T-iii: how often each triple of a node's label and its left and right children's occurs. None is no child."""
    vector: BranchVector = Counter()
    pending: list[tuple[Tree, Tree | None]] = [(root, None)]
    while pending:
        node, right = pending.pop()
        children = node.children
        vector[node.label, children[0].label if children else None, None if right is None else right.label] += 1
        pending.extend(zip_longest(children, children[1:]))
    return vector


def branch_distance(one: BranchVector, other: BranchVector) -> int:
    """T-iv: the sum of the differences between the two counts of each branch."""
    return sum(abs(one[branch] - other[branch]) for branch in one.keys() | other.keys())
