"""Mexican Train and Chickenfoot, rule by rule. Moves are written `1: 61; 2: draw`."""

from random import Random

import pytest

from donimoes_docs.diagnostics import TextError
from donimoes_docs.engine.bots.choice import bot_move
from donimoes_docs.engine.bots.playtest import play_game
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.game.news import news
from donimoes_docs.engine.records.replay import judge_record
from donimoes_docs.games.chickenfoot import Chickenfoot
from donimoes_docs.games.mexican_train import MexicanTrain
from donimoes_docs.tiles import Tile, full_set

KINDS = {"mexican-train": MexicanTrain, "chickenfoot": Chickenfoot}
TRAIN, FOOT = KINDS


def judged(game, hands, moves, **keys):
    """With the double-six set. In `hands`, `*` is every tile that is named nowhere else."""
    named = [*hands.split(), *keys.get("boneyard", "").split(), "66"]
    rest = " ".join(str(tile) for tile in full_set(6) if str(tile) not in named)
    keys = {"game": game, "set": 6, "hands": hands.replace("*", rest)} | keys
    head = "".join(f"{key}: {value}\n" for key, value in keys.items())
    return judge_record(game, KINDS[game], head + "\n" + moves.replace("; ", "\n"))


def table_after(game, hands, moves, **keys):
    worked = judged(game, hands, moves, **keys)
    assert worked.status == "verified", worked.faults
    return worked.record.turns[-1].table


def steps(moves):
    return moves.count(";") + 1


MARKED = "1: 61 on 1; 2: draw; 2: pass"
CROSS = "1: 61; 2: 62; 1: 63; 2: 64"
CROSSING = "61 63 11 10 51 32 / 62 64 21 31 42 65"
# Six of the seven ones are on the table, and the last is the double.
ONES = "1: 61 on 1; 2: 62 on 2; 1: 10 on 1; 2: 21 on 2; 1: 30 on 1; 2: 41 on 2; 1: 31 on 1"
ONES += "; 2: 54 on 2; 1: 63 on m; 2: 51 on 2"

REFUSED = [
    (TRAIN, "61 62 / 63 00", "1: 61 on 2", "", "seat 2's train is not marked"),
    (TRAIN, "61 52 / 63 00", "1: 52 on 1", "", "does not fit seat 1's train, which ends in 6"),
    (TRAIN, "61 52 / 63 00", "1: 52", "", "fits no train"),
    (TRAIN, "61 52 / 63 00", "1: 63 on 1", "", "does not hold"),
    (TRAIN, "61 21 / 63 00", "1: 61 on 1; 1: 21 on 1", "", "turn of seat 2"),
    (TRAIN, "61 52 / 63 00", "1: draw", "10", "may not draw while"),
    (TRAIN, "61 52 / *", "1: pass", "", "may not pass while"),
    (TRAIN, "51 52 / 63 00", "1: pass", "", "must `draw`"),
    (TRAIN, "51 52 / 63 00", "1: draw; 1: draw", "10 20", "drawn your one tile"),
    (TRAIN, "51 52 / 63 00", "1: draw; 1: pass", "60", "may not pass while"),
    (TRAIN, "51 52 / *", "1: draw", "", "boneyard is empty"),
    (TRAIN, "61 62 65 / 20 00", f"{MARKED}; 1: 62 on 2; 2: 20 on 2; 1: 65 on 2", "33", "marked"),
    (TRAIN, "61 11 62 10 / 63 00", "1: 61 on 1; 2: 63 on 2; 1: 11; 1: 62 on m", "", "11 is open"),
    (TRAIN, "61 11 00 / 63 31", "1: 61 on 1; 2: 63 on 2; 1: 11; 2: 31 on 1", "", "turn of seat 1"),
    (TRAIN, "61 11 00 / 63 31", "1: 61 on m; 2: 63 on 2; 1: 11; 1: draw; 1: pass; 2: 31 on 2",
     "55", "11 is open"),
    (TRAIN, "61 / 63", "1: 61 on 1; 2: 63 on 2", "", "hand is over"),
    (FOOT, CROSSING, "1: 61; 2: 62; 1: 63; 2: 21 on 61", "", "66 needs 1 more tile"),
    (FOOT, CROSSING, f"{CROSS}; 1: 10; 2: 65 on 66", "", "already has its 4 tiles"),
    (FOOT, CROSSING, f"{CROSS}; 1: 10; 2: 21 on 61", "", "already has its 2 tiles"),
    (FOOT, CROSSING, f"{CROSS}; 1: 10 on 62", "", "does not match"),
    (FOOT, CROSSING, f"{CROSS}; 1: 10 on 51", "", "not on the table"),
    (FOOT, CROSSING, f"{CROSS}; 1: 11; 2: 21; 1: 10; 2: 42 on 62", "", "11 needs 1 more tile"),
    (FOOT, CROSSING, f"{CROSS}; 1: 11; 1: 10", "", "turn of seat 2"),
    (FOOT, CROSSING, f"{CROSS}; 1: 11; 2: 21; 1: 10; 2: 31; 1: 51 on 11", "", "already has its 4"),
    (FOOT, CROSSING, "1: draw", "00", "may not draw while"),
    (FOOT, "51 52 / 63 00", "1: draw; 1: draw", "10 20", "drawn your one tile"),
]  # fmt: skip


