"""What a classic puzzle may ask of the numbers in its rows, columns and sides."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.engine.table import Bounds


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


def rows_of(box: Bounds) -> list[Line]:
    return [
        Line(f"row {number}", tuple((x, y) for x in range(box.left, box.right + 1)))
        for number, y in enumerate(range(box.top, box.bottom - 1, -1), 1)
    ]


def columns_of(box: Bounds) -> list[Line]:
    return [
        Line(f"column {number}", tuple((x, y) for y in range(box.top, box.bottom - 1, -1)))
        for number, x in enumerate(range(box.left, box.right + 1), 1)
    ]


def sides_of(box: Bounds, owner: str) -> list[Line]:
    """A side includes both its corners."""
    rows, columns = rows_of(box), columns_of(box)
    sides = {"top": rows[0], "bottom": rows[-1], "left": columns[0], "right": columns[-1]}
    return [Line(f"{owner} {name} side", line.squares) for name, line in sides.items()]


def first_broken(conditions: Iterable[Condition], numbers: Mapping[Square, int]) -> Refusal | None:
    return next(filter(None, (condition.broken(numbers) for condition in conditions)), None)
