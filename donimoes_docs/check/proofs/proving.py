"""`check --solve`: is each solution the shortest, each answer unique, each problem solvable?"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from donimoes_docs.book.model import Book
from donimoes_docs.book.nodes import DiagramBlock
from donimoes_docs.check.proofs.cache import ProofCache
from donimoes_docs.check.proofs.searching import Job, SearchResult, settle_all
from donimoes_docs.check.report import Report, Verdict
from donimoes_docs.check.verdicts.uniqueness import not_unique
from donimoes_docs.diagnostics import Diagnostic, counted
from donimoes_docs.engine.budget import USUAL_SECONDS

Progress = Callable[[int], None]


def search_problems(
    report: Report,
    seconds: float | None,
    progress: Progress | None,
    cache: ProofCache | None = None,
) -> Report:
    """The report with what search adds. `progress` is told how many problems are done."""
    wanted = [verdict for verdict in report.verdicts if _needs_search(report.book, verdict)]
    skipped = len(report.verdicts) - len(wanted)
    results = search(report.book, wanted, seconds, _after(skipped, progress), cache)
    searched, diagnostics = {}, list[Diagnostic]()
    for verdict, result in zip(wanted, results, strict=True):
        shortest = result.moves if result.status == "settled" else None
        searched[verdict.problem] = replace(verdict, shortest=shortest, unique=result.unique)
        diagnostics += diagnose(verdict, result)
    verdicts = tuple(searched.get(verdict.problem, verdict) for verdict in report.verdicts)
    # This search has the last word on what the quick one for a second answer left open.
    kept = tuple(each for each in report.diagnostics if each.code != "unsettled")
    return replace(report, verdicts=verdicts, diagnostics=kept).adding(diagnostics)


def _after(done: int, progress: Progress | None) -> Progress | None:
    return progress and (lambda more: progress(done + more))


def _needs_search(book: Book, verdict: Verdict) -> bool:
    """A classic has many answers, so with one in print there is nothing to learn."""
    is_classic = book.catalogue.entry(verdict.problem.puzzle).single
    is_answered_classic = is_classic and verdict.status == "verified"
    return verdict.start is not None and not is_answered_classic


def search(
    book: Book,
    verdicts: Sequence[Verdict],
    seconds: float | None,
    progress: Progress | None,
    cache: ProofCache | None = None,
) -> list[SearchResult]:
    """A result for each verdict, all of which are on boards that can be played."""
    jobs = [_job(book, verdict, seconds or USUAL_SECONDS) for verdict in verdicts]
    recalled = [cache.recall(job) if cache else None for job in jobs]
    known = [
        result if result and not _is_contradicted(verdict, result) else None
        for verdict, result in zip(verdicts, recalled, strict=True)
    ]
    rest = [job for job, result in zip(jobs, known, strict=True) if not result]
    keep = cache.keep if cache else None
    fresh = iter(settle_all(rest, _after(len(jobs) - len(rest), progress), keep))
    results = [result or next(fresh) for result in known]
    return list(map(_held_to_the_book, jobs, verdicts, results))


def _job(book: Book, verdict: Verdict, seconds: float) -> Job:
    problem = verdict.problem
    assert problem.puzzle and isinstance(problem.board, DiagramBlock)
    right = [j.replay for j in verdict.judgements.values() if j.replay and j.status == "verified"]
    known = min(right, key=lambda replay: replay.moves).text if right else None
    return Job(book.catalogue.puzzles, problem.puzzle, problem.board.diagram, known, seconds)


def _is_contradicted(verdict: Verdict, result: SearchResult) -> bool:
    right = [each for each in verdict.judgements.values() if each.status == "verified"]
    fewest = max(result.moves or 0, result.lower_bound or 0)
    return bool(right and result.status == "unsolvable") or any(
        each.replay and each.replay.moves < fewest for each in right
    )


def _held_to_the_book(job: Job, verdict: Verdict, result: SearchResult) -> SearchResult:
    """A proof that a right solution contradicts is no proof: `candidates` must lack a move."""
    if _is_contradicted(verdict, result):
        cause = "its search misses the printed solution, so it does not try every legal move"
        return SearchResult("failed", cause=str(job.puzzles.failure(job.puzzle, cause)))
    return result


def diagnose(verdict: Verdict, result: SearchResult) -> Iterator[Diagnostic]:
    problem, span = verdict.problem, verdict.problem.heading.span
    if result.status == "failed":
        yield Diagnostic("bad-plugin", result.cause, span)
    elif result.status == "unsolvable":
        yield Diagnostic("unsolvable", f"{problem} cannot be solved, as a full search shows", span)
    elif result.status == "unsettled":
        message = f"{problem} is not settled: {_what_is_known(result)}"
        hints = result.cause, "`{allow=unsettled}` on the heading accepts it"
        yield Diagnostic("unsettled", message, span, hints)
    if result.unique is False and result.must_be_unique:
        yield not_unique(problem)
    if result.moves is None:
        return
    for solution, judgement in verdict.judgements.items():
        printed = judgement.replay.moves if judgement.replay else 0
        if judgement.status == "verified" and printed > result.moves:
            best = "the shortest takes" if result.status == "settled" else "it can be done in"
            message = (
                f"the solution of {problem} takes {counted(printed, 'move')}, "
                f"and {best} {result.moves:,}"
            )
            shorter = " ".join((result.solution or "").split())
            hint = f"a shorter one is {shorter}" if shorter else "the goal is reached at the start"
            yield Diagnostic("not-shortest", message, solution.span, (hint,))


def _what_is_known(result: SearchResult) -> str:
    least = counted(result.lower_bound, "move") if result.lower_bound else ""
    if result.moves is not None:
        bound = f"at least {least}, and at most" if least else "at most"
        return f"its shortest solution takes {bound} {result.moves:,}"
    if result.solution:
        return "it has an answer, and may have another"
    return f"any solution takes at least {least}" if least else "the search came to no end"
