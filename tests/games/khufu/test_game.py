from dataclasses import replace
from itertools import chain, islice
from random import Random

import pytest

from donimoes_docs.engine.bots.playtest import playtest
from donimoes_docs.engine.game.match import Match, totals_of
from donimoes_docs.engine.game.news import news
from donimoes_docs.engine.game.pictures.table_scene import whole_scene
from donimoes_docs.engine.game.referee import make_move
from donimoes_docs.engine.game.table import FACE_DOWN
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.games.khufu.game import Khufu
from donimoes_docs.games.khufu.table import Premium, scores
from donimoes_docs.messages import Message


def start(game, seed=1):
    return Match.begin(game, seed).table


def course(game, seed):
    """Each position of a random game, the move made from it, and the match after that."""
    match, rng = Match.begin(game, seed), Random(seed)
    while not match.winners:
        table, move = match.table, rng.choice(game.moves(match.table))
        match = match.after(move, game.play(table, move)).onward()
        yield table, move, match


def first_at(game, stage):
    return next(table for table, _, _ in course(game, 1) if table.stage == stage)


def after(game, table, *moves):
    for move in moves:
        made = make_move(game, table, game.parse(move))
        table = made if isinstance(made, Refusal) else made[1]
    return table


@pytest.mark.parametrize(
    ("bidding", "stage", "size"),
    [("full", "auction", 9), ("tricks", "bid", 9), ("none", "tricks", 7)],
)
def test_the_deal(bidding, stage, size):
    table = start(Khufu(bidding=bidding))
    assert (table.stage, table.suits.size) == (stage, "big")
    assert [len(hand) for hand in table.hands] == [size] * 3
    assert table.turn == (table.leader if bidding == "none" else table.leader % 3 + 1)


@pytest.mark.parametrize("players", [2, 3])
def test_any_player_may_lead_first_and_the_lead_moves_left(players):
    game = Khufu(players=players, bidding="none")
    leaders = {start(game, seed).leader for seed in range(30)}
    assert leaders == set(range(1, players + 1))
    *_, (_, _, end) = course(game, 1)
    leads = [hand.leader for hand in end.earlier]
    assert leads[1:] == [seat % players + 1 for seat in leads[:-1]]


def test_two_players_end_an_auction_with_two_passes():
    game = Khufu(players=2)
    table = after(game, start(game), "small 3", "pass")
    assert table.stage == "auction"
    table = after(game, table, "pass")
    assert (table.stage, table.suits.size) == ("bid", "small")


def test_a_bid_is_two_tiles_of_the_hand():
    game = Khufu(bidding="tricks")
    table = start(game)
    mine, other = table.hands[table.turn - 1][0], table.suits.turned
    assert "two different" in after(game, table, f"bid {mine} {mine}").reason
    assert "does not hold" in after(game, table, f"bid {mine} {other}").reason


def test_only_a_reveal_displaces_a_declare():
    game = Khufu()
    table = first_at(game, "premium")
    first, last = table.turn, table.leader
    assert isinstance(after(game, table, "declare", "declare"), Refusal)
    assert after(game, table, "declare", "pass", "pass").premium == Premium(first, "declare")
    assert after(game, table, "declare", "pass", "reveal").premium == Premium(last, "reveal")
    assert after(game, table, "reveal").stage == "tricks"


def test_a_premium_is_shown_only_after_the_round():
    game = Khufu()
    table = first_at(game, "premium")
    index, watcher = table.turn - 1, table.leader

    def seen(*moves):
        view = game.view(after(game, table, *moves), watcher)
        return FACE_DOWN not in view.aside[index], FACE_DOWN not in view.hands[index]

    assert seen("declare") == seen("declare", "reveal") == (False, False)
    assert seen("declare", "pass", "pass") == (True, False)
    assert seen("reveal") == (True, True)


