from dataclasses import dataclass
from random import Random

import pytest

from donimoes_docs.engine.bots.best_play import WIN, BestPlay, TooLarge, Unsearchable, sides_of
from donimoes_docs.engine.game.match import Match
from donimoes_docs.gamekit import PASS, Game, Move, Table, built_in
from donimoes_docs.games.all_fives import AllFives
from donimoes_docs.games.chickenfoot import Chickenfoot
from donimoes_docs.games.draw.game import Draw
from donimoes_docs.games.forty_two import FortyTwo
from donimoes_docs.games.khufu.game import Khufu
from donimoes_docs.games.mexican_train import MexicanTrain


@dataclass(frozen=True)
class Heap(Table):
    left: int = 0


class Takeaway(Game):
    """Many orders of moves meet in one position, and a seat may move twice running."""

    def deal(self, dealer):
        hands, boneyard = dealer.deal([], 0)
        return Heap(hands, boneyard, 1, (0, 0), dealer.choose("left", range(6, 11)))

    def moves(self, table):
        return [Move(count) for count in (1, 2, 3) if count <= table.left]

    def play(self, table, move):
        left = table.left - move[0]
        after = table.but(left=left).scoring(table.seat, left * move[0] % 3)
        return after.ended() if not left else after if left % 4 == 1 else after.next_turn()


class Nim(Takeaway):
    def play(self, table, move):
        after = table.but(left=table.left - move[0])
        return after.next_turn() if after.left else after.won_by(table.seat)


class LastTrickCounts(built_in("forty-two")):
    """Forty-two's short cut would be wrong here."""

    def play(self, table, move):
        after = super().play(table, move)
        if after.turn:
            return after
        winner = after.taken[-1].winner
        return after.scoring(winner, 50).scoring((winner + 1) % 4 + 1, 50)


def minimax(game, table, side):
    if table.turn is None:
        if table.declared_winners is not None:
            return WIN if side[0] in table.declared_winners else -WIN
        other = next(seat for seat in (1, 2) if seat not in side)
        margin = table.points[side[0] - 1] - table.points[other - 1]
        return -margin if game.LOWEST_WINS else margin
    margins = [minimax(game, game.play(table, move), side) for move in game.moves(table)]
    return max(margins) if table.turn in side else min(margins)


def near_the_end(game, seed, moves_left):
    match, rng = Match.begin(game, seed), Random(seed)
    while match.table.turn:
        match = match.playing(rng.choice(match.legal_moves()))
    return match.past[-moves_left:][0][0]


@pytest.mark.parametrize(
    ("game", "moves_left"),
    [
        (Takeaway(), 9),
        (Nim(), 9),
        (FortyTwo(), 11),
        (FortyTwo(scoring="points"), 11),
        (LastTrickCounts(scoring="points"), 10),
        (Draw(no_draw=True, scoring="fives"), 7),
        (AllFives(hand_size=14), 3),
        (Khufu(players=2), 8),
        (MexicanTrain(players=2, set=6, hand_size=13), 5),
        (Chickenfoot(players=2, set=6, hand_size=13), 5),
    ],
    ids=lambda each: type(each).__name__,
)
def test_the_search_agrees_with_plain_minimax(game, moves_left):
    for seed in range(6):
        table = near_the_end(game, seed, moves_left)
        search = BestPlay(game, table.seat)
        for _, after in search.successors(table):
            margin = minimax(game, after, search.side)
            assert search.margin(after) == margin
            for _, later in search.line(after, margin):
                assert minimax(game, later, search.side) == margin


@pytest.mark.slow
@pytest.mark.parametrize("scoring", ["marks", "points"])
def test_five_tricks_of_forty_two_fit(scoring):
    game = FortyTwo(scoring=scoring)
    for seed in range(2):
        table = near_the_end(game, seed, 20)
        search = BestPlay(game, table.seat, 100_000)
        assert search.margin(table) == max(search.margin(t) for _, t in search.successors(table))


def test_forty_twos_short_cut_changes_no_margin():
    quick, plain = FortyTwo(scoring="points"), built_in("forty-two")(scoring="points")
    for seed in range(3):
        table = near_the_end(quick, seed, 14)
        assert BestPlay(quick, 1).margin(table) == BestPlay(plain, 1).margin(table)


def test_a_seat_with_no_partner_is_a_side():
    assert sides_of(FortyTwo()) == [(1, 3), (2, 4)]
    assert sides_of(Draw(players=3)) == [(1,), (2,), (3,)]


def searched(game, **limit):
    return BestPlay(game, 1, **limit).margin(Match.begin(game, 0).table)


def test_it_stops_at_its_limit():
    with pytest.raises(TooLarge, match="more than 5 positions"):
        searched(Takeaway(), most=5)


def test_a_hand_that_can_go_on_for_ever_is_refused():
    class Endless(Takeaway):
        def moves(self, table):
            return [PASS]

        def play(self, table, move):
            return table.next_turn()

    with pytest.raises(TooLarge, match="more than 300 moves"):
        searched(Endless())


def test_partners_must_share_a_score():
    class Apart(Takeaway):
        players, SIDES = 4, ((1, 3), (2, 4))

        def deal(self, dealer):
            return super().deal(dealer).but(points=(100, 0, 0, 0))

    with pytest.raises(Unsearchable, match="seats 1 and 3 are partners"):
        searched(Apart())


def test_a_play_that_changes_its_table_is_caught():
    @dataclass(frozen=True)
    class Logged(Heap):
        log: object = None

    class Careless(Takeaway):
        def deal(self, dealer):
            return Logged(*dealer.deal([], 0), 1, (0, 0), 5, [])

        def play(self, table, move):
            table.log.append(move)
            return super().play(table, move)

    with pytest.raises(TypeError, match="changed the table"):
        searched(Careless())
