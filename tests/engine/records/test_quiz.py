import re
from dataclasses import dataclass
from pathlib import Path

import pytest

from donimoes_docs.diagnostics import TextError
from donimoes_docs.engine.records import quiz
from donimoes_docs.engine.records.replay import judge_record
from donimoes_docs.gamekit import PASS, Game, Pile, Table
from donimoes_docs.games.draw.game import Draw
from donimoes_docs.games.mexican_train import MexicanTrain
from donimoes_docs.tiles import full_set

# `53 on 65` blocks the hand after the 32, and `54 on 65` lets seat 2 go out.
BLOCK = "no-draw: yes\nhands: 66 54 53 32 / 65 44 41"


def faults(claims, keys=BLOCK, moves="1: 66\n2: 65", kind=Draw):
    try:
        found = judge_record("g", kind, f"{keys}\n{claims}\n\n{moves}").faults
    except TextError as error:
        found = error.faults
    return [f"{each.code}: {each.message}" for each in found]


def test_the_manuals_quiz_is_right():
    manual = (Path(__file__).parents[3] / "docs/examples/record.md").read_text("utf-8")
    text = re.search(r"(?s)## Quizzes.*?```record\n(.*?)```", manual)[1]
    assert judge_record("draw", Draw, text).status == "verified"


@pytest.mark.parametrize("claims", ["best: 53", "best: 5-3 ON 65  # Why.", "margin: +4"])
def test_a_true_claim_passes(claims):
    assert faults(claims) == []


@pytest.mark.parametrize("claims", ["best: 54", "best: 53, 54", "best: 53, 32", "margin: 7"])
def test_a_false_claim_is_told_every_margin(claims):
    (fault,) = faults(claims)
    assert fault.startswith("wrong-claim")
    assert fault.endswith("the margin is 4 after `53 on 65` and -13 after `54 on 65`")


def test_every_best_move_is_needed_in_any_order():
    keys = "no-draw: yes\nhands: 66 62 53 10 / 65 44"
    assert faults("best: 53, 62", keys) == faults("best: 62; 53", keys) == []
    assert "`best` is `62 on 66, 53 on 65`" in faults("best: 53", keys)[0]


def test_points_already_scored_count():
    keys, moves = "no-draw: yes\nscoring: fives\nhands: 55 / 11", ""
    assert faults("margin: 10", keys, moves) == []
    keys = "no-draw: yes\nscoring: fives\nhands: 55 21 / 51"
    assert faults("margin: -9", keys, "1: 55") == []


def test_where_the_lowest_wins_the_sign_is_reversed():
    assert faults("margin: 5", "set: 6\nhands: 61 / 32", "", MexicanTrain) == []


def test_a_possible_draw_needs_the_whole_boneyard():
    hands = "66 61 53 / 65 44"
    rest = [str(tile) for tile in full_set(6) if str(tile) not in hands]
    keys = f"hands: {hands}\nboneyard: "
    assert faults("margin: 0", keys + " ".join(rest[:-1])) == [
        "bad-example: a draw is still possible, so `boneyard` must be whole, but it lacks 1 tile"
    ]
    rest.sort(key=lambda tile: tile not in ("31", "41", "51", "43"))
    assert "with best play" in faults("margin: 999", keys + " ".join(rest))[0]


@pytest.mark.parametrize(
    ("keys", "moves", "cause"),
    [
        ("hands: 66 / 65", "1: 66", "the hand is over"),
        ("hands: 66 10 / 65 / 11", "1: 66", "needs two sides, and this game has 3"),
        ("hands: 66 65 62 / 61 10", "1: 66\n2: 61", "is not a move"),
    ],
)
def test_a_quiz_that_cannot_be_set_is_refused(keys, moves, cause):
    (fault,) = faults("best: 65 62", keys, moves)
    assert fault.startswith("bad-example") and cause in fault


def test_past_the_limit_the_author_is_told(monkeypatch):
    monkeypatch.setattr(quiz, "MOST_POSITIONS", 3)
    assert faults("best: 53")[0].startswith("too-large")


def test_a_draw_that_cannot_be_ruled_out_needs_the_whole_boneyard(monkeypatch):
    monkeypatch.setattr(quiz, "_MOST_PROBED", 2)
    (fault,) = faults("best: 53")
    assert "rule out a draw, so `boneyard` must be whole" in fault
    rest = " ".join(str(tile) for tile in full_set(6) if str(tile) not in BLOCK)
    assert faults("best: 53", f"{BLOCK}\nboneyard: {rest}") == []


def test_too_few_tosses_are_reported_where_they_are_listed():
    @dataclass(frozen=True)
    class DiceTable(Table):
        dice: Pile

    class Throw(Game):
        def deal(self, dealer):
            return DiceTable(*dealer.deal([], 0), 1, (0, 0), dealer.tosses("dice", [1, 2], 9))

        def moves(self, table):
            return [PASS]

        def play(self, table, move):
            return table.but(dice=table.dice.draw()[1]).next_turn()

    with pytest.raises(TextError) as raised:
        judge_record("throw", Throw, "margin: 0\ndice: 1 2")
    (fault,) = raised.value.faults
    assert (fault.line, fault.message) == (2, "this needs more from `dice` than the 2 listed")
