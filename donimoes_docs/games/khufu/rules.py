"""Khufu's rules, each stated once for the game, its bot and its example blocks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from donimoes_docs.diagnostics import counted
from donimoes_docs.engine.game import Pass
from donimoes_docs.engine.playing.seats import left_of
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.games.khufu.moves import Call
from donimoes_docs.messages import listing
from donimoes_docs.tiles import Tile

SEATS = (1, 2, 3)
SUITS = ("big", "small")
TRICKS = 7
HIGHEST_BID = 11
HIGHEST_PRICE = 100
# What an exact bid earns, by how many seats were exact.
EXACT_POINTS = {1: 30, 2: 20, 3: 10}
PREMIUM_POINTS = {"declare": 30, "reveal": 60}


class Ranking(NamedTuple):
    """How tiles are read in one hand: `suits` is big or small, and `turned` names the trumps."""

    suits: str
    turned: Tile

    @property
    def trumps(self) -> int:
        return self.suit(self.turned)

    def suit(self, tile: Tile) -> int:
        return tile.high if self.suits == "big" else tile.low

    def value(self, tile: Tile) -> int:
        return tile.low if self.suits == "big" else tile.high

    def strength(self, tile: Tile, led: Tile) -> tuple[bool, bool, int]:
        """The strongest tile of a trick wins it."""
        suit = self.suit(tile)
        return suit == self.trumps, suit == self.suit(led), self.value(tile)

    def best(self, trick: Sequence[Tile]) -> Tile:
        return max(trick, key=lambda tile: self.strength(tile, trick[0]))

    def following(self, hand: Sequence[Tile], trick: Sequence[Tile]) -> list[Tile]:
        """The tiles of a hand that are in the suit that was led."""
        return [tile for tile in hand if self.suit(tile) == self.suit(trick[0])] if trick else []

    def playable(self, hand: Sequence[Tile], trick: Sequence[Tile]) -> Sequence[Tile]:
        return self.following(hand, trick) or hand

    def refuse(
        self, who: str, hand: Sequence[Tile], tile: Tile, trick: Sequence[Tile]
    ) -> Refusal | None:
        if tile not in hand:
            return Refusal(f"{who} does not hold the {tile}")
        if tile not in (playable := self.playable(hand, trick)):
            return Refusal(
                f"{self.suit(trick[0])}s were led, and with {self.suits} suits the {tile} is a "
                f"{self.suit(tile)}, so {who} must follow with the {listing(playable, 'or')}"
            )
        return None


def tricks_bid(tiles: Iterable[Tile]) -> int:
    return sum(tile.low for tile in tiles)


@dataclass(frozen=True)
class Auction:
    """`calls` are all that were made, and `standing` is `bidder`'s, the last that was no pass."""

    players: int
    to_call: int
    calls: tuple[tuple[int, Call | Pass], ...] = ()
    standing: Call | None = None
    bidder: int = 0
    passes: int = 0

    @property
    def is_over(self) -> bool:
        return self.passes == self.players

    @property
    def lowest_price(self) -> int:
        return self.standing.price + 1 if self.standing else 0

    def hear(self, call: Call | Pass) -> "Auction | Refusal":
        if self.is_over:
            return Refusal("the auction is already over: every seat has passed in a row")
        seat = self.to_call
        heard = replace(
            self, to_call=left_of(seat, self.players), calls=(*self.calls, (seat, call))
        )
        if isinstance(call, Pass):
            if self.standing is None:
                return Refusal(f"seat {seat} opens the auction and may not pass, but 0 will do")
            return replace(heard, passes=self.passes + 1)
        if call.price < self.lowest_price:
            return Refusal(f"{call} does not top {self.standing}")
        if call.price > HIGHEST_PRICE:
            return Refusal(f"{call} is over the limit of {HIGHEST_PRICE}")
        return replace(heard, standing=call, bidder=seat, passes=0)

    def payment_to(self, seat: int) -> int:
        return self.standing.price if self.standing and seat != self.bidder else 0


class Stake(NamedTuple):
    """The premium that stands."""

    seat: int
    kind: str


def premiums_over(stake: Stake | None) -> list[str]:
    """Only a reveal displaces a declare, and nothing displaces a reveal."""
    standing = PREMIUM_POINTS[stake.kind] if stake else 0
    return [kind for kind, points in PREMIUM_POINTS.items() if points > standing]


class Score(NamedTuple):
    """One seat's points for one hand, by where they came from."""

    tricks: int
    exact: int = 0
    premium: int = 0
    auction: int = 0

    @property
    def total(self) -> int:
        return sum(self)

    def __str__(self) -> str:
        extras = {"exact bid": self.exact, "premium": self.premium, "auction": self.auction}
        more = "".join(f" + {points} for the {name}" for name, points in extras.items() if points)
        return counted(self.tricks, "trick") + more


def score_hand(
    bids: Sequence[int], tricks: Sequence[int], stake: Stake | None, auction: Auction | None
) -> tuple[Score, ...]:
    """`bids` is empty in the game without bidding."""
    exact = [seat for seat, bid in enumerate(bids, 1) if bid == tricks[seat - 1]]

    def premium(seat: int) -> int:
        if stake is None:
            return 0
        is_paid = seat == stake.seat if stake.seat in exact else seat != stake.seat
        return PREMIUM_POINTS[stake.kind] if is_paid else 0

    return tuple(
        Score(
            tricks[seat - 1],
            EXACT_POINTS[len(exact)] if seat in exact else 0,
            premium(seat),
            auction.payment_to(seat) if auction else 0,
        )
        for seat in SEATS
    )
