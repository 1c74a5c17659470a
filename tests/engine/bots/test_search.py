from dataclasses import dataclass, replace
from itertools import islice
from random import Random

import pytest

from donimoes_docs.engine.bots.choice import bot_move
from donimoes_docs.engine.bots.redeal import redeals
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.game.table import FACE_DOWN, Pile
from donimoes_docs.engine.game.tile_count import tiles_in
from donimoes_docs.gamekit import Board, Game, Move, Table, Tile, full_set
from donimoes_docs.games import GAMES
from donimoes_docs.plugins.registry import Catalogue


def late_choice(game, seed=1):
    """A position with several moves, some way before the end of a hand."""
    match, rng, positions = Match.begin(game, seed), Random(seed), []
    while match.table.turn:
        positions += [match] * (len(match.legal_moves()) > 1)
        match = match.playing(bot_move(match, "greedy", rng))
    return positions[-6]


def with_secrets_shuffled(match, rng):
    table, view = match.table, match.game.view(match.table, match.table.seat)
    hidden = [seat for seat, hand in enumerate(view.hands) if FACE_DOWN in hand]
    piles = {k: v.order[v.taken :] for k, v in vars(table).items() if isinstance(v, Pile)}
    things = [*piles.pop("boneyard"), *(each for seat in hidden for each in table.hands[seat])]
    rng.shuffle(things)
    hands = tuple(
        tuple(things.pop() for _ in hand) if seat in hidden else hand
        for seat, hand in enumerate(table.hands)
    )
    piles = {name: Pile(rng.sample(pile, len(pile))) for name, pile in piles.items()}
    other = table.but(hands=hands, boneyard=Pile(tuple(things)), **piles)
    assert other != table and match.game.view(other, table.seat) == view
    return replace(match, table=other, dealer=None)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_neither_its_choice_nor_its_thinking_depends_on_what_it_cannot_see(name, monkeypatch):
    monkeypatch.setattr("donimoes_docs.engine.bots.search._MOST_DEALS", 2)
    game = Catalogue.of().games.load(name)()
    match, play = late_choice(game), game.play

    def thinking(match):
        tried = []
        game.play = lambda table, move: tried.append((table, move)) or play(table, move)
        return bot_move(match, "search", Random()), tried

    choice, tried = thinking(match)
    assert len(tried) > 8
    assert thinking(with_secrets_shuffled(match, Random(1))) == (choice, tried)


@pytest.mark.parametrize("name", GAMES)
def test_a_redeal_looks_the_same_and_has_the_whole_set(name):
    game = Catalogue.of().games.load(name)()
    table = late_choice(game).table
    view = game.view(table, table.seat)
    deals = list(islice(redeals(game, view, Random(1)), 4))
    for deal in deals:
        assert game.view(deal, table.seat) == view
        assert tiles_in(deal) == tiles_in(table) and "FaceDown" not in repr(deal)
    assert deals.count(deals[0]) < 4


@dataclass(frozen=True)
class SecretTable(Table):
    board: Board = None
    dice: Pile = None
    goals: tuple = ()


class Secrets(Game):
    """It hides twin tiles in hands, tiles on a board, throws to come, and each seat's goal."""

    def deal(self, dealer):
        board, rest = dealer.cover(Board(2, 2), full_set(3), face_down=True)
        hands, boneyard = dealer.deal(rest * 2, 3)
        goals = tuple(dealer.choose(key, "abcdef") for key in ("one", "two"))
        dice = dealer.tosses("dice", range(1, 7), 5)
        return SecretTable(hands, boneyard, 1, (0, 0), board, dice, goals)

    def view(self, table, seat):
        goals = tuple(goal if n == seat else None for n, goal in enumerate(table.goals, 1))
        return super().view(table, seat).but(goals=goals)


def test_every_kind_of_secret_is_dealt_afresh():
    game = Secrets()
    view = game.view(Match.begin(game, 1).table, 1)
    deals = list(islice(redeals(game, view, Random(1)), 10))
    for deal in deals:
        assert game.view(deal, 1) == view and None not in deal.goals
        assert all(laid.tile in full_set(3) for laid in deal.board.tiles)
        assert set(deal.dice.order) <= set(range(1, 7)) and FACE_DOWN not in deal.hands[1]
    for part in "hands", "board", "dice", "goals":
        assert len({getattr(deal, part) for deal in deals}) > 1


class Bait(Game):
    """Seat 1 may take a point, but then seat 2 takes five."""

    def deal(self, dealer):
        return Table(*dealer.deal(full_set(2), 1), 1, (0, 0))

    def moves(self, table):
        return [Move("take"), Move("wait")] if table.turn == 1 else [Move("reply")]

    def play(self, table, move):
        if table.turn == 1:
            return table.scoring(1, int(move == Move("take"))).next_turn()
        return self.ending(table.scoring(2, 5 * table.points[0]))

    def ending(self, table):
        return table.ended()


@pytest.mark.parametrize(
    ("rules", "best"),
    [
        ({}, "wait"),
        ({"LOWEST_WINS": True}, "take"),
        ({"SIDES": [(1, 2)], "winners": lambda *_: ()}, "take"),
        ({"ending": lambda _, table: table.won_by(1 if table.points[0] else 2)}, "take"),
        ({"ending": lambda _, table: table.won_by(*[1, 2] * (not table.points[0]))}, "wait"),
        ({"winners": lambda _, totals, hands: [1 if totals[0] else 2]}, "take"),
    ],
)
def test_it_looks_ahead_to_whatever_wins(rules, best):
    worst = Move("take" if best == "wait" else "wait")
    game = type("Variant", (Bait,), {"greedy": lambda *_: worst, **rules})()
    assert bot_move(Match.begin(game, 1), "search", Random(1)) == Move(best)


def test_it_plays_as_greedy_does_if_the_rules_cannot_play_an_imagined_table():
    class Fussy(Bait):
        def ending(self, table):
            raise KeyError(Tile(0, 0))

    assert bot_move(Match.begin(Fussy(), 1), "search", Random(1)) == Move("take")
