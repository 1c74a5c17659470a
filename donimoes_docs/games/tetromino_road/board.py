"""What lies on the board, and the tetrominoes still in the supply."""

from collections.abc import Mapping
from typing import NamedTuple

from donimoes_docs.engine.game.square import Square
from donimoes_docs.games.tetromino_road.bitboard import EDGE, EVERYWHERE, Squares, beside
from donimoes_docs.messages import in_context

# A side is its seat less one.
Side = int
DARK, LIGHT = 0, 1
SIDES = (in_context("side", "dark"), in_context("side", "light"))
PIECES = "IOTSZJL"
TOKENS = 3
HIGHEST = 6


class Laid(NamedTuple):
    side: Side
    piece: str
    squares: Squares


class Board(NamedTuple):
    """`covered` is the squares of `numbers`, and `paved` those of `tetrominoes`."""

    numbers: Mapping[Square, int]
    dominoes: tuple[tuple[Square, Square], ...] = ()
    covered: Squares = 0
    markers: Squares = 0
    tokens: tuple[Squares, Squares] = (0, 0)
    tetrominoes: tuple[Laid, ...] = ()
    paved: Squares = 0
    supply: str = PIECES

    @property
    def roads(self) -> Squares:
        return self.markers | self.paved

    @property
    def open(self) -> Squares:
        """Empty, or holding a token."""
        return EVERYWHERE ^ (self.covered | self.markers | self.paved)

    @property
    def items(self) -> Squares:
        return self.covered | self.markers | self.paved | self.tokens[DARK] | self.tokens[LIGHT]

    @property
    def footing(self) -> Squares:
        """The squares that a tetromino may cover."""
        return self.markers | self.tokens[DARK] | self.tokens[LIGHT]

    @property
    def landings(self) -> Squares:
        """The empty squares that touch the edge or an item."""
        items = self.items
        return (EDGE | beside(items)) & ~items

    def spare_tokens(self, side: Side) -> int:
        return TOKENS - self.tokens[side].bit_count()

    def token_owner(self, square: Squares) -> Side | None:
        return next((side for side in (DARK, LIGHT) if self.tokens[side] & square), None)

    def laid_by(self, side: Side) -> int:
        return sum(laid.side == side for laid in self.tetrominoes)

    def without_tokens(self, squares: Squares) -> tuple[Squares, Squares]:
        return self.tokens[DARK] & ~squares, self.tokens[LIGHT] & ~squares


def opponent(side: Side) -> Side:
    return LIGHT - side
