"""Forty-two: each rule, by a record that only that rule decides."""

import pytest

from donimoes_docs.diagnostics import TextError
from donimoes_docs.engine.bots.playtest import play_game
from donimoes_docs.engine.records.replay import judge_record
from donimoes_docs.gamekit import Trick
from donimoes_docs.games.forty_two import TRUMPS, FortyTwo
from tests.built_in import tiles_named

HANDS = "66 63 42 40 21 10 20 / 55 54 52 50 44 33 61 / 65 64 62 43 30 11 00 / 53 51 60 41 32 31 22"
FIVES = "1 pass, 2 bid {}, 3 pass, 4 pass, 2 trump 5"
# Seats 2 and 4 take 31 points.
TRICKS = (
    "2 55, 3 65, 4 51, 1 10, 2 44, 3 43, 4 41, 1 40, 2 33, 3 30, 4 32, 1 63, 2 61, 3 64, 4 60,"
    " 1 66, 1 42, 2 50, 3 00, 4 22, 2 54, 3 11, 4 53, 1 20, 2 52, 3 62, 4 31, 1 21"
)
# Seat 1 holds every six, and takes all 42.
SIXES = "66 65 64 63 62 61 60 / 55 54 53 52 51 50 44 / 43 42 41 40 33 32 31 / 30 22 21 20 11 10 00"
SWEEP = ", ".join(
    f"{seat} {tile}"
    for trick in zip(*(hand.split() for hand in SIXES.split("/")), strict=True)
    for seat, tile in enumerate(trick, 1)
)


def judged(moves, keys="", hands=HANDS):
    lines = [move.replace(" ", ": ", 1) for move in moves.split(", ")]
    return judge_record("forty-two", FortyTwo, f"hands: {hands}\n{keys}\n\n" + "\n".join(lines))


def last_table(*arguments):
    worked = judged(*arguments)
    assert worked.status == "verified", worked.faults
    return worked.record.turns[-1].table


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ("1 bid 0", "from 30 to 42"),
        ("1 bid 29", "from 30 to 42"),
        ("1 bid 43", "from 30 to 42"),
        ("1 bid 31, 2 bid 31", "higher than 31"),
        ("1 bid 84, 2 bid 42", "higher than 84"),
        ("1 bid 42, 2 bid 126", "only over 84"),
        ("1 bid 84, 2 bid 168", "only over 126"),
        ("1 pass, 2 pass, 3 pass, 4 pass", "must bid"),
        ("1 bid 30, 2 trump 5", "bidding is not over"),
        ("1 66", "bidding is not over"),
        ("1 bid 30, 2 bid 31, 3 pass, 4 pass, 1 bid 32", "turn of seat 2"),
        ("1 bid 30, 2 pass, 3 pass, 4 pass, 1 bid 32", "must be named"),
        ("1 bid 30, 2 pass, 3 pass, 4 pass, 1 66", "must be named"),
        ("1 bid 30, 2 pass, 3 pass, 4 pass, 1 trump 7", "must be named"),
        (f"{FIVES}, 2 trump 4", "play a tile"),
        (f"{FIVES}, 2 pass", "play a tile"),
        (f"{FIVES}, 2 66", "does not hold"),
        (f"{FIVES}, 2 55, 3 64", "must follow with the 65"),
        (f"{FIVES}, 2 61, 3 11", "must follow with the 64 or 62"),
        (f"{FIVES}, 2 61, 3 65", "the 65 is a trump"),
        ("1 bid 30, 2 pass, 3 pass, 4 pass, 1 trump doubles, 1 42, 2 44", "the 44 is a trump"),
        ("1 bid 30, 2 pass, 3 pass, 4 pass, 1 trump doubles, 1 66, 2 61", "doubles were led"),
        ("1 bid 30, 2 pass, 3 pass, 4 pass, 1 trump 0, 1 40, 2 44", "must follow with the 50"),
    ],
)
def test_a_refused_move(moves, why):
    worked = judged(moves.format(30))
    assert (worked.faults[0].code, worked.failed_step) == ("illegal-move", moves.count(",") + 1)
    assert why in worked.record.turns[-1].refusal
    assert judged(moves.format(30), "legal: no").status == "verified"


def test_bids_go_once_round_from_the_first_seat():
    table = last_table("3 bid 84, 4 bid 126, 1 bid 168, 2 bid 210", "first: 3")
    assert (table.turn, table.bid) == (2, 210)


@pytest.mark.parametrize(
    ("trump", "tiles", "winner"),
    [
        ("none", "41 64 44 66", 3),
        ("none", "41 64 54 11", 2),
        (0, "66 10 65 55", 2),
        (0, "60 66 00 50", 3),
        (2, "21 62 66 20", 2),
        ("doubles", "65 00 64 11", 4),
        ("doubles", "33 63 22 44", 4),
    ],
)
def test_who_wins_a_trick(trump, tiles, winner):
    assert Trick(TRUMPS[trump], (1, 2, 3, 4), tuple(tiles_named(tiles.split()))).winner == winner


@pytest.mark.parametrize(
    ("bid", "scoring", "scores"),
    [
        (31, "marks", (0, 1)),
        (32, "marks", (1, 0)),
        (84, "marks", (2, 0)),
        (30, "points", (11, 31)),
        (32, "points", (43, 0)),
        (42, "points", (42, 0)),
        (84, "points", (84, 0)),
    ],
)
def test_the_score(bid, scoring, scores):
    table = last_table(f"{FIVES.format(bid)}, {TRICKS}", f"scoring: {scoring}")
    assert (table.turn, table.points) == (None, scores * 2)


@pytest.mark.parametrize(
    ("bid", "scoring", "score"),
    [(42, "marks", 1), (84, "marks", 2), (41, "points", 42), (84, "points", 84)],
)
def test_all_42_points_make_any_bid(bid, scoring, score):
    moves = f"1 bid {bid}, 2 pass, 3 pass, 4 pass, 1 trump 6, {SWEEP}"
    assert last_table(moves, f"scoring: {scoring}", SIXES).points == (score, 0, score, 0)


def test_a_lost_bid_is_played_out_and_scores_nothing_until_then():
    table = last_table(f"{FIVES.format(42)}, {TRICKS.removesuffix(', 1 21')}")
    assert (table.turn, table.points) == (1, (0, 0, 0, 0))


def test_hands_are_whole():
    with pytest.raises(TextError, match="dealt 7"):
        judged("1 pass", hands="66 / 55 / 44 / 33")


@pytest.mark.parametrize(
    ("scoring", "totals", "winners"),
    [
        ("marks", (6, 6), ()),
        ("marks", (6, 7), (2, 4)),
        ("points", (249, 249), ()),
        ("points", (250, 249), (1, 3)),
        ("points", (260, 250), (2, 4)),
    ],
)
def test_who_wins_the_game(scoring, totals, winners):
    hand = last_table(f"{FIVES.format(31)}, {TRICKS}")
    assert FortyTwo(scoring=scoring).winners(totals * 2, [hand]) == winners


def test_the_table_shows_the_contract_the_trick_and_the_points_taken():
    text = FortyTwo().picture(last_table(f"{FIVES.format(31)}, 2 55, 3 65, 4 51, 1 10")).text()
    assert "Seat 2 plays for 31, with 5s as trumps" in text
    assert "Seat 2 (leads, wins): [5|5]" in text
    assert "Taken by seats 2 and 4 (11 points): [5|5]" in text


def test_greedy_beats_random():
    bots = ["random", "greedy"] * 2
    assert sum(play_game(FortyTwo(), bots, 1, n).winners == (2, 4) for n in range(10)) >= 9
