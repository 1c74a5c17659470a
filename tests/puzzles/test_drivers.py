from random import Random

import pytest

from donimoes_docs import parse_diagram
from donimoes_docs.engine.puzzle.replay import replay
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.puzzles.drivers.rules import Drivers

DRIVERS = Drivers()
TOWN = "3|0 3|4\n\n1|2 0|2"


def start(board, dice=""):
    return DRIVERS.start(parse_diagram(board + f"\n---\ndice:{dice}" * bool(dice)))


def play(moves, board=TOWN, dice=""):
    return replay(DRIVERS, start(board, dice), moves, to_goal=False)


def test_a_die_starts_on_each_corner_and_shows_its_number():
    assert start(TOWN).squares == {"3": (0, 1), "4": (3, 1), "1": (0, 0), "2": (3, 0)}


def test_drawn_dice_replace_those_on_the_corners():
    assert start(TOWN, "(1,0)2,(2,0)4").squares == {"2": (1, 0), "4": (2, 0)}


@pytest.mark.parametrize(
    ("board", "dice", "reason"),
    [
        ("1|2\n\n3|0", "", "the bottom right corner is blank"),
        ("1|2\n\n3|1", "", "the top left and bottom right corners both show 1"),
        ("1|2\n\n3|4 5|6", "", "the top right is empty"),
        ("1|2 3|4", "", "a single line has only two"),
        (TOWN + "\n---\n(0,0)P", "", "dice, not lettered markers"),
        (TOWN, "(0,1)2", "cannot stand on a higher number, 3"),
        (TOWN, "(1,1)2,(2,0)3", "only one may be"),
        (TOWN, "(0,1)3,(2,1)3", "die 3 is drawn twice"),
    ],
)
def test_a_board_that_is_no_problem(board, dice, reason):
    assert reason in start(board, dice).reason


@pytest.mark.parametrize(
    ("moves", "die", "square"),
    [
        ("3R", "3", (1, 1)),  # onto a blank
        ("3R, 3D", "3", (1, 0)),  # onto another domino, in a second step
        ("3R2, 3D", "3", (2, 0)),  # across its own number
        ("3R2, 2L", "2", (2, 0)),  # once the other die rests again
        ("2L2, 2dL", "2", (0, 0)),
        ("3dL", "3", (-1, 1)),
        ("3DL", "3", (-1, 1)),
    ],
)
def test_a_legal_move(moves, die, square):
    played = play(moves)
    assert (played.failure, played.last.squares[die]) == (None, square)


@pytest.mark.parametrize(
    ("moves", "step", "reason"),
    [
        ("1R", 1, "onto a higher number, 2"),
        ("3D", 1, "runs into die 1"),
        ("3U", 1, "walk off the dominoes"),
        ("3R, 2L", 2, "must wait until die 3 rests"),
        ("3R, 2dR", 2, "must wait until die 3 rests"),
        ("3R, 3dL", 2, "cannot drive until the die rests"),
        ("3dU", 1, "sideways"),
        ("3dR", 1, "runs into the 34"),
        ("3dL2", 1, "separate groups (repeat 2 of 2)"),
        ("5L", 1, "names no die"),
        ("3R, R", 2, "cannot read `R`"),
    ],
)
def test_a_move_that_one_rule_refuses(moves, step, reason):
    failure = play(moves).failure
    assert failure.step == step
    assert reason in failure.message


def test_either_die_names_a_drive_and_both_ride():
    by_1, by_2 = play("2L2, 1dL").last, play("2L2, 2dL").last
    assert by_1 == by_2
    assert (by_1.squares["1"], by_1.squares["2"]) == ((-1, 0), (0, 0))


def test_each_cell_is_a_move():
    assert play("3R2, 4dR").moves == 3


def test_blanks_that_meet_at_a_corner_are_not_together():
    failure = replay(DRIVERS, start(TOWN), "").failure
    assert "the blanks are in 2 separate groups" in failure.message
    assert replay(DRIVERS, start(TOWN), "4dR, 3dR").failure is None


@pytest.mark.parametrize("highest", Drivers.SETS)
def test_scattered_boards_are_problems_from_one_set(highest):
    rng = Random(highest)
    starts = [DRIVERS.start(DRIVERS.scatter(highest, rng)) for _ in range(60)]
    layouts = [each.layout for each in starts if not isinstance(each, Refusal)]
    assert layouts
    for layout in layouts:
        tiles = [domino.tile for domino in layout.dominoes]
        assert len(set(tiles)) == len(tiles)
        assert max(tile.high for tile in tiles) <= highest
        assert sum(tile.low == 0 for tile in tiles) >= 2
