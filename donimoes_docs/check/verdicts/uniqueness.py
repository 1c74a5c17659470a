"""Look for a second answer to each problem whose puzzle promises just one."""

from collections.abc import Iterable, Iterator

from donimoes_docs.book.model import Book, Problem
from donimoes_docs.check.report import Verdict
from donimoes_docs.diagnostics import Diagnostic
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.puzzle import is_layout

# Steps and not seconds, so that every machine gives the same verdict.
MOST_STEPS = 2_000


def second_answers(book: Book, verdicts: Iterable[Verdict]) -> Iterator[Diagnostic]:
    for verdict in verdicts:
        problem = verdict.problem
        if verdict.start is None or problem.puzzle is None:
            continue
        puzzle = book.catalogue.puzzles.load(problem.puzzle)
        if is_layout(puzzle) and puzzle.has_second_answer:
            has_second = puzzle.has_second_answer(verdict.start, Budget(states=MOST_STEPS))
            if has_second is None:
                yield _unsettled(problem)
            elif has_second:
                yield not_unique(problem)


def not_unique(problem: Problem) -> Diagnostic:
    hint = "change some numbers, or draw one of the dominoes in the problem"
    message = f"{problem} has more than one answer"
    return Diagnostic("not-unique", message, problem.heading.span, (hint,))


def _unsettled(problem: Problem) -> Diagnostic:
    message = f"{problem} may have a second answer: {MOST_STEPS:,} steps of search cannot tell"
    hints = "`check --solve` searches for longer", "`{allow=unsettled}` on the heading accepts it"
    return Diagnostic("unsettled", message, problem.heading.span, hints)
