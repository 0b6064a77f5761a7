from functools import cache
from itertools import combinations, product

import pytest

from extraction.trees.bottom_up import common_subtrees, node_matches
from extraction.trees.constrained import constrained_subset, extend_upward
from extraction.trees.dag import compact
from tests.extraction.trees.small_trees import (
    chain,
    is_bottom_up,
    is_constrained,
    is_mapping,
    isomorphic,
    lowest_common,
    random_forests,
    tree,
)

either_order = pytest.mark.parametrize("ordered", [True, False])


def isomorphic_matches(dag):
    return [
        match
        for match in product(*(range(len(numbered.nodes)) for numbered in dag.trees))
        if all(
            isomorphic(dag.trees[0].nodes[match[0]], numbered.nodes[number], dag.ordered)
            for numbered, number in zip(dag.trees, match, strict=True)
        )
    ]


def naive_extension(trees, matches):
    """Definition 7 without the roots."""
    return {tuple(map(lowest_common, trees, one, other)) for one, other in product(matches, repeat=2)}


@either_order
def test_common_subtrees_make_a_bottom_up_mapping_to_which_nothing_can_be_added(ordered):
    for forest in random_forests():
        dag = compact(forest, ordered=ordered)
        matches = list(node_matches(dag, common_subtrees(dag)))
        possible = isomorphic_matches(dag)
        assert len(set(matches)) == len(matches)
        assert set(matches) <= set(possible)
        assert is_mapping(dag.trees, matches, ordered)
        assert is_bottom_up(dag.trees, matches)
        for extra in set(possible) - set(matches):
            assert not is_mapping(dag.trees, {*matches, *node_matches(dag, [extra])}, ordered)


def most_nodes_mappable(dag):
    possible = [
        frozenset(
            (index, root + step) for index, root in enumerate(match) for step in range(dag.trees[0].sizes[match[0]])
        )
        for match in isomorphic_matches(dag)
    ]

    @cache
    def best(taken):
        return max((best(taken | nodes) for nodes in possible if not nodes & taken), default=len(taken))

    return best(frozenset()) // len(dag.trees)


def test_the_unordered_mapping_is_a_largest_one():
    for forest in random_forests(most_nodes=7):
        dag = compact(forest, ordered=False)
        assert len(list(node_matches(dag, common_subtrees(dag)))) == most_nodes_mappable(dag)


def test_a_stray_leaf_does_not_displace_a_larger_subtree():
    dag = compact([tree("r(a,u(b,c))"), tree("r(u(b,c),a)")])
    assert common_subtrees(dag) == [(2, 1)]


@either_order
def test_the_subset_is_constrained_and_would_not_be_with_any_other_subtree(ordered):
    refused = 0
    for forest in random_forests(most_nodes=14):
        dag = compact(forest, ordered=ordered)
        subtrees = common_subtrees(dag)
        kept = constrained_subset(dag.trees, subtrees)
        assert set(kept) <= set(subtrees)
        assert is_constrained(dag.trees, list(node_matches(dag, kept)))
        for extra in set(subtrees) - set(kept):
            refused += 1
            assert not is_constrained(dag.trees, [*kept, extra])
    assert refused > 50


@either_order
def test_the_extended_subset_is_a_mapping_and_holds_every_common_ancestor(ordered):
    for forest in random_forests(most_nodes=14):
        dag = compact(forest, ordered=ordered)
        kept = constrained_subset(dag.trees, common_subtrees(dag))
        below = list(node_matches(dag, kept))
        extended = {*below, *extend_upward(dag.trees, kept)}
        assert is_mapping(dag.trees, extended, ordered)
        expected = naive_extension(dag.trees, below)
        if not any(0 in match for match in expected):
            expected.add((0,) * len(forest))
        assert extended == expected


def test_the_naive_extension_of_a_bottom_up_mapping_is_no_mapping():
    dag = compact([tree("r(u(a,b),c)"), tree("r(a,v(b,c))")])
    subtrees = common_subtrees(dag)
    assert len(subtrees) == 3
    assert is_mapping(dag.trees, subtrees, ordered=True)
    assert not is_mapping(dag.trees, naive_extension(dag.trees, subtrees), ordered=False)
    for pair in combinations(subtrees, 2):
        assert is_mapping(dag.trees, naive_extension(dag.trees, pair), ordered=True)


def test_roots_are_paired_only_when_neither_is_mapped():
    dag = compact([tree("r(a,b)"), tree("s(u(a,b))")])
    assert extend_upward(dag.trees, common_subtrees(dag)) == [(0, 1)]
    dag = compact([tree("r(a)"), tree("s(u(a))")])
    assert extend_upward(dag.trees, common_subtrees(dag)) == [(0, 0)]


@either_order
def test_trees_deeper_than_the_stack_are_mapped(ordered):
    dag = compact([chain(3000, "x"), chain(3000, "y")], ordered=ordered)
    kept = constrained_subset(dag.trees, common_subtrees(dag))
    assert (len(kept), len(extend_upward(dag.trees, kept))) == (3000, 2999)


def test_no_trees_have_no_mapping():
    assert common_subtrees(compact([])) == extend_upward([], []) == []
