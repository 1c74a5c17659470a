"""Lay tiles from a tray on a board's squares: one at a time, or as a whole answer."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from donimoes_docs.diagram.model import UNKNOWN, Diagram, Face, Square
from donimoes_docs.engine.puzzle.layout import Bounds, Domino, Layout, square_of
from donimoes_docs.engine.puzzle.puzzle import LayoutPuzzle, returned
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message
from donimoes_docs.squares import neighbours
from donimoes_docs.tiles import Tile

# As many as the largest set has.
MOST_TILES = 190


@dataclass(frozen=True)
class TrayBoard:
    """All the `squares` of an answer, the `tiles` to lay, and the dominoes `given` in place."""

    squares: frozenset[Square]
    tiles: tuple[Tile, ...]
    given: tuple[Domino, ...] = ()

    @classmethod
    def read(cls, diagram: Diagram) -> "TrayBoard":
        """Its `?` squares and its queue."""
        empty = [square_of(diagram, at) for at, face in diagram.cells if face == UNKNOWN]
        queue = [(a, b) for a, b in diagram.queue if isinstance(a, int) and isinstance(b, int)]
        return cls.of(diagram, empty, queue)

    @classmethod
    def of(
        cls, diagram: Diagram, empty: Iterable[Square], tiles: Iterable[Sequence[int]]
    ) -> "TrayBoard":
        """The diagram's dominoes are given, unless they only stand for empty squares."""
        squares, faces, given = {(x, y) for x, y in empty}, diagram.faces, []
        for joint in diagram.tiles:
            ends = square_of(diagram, joint.first), square_of(diagram, joint.second)
            a, b = faces[joint.first], faces[joint.second]
            if isinstance(a, int) and isinstance(b, int) and squares.isdisjoint(ends):
                given.append(Domino(*ends, (a, b)))
        squares.update(square for domino in given for square in domino.squares)
        return cls(frozenset(squares), tuple(Tile.of(*tile) for tile in tiles), tuple(given))

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds.of(self.squares or [(0, 0)])

    def name(self, square: Square) -> str:
        return self.bounds.name(square)

    def tray(self, layout: Layout) -> Counter[Tile]:
        """The tiles that are still to lay."""
        laid = (domino.tile for domino in layout.dominoes if domino not in self.given)
        return Counter(self.tiles) - Counter(laid)

    def misfit(self, layout: Layout, domino: Domino) -> Refusal | None:
        """Why one more domino cannot lie there, whatever the puzzle."""
        if outside := tuple(each for each in domino.squares if each not in self.squares):
            return Refusal(Message("the {tile} lies off the board", tile=domino.name), outside)
        if taken := tuple(each for each in domino.squares if each in layout.numbers):
            reason = Message(
                "the {tile} cannot cover {square}, where the {other} belongs",
                tile=domino.name,
                square=self.name(taken[0]),
                other=layout.owners[taken[0]].name,
            )
            return Refusal(reason, taken)
        if domino.tile not in self.tiles:
            reason = Message("the {tile} is not one of the tiles to lay", tile=domino.name)
            return Refusal(reason, domino.squares)
        if domino.tile not in self.tray(layout):
            twins = [each for each in (domino, *layout.dominoes) if each.tile == domino.tile]
            reason = Message("the {tile} is used more often than it is given", tile=domino.name)
            return Refusal(reason, tuple(square for each in twins for square in each.squares))
        return None

    def judge(self, answer: Diagram, rule: Callable[[Layout], Refusal | None]) -> Refusal | None:
        """An answer covers the board from the tray, and keeps the rule. Margins don't count."""
        whole = Layout.read(answer)
        if isinstance(whole, Refusal):
            return whole
        dx, dy = self._shift_from(whole.numbers)
        dominoes = tuple(domino.shifted(dx, dy) for domino in whole.dominoes)
        return _shifted(self._miscovered(dominoes) or rule(Layout(dominoes)), -dx, -dy)

    def _shift_from(self, covered: Collection[Square]) -> Square:
        """What lines an answer up best, so that a tile too many or too few is named as such."""
        ours, theirs = self.bounds, Bounds.of(covered or [(0, 0)])
        shifts = [
            (dx, dy)
            for dx in (ours.left - theirs.left, ours.right - theirs.right)
            for dy in (ours.top - theirs.top, ours.bottom - theirs.bottom)
        ]
        return max(
            shifts, key=lambda by: sum((x + by[0], y + by[1]) in self.squares for x, y in covered)
        )

    def _miscovered(self, dominoes: Sequence[Domino]) -> Refusal | None:
        layout = Layout(self.given)
        for domino in dominoes:
            if domino not in self.given:
                if refusal := self.misfit(layout, domino):
                    return refusal
                layout = Layout((*layout.dominoes, domino))
        covered = {square for domino in dominoes for square in domino.squares}
        if bare := in_reading_order(self.squares - covered):
            return Refusal(Message("no tile covers {square}", square=self.name(bare[0])))
        return None

    def draw(self, layout: Layout, tray: Iterable[Tile] = ()) -> Diagram:
        faces: dict[Square, Face] = {**dict.fromkeys(self.squares, UNKNOWN), **layout.numbers}
        return Diagram.of_table(faces, [each.squares for each in layout.dominoes], queue=tray)


