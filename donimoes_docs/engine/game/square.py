"""The named squares of a game's board: `a1` is top left, letters run east and numbers south."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from donimoes_docs.messages import listing

MOST_COLUMNS = 26

_NAME = re.compile(r"([a-z])([0-9]{1,3})")


class Square(NamedTuple):
    """Counted from 0. Squares sort in reading order."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"


def column_name(column: int) -> str:
    return chr(ord("a") + column)


def read_square(name: str) -> Square | None:
    match = _NAME.fullmatch(name.lower())
    return Square(int(match[2]) - 1, ord(match[1]) - ord("a")) if match else None


def list_squares(squares: Iterable[Square]) -> str:
    """`a1, b1 and a2`."""
    return listing(sorted(squares))


@cache
def all_squares(rows: int, columns: int) -> tuple[Square, ...]:
    return tuple(Square(row, column) for row in range(rows) for column in range(columns))


@cache
def neighbours(square: Square, rows: int, columns: int) -> tuple[Square, ...]:
    """North, east, south and west, as far as they are on the board."""
    row, column = square
    around = (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)
    return tuple(Square(r, c) for r, c in around if 0 <= r < rows and 0 <= c < columns)
