"""The protocols that a puzzle meets. Replay, hints, search and the site's player need no more."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeGuard, TypeVar

from donimoes_docs.diagram.model import Diagram, Square

State = TypeVar("State", bound=Hashable)
Move = TypeVar("Move")
Problem = TypeVar("Problem")


@dataclass(frozen=True)
class Refusal:
    """Why a move, a board or an answer is not allowed, and the table squares at fault.

    `attempt` is the state that a refused move would have led to, for a `move` block to draw.
    """

    reason: str
    cells: tuple[Square, ...] = ()
    attempt: Any = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Step(Generic[Move]):
    """One printed item: `text[start:end]`, which plays `move` `repeat` times.

    `move` is a Refusal where the item cannot be read. An item that is played but is no move,
    such as the start of a new round, is not `counted`.
    """

    move: Move | Refusal
    start: int
    end: int
    repeat: int = 1
    counted: bool = True


@dataclass(frozen=True)
class Total:
    """A solution's claim, at `text[start:end]`, of how many moves it takes."""

    moves: int
    start: int
    end: int


class Puzzle(Protocol[State, Move]):
    """A puzzle that is solved by moves. States are immutable, and a move's `str()` is its notation.

    A puzzle may also define `lacks(state) -> str`, to say how a position falls short of the goal.
    """

    def start(self, diagram: Diagram) -> State | Refusal:
        """The first state, or why this diagram is no problem of this puzzle."""

    def parse(self, text: str) -> Sequence[Step[Move] | Total]:
        """Printed notation to moves with their spans."""

    def candidates(self, state: State) -> Iterable[Move]:
        """The moves worth trying. Every legal move is among them, in one spelling at least."""

    def play(self, state: State, move: Move) -> State | Refusal:
        """The next state, or the rule that the move breaks."""

    def is_solved(self, state: State) -> bool:
        """Whether the goal is reached."""

    def draw(self, state: State) -> Diagram:
        """The state as a diagram."""


class LayoutPuzzle(Protocol[Problem]):
    """A puzzle whose answer is a diagram."""

    def start(self, diagram: Diagram) -> Problem | Refusal:
        """The problem, or why this diagram is no problem of this puzzle."""

    def verify(self, problem: Problem, answer: Diagram) -> Refusal | None:
        """The condition that the answer breaks, if any. `cells` are squares of the answer."""


AnyPuzzle = Puzzle[Any, Any] | LayoutPuzzle[Any]


def is_layout(puzzle: AnyPuzzle) -> TypeGuard[LayoutPuzzle[Any]]:
    return hasattr(puzzle, "verify")


def has_moves(puzzle: AnyPuzzle) -> TypeGuard[Puzzle[Any, Any]]:
    return not is_layout(puzzle)


def legal_moves(puzzle: Puzzle[State, Move], state: State) -> list[Move]:
    return [m for m in puzzle.candidates(state) if not isinstance(puzzle.play(state, m), Refusal)]
