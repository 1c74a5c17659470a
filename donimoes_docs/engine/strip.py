"""Unmatched and Capturing on bitboards, for search. A test holds them to the plain rules.

Squares are numbered along the rows of a strip that is wider than the dominoes can ever spread, so
a shift by any count of bits keeps what touches what.
"""

from collections.abc import Iterator, Sequence

from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle import Puzzle
from donimoes_docs.engine.search import breadth_first, solve_by_the_rules
from donimoes_docs.engine.sliding import MOST_PACKED, Slide
from donimoes_docs.engine.table import Bounds, Domino, Layout
from donimoes_docs.tiles import HIGHEST_NUMBER

# The covered squares as bits, and each domino's first square.
Packed = tuple[int, tuple[int, ...]]

_CAPTURED = 0  # a square in the margin


class Strip:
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
        self.rectangles = {
            sum((1 << width) - 1 << self.margin + y * row for y in range(2 * count // width))
            for width in range(1, 2 * count + 1)
            if 2 * count % width == 0
        }

    def is_rectangle(self, state: Packed) -> bool:
        return state[0] in self.rectangles

    def is_cleared(self, state: Packed) -> bool:
        return not state[0]

    def unmatched(self, state: Packed) -> Iterator[tuple[Slide, Packed]]:
        """Each legal move of Unmatched, and its result."""
        showing = self._showing(state)
        for move, index, first, rest in self._open_slides(state):
            step, one, other, _ = self.dominoes[index]
            near, moved = self.cross << first - self.row, (1 | 1 << step) << first
            matched = (near & showing[one] | near << step & showing[other]) & rest
            if not matched and self._is_one_group(rest | moved):
                firsts = list(state[1])
                firsts[index] = first
                yield move, self._aligned(rest | moved, firsts)

    def capturing(self, state: Packed) -> Iterator[tuple[Slide, Packed]]:
        """Each legal move of Capturing, and its result."""
        showing = self._showing(state)
        for move, index, first, rest in self._open_slides(state):
            step, one, other, _ = self.dominoes[index]
            near, moved = self.cross << first - self.row, (1 | 1 << step) << first
            matched = (near & showing[one] | near << step & showing[other]) & rest
            sixes = (near & showing[6 - one] | near << step & showing[6 - other]) & rest
            if not (matched or sixes) or not self._is_one_group(rest | moved):
                continue
            firsts = list(state[1])
            if not matched:
                firsts[index] = first
                yield move, self._aligned(rest | moved, firsts)
                continue
            firsts[index] = _CAPTURED
            for neighbour, at in enumerate(firsts):
                squares = (1 | 1 << self.dominoes[neighbour][0]) << at
                if at != _CAPTURED and squares & matched:
                    firsts[neighbour] = _CAPTURED
                    rest ^= squares
            if self._is_one_group(rest):
                yield move, self._aligned(rest, firsts)

    def unpack(self, state: Packed) -> Layout:
        """The board of a state in which nothing is captured."""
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

    def _showing(self, state: Packed) -> list[int]:
        """The squares that show each number. The spare half is empty, for `6 - 7` and so on."""
        showing = [0] * (2 * HIGHEST_NUMBER)
        for first, (step, one, other, _) in zip(state[1], self.dominoes, strict=True):
            if first != _CAPTURED:
                showing[one] |= 1 << first
                showing[other] |= 1 << first + step
        return showing

    def _open_slides(self, state: Packed) -> list[tuple[Slide, int, int, int]]:
        """Each slide into an empty square: which domino, where it ends, and the others' squares."""
        covered, firsts = state
        return [
            (move, index, first + by, covered ^ (1 | 1 << step) << first)
            for index, (step, _, _, slides) in enumerate(self.dominoes)
            if (first := firsts[index]) != _CAPTURED
            if not (twins := self.twins[index]) or all(firsts[twin] == _CAPTURED for twin in twins)
            for move, by, enters in slides
            if not covered >> first + enters & 1
        ]

    def _is_one_group(self, covered: int) -> bool:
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
        return covered, tuple([at if at == _CAPTURED else at + shift for at in firsts])


def solve_unmatched(puzzle: Puzzle[Layout, Slide], board: Layout, budget: Budget) -> Outcome:
    if len(board.dominoes) > MOST_PACKED:
        return solve_by_the_rules(puzzle, board, budget)
    strip = Strip(board)
    found = breadth_first(strip.start, strip.unmatched, strip.is_rectangle, budget)
    return found.outcome(budget, _write)


def solve_capturing(puzzle: Puzzle[Layout, Slide], board: Layout, budget: Budget) -> Outcome:
    if len(board.dominoes) > MOST_PACKED:
        return solve_by_the_rules(puzzle, board, budget)
    strip = Strip(board)
    found = breadth_first(strip.start, strip.capturing, strip.is_cleared, budget)
    return found.outcome(budget, _write)


def _write(moves: Sequence[Slide]) -> str:
    return ", ".join(map(str, moves))
