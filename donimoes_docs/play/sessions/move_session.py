"""A puzzle with moves in play. Moves go in and come out as they are typed."""

from collections.abc import Hashable, Sequence
from typing import Any

from donimoes_docs.diagram.drawing.scene import Scene, diagram_scene
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.puzzle import MovePuzzle, Step, legal_moves
from donimoes_docs.engine.puzzle.replay import replay
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, plural
from donimoes_docs.play.sessions.puzzle_session import Advice, Outlook, PuzzleSession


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

    def next_round(self) -> str | None:
        """A legal step that is no move, in a puzzle that has rounds."""
        if not self.puzzle.remark_on(self.position):
            return None
        moves = map(str, legal_moves(self.puzzle, self.position))
        return next((move for move in moves if not self._is_counted(move)), None)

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
