"""The protocols that a puzzle meets. Replay, hints, search and the site's player need no more.

These are all the optional hooks. A plug-in may rely only on those in docs/plug-ins.md.

To describe play:

- `lacks(state) -> str`: how a position falls short of the goal.
- `route(state, move) -> (square, legs) | None`: a piece's path, for a `move` block's arrow.
- `write(moves) -> str`, where a solution is more than its moves with commas between.

To search:

- `key(state) -> Hashable`, equal for positions that differ only by a shift or a renaming.
- `packing(start) -> search.Packing | None`: a faster form of the rules.
- `solve(start, budget) -> Outcome`: a search of its own. A layout puzzle is searched only by this.

To generate. These must be quick, and take all their chance from `rng`; `solving/scatter.py` helps.

- `scatter(highest, rng) -> Diagram | None`: a random problem from the double-`highest` set, as a
  book would print it. It need not be solvable, or even pass `start`. None is a miss. The default
  is a small rectangle of dominoes, and a layout puzzle has no default.
- `vary(diagram, highest, rng) -> Diagram | None`: the problem with one small change. The default
  flips, swaps, replaces or turns dominoes, and keeps the squares that they cover.
- `SETS: range`, the values of `highest` that it can use, and `DEFAULT_SET: int`.
- `CANDIDATE_STATES: int`: how many states a candidate's search may take, a fraction of a second's
  worth. The limit grows while it is what stands in the way.
- `PATIENCE: int`: how many tries without a gain end a climb. Lower it where a try is slow.
- For a layout puzzle, whose problems must have one answer: `GRADES: Sequence[str]`, the names of
  its deductions from the easiest, and `grade(problem) -> int`, the index of the hardest one needed.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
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
    """A puzzle solved by moves. States are immutable, and a move's `str()` is its notation."""

    def start(self, diagram: Diagram) -> State | Refusal:
        """Where play begins, or why the diagram cannot be played."""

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
        """What the diagram asks, or why it cannot be posed."""

    def verify(self, problem: Problem, answer: Diagram) -> Refusal | None:
        """The condition that the answer breaks, if any. `cells` are squares of the answer."""


AnyPuzzle = Puzzle[Any, Any] | LayoutPuzzle[Any]


def is_layout(puzzle: AnyPuzzle) -> TypeGuard[LayoutPuzzle[Any]]:
    return hasattr(puzzle, "verify")


def has_moves(puzzle: AnyPuzzle) -> TypeGuard[Puzzle[Any, Any]]:
    return not is_layout(puzzle)


def legal_moves(puzzle: Puzzle[State, Move], state: State, most: int | None = None) -> list[Move]:
    """Those among the candidates, or among the first `most` of them."""
    tried = islice(puzzle.candidates(state), most)
    return [move for move in tried if not isinstance(puzzle.play(state, move), Refusal)]