@pytest.mark.parametrize(("game", "hands", "moves", "boneyard", "reason"), REFUSED)
def test_each_rule_refuses_its_own_move(game, hands, moves, boneyard, reason):
    keys = {"boneyard": boneyard} if boneyard else {}
    worked = judged(game, hands, moves, **keys)
    assert (worked.status, worked.failed_step) == ("wrong", steps(moves))
    assert reason in worked.record.turns[-1].refusal
    is_typo = reason == "not on the table"
    status = judged(game, hands, moves, legal="no", **keys).status
    assert status == ("wrong" if is_typo else "verified")


@pytest.mark.parametrize(
    ("game", "hands", "moves"),
    [
        (TRAIN, "61 52 / 63 00", "1: 61"),
        (TRAIN, "61 52 / 63 00", "1: 61 on 3"),
        (TRAIN, "61 52 / 63 00", "1: 61 on 66"),
        (TRAIN, "51 52 / 63 00", "1: draw"),
        (FOOT, CROSSING, f"{CROSS}; 1: 32"),
    ],
)
def test_a_slip_in_a_record_is_no_illegal_move(game, hands, moves):
    worked = judged(game, hands, moves, legal="no")
    assert [fault.code for fault in worked.faults] == ["bad-example"]
    assert worked.failed_step == steps(moves)


def test_only_its_owner_takes_a_marker_off():
    hands = "61 62 65 / 20 21 00"
    assert table_after(TRAIN, hands, f"{MARKED}; 1: 62 on 2", boneyard="33").marked == {"2"}
    elsewhere, own = (f"{MARKED}; 1: 62 on {train}; 2: 21 on {train}" for train in "m2")
    assert table_after(TRAIN, hands, elsewhere, boneyard="33").marked == {"2"}
    assert not table_after(TRAIN, hands, own, boneyard="33").marked


def test_a_drawn_double_earns_another_draw():
    moves = "1: 61 on 1; 2: 63 on 2; 1: draw; 1: 11; 1: draw; 1: 10"
    table = table_after(TRAIN, "61 00 / 63 55", moves, boneyard="11 10")
    assert (table.turn, table.double) == (2, None)


def test_an_open_double_falls_to_the_next_seat_and_leaves_the_marker():
    moves = "1: 61 on 1; 2: 63 on 2; 3: 64 on 3; 1: 10; 2: 33; 2: draw; 2: pass"
    table = table_after(TRAIN, "61 10 55 / 63 33 22 / 64 43 44", f"{moves}; 3: 43", boneyard="00")
    assert table.trains["2"][-1] == Tile(3, 4) and table.marked == {"2"}


def test_the_last_tile_of_its_number_is_never_open():
    table = table_after(TRAIN, "61 10 30 31 63 11 00 / 62 21 41 54 51 22", f"{ONES}; 1: 11 on 1")
    assert (table.turn, table.double) == (2, None)


def test_a_foot_is_finished_when_its_number_runs_out():
    hands = "61 63 21 11 10 00 / 62 64 31 41 51 55"
    moves = f"{CROSS}; 1: 21 on 62; 2: 31 on 63; 1: 11 on 61; 2: 41 on 11; 1: 10 on 11"
    assert table_after(FOOT, hands, moves).double == Tile(1, 1)
    moves = f"{CROSS}; 1: 21 on 62; 2: 31 on 63; 1: 10 on 21; 2: 41 on 64; 1: 11 on 61"
    table = table_after(FOOT, hands, moves)
    assert "The 11 needs 1 more tile." in Chickenfoot(set=6).picture(table).notes
    assert table_after(FOOT, hands, f"{moves}; 2: 51").double is None


@pytest.mark.parametrize(
    ("game", "hands", "moves", "points"),
    [
        (TRAIN, "61 11 / 63 00 52", "1: 61 on 1; 2: 63 on 2; 1: 11", (0, 7)),
        (FOOT, "61 63 11 / 62 64 00 52", f"{CROSS}; 1: 11", (0, 57)),
    ],
)
def test_a_double_may_go_out_and_the_pips_held_are_scored(game, hands, moves, points):
    table = table_after(game, hands, moves)
    assert (table.turn, table.points) == (None, points)


