"""A quiz in play: the reader has one side, and the other never makes a mistake."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from donimoes_docs.engine.bots.best_play import BestPlay
from donimoes_docs.engine.game.game import AnyGame, AnyTable
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.news import news
from donimoes_docs.play.sessions.game_session import GameSession

# Moves from the quiz's position, as they are typed.
Moves = tuple[str, ...]


class Outcome(NamedTuple):
    """The margin that the reader got, the best there was, and the first move that lost some."""

    margin: int
    best: int
    mistake: Move | None


class QuizSession(GameSession):
    """`lines` are each legal first move's margin and best line, as the build found them.

    They spare the page the longest searches.
    """

    def __init__(
        self, game: AnyGame, table: AnyTable, lines: Sequence[tuple[int, Sequence[str]]]
    ) -> None:
        self._search = BestPlay(game, table.seat)
        seats = range(1, game.players + 1)
        bots = [None if seat in self._search.side else "perfect" for seat in seats]
        super().__init__(game, bots, "", is_paced=True)
        self.match = replace(self.match, table=table)
        self._margins: dict[Moves, int] = {}
        self._best_moves: dict[Moves, str] = {}
        # The best line comes last, and so settles the start.
        for margin, moves in sorted(lines, key=lambda line: line[0]):
            for count, move in enumerate(moves):
                self._margins[tuple(moves[:count])] = margin
                self._best_moves[tuple(moves[:count])] = move

    @property
    def is_over(self) -> bool:
        return self.match.table.turn is None

    @property
    def outcome(self) -> Outcome:
        """Ask once it is over."""
        best, made = self._margins[()], self.match.moves
        mistakes = (move for n, (_, move) in enumerate(made, 1) if self._margin_after(n) < best)
        margin = self._margin_after(len(made))
        return Outcome(margin, best, next(mistakes) if margin < best else None)

    def hint(self) -> Move:
        return self._best_move()[0]

    def advance(self, recalled: str = "") -> list[str]:
        return self._make(*self._best_move())

    def _make(self, move: Move, table: AnyTable) -> list[str]:
        said = list(news(self.game, self.match.table, move, table))
        self.match = self.match.after(move, table)
        return said

    def _best_move(self) -> tuple[Move, AnyTable]:
        table, moves = self.match.table, self._moves(len(self.match.moves))
        successors = self._search.successors(table)
        known = [each for each in successors if str(each[0]) == self._best_moves.get(moves)]
        if known or len(successors) == 1:
            return (known or successors)[0]
        margin = self._margin_after(len(moves))
        move, after = self._search.best_move(table, margin)
        self._margins[*moves, str(move)] = margin
        return move, after

    def _margin_after(self, count: int) -> int:
        """With best play, after that many of the moves that were made."""
        if (moves := self._moves(count)) not in self._margins:
            tables = [*(table for table, _ in self.match.past), self.match.table]
            self._margins[moves] = self._search.margin(tables[count])
        return self._margins[moves]

    def _moves(self, count: int) -> Moves:
        return tuple(str(move) for _, move in self.match.moves[:count])
