from random import Random

import pytest

from donimoes_docs.engine.budget import Budget
from donimoes_docs.puzzles.unmatched.rules import Unmatched
from tests.puzzles.sliding_cases import after, begin, refusal, run

UNMATCHED = Unmatched()


@pytest.mark.parametrize(
    ("board", "moves", "result"),
    [
        pytest.param("1|2//3|4 5|6", "12R", "  1|2//3|4 5|6", id="right"),
        pytest.param("1|2//3|4 5|6", "21L", "1|2//  3|4 5|6", id="named-backwards-off-the-edge"),
        pytest.param("1 3/- -/2 4", "12U", "1/-/2 3/  -/  4", id="up"),
        pytest.param("1|6//3|4 5|6", "16R", "  1|6//3|4 5|6", id="equal-at-a-corner"),
        pytest.param("2|2//3|4 5|6", "22R", "  2|2//3|4 5|6", id="a-double"),
        pytest.param("1|2//3|4 4|6", "12R", "  1|2//3|4 4|6", id="a-match-between-others"),
        pytest.param("3|2//3|4 5|6", "32R", "  3|2//3|4 5|6", id="away-from-a-match"),
    ],
)
def test_a_legal_slide(board, moves, result):
    assert after(UNMATCHED, board, moves) == result


@pytest.mark.parametrize(
    ("board", "moves", "reason"),
    [
        ("1|5//3|4 5|6", "15R", "15R would put two 5s side by side"),
        ("4|2//3|4 5|6", "42R", "42R would put two 4s side by side"),
        ("1|0//3|4 0|6", "10R", "10R would put two blanks side by side"),
        ("1|2   2|3//4|5 6|0", "12R", "12R would put two 2s side by side"),
        ("1|2//3|4 5|6", "34R", "34R runs into the 56"),
        ("1|2//3|4 5|6", "12L 12L", "12L would split the dominoes into separate groups"),
        ("3|4 1|2//      5|6", "12R", "12R would split the dominoes into separate groups"),
        ("1|2//3|4 5|6", "56U", "56U would slide the 56 sideways, not along its length"),
        ("1|2//3|4 5|6", "13R", "13R slides the 13, which is not on the board"),
        ("1|2//3|4 2|1", "12L", "12L is ambiguous: 2 dominoes have those numbers"),
    ],
)
def test_a_refused_slide_names_its_rule(board, moves, reason):
    assert refusal(UNMATCHED, board, moves) == reason


@pytest.mark.parametrize(
    ("board", "solved"),
    [
        ("1|2//3|4", True),
        ("1|2 3|4", True),
        ("1|2//  3|4", False),
        ("1|2 3/    -/0   4/-/1 5|6", False),
    ],
)
def test_the_goal_is_a_rectangle_with_no_hole(board, solved):
    assert UNMATCHED.is_solved(begin(UNMATCHED, board)) is solved


def test_passing_through_the_goal_is_not_enough():
    assert run(UNMATCHED, "1|2//  3|4", "12R 12R 12L", to_goal=True).failure is None
    failure = run(UNMATCHED, "1|2//  3|4", "12R 12R", to_goal=True).failure
    assert (failure.code, failure.step) == ("goal-not-reached", None)
    assert "the 3 × 2 rectangle around the dominoes has 2 empty cells" in failure.message


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        ("1|2   3|4", "not all in one group"),
        ("1|2//    3|4", "not all in one group"),
        ("1|2 3", "not part of a domino"),
        ("1|2 ?|?", "`?` is not a number"),
        ("1|2// 3|4", "half a cell over"),
        ("1|2 3*4", "crossed out"),
        ("1|2 3S4", "a bar"),
        ("1|2/---/dice:(0,0)1", "has dice"),
        ("1|K/---/K2", "has markers"),
        ("1|2/===/3/-/4", "has a queue"),
    ],
)
def test_a_board_that_is_no_problem(board, reason):
    assert reason in begin(UNMATCHED, board).reason


@pytest.mark.slow
def test_a_varied_problem_can_be_solved_and_may_grow():
    rng = Random(1)
    boards = [UNMATCHED.scatter(6, rng)]
    for _ in range(12):
        boards.append(UNMATCHED.vary(boards[-1], 6, rng) or boards[-1])
        assert UNMATCHED.solve(UNMATCHED.start(boards[-1]), Budget()).status == "solved"
    assert len(boards[-1].tiles) > len(boards[0].tiles)
