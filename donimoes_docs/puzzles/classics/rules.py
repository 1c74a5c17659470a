"""Five classic layout puzzles: fill a shape with dominoes so that its conditions hold."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import final

from donimoes_docs.diagram.model import Cell, Diagram, Square
from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle.layout import Bounds, Domino, Layout, numbers_of
from donimoes_docs.engine.puzzle.puzzle import LayoutPuzzle
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, plural
from donimoes_docs.puzzles.classics.conditions import (
    Condition,
    EndsMatch,
    Line,
    NoRepeat,
    OneSum,
    columns_of,
    first_broken,
    rows_of,
    sides_of,
)
from donimoes_docs.squares import is_connected
from donimoes_docs.tiles import Tile, full_set

# The boxes that a problem's figures fill or outline, from the left and then from the top.
Shape = tuple[Bounds, ...]


class Classic(LayoutPuzzle[Shape]):
    """A puzzle on `figures` separate rectangles of one size, or on their rims if `hollow`."""

    highest: int
    width: int
    height: int
    figures = 1
    hollow = False
    described: str

    @abstractmethod
    def conditions(self, shape: Shape) -> Sequence[Condition]: ...

    def start(self, diagram: Diagram) -> Shape | Refusal:
        """A problem gives only the shape, so its faces and joints are not read."""
        cells = numbers_of(replace(diagram, cells=tuple(Cell(at, 0) for at, _ in diagram.cells)))
        if isinstance(cells, Refusal):
            return cells
        boxes: list[Bounds] = []
        while len(boxes) < self.figures and (rest := cells.keys() - self._squares(boxes)):
            left, top = min(rest, key=_left_then_top)
            boxes.append(Bounds(left, top - self.height + 1, left + self.width - 1, top))
        if (
            len(boxes) < self.figures
            or sorted(self._squares(boxes)) != sorted(cells)
            or (self.figures > 1 and is_connected(cells))
        ):
            reason = Message(
                "this puzzle's shape is {shape}, and the diagram's is not", shape=self.described
            )
            return Refusal(reason)
        return tuple(boxes)

    def verify(self, problem: Shape, answer: Diagram) -> Refusal | None:
        layout = Layout.read(answer)
        if isinstance(layout, Refusal):
            return layout
        if len(layout.numbers) != (needed := len(self._squares(problem))):
            reason = plural(
                "the answer has {count} domino, and the shape takes {needed}",
                "the answer has {count:,} dominoes, and the shape takes {needed}",
                len(layout.dominoes),
                needed=needed // 2,
            )
            return Refusal(reason)
        shape = _shifted(problem, min(layout.numbers, key=_left_then_top))
        if outside := layout.numbers.keys() - self._squares(shape):
            reason = Message("the answer does not cover the problem's shape")
            return Refusal(reason, tuple(sorted(outside)))
        return self._not_from_set(layout) or first_broken(self.conditions(shape), layout.numbers)

    def verify_partial(self, problem: Shape, layout: Layout) -> Refusal | None:
        return first_broken(self.conditions(problem), layout.numbers)

    def squares_and_tiles(self, problem: Shape) -> tuple[list[Square], tuple[Tile, ...]]:
        return self._squares(problem), full_set(self.highest)

    def solve(self, start: Shape, budget: Budget) -> Outcome:
        """Any one answer. These puzzles have many, so none is called unique."""
        from donimoes_docs.puzzles.classics.solver import solve

        return solve(self._squares(start), self.highest, self.conditions(start), budget)

    def _squares(self, boxes: Iterable[Bounds]) -> list[Square]:
        """Figure by figure, and down each column from the left."""
        return [
            (x, y)
            for box in boxes
            for x in range(box.left, box.right + 1)
            for y in range(box.top, box.bottom - 1, -1)
            if not (self.hollow and box.left < x < box.right and box.bottom < y < box.top)
        ]

    def _not_from_set(self, layout: Layout) -> Refusal | None:
        seen: dict[Tile, Domino] = {}
        for domino in layout.dominoes:
            if domino.tile.high > self.highest:
                reason = Message(
                    "the {tile} is not in the double-{highest} set",
                    tile=domino.name,
                    highest=self.highest,
                )
                return Refusal(reason, domino.squares)
            if twin := seen.get(domino.tile):
                reason = Message(
                    "the {tile} is used twice, and a set has only one", tile=domino.name
                )
                return Refusal(reason, twin.squares + domino.squares)
            seen[domino.tile] = domino
        return None


@final
class TwoEqualLines(Classic):
    GOAL_TEXT = Message("Lay two lines with the same total. Dominoes that touch must match.")
    highest, width, height, figures = 2, 6, 1, 2
    described = Message("two rows of 6 cells that do not touch")

    def conditions(self, shape: Shape) -> Sequence[Condition]:
        names = Message("the first row"), Message("the second row")
        lines = [
            Line(name, rows_of(box)[0].squares) for name, box in zip(names, shape, strict=True)
        ]
        return [*map(EndsMatch, lines), OneSum(Message("the rows"), lines)]


@final
class SquareOfSix(Classic):
    GOAL_TEXT = Message("Lay the dominoes so that all four sides have the same total.")
    highest, width, height, hollow = 2, 4, 4, True
    described = Message("the rim of a square of 4 by 4 cells")

    def conditions(self, shape: Shape) -> Sequence[Condition]:
        sides = sides_of(
            shape[0],
            Message("the top side"),
            Message("the bottom side"),
            Message("the left side"),
            Message("the right side"),
        )
        return [OneSum(Message("the four sides"), sides)]


@final
class RowsAndColumns(Classic):
    GOAL_TEXT = Message("Make both rows add up to one total, and all the columns to another.")
    highest, width, height = 3, 10, 2
    described = Message("2 rows of 10 cells")

    def conditions(self, shape: Shape) -> Sequence[Condition]:
        return [
            OneSum(Message("the rows"), rows_of(shape[0])),
            OneSum(Message("the columns"), columns_of(shape[0])),
        ]


@final
class TwinRectangles(Classic):
    GOAL_TEXT = Message("Lay the dominoes so that all eight sides have the same total.")
    highest, width, height, figures, hollow = 3, 4, 3, 2, True
    described = Message("two rims that do not touch, each 4 cells wide and 3 high")

    def conditions(self, shape: Shape) -> Sequence[Condition]:
        first = sides_of(
            shape[0],
            Message("the first rectangle's top side"),
            Message("the first rectangle's bottom side"),
            Message("the first rectangle's left side"),
            Message("the first rectangle's right side"),
        )
        second = sides_of(
            shape[1],
            Message("the second rectangle's top side"),
            Message("the second rectangle's bottom side"),
            Message("the second rectangle's left side"),
            Message("the second rectangle's right side"),
        )
        return [OneSum(Message("the eight sides"), first + second)]


@final
class LatinSquare(Classic):
    GOAL_TEXT = Message("Fill the square, with no number twice in any row or column.")
    highest, width, height = 6, 6, 6
    described = Message("a square of 6 by 6 cells")

    def conditions(self, shape: Shape) -> Sequence[Condition]:
        return [NoRepeat(line) for line in rows_of(shape[0]) + columns_of(shape[0])]


def _left_then_top(square: Square) -> tuple[int, int]:
    return square[0], -square[1]


def _shifted(shape: Shape, corner: Square) -> Shape:
    """The shape with its first figure's top left on `corner`."""
    dx, dy = corner[0] - shape[0].left, corner[1] - shape[0].top
    return tuple(Bounds(b.left + dx, b.bottom + dy, b.right + dx, b.top + dy) for b in shape)
