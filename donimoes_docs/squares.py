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


def reachable(
    start: _Square, squares: Container[_Square], around: _Around = neighbours
) -> Iterator[_Square]:
    """`start`, then those of the squares that it leads to, from the nearest."""
    reached, seen = [start], {start}
    for square in reached:
        yield square
        for near in around(square):
            if near in squares and near not in seen:
                seen.add(near)
                reached.append(near)


def groups(squares: Iterable[_Square], around: _Around = neighbours) -> Iterator[list[_Square]]:
    """The squares, parted into those that hang together."""
    left = set(squares)
    while left:
        group = list(reachable(left.pop(), left, around))
        for square in group:  # one by one, since a set that is rebuilt pops in another order
            left.discard(square)
        yield group


def is_connected(squares: Iterable[_Square], around: _Around = neighbours) -> bool:
    """Whether they are one group. No squares at all count as one."""
    everywhere = set(squares)
    for first in everywhere:
        return len(list(reachable(first, everywhere, around))) == len(everywhere)
    return True
