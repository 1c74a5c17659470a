from collections import Counter
from random import Random

import pytest

from donimoes_docs.diagram.picture import STYLES
from donimoes_docs.engine.playing.playtest import play_game, playtest
from donimoes_docs.games.draw.game import Draw
from donimoes_docs.games.draw.layout import LINES
from donimoes_docs.games.draw.state import View
from donimoes_docs.tiles import Tile, read_numbers


def tiles(names):
    return tuple(Tile.of(*read_numbers(name)) for name in names.split())


def played(game, hands, boneyard, moves, totals=(0, 0)):
    """The state after these moves from a first deal that seat 1 opens."""
    state = game.start(Random(0))
    state = state._replace(
        table=state.table._replace(turn=1, opener=1, totals=totals),
        hands=tuple(map(tiles, hands.split("/"))),
        boneyard=tiles(boneyard),
    )
    for move in moves.split(","):
        state = game.play(state, game.parse(move), Random(0))
    return state


@pytest.mark.parametrize(("players", "size"), [(2, 7), (3, 5), (4, 5)])
def test_the_deal(players, size):
    game = Draw(players)
    state = game.start(Random(1))
    assert [len(hand) for hand in state.hands] == [size] * players
    (opening,) = game.moves(state)
    assert opening.tile == max(t for hand in state.hands for t in hand if t.is_double)
    assert opening.tile in state.hands[game.to_move(state) - 1]


@pytest.mark.parametrize(
    ("options", "hands", "boneyard", "moves", "reason"),
    [
        ({}, "44 65 / 41", "", "65", "highest double, the 44"),
        ({}, "60 54 / 41", "", "54", "highest tile, the 60"),
        ({}, "44 65 / 41", "42", "44, 42", "do not hold"),
        ({}, "44 65 / 41", "42", "44, draw", "while you can play"),
        ({}, "44 65 / 41", "", "44, pass", "while you can play"),
        ({}, "44 45 / 21", "42", "44, pass", "must `draw`"),
        ({}, "44 45 / 21", "", "44, draw", "boneyard is empty"),
        ({"no_draw": True}, "44 45 / 21", "42", "44, draw", "no drawing"),
    ],
)
def test_refusals(options, hands, boneyard, moves, reason):
    assert reason in played(Draw(**options), hands, boneyard, moves).reason


def test_drawing_stops_at_the_first_tile_that_fits():
    state = played(Draw(), "44 45 / 21", "10 42 43", "44, draw")
    assert (state.hands[1], state.boneyard) == (tiles("21 10 42"), tiles("43"))
    assert [str(move) for move in Draw().moves(state)] == ["42 on 44"]


def test_a_hand_is_blocked_only_when_nobody_can_play_or_draw():
    assert not played(Draw(), "44 65 / 21", "10", "44").history
    (hand,) = played(Draw(), "44 65 / 21", "10", "44, draw").history
    assert (hand.is_blocked, hand.ending.winner, hand.score) == (True, 2, 7)
    (hand,) = played(Draw(no_draw=True), "44 65 / 21", "42", "44").history
    assert hand.score == 8


def test_the_last_winner_opens_with_any_tile():
    state = played(Draw(), "44 65 / 41", "", "44, 41")
    assert (state.table.number, state.table.turn, state.table.totals) == (2, 2, (0, 11))
    assert len(Draw().moves(state)) == 7


def test_all_fives_points_are_kept_by_the_loser():
    state = played(Draw(scoring="fives"), "55 64 32 / 50", "", "55, 50")
    assert state.table.totals == (10, 10 + 3)


@pytest.mark.parametrize(
    ("totals", "is_over"),
    [((0, 89), False), ((0, 90), True), ((101, 90), False), ((102, 90), True)],
)
def test_one_highest_total_must_exceed_the_target(totals, is_over):
    state = played(Draw(), "44 65 / 41", "", "44, 41", totals)
    assert (Draw().to_move(state) is None) == is_over


def test_the_target_is_not_tested_within_a_hand():
    assert played(Draw(scoring="fives"), "55 64 / 50", "", "55", (99, 0)).table.turn == 2


@pytest.mark.parametrize("line", LINES)
def test_invariants(line):
    game, rng = Draw(3, line=line, target=250), Random(line)
    state = game.start(rng)
    while game.to_move(state):
        state = game.play(state, rng.choice(game.moves(state)), rng)
    for hand in state.history:
        assert hand.ending.difference >= 0
        plays, joins = hand.table.layout.plays, Counter()
        for play in plays[1:]:
            (number,) = set(play.tile) & set(play.on)
            joins.update([(play.tile, number), (play.on, number)])
        doubles = [play.tile for play in plays if play.tile.is_double]
        spinners = {"line": [], "star": doubles[:1], "fortress": doubles}[line]
        for (tile, _), count in joins.items():
            assert count <= (4 if tile in spinners else 2 if tile.is_double else 1)


def test_style_changes_the_look_and_no_result():
    games = [Draw(style=style) for style in STYLES]
    first, *others = (play_game(game, ["greedy", "random"], 1, 0) for game in games)
    assert others == [first, first]
    assert len({game.show(game.view(game.start(Random(1)), 1)) for game in games}) == 3


def test_a_seat_cannot_tell_where_the_hidden_tiles_are():
    game, rng = Draw(), Random(2)
    state = game.start(rng)
    for _ in range(40):
        index = game.to_move(state) - 1
        hidden, size = [*state.hands[1 - index], *state.boneyard], len(state.hands[1 - index])
        rng.shuffle(hidden)
        hands = (state.hands[index], tuple(hidden[:size]))[:: 1 - 2 * index]
        other = state._replace(hands=hands, boneyard=tuple(hidden[size:]))
        assert game.view(other, index + 1) == game.view(state, index + 1)
        state = game.play(state, rng.choice(game.moves(state)), rng)


def test_a_draw_is_announced_without_its_tiles():
    game, deal = Draw(), ("44 45 / 21", "10 42 43")
    before, then = played(game, *deal, "44"), played(game, *deal, "44, draw")
    assert game.announce(before, game.parse("draw"), then) == "Seat 2 draws 2 tiles."


def test_the_table_shows_each_arm():
    game = Draw(line="fortress")
    state = played(game, "44 42 13 60 / 41 43 00", "65", "44, 41, 42, 43, 31 on 41")
    shown = game.show(View(1, state.table, state.hands[0], (1, 1), 1))
    assert "Table: [2|4] [4|4] [4|1] [1|3]\n  from [4|4]: [4|3]\n" in shown


@pytest.mark.parametrize("scoring", ["block", "fives"])
def test_the_greedy_bot_beats_the_random_one(scoring):
    report = playtest(Draw(scoring=scoring), ["random", "greedy"], 20, seed=1)
    assert report.wins[2] >= 17
    points = report.tallies["points in play"] + report.tallies["points at the end of a hand"]
    assert points == report.scores.total()
