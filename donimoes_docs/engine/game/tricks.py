"""Tricks: follow suit if you can, and the highest trump wins, or else the highest of the suit led.

A game says what its suits are in a Ranking.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from donimoes_docs.diagram.drawing.scene import Scene, in_rows
from donimoes_docs.engine.game.pictures.scene_parts import tile_row, titled
from donimoes_docs.engine.game.seats import seat_name
from donimoes_docs.engine.game.table import not_held
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, in_context, listing
from donimoes_docs.tiles import Tile

# A number, or a name such as `Message("doubles")`.
Suit = int | str


class Ranking:
    """How tiles are read in one hand. A game writes `suit` and `value`, in a frozen dataclass."""

    @property
    def trumps(self) -> Suit | None:
        return None

    def suit(self, tile: Tile) -> Suit:
        """The one that it calls for when it is led."""
        raise NotImplementedError

    def value(self, tile: Tile, suit: Suit) -> int:
        """Its rank in a suit that it belongs to. The highest wins."""
        raise NotImplementedError

    def belongs(self, tile: Tile, suit: Suit) -> bool:
        """A game in which a tile has two suits says so here."""
        return self.suit(tile) == suit

    def why_not(self, tile: Tile, suit: Suit) -> str:
        """Why it does not belong to that suit, as part of a refusal."""
        return Message("the {tile} is not one of them", tile=tile)

    def strength(self, tile: Tile, led: Suit) -> tuple[int, int]:
        """2 for a trump, 1 for the suit led or else 0, and then its value."""
        if (trumps := self.trumps) is not None and self.belongs(tile, trumps):
            return 2, self.value(tile, trumps)
        return (1, self.value(tile, led)) if self.belongs(tile, led) else (0, 0)


class Trick(NamedTuple):
    """`seats` are where its tiles come from, in order, and `tiles` are those played so far."""

    ranking: Ranking
    seats: tuple[int, ...]
    tiles: tuple[Tile, ...] = ()

    @classmethod
    def clockwise(cls, ranking: Ranking, leader: int, players: int) -> "Trick":
        return cls(ranking, (*range(leader, players + 1), *range(1, leader)))

    @property
    def is_complete(self) -> bool:
        return len(self.tiles) == len(self.seats)

    @property
    def next_seat(self) -> int:
        return self.seats[len(self.tiles)]

    @property
    def led(self) -> Suit:
        return self.ranking.suit(self.tiles[0])

    @property
    def best(self) -> Tile:
        """The tile that is winning."""
        led = self.led
        return max(self.tiles, key=lambda tile: self.ranking.strength(tile, led))

    @property
    def winner(self) -> int:
        return self.seats[self.tiles.index(self.best)]

    def playable(self, hand: Sequence[Tile]) -> Sequence[Tile]:
        if not self.tiles:
            return hand
        led = self.led
        return [tile for tile in hand if self.ranking.belongs(tile, led)] or hand

    def prompt(self, hand: Sequence[Tile]) -> str:
        """What the next seat is to do with that hand."""
        if not self.tiles:
            return Message("Lead any tile.")
        if any(self.ranking.belongs(tile, self.led) for tile in hand):
            return Message("Follow suit: {suit}.", suit=suit_name(self.led))
        return Message("Nothing follows suit, so play any tile.")

    def play(self, tile: Tile, hand: Sequence[Tile]) -> "Trick | Refusal":
        """With the next seat's tile, from its `hand`."""
        seat = self.next_seat
        if tile not in hand:
            return not_held(seat, tile)
        if tile not in (playable := self.playable(hand)):
            return Refusal(
                Message(
                    "{suit} were led, and {why}, so seat {seat} must follow with the {tiles}",
                    to_you="{suit} were led, and {why}, so you must follow with the {tiles}",
                    suit=suit_name(self.led),
                    why=self.ranking.why_not(tile, self.led),
                    seat=seat,
                    tiles=listing(playable, "or"),
                )
            )
        return Trick(self.ranking, self.seats, (*self.tiles, tile))


def suit_name(suit: Suit) -> str:
    """`5s`."""
    return in_context("suit", "{number}s", number=suit) if isinstance(suit, int) else suit


def suit_on_top(tile: Tile, suit: Suit) -> tuple[int, int]:
    """For `tile_row`."""
    return (tile.low, tile.high) if suit == tile.low else (tile.high, tile.low)


def trick_scene(trick: Trick, refused: Collection[Tile] = ()) -> Scene:
    """Each tile under its seat, with what it does. With any `refused`, none of them wins."""
    ranking, places = trick.ranking, []
    for seat, tile in zip(trick.seats, trick.tiles, strict=False):
        note, ring = _deed(trick, tile), ""
        if tile in refused:
            note, ring = Message("not allowed"), "bad"
        elif trick.is_complete and not refused and tile == trick.best:
            note, ring = Message("{deed}, wins", deed=note), "good"
        suit = trick.led if ranking.belongs(tile, trick.led) else ranking.suit(tile)
        row = tile_row([suit_on_top(tile, suit)], {tile: ring})
        places.append(titled(row, seat_name(seat), note, ring or "muted"))
    return in_rows(places)


def _deed(trick: Trick, tile: Tile) -> Message:
    if tile == trick.tiles[0]:
        return in_context("in a trick, a seat", "leads")
    if trick.ranking.belongs(tile, trick.led):
        return in_context("in a trick, a seat", "follows")
    if trick.ranking.strength(tile, trick.led)[0]:
        return in_context("in a trick, a seat", "trumps")
    return in_context("in a trick, a seat", "discards")
