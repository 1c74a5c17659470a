"""Khufu's moves, and how a person types them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from donimoes_docs.diagnostics import quoted
from donimoes_docs.engine.game import Pass
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.tiles import Tile, tiles_named

HIGHEST = 6

_CALL = re.compile(r"(big|small) ?([0-9]{1,9})")


def highest_first(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    return tuple(sorted(tiles, key=lambda tile: (tile.high, tile.low), reverse=True))


@dataclass(frozen=True)
class Call:
    """An offer in the auction: `price` points to each other seat, to choose the suits."""

    suits: str
    price: int

    def __str__(self) -> str:
        return f"{self.suits} {self.price}"


@dataclass(frozen=True)
class Bid:
    """The two tiles laid aside, the higher first."""

    tiles: tuple[Tile, ...]

    @classmethod
    def of(cls, *tiles: Tile) -> "Bid":
        return cls(highest_first(tiles))

    def __str__(self) -> str:
        return " ".join(["bid", *map(str, self.tiles)])


@dataclass(frozen=True)
class Premium:
    """`declare` or `reveal`."""

    kind: str

    def __str__(self) -> str:
        return self.kind


@dataclass(frozen=True)
class Play:
    tile: Tile

    def __str__(self) -> str:
        return str(self.tile)


Move = Call | Pass | Bid | Premium | Play


def read_call(text: str) -> Call | Pass | None:
    tidy = " ".join(text.lower().split())
    if call := _CALL.fullmatch(tidy):
        return Call(call[1], int(call[2]))
    return Pass() if tidy == "pass" else None


def read_move(text: str) -> Move | Refusal:
    if call := read_call(text):
        return call
    match text.lower().replace(",", " ").split():
        case ["declare" | "reveal" as kind]:
            return Premium(kind)
        case ["big" | "small" as suits, *_]:
            return Refusal(f"a call is the suits and a whole number of points: `{suits} 3`")
        case ["bid", _] | ["bid"]:
            return Refusal("a bid is the two tiles that you lay aside: `bid 52 40`")
        case ["play", name] | [name]:
            names = [name]
        case ["bid", one, other] | [one, other]:
            names = [one, other]
        case _:
            names = []
    if not (tiles := tiles_named(names)):
        return Refusal(
            f"{quoted(text.strip())} is not a move: they look like `big 3`, `pass`, `bid 52 40`, "
            "`declare`, `reveal` and `52`"
        )
    return Play(tiles[0]) if len(tiles) == 1 else Bid.of(*tiles)
