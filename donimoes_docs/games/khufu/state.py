"""A game of Khufu at one moment: what all can see, what is hidden, and what one seat sees."""

from typing import Literal, NamedTuple

from donimoes_docs.games.khufu.rules import SEATS, Auction, Ranking, Score, Stake
from donimoes_docs.tiles import Tile

DUMMY = 3

Tiles = tuple[Tile, ...]
Stage = Literal["auction", "bid", "premium", "tricks", "over"]


class Trick(NamedTuple):
    """`order` is the seat that each tile comes from."""

    order: tuple[int, ...]
    tiles: Tiles = ()

    def winner(self, ranking: Ranking) -> int:
        return self.order[self.tiles.index(ranking.best(self.tiles))]


class Table(NamedTuple):
    """What every seat can see of a hand. `turn` is the seat that decides, never the dummy."""

    players: int
    stage: Stage
    number: int
    leader: int
    turn: int
    totals: tuple[int, ...]
    ranking: Ranking
    trick: Trick
    auction: Auction | None = None
    stake: Stake | None = None
    taken: tuple[Trick, ...] = ()
    won: tuple[int, ...] = (0,) * len(SEATS)

    @property
    def playing(self) -> int:
        """The seat whose tile comes next in the trick."""
        return self.trick.order[len(self.trick.tiles)]

    def is_dummy(self, seat: int) -> bool:
        return seat > self.players

    def name(self, seat: int) -> str:
        return "the dummy" if self.is_dummy(seat) else f"seat {seat}"


class Finished(NamedTuple):
    """A hand that has been scored."""

    table: Table
    aside: tuple[Tiles, ...]
    scores: tuple[Score, ...]


class State(NamedTuple):
    """`aside` are the tiles bid, by seat. `unused` are those that were not dealt."""

    table: Table
    hands: tuple[Tiles, ...]
    aside: tuple[Tiles, ...]
    unused: Tiles
    history: tuple[Finished, ...] = ()


class View(NamedTuple):
    """A hand or a bid that the seat may not see is None."""

    seat: int
    table: Table
    hands: tuple[Tiles | None, ...]
    aside: tuple[Tiles | None, ...]
    sizes: tuple[int, ...]


def view_of(state: State, seat: int) -> View:
    table = state.table
    # Premiums are shown, and the dummy's hand is turned up, only once all bidding is over.
    open_hands, open_bids = {seat}, {seat}
    if table.stage == "over":
        open_hands = open_bids = set(SEATS)
    elif table.stage == "tricks":
        if table.is_dummy(DUMMY):
            open_hands.add(DUMMY)
        if table.stake:
            open_bids.add(table.stake.seat)
            if table.stake.kind == "reveal":
                open_hands.add(table.stake.seat)
    return View(
        seat,
        table,
        tuple([hand if s in open_hands else None for s, hand in enumerate(state.hands, 1)]),
        tuple([tiles if s in open_bids else None for s, tiles in enumerate(state.aside, 1)]),
        tuple(map(len, state.hands)),
    )
