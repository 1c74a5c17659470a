"""A move, as people type it: `fire b1`, `wild ice b1`, `season fall`, `cross claim a1`."""

from collections.abc import Collection
from typing import NamedTuple

from donimoes_docs.diagnostics import quoted, suggest
from donimoes_docs.engine.playing.spots import Spot, read_spot
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.games.domin.pieces import (
    NAMING_PIECES,
    PLAIN_PIECES,
    POINTS,
    PRICES,
    SEASONS,
    WEIGHTS,
)
from donimoes_docs.messages import listing

AIMED_SPELLS = ("banish", "claim")


class Move(NamedTuple):
    """`choice` is the element, the season or the spell that the piece lets you name."""

    piece: str
    choice: str = ""
    spot: Spot | None = None

    @property
    def is_placement(self) -> bool:
        """A placement ends the turn."""
        return self.piece in PLAIN_PIECES or self.piece in NAMING_PIECES

    def __str__(self) -> str:
        return " ".join(str(word) for word in self if word)


def choices(piece: str) -> Collection[str]:
    if piece in NAMING_PIECES:
        return POINTS
    return {"season": tuple(SEASONS), "cross": tuple(PRICES)}.get(piece, ())


def parse(text: str) -> Move | Refusal:
    piece, *words = text.lower().split() or [""]
    if piece not in WEIGHTS:
        return Refusal(f"{quoted(piece)} is no piece of Domin; {suggest(piece, WEIGHTS)}")
    move = Move(piece)
    if names := choices(piece):
        # `wild xenon a1` can be read, and is left for the rules to refuse.
        if not words or words[0] not in (WEIGHTS if piece in NAMING_PIECES else names):
            return Refusal(f"after `{piece}`, name {listing(names, 'or')}")
        move = Move(piece, words.pop(0))
    if move.is_placement or move.choice in AIMED_SPELLS:
        spot = read_spot(words.pop(0)) if words else None
        if spot is None:
            return Refusal(f"`{move}` needs a square, as in `{move} b1`")
        move = move._replace(spot=spot)
    if words:
        return Refusal(f"{quoted(' '.join(words))} is left over after `{move}`")
    return move
