"""Put each sighting to its puzzle's rules: it is a solution, or is warned of, or is only prose."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from donimoes_docs.book.files.source import Excerpt
from donimoes_docs.book.model import Book, Problem, Sighting, Solution, Unread
from donimoes_docs.book.nodes import DiagramBlock
from donimoes_docs.book.problems.labels import looks_like_moves
from donimoes_docs.book.structure.headings import name_key
from donimoes_docs.check.verdicts.lookalikes import under_unknown_block
from donimoes_docs.check.verdicts.problems import try_solution
from donimoes_docs.diagnostics import Diagnostic, quoted
from donimoes_docs.engine.puzzle.puzzle import AnyPuzzle, Step, has_moves, is_layout
from donimoes_docs.engine.puzzle.replay import read_solution
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.plugins.crashes import PluginError

# How much of a text a puzzle can read as its moves.
_Share = Literal["none", "most", "all"]
_SHARES: tuple[_Share, ...] = "none", "most", "all"

_DICE = re.compile(r"[0-9]*d[0-9]+")
_HINTS = (
    "a solution goes in a `solution` block under its problem, or in a numbered list of solutions",
    "anything else can be shown unchecked in a `text` fence",
)


def with_sightings_settled(book: Book, diagnostics: list[Diagnostic]) -> Book:
    """The book with the solutions that were sighted, and the problems that they answer."""
    found: dict[Problem, list[Solution]] = defaultdict(list)
    unread = list(book.unread)
    likely = {*book.problems, *(each.problem for each in book.unposed)}
    is_in_unknown_block = under_unknown_block(diagnostics)
    used = list(dict.fromkeys(each.puzzle for each in book.problems if each.puzzle))
    used += {each.problem.puzzle for each in book.unposed if each.problem.puzzle} - {*used}
    for sighting in book.sightings:
        problem, outcome = sighting.problem, None
        with suppress(PluginError):  # reported when a problem of that puzzle is judged
            outcome = _settle(book, sighting, used)
        if isinstance(outcome, Solution) and problem:
            # An illustration that is right need not become a problem.
            if problem in likely or sighting.claim == "solution" or sighting.number:
                found[problem].append(outcome)
        elif isinstance(outcome, str):
            span = sighting.solution.span
            if not is_in_unknown_block(span):
                diagnostics.append(Diagnostic("orphan-solution", outcome, span, _HINTS))
            name = name_key(problem.name) if problem else sighting.number
            unread.append(Unread(span, name, problem.puzzle if problem else sighting.puzzle))

    pictured = {solution.answer for solutions in found.values() for solution in solutions}
    pictured |= {picture for each in found.values() for s in each for picture in s.pictures}
    spoken_of = {each.span for each in unread}
    for problem, is_evident in book.unposed:
        board = problem.board
        is_settled = problem in found or board in pictured or (board and board.span in spoken_of)
        if not is_settled and (is_evident or _is_playable(book, problem)):
            diagnostics.append(_unposed(problem))
    problems = [
        replace(each, solutions=(*each.solutions, *found[each])) if each in found else each
        for each in dict.fromkeys([*book.problems, *found])
    ]
    if len(problems) > len(book.problems):
        files = {source.name: n for n, source in enumerate(book.sources)}
        problems.sort(key=lambda each: (files[each.heading.span.file], each.heading.span.line or 0))
    return replace(book, problems=tuple(problems), unread=tuple(unread))


def _unposed(problem: Problem) -> Diagnostic:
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


def _settle(book: Book, sighting: Sighting, used: list[str]) -> Solution | str | None:
    """The solution that it is, or why it is warned of, or None if it is neither."""
    problem, puzzles, answer = sighting.problem, book.catalogue.puzzles, sighting.solution.answer
    if not sighting.puzzle and isinstance(answer, Excerpt) and _DICE.fullmatch(answer.text):
        return None
    if problem and problem.puzzle and problem.puzzle in puzzles:
        with puzzles.using(problem.puzzle) as puzzle:
            return _by_its_problem(puzzle, sighting, problem)
    if sighting.claim == "aside":
        return None
    names = [name for name in ([sighting.puzzle] if sighting.puzzle else used) if name in puzzles]
    if not isinstance(answer, Excerpt):
        is_answer = sighting.is_evident and any(is_layout(puzzles.load(name)) for name in names)
        return "this diagram answers no problem, so it is not checked" if is_answer else None
    if problem and sighting.is_evident:
        return sighting.solution  # its problem is reported, as being under no known puzzle
    is_moves = sighting.is_evident
    # Away from its puzzle, a lone `3D` is more likely a word, and `PD` is anywhere.
    is_word = answer.text.isalpha() and not sighting.number
    is_near = (sighting.puzzle and not is_word) or sighting.claim == "solution"
    if is_near or (looks_like_moves(answer.text) and (sighting.number or " " in answer.text)):
        for name in names:
            with puzzles.using(name) as puzzle:
                is_moves = is_moves or _reading(puzzle, sighting)[0] in ("most", "all")
    return "these moves answer no one problem, so they are not checked" if is_moves else None


def _by_its_problem(
    puzzle: AnyPuzzle, sighting: Sighting, problem: Problem
) -> Solution | str | None:
    solution, claim, board = sighting.solution, sighting.claim, problem.board
    if isinstance(solution.answer, Excerpt):
        share, text = _reading(puzzle, sighting)
        if share != "all":
            is_meant = share == "most" or sighting.is_evident or _starts_as_one(puzzle, sighting)
            message = f"this is not all moves, so it is not checked as a solution of {problem}"
            return message if is_meant and claim != "aside" else None
        solution = replace(solution, answer=text)
    elif has_moves(puzzle):
        return None
    if claim == "solution":
        return solution
    start = puzzle.start(board.diagram) if isinstance(board, DiagramBlock) else Refusal("")
    if isinstance(start, Refusal):
        return None if claim == "aside" else f"this is not checked: {problem} has no board to play"
    _, fault = try_solution(puzzle, start, solution, problem)
    if claim == "aside" and (fault is None or fault.code in ("goal-not-reached", "wrong-answer")):
        return None
    return f"this reads as a solution of {problem}, but {fault.message}" if fault else solution


def _starts_as_one(puzzle: AnyPuzzle, sighting: Sighting) -> bool:
    """Whether it is moves and then words, under a solution's label or a number and in brackets."""
    answer = sighting.solution.answer
    assert isinstance(answer, Excerpt)
    if sighting.claim == "solution" and (sighting.with_label or sighting.number):
        return _share(puzzle, re.split(r"[\s.!]|(?<=[A-Z])[-/→>]", answer.text)[0]) == "all"
    return bool(sighting.number) and _share(puzzle, answer.text.partition(" (")[0]) == "all"


