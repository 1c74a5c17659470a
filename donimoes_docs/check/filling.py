"""Put solutions into a book's source, and change nothing else."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from donimoes_docs.book.files.inserting import changed_meanwhile, with_lines
from donimoes_docs.book.model import Book, Problem
from donimoes_docs.book.nodes import DiagramBlock, ExampleBlock, Heading, PageBreak, Rule, walk
from donimoes_docs.book.reading import read_sources
from donimoes_docs.book.text.decoding import decode, refuse_if_too_large
from donimoes_docs.book.text.source import Source
from donimoes_docs.check.checking import check
from donimoes_docs.check.report import Report, Verdict
from donimoes_docs.engine.puzzle.notation import wrap_solution
from donimoes_docs.engine.puzzle.puzzle import is_layout

# A blank line, or an anchor, an opening tag or a comment, which belongs to what follows it.
_NO_TEXT = re.compile(r"(?i)(?:<(?:a|div|center|!--)[^<>]*>(?:</a>)?)?[\s\x1a]*")


def unanswered(report: Report) -> list[Verdict]:
    """The problems with no solution, less those that the author leaves so on purpose."""
    return [
        verdict
        for verdict in report.verdicts
        if not verdict.problem.solutions and not report.book.is_exercise(verdict.problem)
    ]


def board_of(problem: Problem) -> DiagramBlock:
    assert isinstance(problem.board, DiagramBlock), "only a problem with a board has a solution"
    return problem.board


def filled(
    book: Book, source: Source, data: bytes, solutions: Mapping[Problem, str]
) -> tuple[bytes, list[Problem]]:
    """The file's new bytes, and the problems that they answer. `data` is what it holds now.

    The result is read back and checked, and a solution that does not pass where it was put, as
    after a fence that is not closed, is left out.
    """
    if decode(data, source.name).clean != source.text:
        raise changed_meanwhile(source.name)
    blocks = {problem: solution_block(book, problem, text) for problem, text in solutions.items()}
    while blocks:
        result = with_lines(data, source.name, dict(blocks.values()))
        refuse_if_too_large(len(result), source.name)
        after = replace(source, text=decode(result, source.name).clean)
        verdicts = check(read_sources([after], book.settings, None, [], book.catalogue)).verdicts
        verified = {
            each.problem.heading.span.line for each in verdicts if each.status == "verified"
        }
        right = {each for each in blocks if _new_line(each, blocks.values()) in verified}
        if blocks.keys() <= right:
            return result, list(blocks)
        blocks = {problem: block for problem, block in blocks.items() if problem in right}
    return data, []


def _new_line(problem: Problem, blocks: Iterable[tuple[int, list[str]]]) -> int:
    """Where its heading is once the blocks are in."""
    line = problem.heading.span.line or 1
    return line + sum(len(lines) for after, lines in blocks if after < line)


def solution_block(book: Book, problem: Problem, solution: str) -> tuple[int, list[str]]:
    """The line to write after, and the lines to write, in the board's own list item or quote."""
    board = board_of(problem)
    excerpt = board.excerpt
    is_fenced = excerpt.line != board.span.line
    typed, first = excerpt.source.tidy_lines, (board.span.line or 1) - 1
    line, last = typed[first], excerpt.line + excerpt.text.count("\n") + is_fenced
    if pre := re.match(r"(?i)([^`~]*?)<pre[\s>]", line):
        margin = pre[1]
        last = next(n + 1 for n in range(first, len(typed)) if "</pre>" in typed[n].lower())
    elif is_fenced:
        margin = re.split("```|~~~", line)[0]
    else:
        margin = line.removesuffix(excerpt.text.partition("\n")[0])[:-4]
    margin = re.sub(r"[^>]", " ", margin)
    text = (
        solution
        if is_layout(book.catalogue.puzzles.load(str(problem.puzzle)))
        else wrap_solution(solution)
    )
    lines = ["", "```solution", *text.splitlines(), "```"]
    after = last if margin else _end_of_text(book, board, last)
    return after, [(margin + each).rstrip() for each in lines]


def _end_of_text(book: Book, board: DiagramBlock, last: int) -> int:
    """The last line of the text under a board, since what follows a solution is part of the answer.

    `last` is the board's own. That is kept if a second diagram might be taken for the problem.
    """
    lines, file = board.excerpt.source.tidy_lines, board.span.file
    starts = {problem.heading.span for problem in book.problems}
    end = len(lines)
    for block in (b for b in book.blocks if b.span.file == file and (b.span.line or 0) > last):
        if isinstance(block, Heading | Rule | PageBreak) or block.span in starts:
            end = (block.span.line or 1) - 1
            break
        if any(isinstance(each, DiagramBlock | ExampleBlock) for each in walk([block])):
            return last
    while end > last and _NO_TEXT.fullmatch(lines[end - 1]):
        end -= 1
    return end
