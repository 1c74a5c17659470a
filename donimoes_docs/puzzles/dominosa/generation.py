"""Dominosa problems that deduction alone solves, which also proves that each has one answer."""

from random import Random

from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.generating.scatter import random_rectangle, turn_pair, vary_numbers
from donimoes_docs.engine.puzzle.grades import GRADES, WantedLayout
from donimoes_docs.engine.puzzle.layout import Domino, Layout
from donimoes_docs.puzzles.dominosa.choices import Choices
from donimoes_docs.puzzles.dominosa.deductions import EASIEST_GRADE, NECK, Notes
from donimoes_docs.puzzles.dominosa.grid import Grid
from donimoes_docs.tiles import full_set

_MOST_REPAIRS = 60


def grade(grid: Grid) -> str | None:
    notes = Notes.fresh(Choices(grid))
    hardest = max([EASIEST_GRADE, *(rule for rule, _ in notes.deduce())])
    return GRADES[hardest - EASIEST_GRADE] if notes.is_complete else None


def scatter(wanted: WantedLayout, rng: Random) -> Diagram | None:
    """Few large random boards have one answer, so change the part where deduction sticks."""
    hardest = EASIEST_GRADE + GRADES.index(wanted.grade)
    layout = random_rectangle(wanted.highest, rng)
    stuck = _unsolved(layout, hardest)
    for _ in range(_MOST_REPAIRS):
        if not stuck:
            return Diagram.of_table(layout.numbers)
        changed = vary_numbers(layout, [domino.tile for domino in stuck], rng, rng.choice(stuck))
        if len(left := _unsolved(changed, hardest)) <= len(stuck):
            layout, stuck = changed, left
    return None


def vary(grid: Grid, highest: int, rng: Random) -> Diagram | None:
    notes = _worked(grid, NECK)
    if not notes.is_complete:
        return None
    answer = Layout(notes.choices.dominoes(notes.joined))
    changed = vary_numbers(turn_pair(answer, rng), full_set(highest), rng)
    return None if _unsolved(changed, NECK) else Diagram.of_table(changed.numbers)


def _unsolved(answer: Layout, hardest: int) -> list[Domino]:
    """The dominoes that the rules up to `hardest` cannot place."""
    notes = _worked(Grid(tuple(answer.numbers.items())), hardest)
    placed = set(notes.choices.dominoes(notes.joined))
    return [domino for domino in answer.dominoes if domino not in placed]


def _worked(grid: Grid, hardest: int) -> Notes:
    notes = Notes.fresh(Choices(grid))
    for _ in notes.deduce(hardest):
        pass
    return notes
