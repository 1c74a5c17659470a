"""Dominosa, by O. S. Adler: join a grid of numbers into one complete set of dominoes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import final

from donimoes_docs.diagram.model import BAR, Diagram, Square
from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle.grades import WantedLayout
from donimoes_docs.engine.puzzle.layout import Bounds, Domino, Layout, numbers_of, square_of
from donimoes_docs.engine.puzzle.pencil_marks import Deduction, MarkChecker, PencilMarks
from donimoes_docs.engine.puzzle.puzzle import LayoutPuzzle
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, listing, plural
from donimoes_docs.puzzles.dominosa.grid import Grid
from donimoes_docs.tiles import HIGHEST_NUMBER, Tile, full_set


@final
class _MarkChecker(MarkChecker):
    def tiles_to_find(self, problem: Grid) -> tuple[Tile, ...]:
        return full_set(max(problem.numbers.values()))

    def repeats_among(self, problem: Grid, joined: Iterable[Domino]) -> Refusal | None:
        """It names the first repeat, and has the squares of them all."""
        pairs = list(joined)
        counts = Counter(pair.tile for pair in pairs)
        cells = tuple(at for pair in pairs if counts[pair.tile] > 1 for at in pair.squares)
        refusal = _used_twice(problem, pairs)
        return refusal and replace(refusal, cells=cells)

    def answer_from(self, problem: Grid, marks: PencilMarks, budget: Budget) -> Layout | None:
        from donimoes_docs.puzzles.dominosa.solver import find_answer

        return find_answer(problem.marked(marks), budget)


@final
class Dominosa(LayoutPuzzle[Grid]):
    GOAL_TEXT = Message("Join the numbers in pairs, to make each domino of the set once.")
    SETS = range(1, HIGHEST_NUMBER + 1)
    CANDIDATE_STATES = 100_000
    PATIENCE = 400
    mark_checker = _MarkChecker()

    def start(self, diagram: Diagram) -> Grid | Refusal:
        numbers = numbers_of(diagram)
        if isinstance(numbers, Refusal):
            return numbers
        if not numbers:
            reason = Message("a Dominosa problem is a grid of numbers, and this diagram has none")
            return Refusal(reason)
        joined: list[Domino] = []
        split: list[Domino] = []
        for joint in diagram.joints:
            first, second = square_of(diagram, joint.first), square_of(diagram, joint.second)
            pair = Domino(first, second, (numbers[first], numbers[second]))
            (split if joint.sign == BAR else joined).append(pair)
        if 2 * len(joined) == len(numbers):
            reason = Message("every number is joined already, so this is an answer, not a problem")
            return Refusal(reason)
        grid = Grid(tuple(numbers.items()), tuple(joined), tuple(split))
        return _not_a_set(numbers) or _uncoverable(numbers) or _used_twice(grid, joined) or grid

    def verify(self, problem: Grid, answer: Diagram) -> Refusal | None:
        layout = Layout.read(answer)
        if isinstance(layout, Refusal):
            return layout
        if len(layout.numbers) != len(problem.cells):
            reason = plural(
                "the answer has {count} number, and the problem has {needed}",
                "the answer has {count:,} numbers, and the problem has {needed}",
                len(layout.numbers),
                needed=len(problem.cells),
            )
            return Refusal(reason)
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

    def has_second_answer(self, problem: Grid, budget: Budget) -> bool | None:
        from donimoes_docs.puzzles.dominosa.solver import has_second_answer

        return has_second_answer(problem, budget)

    def deductions(
        self, problem: Grid, marks: PencilMarks, answer: Layout, budget: Budget
    ) -> Iterator[Deduction]:
        from donimoes_docs.puzzles.dominosa.explanation import deductions

        return deductions(problem.marked(marks), answer, budget)

    def grade(self, problem: Grid) -> str | None:
        from donimoes_docs.puzzles.dominosa.generation import grade

        return grade(problem)

    def scatter_layout(self, wanted: WantedLayout, rng: Random) -> Diagram | None:
        from donimoes_docs.puzzles.dominosa.generation import scatter

        return scatter(wanted, rng)

    def vary(self, diagram: Diagram, highest: int, rng: Random) -> Diagram | None:
        from donimoes_docs.puzzles.dominosa.generation import vary

        grid = self.start(diagram)
        return None if isinstance(grid, Refusal) else vary(grid, highest, rng)


def _not_a_set(numbers: dict[Square, int]) -> Refusal | None:
    highest = max(numbers.values())
    each = highest + 2
    if len(numbers) != (highest + 1) * each:
        reason = Message(
            "the highest number is {highest}, "
            "and a double-{highest} set covers {needed} cells, but the grid has {cells:,}",
            highest=highest,
            needed=(highest + 1) * each,
            cells=len(numbers),
        )
        return Refusal(reason)
    counts = Counter(numbers.values())
    wrong = [n for n in range(highest + 1) if counts[n] != each]
    if off := [
        plural(
            "{count} cell with a {number}",
            "{count:,} cells with a {number}",
            counts[n],
            number=n or Message("blank"),
        )
        for n in wrong
    ]:
        reason = Message(
            "a double-{highest} set shows each number {each} times, but the grid has {found}",
            highest=highest,
            each=each,
            found=listing(off),
        )
        return Refusal(
            reason, tuple(square for square, number in numbers.items() if counts[number] > each)
        )
    return None


def _uncoverable(numbers: dict[Square, int]) -> Refusal | None:
    dark = sum((x + y) % 2 for x, y in numbers)
    if 2 * dark == len(numbers):
        return None
    reason = Message(
        "no dominoes can cover this shape: as a chessboard it has {dark} squares of one "
        "colour and {light} of the other, and a domino covers one of each",
        dark=dark,
        light=len(numbers) - dark,
    )
    return Refusal(reason)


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
        return Refusal(Message("the answer is not the same shape as the problem"), outside)
    if changed := tuple(square for square, n in grid.cells if answer.numbers[square] != n):
        first = changed[0]
        reason = Message(
            "the answer has {number} at {square}, where the problem has {given}",
            number=answer.numbers[first],
            square=grid.name(first),
            given=grid.numbers[first],
        )
        return Refusal(reason, changed)
    return None


def _used_twice(grid: Grid, dominoes: Iterable[Domino]) -> Refusal | None:
    seen: dict[Tile, Domino] = {}
    for domino in dominoes:
        if (twin := seen.setdefault(domino.tile, domino)) is not domino:
            reason = Message(
                "the {tile} is used twice, at {first} and {second}, and a set has only one",
                tile=domino.tile,
                first=grid.name_pair(twin),
                second=grid.name_pair(domino),
            )
            return Refusal(reason, twin.squares + domino.squares)
    return None


def _broken_givens(grid: Grid, answer: Layout) -> Refusal | None:
    for pair in grid.joined:
        if answer.owners[pair.first] != pair:
            reason = Message(
                "the problem joins {pair}, and the answer does not", pair=grid.name_pair(pair)
            )
            return Refusal(reason, pair.squares)
    for pair in grid.split:
        if answer.owners[pair.first] == pair:
            reason = Message(
                "the problem has a bar across {pair}, which the answer joins",
                pair=grid.name_pair(pair),
            )
            return Refusal(reason, pair.squares)
    return None
