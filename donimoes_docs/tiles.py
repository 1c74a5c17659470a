"""Dominoes as members of a set, apart from any place on a table."""

import re
from functools import cache
from typing import NamedTuple

HIGHEST_NUMBER = 18

# Unicode has a back and then 49 faces, first lying and then upright.
CHARACTER = "[\U0001f030-\U0001f093]"

_NAME = re.compile(r"([0-9])([0-9])|([0-9]{1,2})[-–−|]([0-9]{1,2})")


class Tile(NamedTuple):
    """A domino by its two numbers. Make one with `Tile.of`, which puts them in order."""

    low: int
    high: int

    @classmethod
    def of(cls, one: int, other: int) -> "Tile":
        return cls(one, other) if one <= other else cls(other, one)

    @property
    def pips(self) -> int:
        return self.low + self.high

    @property
    def is_double(self) -> bool:
        return self.low == self.high

    def __str__(self) -> str:
        return str(tile_name(self.high, self.low))


class TileName(str):
    """As a message's argument it is drawn as a small tile, as a `Tile` is."""

    __slots__ = ()

    @property
    def numbers(self) -> tuple[int, int]:
        """In the order of the name."""
        first, second = map(int, self.split("-") if "-" in self else self)
        return first, second

    @property
    def tile(self) -> Tile:
        return Tile.of(*self.numbers)


@cache
def tile_name(first: int, second: int) -> TileName:
    """`62`, or `12-4` where a number has two digits."""
    return TileName(f"{first}{second}" if max(first, second) < 10 else f"{first}-{second}")


def read_numbers(name: str) -> tuple[int, int] | None:
    """The numbers of `62`, `6-2`, `[6|2]` or `🁝` in the order typed, or None for no tile."""
    match = _NAME.fullmatch(name[1:-1] if name[:1] + name[-1:] == "[]" else name)
    if match is None:
        place = (ord(name) - 0x1F030) % 50 if re.fullmatch(CHARACTER, name) else 0
        return divmod(place - 1, 7) if place else None
    return int(match[1] or match[3]), int(match[2] or match[4])


def full_set(highest: int) -> tuple[Tile, ...]:
    """The double-`highest` set, in the order 00, 01 … 11, 12 …"""
    return tuple(Tile(low, high) for low in range(highest + 1) for high in range(low, highest + 1))
