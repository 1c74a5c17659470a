"""Unmatched again on a bitboard, for speed. A test holds it to the plain rules."""

from collections.abc import Iterator

from donimoes_docs.engine.puzzle.layout import Domino, Layout
from donimoes_docs.engine.sliding.bitboard import Bitboard, Packed
from donimoes_docs.engine.sliding.slides import Slide


class PackedUnmatched(Bitboard):
    def __init__(self, board: Layout) -> None:
        super().__init__(board)
        count, row = len(board.dominoes), self.row
        self.rectangles = {
            sum((1 << width) - 1 << self.margin + y * row for y in range(2 * count // width))
            for width in range(1, 2 * count + 1)
            if 2 * count % width == 0
        }

    def is_goal(self, state: Packed) -> bool:
        return state[0] in self.rectangles

    def successors(self, state: Packed) -> Iterator[tuple[Slide, Packed]]:
        showing = self._showing(state)
        for move, index, first, rest, moved in self._open_slides(state):
            matched = self._met(index, first, showing) & rest
            if not matched and self._is_connected(rest | moved):
                firsts = list(state[1])
                firsts[index] = first
                yield move, self._aligned(rest | moved, firsts)

    def unpack(self, state: Packed) -> Layout:
        # Rows may wrap round the strip's edge, so walk out from one square to find the rest.
        places, reached = {self.margin: (0, 0)}, [self.margin]
        for bit in reached:
            x, y = places[bit]
            for by, dx, dy in (-1, -1, 0), (1, 1, 0), (-self.row, 0, 1), (self.row, 0, -1):
                if state[0] >> bit + by & 1 and bit + by not in places:
                    places[bit + by] = x + dx, y + dy
                    reached.append(bit + by)
        placed = zip(state[1], self.dominoes, strict=True)
        return Layout(tuple(Domino(places[at], places[at + d[0]], d[1:3]) for at, d in placed))
