"""Measure how hard a problem is."""

from bisect import bisect_left, bisect_right
from typing import Any

from donimoes_docs.engine.puzzle.grades import GRADES
from donimoes_docs.engine.puzzle.puzzle import AnyPuzzle, MovePuzzle
from donimoes_docs.engine.puzzle.replay import Replay, replay
from donimoes_docs.engine.refusal import Refusal

# For each grade but the last, in a layout puzzle that has no deductions of its own.
_MOST_GUESSES = 0, 1, 3


def grade_of(puzzle: AnyPuzzle, start: Any, solution: str, guesses: int = 0) -> str | None:
    """From what a search found. None if the puzzle's own deductions cannot solve the problem."""
    if isinstance(puzzle, MovePuzzle):
        points = points_of(replay(puzzle, start, solution))
        return GRADES[bisect_right(puzzle.GRADE_POINTS, points)]
    if puzzle.grade:
        return puzzle.grade(start)
    return GRADES[bisect_left(_MOST_GUESSES, guesses)]


def most_moves(puzzle: MovePuzzle[Any, Any], grade: str) -> float:
    """Every move scores, so no problem of that grade is longer."""
    return (*puzzle.GRADE_POINTS, float("inf"))[GRADES.index(grade)] - 1


def points_of(solution: Replay) -> int:
    """A forced move scores 1, and a point more each time that the choice of moves doubles."""
    puzzle, state, points = solution.puzzle, solution.start, 0
    for step, after in solution.played:
        if step.counted:
            results = (puzzle.play(state, move) for move in puzzle.candidates(state))
            choices = {each for each in results if not isinstance(each, Refusal)}
            points += max(1, len(choices).bit_length())
        state = after
    return points
