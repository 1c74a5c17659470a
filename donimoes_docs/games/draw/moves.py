"""The moves of Draw Dominoes, and how a person types them."""

from dataclasses import dataclass

from donimoes_docs.diagnostics import quoted
from donimoes_docs.engine.game import Pass
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.tiles import Tile, tiles_named


@dataclass(frozen=True)
class Play:
    """`on` is None for the opening tile, and may be where only one tile can take this one."""

    tile: Tile
    on: Tile | None = None

    def __str__(self) -> str:
        return f"{self.tile} on {self.on}" if self.on else str(self.tile)


@dataclass(frozen=True)
class Take:
    """Draw until able to play, or until the boneyard is empty."""

    def __str__(self) -> str:
        return "draw"


Move = Play | Take | Pass


def read_move(text: str) -> Move | Refusal:
    match text.lower().split():
        case ["draw"]:
            return Take()
        case ["pass"]:
            return Pass()
        case [tile] | ["play", tile]:
            names = [tile]
        case [tile, "on", host] | ["play", tile, "on", host] | [tile, host]:
            names = [tile, host]
        case _:
            names = []
    if not (tiles := tiles_named(names)):
        return Refusal(
            f"{quoted(text.strip())} is not a move: they look like `41`, `41 on 44`, "
            "`12-4 on 44`, `draw` and `pass`"
        )
    return Play(*tiles)
