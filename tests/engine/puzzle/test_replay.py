import weakref
from dataclasses import dataclass

import pytest

from donimoes_docs.engine.puzzle.notation import MOST_STEPS, read_steps
from donimoes_docs.engine.puzzle.puzzle import MovePuzzle, Step, Total
from donimoes_docs.engine.puzzle.replay import replay
from donimoes_docs.engine.refusal import Refusal


class Ladder(MovePuzzle):
    """Climb from rung 0 to rung 3, and never below the ground. `=4` claims a total."""

    start = draw = None

    def parse(self, text):
        moves, _, claim = text.partition("=")
        steps = read_steps(moves, "([UD])(?P<repeat>[0-9]*)", lambda match: match[1], "U or D")
        return steps + ([Total(int(claim), len(moves) + 1, len(text))] if claim else [])

    def candidates(self, rung):
        return "UD"

    def play(self, rung, move):
        if move == "U":
            return rung + 1
        return rung - 1 if rung else Refusal("that is the ground", ((0, 0),))

    def is_solved(self, rung):
        return rung == 3


@pytest.mark.parametrize(("text", "moves"), [("U U U", 3), ("U4, D", 5), ("U3 D U =5", 5)])
def test_a_right_solution_counts_each_repeat(text, moves):
    played = replay(Ladder(), 0, text)
    assert (played.failure, played.moves, played.last) == (None, moves, 3)


@pytest.mark.parametrize(
    ("text", "code", "step", "marked"),
    [
        ("U D D U3", "illegal-move", 3, "D"),
        ("U2 D3 U3", "illegal-move", 2, "D3"),
        ("U D999999999999", "illegal-move", 2, "D999999999999"),
        ("U, X, U2", "unreadable-move", 2, "X"),
        ("U3, U0", "unreadable-move", 2, "U0"),
        ("U3, U" + "9" * 5000, "unreadable-move", 2, "U" + "9" * 5000),
        ("D, X", "illegal-move", 1, "D"),
        ("U3, X", "unreadable-move", 2, "X"),
        ("U2", "goal-not-reached", None, "U2"),
        ("U3 U", "goal-not-reached", None, "U"),
        ("", "goal-not-reached", None, ""),
        ("U3 =4", "wrong-claim", None, "4"),
        ("U2 =9", "goal-not-reached", None, "U2"),
        ("U999999999999", "too-large", None, "U999999999999"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_first_fault_is_reported(text, code, step, marked):
    failure = replay(Ladder(), 0, text).failure
    assert (failure.code, failure.step, text[failure.start : failure.end]) == (code, step, marked)


def test_a_refusal_gives_its_reason_its_cells_and_the_legal_moves():
    failure = replay(Ladder(), 0, "U D2").failure
    assert failure.message == "that is the ground (repeat 2 of 2)"
    assert failure.cells == ((0, 0),)
    assert failure.hints == ("the only legal move here is U",)
    assert replay(Ladder(), 0, "U").failure.hints == ("the legal moves here are U and D",)


def test_a_long_list_of_legal_moves_is_cut_short():
    class Wide(Ladder):
        def candidates(self, rung):
            return range(100)

    assert replay(Wide(), 1, "").failure.hints[0].endswith("21, 22 and 77 more")


def test_an_example_need_not_reach_the_goal():
    assert replay(Ladder(), 0, "U", to_goal=False).failure is None


def test_too_many_steps_are_refused_before_any_is_played():
    class Endless(Ladder):
        def parse(self, text):
            return [Step("U", 0, 1)] * (MOST_STEPS + 1)

    played = replay(Endless(), 0, "U")
    assert (played.failure.code, played.steps) == ("too-large", ())
    assert "100,000" in played.failure.message


def test_a_hint_does_not_try_a_vast_number_of_moves():
    class Vast(Ladder):
        def candidates(self, rung):
            return range(10**12)

    hint = replay(Vast(), 1, "").failure.hints[0]
    assert hint.startswith("the legal moves here include 0, 1, 2")
    assert replay(Vast(), 0, "").failure.hints == ("there are too many moves to try here",)


def test_the_states_on_the_way_are_not_kept_but_can_be_had_again():
    @dataclass(frozen=True)
    class Rung:
        height: int

    alive = weakref.WeakSet()

    class Watched(Ladder):
        def play(self, rung, move):
            alive.add(after := Rung(rung.height + 1))
            return after

    played = replay(Watched(), Rung(0), "U48 U2", to_goal=False)
    assert set(alive) == {Rung(50)}
    assert [each.state.height for each in played.played] == list(range(1, 51))
