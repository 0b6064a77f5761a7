"""Averages of short lists, several times faster than `statistics.fmean` takes for a generator."""

from collections.abc import Sequence
from math import fsum


def mean(values: Sequence[float]) -> float:
    """Of truth values, it is the share that are true."""
    return fsum(values) / len(values)


def most(values: Sequence[bool]) -> bool:
    return 2 * sum(values) > len(values)
