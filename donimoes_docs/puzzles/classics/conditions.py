"""What a classic puzzle may ask of the numbers in its rows, columns and sides."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.puzzle.layout import Bounds
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message


class Line(NamedTuple):
    name: str
    squares: tuple[Square, ...]


class OneSum(NamedTuple):
    """The lines all add up to the same total."""

    name: str
    lines: Sequence[Line]

    def broken(self, numbers: Mapping[Square, int]) -> Refusal | None:
        sums = [
            (line, sum(map(numbers.__getitem__, line.squares)))
            for line in self.lines
            if all(map(numbers.__contains__, line.squares))
        ]
        for line, total in sums:
            first, wanted = sums[0]
            if total != wanted:
                reason = Message(
                    "{lines} must have one sum, but {first} adds up to {wanted} and {second} "
                    "to {total}",
                    lines=self.name,
                    first=first.name,
                    wanted=wanted,
                    second=line.name,
                    total=total,
                )
                return Refusal(reason, tuple(dict.fromkeys(first.squares + line.squares)))
        return None


class NoRepeat(NamedTuple):
    """No number is in the line twice."""

    line: Line

    def broken(self, numbers: Mapping[Square, int]) -> Refusal | None:
        seen: dict[int, Square] = {}
        for square in filter(numbers.__contains__, self.line.squares):
            if (twin := seen.setdefault(numbers[square], square)) != square:
                reason = Message(
                    "{line} has two {number}s, and no number may repeat",
                    line=self.line.name,
                    number=numbers[square],
                )
                return Refusal(reason, (twin, square))
        return None


class EndsMatch(NamedTuple):
    """In a row of dominoes laid end to end, each contact joins equal numbers."""

    line: Line

    def broken(self, numbers: Mapping[Square, int]) -> Refusal | None:
        squares = self.line.squares
        for left, right in zip(squares[1:-1:2], squares[2::2], strict=True):
            if left in numbers and right in numbers and numbers[left] != numbers[right]:
                reason = Message(
                    "touching ends must match, but in {line} {left} touches {right}",
                    line=self.line.name,
                    left=numbers[left],
                    right=numbers[right],
                )
                return Refusal(reason, (left, right))
        return None


# A condition judges only the squares that are covered, so the solver can ask it part way.
Condition = OneSum | NoRepeat | EndsMatch


def rows_of(box: Bounds) -> list[Line]:
    return [
        Line(
            Message("row {number}", number=number),
            tuple((x, y) for x in range(box.left, box.right + 1)),
        )
        for number, y in enumerate(range(box.top, box.bottom - 1, -1), 1)
    ]


def columns_of(box: Bounds) -> list[Line]:
    return [
        Line(
            Message("column {number}", number=number),
            tuple((x, y) for y in range(box.top, box.bottom - 1, -1)),
        )
        for number, x in enumerate(range(box.left, box.right + 1), 1)
    ]


def sides_of(box: Bounds, *names: str) -> list[Line]:
    """Top, bottom, left and right, by those names. A side includes both its corners."""
    rows, columns = rows_of(box), columns_of(box)
    sides = rows[0], rows[-1], columns[0], columns[-1]
    return [Line(name, side.squares) for name, side in zip(names, sides, strict=True)]


def first_broken(conditions: Iterable[Condition], numbers: Mapping[Square, int]) -> Refusal | None:
    for condition in conditions:
        if refusal := condition.broken(numbers):
            return refusal
    return None
