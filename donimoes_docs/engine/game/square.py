"""The named squares of a game's board: `a1` is top left, letters run east and numbers south.

An endless board goes on west with `-a`, `-b`, east of `z` with `aa`, and north with 0, -1.
"""

import re
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

MOST_COLUMNS = 26

_NAME = re.compile(r"(-?)([a-z]?)([a-z])(-?[0-9]{1,3})")
_MINUS = str.maketrans("−–", "--")


class Square(NamedTuple):
    """Counted from 0. Squares sort in reading order."""

    row: int
    column: int

    @classmethod
    def named(cls, name: str) -> "Square":
        if (square := read_square(name)) is None:
            raise ValueError(f"{name!r} is not the name of a square, such as 'a1'")
        return square

    def beyond(self, other: "Square") -> "Square":
        """As far past `other` as that is from here: where a jump lands, or a push ends."""
        return Square(2 * other.row - self.row, 2 * other.column - self.column)

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"


def column_name(column: int) -> str:
    if column < 0:
        return f"-{column_name(-1 - column)}"
    laps, letter = divmod(column, MOST_COLUMNS)
    return (column_name(laps - 1) if laps else "") + ascii_lowercase[letter]


def read_square(name: str) -> Square | None:
    if not (match := _NAME.fullmatch(name.lower().translate(_MINUS))):
        return None
    is_west, lap, letter, row = match.groups()
    laps = ascii_lowercase.index(lap) + 1 if lap else 0
    column = laps * MOST_COLUMNS + ascii_lowercase.index(letter)
    return Square(int(row) - 1, -1 - column if is_west else column)


@lru_cache(256)
def rectangle(rows: range, columns: range) -> tuple[Square, ...]:
    return tuple(Square(row, column) for row in rows for column in columns)
