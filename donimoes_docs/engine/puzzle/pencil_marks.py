"""A reader's pencil marks on a layout puzzle, and the deductions that add to them."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.layout import Domino, Layout
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.tiles import Tile

# The left or top square first.
SquarePair = tuple[Square, Square]


class PencilMarks(NamedTuple):
    """`joined` are dominoes in place, and `barred` are pairs of numbers that make none.

    The rest are for empty squares: pairs that are `linked` by a tile that is not yet known, pairs
    that are `parted`, and the `numbers` that a square may show. Where it has several, all hold.
    """

    joined: frozenset[Domino] = frozenset()
    barred: frozenset[Domino] = frozenset()
    linked: frozenset[SquarePair] = frozenset()
    parted: frozenset[SquarePair] = frozenset()
    numbers: frozenset[tuple[Square, frozenset[int]]] = frozenset()

    def adding(self, more: "PencilMarks") -> "PencilMarks":
        return PencilMarks._make(ours | theirs for ours, theirs in zip(self, more, strict=True))


class Deduction(NamedTuple):
    """One step in `words`, and the `marks` that it adds.

    Each of the `rings` goes round a pair of squares, or round one square that is named twice.
    """

    words: str
    marks: PencilMarks
    rings: tuple[SquarePair, ...]

    @property
    def cells(self) -> tuple[Square, ...]:
        return tuple(dict.fromkeys(square for ring in self.rings for square in ring))


class MarkChecker(Protocol):
    """Follows a reader's pencil marks, in a puzzle of joining numbers."""

    def tiles_to_find(self, problem: Any) -> Sequence[Tile]: ...

    def repeats_among(self, problem: Any, joined: Iterable[Domino]) -> Refusal | None: ...

    def answer_from(self, problem: Any, marks: PencilMarks, budget: Budget) -> Layout | None:
        """None if there is none, or if the budget has run out."""
