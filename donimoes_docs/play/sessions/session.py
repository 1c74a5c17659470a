"""A puzzle or a game in play, for any front end. Moves go in and come out as they are typed."""

from collections.abc import Hashable, Sequence
from random import Random
from typing import Any, Protocol

from donimoes_docs.diagram.drawing.scene import Scene, diagram_scene
from donimoes_docs.engine.bots.choice import SEARCH, bot_move
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.game.game import AnyGame, AnyTable
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.news import news, verdict
from donimoes_docs.engine.game.pictures.table_scene import whole_scene
from donimoes_docs.engine.game.referee import make_move
from donimoes_docs.engine.game.seats import seat_name
from donimoes_docs.engine.puzzle.puzzle import MovePuzzle, Step, legal_moves
from donimoes_docs.engine.puzzle.replay import replay
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, listing, plural
from donimoes_docs.play.sessions.puzzle_session import Advice, Outlook, PuzzleSession

NEXT_HAND = "next hand"


class Session(Protocol):
    @property
    def is_over(self) -> bool: ...

    def scene(self) -> Scene: ...

    def moves(self) -> list[str]:
        """The legal ones."""

    def play(self, text: str) -> Sequence[str] | Refusal:
        """Sentences that say what happened, or why nothing did."""

    def undo(self) -> bool:
        """Take back the last `play`, if there was one."""

    def hint(self, budget: Budget) -> str | Refusal:
        """A good move from here, or why none can be given."""


class MoveSession(PuzzleSession[Hashable]):
    """`solution` is the book's."""

    def __init__(self, puzzle: MovePuzzle[Any, Any], start: Hashable, solution: str = "") -> None:
        super().__init__(start)
        self.puzzle = puzzle
        # For each position that is known to lead to the goal, the move that does.
        self._onward: dict[Hashable, str] = {}
        self.book_count = self._learn(start, solution) if solution else None

    @property
    def is_over(self) -> bool:
        return self.puzzle.is_solved(self.position)

    @property
    def count(self) -> int:
        return sum(map(self._is_counted, self.steps))

    def scene(self) -> Scene:
        return diagram_scene(self.puzzle.draw(self.position))

    def moves(self) -> list[str]:
        return list(dict.fromkeys(map(str, legal_moves(self.puzzle, self.position))))

    def next_round(self) -> str | None:
        """A legal step that is no move, in a puzzle that has rounds."""
        if not self.puzzle.remark_on(self.position):
            return None
        return next((move for move in self.moves() if not self._is_counted(move)), None)

    def play(self, text: str) -> Sequence[str] | Refusal:
        """A move that is typed at the end of a round is the first of the next."""
        if (onward := self.next_round()) and self._is_counted(text):
            self.play(onward)
            if isinstance(said := self.play(text), Refusal):
                self.undo()
            else:
                self._plays.pop()  # The two are one play.
            return said
        played = replay(self.puzzle, self.position, text, to_goal=False)
        if failure := played.failure:
            return Refusal(failure.message, failure.cells, failure.attempt)
        if not played.steps:
            return Refusal(Message("that is not a move"))
        self._go((str(step.move), state) for step, state in played.played)
        remark = self.puzzle.remark_on(self.position)
        return [remark] if remark else self._news()

    def outlook(self, position: Hashable, budget: Budget) -> Outlook:
        from donimoes_docs.engine.search.shortest import solve

        if self._name(position) not in self._onward and budget.spend(0):
            outcome = solve(self.puzzle, position, budget)
            if outcome.status == "unsolvable":
                return "lost"
            self._learn(position, outcome.solution or "")
        move = self._onward.get(self._name(position))
        return Advice(move) if move else "unknown"

    def way_back(self, verdict: str, budget: Budget) -> Advice:
        for back, position in enumerate(self.positions[-2::-1], 1):
            if isinstance(self.outlook(position, budget), Advice):
                reason = plural(
                    "{verdict} Take back {count} move.",
                    "{verdict} Take back {count} moves.",
                    back,
                    verdict=verdict,
                )
                return Advice(reason=reason, take_back=back)
        return Advice(reason=verdict)

    def _learn(self, start: Hashable, solution: str) -> int | None:
        """Its count of moves, if it does solve the position."""
        played = replay(self.puzzle, start, solution)
        if played.failure:
            return None
        for step, after in played.played:
            self._onward[self._name(start)], start = str(step.move), after
        return played.moves

    def _name(self, position: Hashable) -> Hashable:
        """Equal states may differ in their keys, and equal keys in the names of their moves."""
        return position, self.puzzle.key(position) if self.puzzle.key else None

    def _is_counted(self, text: str) -> bool:
        steps = (step for step in self.puzzle.parse(text) if isinstance(step, Step))
        return next((step.counted for step in steps), False)


class GameSession(Session):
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

    def hint(self, budget: Budget) -> str | Refusal:
        if self.is_over:
            return Refusal(Message("the game is over"))
        if not self.person:
            return Refusal(Message("it is not your turn"))
        return str(bot_move(self.match, "greedy", Random(0)))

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
