"""What one page's reading has already worked out. A calendar says the same few things hundreds of times."""

from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

_UNKNOWN = object()


class Memo:
    __slots__ = ("_results",)

    def __init__(self) -> None:
        self._results: dict[object, Any] = {}

    def call(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """`function` is pure, and its result is shared: do not change it."""
        key = function, arguments
        result: Result = self._results.get(key, _UNKNOWN)
        if result is _UNKNOWN:
            result = self._results[key] = function(*arguments)
        return result
