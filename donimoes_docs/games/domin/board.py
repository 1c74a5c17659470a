"""The board, and the steps by which it changes."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from donimoes_docs.engine.game.square import Square, all_squares
from donimoes_docs.games.domin.pieces import POINTS, Piece

Kind = Literal[
    "place",
    "act",
    "react",
    "strike",
    "conduct",
    "morph",
    "push",
    "land",
    "topple",
    "blocked",
    "spent",
    "season",
    "spell",
]


class Step(NamedTuple):
    """`square` held `before` and now holds `after`, because of `agent`, which is on `source`."""

    kind: Kind
    square: Square
    before: Piece | None
    after: Piece | None
    agent: str = ""
    source: Square | None = None


class Board(NamedTuple):
    rows: int
    columns: int
    pieces: Mapping[Square, Piece]

    def holds(self, square: Square) -> bool:
        return 0 <= square.row < self.rows and 0 <= square.column < self.columns

    @property
    def empty_squares(self) -> list[Square]:
        return [
            square for square in all_squares(self.rows, self.columns) if square not in self.pieces
        ]

    @property
    def is_full(self) -> bool:
        return len(self.pieces) == self.rows * self.columns

    def scores(self, banks: Iterable[int]) -> tuple[int, ...]:
        """Each seat's bank, plus the points of its pieces."""
        scores = list(banks)
        for element, owner in self.pieces.values():
            scores[owner - 1] += POINTS.get(element, 0)
        return tuple(scores)

    def after(self, steps: Iterable[Step]) -> "Board":
        pieces = dict(self.pieces)
        for step in steps:
            if step.after:
                pieces[step.square] = step.after
            else:
                del pieces[step.square]
        return self._replace(pieces=pieces)
