"""Find a shortest solution, for any puzzle. `engine/puzzle.py` lists the hooks that speed it."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol

from donimoes_docs.engine.notation import list_moves
from donimoes_docs.engine.puzzle import AnyPuzzle, Move, Puzzle, Refusal, State, has_moves
from donimoes_docs.engine.solving.budget import Budget, Outcome
from donimoes_docs.engine.solving.memory import MemoryGauge

Successors = Callable[[State], Iterable[tuple[Move, State]]]


class Packing(Protocol):
    """The positions that one start can reach, in a form that is small and quick to play on.

    It may also define `bearing(position) -> (likeness, gap)`, to guide a search that need not find
    the shortest way. Positions of one likeness are much the same, and `gap` is 0 at a goal.
    """

    def pack(self, state: Any) -> Any:
        """A state in that form. States that pack alike are equally far from the goal."""

    def successors(self, position: Any) -> Iterable[tuple[object, Any]]:
        """A pair for each legal move. Only its second part is used: the next position."""

    def is_goal(self, position: Any) -> bool:
        """Whether the goal is reached."""


class NoSolverError(Exception):
    """The puzzle gives no way to search for an answer."""


@dataclass(frozen=True)
class Found(Generic[Move]):
    """Where a search ended: the moves of a shortest solution, or how short none can be."""

    status: Literal["solved", "unsolvable", "out-of-budget"]
    moves: tuple[Move, ...] = ()
    lower_bound: int | None = None

    def outcome(
        self, budget: Budget, write: Callable[[Sequence[Move]], str] = list_moves
    ) -> Outcome:
        if self.status != "solved":
            return Outcome(self.status, budget.states, lower_bound=self.lower_bound)
        return Outcome("solved", budget.states, write(self.moves), len(self.moves))


def solve(puzzle: AnyPuzzle, start: Any, budget: Budget) -> Outcome:
    """`start` is what `puzzle.start` returned. Raises NoSolverError if there is no way to look."""
    if own := getattr(puzzle, "solve", None):
        outcome: Outcome = own(start, budget)
        return outcome
    if not has_moves(puzzle):
        raise NoSolverError("it has no moves to search, and no `solve(problem, budget)` method")
    if packing := packing_of(puzzle, start):
        return _solve_packed(puzzle, start, packing, budget)
    return solve_by_the_rules(puzzle, start, budget)


def packing_of(puzzle: Puzzle[State, Move], start: State) -> Packing | None:
    make_packing = getattr(puzzle, "packing", None)
    return make_packing(start) if make_packing else None


def _solve_packed(
    puzzle: Puzzle[State, Move], start: State, packing: Packing, budget: Budget
) -> Outcome:
    """The plain rules name the moves, so a fault in a packing cannot print an illegal one."""
    trail = spread(packing.pack(start), packing.successors, packing.is_goal, budget)
    found = (
        retrace(start, trail, legal_successors(puzzle, Budget()), packing.pack)
        if isinstance(trail, list)
        else trail
    )
    return found.outcome(budget, lambda moves: write_moves(puzzle, moves))


def solve_by_the_rules(puzzle: Puzzle[State, Move], start: State, budget: Budget) -> Outcome:
    """Search with `candidates` and `play`, whether or not the puzzle has a search of its own."""
    key = getattr(puzzle, "key", None)
    found = breadth_first(start, legal_successors(puzzle, budget), puzzle.is_solved, budget, key)
    return found.outcome(budget, lambda moves: write_moves(puzzle, moves))


def legal_successors(puzzle: Puzzle[State, Move], budget: Budget) -> Successors[State, Move]:
    """Each legal move with its result. On a vast board, time can run out within one position."""

    def successors(state: State) -> Iterator[tuple[Move, State]]:
        for move in puzzle.candidates(state):
            if not budget.spend(0):
                return
            after = puzzle.play(state, move)
            if not isinstance(after, Refusal):
                yield move, after

    return successors


def write_moves(puzzle: Puzzle[State, Move], moves: Sequence[Move]) -> str:
    write = getattr(puzzle, "write", None)
    return write(moves) if write else list_moves(moves)


def breadth_first(
    start: State,
    successors: Successors[State, Move],
    is_goal: Callable[[State], bool],
    budget: Budget,
    key: Callable[[State], Hashable] | None = None,
) -> Found[Move]:
    """The fewest moves to a goal. `successors(state)` gives each legal `(move, next state)`.

    States with equal keys count as one. Only keys are kept, and the moves are found again at the
    end, so `successors` must give the same answers each time.
    """
    trail = spread(start, successors, is_goal, budget, key)
    return retrace(start, trail, successors, key) if isinstance(trail, list) else trail


def spread(
    start: State,
    successors: Successors[State, object],
    is_goal: Callable[[State], bool],
    budget: Budget,
    key: Callable[[State], Hashable] | None = None,
) -> list[Hashable] | Found[Any]:
    """The key after each move of a shortest solution, or why none was found."""
    budget.spend()
    if is_goal(start):
        return []
    first = key(start) if key else start
    parents: dict[Hashable, Hashable] = {first: first}
    gauge = MemoryGauge(start, budget.memory)
    layer, depth = [start], 0
    while layer:
        depth += 1
        following: list[State] = []
        for state in layer:
            parent, known = key(state) if key else state, len(parents)
            for _, after in successors(state):
                name = key(after) if key else after
                if name not in parents:
                    parents[name] = parent
                    if is_goal(after):
                        budget.spend(len(parents) - known)
                        return trail_to(name, parents)
                    following.append(after)
            held = len(layer) + len(following)
            if not budget.spend(len(parents) - known) or (
                len(parents) > gauge.due and gauge.is_full(parent, len(parents), state, held)
            ):
                return Found("out-of-budget", lower_bound=depth)
        layer = following
    return Found("unsolvable")


def trail_to(last: Hashable, parents: dict[Hashable, Hashable]) -> list[Hashable]:
    """The keys after the start, whose parent is itself, as far as `last`."""
    trail = []
    while (parent := parents[last]) != last:
        trail.append(last)
        last = parent
    return trail[::-1]


def retrace(
    state: State,
    trail: list[Hashable],
    successors: Successors[State, Move],
    key: Callable[[State], Hashable] | None,
) -> Found[Move]:
    """The moves that lead from a state through each key of the trail."""
    moves = []
    for name in trail:
        for move, after in successors(state):
            if (key(after) if key else after) == name:
                moves.append(move)
                state = after
                break
        else:  # time ran out at the last moment
            return Found("out-of-budget", lower_bound=len(trail))
    return Found("solved", tuple(moves))
