"""Pairs two rows of siblings in order, so that the pairs' likenesses have the greatest sum.

Ends that surely agree are paired at once, and the rest a window at a time, which keeps the cost linear in the length
of the second row.
"""

from collections.abc import Callable, Sequence
from itertools import repeat
from typing import TypeVar

Known = TypeVar("Known")
New = TypeVar("New")

# More siblings than a record usually has, so that nearly every row is paired exactly, in one window.
WINDOW = 16


def pair_siblings(
    known: Sequence[Known],
    new: Sequence[New],
    likeness: Callable[[Known, New], int],
    surely_same: Callable[[Known, New], bool],
) -> list[tuple[int, int]]:
    """Pairs of indexes, rising in both rows. A likeness of 0 never pairs, and ties go to the left."""
    shorter = min(len(known), len(new))
    head = tail = 0
    while head < shorter and surely_same(known[head], new[head]):
        head += 1
    while head + tail < shorter and surely_same(known[-1 - tail], new[-1 - tail]):
        tail += 1
    known_end, new_end = len(known) - tail, len(new) - tail
    pairs = [(index, index) for index in range(head)]
    known_start = new_start = head
    while known_start < known_end and new_start < new_end:
        found = _best_pairs(
            known[known_start : min(known_end, known_start + 2 * WINDOW)],
            new[new_start : min(new_end, new_start + WINDOW)],
            likeness,
        )
        # Pairs near a window's end were chosen without seeing what follows, so the next window chooses them again.
        step = WINDOW if new_start + WINDOW >= new_end else WINDOW // 2
        pairs += [(known_start + one, new_start + other) for one, other in found if other < step]
        known_start = pairs[-1][0] + 1 if pairs else 0
        new_start += step
    return pairs + [(known_end + index, new_end + index) for index in range(tail)]


def _best_pairs(
    known: Sequence[Known], new: Sequence[New], likeness: Callable[[Known, New], int]
) -> list[tuple[int, int]]:
    gains = [list(map(likeness, repeat(one), new)) for one in known]
    best = [[0] * (len(new) + 1) for _ in range(len(known) + 1)]  # best[i][j] pairs known[i:] with new[j:].
    for i in reversed(range(len(known))):
        row, below, gain = best[i], best[i + 1], gains[i]
        for j in reversed(range(len(new))):
            skipped = below[j] if below[j] > row[j + 1] else row[j + 1]  # max() is slow in this inner loop.
            paired = gain[j] + below[j + 1]
            row[j] = paired if paired > skipped else skipped
    pairs = []
    i = j = 0
    while best[i][j]:
        if gains[i][j] and best[i][j] == gains[i][j] + best[i + 1][j + 1]:
            pairs.append((i, j))
            i, j = i + 1, j + 1
        elif best[i][j] == best[i + 1][j]:
            i += 1
        else:
            j += 1
    return pairs
