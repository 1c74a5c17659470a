from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from donimoes_docs.diagram.drawing.scene import PieceTracker
from donimoes_docs.engine.bots.playtest import playtest
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.game.news import news
from donimoes_docs.engine.game.pictures.table_scene import whole_scene
from donimoes_docs.engine.game.table import Pile
from donimoes_docs.games.domin.game import Domin
from donimoes_docs.games.domin.pieces import PLACED, Element

POINTS = {"fire": 2, "wind": 1, "water": 1, "ice": 2, "rock": 3, "wood": 3, "metal": 2}


def holding(game, *hand):
    return replace(Match.begin(game, 0).table, hands=(hand,) * game.players)


def after(game, state, moves):
    for text in moves.split(", "):
        state = game.play(state, game.parse(text))
    return state


def test_xenon_is_permanent_seasons_keep_owners_and_a_score_is_board_plus_bank():
    game, used = Domin(players=3, size=4), set()
    for seed in range(40):
        rng = Random(seed)
        state = Match.begin(game, seed).table
        while state.turn:
            move, before = rng.choice(game.moves(state)), state.board.pieces
            state = game.play(state, move)
            pieces = state.board.pieces
            used.add(move[0])
            assert all(pieces.get(at) == was for at, was in before.items() if was.kind == "xenon")
            assert {piece.kind for piece in pieces.values()} <= {*POINTS, "xenon", "antimatter"}
            assert [len(hand) for hand in state.hands] == [3, 3, 3]
            if move[0] == "season":
                assert all(before[at].seat == piece.seat for at, piece in pieces.items())
        scores = list(state.banks)
        for piece in pieces.values():
            scores[piece.seat - 1] += POINTS.get(piece.kind, 0)
        assert list(state.points) == scores
    assert len(used) == 17


@pytest.mark.parametrize(("players", "order_weight"), [(2, 0), (3, 2)])
def test_pieces_are_dealt_by_weight(players, order_weight):
    weights = dict.fromkeys(POINTS, 12) | {"wild": 3, "bonus": 3, "season": 1}
    weights |= dict.fromkeys(("xenon", "antimatter", "lightning", "morph", "cross"), 2)
    weights |= dict.fromkeys(("skip", "reverse"), order_weight)
    dealt = Counter(Match.begin(Domin(players=players, hand=100_000), 1).table.hands[0])
    for piece, weight in weights.items():
        assert dealt[piece] == pytest.approx(100_000 * weight / sum(weights.values()), rel=0.1)


def test_only_a_piece_in_the_hand_can_be_played():
    game = Domin()
    assert after(game, holding(game, "ice"), "fire a1").reason == "you hold no fire"


def test_a_skip_lasts_one_turn_and_a_reverse_lasts():
    game = Domin(players=4)
    state = after(game, holding(game, "skip", "reverse", "ice"), "reverse, skip, ice a1")
    assert state.turn == 3
    assert after(game, state, "ice c1").turn == 2


def test_a_gamble_is_a_fair_toss():
    game, banks = Domin(), Counter()
    state = after(game, holding(game, "bonus", "cross"), "bonus")
    for _ in range(400):
        gambled = after(game, state, "cross gamble")
        banks[gambled.banks[0]] += 1
        state = replace(state, tosses=gambled.tosses)
    assert banks.keys() == {0, 6}
    assert 170 < banks[6] < 230


def test_only_a_gamble_that_is_paid_for_tosses_the_coin():
    game = Domin()
    state = holding(game, "cross", "cross", "bonus")
    assert "costs 3" in after(game, state, "cross gamble").reason
    assert after(game, state, "cross none, bonus").tosses == state.tosses
    assert len(after(game, state, "bonus, cross gamble").tosses) == len(state.tosses) - 1


def test_a_full_board_ends_the_game_and_a_tie_is_shared():
    game = Domin(size=2)
    state = after(game, holding(game, "ice", "ice"), "ice a1, ice b1, ice a2, ice b2")
    result = game.counts([state])
    assert (state.turn, state.points, game.winners(state.points, [state])) == (None, (4, 4), (1, 2))
    assert result.rates == {"games ended by the turn limit": (0, 1)}
    assert result.tallies["points: ice"] == 8


