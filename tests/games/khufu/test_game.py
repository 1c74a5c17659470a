from itertools import chain, islice
from random import Random

import pytest

from donimoes_docs.engine.playing.playtest import playtest
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.games.khufu.game import Khufu
from donimoes_docs.games.khufu.rules import Stake


def course(game, seed):
    """Each position of a random game, with the move made from it."""
    rng = Random(seed)
    state = game.start(rng)
    while game.to_move(state):
        move = rng.choice(game.moves(state))
        yield state, move
        state = game.play(state, move, rng)
    yield state, None


def first_at(game, stage):
    return next(state for state, _ in course(game, 1) if state.table.stage == stage)


def after(game, state, *moves):
    for move in moves:
        state = game.play(state, game.parse(move), Random(0))
    return state


@pytest.mark.parametrize(
    ("bidding", "stage", "size"),
    [("full", "auction", 9), ("tricks", "bid", 9), ("none", "tricks", 7)],
)
def test_the_deal(bidding, stage, size):
    state = Khufu(bidding=bidding).start(Random(1))
    table = state.table
    assert (table.stage, table.ranking.suits) == (stage, "big")
    assert [len(hand) for hand in state.hands] == [size] * 3
    assert table.turn == (table.leader if bidding == "none" else table.leader % 3 + 1)


@pytest.mark.parametrize("players", [2, 3])
def test_any_player_may_lead_first_and_the_lead_moves_left(players):
    game = Khufu(players, "none")
    leaders = {game.start(Random(seed)).table.leader for seed in range(30)}
    assert leaders == set(range(1, players + 1))
    *_, (end, _) = course(game, 1)
    leads = [hand.table.leader for hand in end.history]
    assert leads[1:] == [seat % players + 1 for seat in leads[:-1]]


def test_two_players_end_an_auction_with_two_passes():
    game = Khufu(2)
    state = after(game, game.start(Random(1)), "small 3", "pass")
    assert state.table.stage == "auction"
    table = after(game, state, "pass").table
    assert (table.stage, table.ranking.suits) == ("bid", "small")


def test_a_bid_is_two_tiles_of_the_hand():
    game = Khufu(bidding="tricks")
    state = game.start(Random(1))
    mine, other = state.hands[state.table.turn - 1][0], state.table.ranking.turned
    assert "two different" in after(game, state, f"bid {mine} {mine}").reason
    assert "does not hold" in after(game, state, f"bid {mine} {other}").reason


def test_only_a_reveal_displaces_a_declare():
    game = Khufu()
    state = first_at(game, "premium")
    first, last = state.table.turn, state.table.leader
    assert isinstance(after(game, state, "declare", "declare"), Refusal)
    assert after(game, state, "declare", "pass", "pass").table.stake == Stake(first, "declare")
    assert after(game, state, "declare", "pass", "reveal").table.stake == Stake(last, "reveal")
    assert after(game, state, "reveal").table.stage == "tricks"


def test_a_premium_is_shown_only_after_the_round():
    game = Khufu()
    state = first_at(game, "premium")
    index, watcher = state.table.turn - 1, state.table.leader

    def seen(*moves):
        view = game.view(after(game, state, *moves), watcher)
        return bool(view.aside[index]), bool(view.hands[index])

    assert seen("declare") == seen("declare", "reveal") == (False, False)
    assert seen("declare", "pass", "pass") == (True, False)
    assert seen("reveal") == (True, True)


def test_the_leader_runs_the_dummy_and_keeps_it_when_it_wins():
    game = Khufu(2, "tricks", 300)
    plays = [
        (s.table.turn, s.table.playing) for s, _ in course(game, 2) if s.table.stage == "tricks"
    ]
    tricks = [plays[at : at + 3] for at in range(0, len(plays), 3)]
    for number, ((runner, first), second, third) in enumerate(tricks):
        assert second == (3 - runner, 3 - runner)
        assert third == (runner, runner if first == 3 else 3)
        if first == 3:
            assert number % 7 and runner == tricks[number - 1][0][0]
    assert any(trick[0][1] == 3 for trick in tricks)


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("bidding", ["none", "tricks", "full"])
def test_invariants(players, bidding):
    game = Khufu(players, bidding, 120)
    for state, move in course(game, 3):
        if state.table.stage == "tricks" and (trick := state.table.trick.tiles):
            suit = max if state.table.ranking.suits == "big" else min
            held = {suit(tile) for tile in state.hands[state.table.playing - 1]}
            assert suit(move.tile) == suit(trick[0]) or suit(trick[0]) not in held
    for hand in state.history:
        assert sum(hand.table.won) == 7
        assert all(score.total - score.auction <= 97 for score in hand.scores)
        top, second, _ = sorted(hand.table.totals, reverse=True)
        assert (top >= 120 and top > second) == (hand is state.history[-1])
    totals = [sum(hand.scores[index].total for hand in state.history) for index in range(3)]
    assert game.result(state).scores == tuple(totals)


@pytest.mark.parametrize("players", [2, 3])
def test_a_seat_cannot_tell_where_the_hidden_tiles_are(players):
    game, rng, changed = Khufu(players), Random(1), 0
    for state, _ in chain.from_iterable(islice(course(game, seed), 25) for seed in range(4)):
        table = state.table
        seat, in_play = table.turn, table.stage == "tricks"
        stake = table.stake if in_play and table.stake else Stake(0, "")
        open_hands = {seat, 3 * (players == 2 and in_play), stake.seat * (stake.kind == "reveal")}
        piles = [*state.hands, *state.aside]
        hidden = [s - 1 for s in (1, 2, 3) if s not in open_hands]
        hidden += [s + 2 for s in (1, 2, 3) if s not in (seat, stake.seat)]
        tiles = [tile for index in hidden for tile in piles[index]]
        rng.shuffle(tiles)
        for index in hidden:
            piles[index] = tuple(tiles.pop() for _ in piles[index])
        other = state._replace(hands=tuple(piles[:3]), aside=tuple(piles[3:]))
        changed += other != state
        assert game.view(other, seat) == game.view(state, seat)
        assert game.moves(other) == game.moves(state)
    assert changed > 80


def test_a_bid_is_announced_without_its_tiles():
    game = Khufu(bidding="tricks")
    state = game.start(Random(1))
    said = {game.announce(state, move, after(game, state, str(move))) for move in game.moves(state)}
    assert said == {f"Seat {state.table.turn} lays two tiles aside."}


def test_the_greedy_bot_beats_two_random_ones():
    report = playtest(Khufu(), ["random", "greedy", "random"], 60, seed=1)
    assert report.wins[2] >= 38


def test_greedy_bots_make_about_half_their_bids():
    report = playtest(Khufu(), ["greedy"] * 3, 20, seed=1)
    exact, bids = report.rates["exact bids"]
    assert bids == 3 * report.tallies["hands"] and exact > 0.42 * bids
    assert bids == sum(report.rates[f"exact bids of {n}"][1] for n in range(12))
