"""Fujisan's mountain and priests, and where one can go: what its rules and its solver share."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from donimoes_docs.diagram.model import STEPS, Square
from donimoes_docs.engine.puzzle.layout import Layout, beside
from donimoes_docs.tiles import HIGHEST_NUMBER

PRIESTS = "PNBR"


@dataclass(frozen=True, slots=True)
class Climb:
    """`count` free cells that way, hopping `hops` priests. With no count printed, it is one."""

    priest: str
    direction: str
    count: int | None = None
    hops: int = 0

    def __str__(self) -> str:
        count = "" if self.count is None else self.count
        return f"{self.priest}{self.direction}{count}{f'(+{self.hops})' if self.hops else ''}"


class Mountain(Layout):
    @cached_property
    def ground(self) -> tuple[Square, ...]:
        """Where the priests start, in the order of PRIESTS."""
        left, bottom, right, top = self.bounds
        return (left - 1, top), (left - 1, bottom), (right + 1, top), (right + 1, bottom)

    @cached_property
    def peak(self) -> frozenset[Square]:
        left, bottom, right, top = self.bounds
        middle = (left + right) // 2
        return frozenset((x, y) for x in (middle, middle + 1) for y in (bottom, top))


class Position(NamedTuple):
    """`priests` are where they stand, in the order of PRIESTS."""

    mountain: Mountain
    priests: tuple[Square, ...]

    def moved(self, index: int, there: Square) -> "Position":
        return Position(self.mountain, (*self.priests[:index], there, *self.priests[index + 1 :]))


def routes(state: Position, here: Square, priest: str) -> Iterator[tuple[Square, Climb]]:
    """Where a priest may go from here, if no other is there, and by which move."""
    mountain = state.mountain
    if here in mountain.peak:
        for way in "LRUD":
            if (there := beside(here, way)) in mountain.peak:
                yield there, Climb(priest, way)
        return
    for way in "LR":
        for count, hops, there in islice(free_cells(state, here, way), HIGHEST_NUMBER):
            if mountain.numbers[there] == count:
                yield there, Climb(priest, way, count, hops)
    for way in "UD":
        if (there := beside(here, way)) in mountain.numbers:
            yield there, Climb(priest, way)


def free_cells(state: Position, here: Square, way: str) -> Iterator[tuple[int, int, Square]]:
    """Each cell that way with no priest, after its count and the number of priests hopped."""
    (x, y), dx = here, STEPS[way][0]
    count = hops = 0
    while (there := (x := x + dx, y)) in state.mountain.numbers:
        if there in state.priests:
            hops += 1
        else:
            count += 1
            yield count, hops, there
