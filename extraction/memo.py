"""What one page's reading has already worked out. A calendar says the same few things hundreds of times."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., object])

# More than a usual page has lines. It bounds the memory where a function is called outside any reading.
_MOST_RESULTS = 1024

_erasers: list[Callable[[], None]] = []


def remembered(function: Function) -> Function:
    """`function` is pure, and its results are shared: do not change them."""
    cached = lru_cache(_MOST_RESULTS)(function)
    _erasers.append(cached.cache_clear)
    return cast(Function, cached)


def forget_page() -> None:
    for erase in _erasers:
        erase()
