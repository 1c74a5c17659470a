"""A whole game of Khufu: the deal, the auction, bids, premiums, seven tricks and the score."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import ClassVar

from donimoes_docs.engine.game import Option, Pass, Result
from donimoes_docs.engine.playing.seats import game_winner, left_of, with_seat
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.games.khufu import bot, report, rules, screen
from donimoes_docs.games.khufu.moves import (
    HIGHEST,
    Bid,
    Call,
    Move,
    Play,
    Premium,
    highest_first,
    read_move,
)
from donimoes_docs.games.khufu.rules import SEATS, TRICKS, Auction, Ranking, Stake
from donimoes_docs.games.khufu.state import DUMMY, Finished, State, Table, Trick, View, view_of
from donimoes_docs.tiles import Tile, full_set

_EXPECTED = {
    "auction": "this is the auction: call `big N` or `small N`, or `pass`",
    "bid": "it is time to bid: lay two tiles aside, as in `bid 52 40`",
    "premium": "this is the round of premiums: `declare`, `reveal` or `pass`",
    "tricks": "a trick is being played: name one tile",
    "over": "the game is over",
}


@dataclass(frozen=True)
class Khufu:
    OPTIONS: ClassVar = (
        Option("players", 3, "With two, seat 3 is a dummy.", (2, 3)),
        Option(
            "bidding",
            "full",
            "For learning: none scores only tricks, and tricks has no auction.",
            ("none", "tricks", "full"),
        ),
        Option("target", 100, "The score that ends the game.", range(1, 1001)),
    )

    players: int = 3
    bidding: str = "full"
    target: int = 100

    @property
    def seats(self) -> int:
        return self.players

    def start(self, rng: Random) -> State:
        return self._deal(self._flip_for_lead(rng), (0,) * len(SEATS), (), rng)

    def to_move(self, state: State) -> int | None:
        return None if state.table.stage == "over" else state.table.turn

    def moves(self, state: State) -> Sequence[Move]:
        table = state.table
        if table.stage == "tricks":
            hand = state.hands[table.playing - 1]
            return [Play(tile) for tile in table.ranking.playable(hand, table.trick.tiles)]
        if table.stage == "auction" and table.auction:
            prices = range(table.auction.lowest_price, rules.HIGHEST_PRICE + 1)
            calls = [Call(suits, price) for suits in rules.SUITS for price in prices]
            return [*calls, Pass()] if table.auction.standing else calls
        if table.stage == "bid":
            return [Bid.of(*pair) for pair in combinations(state.hands[table.turn - 1], 2)]
        if table.stage == "premium":
            return [*map(Premium, rules.premiums_over(table.stake)), Pass()]
        return []

    def parse(self, text: str) -> Move | Refusal:
        return read_move(text)

    def play(self, state: State, move: Move, rng: Random) -> State | Refusal:
        table = state.table
        if table.stage == "tricks" and isinstance(move, Play):
            return self._play_tile(state, move.tile, rng)
        if table.stage == "auction" and table.auction and isinstance(move, Call | Pass):
            return self._call(state, table.auction, move)
        if table.stage == "bid" and isinstance(move, Bid):
            return self._bid(state, move)
        if table.stage == "premium" and isinstance(move, Premium | Pass):
            return self._stake(state, move)
        return Refusal(_EXPECTED[table.stage])

    def view(self, state: State, seat: int) -> View:
        return view_of(state, seat)

    def show(self, view: View) -> str:
        return screen.show(view, self.target)

    def announce(self, before: State, move: Move, after: State) -> str:
        return screen.announce(before, move, after)

    def greedy(self, view: View, moves: Sequence[Move], rng: Random) -> Move:
        return bot.choose(view, moves)

    def result(self, state: State) -> Result:
        return report.result(state, self.target)

    def _flip_for_lead(self, rng: Random) -> int:
        seats = SEATS[: self.players]
        while len(seats) > 1:
            pips = [tile.pips for tile in rng.sample(full_set(HIGHEST), len(seats))]
            seats = tuple(s for s, count in zip(seats, pips, strict=True) if count == max(pips))
        return seats[0]

    def _deal(
        self, leader: int, totals: tuple[int, ...], history: tuple[Finished, ...], rng: Random
    ) -> State:
        turned, *tiles = rng.sample(whole := full_set(HIGHEST), len(whole))
        size = TRICKS if self.bidding == "none" else TRICKS + 2
        hands = [tiles[size * index : size * (index + 1)] for index in range(len(SEATS))]
        aside: list[tuple[Tile, ...]] = [()] * len(SEATS)
        if self.players < DUMMY:
            aside[-1], hands[-1] = tuple(hands[-1][TRICKS:]), hands[-1][:TRICKS]
        opener = left_of(leader, self.players)
        table = Table(
            players=self.players,
            stage="bid",
            number=len(history) + 1,
            leader=leader,
            turn=opener,
            totals=totals,
            ranking=Ranking("big", turned),
            trick=Trick(self._order(leader, leader)),
        )
        if self.bidding == "none":
            table = table._replace(stage="tricks", turn=leader)
        elif self.bidding == "full":
            table = table._replace(stage="auction", auction=Auction(self.players, opener))
        held = tuple(map(highest_first, hands))
        return State(table, held, tuple(aside), tuple(tiles[size * len(SEATS) :]), history)

    def _order(self, leader: int, runner: int) -> tuple[int, ...]:
        """Who plays to a trick. With a dummy, `runner` plays both the first tile and the third."""
        second = left_of(runner, self.players)
        if self.players == len(SEATS):
            return leader, second, left_of(second, self.players)
        return (DUMMY, second, runner) if leader == DUMMY else (leader, second, DUMMY)

    def _call(self, state: State, so_far: Auction, call: Call | Pass) -> State | Refusal:
        auction = so_far.hear(call)
        if isinstance(auction, Refusal):
            return auction
        table = state.table._replace(auction=auction, turn=auction.to_call)
        if auction.is_over and auction.standing:
            ranking = table.ranking._replace(suits=auction.standing.suits)
            opener = left_of(table.leader, self.players)
            table = table._replace(stage="bid", turn=opener, ranking=ranking)
        return state._replace(table=table)

    def _bid(self, state: State, bid: Bid) -> State | Refusal:
        table, seat = state.table, state.table.turn
        hand = state.hands[seat - 1]
        if len(bid.tiles) != 2 or bid.tiles[0] == bid.tiles[1]:
            return Refusal("a bid is two different tiles")
        if missing := [tile for tile in bid.tiles if tile not in hand]:
            return Refusal(f"seat {seat} does not hold the {missing[0]}")
        return state._replace(
            table=table._replace(
                stage="premium" if seat == table.leader else "bid", turn=left_of(seat, self.players)
            ),
            hands=with_seat(state.hands, seat, tuple(t for t in hand if t not in bid.tiles)),
            aside=with_seat(state.aside, seat, bid.tiles),
        )

    def _stake(self, state: State, move: Premium | Pass) -> State | Refusal:
        table = state.table
        if isinstance(move, Premium):
            if move.kind not in rules.premiums_over(table.stake):
                return Refusal("a declare already stands, and only a reveal displaces it")
            table = table._replace(stake=Stake(table.turn, move.kind))
        if table.turn == table.leader or not rules.premiums_over(table.stake):
            return state._replace(table=table._replace(stage="tricks", turn=table.leader))
        return state._replace(table=table._replace(turn=left_of(table.turn, self.players)))

    def _play_tile(self, state: State, tile: Tile, rng: Random) -> State | Refusal:
        table, seat = state.table, state.table.playing
        hand = state.hands[seat - 1]
        if refusal := table.ranking.refuse(table.name(seat), hand, tile, table.trick.tiles):
            return refusal
        hands = with_seat(state.hands, seat, tuple([held for held in hand if held != tile]))
        trick = Trick(table.trick.order, (*table.trick.tiles, tile))
        if len(trick.tiles) < len(SEATS):
            table = table._replace(trick=trick, turn=left_of(table.turn, self.players))
            return state._replace(table=table, hands=hands)
        winner = trick.winner(table.ranking)
        runner = table.turn if table.is_dummy(winner) else winner
        table = table._replace(
            turn=runner,
            trick=Trick(self._order(winner, runner)),
            taken=(*table.taken, trick),
            won=with_seat(table.won, winner, table.won[winner - 1] + 1),
        )
        state = state._replace(table=table, hands=hands)
        return self._score(state, rng) if len(table.taken) == TRICKS else state

    def _score(self, state: State, rng: Random) -> State:
        table = state.table
        bids = [rules.tricks_bid(tiles) for tiles in state.aside if tiles]
        scores = rules.score_hand(bids, table.won, table.stake, table.auction)
        totals = tuple(old + new.total for old, new in zip(table.totals, scores, strict=True))
        table = table._replace(stage="over", totals=totals)
        history = (*state.history, Finished(table, state.aside, scores))
        if game_winner(totals, self.target):
            return state._replace(table=table, history=history)
        return self._deal(left_of(table.leader, self.players), totals, history, rng)