@dataclass(frozen=True)
class TileTray:
    """One problem in play. A position is a `Layout` that begins with the given dominoes."""

    puzzle: LayoutPuzzle[Any]
    problem: Any
    board: TrayBoard

    @classmethod
    def of(cls, puzzle: LayoutPuzzle[Any], problem: Any, diagram: Diagram) -> "TileTray":
        if puzzle.squares_and_tiles:
            return cls(puzzle, problem, TrayBoard.of(diagram, *puzzle.squares_and_tiles(problem)))
        return cls(puzzle, problem, TrayBoard.read(diagram))

    @property
    def start(self) -> Layout:
        return Layout(self.board.given)

    def place(self, layout: Layout, domino: Domino) -> Layout | Refusal:
        """The next position, or why not. To take a tile back, leave it out of the layout."""
        after = Layout((*layout.dominoes, domino))
        return self.board.misfit(layout, domino) or self.fault(after) or after

    def is_full(self, layout: Layout) -> bool:
        """A full board that has no `fault` is an answer."""
        return 2 * len(layout.dominoes) == len(self.board.squares)

    def fault(self, layout: Layout) -> Refusal | None:
        """What the puzzle's own rules have against the position."""
        verify_partial = self.puzzle.verify_partial
        refusal = verify_partial(self.problem, layout) if verify_partial else None
        returned("verify_partial", refusal, Refusal, may_be_none=True)
        if refusal or not self.is_full(layout):
            return refusal
        drawn = layout.draw()
        refusal = self.puzzle.verify(self.problem, replace(drawn, origin=(0, 0)))
        returned("verify", refusal, Refusal, may_be_none=True)
        return _shifted(refusal, *drawn.origin)


def _shifted(refusal: Refusal | None, dx: int, dy: int) -> Refusal | None:
    return refusal and Refusal(refusal.reason, tuple((x + dx, y + dy) for x, y in refusal.cells))


def verify_answer(
    puzzle: LayoutPuzzle[Any], problem: Any, diagram: Diagram, answer: Diagram
) -> Refusal | None:
    """A puzzle that leaves its search to us is held to all that the search takes for granted."""
    if puzzle.verify_partial and not puzzle.solve:
        tray = TileTray.of(puzzle, problem, diagram)
        return tray.board.judge(answer, tray.fault)
    return returned("verify", puzzle.verify(problem, answer), Refusal, may_be_none=True)


def in_reading_order(squares: Iterable[Square]) -> list[Square]:
    return sorted(squares, key=lambda square: (-square[1], square[0]))


def can_cover(squares: Collection[Square]) -> bool:
    """Whether dominoes can: each dark square of a chessboard needs a light one of its own."""
    dark = [(x, y) for x, y in squares if (x + y) % 2]
    partners: dict[Square, Square] = {}

    def pair_off(square: Square, tried: set[Square]) -> bool:
        for near in neighbours(square):
            if near in squares and near not in tried:
                tried.add(near)
                if near not in partners or pair_off(partners[near], tried):
                    partners[near] = square
                    return True
        return False

    return 2 * len(dark) == len(squares) and all(pair_off(square, set()) for square in dark)
