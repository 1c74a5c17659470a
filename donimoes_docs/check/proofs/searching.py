"""All that search can tell about each problem, on all cores."""

import gc
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Literal, cast

from donimoes_docs.diagnostics import counted
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.engine.budget import MOST_BYTES, Budget, Outcome
from donimoes_docs.engine.puzzle.puzzle import (
    AnyPuzzle,
    LayoutPuzzle,
    MovePuzzle,
    has_moves,
    is_layout,
)
from donimoes_docs.engine.puzzle.replay import replay
from donimoes_docs.engine.puzzle.tile_tray import verify_answer
from donimoes_docs.engine.search.approximate import find_shorter
from donimoes_docs.engine.search.shortest import NoSolverError, solve
from donimoes_docs.engine.workers import Limit, WorkerError, cores, in_workers
from donimoes_docs.plugins.crashes import PluginError
from donimoes_docs.plugins.registry import Registry

# The proof's share of a problem's time. Most short cuts are found in the first seconds.
_PROOF_SHARE = 0.75
# About half of what the search for them sees in a second, so that a count ends it, not the clock.
_POSITIONS_A_SECOND = 40_000
_FEWEST_POSITIONS = 2_000_000
# So many searches at once may each have all the memory that one is allowed.
_FULL_SEARCHES = 2
# Each is 20 MB before it starts to search.
_MOST_WORKERS = 16
# How long past its budget a search is waited for. Only a plug-in's endless loop should take it.
_GRACE_SECONDS = 10


@dataclass(frozen=True)
class Job:
    """`known` is a right solution by moves, if the book has one.

    `spent` is how many of its `seconds` an earlier try took, which had too little memory.
    """

    puzzles: Registry[AnyPuzzle]
    puzzle: str
    board: Diagram
    known: str | None
    seconds: float
    memory: int = MOST_BYTES
    spent: float = 0


@dataclass(frozen=True)
class SearchResult:
    """`solution` is the best that is known, and has been checked. It takes `moves`.

    "settled" means that it is a shortest one, or for a layout puzzle that `unique` is as final as
    its solver can make it. `cause` says why the problem is "unsettled", or how its puzzle "failed".
    `seconds` is the budget of a search that ran its course, and 0 after a mishap.
    """

    status: Literal["settled", "unsolvable", "unsettled", "failed"]
    solution: str | None = None
    moves: int | None = None
    lower_bound: int | None = None
    unique: bool | None = None
    cause: str = ""
    must_be_unique: bool = False
    seconds: float = 0


def settle_all(
    jobs: Sequence[Job],
    progress: Callable[[int], None] | None,
    keep: Callable[[Job, SearchResult], None] | None = None,
) -> list[SearchResult]:
    """Many cores share out the memory, and the jobs that are too big for a share wait.

    `keep` is given each result without waiting for the last, since a run may be stopped.
    """
    longest = max((job.seconds for job in jobs), default=0)
    lost = SearchResult("unsettled", cause="the search overran its time or was killed")
    limit = Limit[SearchResult | Job](longest + _GRACE_SECONDS, lost)
    settled = count(1)

    def done(result: SearchResult | Job) -> None:
        if progress and isinstance(result, SearchResult):
            progress(next(settled))

    def run(some: list[Job], workers: int) -> list[SearchResult | Job]:
        gathered: list[SearchResult | Job] = []
        try:
            with in_workers(settle, some, workers, limit=limit, done=done) as results:
                for job, result in zip(some, results, strict=True):
                    if keep and isinstance(result, SearchResult):
                        keep(job, result)
                    gathered.append(result)
        except WorkerError as error:
            gathered += [SearchResult("unsettled", cause=str(error))] * (len(some) - len(gathered))
        return gathered

    workers = min(cores(), len(jobs), _MOST_WORKERS)
    # Half a share is left for the process itself and its tables.
    share = MOST_BYTES * _FULL_SEARCHES // workers // 2 if workers > _FULL_SEARCHES else MOST_BYTES
    first = run([replace(job, memory=share) for job in jobs], workers)
    second = iter(run([each for each in first if isinstance(each, Job)], _FULL_SEARCHES))
    return [cast(SearchResult, next(second)) if isinstance(each, Job) else each for each in first]


def settle(job: Job) -> SearchResult | Job:
    """A job that outgrows a mere share of the memory comes back, to be tried with all of it."""
    gc.collect()  # the last job's packing, to which its own caches refer
    try:
        with job.puzzles.using(job.puzzle, NoSolverError, MemoryError) as puzzle:
            return replace(_settle(job, puzzle), seconds=job.seconds)
    except NoSolverError as error:
        return SearchResult("unsettled", cause=f"its puzzle cannot be searched, since {error}")
    except MemoryError:
        return SearchResult("unsettled", cause="the machine ran out of memory")
    except PluginError as error:
        return SearchResult("failed", cause=str(error))


def _settle(job: Job, puzzle: AnyPuzzle) -> SearchResult | Job:
    began, seconds = time.monotonic(), job.seconds - job.spent
    start = puzzle.start(job.board)
    positions = max(_FEWEST_POSITIONS, job.seconds * _POSITIONS_A_SECOND)
    whole = Budget(seconds, positions, memory=job.memory)
    proof = Budget(seconds * (_PROOF_SHARE if has_moves(puzzle) else 1), memory=job.memory)
    outcome = solve(puzzle, start, proof, job.board)
    if outcome.status == "unsolvable":
        return SearchResult("unsolvable")
    if outcome.status == "out-of-budget" and job.memory < MOST_BYTES and not proof.is_late:
        return replace(job, memory=MOST_BYTES, spent=time.monotonic() - began)
    limit = f"its budget of {job.seconds:g} s" if proof.is_late else "the most that it can hold"
    cause = f"the search stopped at {limit}, after {counted(outcome.states, 'position')}"
    if has_moves(puzzle):
        return replace(_by_moves(job, puzzle, start, outcome, whole), cause=cause)
    assert is_layout(puzzle)
    return replace(_by_layout(job, puzzle, start, outcome, proof), cause=cause)


def _by_layout(
    job: Job, puzzle: LayoutPuzzle[Any], start: Any, outcome: Outcome, proof: Budget
) -> SearchResult:
    answer = parse_diagram(outcome.solution) if outcome.solution else None
    if answer and (why := verify_answer(puzzle, start, job.board, answer)):
        raise PluginError(f"its search gave a wrong answer: {why.reason}")
    is_settled = outcome.solution and (outcome.unique is not None or proof.spend(0))
    return SearchResult(
        "settled" if is_settled else "unsettled",
        outcome.solution,
        unique=outcome.unique,
        must_be_unique=bool(puzzle.has_second_answer),
    )


def _by_moves(
    job: Job, puzzle: MovePuzzle[Any, Any], start: Any, outcome: Outcome, budget: Budget
) -> SearchResult:
    best = outcome.solution
    if outcome.status == "out-of-budget":
        best = job.known
        known = replay(puzzle, start, best) if best is not None else None
        if not known or known.moves > (outcome.lower_bound or 0):
            states = (each.state for each in known.played) if known else ()
            best = find_shorter(puzzle, start, states, budget) or best
    if best is None:
        return SearchResult("unsettled", lower_bound=outcome.lower_bound)
    played = replay(puzzle, start, best)
    if played.failure:
        raise PluginError(f"its search gave a wrong solution: {played.failure.message}")
    is_proved = outcome.status == "solved" or played.moves <= (outcome.lower_bound or 0)
    return SearchResult(
        "settled" if is_proved else "unsettled", best, played.moves, outcome.lower_bound
    )
