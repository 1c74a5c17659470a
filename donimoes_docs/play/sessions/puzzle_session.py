"""What the sessions of all puzzles share: the positions so far, and advice from any of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, plural

Position = TypeVar("Position")


class Advice(NamedTuple):
    """A good `move` and the squares that it is about, or else how many moves to take back."""

    move: str = ""
    reason: str = ""
    cells: tuple[Square, ...] = ()
    take_back: int = 0


# "unknown" means that the budget ran out.
Outlook = Advice | Literal["lost", "unknown"]


class PuzzleSession(ABC, Generic[Position]):
    """`history` has the text of each move, and playing it again restores the session."""

    def __init__(self, start: Position) -> None:
        self.positions = [start]
        self.history: list[str] = []

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @abstractmethod
    def outlook(self, position: Position, budget: Budget) -> Outlook: ...

    def undo(self) -> bool:
        if not self.history:
            return False
        del self.positions[-1], self.history[-1]
        return True

    def hint(self, budget: Budget) -> str | Refusal:
        advice = self.advise(budget)
        return advice.move or Refusal(advice.reason)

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
        self._go(text.strip(), position)
        return self._news()

    def _go(self, text: str, position: Position) -> None:
        self.history.append(text)
        self.positions.append(position)

    def _news(self) -> list[str]:
        return [Message("Solved!")] if self.is_over else []
