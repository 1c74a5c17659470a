"""A game in play, in the browser or a terminal. Moves go in and come out as they are typed."""

from collections.abc import Sequence
from random import Random
from typing import Any

from donimoes_docs.diagram.drawing.scene import Scene
from donimoes_docs.engine.bots.choice import SEARCH, bot_move
from donimoes_docs.engine.game.game import AnyGame, AnyTable
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.news import news, verdict
from donimoes_docs.engine.game.pictures.table_scene import whole_scene
from donimoes_docs.engine.game.referee import make_move
from donimoes_docs.engine.game.seats import seat_name
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, listing

NEXT_HAND = "next hand"


class GameSession:
    """`bots` are by seat, with None for a person. Bots move as soon as it is their turn.

    `opening` is what they did before any person had to decide. If it `is_paced`, each bot's move
    and each deal waits for `advance`. The seed and `history` settle the game. That has the people's
    moves, the `search` bot's, which would take too long to work out again, and each deal that
    was waited for.
    """

    def __init__(
        self, game: AnyGame, bots: Sequence[str | None], seed: object, is_paced: bool = False
    ) -> None:
        self.game, self.bots, self._is_paced = game, bots, is_paced
        self._rng = Random(f"{seed} bots")
        self.match = Match.begin(game, seed)
        self.history: list[str] = []
        self._before: list[tuple[Match, Any, int]] = []
        self.opening = [] if is_paced else self.catch_up()

    @property
    def is_over(self) -> bool:
        return self.match.is_over

    @property
    def person(self) -> int | None:
        """The seat of the person who is to move, if one is."""
        turn = self.match.table.turn
        return turn if turn and not self.bots[turn - 1] else None

    @property
    def can_undo(self) -> bool:
        return bool(self._before)

    @property
    def is_search_to_move(self) -> bool:
        turn = self.match.table.turn
        return bool(turn and self.bots[turn - 1] == SEARCH)

    @property
    def seat(self) -> int:
        """Whose view is shown."""
        return self.person or self.bots.index(None) + 1

    def scene(self) -> Scene:
        table, seat = self.match.table, self.seat
        names = [
            Message("Seat {seat} (you)", seat=each) if each == seat else seat_name(each)
            for each in range(1, len(table.hands) + 1)
        ]
        return whole_scene(self.game, self.game.view(table, seat), self.match.totals, names)

    def moves(self) -> list[str]:
        return list(map(str, self.game.moves(self.match.table))) if self.person else []

    def play(self, text: str) -> Sequence[str] | Refusal:
        """Sentences that say what happened, or why nothing did."""
        move, table = self.game.parse(text), self.match.table
        if table.turn and not self.person:
            return Refusal(Message("seat {seat} is still to move", seat=table.turn))
        made = move if isinstance(move, Refusal) else make_move(self.game, table, move)
        if isinstance(made, Refusal):
            return made
        self._before.append((self.match, self._rng.getstate(), len(self.history)))
        self.history.append(str(made[0]))
        return [*self._make(*made), *([] if self._is_paced else self.catch_up())]

    def undo(self) -> bool:
        if not self._before:
            return False
        self.match, luck, length = self._before.pop()
        self._rng.setstate(luck)
        del self.history[length:]
        return True

    def hint(self) -> Move:
        """A good move for the seat whose turn it is."""
        return bot_move(self.match, "greedy", Random(0))

    def advance(self, recalled: str = "") -> list[str]:
        """The next thing that no person decides: a bot's move, or a deal.

        A move that is `recalled` from a `history` is made, if it is legal, without asking the bot.
        """
        if self.match.table.turn is None:
            self.match = self.match.onward()
            if self._is_paced:
                self.history.append(NEXT_HAND)
                self._before.clear()
            return []
        moves, bot = self.match.legal_moves(), str(self.bots[self.match.table.seat - 1])
        move = next((each for each in moves if recalled and str(each) == recalled), None)
        move = move or bot_move(self.match, bot, self._rng, moves)
        if self.is_search_to_move:
            self.history.append(str(move))
        return self._make(move, self.match.playing(move).table)

    def catch_up(self) -> list[str]:
        """Until a person is to move, or the game is over."""
        said = []
        while not (self.is_over or self.person):
            said += self.advance()
        return said

    def _make(self, move: Move, table: AnyTable) -> list[str]:
        said = list(news(self.game, self.match.table, move, table))
        self.match = self.match.after(move, table)
        if table.turn is None:
            is_on_points = table.declared_winners is None
            if is_on_points and any(self.match.totals):
                said.append(Message("The totals are {totals}.", totals=listing(self.match.totals)))
            if (onward := self.match.onward()).is_over:
                self.match = onward
                if is_on_points:
                    said.append(verdict(onward))
        return said
