"""A puzzle or a game in play, for any front end. Moves go in and come out as they are typed."""

from collections.abc import Hashable, Sequence
from random import Random
from typing import Any, Protocol

from donimoes_docs.diagram.scene import Scene, diagram_scene
from donimoes_docs.engine.game import AnyGame, AnyTable, make_move
from donimoes_docs.engine.playing.match import Match, bot_move, news, verdict, whole_scene
from donimoes_docs.engine.playing.moves import Move
from donimoes_docs.engine.playing.seats import seat_name
from donimoes_docs.engine.puzzle import Puzzle, Refusal, Step, legal_moves
from donimoes_docs.engine.replay import replay
from donimoes_docs.engine.solving.budget import Budget
from donimoes_docs.messages import Message, listing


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


class PuzzleSession(Session):
    def __init__(self, puzzle: Puzzle[Any, Any], start: Hashable) -> None:
        self._puzzle, self._states = puzzle, [start]

    @property
    def is_over(self) -> bool:
        return self._puzzle.is_solved(self._states[-1])

    def scene(self) -> Scene:
        return diagram_scene(self._puzzle.draw(self._states[-1]))

    def moves(self) -> list[str]:
        return list(dict.fromkeys(map(str, legal_moves(self._puzzle, self._states[-1]))))

    def play(self, text: str) -> Sequence[str] | Refusal:
        played = replay(self._puzzle, self._states[-1], text, to_goal=False)
        if failure := played.failure:
            return Refusal(failure.message, failure.cells, failure.attempt)
        if not played.steps:
            return Refusal(Message("that is not a move"))
        self._states.append(played.last)
        return [Message("Solved!")] if self.is_over else []

    def undo(self) -> bool:
        return _take_back(self._states)

    def hint(self, budget: Budget) -> str | Refusal:
        from donimoes_docs.engine.solving.search import solve

        outcome = solve(self._puzzle, self._states[-1], budget)
        if outcome.status == "unsolvable":
            return Refusal(Message("the goal cannot be reached from here"))
        steps = self._puzzle.parse(outcome.solution or "")
        for step in steps:
            if isinstance(step, Step) and step.counted:
                return str(step.move)
        return Refusal(Message("no way to the goal was found from here"))


class GameSession(Session):
    """`bots` are by seat, with None for a person. Bots move as soon as it is their turn.

    `opening` is what they did before any person had to decide.
    """

    def __init__(self, game: AnyGame, bots: Sequence[str | None], seed: object) -> None:
        self._game, self._bots, self._rng = game, bots, Random(f"{seed} bots")
        self._matches = [Match.begin(game, seed)]
        self.opening = self._let_bots_move()

    @property
    def match(self) -> Match:
        return self._matches[-1]

    @property
    def is_over(self) -> bool:
        return bool(self.match.winners)

    @property
    def seat(self) -> int:
        """Whose view is shown."""
        return self.match.table.turn or self._bots.index(None) + 1

    def scene(self) -> Scene:
        table, seat = self.match.table, self.seat
        names = [
            Message("Seat {seat} (you)", seat=each) if each == seat else seat_name(each)
            for each in range(1, len(table.hands) + 1)
        ]
        return whole_scene(self._game, self._game.view(table, seat), self.match.totals, names)

    def moves(self) -> list[str]:
        return [] if self.is_over else list(map(str, self._game.moves(self.match.table)))

    def play(self, text: str) -> Sequence[str] | Refusal:
        move = self._game.parse(text)
        made = move if isinstance(move, Refusal) else make_move(self._game, self.match.table, move)
        if isinstance(made, Refusal):
            return made
        self._matches.append(self.match)
        return [*self._advance(*made), *self._let_bots_move()]

    def undo(self) -> bool:
        return _take_back(self._matches)

    def hint(self, budget: Budget) -> str | Refusal:
        if self.is_over:
            return Refusal(Message("the game is over"))
        move, _ = bot_move(self._game, self.match.table, "greedy", Random(0))
        return str(move)

    def _let_bots_move(self) -> list[str]:
        said = []
        while not self.is_over and self._bots[self.match.table.seat - 1]:
            move = self.match.choice(self._bots, self._rng)
            said += self._advance(move, self.match.playing(move).table)
        return said

    def _advance(self, move: Move, table: AnyTable) -> list[str]:
        said = list(news(self._game, self.match.table, move, table))
        self._matches[-1] = match = self.match.after(move, table).onward()
        if table.turn is None:
            said.append(Message("The totals are {totals}.", totals=listing(match.totals)))
        return [*said, verdict(match)] if match.winners else said


def _take_back(states: list[Any]) -> bool:
    if len(states) == 1:
        return False
    states.pop()
    return True
