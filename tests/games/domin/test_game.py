from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from donimoes_docs.engine.playing.playtest import playtest
from donimoes_docs.games.domin.game import Domin

POINTS = {"fire": 2, "wind": 1, "water": 1, "ice": 2, "rock": 3, "wood": 3, "metal": 2}


def holding(game, *hand):
    state = game.start(Random(0))
    return replace(state, hands=(hand,) * game.players)


def after(game, state, moves, rng=None):
    for text in moves.split(", "):
        state = game.play(state, game.parse(text), rng or Random(0))
    return state


def test_xenon_is_permanent_seasons_keep_owners_and_a_score_is_board_plus_bank():
    game, used = Domin(players=3, size=4), set()
    for seed in range(40):
        rng = Random(seed)
        state = game.start(rng)
        while game.to_move(state):
            move, before = rng.choice(game.moves(state)), state.table.board.pieces
            state = game.play(state, move, rng)
            pieces = state.table.board.pieces
            used.add(move.piece)
            assert all(pieces.get(at) == was for at, was in before.items() if was[0] == "xenon")
            assert {piece.element for piece in pieces.values()} <= {*POINTS, "xenon", "antimatter"}
            assert [len(hand) for hand in state.hands] == [3, 3, 3]
            if move.piece == "season":
                assert all(before[at].owner == piece.owner for at, piece in pieces.items())
        scores = list(state.table.banks)
        for element, owner in pieces.values():
            scores[owner - 1] += POINTS.get(element, 0)
        assert list(game.result(state).scores) == scores
    assert len(used) == 17


@pytest.mark.parametrize(("players", "order_weight"), [(2, 0), (3, 2)])
def test_pieces_are_dealt_by_weight(players, order_weight):
    weights = dict.fromkeys(POINTS, 12) | {"wild": 3, "bonus": 3, "season": 1}
    weights |= dict.fromkeys(("xenon", "antimatter", "lightning", "morph", "cross"), 2)
    weights |= dict.fromkeys(("skip", "reverse"), order_weight)
    dealt = Counter(Domin(players, hand=100_000).start(Random(1)).hands[0])
    for piece, weight in weights.items():
        assert dealt[piece] == pytest.approx(100_000 * weight / sum(weights.values()), rel=0.1)


def test_only_a_piece_in_the_hand_can_be_played():
    game = Domin()
    assert after(game, holding(game, "ice"), "fire a1").reason == "you hold no fire"


def test_a_skip_lasts_one_turn_and_a_reverse_lasts():
    game = Domin(players=4)
    state = after(game, holding(game, "skip", "reverse", "ice"), "reverse, skip, ice a1")
    assert game.to_move(state) == 3
    assert game.to_move(after(game, state, "ice c1")) == 2


def test_a_gamble_is_a_fair_toss():
    game, rng = Domin(), Random(1)
    state = after(game, holding(game, "bonus", "cross"), "bonus")
    banks = Counter(after(game, state, "cross gamble", rng).table.banks[0] for _ in range(400))
    assert banks.keys() == {0, 6}
    assert 170 < banks[6] < 230


def test_a_refused_gamble_tosses_no_coin():
    game, rng = Domin(), Random(1)
    assert "costs 3" in after(game, holding(game, "cross"), "cross gamble", rng).reason
    assert rng.getstate() == Random(1).getstate()


def test_a_full_board_ends_the_game_and_a_tie_is_shared():
    game = Domin(size=2)
    state = after(game, holding(game, "ice", "ice"), "ice a1, ice b1, ice a2, ice b2")
    result = game.result(state)
    assert (game.to_move(state), result.scores, result.winners) == (None, (4, 4), (1, 2))
    assert result.rates == {"games ended by the turn limit": (0, 1)}
    assert result.tallies["points: ice"] == 8


def test_the_game_ends_after_four_turns_a_square():
    game = Domin(size=2)
    state = holding(game, *["lightning"] * 8, "bonus")
    state = after(game, state, ", ".join(["bonus", *["lightning a1"] * 15]))
    assert game.to_move(state) == 2
    state = after(game, state, "lightning a1")
    assert game.to_move(state) is None
    assert game.result(state).rates == {"games ended by the turn limit": (1, 1)}


def test_the_report_counts_a_capture_only_when_the_owner_changes():
    game = Domin()
    state = after(game, holding(game, "wood", "fire"), "wood a1, wood c1, fire b1")
    assert game.result(state).tallies["captures"] == 1


def test_the_greedy_bot_takes_the_biggest_capture_from_the_view_alone():
    game = Domin()
    state = holding(game, "xenon", "xenon", "wood", "wood", "fire")
    state = after(game, state, "xenon h8, wood a1, xenon h7, wood c1")
    assert str(game.greedy(game.view(state, 1), game.moves(state), Random(0))) == "fire b1"


def test_the_next_piece_is_not_in_the_state_but_drawn_by_luck():
    game = Domin()
    state = holding(game, "bonus")
    drawn = {after(game, state, "bonus", Random(seed)).hands[0] for seed in range(10)}
    assert len(drawn) > 1


@pytest.mark.parametrize("seat", [1, 2])
def test_the_greedy_bot_beats_the_random_one(seat):
    bots = ["random"] * 2
    bots[seat - 1] = "greedy"
    assert playtest(Domin(size=6), bots, games=10, seed=1).wins[seat] >= 9


def test_the_screen_explains_the_pieces_in_the_hand_and_on_the_board():
    game = Domin()
    state = replace(game.start(Random(0)), hands=(("ice",), ("bonus",)))
    screen = game.show(game.view(after(game, state, "ice a1"), 2))
    assert screen.endswith("\n\n  ice: worth 2; removes wood, removes rock\n  bonus: banks 3")
