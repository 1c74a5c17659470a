"""The protocols that a puzzle meets: `Puzzle` or `LayoutPuzzle`, and any of the optional ones.

A plug-in meets one by having its methods, and may rely only on those in docs/plug-ins.md. Our own
puzzles name theirs as bases and are `final`, so that mypy finds a method that is wrong or missing.
"""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any, Generic, Protocol, TypeGuard, TypeVar, runtime_checkable

from donimoes_docs.diagram.model import Diagram, Square
from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle.layout import Layout
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.tiles import HIGHEST_NUMBER

State = TypeVar("State", bound=Hashable)
Move = TypeVar("Move")
Problem = TypeVar("Problem")
Value = TypeVar("Value")
_State = TypeVar("_State", contravariant=True)
_Move = TypeVar("_Move", contravariant=True)

# A piece's square, and the direction and length of each leg that it goes from there.
Route = tuple[Square, tuple[tuple[str, int], ...]]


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


@runtime_checkable
class Places(LayoutPuzzle[Problem], Protocol[Problem]):
    """A layout puzzle that can be solved and played one tile at a time."""

    @abstractmethod
    def verify_partial(self, problem: Problem, layout: Layout) -> Refusal | None:
        """Why no answer can hold these dominoes, if that is certain."""


@runtime_checkable
class ListsPieces(Protocol[_State]):
    @abstractmethod
    def squares_and_tiles(
        self, problem: _State
    ) -> tuple[Iterable[Square], Iterable[Sequence[int]]]:
        """What to cover, and with what. The default is the diagram's `?` squares and its queue."""


class Narrowing(Protocol):
    """`numbers` has, for each square, the bit `1 << number` for each number that it may show."""

    def fits(self, first: int, second: int, pair: tuple[int, int]) -> bool:
        """Whether those two squares may ever hold that domino."""

    def narrow(self, numbers: list[int]) -> bool:
        """Drop some that no answer has. False if there is none, as when a rule is broken."""

    def outlook(self, numbers: Sequence[int], empty: Sequence[int]) -> Hashable:
        """Equal where the covered squares ask the same of the empty ones."""


@runtime_checkable
class Narrows(Protocol[_State]):
    @abstractmethod
    def narrowing(self, problem: _State, squares: Sequence[Square]) -> Narrowing:
        """What the placement search asks instead of `verify_partial`, for speed."""


@runtime_checkable
class SaysWhatLacks(Protocol[_State]):
    @abstractmethod
    def lacks(self, state: _State) -> str:
        """How a position falls short of the goal."""


@runtime_checkable
class ShowsRoutes(Protocol[_State, _Move]):
    @abstractmethod
    def route(self, state: _State, move: _Move) -> Route | None:
        """The path of the piece that moves, for a `move` block's arrow."""


@runtime_checkable
class WritesMoves(Protocol[_Move]):
    @abstractmethod
    def write(self, moves: Sequence[_Move]) -> str:
        """A solution that is more than its moves with commas between."""


@runtime_checkable
class HasKeys(Protocol[_State]):
    @abstractmethod
    def key(self, state: _State) -> Hashable:
        """Equal for positions that differ only by a shift or a renaming."""


@runtime_checkable
class HasSolver(Protocol[_State]):
    @abstractmethod
    def solve(self, start: _State, budget: Budget) -> Outcome:
        """A search of its own, from any position."""


class Packing(Protocol):
    """The positions that one start can reach, in a form that is small and quick to play on."""

    def pack(self, state: Any) -> Any:
        """A state in that form. States that pack alike are equally far from the goal."""

    def successors(self, position: Any) -> Iterable[tuple[object, Any]]:
        """A pair for each legal move. Only its second part is used: the next position."""

    def is_goal(self, position: Any) -> bool:
        """Whether the goal is reached."""


class GuidedPacking(Packing, Protocol):
    def estimate(self, position: Any) -> tuple[Hashable, int]:
        """What it shares with positions that are much the same, and its gap: 0 at a goal."""


