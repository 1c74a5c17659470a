"""A reader's pencil marks on a grid of numbers, and what a puzzle can make of them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.layout import Domino, Layout
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.tiles import Tile


class PencilMarks(NamedTuple):
    """Pairs of neighbours."""

    joined: frozenset[Domino] = frozenset()
    barred: frozenset[Domino] = frozenset()

    def adding(self, more: "PencilMarks") -> "PencilMarks":
        return PencilMarks(self.joined | more.joined, self.barred | more.barred)


class Deducer(Protocol):
    """Follows a reader's pencil marks, in a puzzle of joining numbers."""

    def tiles_to_find(self, problem: Any) -> Sequence[Tile]: ...

    def repeats_among(self, problem: Any, joined: Iterable[Domino]) -> Refusal | None: ...

    def answer_from(self, problem: Any, marks: PencilMarks, budget: Budget) -> Layout | None:
        """None if there is none, or if the budget has run out."""

    def deductions(
        self, problem: Any, marks: PencilMarks, answer: Layout, budget: Budget
    ) -> Iterator[tuple[str, PencilMarks]]:
        """Each step towards the answer in words, with the marks that it adds."""
