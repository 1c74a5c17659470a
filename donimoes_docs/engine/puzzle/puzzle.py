"""What a puzzle is: a `MovePuzzle` or a `LayoutPuzzle`, whose optional hooks have defaults.

Our own puzzles subclass one and are `final`, so that mypy finds a method that is wrong or missing.
A plug-in is made into one as it loads. A hook that is None is one that the puzzle does without.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Protocol, TypeGuard, TypeVar

from donimoes_docs.diagram.model import Diagram, Route, Square
from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle.grades import WantedLayout
from donimoes_docs.engine.puzzle.layout import Layout, Tabletop
from donimoes_docs.engine.puzzle.pencil_marks import Deduction, MarkChecker, PencilMarks
from donimoes_docs.engine.puzzle.search_aids import GuidedPacking, Narrowing
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.tiles import HIGHEST_NUMBER

if TYPE_CHECKING:
    from donimoes_docs.engine.puzzle.gestures import Drag

State = TypeVar("State", bound=Hashable)
Move = TypeVar("Move")
Problem = TypeVar("Problem")
Value = TypeVar("Value")

# The squares to cover, and the tiles to lay.
Pieces = tuple[Iterable[Square], Iterable[Sequence[int]]]


class Step(NamedTuple, Generic[Move]):
    """One printed item: `text[start:end]`, which plays `move` `repeat` times.

    `move` is a Refusal where the item cannot be read. An item that is played but is no move,
    such as the start of a new round, is not `counted`.
    """

    move: Move | Refusal
    start: int
    end: int
    repeat: int = 1
    counted: bool = True


class Total(NamedTuple):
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


class BasePuzzle(ABC, Generic[Problem]):
    """What both kinds have: a search of their own, and what steers `generate`."""

    # The goal in a line, for the site's player.
    GOAL_TEXT: str = ""
    # The highest numbers of the sets that it can use.
    SETS = range(2, HIGHEST_NUMBER + 1)
    DEFAULT_SET = 6
    # Another default for some grades, where the usual set seldom gives them.
    GRADE_SETS: ClassVar[Mapping[str | None, int]] = {}
    # A fraction of a second's search. The limit grows while it is what stands in the way.
    CANDIDATE_STATES = 3_000
    # How many tries without a gain end a climb. Lower it where a try is slow.
    PATIENCE = 400
    # Set it where most boards are too loose to settle, and climbs will seek out narrow mazes.
    # It is how many moves a change must gain if it doubles the search.
    SEARCH_PENALTY: float = 0

    # A search of its own, from any position.
    solve: Callable[[Problem, Budget], Outcome] | None = None
    # A random problem from the set with that highest number, as a book would print it, or a miss.
    # It need not be solvable, or even pass `start`. It must be quick and use no other chance.
    scatter: Callable[[int, Random], Diagram | None] | None = None
    # The problem with one small change. Without it, dominoes are flipped, swapped or turned.
    vary: Callable[[Diagram, int, Random], Diagram | None] | None = None


class MovePuzzle(BasePuzzle[State], Puzzle[State, Move]):
    """A `Puzzle`, with the optional hooks."""

    # The points at which a problem becomes medium, hard and expert. See `grading.py`.
    GRADE_POINTS = 15, 22, 30
    # Where moves name columns and rows: the number of the board's first of each.
    NUMBERED_FROM: int | None = None

    # Equal for positions that differ only by a shift or a renaming.
    key: Callable[[State], Hashable] | None = None
    # As `scatter`, where a board can be built to be of a grade, and need not climb to it.
    scatter_graded: Callable[[int, str, Random], Diagram | None] | None = None
    # Prints a solution that is more than its moves with commas between.
    write: Callable[[Sequence[Move]], str] | None = None
    # All that can move in what `draw` gives. A solution is then drawn once, and not at each move.
    tabletop: Callable[[State], Tabletop] | None = None
    # The move that a drag stands for, legal or not, where that is not a name and a direction.
    move_of_drag: Callable[[State, "Drag"], Move | None] | None = None

    def lacks(self, state: State) -> str:
        """How a position falls short of the goal."""
        return ""

    def route(self, state: State, move: Move) -> Route | None:
        """The path of the piece that moves, for its arrow and its words."""
        return None

    def remark_on(self, state: State) -> str:
        """A sentence for a position that ends a round."""
        return ""

    def packing(self, start: State) -> GuidedPacking | None:
        """What to look for short cuts in, where a problem is too big for a proof."""
        return None


class LayoutPuzzle(BasePuzzle[Problem]):
    """A puzzle whose answer is a diagram."""

    PATIENCE = 40  # each try is a search or several

    # Why no answer can hold these dominoes, if that is certain. With it, the puzzle can be solved
    # and played one tile at a time.
    verify_partial: Callable[[Problem, Layout], Refusal | None] | None = None
    # In place of the diagram's `?` squares and its queue.
    squares_and_tiles: Callable[[Problem], Pieces] | None = None
    # A puzzle that promises one answer has this. It gives None if the budget runs out.
    has_second_answer: Callable[[Problem, Budget], bool | None] | None = None
    # As `scatter`, for a grade, and perhaps for a size or an outline.
    scatter_layout: Callable[[WantedLayout, Random], Diagram | None] | None = None
    # The one of GRADES that a problem's hardest deduction has, or None if it needs a guess.
    grade: Callable[[Problem], str | None] | None = None
    # The steps that a person would take from these marks to that answer: its hints and explanation.
    deductions: Callable[[Problem, PencilMarks, Layout, Budget], Iterator[Deduction]] | None = None
    mark_checker: MarkChecker | None = None

    @abstractmethod
    def start(self, diagram: Diagram) -> Problem | Refusal:
        """What the diagram asks, or why it cannot be posed."""

    @abstractmethod
    def verify(self, problem: Problem, answer: Diagram) -> Refusal | None:
        """The condition that the answer breaks, if any. `cells` are squares of the answer."""

    def narrowing(self, problem: Problem, squares: Sequence[Square]) -> Narrowing | None:
        """What the tiling search asks instead of `verify_partial`, for speed."""
        return None


AnyPuzzle = MovePuzzle[Any, Any] | LayoutPuzzle[Any]


def returned(method: str, value: Value, kind: type, may_be_none: bool = False) -> Value:
    """What an author's method gave, if it is of that kind."""
    if isinstance(value, kind) or (may_be_none and value is None):
        return value
    wanted = f"a {kind.__name__}{' or None' * may_be_none}"
    given = "None" if value is None else type(value).__name__
    raise TypeError(f"`{method}` must return {wanted}, not {given}")


def is_layout(puzzle: AnyPuzzle) -> TypeGuard[LayoutPuzzle[Any]]:
    return isinstance(puzzle, LayoutPuzzle)


def has_moves(puzzle: AnyPuzzle) -> TypeGuard[MovePuzzle[Any, Any]]:
    return isinstance(puzzle, MovePuzzle)


def legal_moves(puzzle: Puzzle[State, Move], state: State, most: int | None = None) -> list[Move]:
    """Those among the candidates, or among the first `most` of them."""
    tried = islice(puzzle.candidates(state), most)
    return [move for move in tried if not isinstance(puzzle.play(state, move), Refusal)]