@runtime_checkable
class BoundedPacking(Packing, Protocol):
    """One in which every move can be undone by one move."""

    def bound(self, position: Any) -> int:
        """No goal is fewer moves away. It is 0 at a goal, and a move changes it by 1 at most."""


@runtime_checkable
class HasPacking(Protocol[_State]):
    @abstractmethod
    def packing(self, start: _State) -> GuidedPacking | None:
        """What to look for short cuts in, where a problem is too big for a proof."""


@runtime_checkable
class Scatters(Protocol):
    @abstractmethod
    def scatter(self, highest: int, rng: Random) -> Diagram | None:
        """A random problem from the double-`highest` set, as a book would print it, or a miss.

        It need not be solvable, or even pass `start`. Like `vary`, it must be quick and take all
        its chance from `rng`. The default, for a puzzle with moves, is a small rectangle.
        """


@runtime_checkable
class ScattersTiles(Protocol):
    @abstractmethod
    def scatter_tiles(self, highest: int, tiles: int | None, rng: Random) -> Diagram | None:
        """As `scatter`, with that many tiles, or with as many as it likes."""


@runtime_checkable
class Varies(Protocol):
    @abstractmethod
    def vary(self, diagram: Diagram, highest: int, rng: Random) -> Diagram | None:
        """One small change. The default flips, swaps, replaces or turns dominoes in place."""


@runtime_checkable
class Grades(Protocol[_State]):
    """A layout puzzle whose `GRADES` name its deductions, from the easiest."""

    GRADES: Sequence[str]

    @abstractmethod
    def grade(self, problem: _State) -> int:
        """The index of the hardest one that the problem needs."""


class Tuning(Protocol):
    """What steers `generate`. A puzzle may set any of these."""

    # The highest numbers of the sets that it can use.
    SETS: range = range(2, HIGHEST_NUMBER + 1)
    DEFAULT_SET: int = 6
    # A fraction of a second's search. The limit grows while it is what stands in the way.
    CANDIDATE_STATES: int = 3_000
    # How many tries without a gain end a climb. Lower it where a try is slow.
    PATIENCE: int = 400
    # Set it where most boards are too loose to settle, and climbs will seek out narrow mazes.
    # It is how many moves a change must gain if it doubles the search.
    SEARCH_PENALTY: float = 0


class BuiltInPuzzle(
    Puzzle[State, Move], SaysWhatLacks[State], HasKeys[State], Scatters, Tuning, Protocol
):
    """What each of our own puzzles with moves offers."""


def names_in(*protocols: type) -> frozenset[str]:
    """Their methods and attributes."""
    return frozenset(
        name
        for protocol in protocols
        for name in [*vars(protocol), *protocol.__annotations__]
        if not name.startswith("_")
    )


HOOKS = names_in(
    *(Puzzle, LayoutPuzzle, SaysWhatLacks, ShowsRoutes, WritesMoves),
    *(Places, ListsPieces, Narrows, ScattersTiles),
    *(HasKeys, HasSolver, HasPacking, Scatters, Varies, Grades, Tuning),
)

AnyPuzzle = Puzzle[Any, Any] | LayoutPuzzle[Any]


def returned(method: str, value: Value, kind: type, may_be_none: bool = False) -> Value:
    """What an author's method gave, if it is of that kind."""
    if isinstance(value, kind) or (may_be_none and value is None):
        return value
    wanted = f"a {kind.__name__}{' or None' * may_be_none}"
    given = "None" if value is None else type(value).__name__
    raise TypeError(f"`{method}` must return {wanted}, not {given}")


def is_layout(puzzle: AnyPuzzle) -> TypeGuard[LayoutPuzzle[Any]]:
    return hasattr(puzzle, "verify")


def has_moves(puzzle: AnyPuzzle) -> TypeGuard[Puzzle[Any, Any]]:
    return not is_layout(puzzle)


def legal_moves(puzzle: Puzzle[State, Move], state: State, most: int | None = None) -> list[Move]:
    """Those among the candidates, or among the first `most` of them."""
    tried = islice(puzzle.candidates(state), most)
    return [move for move in tried if not isinstance(puzzle.play(state, move), Refusal)]
