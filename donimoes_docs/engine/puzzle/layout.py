"""Dominoes on a table with no edge: what touches what, and how one slides."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from donimoes_docs.diagram.model import STEPS, Diagram, Place, Square
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message
from donimoes_docs.squares import is_connected, joins_round, neighbours
from donimoes_docs.tiles import Tile, TileName, tile_name


def beside(square: Square, direction: str, distance: int = 1) -> Square:
    """The square `distance` cells `L`, `R`, `U` or `D` of this one."""
    dx, dy = STEPS[direction]
    return square[0] + dx * distance, square[1] + dy * distance


class Bounds(NamedTuple):
    left: int
    bottom: int
    right: int
    top: int

    @classmethod
    def of(cls, squares: Iterable[Square]) -> "Bounds":
        xs, ys = zip(*squares, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.top - self.bottom + 1

    def name(self, square: Square) -> str:
        """`r2c3`, for the second row from the top and the third column from the left."""
        return f"r{self.top - square[1] + 1}c{square[0] - self.left + 1}"

    def square(self, name: str) -> Square:
        """The one that has that `name`."""
        row, column = map(int, name[1:].split("c"))
        return self.left + column - 1, self.top - row + 1


def square_of(diagram: Diagram, place: Place) -> Square:
    """The table square of a place in a diagram."""
    return place[0] // 2 + diagram.origin[0], place[1] // 2 + diagram.origin[1]


def numbers_of(diagram: Diagram) -> dict[Square, int] | Refusal:
    """The diagram's numbers by square, or why a puzzle cannot use them."""
    if len({(column % 2, line % 2) for (column, line), _ in diagram.cells}) > 1:
        reason = Message("some cells lie half a cell over, and a puzzle needs them all in line")
        return Refusal(reason)
    numbers = {}
    for place, face in diagram.cells:
        if not isinstance(face, int):
            reason = Message("`{face}` is not a number", face=face)
            return Refusal(reason, (square_of(diagram, place),))
        numbers[square_of(diagram, place)] = face
    for at, _ in (*diagram.markers, *diagram.dice):
        if (
            (at[0] % 2 or at[1] % 2)
            and square_of(diagram, at) in numbers
            and at not in diagram.faces
        ):
            reason = Message("a marker or a die lies half a cell over, and must be on one cell")
            return Refusal(reason, (square_of(diagram, at),))
    return numbers


