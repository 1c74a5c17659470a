"""The fewest moves for a Fujisan problem, searched with the priests as the bits of one number."""

from collections.abc import Iterator
from functools import lru_cache

from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle.notation import list_moves
from donimoes_docs.engine.search.shortest import breadth_first
from donimoes_docs.puzzles.fujisan.position import PRIESTS, Climb, Mountain, Position, routes

# The squares that a priest leaves and reaches.
Hop = tuple[Square, Square]


class PackedFujisan:
    """A mountain's moves. Those of a row depend only on its own priests, so they are kept."""

    def __init__(self, mountain: Mountain) -> None:
        self.mountain = mountain
        squares = [*mountain.numbers, *mountain.ground]
        self.bits = {square: 1 << index for index, square in enumerate(squares)}
        top = mountain.bounds.top
        self.top_row = self.pack(*(square for square in squares if square[1] == top))
        self._from_row = lru_cache(20_000)(self._find_hops)

    def pack(self, *squares: Square) -> int:
        return sum(self.bits[square] for square in squares)

    def successors(self, priests: int) -> Iterator[tuple[Hop, int]]:
        top = priests & self.top_row
        for hop, here, there in self._from_row(top) + self._from_row(priests ^ top):
            if not priests & there:
                yield hop, priests ^ here ^ there

    def _find_hops(self, row: int) -> list[tuple[Hop, int, int]]:
        priests = tuple(square for square, bit in self.bits.items() if row & bit)
        return [
            ((here, there), self.bits[here], self.bits[there])
            for here in priests
            for there, _ in routes(Position(self.mountain, priests), here, PRIESTS[0])
        ]


def solve(start: Position, budget: Budget) -> Outcome:
    packed = PackedFujisan(start.mountain)
    peak = packed.pack(*start.mountain.peak)
    found = breadth_first(packed.pack(*start.priests), packed.successors, peak.__eq__, budget)
    return found.outcome(budget, lambda hops: list_moves(_named(start, *hops)))


def _named(state: Position, *hops: Hop) -> Iterator[Climb]:
    for here, there in hops:
        index = state.priests.index(here)
        yield dict(routes(state, here, PRIESTS[index]))[there]
        state = state.moved(index, there)
