"""Dominosa, by O. S. Adler: join a grid of numbers into one complete set of dominoes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import final

from donimoes_docs.diagnostics import counted
from donimoes_docs.diagram.model import BAR, Diagram, Square
from donimoes_docs.engine.puzzle import Grades, HasSolver, LayoutPuzzle, Refusal, Scatters, Varies
from donimoes_docs.engine.solving.budget import Budget, Outcome
from donimoes_docs.engine.table import Bounds, Domino, Layout, numbers_of, square_of
from donimoes_docs.messages import listing
from donimoes_docs.tiles import Tile

# The rules of deduction, from the easiest. The first four only count, and share the lowest grade.
RULES = (
    "One Neighbour",
    "Newly Joined",
    "Newly Split",
    "Unique Pairs",
    "Duplicate Neighbours",
    "Shared Space",
    "Neck",
    "Guess",
)
EASIEST_GRADE = RULES.index("Unique Pairs")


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

    def name(self, square: Square) -> str:
        """`r2c3`, for the second row from the top and the third column from the left."""
        return f"r{self.bounds.top - square[1] + 1}c{square[0] - self.bounds.left + 1}"

    def name_pair(self, pair: Domino) -> str:
        return f"{self.name(pair.first)}–{self.name(pair.second)}"


@final
class Dominosa(LayoutPuzzle[Grid], HasSolver[Grid], Grades[Grid], Scatters, Varies):
    GRADES = RULES[EASIEST_GRADE:]

    def start(self, diagram: Diagram) -> Grid | Refusal:
        numbers = numbers_of(diagram)
        if isinstance(numbers, Refusal):
            return numbers
        if not numbers:
            return Refusal("a Dominosa problem is a grid of numbers, and this diagram has none")
        joined: list[Domino] = []
        split: list[Domino] = []
        for joint in diagram.joints:
            first, second = square_of(diagram, joint.first), square_of(diagram, joint.second)
            pair = Domino(first, second, (numbers[first], numbers[second]))
            (split if joint.sign == BAR else joined).append(pair)
        if 2 * len(joined) == len(numbers):
            return Refusal("every number is joined already, so this is an answer, not a problem")
        grid = Grid(tuple(numbers.items()), tuple(joined), tuple(split))
        return _not_a_set(numbers) or _uncoverable(numbers) or _used_twice(grid, joined) or grid

    def verify(self, problem: Grid, answer: Diagram) -> Refusal | None:
        layout = Layout.read(answer)
        if isinstance(layout, Refusal):
            return layout
        if len(layout.numbers) != len(problem.cells):
            size = counted(len(layout.numbers), "number")
            return Refusal(f"the answer has {size}, and the problem has {len(problem.cells)}")
        grid = _laid_over(problem, layout.bounds)
        # The problem holds the numbers of one set, so with no domino twice, none is missing.
        return (
            _changed_numbers(grid, layout)
            or _used_twice(grid, layout.dominoes)
            or _broken_givens(grid, layout)
        )

    def solve(self, start: Grid, budget: Budget) -> Outcome:
        from donimoes_docs.puzzles.dominosa.solver import solve

        return solve(start, budget)

    def grade(self, problem: Grid) -> int:
        from donimoes_docs.puzzles.dominosa.generation import grade

        return grade(problem)

    def scatter(self, highest: int, rng: Random) -> Diagram | None:
        from donimoes_docs.puzzles.dominosa.generation import scatter

        return scatter(highest, rng)

    def vary(self, diagram: Diagram, highest: int, rng: Random) -> Diagram | None:
        from donimoes_docs.puzzles.dominosa.generation import vary

        grid = self.start(diagram)
        return None if isinstance(grid, Refusal) else vary(grid, highest, rng)


def _not_a_set(numbers: dict[Square, int]) -> Refusal | None:
    highest = max(numbers.values())
    each = highest + 2
    if len(numbers) != (highest + 1) * each:
        return Refusal(
            f"the highest number is {highest}, and a double-{highest} set covers "
            f"{(highest + 1) * each} cells, but the grid has {len(numbers):,}"
        )
    counts = Counter(numbers.values())
    wrong = [n for n in range(highest + 1) if counts[n] != each]
    if off := [f"{counted(counts[n], 'cell')} with a {n or 'blank'}" for n in wrong]:
        return Refusal(
            f"a double-{highest} set shows each number {each} times, "
            f"but the grid has {listing(off)}",
            tuple(square for square, number in numbers.items() if counts[number] > each),
        )
    return None


def _uncoverable(numbers: dict[Square, int]) -> Refusal | None:
    dark = sum((x + y) % 2 for x, y in numbers)
    if 2 * dark == len(numbers):
        return None
    return Refusal(
        f"no dominoes can cover this shape: as a chessboard it has {dark} squares of one colour "
        f"and {len(numbers) - dark} of the other, and a domino covers one of each"
    )


def _laid_over(grid: Grid, bounds: Bounds) -> Grid:
    """The problem, shifted to where the answer lies in its own frame."""
    dx, dy = bounds.left - grid.bounds.left, bounds.top - grid.bounds.top
    to = {(x, y): (x + dx, y + dy) for x, y in grid.numbers}
    joined, split = (
        tuple(Domino(to[first], to[second], numbers) for first, second, numbers in pairs)
        for pairs in (grid.joined, grid.split)
    )
    return Grid(tuple((to[square], number) for square, number in grid.cells), joined, split)


def _changed_numbers(grid: Grid, answer: Layout) -> Refusal | None:
    if outside := tuple(square for square in answer.numbers if square not in grid.numbers):
        return Refusal("the answer is not the same shape as the problem", outside)
    if changed := tuple(square for square, n in grid.cells if answer.numbers[square] != n):
        first = changed[0]
        return Refusal(
            f"the answer has {answer.numbers[first]} at {grid.name(first)}, "
            f"where the problem has {grid.numbers[first]}",
            changed,
        )
    return None


def _used_twice(grid: Grid, dominoes: Iterable[Domino]) -> Refusal | None:
    seen: dict[Tile, Domino] = {}
    for domino in dominoes:
        if twin := seen.get(domino.tile):
            return Refusal(
                f"the {domino.tile} is used twice, at {grid.name_pair(twin)} and "
                f"{grid.name_pair(domino)}, and a set has only one",
                twin.squares + domino.squares,
            )
        seen[domino.tile] = domino
    return None


def _broken_givens(grid: Grid, answer: Layout) -> Refusal | None:
    for pair in grid.joined:
        if answer.owners[pair.first] != pair:
            reason = f"the problem joins {grid.name_pair(pair)}, and the answer does not"
            return Refusal(reason, pair.squares)
    for pair in grid.split:
        if answer.owners[pair.first] == pair:
            reason = f"the problem has a bar across {grid.name_pair(pair)}, which the answer joins"
            return Refusal(reason, pair.squares)
    return None
