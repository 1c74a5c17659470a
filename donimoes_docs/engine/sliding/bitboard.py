"""Sliding dominoes on a bitboard, for the searches of Unmatched and Capturing.

Squares are numbered along the rows of a strip that is wider than the dominoes can ever spread, so
a shift by any count of bits keeps what touches what.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle.layout import Bounds, Layout
from donimoes_docs.engine.puzzle.puzzle import MovePuzzle
from donimoes_docs.engine.search.shortest import breadth_first, solve_by_the_rules
from donimoes_docs.engine.sliding.slides import MOST_PACKED, Slide
from donimoes_docs.tiles import HIGHEST_NUMBER

# The covered squares as bits, and each domino's first square.
Packed = tuple[int, tuple[int, ...]]

CAPTURED = 0  # a square in the margin


class Bitboard(ABC):
    """One board's dominoes, wherever they have slid to."""

    def __init__(self, board: Layout) -> None:
        count = len(board.dominoes)
        self.row = row = 2 * count + 3
        self.margin = 2 * row  # room for a slide up, and for the squares that it then touches
        self.cross = 1 | 5 << row - 1 | 1 << 2 * row
        tiles = [domino.tile for domino in board.dominoes]
        # A name that fits two dominoes moves neither, for as long as both are on the board.
        self.twins = [
            [other for other, same in enumerate(tiles) if same == tile and other != index]
            for index, tile in enumerate(tiles)
        ]
        # For each domino: the distance to its second square, its numbers, and its slides.
        self.dominoes = []
        covered, firsts = 0, []
        left, _, _, top = Bounds.of(board.numbers or [(0, 0)])
        for domino in board.dominoes:
            step = row if domino.directions == "UD" else 1
            ways = zip(domino.directions, (-step, step), (-step, 2 * step), strict=True)
            slides = [(Slide(domino.numbers, way), by, enters) for way, by, enters in ways]
            self.dominoes.append((step, *domino.numbers, slides))
            x, y = domino.first
            firsts.append(self.margin + (top - y) * row + x - left)
            covered |= (1 | 1 << step) << firsts[-1]
        self.start = self._aligned(covered, firsts)

    @classmethod
    def solve(cls, puzzle: MovePuzzle[Layout, Slide], board: Layout, budget: Budget) -> Outcome:
        """`puzzle` has the same rules in plain form, for a board that is too large to pack."""
        if len(board.dominoes) > MOST_PACKED:
            return solve_by_the_rules(puzzle, board, budget)
        bitboard = cls(board)
        found = breadth_first(bitboard.start, bitboard.successors, bitboard.is_goal, budget)
        return found.outcome(budget)

    @abstractmethod
    def is_goal(self, state: Packed) -> bool: ...

    @abstractmethod
    def successors(self, state: Packed) -> Iterator[tuple[Slide, Packed]]:
        """Each legal move, and its result."""

    def _showing(self, state: Packed) -> list[int]:
        """The squares that show each number. The spare half is empty, for `6 - 7` and so on."""
        showing = [0] * (2 * HIGHEST_NUMBER)
        for first, (step, one, other, _) in zip(state[1], self.dominoes, strict=True):
            if first != CAPTURED:
                showing[one] |= 1 << first
                showing[other] |= 1 << first + step
        return showing

    def _open_slides(self, state: Packed) -> list[tuple[Slide, int, int, int, int]]:
        """Each slide into an empty square: which domino, and where it ends.

        Then, as bits, the squares of the other dominoes and those that it ends on.
        """
        covered, firsts = state
        return [
            (move, index, first + by, covered ^ shape << first, shape << first + by)
            for index, (step, _, _, slides) in enumerate(self.dominoes)
            if (first := firsts[index]) != CAPTURED
            if not (twins := self.twins[index]) or all(firsts[twin] == CAPTURED for twin in twins)
            for shape in [1 | 1 << step]
            for move, by, enters in slides
            if not covered >> first + enters & 1
        ]

    def _met(self, index: int, first: int, sought: list[int]) -> int:
        """The squares of `sought[n]` that touch an end with `n`, once a domino is at `first`."""
        step, one, other, _ = self.dominoes[index]
        near = self.cross << first - self.row
        return near & sought[one] | near << step & sought[other]

    def _is_connected(self, covered: int) -> bool:
        """`squares.is_connected`, for all the squares at a stroke."""
        row, group = self.row, covered & -covered
        while group != covered:
            more = (group | group << 1 | group >> 1 | group << row | group >> row) & covered
            if more == group:
                return False
            group = more
        return True

    def _aligned(self, covered: int, firsts: list[int]) -> Packed:
        shift = self.margin + 1 - (covered & -covered).bit_length()
        if not shift:
            return covered, tuple(firsts)
        covered = covered << shift if shift > 0 else covered >> -shift
        return covered, tuple([at if at == CAPTURED else at + shift for at in firsts])
