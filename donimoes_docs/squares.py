"""Which squares touch, and which hang together.

`around` gives the squares beside one. By default a square is `(x, y)` and touches along its edges,
but with an `around` of its own it may be anything hashable.
"""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from typing import Any, TypeVar

_Square = TypeVar("_Square", bound=Hashable)
_Around = Callable[[Any], Iterable[Any]]


def neighbours(square: tuple[int, int]) -> tuple[tuple[int, int], ...]:
    x, y = square
    return (x - 1, y), (x + 1, y), (x, y + 1), (x, y - 1)


def groups(squares: Iterable[_Square], around: _Around = neighbours) -> Iterator[list[_Square]]:
    """The squares, parted into those that hang together."""
    left = set(squares)
    while left:
        yield _take_group(left.pop(), left, around)


def is_connected(squares: Iterable[_Square], around: _Around = neighbours) -> bool:
    """Whether they are one group. No squares at all count as one."""
    left = set(squares)
    if left:
        _take_group(left.pop(), left, around)
    return not left


def _take_group(start: _Square, left: set[_Square], around: _Around) -> list[_Square]:
    group = [start]
    for square in group:
        for near in around(square):
            if near in left:
                left.remove(near)
                group.append(near)
    return group


def stays_connected(
    group: Container[_Square], left: _Square, entered: _Square, around: _Around = neighbours
) -> bool:
    """Whether a group is still one when a domino slides off one square and onto another.

    It is if `entered` leads to all that touched `left`, which is seldom far to look.
    """
    cut = {near for near in around(left) if near in group}
    reached, seen = [entered], {left, entered}
    for square in reached:
        cut.discard(square)
        if not cut:
            return True
        for near in around(square):
            if near in group and near not in seen:
                seen.add(near)
                reached.append(near)
    return False
