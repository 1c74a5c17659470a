"""A hand of Khufu as it stands: its suits, calls and bids, and what they score."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from donimoes_docs.engine.game.tricks import Suit
from donimoes_docs.gamekit import Message, Move, Ranking, Table, Tile, Trick, in_context

SEATS = (1, 2, 3)
DUMMY = 3
HIGHEST = 6
TRICKS = 7
HIGHEST_BID = 11
HIGHEST_PRICE = 100
SIZES = {"big": in_context("suits", "big"), "small": in_context("suits", "small")}
PREMIUMS = {"declare": in_context("premium", "declare"), "reveal": in_context("premium", "reveal")}
# What an exact bid earns, by how many seats were exact.
EXACT_POINTS = {1: 30, 2: 20, 3: 10}
PREMIUM_POINTS = {"declare": 30, "reveal": 60}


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


def highest_first(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    return tuple(sorted(tiles, key=lambda tile: (tile.high, tile.low), reverse=True))


def bid_of(*tiles: Tile) -> Move:
    return Move("bid", *highest_first(tiles))


def tricks_bid(tiles: Iterable[Tile]) -> int:
    return sum(tile.low for tile in tiles)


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
