"""A constrained subset M′ of a bottom-up mapping M (Definition 4), and its extension upward, M′* (Definition 7).

A mapping of disjoint subtrees is constrained when their roots branch alike in every tree. So M′ is chosen greedily:
a subtree is kept if it joins those kept before at corresponding places. Each costs O(log depth) steps in each tree,
and four searches of a byte array for its neighbours.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from extraction.trees.bottom_up import Match
from extraction.trees.tree import Preorder, T


def constrained_subset(trees: Sequence[Preorder[T]], subtrees: Iterable[Match]) -> list[Match]:
    """M′, to which no other subtree of M can be added. Earlier subtrees are preferred."""
    kept: list[Match] = []
    kept_roots = [bytearray(len(tree.nodes)) for tree in trees]
    corresponding: set[Match] = set()  # The kept roots, and the nodes at which they branch.
    for match in subtrees:
        if kept:
            joints, branches = zip(*map(_joint, trees, kept_roots, match), strict=True)
            is_new_fork = {joint != branch for joint, branch in zip(joints, branches, strict=True)}
            if branches not in corresponding or len(is_new_fork) > 1:
                continue
            corresponding.add(joints)
        kept.append(match)
        corresponding.add(match)
        for roots, root in zip(kept_roots, match, strict=True):
            roots[root] = 1
    return kept


def _joint(tree: Preorder[T], kept_roots: bytearray, root: int) -> tuple[int, int]:
    """The lowest ancestor of `root` that holds kept subtrees, and the lowest node that holds just those."""
    neighbours = kept_roots.rfind(1, 0, root), kept_roots.find(1, root)
    joint = max(tree.common_ancestor(root, neighbour) for neighbour in neighbours if neighbour >= 0)
    end = joint + tree.sizes[joint]
    return joint, tree.common_ancestor(kept_roots.find(1, joint, end), kept_roots.rfind(1, joint, end))


def extend_upward(trees: Sequence[Preorder[T]], subtrees: Iterable[Match]) -> list[Match]:
    """What M′* adds to M′: the common ancestors of its subtrees, and the trees' roots if none of them is mapped."""
    in_order = sorted(subtrees)
    # Every fork is the common ancestor of two subtrees that are neighbours in preorder.
    forks = {
        tuple([tree.common_ancestor(one, other) for tree, one, other in zip(trees, left, right, strict=True)])
        for left, right in pairwise(in_order)
    }
    if trees and not any(0 in match for match in (*in_order, *forks)):
        forks.add((0,) * len(trees))
    return sorted(forks)
