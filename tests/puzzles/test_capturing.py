import pytest

from donimoes_docs.puzzles.capturing.rules import Capturing
from tests.puzzles.sliding_cases import after, refusal, run

CAPTURING = Capturing()
NEITHER = "would neither match a neighbour nor add up to six with one"


@pytest.mark.parametrize(
    ("board", "moves", "result"),
    [
        pytest.param("1|5//3|4 5|6", "15R", "3|4", id="a-match-captures"),
        pytest.param("2|1//3|4 0|6", "21R", "  2|1//3|4 0|6", id="a-six-does-not"),
        pytest.param("1|6//3|4 0|2", "16R", "  1|6//3|4 0|2", id="a-blank-and-a-six"),
        pytest.param("1|3//0|4 3|6", "13R", "0|4", id="two-threes-capture"),
        pytest.param("2|5//3|4 5|6", "25R", "3|4", id="a-match-outranks-a-six"),
        pytest.param("4|5//3|4 5|6 0|0", "45R", "0|0", id="every-matched-domino-goes"),
        pytest.param("5|1//3|5 5|6", "51R", "5|6", id="a-capture-does-not-spread"),
        pytest.param("1|6//3|0 6|2", "16R", "3|0", id="a-six-between-others-is-idle"),
    ],
)
def test_a_legal_slide(board, moves, result):
    assert after(CAPTURING, board, moves) == result


@pytest.mark.parametrize(
    ("board", "move", "reason"),
    [
        pytest.param("1|2//3|4 5|6", "12R", NEITHER, id="neither"),
        pytest.param("1|2//3|0 6|6", "12R", NEITHER, id="a-six-between-others"),
        pytest.param("1|2//3|0 0|6", "12R", NEITHER, id="a-match-between-others"),
        pytest.param("2|4//3|1 5|6", "24R", NEITHER, id="its-own-halves-make-six"),
        pytest.param("2|2//3|1 5|6", "22R", NEITHER, id="its-own-halves-match"),
        pytest.param("3|6//3|4 5|6", "36R", NEITHER, id="equal-at-a-corner"),
        pytest.param(
            "1|5//3|4 5|6 0|0",
            "15R",
            "would capture the 15 and 56, and leave the rest split apart",
            id="split-after-the-capture",
        ),
        pytest.param(
            "3|4 1|2//      1|5",
            "12R",
            "would split the dominoes into separate groups",
            id="split-before-the-capture",
        ),
    ],
)
def test_a_refused_slide_names_its_rule(board, move, reason):
    assert refusal(CAPTURING, board, move) == f"{move} {reason}"


def test_a_captured_domino_cannot_move():
    assert "not on the board" in refusal(CAPTURING, "1|5//3|4 5|6", "15R 56L")


def test_the_goal_is_an_empty_table():
    assert run(CAPTURING, "4|5//3|4 5|6", "45R", to_goal=True).failure is None
    failure = run(CAPTURING, "1|5//3|4 5|6", "15R", to_goal=True).failure
    assert failure.message.endswith("the goal is not reached: the board still holds 1 domino")