def test_the_leader_runs_the_dummy_and_keeps_it_when_it_wins():
    game = Khufu(players=2, bidding="tricks", target=300)
    plays = [(t.turn, t.trick.next_seat) for t, _, _ in course(game, 2) if t.stage == "tricks"]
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
    game = Khufu(players=players, bidding=bidding, target=120)
    *_, (_, _, match) = steps = list(course(game, 3))
    for table, move, _ in steps:
        if table.stage == "tricks" and (trick := table.trick.tiles):
            suit = max if table.suits.size == "big" else min
            held = {suit(tile) for tile in table.hands[table.trick.next_seat - 1]}
            assert suit(move[0]) == suit(trick[0]) or suit(trick[0]) not in held
    for hand in match.earlier:
        assert sum(hand.won) == 7
        assert all(sum(score) - score.auction <= 97 for score in scores(hand))
    for played in range(1, len(match.earlier) + 1):
        top, second, _ = sorted(totals_of(match.earlier[:played]), reverse=True)
        assert (top >= 120 and top > second) == (played == len(match.earlier))
    totals = [sum(sum(scores(hand)[index]) for hand in match.earlier) for index in range(3)]
    assert match.totals == tuple(totals)


@pytest.mark.parametrize("players", [2, 3])
def test_a_seat_cannot_tell_where_the_hidden_tiles_are(players):
    game, rng, changed = Khufu(players=players), Random(1), 0
    for table, _, _ in chain.from_iterable(islice(course(game, seed), 25) for seed in range(4)):
        seat, in_play = table.turn, table.stage == "tricks"
        stake = table.premium if in_play and table.premium else Premium(0, "")
        open_hands = {seat, 3 * (players == 2 and in_play), stake.seat * (stake.kind == "reveal")}
        piles = [*table.hands, *table.aside]
        hidden = [s - 1 for s in (1, 2, 3) if s not in open_hands]
        hidden += [s + 2 for s in (1, 2, 3) if s not in (seat, stake.seat)]
        tiles = [tile for index in hidden for tile in piles[index]]
        rng.shuffle(tiles)
        for index in hidden:
            piles[index] = tuple(tiles.pop() for _ in piles[index])
        other = replace(table, hands=tuple(piles[:3]), aside=tuple(piles[3:]))
        changed += other != table
        assert game.view(other, seat) == game.view(table, seat)
        assert game.moves(other) == game.moves(table)
    assert changed > 80


def test_a_bid_is_announced_without_its_tiles():
    game = Khufu(bidding="tricks")
    table = start(game)
    said = {
        s for move in game.moves(table) for s in news(game, table, move, game.play(table, move))
    }
    assert said == {f"Seat {table.turn} lays two tiles aside."}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("BIG3", "big 3"),
        (" small  07 ", "small 7"),
        ("04, 2-5", "bid 52 40"),
        ("bid 40,52", "bid 52 40"),
        ("play 2|5", "52"),
        ("Reveal", "reveal"),
    ],
)
def test_moves_as_people_type_them(typed, read):
    assert str(Khufu().parse(typed)) == read


def test_a_move_for_another_stage_is_told_what_is_wanted():
    game = Khufu()
    assert "two tiles that you lay aside" in game.parse("bid 3").reason
    assert "this is the auction" in after(game, start(game), "declare").reason
    assert "time to bid" in after(game, first_at(game, "bid"), "pass").reason
    assert "round of premiums" in after(game, first_at(game, "premium"), "big 3").reason
    assert "name one tile" in after(game, first_at(game, "tricks"), "pass").reason


@pytest.mark.parametrize("players", [2, 3])
def test_what_a_reader_is_told_can_be_translated(players):
    game = Khufu(players=players, target=1)
    for table, move, _ in course(game, 1):
        scene = whole_scene(game, game.view(table, table.seat), table.points, "ABC")
        said = [*news(game, table, move, game.play(table, move)), *scene.notes, scene.alt]
        assert all(isinstance(each, Message) for each in said)


@pytest.mark.slow
def test_the_greedy_bot_beats_two_random_ones():
    report = playtest(Khufu(), ["random", "greedy", "random"], 60, seed=1)
    assert report.wins[2] >= 38


@pytest.mark.slow
def test_greedy_bots_make_about_half_their_bids():
    report = playtest(Khufu(), ["greedy"] * 3, 20, seed=1)
    exact, bids = report.rates["exact bids"]
    assert bids == 3 * report.tallies["hands"] and exact > 0.42 * bids
    assert bids == sum(report.rates[f"exact bids of {n}"][1] for n in range(12))
