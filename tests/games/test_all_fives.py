"""All Fives: each rule, by a record that only that rule decides."""

from random import Random

import pytest

from donimoes_docs.engine.bots.choice import bot_move
from donimoes_docs.engine.bots.playtest import play_game
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.game.news import news
from donimoes_docs.engine.game.table import Pile
from donimoes_docs.engine.records.replay import judge_record
from donimoes_docs.games.all_fives import AllFives, end_scores
from donimoes_docs.tiles import full_set
from tests.built_in import tiles_named

GAME = AllFives()


def judged(hands, moves, keys=""):
    return judge_record("all-fives", AllFives, f"hands: {hands}\n{keys}\n\n" + moves)


def in_turn(plays, keys=""):
    """Two seats that hold those tiles, and one more each."""
    plays = plays.split(", ")
    tiles = [play.split()[0] for play in plays]
    hands = " / ".join(" ".join([*tiles[at::2], spare]) for at, spare in enumerate(["00", "11"]))
    return judged(hands, "\n".join(f"{at % 2 + 1}: {play}" for at, play in enumerate(plays)), keys)


def last_table(plays):
    worked = in_turn(plays)
    assert worked.status == "verified", worked.faults
    return worked.record.turns[-1].table


def with_the_rest_drawn(hands, moves, keys=""):
    """Seat 1 has drawn the whole boneyard before the opening tile."""
    rest = sorted(set(full_set(6)) - set(tiles_named(hands.replace("/", "").split())))
    boneyard = f"boneyard: {' '.join(map(str, rest))}\n{keys}"
    return judged(hands, "1: draw\n" * len(rest) + moves, boneyard)


@pytest.mark.parametrize(
    ("plays", "count"),
    [
        ("32", 5),
        ("32, 63", 8),
        ("32, 63, 22", 10),
        ("32, 63, 22, 52 side, 54, 44", 18),
        ("32, 63, 22, 52 side, 54, 44, 40", 10),
        ("32, 63, 22, 52 side, 54, 44, 40, 21", 9),
        ("32, 63, 22, 52 side, 54, 44, 40, 21, 62 on 22", 13),
        ("64, 44", 14),
        ("64, 44 in line", 10),
        ("64, 44 in line, 41 side", 11),
        ("64, 44 in line, 41 end", 7),
        ("55", 10),
        ("55, 51 side, 52 side", 13),
        ("55, 51 end, 52 end", 3),
    ],
)
def test_the_count(plays, count):
    table = last_table(plays)
    assert table.count == count
    rings = [piece for piece in GAME.picture(table).pieces if "ring" in str(piece.look)]
    assert len(rings) == len(list(table.ends()))


def test_only_a_multiple_of_five_scores():
    assert last_table("32, 63, 22, 52 side").points == (15, 15)


@pytest.mark.parametrize(
    ("plays", "meant"),
    [
        ("32, 22", "22 on 32 across"),
        ("32, 22 on 32", "22 on 32 across"),
        ("32, 22 in line", "22 on 32 in line"),
        ("32, 22, 21 end", "21 on 22 end"),
        ("32, 22, 52 side, 21", "21 on 22 end"),
        ("32, 22 in line, 52 end, 21 on 22", "21 on 22 side"),
        ("32, 22, 33", "33 on 32"),
    ],
)
def test_a_short_move_with_one_meaning(plays, meant):
    worked = in_turn(plays)
    assert (worked.status, str(worked.record.turns[-1].move)) == ("verified", meant)


@pytest.mark.parametrize(
    "plays",
    [
        "22, 21",
        "22, 21 on 22",
        "32, 21, 31",
        "32, 21, 31 on 21, 33",
        "32, 21, 31 on 21, 33 in line",
        "31, 33, 21, 32 end",
    ],
)
def test_a_short_move_with_several_is_a_slip_that_legal_no_does_not_excuse(plays):
    worked = in_turn(plays, "legal: no")
    assert (worked.faults[0].code, worked.failed_step) == ("bad-example", plays.count(",") + 1)


