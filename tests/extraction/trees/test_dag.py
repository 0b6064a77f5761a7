from itertools import combinations, product

import pytest

from extraction.trees.dag import compact, repeated_subtrees
from extraction.trees.tree import Preorder
from tests.extraction.trees.small_trees import chain, isomorphic, lowest_common, random_forests, tree


@pytest.mark.parametrize("ordered", [True, False])
def test_two_nodes_share_a_vertex_exactly_when_their_subtrees_are_isomorphic(ordered):
    for forest in random_forests():
        dag = compact(forest, ordered=ordered)
        vertex_of = {
            node: vertex
            for numbered, classes in zip(dag.trees, dag.classes, strict=True)
            for node, vertex in zip(numbered.nodes, classes, strict=True)
        }
        assert set(vertex_of.values()) == set(range(len(dag.vertices)))
        for one, other in combinations(vertex_of, 2):
            assert (vertex_of[one] == vertex_of[other]) == isomorphic(one, other, ordered)
        for node, vertex in vertex_of.items():
            assert sorted(dag.vertices[vertex].children) == sorted(vertex_of[child] for child in node.children)


def test_unordered_children_are_a_multiset_and_not_a_set():
    dag = compact([tree("r(a,a,b)"), tree("r(a,b,b)"), tree("r(b,a,a)")], ordered=False)
    first, second, third = (classes[0] for classes in dag.classes)
    assert first == third != second


def test_repeated_subtrees_come_largest_first():
    dag = compact([tree("r(u(a,b),u(a,b),a,c)"), tree("s(u(a,b))")])
    assert [(roots[0].label, len(roots)) for roots in repeated_subtrees(dag)] in (
        [("u", 3), ("a", 4), ("b", 3)],
        [("u", 3), ("b", 3), ("a", 4)],
    )


def test_common_ancestors_agree_with_walking_up():
    for root in [chain(40), *(forest[0] for forest in random_forests(count=30, most_nodes=40))]:
        numbered = Preorder(root)
        for one, other in product(range(len(numbered.nodes)), repeat=2):
            assert numbered.common_ancestor(one, other) == lowest_common(numbered, one, other)
