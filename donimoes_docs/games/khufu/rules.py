"""The rules of Khufu, by Don Kirkby, after David Parlett's Ninety-Nine."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import ClassVar, Literal, NamedTuple

from donimoes_docs.engine.game.dealer import Dealer
from donimoes_docs.engine.game.game import Game, Option
from donimoes_docs.engine.game.moves import PASS, Move, read_move
from donimoes_docs.engine.game.seats import game_winner, left_of, with_seat
from donimoes_docs.engine.game.table import FACE_DOWN, Table
from donimoes_docs.engine.game.tricks import Ranking, Suit, Trick
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, in_context
from donimoes_docs.tiles import Tile, full_set

SEATS = (1, 2, 3)
DUMMY = 3
HIGHEST = 6
TRICKS = 7
HIGHEST_BID = 11
HIGHEST_PRICE = 100
SIZES = {"big": in_context("suits", "big"), "small": in_context("suits", "small")}
# What an exact bid earns, by how many seats were exact.
EXACT_POINTS = {1: 30, 2: 20, 3: 10}
PREMIUM_POINTS = {"declare": 30, "reveal": 60}

_CALLS = [[Move(size, price) for price in range(HIGHEST_PRICE + 1)] for size in SIZES]
_EXPECTED = {
    "auction": Message("this is the auction: call `big N` or `small N`, or `pass`"),
    "bid": Message("it is time to bid: lay two tiles aside, as in `bid 52 40`"),
    "premium": Message("this is the round of premiums: `declare`, `reveal` or `pass`"),
    "tricks": Message("a trick is being played: name one tile"),
}


@dataclass(frozen=True)
class Suits(Ranking):
    """`size` is big or small, and the suit of the tile that is `turned` up is trump."""

    size: str
    turned: Tile

    @cached_property
    def trumps(self) -> int:
        return self.suit(self.turned)

    def suit(self, tile: Tile) -> int:
        return tile.high if self.size == "big" else tile.low

    def value(self, tile: Tile, suit: Suit | None = None) -> int:
        return tile.low if self.size == "big" else tile.high

    def why_not(self, tile: Tile, suit: Suit) -> str:
        size, own = SIZES[self.size], self.suit(tile)
        return Message("with {size} suits the {tile} is a {suit}", size=size, tile=tile, suit=own)


class Call(NamedTuple):
    """The seat offers `price` points to each other seat, to choose the size of the suits."""

    seat: int
    size: str
    price: int

    @property
    def shown(self) -> Message:
        return Message("{size} {price}", size=SIZES[self.size], price=self.price)


class Premium(NamedTuple):
    seat: int
    kind: str


@dataclass(frozen=True)
class KhufuTable(Table[Tile]):
    """`call` and `premium` are those that stand. `aside` and `won` are by seat.

    The `turn` is never the dummy's, even when the trick's next tile is.
    """

    leader: int
    stage: Literal["auction", "bid", "premium", "tricks"]
    suits: Suits
    trick: Trick
    aside: tuple[tuple[Tile, ...], ...] = ((), (), ())
    call: Call | None = None
    passes: int = 0
    premium: Premium | None = None
    taken: tuple[Trick, ...] = ()
    won: tuple[int, ...] = (0, 0, 0)

    @property
    def lowest_price(self) -> int:
        return self.call.price + 1 if self.call else 0

    @property
    def bids(self) -> list[int]:
        """There are none in the first learning game."""
        return [tricks_bid(tiles) for tiles in self.aside if tiles]


class Rules(Game[KhufuTable]):
    NOTATION = ("big|small NUMBER", "pass", "bid TILE TILE", "declare", "reveal", "TILE")

    LABELS: ClassVar = {
        **SIZES,
        "declare": in_context("premium", "declare"),
        "reveal": in_context("premium", "reveal"),
        "pass": in_context("auction", "pass"),
        "bidding": in_context("Khufu", "bidding"),
        "none": in_context("Khufu", "none"),
        "tricks": in_context("Khufu", "tricks"),
        "full": in_context("Khufu", "full"),
    }
    players = Option(3, Message("With two, seat 3 is a dummy."), (2, 3))
    bidding = Option(
        "full",
        Message("For learning: none scores only tricks, and tricks has no auction."),
        ("none", "tricks", "full"),
    )
    target = Option(100, Message("The score that ends the game."), range(1, 1001))

    def deal(self, dealer: Dealer[KhufuTable]) -> KhufuTable:
        earlier = dealer.earlier
        leader = dealer.first(self._left_of(earlier[-1].leader) if earlier else dealer.lot())
        suits = Suits("big", dealer.choose("trump", full_set(HIGHEST)))
        rest = [tile for tile in full_set(HIGHEST) if tile != suits.turned]
        size = TRICKS if self.bidding == "none" else TRICKS + 2
        hands, unused = dealer.deal(rest, size, seats=len(SEATS), whole=True)
        # The last two tiles dealt to the dummy are its bid.
        dummy_bid = hands[-1][TRICKS:] if self.players < DUMMY else ()
        hands = tuple(highest_first(t for t in hand if t not in dummy_bid) for hand in hands)
        trick, aside = self._trick(suits, leader, leader), ((), (), dummy_bid)
        table = KhufuTable(hands, unused, leader, (0, 0, 0), leader, "tricks", suits, trick, aside)
        if self.bidding == "none":
            return table
        turn = self._left_of(leader)
        return replace(table, stage="auction" if self.bidding == "full" else "bid", turn=turn)

    def moves(self, table: KhufuTable) -> Sequence[Move]:
        match table.stage:
            case "auction":
                calls = [call for of_size in _CALLS for call in of_size[table.lowest_price :]]
                return [*calls, PASS] if table.call else calls
            case "bid":
                return [bid_of(*pair) for pair in combinations(table.hand, 2)]
            case "premium":
                return [*map(Move, _premiums_over(table.premium)), PASS]
            case "tricks":
                return list(map(Move, table.trick.playable(table.hands[table.trick.next_seat - 1])))

    def play(self, table: KhufuTable, move: Move) -> KhufuTable | Refusal:
        match table.stage, move:
            case "auction", ("big" | "small" as size, int(price)):
                return self._call(table, Call(table.seat, str(size), price))
            case "auction", ("pass",):
                return self._pass_in_auction(table)
            case "bid", ("bid", Tile() as one, Tile() as other):
                return self._bid(table, one, other)
            case "premium", ("declare" | "reveal" | "pass" as kind,):
                return self._premium(table, str(kind))
            case "tricks", (Tile() as tile,):
                return self._play_tile(table, tile)
        return Refusal(_EXPECTED[table.stage])

    def view(self, table: KhufuTable, seat: int) -> KhufuTable:
        if table.turn is None:
            return table.showing(*SEATS)
        hands, bids = [seat], [seat]
        # A premium is shown, and the dummy's hand is turned up, only once all bidding is over.
        if table.stage == "tricks":
            hands += SEATS[self.players :]
            if premium := table.premium:
                bids += [premium.seat]
                hands += [premium.seat] if premium.kind == "reveal" else []
        aside = tuple(
            tiles if each in bids else (FACE_DOWN,) * len(tiles)
            for each, tiles in enumerate(table.aside, 1)
        )
        return replace(table.showing(*hands), aside=aside)

    def winners(self, totals: Sequence[int], hands: Sequence[KhufuTable]) -> Sequence[int]:
        return game_winner(totals, self.target)

    def parse(self, text: str) -> Move | Refusal:
        """`big3` is a call too, and a bid may be just its tiles, in either order."""
        text = re.sub("(?i)(big|small)(?=[0-9])", r"\1 ", text)
        match read_move(text, ["bid TILE TILE", "TILE TILE"]), text.lower().split():
            case (*_, Tile() as one, Tile() as other), _:
                return bid_of(one, other)
            case _, ["bid", *_]:
                return Refusal(Message("a bid is the two tiles that you lay aside: `bid 52 40`"))
        return super().parse(text)

    def _left_of(self, seat: int) -> int:
        return left_of(seat, self.players)

    def _call(self, table: KhufuTable, call: Call) -> KhufuTable | Refusal:
        if table.call and call.price <= table.call.price:
            last = table.call.shown
            return Refusal(Message("{call} does not top {last}", call=call.shown, last=last))
        if call.price > HIGHEST_PRICE:
            return Refusal(
                Message("{call} is over the limit of {most}", call=call.shown, most=HIGHEST_PRICE)
            )
        return replace(table, call=call, passes=0, turn=self._left_of(table.seat))

    def _pass_in_auction(self, table: KhufuTable) -> KhufuTable | Refusal:
        seat = table.seat
        if table.call is None:
            return Refusal(
                Message("seat {seat} opens the auction and may not pass, but 0 will do", seat=seat)
            )
        if table.passes + 1 < self.players:
            return replace(table, passes=table.passes + 1, turn=self._left_of(seat))
        suits = replace(table.suits, size=table.call.size)
        trick, turn = table.trick._replace(ranking=suits), self._left_of(table.leader)
        paid = tuple(score.auction for score in scores(table))
        return replace(table, stage="bid", suits=suits, trick=trick, turn=turn, points=paid)

    def _bid(self, table: KhufuTable, one: Tile, other: Tile) -> KhufuTable | Refusal:
        if one == other:
            return Refusal(Message("a bid is two different tiles"))
        after = table.without(one)
        after = after if isinstance(after, Refusal) else after.without(other)
        if isinstance(after, Refusal):
            return after
        return replace(
            after,
            aside=with_seat(table.aside, table.seat, (one, other)),
            stage="premium" if table.seat == table.leader else "bid",
            turn=self._left_of(table.seat),
        )

    def _premium(self, table: KhufuTable, kind: str) -> KhufuTable | Refusal:
        if kind in _premiums_over(table.premium):
            table = replace(table, premium=Premium(table.seat, kind))
        elif kind != "pass":
            return Refusal(Message("a declare already stands, and only a reveal displaces it"))
        if table.seat == table.leader or not _premiums_over(table.premium):
            return replace(table, stage="tricks", turn=table.leader)
        return replace(table, turn=self._left_of(table.seat))

    def _trick(self, suits: Suits, leader: int, runner: int) -> Trick:
        """With a dummy, `runner` plays both the first tile and the third."""
        if self.players == len(SEATS):
            return Trick.clockwise(suits, leader, self.players)
        return Trick(suits, (leader, self._left_of(runner), runner if leader == DUMMY else DUMMY))

    def _play_tile(self, table: KhufuTable, tile: Tile) -> KhufuTable | Refusal:
        seat = table.trick.next_seat
        hand = table.hands[seat - 1]
        trick = table.trick.play(tile, hand)
        if isinstance(trick, Refusal):
            return trick
        hands = with_seat(table.hands, seat, tuple(held for held in hand if held != tile))
        if not trick.is_complete:
            return replace(table, hands=hands, trick=trick, turn=self._left_of(table.seat))
        winner = trick.winner
        runner = winner if winner <= self.players else table.seat
        table = replace(
            table,
            hands=hands,
            turn=runner,
            trick=self._trick(table.suits, winner, runner),
            taken=(*table.taken, trick),
            won=with_seat(table.won, winner, table.won[winner - 1] + 1),
        )
        if len(table.taken) < TRICKS:
            return table
        return replace(table, points=tuple(map(sum, scores(table)))).ended()


def highest_first(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    return tuple(sorted(tiles, key=lambda tile: (tile.high, tile.low), reverse=True))


def bid_of(*tiles: Tile) -> Move:
    return Move("bid", *highest_first(tiles))


def tricks_bid(tiles: Iterable[Tile]) -> int:
    return sum(tile.low for tile in tiles)


def _premiums_over(standing: Premium | None) -> list[str]:
    """Only a reveal displaces a declare, and nothing displaces a reveal."""
    to_beat = PREMIUM_POINTS[standing.kind] if standing else 0
    return [kind for kind, points in PREMIUM_POINTS.items() if points > to_beat]


class Score(NamedTuple):
    """One seat's points for one hand, by where they came from."""

    tricks: int
    exact: int
    premium: int
    auction: int


def scores(table: KhufuTable) -> list[Score]:
    exact = [seat for seat, bid in enumerate(table.bids, 1) if bid == table.won[seat - 1]]
    call, premium = table.call, table.premium

    def of_premium(seat: int) -> int:
        if premium is None:
            return 0
        is_paid = seat == premium.seat if premium.seat in exact else seat != premium.seat
        return PREMIUM_POINTS[premium.kind] if is_paid else 0

    return [
        Score(
            table.won[seat - 1],
            EXACT_POINTS[len(exact)] if seat in exact else 0,
            of_premium(seat),
            call.price if call and seat != call.seat else 0,
        )
        for seat in SEATS
    ]
