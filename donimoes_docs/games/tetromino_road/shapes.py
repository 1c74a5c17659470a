"""The seven tetrominoes, and where each can lie."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from donimoes_docs.engine.game.square import Square, all_squares
from donimoes_docs.games.tetromino_road.bitboard import SIZE, Squares, each, spots, squares
from donimoes_docs.games.tetromino_road.board import DARK, Side

DARK_SIDE_UP = {
    "I": "####",
    "O": "##/##",
    "T": "###/.#.",
    "S": ".##/##.",
    "Z": "##./.##",
    "J": ".#/.#/##",
    "L": "#./#./##",
}


class Pose(NamedTuple):
    """A piece turned one way, at the board's top left.

    Shifting by n bits moves it to square n, and it is still on the board if n is in `corners`.
    """

    piece: str
    squares: Squares
    offsets: tuple[int, ...]
    corners: Squares


def outline(piece: str, side: Side) -> list[Square]:
    """A piece's squares with that side up. Turning it over mirrors it."""
    rows = [row if side == DARK else row[::-1] for row in DARK_SIDE_UP[piece].split("/")]
    return [Square(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"]


def _at_top_left(shape: Iterable[Square]) -> list[Square]:
    rows, columns = zip(*shape, strict=True)
    top, left = min(rows), min(columns)
    return sorted(Square(r - top, c - left) for r, c in zip(rows, columns, strict=True))


@cache
def poses(side: Side) -> dict[Squares, Pose]:
    """Every quarter turn of every piece, by its squares."""
    found = {}
    for piece in DARK_SIDE_UP:
        shape = outline(piece, side)
        for _ in range(4):
            shape = _at_top_left(Square(column, -row) for row, column in shape)
            bottom, right = map(max, zip(*shape, strict=True))
            offsets = tuple(SIZE * row + column for row, column in shape)
            corners = squares(all_squares(SIZE - bottom, SIZE - right))
            found[squares(shape)] = Pose(piece, squares(shape), offsets, corners)
    return found


def piece_for(shape: Squares, side: Side) -> str | None:
    """The piece that covers exactly these squares with that side up."""
    pose = poses(side).get(squares(_at_top_left(spots(shape))))
    return pose.piece if pose else None


def fits(within: Squares, supply: str, side: Side) -> Iterator[tuple[str, Squares]]:
    """Each way to lay a piece of the supply on these squares."""
    for piece, shape, (a, b, c, d), corners in poses(side).values():
        if piece in supply:
            for corner in each(corners & within >> a & within >> b & within >> c & within >> d):
                yield piece, shape * corner
