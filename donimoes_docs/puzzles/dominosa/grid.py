"""A Dominosa problem."""

from dataclasses import dataclass
from functools import cached_property

from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.puzzle.layout import Bounds, Domino
from donimoes_docs.engine.puzzle.pencil_marks import PencilMarks


@dataclass(frozen=True)
class Grid:
    """The numbers, and any pairs of them that the problem gives as joined or as split."""

    cells: tuple[tuple[Square, int], ...]
    joined: tuple[Domino, ...] = ()
    split: tuple[Domino, ...] = ()

    @cached_property
    def numbers(self) -> dict[Square, int]:
        return dict(self.cells)

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds.of(self.numbers)

    def marked(self, marks: PencilMarks) -> "Grid":
        return Grid(self.cells, tuple(sorted(marks.joined)), tuple(sorted(marks.barred)))

    def name(self, square: Square) -> str:
        return self.bounds.name(square)

    def name_pair(self, pair: Domino) -> str:
        return f"{self.name(pair.first)}–{self.name(pair.second)}"
