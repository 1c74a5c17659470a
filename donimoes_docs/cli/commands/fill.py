"""`donimoes fill`: write the solutions that a book lacks into its source."""

from collections.abc import Iterator
from pathlib import Path

import click

from donimoes_docs.book.model import Book, Problem
from donimoes_docs.book.text.decoding import UNREAD, read_bytes
from donimoes_docs.book.text.source import Source
from donimoes_docs.check.checking import check_book
from donimoes_docs.check.filling import board_of, filled, unanswered
from donimoes_docs.check.proofs.proving import diagnose, search
from donimoes_docs.check.proofs.searching import SearchResult
from donimoes_docs.check.report import Report
from donimoes_docs.cli.arguments import source_argument
from donimoes_docs.cli.terminal import printable, progress, say, show_diagnostics
from donimoes_docs.diagnostics import Diagnostic, FileError, counted
from donimoes_docs.publish.writing.single_file import rewrite_file

# After one of these, part of the book is unread, and a problem's solution may be in that part.
_UNREAD = *UNREAD, "bad-setting", "empty-book"
_NOT_SEARCHED = {
    "unchecked": ": its puzzle is unknown, or cannot be loaded",
    "wrong": ": it has no board that can be played",
}


@click.command("fill")
@source_argument
def command(source: Path) -> None:
    """Write the missing solutions into the source.

    SOURCE is a book's file or folder, and rules/ if left out. Nothing else is changed, and a
    solution that is already there is never replaced.
    """
    report = check_book(source)
    book = report.book
    if unread := [each for each in report.diagnostics if each.code in _UNREAD]:
        show_diagnostics(unread, book.source_lines)
        say("Nothing is written until the whole book can be read.")
        raise click.exceptions.Exit(1)
    lacking = unanswered(report)
    playable = [v for v in lacking if v.status == "missing" and not book.unread_solution(v.problem)]
    with progress("Solving", "problems", len(playable)) as advance:
        findings = search(book, playable, None, advance)

    faults = [each for v, f in zip(playable, findings, strict=True) for each in diagnose(v, f)]
    solved = {
        v.problem: f for v, f in zip(playable, findings, strict=True) if f.solution is not None
    }
    written = [problem for each in book.sources for problem in _fill(book, each, solved, faults)]
    show_diagnostics([each for each in faults if not book.allows(each)], book.source_lines)
    for problem in written:
        moves = solved[problem].moves
        what = "an answer" if moves is None else counted(moves, "move")
        say(printable(f"{problem.heading.span}: wrote {what} for {problem}"))
    left = [verdict for verdict in lacking if verdict.problem not in written]
    for verdict in left:
        problem, why = verdict.problem, _NOT_SEARCHED.get(verdict.status, "")
        if place := book.unread_solution(problem):
            why = f": mend the one at {place}, which is not read"
        say(printable(f"{problem.heading.span}: {problem} still has no solution{why}"))
    say(" ".join(_summary(report, len(written), len(left))))
    raise click.exceptions.Exit(1 if left else 0)


def _fill(
    book: Book, source: Source, solved: dict[Problem, SearchResult], faults: list[Diagnostic]
) -> list[Problem]:
    """Write one file's solutions. Returns the problems that now have one."""
    solutions = {
        problem: finding.solution or ""
        for problem, finding in solved.items()
        if board_of(problem).excerpt.source is source
    }
    if not solutions:
        return []
    try:
        before = read_bytes(source.path, source.name)
        after, written = filled(book, source, before, solutions)
        if written:
            rewrite_file(source.path, before, after)
    except FileError as error:
        faults.append(error.diagnostic)
        return []
    for problem in solutions:
        if problem not in written:
            message = f"a `solution` block after this diagram is not read as solving {problem}"
            hint = "is the diagram's fence closed?"
            faults.append(Diagnostic("bad-output", message, board_of(problem).span, (hint,)))
    return written


def _summary(report: Report, written: int, left: int) -> Iterator[str]:
    if written or left:
        yield f"Wrote {written:,} of {counted(written + left, 'missing solution')}."
    else:
        yield "There is nothing to fill."
    if not report.ok:
        yield "The book has faults, which `donimoes check` lists."