def test_the_game_ends_after_four_turns_a_square():
    game = Domin(size=2)
    state = holding(game, *["lightning"] * 8, "bonus")
    state = after(game, state, ", ".join(["bonus", *["lightning a1"] * 15]))
    assert state.turn == 2
    state = after(game, state, "lightning a1")
    assert state.turn is None
    assert game.counts([state]).rates == {"games ended by the turn limit": (1, 1)}


def test_the_report_counts_a_capture_only_when_the_owner_changes():
    game = Domin()
    state = after(game, holding(game, "wood", "fire"), "wood a1, wood c1, fire b1")
    assert game.counts([state]).tallies["captures"] == 1


def test_the_greedy_bot_takes_the_biggest_capture_from_the_view_alone():
    game = Domin()
    state = holding(game, "xenon", "xenon", "wood", "wood", "fire")
    state = after(game, state, "xenon h8, wood a1, xenon h7, wood c1")
    assert str(game.greedy(game.view(state, 1), game.moves(state), Random(0))) == "fire b1"


def test_a_seat_sees_every_hand_but_not_the_bag_or_the_coin():
    game = Domin(players=3)
    one, other = (Match.begin(game, seed).table for seed in (1, 2))
    assert one.boneyard != other.boneyard and one.tosses != other.tosses
    assert game.view(one, 2).hands == one.hands
    assert game.view(one, 2) == game.view(replace(other, hands=one.hands), 2)


@pytest.mark.parametrize("size", [2, 8, 26])
def test_the_bag_outlasts_the_longest_game(size):
    table = Match.begin(Domin(players=6, size=size, hand=10), 1).table
    assert sum(piece in PLACED for piece in table.boneyard.order) > 1.5 * 4 * size**2


def test_even_a_bag_of_nothing_but_crosses_leaves_enough_tosses_and_an_end():
    game = Domin(size=2)
    state = holding(game, "cross", "cross", "cross")
    crosses = Pile(("cross",) * len(state.boneyard))
    state = replace(state, boneyard=crosses, banks=(999, 0), points=(999, 0))
    while state.turn:
        state = after(game, state, "cross gamble")
    assert len(state.history) == len(crosses) + 3


def test_a_piece_keeps_its_identity_from_the_hand_and_through_a_push():
    game, tracker = Domin(), PieceTracker()
    state = replace(
        holding(game, "fire"), hands=(("fire",), ("wind",)), boneyard=Pile(("ice",) * 2)
    )
    numbers = set()
    for move in "", "fire b1", "wind a1":
        state = after(game, state, move) if move else state
        scene = whole_scene(game, state, (0, 0), ["One", "Two"])
        changes = tracker.changes(scene.pieces)
        (fire,) = [n for n, _, p in changes if p and Element(1, "fire") in p.look.arguments]
        numbers.add(fire)
    assert len(numbers) == 1


@pytest.mark.parametrize("seat", [1, 2])
def test_the_greedy_bot_beats_the_random_one(seat):
    bots = ["random"] * 2
    bots[seat - 1] = "greedy"
    assert playtest(Domin(size=6), bots, games=10, seed=1).wins[seat] >= 9


def test_the_picture_explains_the_pieces_in_the_hand_and_on_the_board():
    game = Domin()
    state = replace(holding(game), hands=(("ice",), ("bonus",)))
    text = game.picture(game.view(after(game, state, "ice a1"), 2)).text()
    assert text.endswith("255.\nice: worth 2; removes wood, removes rock\nbonus: banks 3")


def test_a_capture_is_news_of_points_won_and_lost():
    game = Domin()
    state = after(game, holding(game, "wood", "fire"), "wood a1")
    said = list(news(game, state, game.parse("fire b1"), after(game, state, "fire b1")))
    assert said[-2:] == ["Seat 1 loses 3.", "Seat 2 scores 4."]


@pytest.mark.parametrize("players", [2, 4])
def test_the_greedy_bot_places_where_the_rules_give_it_the_widest_lead(players):
    def lead(table, seat):
        own = table.points[seat - 1]
        return own * (players - 1) - (sum(table.points) - own)

    game, rng = Domin(players=players, size=4, hand=2), Random(players)
    for seed in range(4):
        state = Match.begin(game, seed).table
        while state.turn:
            moves = game.moves(state)
            if placements := [move for move in moves if move[0] in PLACED]:
                leads = {move: lead(game.play(state, move), state.seat) for move in placements}
                assert leads[game.greedy(state, placements, rng)] == max(leads.values())
            state = game.play(state, rng.choice(moves))
