"""Small trees to test with, and the papers' definitions written out by brute force."""

import random
import re
from dataclasses import dataclass, field
from itertools import permutations, product


@dataclass(eq=False)
class Small:
    label: str
    children: list["Small"] = field(default_factory=list)


def tree(notation):
    """Reads `r(a,b(c))`."""
    open_nodes = [Small("")]
    for token in re.findall(r"\w+|[()]", notation):
        if token == "(":
            open_nodes.append(open_nodes[-1].children[-1])
        elif token == ")":
            open_nodes.pop()
        else:
            open_nodes[-1].children.append(Small(token))
    return open_nodes[0].children[0]


def chain(depth, leaf="x"):
    """A spine with a leaf of its own at each level."""
    node = Small(leaf)
    for level in range(depth):
        node = Small("spine", [Small(f"leaf{level}"), node])
    return node


def random_forests(count=300, most_nodes=10):
    """Forests of two to four trees, with so few labels that subtrees often recur."""
    for seed in range(count):
        chance = random.Random(seed)
        labels = chance.choice(["a", "ab", "abc"])
        forest = []
        for _ in range(chance.choice([2, 2, 3, 4])):
            nodes = [Small(chance.choice(labels))]
            for _ in range(chance.randrange(most_nodes)):
                parent = chance.choice(nodes)
                nodes.append(Small(chance.choice(labels)))
                parent.children.insert(chance.randint(0, len(parent.children)), nodes[-1])
            forest.append(nodes[0])
        yield forest


def isomorphic(one, other, ordered):
    if one.label != other.label or len(one.children) != len(other.children):
        return False
    orders = [other.children] if ordered else permutations(other.children)
    return any(all(isomorphic(a, b, ordered) for a, b in zip(one.children, order, strict=True)) for order in orders)


def ancestors(numbered, number):
    """The node and those above it, lowest first."""
    return [number, *ancestors(numbered, numbered.parents[number])] if number else [0]


def lowest_common(numbered, one, other):
    return max(set(ancestors(numbered, one)) & set(ancestors(numbered, other)))


def _holds_alike(trees, matches, arity, relation):
    return all(
        len({relation(numbered, *nodes) for numbered, *nodes in zip(trees, *chosen, strict=True)}) == 1
        for chosen in product(matches, repeat=arity)
    )


def is_mapping(trees, matches, ordered):
    """Definition 3. Where ancestry is kept, keeping preorder is keeping left and right."""
    return _holds_alike(trees, matches, 2, lambda t, x, y: (y in ancestors(t, x), ordered and x < y))


def is_constrained(trees, matches):
    """Definition 4."""
    return _holds_alike(trees, matches, 3, lambda t, x, y, z: lowest_common(t, x, y) in ancestors(t, z)[1:])


def is_bottom_up(trees, matches):
    """Definition 5: with a node, all of its descendants are mapped, and to descendants of its partners."""
    return all(
        sum(match[index] in ancestors(numbered, other[index]) for other in matches)
        == numbered.sizes[match[index]]
        == trees[0].sizes[match[0]]
        for match in matches
        for index, numbered in enumerate(trees)
    )
