"""A hand that has been replayed, move by move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

from donimoes_docs.engine.game.dealer import State
from donimoes_docs.engine.game.game import AnyGame, AnyTable
from donimoes_docs.engine.game.moves import Move


class Turn(NamedTuple, Generic[State]):
    """A move in full, the table after it, and its `line` in the block.

    With a `refusal`, the move is as it was written, and the table has not changed.
    """

    seat: int
    move: Move
    table: State
    line: int
    refusal: str = ""


@dataclass(frozen=True)
class Record:
    """A hand as far as its moves could be made. Only the last turn may have been refused.

    `name` is the id of the game, and `names` are those of the seats.
    """

    name: str
    game: AnyGame
    names: Sequence[str]
    deal: AnyTable
    turns: Sequence[Turn[AnyTable]]
