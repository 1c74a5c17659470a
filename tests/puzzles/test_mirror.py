from random import Random

import pytest

from donimoes_docs import parse_diagram
from donimoes_docs.engine.puzzle.replay import replay
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.puzzles.mirror.rules import Mirror

MIRROR = Mirror()
HOUSE = "1|2 2|3\n\n0|1 3|3"


def start(board, pawns=""):
    return MIRROR.start(parse_diagram(board + f"\n---\n{pawns}" * bool(pawns)))


def play(moves, board=HOUSE, pawns=""):
    return replay(MIRROR, start(board, pawns), moves, to_goal=False)


def test_a_pawn_starts_on_each_corner():
    assert start(HOUSE).squares == {"P": (0, 1), "B": (3, 1), "N": (0, 0), "R": (3, 0)}


def test_drawn_pawns_replace_those_on_the_corners():
    assert start(HOUSE, "(1,0)B,(2,1)P").squares == {"B": (1, 0), "P": (2, 1)}


@pytest.mark.parametrize(
    ("board", "pawns", "reason"),
    [
        ("1|2 3|4", "", "a single line has only two"),
        ("1|2\n\n3|4 5|6", "", "the top right is empty"),
        ("1|2   0|0\n\n3|4   5|6", "", "not all in one group"),
        ("1|2\n\n3 4", "", "not part of a domino"),
        (HOUSE, "(0,0)K", "`K` is no pawn"),
        (HOUSE, "(0,0)P,(1,0)P", "pawn P is drawn twice"),
        (HOUSE, "dice:(0,0)1", "pawns, not dice"),
        ("1|2\n\n3|4 5|6", "(3,1)P", "pawn P is not on a domino"),
    ],
)
def test_a_board_that_is_no_problem(board, pawns, reason):
    assert reason in start(board, pawns).reason


@pytest.mark.parametrize(
    ("moves", "pawn", "square"),
    [
        ("PR", "P", (1, 1)),  # along its own domino, from 1 to 2
        ("PR2", "P", (2, 1)),  # from 2 to 2
        ("PdL", "P", (-1, 1)),
        ("RL, BD", "B", (3, 0)),
        ("rl bd", "B", (3, 0)),
        ("RL, RR", "R", (3, 0)),
    ],
)
def test_a_legal_move(moves, pawn, square):
    played = play(moves)
    assert (played.failure, played.last.squares[pawn]) == (None, square)


@pytest.mark.parametrize(
    ("moves", "step", "reason"),
    [
        ("NR2", 1, "from 1 to 3, not an equal number (repeat 2 of 2)"),
        ("BD", 1, "runs into pawn R"),
        ("PR2, PR", 2, "runs into pawn B"),
        ("PL", 1, "walk off the dominoes"),
        ("PdU", 1, "sideways"),
        ("PDD", 1, "sideways"),
        ("PdR", 1, "runs into the 23"),
        ("PdL2", 1, "separate groups (repeat 2 of 2)"),
        ("PR, KR", 2, "cannot read `KR`"),
        ("PR0", 1, "cannot read `PR0`"),
    ],
)
def test_a_move_that_one_rule_refuses(moves, step, reason):
    failure = play(moves).failure
    assert failure.step == step
    assert reason in failure.message


def test_a_pawn_that_is_not_on_the_board_cannot_move():
    assert "names no pawn" in play("BL", pawns="(0,0)P").failure.message


def test_either_pawn_names_a_slide_and_both_ride():
    by_p, by_b = (play(moves, pawns="(0,1)P,(1,1)B,(0,0)N").last for moves in ("PdL", "BdL"))
    assert by_p == by_b
    assert by_p.squares == {"P": (-1, 1), "B": (0, 1), "N": (0, 0)}


@pytest.mark.parametrize(
    ("pawns", "solved"),
    [
        ("(0,0)P,(1,0)B,(1,1)N,(2,1)R", True),  # whatever the numbers
        ("(0,0)P,(1,0)B,(2,1)N,(3,1)R", False),  # only at a corner
        ("(0,0)P,(0,1)B,(3,0)N,(3,1)R", False),  # each touches one other
    ],
)
def test_the_goal_is_one_group(pawns, solved):
    assert MIRROR.is_solved(start(HOUSE, pawns)) == solved


def test_passing_through_the_goal_is_not_enough():
    assert replay(MIRROR, start(HOUSE), "PR2, NR, RL").moves == 4
    assert replay(MIRROR, start(HOUSE), "PR2, NR, RL").failure is None
    failure = replay(MIRROR, start(HOUSE), "PR2, NR, RL, NL").failure
    assert (failure.step, failure.code) == (None, "goal-not-reached")
    assert "2 separate groups" in failure.message


@pytest.mark.parametrize("highest", Mirror.SETS)
def test_a_scattered_board_is_a_problem_from_one_set(highest):
    for seed in range(5):
        state = MIRROR.start(MIRROR.scatter(highest, Random(seed)))
        assert not isinstance(state, Refusal)
        tiles = [domino.tile for domino in state.layout.dominoes]
        assert len(set(tiles)) == len(tiles)
        assert max(tile.high for tile in tiles) <= highest