class Domino(NamedTuple):
    """A tile where it lies. `first` is its left or top square, and `numbers` start there."""

    first: Square
    second: Square
    numbers: tuple[int, int]

    @classmethod
    def over(cls, one: Square, other: Square, *, numbers: tuple[int, int]) -> "Domino | Refusal":
        """From either end."""
        if other in (beside(one, "R"), beside(one, "D")):
            return cls(one, other, numbers)
        if other in neighbours(one):
            return cls(other, one, numbers[::-1])
        return Refusal(Message("a domino covers two squares that touch along an edge"))

    @property
    def squares(self) -> tuple[Square, Square]:
        return self.first, self.second

    @property
    def tile(self) -> Tile:
        return Tile.of(*self.numbers)

    @property
    def directions(self) -> str:
        """The two ways along its length."""
        return "UD" if self.first[0] == self.second[0] else "LR"

    def moved(self, direction: str) -> "Domino":
        return self.shifted(*STEPS[direction])

    def shifted(self, dx: int, dy: int) -> "Domino":
        (x1, y1), (x2, y2) = self.first, self.second
        return Domino((x1 + dx, y1 + dy), (x2 + dx, y2 + dy), self.numbers)

    @property
    def name(self) -> TileName:
        return tile_name(*self.numbers)

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Layout:
    """Whole dominoes on the table. They keep their order in `dominoes` as they slide."""

    dominoes: tuple[Domino, ...]

    @classmethod
    def read(cls, diagram: Diagram) -> "Layout | Refusal":
        """The diagram's dominoes, or why its cells are not all whole dominoes."""
        numbers = numbers_of(diagram)
        if isinstance(numbers, Refusal):
            return numbers
        ends = [(square_of(diagram, t.first), square_of(diagram, t.second)) for t in diagram.tiles]
        layout = cls(tuple([Domino(a, b, (numbers[a], numbers[b])) for a, b in ends]))
        if len(layout.numbers) < len(numbers):
            loose = tuple(square for square in numbers if square not in layout.numbers)
            reason = Message(
                "the {number} at {square} is not part of a domino",
                number=numbers[loose[0]],
                square=loose[0],
            )
            return Refusal(reason, loose)
        return layout

    @cached_property
    def numbers(self) -> dict[Square, int]:
        numbers = {}
        for first, second, pair in self.dominoes:
            numbers[first], numbers[second] = pair
        return numbers

    @cached_property
    def owners(self) -> dict[Square, Domino]:
        """The domino on each covered square."""
        owners = {}
        for domino in self.dominoes:
            owners[domino.first] = owners[domino.second] = domino
        return owners

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds.of(self.numbers)

    @cached_property
    def _is_connected(self) -> bool:
        return is_connected(self.numbers)

    def is_connected(self) -> bool:
        return self._is_connected

    def at(self, bounds: Bounds) -> "Layout":
        """Shifted so that its top left is theirs."""
        dx, dy = bounds.left - self.bounds.left, bounds.top - self.bounds.top
        return Layout(tuple(domino.shifted(dx, dy) for domino in self.dominoes))

    def is_rectangle(self) -> bool:
        return bool(self.dominoes) and len(self.numbers) == self.bounds.width * self.bounds.height

    def contacts(self, domino: Domino) -> Iterator[tuple[Square, Square]]:
        """Each pair of a square of this domino and a touching square of another."""
        own, covered = domino.squares, self.numbers
        for square in own:
            for neighbour in neighbours(square):
                if neighbour in covered and neighbour not in own:
                    yield square, neighbour

    def slide(self, domino: Domino, direction: str, name: object) -> "Layout | Refusal":
        """Move a domino one cell along its length. `name` is what a refusal calls the move."""
        if direction not in domino.directions:
            reason = Message(
                "{move} would slide the {tile} sideways, not along its length",
                move=name,
                tile=domino.name,
            )
            return Refusal(reason, domino.squares)
        moved = domino.moved(direction)
        entered, left = (
            (moved.first, domino.second) if direction in "LU" else (moved.second, domino.first)
        )
        if entered in self.numbers:
            reason = Message(
                "{move} runs into the {tile}", move=name, tile=self.owners[entered].name
            )
            return Refusal(reason, (entered,))
        after = self._after_slide(domino, moved, left)
        if not after.is_connected():
            reason = Message("{move} would split the dominoes into separate groups", move=name)
            return Refusal(reason, moved.squares, after)
        return after

    def _after_slide(self, domino: Domino, moved: Domino, left: Square) -> "Layout":
        """The caches are handed on and mended, so that a move costs little on a large board."""
        index = self.dominoes.index(domino)
        after = Layout((*self.dominoes[:index], moved, *self.dominoes[index + 1 :]))
        numbers, owners = self.numbers.copy(), self.owners.copy()
        del numbers[left], owners[left]
        numbers[moved.first], numbers[moved.second] = moved.numbers
        owners[moved.first] = owners[moved.second] = moved
        vars(after).update(numbers=numbers, owners=owners)
        if self._is_connected:
            vars(after)["_is_connected"] = joins_round(numbers, left)
        return after

    def draw(self, **pieces: Any) -> Diagram:
        """`pieces` are the keywords of `Diagram.of_table`: markers, dice, queue and so on."""
        return Diagram.of_table(self.numbers, [each[:2] for each in self.dominoes], **pieces)


class Tabletop(NamedTuple):
    """Dominoes, and the square of each marker and die that stands on or beside them."""

    layout: Layout
    markers: Sequence[tuple[Square, str]] = ()
    dice: Sequence[tuple[Square, int]] = ()

    def draw(self, **more: Any) -> Diagram:
        """`more` are other keywords of `Diagram.of_table`, for what never moves."""
        return self.layout.draw(markers=dict(self.markers), dice=dict(self.dice), **more)


def spare_tiles(layout: Layout, tiles: Iterable[Tile]) -> list[Tile]:
    """Those of `tiles` that are not on the table, in their order."""
    used = {domino.tile for domino in layout.dominoes}
    return [tile for tile in tiles if tile not in used]
