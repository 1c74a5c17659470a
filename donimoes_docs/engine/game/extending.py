"""Make one of our games safe to extend, by an author who knows only the methods of `Game`."""

from collections.abc import Sequence
from random import Random
from typing import Any

from donimoes_docs.engine.game.game import AnyGame, AnyTable, Game
from donimoes_docs.engine.game.moves import Move


def extendable(kind: Any) -> type[AnyGame]:
    """Our games' own methods count on their own `moves`, which an author may add to or cut down."""

    class BuiltIn(kind):  # type: ignore[misc]
        def meanings(self, table: AnyTable, move: Move) -> Sequence[Move]:
            listed, usual = self.moves(table), kind.moves(self, table)
            kept = [each for each in super().meanings(table, move) if each in listed]
            added = [each for each in Game.meanings(self, table, move) if each not in usual]
            return [*dict.fromkeys([*kept, *added])]

        def announce(self, before: AnyTable, move: Move, after: AnyTable) -> Sequence[str]:
            teller = kind if move in kind.moves(self, before) else Game
            return teller.announce(self, before, move, after)

        def greedy(self, view: AnyTable, moves: Sequence[Move], rng: Random) -> Move:
            usual = kind.moves(self, view)
            known = [move for move in moves if move in usual]
            choice: Move | None = super().greedy(view, known, rng) if known else None
            return choice if choice and choice in moves else Game.greedy(self, view, moves, rng)

    return BuiltIn