@pytest.mark.parametrize(
    ("plays", "why"),
    [
        ("22 across", "only a sniff that joins"),
        ("22 in line", "only a sniff that joins"),
        ("32, 21 on 32 in line", "only a sniff that joins"),
        ("32, 22, 33 on 32 across", "only a sniff that joins"),
        ("32, 22 on 32 end", "only a play on the sniff"),
        ("32, 22, 33, 31 on 33 side", "only a play on the sniff"),
        ("32, 22, 21 side, 52 on 22 side", "both sides"),
        ("32, 22 in line, 21 end, 52 on 22 end", "both ends"),
        ("22, 21 end, 32 end, 42, 52, 62 on 22", "already has its 4"),
        ("32, 22, 33, 31, 43 on 33", "already has its 2"),
        ("32, 22, 31 end", "does not match"),
        ("32, 65", "matches none"),
    ],
)
def test_a_refused_play(plays, why):
    worked = in_turn(plays)
    assert (worked.faults[0].code, worked.failed_step) == ("illegal-move", plays.count(",") + 1)
    assert why in worked.record.turns[-1].refusal
    assert in_turn(plays, "legal: no").status == "verified"


def test_a_seat_may_draw_though_it_could_play_and_before_the_opening():
    moves = "1: draw\n1: 50\n2: draw\n2: draw\n2: 51"
    worked = judged("32 / 51", moves, "boneyard: 50 66 44\nscores: 5 0\nover: no")
    assert worked.status == "verified"
    assert list(map(len, worked.record.turns[-1].table.hands)) == [1, 2]


def test_a_pass_needs_an_empty_boneyard_and_no_play():
    assert "boneyard has tiles" in judged("32 21 / 66", "1: 32\n2: pass").record.turns[-1].refusal
    assert "can play" in with_the_rest_drawn("32 / 21", "1: 32\n2: pass").record.turns[-1].refusal
    assert "is empty" in with_the_rest_drawn("32 / 66", "1: 32\n2: draw").record.turns[-1].refusal
    assert with_the_rest_drawn("32 / 66", "1: 32\n2: pass", "over: no").status == "verified"


def test_going_out_scores_the_last_tile_and_each_hand_rounded():
    assert judged("55 / 21 / 62", "1: 55", "scores: 25 0 0\nover: yes").status == "verified"


def test_the_last_draw_can_block_the_hand():
    table = last_table("61, 21, 62 on 21")
    hands = tuple(tuple(tiles_named(names.split())) for names in ("55 43", "10"))
    table = table.but(hands=hands, boneyard=Pile(tiles_named(["20", "30"])), points=(0, 0))
    table = GAME.play(table, GAME.parse("draw"))
    assert table.turn == 2
    after = GAME.play(table, GAME.parse("draw"))
    assert (after.turn, after.points) == (None, (0, 10))
    assert "Nobody can play." in news(GAME, table, GAME.parse("draw"), after)


@pytest.mark.parametrize(
    ("hands", "scores"),
    [
        (" / 00 / 61", [5, 0, 0]),
        ("21 / 60 / 42", [10, 0, 0]),
        ("21 / 50 / 41", [0, 0, 0]),
        ("21 / 30", [0, 0]),
        ("21 / 30 / 62", [5, 5, 0]),
        ("21 / 30 / 66 60", [10, 10, 0]),
        ("40 / 31 / 22 / 63", [0, 0, 0, 0]),
        ("40 / 31 / 22 / 66 20", [5, 5, 5, 0]),
    ],
)
def test_the_end_of_a_hand(hands, scores):
    assert end_scores([tiles_named(hand.split()) for hand in hands.split("/")]) == scores


@pytest.mark.parametrize(
    ("totals", "winners"), [((200, 0), ()), ((205, 200), (1,)), ((210, 210, 205), ())]
)
def test_the_winner_is_over_200_and_alone(totals, winners):
    assert GAME.winners(totals, []) == winners


@pytest.mark.parametrize(("players", "size"), [(2, 7), (3, 5), (4, 5)])
def test_the_deal_and_the_first_seat(players, size):
    match, rng = Match.begin(AllFives(players=players), 1), Random(1)
    assert (list(map(len, match.table.hands)), match.table.turn) == ([size] * players, 1)
    while not match.earlier:
        match = match.playing(bot_move(match, "greedy", rng)).onward()
    assert match.table.turn == 2


def test_greedy_beats_random():
    assert sum(play_game(GAME, ["random", "greedy"], 1, n).winners == (2,) for n in range(10)) >= 9
