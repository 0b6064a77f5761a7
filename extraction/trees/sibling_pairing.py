"""Pairs two rows of siblings in order, so that the pairs' likenesses have the greatest sum.

Long rows are paired a window at a time, which keeps the cost linear in the length of the second row.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

Known = TypeVar("Known")
New = TypeVar("New")

# More siblings than a record usually has, so that nearly every row is paired exactly, in one window.
WINDOW = 16


def pair_siblings(
    known: Sequence[Known], new: Sequence[New], likeness: Callable[[Known, New], int]
) -> list[tuple[int, int]]:
    """Pairs of indexes, rising in both rows. A likeness of 0 never pairs, and ties go to the left."""
    pairs: list[tuple[int, int]] = []
    known_start = new_start = 0
    while known_start < len(known) and new_start < len(new):
        found = _best_pairs(
            known[known_start : known_start + 2 * WINDOW], new[new_start : new_start + WINDOW], likeness
        )
        # Pairs near a window's end were chosen without seeing what follows, so the next window chooses them again.
        step = WINDOW if new_start + WINDOW >= len(new) else WINDOW // 2
        pairs += [(known_start + one, new_start + other) for one, other in found if other < step]
        known_start = pairs[-1][0] + 1 if pairs else 0
        new_start += step
    return pairs


def _best_pairs(
    known: Sequence[Known], new: Sequence[New], likeness: Callable[[Known, New], int]
) -> list[tuple[int, int]]:
    gains = [[likeness(one, other) for other in new] for one in known]
    best = [[0] * (len(new) + 1) for _ in range(len(known) + 1)]  # best[i][j] pairs known[i:] with new[j:].
    for i in reversed(range(len(known))):
        row, below, gain = best[i], best[i + 1], gains[i]
        for j in reversed(range(len(new))):
            row[j] = max(gain[j] + below[j + 1], below[j], row[j + 1])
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
