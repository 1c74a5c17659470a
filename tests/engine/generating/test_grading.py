from pathlib import Path

import pytest

from donimoes_docs import check_book
from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.engine.generating.grading import grade_of, points_of
from donimoes_docs.engine.puzzle.replay import replay
from tests.built_in import load_puzzle

RULES = Path(__file__).parents[3] / "rules" / "puzzles"


@pytest.mark.parametrize(
    ("board", "points"),
    [
        pytest.param("1|2\n\n  3|4", 2, id="12R-or-34L"),
        pytest.param("1|2\n\n  3|4\n\n  5|6", 3, id="and-56L-or-56R"),
    ],
)
def test_a_move_scores_by_how_many_there_are_to_choose_from(board, points):
    puzzle = load_puzzle("unmatched")
    assert points_of(replay(puzzle, puzzle.start(parse_diagram(board)), "12R")) == points


@pytest.mark.slow
def test_our_rulebooks_problems_have_the_grades_that_are_measured():
    report = check_book(RULES)
    for verdict in report.verdicts:
        problem = verdict.problem
        if problem.name.isdigit():
            solution = getattr(problem.solutions[0].answer, "text", "")
            measured = grade_of(load_puzzle(problem.puzzle), verdict.start, solution)
            assert problem.heading.grade == measured, problem
