"""The named squares of a game's board: `a1` is top left, letters run east and numbers south."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from donimoes_docs.messages import listing

MOST_COLUMNS = 26

_NAME = re.compile(r"([a-z])([0-9]{1,3})")


class Spot(NamedTuple):
    """Counted from 0. Spots sort in reading order."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"


def column_name(column: int) -> str:
    return chr(ord("a") + column)


def read_spot(name: str) -> Spot | None:
    match = _NAME.fullmatch(name.lower())
    return Spot(int(match[2]) - 1, ord(match[1]) - ord("a")) if match else None


def list_spots(spots: Iterable[Spot]) -> str:
    """`a1, b1 and a2`."""
    return listing(sorted(spots))


@cache
def all_spots(rows: int, columns: int) -> tuple[Spot, ...]:
    return tuple(Spot(row, column) for row in range(rows) for column in range(columns))


@cache
def neighbours(spot: Spot, rows: int, columns: int) -> tuple[Spot, ...]:
    """North, east, south and west, as far as they are on the board."""
    row, column = spot
    around = (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)
    return tuple(Spot(r, c) for r, c in around if 0 <= r < rows and 0 <= c < columns)