def _reading(puzzle: AnyPuzzle, sighting: Sighting) -> tuple[_Share, Excerpt]:
    """The text with its label or without, whichever the puzzle reads more of."""
    texts = [
        each
        for each in (sighting.with_label, sighting.solution.answer)
        if isinstance(each, Excerpt)
    ]
    shares = [(_share(puzzle, each.text), each) for each in texts]
    return max(shares, key=lambda pair: _SHARES.index(pair[0]))


def _share(puzzle: AnyPuzzle, text: str) -> _Share:
    read = list(_steps_read(puzzle, text))
    # A notation that takes any words at all tells nothing.
    if not any(read) or (
        not looks_like_moves(text) and all([*_steps_read(puzzle, "so say we")] or [0])
    ):
        return "none"
    if all(read):
        return "all"
    is_most = 2 * sum(read) > len(read) or (
        2 * sum(read) == len(read) and ("," in text or looks_like_moves(text))
    )
    return "most" if is_most else "none"


def _steps_read(puzzle: AnyPuzzle, text: str) -> Iterator[bool]:
    """A plug-in's `parse` may well fail on prose, which it was never meant for."""
    with suppress(Exception):
        for step in read_solution(puzzle, text) if has_moves(puzzle) else ():
            if isinstance(step, Step) and (step.counted or isinstance(step.move, Refusal)):
                yield not isinstance(step.move, Refusal)
