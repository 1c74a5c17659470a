"""What every hand of every game has: hands, a boneyard, a turn and points."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Generic, Self, TypeVar, cast

from donimoes_docs.engine.game.seats import left_of, with_seat
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message
from donimoes_docs.tiles import Tile, TileName

Held = TypeVar("Held")


class _FaceDown(Tile):
    @property
    def pips(self) -> int:
        return 0

    @property
    def is_double(self) -> bool:
        return False

    def __str__(self) -> str:
        return "??"


# Stands for each tile that a seat may not see. It matches no number.
FACE_DOWN = _FaceDown(-1, -1)


class HasSecrets:
    """A part of a table, such as a board, that a seat may see only some of."""

    def concealed(self) -> Self:
        raise NotImplementedError


@dataclass(frozen=True)
class Pile(Generic[Held]):
    """Face-down things in the order that they will be drawn. It tells only how many are left."""

    order: Sequence[Held] = ()
    taken: int = 0

    def __len__(self) -> int:
        return len(self.order) - self.taken

    def draw(self) -> "tuple[Held, Pile[Held]]":
        """The next one, and the rest."""
        if not self:
            raise IndexError(f"all {self.taken} in this pile have been drawn, so none is left")
        return self.order[self.taken], Pile(self.order, self.taken + 1)

    def face_down(self) -> "Pile[Held]":
        """As a seat sees it."""
        return _backs(len(self))


@lru_cache(64)
def _backs(count: int) -> Pile[Any]:
    return Pile((FACE_DOWN,) * count)


@dataclass(frozen=True)
class Table(Generic[Held]):
    """One hand at one moment. A game's own table adds fields to these.

    `turn` is the seat that decides next, from 1, and None once the hand is over. `points` are
    what this hand has added to each seat's total so far. `declared_winners` is None unless the
    rules have ended the game with `won_by` or `lost_by`.
    """

    hands: tuple[tuple[Held, ...], ...]
    boneyard: Pile[Held]
    turn: int | None
    points: tuple[int, ...]
    declared_winners: tuple[int, ...] | None = field(default=None, kw_only=True)

    def __init_subclass__(cls) -> None:
        """A `cached_property` would keep its value among the fields, for `but` to pass on stale."""
        super().__init_subclass__()
        for name in dir(cls):
            if isinstance(member := getattr(cls, name, None), cached_property):
                setattr(cls, name, property(member.func))

    @property
    def seat(self) -> int:
        """`turn`, while there is one."""
        assert self.turn is not None, "the hand is over"
        return self.turn

    @property
    def hand(self) -> tuple[Held, ...]:
        """That of the seat whose turn it is."""
        return self.hands[self.seat - 1]

    def but(self, **changes: Any) -> Self:
        """A copy with those fields changed. `dataclasses.replace` takes six times as long."""
        values = vars(self) | changes
        if len(values) > len(vars(self)):
            name = min(changes.keys() - vars(self))
            hint = ": its class needs `@dataclass(frozen=True)`, and each field a type"
            raise TypeError(
                f"{type(self).__name__} has no field `{name}`{hint * hasattr(self, name)}"
            )
        table = object.__new__(type(self))
        object.__setattr__(table, "__dict__", values)
        return table

    def without(self, tile: object, seat: int | None = None) -> Self | Refusal:
        """The tile has left the mover's hand, or that seat's. It may be named by its `HALVES`."""
        seat = seat or self.seat
        hand = self.hands[seat - 1]
        if isinstance(tile, TileName) and tile not in hand:
            tile = tile.tile
        if tile not in hand:
            return not_held(seat, tile)
        at = hand.index(tile)
        return self.but(hands=with_seat(self.hands, seat, hand[:at] + hand[at + 1 :]))

    def drawing(self, seat: int | None = None) -> Self:
        """The mover, or that seat, has taken one from the boneyard."""
        seat = seat or self.seat
        tile, rest = self.boneyard.draw()
        hands = with_seat(self.hands, seat, (*self.hands[seat - 1], tile))
        return self.but(hands=hands, boneyard=rest)

    def scoring(self, seat: int, points: int) -> Self:
        if not 0 < seat <= len(self.points):
            raise ValueError(f"there are no points for seat {seat}: seats count from 1")
        if not isinstance(points, int):
            raise TypeError(f"points are whole numbers, not {points!r}")
        if not points:
            return self
        return self.but(points=with_seat(self.points, seat, self.points[seat - 1] + points))

    def next_turn(self) -> Self:
        return self.but(turn=left_of(self.seat, len(self.hands)))

    def ended(self) -> Self:
        return self.but(turn=None)

    def won_by(self, *seats: int) -> Self:
        """The game is over, whatever the points. With no seats, everyone has lost."""
        return self.but(turn=None, declared_winners=self._seats(seats))

    def lost_by(self, *seats: int) -> Self:
        """The game is over, and every other seat has won."""
        return self.won_by(*set(range(1, len(self.hands) + 1)).difference(self._seats(seats)))

    def _seats(self, seats: Sequence[int]) -> tuple[int, ...]:
        for seat in seats:
            if seat not in range(1, len(self.hands) + 1):
                raise ValueError(f"there is no seat {seat!r}: seats count from 1")
        return tuple(sorted(set(seats)))

    def showing(self, *seats: int) -> Self:
        """Hides every pile, a board's face-down tiles, and each hand but those seats'."""
        back = (cast(Held, FACE_DOWN),)
        hands = tuple(
            hand if seat in seats else back * len(hand) for seat, hand in enumerate(self.hands, 1)
        )
        parts = {name: _concealed(part) for name, part in vars(self).items()}
        return self.but(**parts | {"hands": hands})


def _concealed(part: object) -> object:
    if type(part) is tuple and part and isinstance(part[0], HasSecrets | Pile):
        return tuple(map(_concealed, part))
    if isinstance(part, Pile):
        return part.face_down()
    return part.concealed() if isinstance(part, HasSecrets) else part


def pips_in(hand: Sequence[Tile]) -> int:
    return sum(tile.pips for tile in hand)


def not_held(seat: int, tile: object) -> Refusal:
    reason = Message(
        "seat {seat} does not hold the {tile}",
        to_you="you do not hold the {tile}",
        seat=seat,
        tile=tile,
    )
    return Refusal(reason)
