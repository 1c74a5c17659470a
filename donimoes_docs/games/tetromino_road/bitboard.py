"""Sets of squares on the 8 × 8 board, each one an integer with a bit a square."""

from collections.abc import Iterable, Iterator
from functools import cache

from donimoes_docs.engine.game.square import Square, all_squares, neighbours

Squares = int

SIZE = 8
EVERYWHERE: Squares = (1 << SIZE * SIZE) - 1
_WEST_FILE = 0x0101_0101_0101_0101
_BUT_WEST_FILE = EVERYWHERE ^ _WEST_FILE
_BUT_EAST_FILE = EVERYWHERE ^ _WEST_FILE << 7
EDGE: Squares = _WEST_FILE | _WEST_FILE << 7 | 0xFF | 0xFF << 56


def is_on_board(spot: Square) -> bool:
    return 0 <= spot.row < SIZE and 0 <= spot.column < SIZE


def square(spot: Square) -> Squares:
    return 1 << SIZE * spot.row + spot.column


def squares(spots: Iterable[Square]) -> Squares:
    together = 0
    for row, column in spots:
        together |= 1 << SIZE * row + column
    return together


def each(some: Squares) -> Iterator[Squares]:
    """One square at a time, in reading order."""
    while some:
        yield some & -some
        some &= some - 1


def spots(some: Squares) -> list[Square]:
    board = all_squares(SIZE, SIZE)
    return [board[one.bit_length() - 1] for one in each(some)]


@cache
def pairs() -> list[tuple[Squares, Square, Square]]:
    """Every two squares that are side by side."""
    return [
        (square(one) | square(other), one, other)
        for one in all_squares(SIZE, SIZE)
        for other in neighbours(one, SIZE, SIZE)
        if one < other
    ]


def beside(some: Squares) -> Squares:
    """The squares that have a neighbour among these."""
    across = some << 1 & _BUT_WEST_FILE | some >> 1 & _BUT_EAST_FILE
    return across | some << SIZE & EVERYWHERE | some >> SIZE


def are_joined(ends: Squares, over: Squares) -> bool:
    """Whether paths over the squares of `over` join all of `ends`."""
    reached = ends & -ends
    while ends & ~reached:
        further = reached | beside(reached) & over
        if further == reached:
            return False
        reached = further
    return True


def first_parted(ends: Squares, over: Squares) -> list[Square]:
    """The first of `ends` and the first that no path joins to it. They must not all be joined."""
    first, *others = each(ends)
    return spots(first | next(end for end in others if not are_joined(first | end, over)))


def narrows(over: Squares) -> Squares:
    """Squares whose neighbours in `over` are not joined by the ring of eight around them.

    A path can step round any other square, so only these can be a bottleneck.
    """
    east, west = over >> 1 & _BUT_EAST_FILE, over << 1 & _BUT_WEST_FILE
    north, south = over << SIZE, over >> SIZE
    # Going clockwise round the ring, each run of squares has one last neighbour.
    one = north & ~(east << SIZE & east)
    two = east & ~(east >> SIZE & south)
    three = south & ~(west >> SIZE & west)
    four = west & ~(west << SIZE & north)
    return over & (one & two | three & four | (one | two) & (three | four))
