"""Invent problems: scatter a board, prove its difficulty by search, and vary it to make it harder.

Effort is counted in tries and states, never in time, so a seed gives the same problems anywhere.
"""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from math import log2
from random import Random
from typing import Literal, NamedTuple

from donimoes_docs.diagram.model import Diagram, Square
from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.generating.grading import grade_of
from donimoes_docs.engine.generating.random_boards import pose
from donimoes_docs.engine.generating.repeats import KnownProblem, has_free_layouts, traits
from donimoes_docs.engine.generating.scatter import small_rectangle, vary_layout
from donimoes_docs.engine.puzzle.grades import GRADES, WantedLayout
from donimoes_docs.engine.puzzle.layout import Layout
from donimoes_docs.engine.puzzle.puzzle import (
    AnyPuzzle,
    MovePuzzle,
    has_moves,
    is_layout,
)
from donimoes_docs.engine.puzzle.replay import replay
from donimoes_docs.engine.puzzle.tile_tray import verify_answer
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.engine.search.shortest import solve
from donimoes_docs.tiles import full_set

# A problem that is already hard enough gets this many candidates' worth of states to get harder.
_EXTRA_SEARCHES = 2
# So many tries in a row with no board that is new mean that the set has no more to give.
_STALE_TRIES = 3_000
# So do this many climbs in a row that led only to repeats.
_STALE_CLIMBS = 30
# How many boards show what a puzzle's boards are like.
_SAMPLES = 40
# A request is out of reach once this many climbs have stopped at one ceiling below it.
_CLIMBS_TO_A_CEILING = 20
# So is one that is too many times the longest problem seen. That hope shrinks as the tries go on,
# but a problem of a few moves says little about how long one can be.
_FIRST_HOPE, _LAST_HOPE, _FEW_MOVES = 20, 4, 8
# These three are for a puzzle with a SEARCH_PENALTY.
_FREE_SHARE = 1 / 8  # of CANDIDATE_STATES: a smaller search is as good as free
_MOST_GROWTH = 1.5  # a change may cost so many times the search before it
_PROMISING_MOVES = 20  # a climb earns its full patience at so many moves
_MOST_CANDIDATE_STATES = 2_000_000
_MOST_REMEMBERED = 20_000
_USUAL_DOMINOES = 8

Ending = Literal["done", "out-of-time", "out-of-boards", "out-of-reach"]


@dataclass(frozen=True)
class Request:
    """`count` problems from the double-`highest` set, none shorter than `moves`.

    `tiles` is the size of each and `shape` the squares of its outline, for a puzzle that
    `takes_tiles`. With no `grade`, the problems run from easy to hard. None repeats a `known` one.
    """

    highest: int
    moves: int
    count: int
    seed: int
    tiles: int | None = None
    grade: str | None = None
    shape: frozenset[Square] | None = None
    known: tuple[KnownProblem, ...] = ()


class NewProblem(NamedTuple):
    """`difficulty` is the moves in `solution`, a shortest one, or a layout's index in GRADES.

    Every problem of a Batch has its `grade`. Before that, it is measured only where it matters.
    """

    diagram: Diagram
    solution: str
    difficulty: int
    states: int
    grade: str | None


@dataclass(frozen=True)
class Batch:
    """Problems from the easiest.

    `hardest` is the most difficulty seen, even if too little, in a problem that was not above the
    wanted grade. `grades` are all that were measured, from the easiest.
    """

    problems: tuple[NewProblem, ...]
    ended: Ending
    tries: int
    hardest: int | None
    grades: tuple[str, ...]


def can_generate(puzzle: AnyPuzzle) -> bool:
    if isinstance(puzzle, MovePuzzle):
        return True
    if puzzle.solve:
        return bool(puzzle.scatter or puzzle.scatter_layout)
    return bool(puzzle.verify_partial)


def takes_tiles(puzzle: AnyPuzzle) -> bool:
    """Whether a request can set the size of its problems."""
    return is_layout(puzzle) and bool(puzzle.verify_partial) and not puzzle.scatter


def generate(
    puzzle: AnyPuzzle,
    request: Request,
    seconds: float = float("inf"),
    progress: Callable[[int], None] = lambda found: None,
) -> Batch:
    """First meet the request, then make the later problems harder, so that time runs out well."""
    run = _Run(puzzle, request, seconds)
    problems: list[NewProblem] = []
    aims = _aims(puzzle, request)
    while len(problems) < request.count and run.ended == "done":
        if problem := run.invent(aims[len(problems)]):
            problems.append(problem)
            progress(len(problems))
    problems.sort(key=_order)
    for index, aim in enumerate(aims[: len(problems)]):
        problems[index] = run.harden(problems[index], aim)
    problems = sorted((_confirmed(puzzle, problem) for problem in problems), key=_order)
    hardest = run.highest_reach if run.highest_reach and run.highest_reach > 0 else None
    grades = tuple(grade for grade in GRADES if grade in run.grades)
    return Batch(tuple(problems), run.ended, run.tries, hardest, grades)


