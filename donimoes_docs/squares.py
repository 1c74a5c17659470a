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


def joins_round(group: Container[tuple[int, int]], gap: tuple[int, int]) -> bool:
    """Whether the squares of a group that touch a gap hang together, which is seldom far to look.

    If they do, a group that was one until a domino slid off that square is still one.
    """
    cut = {near for near in neighbours(gap) if near in group}
    reached = [cut.pop()]
    seen = set(reached)
    for square in reached:
        if not cut:
            break
        for near in neighbours(square):
            if near in group and near not in seen:
                cut.discard(near)
                seen.add(near)
                reached.append(near)
    return not cut
