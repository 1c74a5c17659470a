"""Five classic layout puzzles: fill a shape with dominoes so that its conditions hold."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from donimoes_docs.diagnostics import counted
from donimoes_docs.diagram.model import Cell, Diagram, Square
from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.engine.table import Bounds, Domino, Layout, is_one_group, numbers_of
from donimoes_docs.tiles import Tile, full_set

# The boxes that a problem's figures fill or outline, from the left and then from the top.
Shape = tuple[Bounds, ...]


class Line(NamedTuple):
    name: str
    squares: tuple[Square, ...]


class OneSum(NamedTuple):
    """The lines all add up to the same total."""

    kind: str
    lines: Sequence[Line]

    def broken(self, numbers: Mapping[Square, int]) -> Refusal | None:
        sums = [
            (line, sum(numbers[square] for square in line.squares))
            for line in self.lines
            if all(square in numbers for square in line.squares)
        ]
        for line, total in sums:
            first, wanted = sums[0]
            if total != wanted:
                return Refusal(
                    f"the {self.kind} must have one sum, but {first.name} adds up to {wanted} "
                    f"and {line.name} to {total}",
                    tuple(dict.fromkeys(first.squares + line.squares)),
                )
        return None


class NoRepeat(NamedTuple):
    """No number is in the line twice."""

    line: Line

    def broken(self, numbers: Mapping[Square, int]) -> Refusal | None:
        seen: dict[int, Square] = {}
        for square in filter(numbers.__contains__, self.line.squares):
            if twin := seen.get(numbers[square]):
                reason = f"{self.line.name} has two {numbers[square]}s, and no number may repeat"
                return Refusal(reason, (twin, square))
            seen[numbers[square]] = square
        return None


class EndsMatch(NamedTuple):
    """In a row of dominoes laid end to end, each contact joins equal numbers."""

    line: Line

    def broken(self, numbers: Mapping[Square, int]) -> Refusal | None:
        squares = self.line.squares
        for left, right in zip(squares[1:-1:2], squares[2::2], strict=True):
            if left in numbers and right in numbers and numbers[left] != numbers[right]:
                return Refusal(
                    f"touching ends must match, but in {self.line.name} "
                    f"{numbers[left]} touches {numbers[right]}",
                    (left, right),
                )
        return None


# A condition judges only the squares that are covered, so the solver can ask it part way.
Condition = OneSum | NoRepeat | EndsMatch


class Classic:
    """A puzzle on `figures` separate rectangles of one size, or on their rims if `hollow`."""

    highest: int
    width: int
    height: int
    figures = 1
    hollow = False
    described: str

    def conditions(self, shape: Shape) -> Sequence[Condition]:
        raise NotImplementedError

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
            or (self.figures > 1 and is_one_group(cells))
        ):
            return Refusal(f"this puzzle's shape is {self.described}, and the diagram's is not")
        return tuple(boxes)

    def verify(self, problem: Shape, answer: Diagram) -> Refusal | None:
        layout = Layout.read(answer)
        if isinstance(layout, Refusal):
            return layout
        if len(layout.numbers) != (needed := len(self._squares(problem))):
            size = counted(len(layout.dominoes), "domino", "dominoes")
            return Refusal(f"the answer has {size}, and the shape takes {needed // 2}")
        shape = _shifted(problem, min(layout.numbers, key=_left_then_top))
        if outside := layout.numbers.keys() - self._squares(shape):
            return Refusal("the answer does not cover the problem's shape", tuple(sorted(outside)))
        return self._not_from_set(layout) or _first_broken(self.conditions(shape), layout.numbers)

    def solve(self, start: Shape, budget: Budget) -> Outcome:
        """Any one answer. These puzzles have many, so none is called unique."""
        conditions = self.conditions(start)
        empty = self._squares(start)
        stack: list[Iterator[Layout]] = [iter([Layout(())])]
        while stack:
            layout = next(stack[-1], None)
            if layout is None:
                stack.pop()
            elif not budget.spend():
                return Outcome("out-of-budget", budget.states)
            elif not _first_broken(conditions, layout.numbers):
                if len(layout.numbers) == len(empty):
                    return Outcome("solved", budget.states, str(layout.draw()))
                stack.append(self._one_more(layout, empty))
        return Outcome("unsolvable", budget.states)

    def _one_more(self, layout: Layout, squares: Sequence[Square]) -> Iterator[Layout]:
        """Each way to cover the first empty square with a domino that is left."""
        empty = [square for square in squares if square not in layout.numbers]
        x, y = empty[0]
        used = {domino.tile for domino in layout.dominoes}
        # Numbers that are left to the end clash with themselves, so spend them evenly.
        shown = Counter(layout.numbers.values())
        tiles = [tile for tile in full_set(self.highest) if tile not in used]
        tiles.sort(key=lambda tile: shown[tile.low] + shown[tile.high])
        for second in filter(empty.__contains__, [(x, y - 1), (x + 1, y)]):
            for low, high in tiles:
                for numbers in dict.fromkeys([(low, high), (high, low)]):
                    yield Layout((*layout.dominoes, Domino((x, y), second, numbers)))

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
                reason = f"the {domino} is not in the double-{self.highest} set"
                return Refusal(reason, domino.squares)
            if twin := seen.get(domino.tile):
                reason = f"the {domino} is used twice, and a set has only one"
                return Refusal(reason, twin.squares + domino.squares)
            seen[domino.tile] = domino
        return None


class TwoEqualLines(Classic):
    highest, width, height, figures = 2, 6, 1, 2
    described = "two rows of 6 cells that do not touch"

    def conditions(self, shape: Shape) -> Sequence[Condition]:
        lines = [
            Line(name, _rows(box)[0].squares)
            for name, box in zip(("the first row", "the second row"), shape, strict=True)
        ]
        return [*map(EndsMatch, lines), OneSum("rows", lines)]


class SquareOfSix(Classic):
    highest, width, height, hollow = 2, 4, 4, True
    described = "the rim of a square of 4 by 4 cells"

    def conditions(self, shape: Shape) -> Sequence[Condition]:
        return [OneSum("four sides", _sides(shape[0], "the"))]


class RowsAndColumns(Classic):
    highest, width, height = 3, 10, 2
    described = "2 rows of 10 cells"

    def conditions(self, shape: Shape) -> Sequence[Condition]:
        return [OneSum("rows", _rows(shape[0])), OneSum("columns", _columns(shape[0]))]


class TwinRectangles(Classic):
    highest, width, height, figures, hollow = 3, 4, 3, 2, True
    described = "two rims that do not touch, each 4 cells wide and 3 high"

    def conditions(self, shape: Shape) -> Sequence[Condition]:
        first = _sides(shape[0], "the first rectangle's")
        second = _sides(shape[1], "the second rectangle's")
        return [OneSum("eight sides", first + second)]


class LatinSquare(Classic):
    highest, width, height = 6, 6, 6
    described = "a square of 6 by 6 cells"

    def conditions(self, shape: Shape) -> Sequence[Condition]:
        return [NoRepeat(line) for line in _rows(shape[0]) + _columns(shape[0])]


def _rows(box: Bounds) -> list[Line]:
    return [
        Line(f"row {number}", tuple((x, y) for x in range(box.left, box.right + 1)))
        for number, y in enumerate(range(box.top, box.bottom - 1, -1), 1)
    ]


def _columns(box: Bounds) -> list[Line]:
    return [
        Line(f"column {number}", tuple((x, y) for y in range(box.top, box.bottom - 1, -1)))
        for number, x in enumerate(range(box.left, box.right + 1), 1)
    ]


def _sides(box: Bounds, owner: str) -> list[Line]:
    """A side includes both its corners."""
    rows, columns = _rows(box), _columns(box)
    sides = {"top": rows[0], "bottom": rows[-1], "left": columns[0], "right": columns[-1]}
    return [Line(f"{owner} {name} side", line.squares) for name, line in sides.items()]


def _first_broken(conditions: Iterable[Condition], numbers: Mapping[Square, int]) -> Refusal | None:
    return next(filter(None, (condition.broken(numbers) for condition in conditions)), None)


def _left_then_top(square: Square) -> tuple[int, int]:
    return square[0], -square[1]


def _shifted(shape: Shape, corner: Square) -> Shape:
    """The shape with its first figure's top left on `corner`."""
    dx, dy = corner[0] - shape[0].left, corner[1] - shape[0].top
    return tuple(Bounds(b.left + dx, b.bottom + dy, b.right + dx, b.top + dy) for b in shape)
