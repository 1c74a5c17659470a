"""The parts of a turn, as people type them."""

from dataclasses import dataclass

from donimoes_docs.diagnostics import quoted
from donimoes_docs.engine.game import Pass
from donimoes_docs.engine.playing.spots import Spot, list_spots, read_spot
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.games.tetromino_road.board import HIGHEST
from donimoes_docs.tiles import Tile, read_numbers, tile_name


@dataclass(frozen=True, slots=True)
class Domino:
    """`numbers` lie on `spots`, which are in reading order."""

    numbers: tuple[int, int]
    spots: tuple[Spot, Spot]

    @property
    def tile(self) -> Tile:
        return Tile.of(*self.numbers)

    def __str__(self) -> str:
        return f"{tile_name(*self.numbers)} {self.spots[0]} {self.spots[1]}"


@dataclass(frozen=True, slots=True)
class Token:
    spot: Spot

    @property
    def spots(self) -> tuple[Spot]:
        return (self.spot,)

    def __str__(self) -> str:
        return f"token {self.spot}"


@dataclass(frozen=True, slots=True)
class Tetromino:
    """`spots` are in reading order."""

    spots: tuple[Spot, ...]

    def __str__(self) -> str:
        return " ".join(["tetromino", *map(str, self.spots)])


@dataclass(frozen=True, slots=True)
class Mark:
    """Mark one forced square, for a mover who cares about the order."""

    spot: Spot

    def __str__(self) -> str:
        return f"mark {self.spot}"


@dataclass(frozen=True, slots=True)
class End:
    """Mark whatever is still forced, and end the turn."""

    def __str__(self) -> str:
        return "end"


Placement = Domino | Token | Tetromino
Move = Placement | Mark | End | Pass

PLACEMENTS = "`52 d1 d2`, `token b4` or `tetromino a1 b1 c1 b2`"


def parse(text: str, forms: str = f"`mark b2`, `end`, `pass`, {PLACEMENTS}") -> Move | Refusal:
    """`forms` is what to suggest for text that is no move."""
    verb, *names = text.lower().replace(",", " ").split() or [""]
    spots = [spot for spot in map(read_spot, names) if spot]
    unreadable = Refusal(f"cannot read {quoted(text.strip())}: write {forms}")
    if len(spots) < len(names):
        return unreadable
    match verb, spots:
        case "token", [spot]:
            return Token(spot)
        case "tetromino", [_, *_]:
            return Tetromino(tuple(sorted(spots)))
        case "mark", [spot]:
            return Mark(spot)
        case "end", []:
            return End()
        case "pass", []:
            return Pass()
        case _, [one, other] if numbers := read_numbers(verb):
            if max(numbers) > HIGHEST:
                return Refusal(f"{verb} is not in the double-{HIGHEST} set")
            if other < one:
                return Domino((numbers[1], numbers[0]), (other, one))
            return Domino(numbers, (one, other))
    return unreadable


def describe(move: Placement) -> str:
    """What follows `places` or `may not place`."""
    match move:
        case Domino(numbers, spots):
            return f"the {tile_name(*numbers)} on {spots[0]} and {spots[1]}"
        case Token(spot):
            return f"a token on {spot}"
        case Tetromino(spots):
            return f"a tetromino on {list_spots(spots[:8])}"
