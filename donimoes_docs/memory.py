"""Remember what pure functions gave, so that a book that is read again costs only what changed.

A result is found by the function and all its arguments, so it cannot go stale. A plug-in is
imported afresh for each reading, which makes it a new argument.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar, TypeVarTuple

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")
_Results = dict[Hashable, Any]

# Those of the last use of a Memory, and of this one.
_IN_USE: ContextVar[tuple[_Results, _Results] | None] = ContextVar("memory", default=None)


class Memory:
    """It keeps only what its latest use asked for, so it never outgrows one book."""

    def __init__(self) -> None:
        self._results: _Results = {}

    @contextmanager
    def in_use(self) -> Iterator[None]:
        earlier, self._results = self._results, {}
        token = _IN_USE.set((earlier, self._results))
        try:
            yield
        finally:
            _IN_USE.reset(token)


def recall(function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
    """`function(*arguments)`, from the Memory that is in use, if one is and it has the result."""
    memory = _IN_USE.get()
    if memory is None or not _is_hashable(arguments):
        return function(*arguments)
    (earlier, latest), call = memory, (function, *arguments)
    if call not in latest:
        latest[call] = earlier[call] if call in earlier else function(*arguments)
    result: _Result = latest[call]
    return result


def _is_hashable(value: object) -> bool:
    """A plug-in's position may be a list, or a tuple that holds one."""
    try:
        hash(value)
    except TypeError:
        return False
    return True
