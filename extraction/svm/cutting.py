"""S-iii: cuts a page's tree into the blocks whose labelled texts are most like the make-up of an event.

A block is a run of sibling nodes. Its worth is the log-likelihood of its numbers of names, dates, venues and notes
(S-i), plus a reward for itself and each text that it explains. One pass from the leaves up finds the disjoint blocks of
the greatest total worth. A run has a bounded length, so the cost is linear in the page.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import log

from extraction.page import Node
from extraction.svm.model import EVENT_ROLES, MOST_OF_A_ROLE, Model

# What a block gains for each text of a role, and for being an event at all. By cross-validation.
_REWARDS = {"name": 1.0, "date": 4.0, "venue": 2.0, "notes": 2.0, "noise": 1.0}
_REWARD_FOR_EVENT = 6.5
# Siblings with text in one event that has no wrapper: a heading and a dozen captioned lines.
_LONGEST_RUN = 24


def cut_into_events(root: Node, roles: Sequence[str | None], model: Model) -> list[range]:
    """Each event's range of `Page.texts`, in order. `roles` has one for each text, and None for a picture."""
    worth = _Worth(roles, model)
    # For each node with a name in it: the worth of its best cut, and that cut's blocks and the nodes cut further.
    totals: dict[Node, float] = {}
    cuts: dict[Node, list[Node | range]] = {}
    nodes = [root]
    for node in nodes:
        nodes.extend(child for child in node.children if child.children and worth.has_name(child.start, child.end))
    for node in reversed(nodes):
        totals[node], cuts[node] = _best_cut([c for c in node.children if c.end > c.start], totals, worth)
    blocks = []
    waiting: list[Node | range] = [root]
    while waiting:
        if isinstance(part := waiting.pop(), range):
            blocks.append(part)
        else:
            waiting += cuts.get(part, ())
    return blocks


class _Worth:
    def __init__(self, roles: Sequence[str | None], model: Model) -> None:
        # Inside a real event no text is noise, so there it counts as a note.
        inside = ["notes" if role == "noise" else role for role in roles]
        self._counts = [[0, *accumulate(role == wanted for role in inside)] for wanted in EVENT_ROLES]
        self._rewards = [0.0, *accumulate(_REWARDS[role] if role else 0.0 for role in roles)]
        self._likelihoods = [[log(share) for share in shares] for shares in model.make_up.tolist()]

    def has_name(self, start: int, end: int) -> bool:
        return self._counts[0][end] > self._counts[0][start]

    def of_block(self, start: int, end: int) -> float | None:
        """None once it holds more of a role than an event does."""
        worth = _REWARD_FOR_EVENT + self._rewards[end] - self._rewards[start]
        for counts, likelihoods in zip(self._counts, self._likelihoods, strict=True):
            if (count := counts[end] - counts[start]) >= MOST_OF_A_ROLE:
                return None
            worth += likelihoods[count]
        return worth


def _best_cut(children: list[Node], totals: dict[Node, float], worth: _Worth) -> tuple[float, list[Node | range]]:
    """The parts come last first."""
    best = [0.0]
    steps: list[tuple[int, Node | range]] = []
    for last, child in enumerate(children):
        total = best[last] + totals.get(child, 0.0)
        step: tuple[int, Node | range] = (last, child)
        for first in range(last, max(last - _LONGEST_RUN, -1), -1):
            start = children[first].start
            if not worth.has_name(start, child.end):
                continue
            if (gain := worth.of_block(start, child.end)) is None:
                break
            if best[first] + gain > total:
                total, step = best[first] + gain, (first, range(start, child.end))
        best.append(total)
        steps.append(step)
    parts = []
    left = len(children)
    while left:
        left, part = steps[left - 1]
        parts.append(part)
    return best[-1], parts
