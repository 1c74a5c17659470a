"""A game of Draw Dominoes at one moment, and what one seat sees of it."""

from typing import NamedTuple

from donimoes_docs.games.draw.layout import Layout
from donimoes_docs.games.draw.rules import Ending
from donimoes_docs.tiles import Tile

Tiles = tuple[Tile, ...]


class Table(NamedTuple):
    """What every seat can see of a hand. `turn` is None once the game is over.

    `lacks` are the numbers that each seat has shown it does not hold, by drawing or passing.
    """

    number: int
    opener: int
    turn: int | None
    totals: tuple[int, ...]
    layout: Layout
    lacks: tuple[frozenset[int], ...]
    drawn: int = 0
    passes: int = 0
    points_in_play: int = 0


class Finished(NamedTuple):
    """A hand that has been scored."""

    table: Table
    hands: tuple[Tiles, ...]
    ending: Ending
    score: int

    @property
    def is_blocked(self) -> bool:
        return all(self.hands)


class State(NamedTuple):
    table: Table
    hands: tuple[Tiles, ...]
    boneyard: Tiles
    history: tuple[Finished, ...] = ()


class View(NamedTuple):
    """`sizes` count each seat's tiles, and `boneyard` the rest."""

    seat: int
    table: Table
    hand: Tiles
    sizes: tuple[int, ...]
    boneyard: int
