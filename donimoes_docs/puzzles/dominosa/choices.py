"""Dominosa as a choice among pairs of neighbours, for the search and the deductions.

Each cell needs exactly one pair, and so does each domino of the set. A set of pairs, or of needs,
is an int with a bit for each.
"""

from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.puzzle.layout import Domino
from donimoes_docs.engine.puzzle.tile_tray import in_reading_order
from donimoes_docs.engine.search.bits import members
from donimoes_docs.puzzles.dominosa.grid import Grid
from donimoes_docs.tiles import Tile, full_set


class Choices:
    """`needs` are the squares in reading order, then the tiles. `options` has each one's pairs."""

    def __init__(self, grid: Grid) -> None:
        numbers = grid.numbers
        self.grid = grid
        self.squares, tiles = in_reading_order(numbers), full_set(max(numbers.values()))
        self.needs: list[Square | Tile] = [*self.squares, *tiles]
        self.pairs = [
            Domino((x, y), second, (numbers[x, y], numbers[second]))
            for x, y in self.squares
            for second in ((x + 1, y), (x, y - 1))
            if second in numbers
        ]
        # A square and a tile can be equal as tuples, so each kind has its own index.
        cell = {square: need for need, square in enumerate(self.squares)}
        tile = {
            ends: need
            for need, (low, high) in enumerate(tiles, len(cell))
            for ends in ((low, high), (high, low))
        }
        self.meets = [(cell[first], cell[second], tile[ends]) for first, second, ends in self.pairs]
        self.options = [0] * len(self.needs)
        for pair, needs in enumerate(self.meets):
            for need in needs:
                self.options[need] |= 1 << pair
        self.given = self.among(grid.joined)
        self.allowed = (1 << len(self.pairs)) - 1 & ~self.among(grid.split)
        for pair in members(self.given):
            self.allowed &= ~self.overlapping(pair)

    def among(self, dominoes: tuple[Domino, ...]) -> int:
        return sum(1 << self.pairs.index(domino) for domino in dominoes)

    def dominoes(self, pairs: int) -> tuple[Domino, ...]:
        return tuple(self.pairs[pair] for pair in members(pairs))

    def overlapping(self, pair: int) -> int:
        """The other pairs that share a cell with this one."""
        first, second, _ = self.meets[pair]
        return self.options[first] ^ self.options[second]

    def needs_of(self, pairs: int) -> int:
        needs = 0
        while pairs:
            pair = pairs.bit_length() - 1
            pairs ^= 1 << pair
            first, second, tile = self.meets[pair]
            needs |= 1 << first | 1 << second | 1 << tile
        return needs
