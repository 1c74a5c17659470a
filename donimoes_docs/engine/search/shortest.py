"""Find a shortest solution, for any puzzle. `solve` is the way in; solvers share the rest."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import Any, Generic, Literal

from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle.notation import list_moves
from donimoes_docs.engine.puzzle.puzzle import AnyPuzzle, Move, MovePuzzle, State
from donimoes_docs.engine.puzzle.search_aids import GuidedPacking, Packing
from donimoes_docs.engine.puzzle.tile_tray import TileTray
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.engine.search.memory_gauge import MemoryGauge
from donimoes_docs.engine.search.tiling import solve_tiling

ONLY_CHECKED = "has no `verify_partial` method, without which its answers can only be checked"
_NO_PIECES = (
    "the problem lacks `?` squares or a queue, and no `squares_and_tiles` method gives them"
)

Successors = Callable[[State], Iterable[tuple[Move, State]]]


class NoSolverError(Exception):
    """The puzzle gives no way to search for an answer. The message follows `since`."""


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


def solve(puzzle: AnyPuzzle, start: Any, budget: Budget, diagram: Diagram | None = None) -> Outcome:
    """`start` is any position of the puzzle. A layout plug-in needs its problem's `diagram` too.

    Raises NoSolverError if there is no way to look.
    """
    if puzzle.solve:
        return puzzle.solve(start, budget)
    if isinstance(puzzle, MovePuzzle):
        return solve_by_the_rules(puzzle, start, budget)
    if not puzzle.verify_partial:
        raise NoSolverError(f"it {ONLY_CHECKED}")
    assert diagram is not None
    tray = TileTray.of(puzzle, start, diagram)
    if not (tray.board.squares and tray.board.tiles):
        raise NoSolverError(_NO_PIECES)
    return solve_tiling(tray, budget)


def solve_by_the_rules(puzzle: MovePuzzle[State, Move], start: State, budget: Budget) -> Outcome:
    """Search with `candidates` and `play`, whether or not the puzzle has a solver."""
    successors = legal_successors(puzzle, budget)
    found = breadth_first(start, successors, puzzle.is_solved, budget, puzzle.key)
    return found.outcome(budget, partial(write_moves, puzzle))


def solve_packed(
    puzzle: MovePuzzle[State, Move], start: State, packing: GuidedPacking, budget: Budget
) -> Outcome:
    """The plain rules name the moves, so a fault in a packing cannot print an illegal one."""
    if packing.bound:
        found = bounded_path(packing.pack(start), packing, packing.bound, budget)
    else:
        found = shortest_path(packing.pack(start), packing.successors, packing.is_goal, budget)
    if isinstance(found, list):
        found = moves_along(start, found, legal_successors(puzzle, Budget()), packing.pack)
    return found.outcome(budget, partial(write_moves, puzzle))


def legal_successors(puzzle: MovePuzzle[State, Move], budget: Budget) -> Successors[State, Move]:
    """Each legal move with its result. On a vast board, time can run out within one position."""

    def successors(state: State) -> Iterator[tuple[Move, State]]:
        for move in puzzle.candidates(state):
            if not budget.spend(0):
                return
            after = puzzle.play(state, move)
            if not isinstance(after, Refusal):
                yield move, after

    return successors


def write_moves(puzzle: MovePuzzle[State, Move], moves: Sequence[Move]) -> str:
    return puzzle.write(moves) if puzzle.write else list_moves(moves)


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

    def next_states(state: State) -> Iterator[State]:
        return map(itemgetter(1), successors(state))

    path = shortest_path(start, next_states, is_goal, budget, key)
    return moves_along(start, path, successors, key) if isinstance(path, list) else path


def shortest_path(
    start: State,
    next_states: Callable[[State], Iterable[State]],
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
            for after in next_states(state):
                name = key(after) if key else after
                if name not in parents:
                    parents[name] = parent
                    if is_goal(after):
                        budget.spend(len(parents) - known)
                        return path_to(name, parents)
                    following.append(after)
            if not budget.spend(len(parents) - known) or (
                known > gauge.due
                and gauge.is_full(parent, known, state, len(layer) + len(following))
            ):
                return Found("out-of-budget", lower_bound=depth)
        layer = following
    return Found("unsolvable")


def bounded_path(
    start: Hashable, packing: Packing, bound: Callable[[Any], int], budget: Budget
) -> list[Hashable] | Found[Any]:
    """As `shortest_path`, by A*: it leaves out each position that is too far from any goal."""
    budget.spend()
    successors = packing.successors
    depths = {start: 0}
    gauge = MemoryGauge(start, budget.memory)
    # By the fewest moves that a solution through them can take: `least`, one more, and two more.
    least = bound(start)
    waiting: list[list[Any]] = [[0, start], [], []]
    while any(waiting):
        stack = waiting[0]
        while stack:
            position, depth = stack.pop(), stack.pop()
            if depths[position] < depth:  # a shorter way to it was found later
                continue
            if depth == least and packing.is_goal(position):
                return _way_back(position, packing, depths)
            known, depth = len(depths), depth + 1
            for after in successors(position):
                if after not in depths or depth < depths[after]:
                    depths[after] = depth
                    waiting[depth + bound(after) - least] += depth, after
            if not budget.spend(len(depths) - known) or (
                known > gauge.due and gauge.is_full(position, known, None, 0)
            ):
                return Found("out-of-budget", lower_bound=least)
        waiting, least = [*waiting[1:], []], least + 1
    return Found("unsolvable")


def _way_back(goal: Hashable, packing: Packing, depths: dict[Hashable, int]) -> list[Hashable]:
    path = [goal]
    for depth in reversed(range(depths[goal])):
        path.append(next(at for at in packing.successors(path[-1]) if depths.get(at) == depth))
    return path[-2::-1]


def path_to(last: Hashable, parents: dict[Hashable, Hashable]) -> list[Hashable]:
    """The keys after the start, whose parent is itself, as far as `last`."""
    path = []
    while (parent := parents[last]) != last:
        path.append(last)
        last = parent
    return path[::-1]


def moves_along(
    state: State,
    path: list[Hashable],
    successors: Successors[State, Move],
    key: Callable[[State], Hashable] | None,
) -> Found[Move]:
    """The moves that lead from a state through each key of the path."""
    moves = []
    for name in path:
        for move, after in successors(state):
            if (key(after) if key else after) == name:
                moves.append(move)
                state = after
                break
        else:  # time ran out at the last moment
            return Found("out-of-budget", lower_bound=len(path))
    return Found("solved", tuple(moves))