def _confirmed(puzzle: AnyPuzzle, problem: NewProblem) -> NewProblem:
    """Check the printed problem as `check` will, since a search may stray from the rules."""
    start = puzzle.start(parse_diagram(str(problem.diagram)))
    if isinstance(start, Refusal):
        fault = start.reason
    elif is_layout(puzzle):
        refusal = verify_answer(puzzle, start, problem.diagram, parse_diagram(problem.solution))
        fault = refusal.reason if refusal else ""
    else:
        assert has_moves(puzzle)
        failure = replay(puzzle, start, problem.solution).failure
        fault = failure.message if failure else ""
    if fault:
        raise RuntimeError(f"its rules refuse a solution that its search found: {fault}")
    return problem._replace(grade=problem.grade or grade_of(puzzle, start, problem.solution))


def _order(problem: NewProblem) -> tuple[int, int, int]:
    return _rank(problem.grade), problem.difficulty, problem.states


def _rank(grade: str | None) -> int:
    return GRADES.index(grade) if grade else 0


def _aims(puzzle: AnyPuzzle, request: Request) -> list[int]:
    """The difficulty that each problem should reach for the chapter to run from easy to hard."""
    places = range(request.count)
    if request.grade:
        return [GRADES.index(request.grade) if is_layout(puzzle) else request.moves] * request.count
    if is_layout(puzzle):
        return [place * len(GRADES) // request.count for place in places]
    return [request.moves + min(2 * place, 20 * place // request.count) for place in places]


class _Run:
    """One run's chance, its clock, and what it has seen."""

    def __init__(self, puzzle: AnyPuzzle, request: Request, seconds: float) -> None:
        self.puzzle = puzzle
        self.request, self.highest = request, request.highest
        self.least = max(1, request.moves) if has_moves(puzzle) else 0
        self.rng = Random(f"{request.seed}")  # as numbers, 7 and -7 are one seed
        self.deadline = time.monotonic() + seconds
        self.candidate_states, self.patience = puzzle.CANDIDATE_STATES, puzzle.PATIENCE
        self.search_penalty = puzzle.SEARCH_PENALTY
        self.free_states = puzzle.CANDIDATE_STATES * _FREE_SHARE
        self.judged: dict[Diagram, NewProblem | None] = {}
        self.layouts_are_free = has_moves(puzzle) and has_free_layouts(self._samples())
        self.taken = {trait for each in request.known for trait in self._traits(each)}
        self.ended: Ending = "done"
        self.is_in_reach = False
        self.highest_reach: int | None = None
        self.grades = set[str]()
        self.ceilings = Counter[int]()  # where the climbs that fell short stopped
        self.tries = self.states = 0
        self.stale = 0  # tries since the last board that was new
        self.stale_climbs = 0  # climbs in a row that met only repeats
        self.too_big = 0  # searches that ran out of states since the climb last gained

    def invent(self, aim: int) -> NewProblem | None:
        """One climb from a fresh board, so that no two problems are near relations."""
        best: NewProblem | None = None
        last: NewProblem | None = None  # the board to change next
        has_repeated = False
        self.too_big = idle = 0
        while idle < self._patience(best) and self._goes_on():
            found = self._judge(self._next_board(last, aim), last)
            idle += 1
            if found and self._is_wanted(found):
                if self.taken.isdisjoint(own := self._traits(found)):
                    self.taken |= own
                    self.stale_climbs = 0
                    return found
                has_repeated = True
            if found and (best is None or self._merit(found) >= self._merit(best)):
                if best is None or self._reach(found) > self._reach(best):
                    self.too_big = idle = 0
                best = last = found
            elif found and best and self._is_nearly_as_good(found, best):
                last = found  # a small step down may lead off a low peak
            if self.too_big > self.patience // 8 and not self.search_penalty:
                self.candidate_states = min(2 * self.candidate_states, _MOST_CANDIDATE_STATES)
                self.too_big = 0
        if best:
            self.ceilings[self._reach(best)] += 1
        self.stale_climbs += has_repeated
        if self.stale > _STALE_TRIES or self.stale_climbs >= _STALE_CLIMBS:
            self.ended = "out-of-boards"
        return None

    def _is_wanted(self, problem: NewProblem) -> bool:
        return problem.difficulty >= self.least and self.request.grade in (None, problem.grade)

    def _reach(self, problem: NewProblem) -> int:
        """How far a climb has got. From above the wanted grade, the way up is to get easier."""
        is_too_hard = self.request.grade and _rank(problem.grade) > _rank(self.request.grade)
        return -problem.difficulty if is_too_hard else problem.difficulty

    def _merit(self, problem: NewProblem) -> tuple[float, int]:
        """Among equals the smaller search wins, or a climb would drift to boards too big for it."""
        cost = self.search_penalty * log2(problem.states + self.free_states)
        return self._reach(problem) - cost, -problem.states

    def _is_nearly_as_good(self, problem: NewProblem, best: NewProblem) -> bool:
        return self._merit(problem)[0] > self._merit(best)[0] - self.search_penalty

    def _patience(self, best: NewProblem | None) -> float:
        if best and self.search_penalty:
            return self.patience * (best.difficulty + 1) / _PROMISING_MOVES
        return self.patience

    def _allowance(self, before: NewProblem | None) -> float:
        """The states for a board that is a change to `before`."""
        if self.search_penalty:
            return _MOST_GROWTH * (self.free_states + (before.states if before else 0))
        return self.candidate_states

    def _is_out_of_reach(self) -> bool:
        if self.highest_reach is None or self.is_in_reach:
            return False
        hope = max(_FIRST_HOPE * self.patience / self.tries, _LAST_HOPE)
        is_at_ceiling = self.ceilings[self.highest_reach] >= _CLIMBS_TO_A_CEILING
        return is_at_ceiling or self.least > hope * max(self.highest_reach, _FEW_MOVES)

    def harden(self, problem: NewProblem, aim: int) -> NewProblem:
        last_state = self.states + _EXTRA_SEARCHES * self.candidate_states
        self.taken -= self._traits(problem)
        for _ in range(self.patience // 2):
            if problem.difficulty >= aim or self.states > last_state or not self._goes_on():
                break
            found = self._judge(self._vary(problem.diagram, aim), problem)
            if (
                found
                and (found.difficulty, -found.states) >= (problem.difficulty, -problem.states)
                and self.taken.isdisjoint(self._traits(found))
            ):
                problem = found
        self.taken |= self._traits(problem)
        return problem

    def _goes_on(self) -> bool:
        if self.ended == "done" and time.monotonic() >= self.deadline:
            self.ended = "out-of-time"
        elif self.ended == "done" and self._is_out_of_reach():
            self.ended = "out-of-reach"
        return self.ended == "done"

    def _traits(self, problem: NewProblem | KnownProblem) -> set[Hashable]:
        known = KnownProblem(problem.diagram, problem.solution)
        return traits(self.puzzle, known, self.layouts_are_free)

    def _samples(self) -> Iterator[Diagram]:
        """The same for every seed."""
        rng = Random(0)
        return filter(None, (self._scatter(0, rng) for _ in range(_SAMPLES)))

    def _next_board(self, last: NewProblem | None, aim: int) -> Diagram | None:
        puzzle, grade = self.puzzle, self.request.grade
        is_too_short = last and last.grade == grade and last.difficulty < self.least
        if has_moves(puzzle) and puzzle.scatter_graded and grade and not is_too_short:
            return puzzle.scatter_graded(self.highest, grade, self.rng)
        return self._vary(last.diagram, aim) if last else self._scatter(aim, self.rng)

    def _scatter(self, aim: int, rng: Random) -> Diagram | None:
        puzzle = self.puzzle
        if puzzle.scatter:
            return puzzle.scatter(self.highest, rng)
        if isinstance(puzzle, MovePuzzle):
            return small_rectangle(self.highest, _USUAL_DOMINOES, rng).draw()
        wanted = WantedLayout(self.highest, GRADES[aim], self.request.tiles, self.request.shape)
        if puzzle.scatter_layout:
            return puzzle.scatter_layout(wanted, rng)
        return pose(puzzle, wanted, rng)

    def _vary(self, diagram: Diagram, aim: int) -> Diagram | None:
        if self.puzzle.vary:
            return self.puzzle.vary(diagram, self.highest, self.rng)
        layout = Layout.read(diagram)
        if isinstance(layout, Refusal) or not layout.dominoes or layout.draw() != diagram:
            return self._scatter(aim, self.rng)  # there is more to this board than dominoes
        return vary_layout(layout, full_set(self.highest), self.rng).draw()

    def _judge(self, diagram: Diagram | None, before: NewProblem | None) -> NewProblem | None:
        self.tries += 1
        self.stale += 1
        if diagram is None:
            return None
        diagram = replace(diagram, origin=(0, 0))  # as it will be once printed and read back
        if diagram not in self.judged:
            if len(self.judged) > _MOST_REMEMBERED:
                self.judged.clear()
            self.stale = 0
            self.judged[diagram] = self._prove(diagram, self._allowance(before))
        return self.judged[diagram]

    def _prove(self, diagram: Diagram, states: float) -> NewProblem | None:
        start = self.puzzle.start(diagram)
        if isinstance(start, Refusal):
            return None
        budget = Budget(self.deadline - time.monotonic(), states)
        outcome = solve(self.puzzle, start, budget, diagram)
        self.states += outcome.states
        self.too_big += outcome.status == "out-of-budget"
        self._goes_on()  # a search that the clock cut short must not pass for a finished run
        if outcome.status != "solved" or outcome.solution is None:
            return None
        if is_layout(self.puzzle) and not outcome.unique:
            return None
        grade = None
        if is_layout(self.puzzle) or self.request.grade:
            if not (grade := grade_of(self.puzzle, start, outcome.solution, outcome.guesses or 0)):
                return None
            self.grades.add(grade)
        difficulty = _rank(grade) if outcome.moves is None else outcome.moves
        problem = NewProblem(diagram, outcome.solution, difficulty, outcome.states, grade)
        self.is_in_reach |= self._is_wanted(problem)
        if self.highest_reach is None or self._reach(problem) > self.highest_reach:
            self.highest_reach = self._reach(problem)
        return problem
