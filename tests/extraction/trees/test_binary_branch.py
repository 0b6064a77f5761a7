from extraction.trees.binary_branch import branch_distance, branch_vector
from extraction.trees.tree import Preorder
from tests.extraction.trees.small_trees import chain, random_forests, tree


def test_a_branch_is_a_node_with_its_first_child_and_next_sibling():
    assert branch_vector(tree("r(u(a),u(a),b)")) == {
        ("r", "u", None): 1,
        ("u", "a", "u"): 1,
        ("u", "a", "b"): 1,
        ("a", None, None): 2,
        ("b", None, None): 1,
    }


def test_deleting_a_node_moves_a_tree_by_one_to_five():
    for root, *_ in random_forests():
        before = branch_vector(root)
        assert branch_distance(before, before) == 0
        for parent in Preorder(root).nodes:
            children = parent.children
            for index, child in enumerate(children):
                parent.children = [*children[:index], *child.children, *children[index + 1 :]]
                assert 1 <= branch_distance(before, branch_vector(root)) <= 5
            parent.children = children


def test_a_tree_deeper_than_the_stack_has_a_branch_for_each_node():
    assert branch_vector(chain(3000)).total() == 6001
