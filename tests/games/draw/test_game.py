from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from donimoes_docs.diagram.drawing.picture import STYLES
from donimoes_docs.engine.bots.choice import bot_move
from donimoes_docs.engine.bots.playtest import play_game, playtest
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.game.moves import DRAW
from donimoes_docs.engine.game.news import news
from donimoes_docs.engine.game.referee import make_move
from donimoes_docs.engine.game.table import Pile
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.games.draw.ending import Ending
from donimoes_docs.games.draw.game import LINES, Draw
from donimoes_docs.tiles import Tile, read_numbers


def tiles(names):
    return tuple(Tile.of(*read_numbers(name)) for name in names.split())


def played(game, hands, boneyard, moves):
    """The table after these moves from a first deal that seat 1 opens."""
    hands, boneyard = tuple(map(tiles, hands.split("/"))), Pile(tiles(boneyard))
    table = replace(Match.begin(game, 0).table, turn=1, opener=1, hands=hands, boneyard=boneyard)
    for move in moves.split(","):
        made = make_move(game, table, game.parse(move))
        table = made if isinstance(made, Refusal) else made[1]
    return table


@pytest.mark.parametrize(("players", "size"), [(2, 7), (3, 5), (4, 5)])
def test_the_deal(players, size):
    game = Draw(players=players)
    table = Match.begin(game, 1).table
    assert [len(hand) for hand in table.hands] == [size] * players
    ((opening,),) = game.moves(table)
    assert opening == max(t for hand in table.hands for t in hand if t.is_double)
    assert opening in table.hand


@pytest.mark.parametrize(
    ("options", "hands", "boneyard", "moves", "reason"),
    [
        ({}, "44 65 / 41", "", "65", "highest double, the 44"),
        ({}, "60 54 / 41", "", "54", "highest tile, the 60"),
        ({}, "44 65 / 41", "42", "44, 42", "does not hold"),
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
    table = played(Draw(), "44 45 / 21", "10 42 43", "44, draw")
    assert (table.hands[1], table.boneyard.draw()[0]) == (tiles("21 10 42"), *tiles("43"))
    assert [str(move) for move in Draw().moves(table)] == ["42 on 44"]


def test_a_hand_is_blocked_only_when_nobody_can_play_or_draw():
    assert played(Draw(), "44 65 / 21", "10", "44").turn == 2
    table = played(Draw(), "44 65 / 21", "10", "44, draw")
    assert (table.turn, all(table.hands), table.points) == (None, True, (0, 7))
    assert played(Draw(no_draw=True), "44 65 / 21", "42", "44").points == (0, 8)


def test_the_last_winner_opens_with_any_tile():
    match = Match.begin(Draw(), 0).after(DRAW, played(Draw(), "44 65 / 41", "", "44, 41")).onward()
    assert (len(match.earlier), match.table.turn, match.totals) == (1, 2, (0, 11))
    assert len(Draw().moves(match.table)) == 7


def test_all_fives_points_are_kept_by_the_loser():
    assert played(Draw(scoring="fives"), "55 64 32 / 50", "", "55, 50").points == (10, 10 + 3)


def match_at(game, totals):
    match = Match.begin(game, 0)
    return replace(match, earlier=(replace(match.table, turn=None, points=totals),))


@pytest.mark.parametrize(
    ("totals", "winners"),
    [((0, 89), ()), ((0, 90), (2,)), ((101, 90), ()), ((102, 90), (1,))],
)
def test_one_highest_total_must_exceed_the_target(totals, winners):
    table = played(Draw(), "44 65 / 41", "", "44, 41")
    assert match_at(Draw(), totals).after(DRAW, table).onward().winners == winners


def test_the_target_is_not_tested_within_a_hand():
    game = Draw(scoring="fives")
    match = match_at(game, (99, 0)).after(DRAW, played(game, "55 64 / 50", "", "55")).onward()
    assert (match.totals, match.winners, match.table.turn) == ((109, 0), (), 2)


def random_play(game, seed):
    match, rng = Match.begin(game, seed), Random(seed)
    while not match.winners:
        yield match
        match = match.playing(bot_move(match, "random", rng)).onward()
    yield match


@pytest.mark.parametrize("line", LINES)
def test_invariants(line):
    *_, match = random_play(Draw(players=3, line=line, target=250), line)
    for hand in match.earlier:
        assert Ending.of(hand.hands).difference >= 0
        plays, joins = hand.chain.links, Counter()
        for play in plays[1:]:
            (number,) = set(play.tile) & set(play.on)
            joins.update([(play.tile, number), (play.on, number)])
        doubles = [play.tile for play in plays if play.tile.is_double]
        spinners = {"line": [], "star": doubles[:1], "fortress": doubles}[line]
        for (tile, _), count in joins.items():
            assert count <= (4 if tile in spinners else 2 if tile.is_double else 1)


def test_style_changes_the_look_and_no_result(donimoes):
    first, *others = (play_game(Draw(style=style), ["greedy", "random"], 1, 0) for style in STYLES)
    assert others == [first, first]
    shown = [donimoes("play", "draw", "--seed", 1, "--style", s, input="").stdout for s in STYLES]
    assert len({text.partition("\n")[2] for text in shown}) == 3


def test_a_seat_cannot_tell_where_the_hidden_tiles_are():
    game, rng = Draw(), Random(2)
    for table in [match.table for match in random_play(game, 2)][:40]:
        index, rest = table.seat - 1, table.boneyard.order[table.boneyard.taken :]
        hidden, size = [*table.hands[1 - index], *rest], len(table.hands[1 - index])
        rng.shuffle(hidden)
        hands = (table.hands[index], tuple(hidden[:size]))[:: 1 - 2 * index]
        other = replace(table, hands=hands, boneyard=Pile(hidden[size:]))
        assert game.view(other, index + 1) == game.view(table, index + 1)


def test_a_draw_is_announced_without_its_tiles():
    game, deal = Draw(), ("44 45 / 21", "10 42 43")
    before, then = played(game, *deal, "44"), played(game, *deal, "44, draw")
    assert list(news(game, before, DRAW, then)) == ["Seat 2 draws 2 tiles."]


def test_the_table_shows_each_arm():
    game = Draw(line="fortress")
    table = played(game, "44 42 13 60 / 41 43 00", "65", "44, 41, 42, 43, 31 on 41")
    assert "Table: [2|4] [4|4] [4|1] [1|3]\n  from [4|4]: [4|3]\n" in game.picture(table).text()


@pytest.mark.slow
@pytest.mark.parametrize("scoring", ["block", "fives"])
def test_the_greedy_bot_beats_the_random_one(scoring):
    report = playtest(Draw(scoring=scoring), ["random", "greedy"], 20, seed=1)
    assert report.wins[2] >= 17
    points = report.tallies["points in play"] + report.tallies["points at the end of a hand"]
    assert points == report.scores.total()