def test_a_hand_is_blocked_once_no_tile_fits_any_train():
    hands = "61 51 63 65 * / 62 52 64 60"
    moves = "1: 61 on 1; 2: 62 on 2; 1: 51 on 1; 2: 52 on 2; 1: 65 on 1; 2: 60 on m"
    assert table_after(TRAIN, hands, moves).turn == 1
    game, table = MexicanTrain(players=2, set=6), table_after(TRAIN, hands, moves)
    # The trains end in 6, 5 and 0.
    for other, is_blocked in (Tile(1, 2), True), (Tile(1, 5), False), (Tile(1, 6), False):
        after = game.play(table.but(hands=((Tile(3, 3),), (other,))), game.parse("pass"))
        assert (after.turn, after.points) == ((None, (6, 3)) if is_blocked else (2, (0, 0)))


@pytest.mark.parametrize(
    ("game", "moves"), [(TRAIN, "1: 61 on 1; 2: 62 on 2; 1: 11"), (FOOT, f"{CROSS}; 1: 11")]
)
def test_an_open_double_that_nobody_fits_blocks_at_the_last_draw(game, moves):
    rules, table = KINDS[game](players=2, set=6), table_after(game, CROSSING, moves)
    last = type(table.boneyard)((Tile(0, 2),))
    after = rules.play(table.but(hands=((Tile(2, 3),), (Tile(2, 4),)), boneyard=last), ("draw",))
    assert after.turn is None and sum(after.points) == 13


@pytest.mark.parametrize(
    ("game", "highest", "sizes"),
    [
        (TRAIN, 12, [15, 15, 15, 12, 12, 10, 10]),
        (TRAIN, 9, [10] * 3),
        (TRAIN, 6, [5] * 3),
        (FOOT, 12, [7] * 5),
        (FOOT, 9, [7] * 5),
        (FOOT, 6, [5] * 3),
    ],
)
def test_the_deal_suits_the_set_and_the_seats(game, highest, sizes):
    seats = next(o.choices for o in KINDS[game].OPTIONS if o.name == "players")
    games = [KINDS[game](players=players, set=highest) for players in seats]
    dealt = [Match.begin(each, 1).table for each in games if not each.refuse_options()]
    assert [len(table.hand) for table in dealt] == sizes


@pytest.mark.parametrize("game", KINDS)
def test_the_engine_is_in_no_hand(game):
    assert table_after(
        game, "31 66 / 00", "1: 31 on " + ("m" if game == TRAIN else "33"), engine=33
    )
    for keys in {}, {"engine": "61"}, {"engine": "77"}:
        with pytest.raises(TextError, match="not among the tiles"):
            judged(game, "31 66 / 00", "1: draw", **keys)


@pytest.mark.parametrize("game", KINDS)
def test_engines_fall_to_the_blank_and_the_lowest_total_wins(game):
    rules, rng = KINDS[game](players=3, set=6), Random(1)
    match = Match.begin(rules, 1)
    while not match.winners:
        match = match.playing(bot_move(match, "random", rng)).onward()
    starts = [(hand.engine.low, hand.opener) for hand in match.earlier]
    assert starts == [(6, 1), (5, 2), (4, 3), (3, 1), (2, 2), (1, 3), (0, 1)]
    assert [match.totals[seat - 1] for seat in match.winners] == [min(match.totals)]
    assert rules.winners((9, 4, 4), match.earlier) == (2, 3)


@pytest.mark.slow
@pytest.mark.parametrize("game", KINDS)
def test_greedy_beats_random(game):
    rules = KINDS[game](players=2, set=9)
    wins = sum(play_game(rules, ["greedy", "random"], 1, n).winners == (1,) for n in range(12))
    assert wins >= 10


def test_a_terminal_is_told_of_markers_and_open_doubles():
    moves = "1: 61 on 1; 2: 63 on 2; 1: 11; 1: draw; 1: pass"
    record = judged(TRAIN, "61 11 00 / 63 31", moves, boneyard="55").record
    before, last = record.turns[-2:]
    assert record.game.picture(last.table).text().splitlines() == [
        "Engine: [6|6]",
        "Train 1 (marked): [6|1] [1|1]",
        "Train 2: [6|3]",
        "Mexican train (m): no tiles",
        "The 11 is open: the next tile must go there.",
        "The boneyard has 21 tiles.",
    ]
    said = news(record.game, before.table, last.move, last.table)
    assert list(said) == ["Seat 1 passes, and the train is marked."]


def test_the_corpus_agrees(corpus, labels):
    verdicts = labels("records.json")
    lines = (corpus / "records.md").read_text(encoding="utf-8").split("\n")
    ours = [verdict for verdict in verdicts if verdict["game"] in KINDS]
    assert ours
    for verdict in ours:
        text = "\n".join(lines[verdict["line"] : lines.index("```", verdict["line"])])
        worked = judge_record(verdict["game"], KINDS[verdict["game"]], text)
        assert worked.status == verdict["status"], verdict
        assert worked.failed_step == verdict["failed_step"], verdict
