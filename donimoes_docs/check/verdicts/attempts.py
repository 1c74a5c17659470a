"""Replay the moves and diagrams that stand by a board, though nothing calls them its solution."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from donimoes_docs.book.model import Attempt, Book, Problem, Solution, Unread, name_key
from donimoes_docs.book.nodes import DiagramBlock
from donimoes_docs.check.verdicts.problems import try_solution
from donimoes_docs.diagnostics import Diagnostic, Span, quoted
from donimoes_docs.engine.puzzle.puzzle import has_moves
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.plugins.crashes import PluginError

_HINT = "mend it, or keep only moves in it and put any remark in a paragraph of its own"


def with_attempts_judged(book: Book, diagnostics: list[Diagnostic]) -> Book:
    """An attempt that solves its problem becomes its solution, and one at fault is an error."""
    solved: dict[Problem, list[Solution]] = defaultdict(list)
    unread = list(book.unread)
    for attempt in book.attempts:
        solution, problem = attempt.solution, attempt.problem
        try:
            fault = _fault(book, attempt)
        except PluginError as error:
            diagnostics.append(error.at(solution.span))
            continue
        if fault:
            diagnostics.append(Diagnostic("orphan-solution", fault, solution.span, (_HINT,)))
            unread.append(Unread(solution.span, name_key(problem.name), problem.puzzle))
        elif attempt.is_problem and not attempt.is_example:
            solved[problem].append(solution)
    diagnostics += (
        _unanswered(problem)
        for problem, says_problem in book.unanswered
        if problem not in solved and (says_problem or _is_playable(book, problem))
    )
    problems = [
        replace(each, solutions=(*each.solutions, *solved[each])) if each in solved else each
        for each in dict.fromkeys([*book.problems, *solved])
    ]
    problems.sort(key=lambda each: book.order_of(each.heading.span))
    book = replace(book, problems=tuple(problems), unread=tuple(unread))
    for span, problem in _unread_candidates(book):
        message = f"{problem} has no solution, and this may be meant as one, but is not checked"
        hint = "if it is one, label it `Solution:` under its problem, and mend any mistyped move"
        diagnostics.append(Diagnostic("orphan-solution", message, span, (hint,)))
        unread.append(Unread(span, name_key(problem.name), problem.puzzle))
    return replace(book, unread=tuple(unread))


def _unread_candidates(book: Book) -> Iterator[tuple[Span, Problem]]:
    """Doubtful text, with the problem above it, or else the first, that waits for a solution."""
    waiting = {
        each.board: each
        for each in book.problems
        if each.puzzle and each.board and not (each.solutions or book.unread_solution(each))
        if not book.is_exercise(each)
    }
    first = next(iter(waiting), None)
    for span, board in book.doubtful:
        if (above := board or first) and above in waiting:
            yield span, waiting[above]


def _fault(book: Book, attempt: Attempt) -> str | None:
    problem, board, puzzles = attempt.problem, attempt.problem.board, book.catalogue.puzzles
    unplayable = (
        None if attempt.is_example else f"{problem} cannot be played, so this is not checked"
    )
    if not (problem.puzzle and problem.puzzle in puzzles and isinstance(board, DiagramBlock)):
        return unplayable
    with puzzles.using(problem.puzzle) as puzzle:
        start = puzzle.start(board.diagram)
        if isinstance(start, Refusal):
            return unplayable
        _, fault = try_solution(puzzle, start, attempt.solution, problem)
    if fault is None or (attempt.is_example and fault.code in ("goal-not-reached", "wrong-answer")):
        return None
    return f"this reads as a solution of {problem}, but {fault.message}"


def _unanswered(problem: Problem) -> Diagnostic:
    message = f"{quoted(problem.heading.text)} has a board and no solution, so it is not checked"
    hints = (
        f"a problem has a solution, or starts with a line such as `### Problem {problem.name}`",
        "`{allow=unchecked-problem}` on a heading above accepts a board that is only a picture",
    )
    return Diagnostic("unchecked-problem", message, problem.heading.span, hints)


def _is_playable(book: Book, problem: Problem) -> bool:
    """Whether the board is one that its puzzle could pose, and shows no move being made."""
    name, board, puzzles = problem.puzzle, problem.board, book.catalogue.puzzles
    if not (name and name in puzzles and isinstance(board, DiagramBlock)):
        return False
    if board.diagram.arrows or any(tile.sign for tile in board.diagram.tiles):
        return False
    with suppress(PluginError), puzzles.using(name) as puzzle:
        start = puzzle.start(board.diagram)
        return not (isinstance(start, Refusal) or (has_moves(puzzle) and puzzle.is_solved(start)))
    return False
