"""What the sessions of all puzzles share: the positions so far, and advice from any of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Generic, Literal, NamedTuple, TypeVar

from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message

Position = TypeVar("Position")


class Advice(NamedTuple):
    """A good `move` and the squares that it is about, or else how many moves to take back.

    `mistakes` are the pairs of squares that the move clears, if that is what it does.
    """

    move: str = ""
    reason: str = ""
    cells: tuple[Square, ...] = ()
    take_back: int = 0
    mistakes: tuple[tuple[Square, Square], ...] = ()


# "unknown" means that the budget ran out.
Outlook = Advice | Literal["lost", "unknown"]


class PuzzleSession(ABC, Generic[Position]):
    """`steps` has the text of each move, and `positions` has the start and where each one led."""

    def __init__(self, start: Position) -> None:
        self.positions = [start]
        self.steps: list[str] = []
        # Where in `steps` each `play` began.
        self._plays: list[int] = []

    @property
    def history(self) -> list[str]:
        """The text of each `play`. Playing them again restores the session."""
        spans = pairwise([*self._plays, len(self.steps)])
        return [", ".join(self.steps[start:end]) for start, end in spans]

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @abstractmethod
    def play(self, text: str) -> Sequence[str] | Refusal:
        """Sentences that say what happened, or why nothing did."""

    @abstractmethod
    def outlook(self, position: Position, budget: Budget) -> Outlook: ...

    @abstractmethod
    def way_back(self, verdict: str, budget: Budget) -> Advice:
        """What to take back, now that no way on is known. Its reason begins with the `verdict`."""

    def undo(self) -> bool:
        """Take back the last `play`, if there was one."""
        if not self._plays:
            return False
        self.take_back(len(self.steps) - self._plays[-1])
        return True

    def take_back(self, count: int) -> None:
        """That many steps, though they be only the end of one `play`."""
        kept = len(self.steps) - count
        del self.steps[kept:], self.positions[kept + 1 :]
        self._plays = [start for start in self._plays if start < kept]

    def advise(self, budget: Budget) -> Advice:
        if self.is_over:
            return Advice(reason=Message("Solved!"))
        now = self.outlook(self.position, budget)
        if isinstance(now, Advice):
            return now
        if now == "lost":
            verdict = Message("The goal cannot be reached from here.")
        else:
            verdict = Message("No way to the goal was found from here.")
        return self.way_back(verdict, budget)

    def _play_steps(
        self, text: str, after: Callable[[Position, str], Position | Refusal]
    ) -> Sequence[str] | Refusal:
        """Steps between commas make one move, and none is made if any is refused."""
        position = self.position
        for step in text.lower().split(","):
            reached = after(position, step.strip())
            if isinstance(reached, Refusal):
                return reached
            position = reached
        self._go([(text.strip(), position)])
        return self._news()

    def _go(self, steps: Iterable[tuple[str, Position]]) -> None:
        """One `undo` takes them all back."""
        self._plays.append(len(self.steps))
        for text, position in steps:
            self.steps.append(text)
            self.positions.append(position)

    def _news(self) -> list[str]:
        return [Message("Solved!")] if self.is_over else []
