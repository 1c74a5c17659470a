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


class BestLine(NamedTuple):
    """A move, then best play to the end of the hand, and the margin that it gives the mover."""

    margin: int
    turns: Sequence[Turn[AnyTable]]

    @property
    def move(self) -> Move:
        return self.turns[0].move


class Quiz(NamedTuple):
    """There is a line for each legal move, the best first."""

    lines: Sequence[BestLine]

    @property
    def margin(self) -> int:
        return self.lines[0].margin

    @property
    def best(self) -> list[BestLine]:
        return [line for line in self.lines if line.margin == self.margin]


@dataclass(frozen=True)
class Record:
    """A hand as far as its moves could be made. Only the last turn may have been refused.

    `name` is the id of the game, and `names` are those of the seats. `fixed` are its house rules.
    It has a `quiz` if it asks for the best move.
    """

    name: str
    game: AnyGame
    names: Sequence[str]
    deal: AnyTable
    turns: Sequence[Turn[AnyTable]]
    fixed: tuple[tuple[str, int | str], ...] = ()
    quiz: Quiz | None = None

    @property
    def table(self) -> AnyTable:
        """After the last move."""
        return self.turns[-1].table if self.turns else self.deal
