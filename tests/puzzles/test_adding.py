from itertools import product
from random import Random

import pytest

from donimoes_docs.engine.puzzle.puzzle import legal_moves
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.puzzles.adding.rules import Add, Adding
from tests.puzzles.sliding_cases import after, begin, refusal, run

ADDING = Adding()
QUEUE = "1 2 1 3/- - - -/3 4 2 4"
NOOK = "1|5//2|3 5|6/===/5/-/4"
LONG = "0|1 0|2 0|3 0|4 5|6"
WAITING = "/===/0/-/0"


@pytest.mark.parametrize(
    ("board", "moves", "result"),
    [
        pytest.param(QUEUE, "12H21", "1|2//1 2/- -/3 4/===/3/-/4", id="above"),
        pytest.param(QUEUE, "12H21 34H25", "1|2//1 2/- -/3 4//3|4", id="the-frame-shifts"),
        pytest.param("1 2 4/- - -/3 4 2", "24V42", "1 2 2/- - -/3 4 4", id="turned-round"),
        pytest.param("1 2 1/- - -/3 4 3", "13V12", "1 1 2/- - -/3 3 4", id="column-one"),
        pytest.param(NOOK, "54H42", "1|5 5|4//2|3 5|6", id="both-matches-at-the-first-end"),
        pytest.param(NOOK, "45V41", "    4/    -/1|5 5//2|3 5|6", id="both-at-the-second-end"),
        pytest.param(f"{LONG}/===/5/-/6", "56H10:1", f"{'5|6':>19}//{LONG}", id="past-nine"),
    ],
)
def test_a_legal_add(board, moves, result):
    assert after(ADDING, board, moves) == result


@pytest.mark.parametrize(
    ("board", "moves", "reason"),
    [
        (QUEUE, "34H24", "34H24 adds the 34, but the 12 is next in the queue"),
        (QUEUE, "21H21", "21H21 would make no match, and an add needs two"),
        (QUEUE, "21H31", "21H31 would make only one match, and an add needs two"),
        (QUEUE, "12H99", "12H99 would make no match, and an add needs two"),
        ("1 2 1/- - -/3 4 1", "11H11", "11H11 would make only one match, and an add needs two"),
        ("1 1 1/- - -/1 2 1", "11H22", "11H22 would land on the 11"),
        ("1 2 1/- - -/3 4 2", "12H21 34H25", "34H25 adds a domino, but the queue is empty"),
    ],
)
def test_a_refused_add_names_its_rule(board, moves, reason):
    assert refusal(ADDING, board, moves) == reason


@pytest.mark.parametrize(
    ("top", "bottom"),
    [
        pytest.param("2|1", "3|4 0|6", id="a-six"),
        pytest.param("4|5", "3|4 5|6", id="two-matches"),
        pytest.param("1|3", "0|4 3|6", id="one-match-of-threes-is-a-six"),
    ],
)
def test_a_legal_slide(top, bottom):
    move = f"{top[::2]}R"
    assert after(ADDING, f"{top}//{bottom}{WAITING}", move) == f"  {top}//{bottom}{WAITING}"


@pytest.mark.parametrize(
    ("board", "move", "reason"),
    [
        ("1|5//3|4 5|6", "15R", "neither add up to six with a neighbour nor make two matches"),
        ("2|4//3|1 5|6", "24R", "neither add up to six"),
        ("3|4 1|2//      5|6", "12R", "split the dominoes"),
        ("1|5//3|4 5|6", "00R", "not on the board"),
    ],
)
def test_a_refused_slide_names_its_rule(board, move, reason):
    assert reason in refusal(ADDING, board + WAITING, move)


def test_the_goal_is_an_empty_queue_and_play_may_go_on():
    failure = run(ADDING, QUEUE, "12H21", to_goal=True).failure
    assert failure.message.endswith("the queue still holds 1 domino, and the 34 is next")
    assert run(ADDING, "1 5 1/- - -/3 4 5", "15H21 15R", to_goal=True).failure is None


@pytest.mark.parametrize("board", ["x 1 2 1 3/  - - - -/  3 4 2 4//x", f"===/{QUEUE}"])
def test_other_ways_to_draw_the_queue(board):
    assert begin(ADDING, board) == begin(ADDING, QUEUE)


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        # With nothing to add, any legal slide would pass for a solution.
        ("2|1//3|4 0|6", "one row of upright dominoes"),
        ("1/- 2/3 -/  4", "half a cell over"),
        ("1/-/2", "two dominoes at least"),
        ("1|2/===/?/-/?", "every number must be known"),
    ],
)
def test_a_board_that_is_no_problem(board, reason):
    assert reason in begin(ADDING, board).reason


@pytest.mark.slow
def test_the_candidates_hold_every_legal_add():
    rng, found = Random(1), 0
    for _ in range(150):
        state = ADDING.start(ADDING.scatter(2, rng))
        while state.queue and (legal := legal_moves(ADDING, state)):
            ends = {state.queue[0], state.queue[0][::-1]}
            adds = [Add(*each) for each in product(ends, "HV", range(9), range(9))]
            allowed = {add for add in adds if not isinstance(ADDING.play(state, add), Refusal)}
            assert allowed == {move for move in legal if isinstance(move, Add)}
            if not allowed:
                break
            found += len(allowed)
            state = ADDING.play(state, rng.choice(sorted(allowed)))
    assert found > 20
