"""Give each problem its verdict."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from donimoes_docs.book.model import Book, Problem, Solution
from donimoes_docs.book.nodes import BrokenDiagram, DiagramBlock
from donimoes_docs.book.text.source import Excerpt
from donimoes_docs.check.report import Judgement, Status, Verdict
from donimoes_docs.check.verdicts.positions import untrue_picture
from donimoes_docs.diagnostics import Diagnostic, Mend, Span, counted, mending
from donimoes_docs.diagram.model import Diagram, Square
from donimoes_docs.engine.puzzle.puzzle import AnyPuzzle, MovePuzzle, has_moves, is_layout
from donimoes_docs.engine.puzzle.replay import Replay, replay
from donimoes_docs.engine.puzzle.tile_tray import verify_answer
from donimoes_docs.engine.records.text import game_named
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.memory import recall
from donimoes_docs.plugins.crashes import PluginError

# Trying every wrong solution on every other problem is quadratic, so the first few are tried
# on near ones.
_MOST_HINTED = 50
_MOST_RIVALS = 40


def judge_problems(book: Book, diagnostics: list[Diagnostic]) -> tuple[Verdict, ...]:
    faults: list[tuple[Verdict, Solution, Diagnostic]] = []
    verdicts = []
    for problem in book.problems:
        try:
            verdict, found = _judge(book, problem, diagnostics)
        except PluginError as error:
            diagnostics.append(error.at(problem.heading.span))
            verdict, found = _untried(problem, "unchecked"), {}
        verdicts.append(verdict)
        faults += [(verdict, solution, fault) for solution, fault in found.items()]
    for count, (verdict, solution, fault) in enumerate(faults):
        hints = _mix_ups(book, verdict, solution, verdicts) if count < _MOST_HINTED else ()
        diagnostics.append(replace(fault, hints=hints + fault.hints))
    return tuple(verdicts)


def misspelt_hooks(book: Book) -> Iterator[Diagnostic]:
    """Each plug-in's are reported where the book first uses it."""
    uses = [(each.puzzle, each.heading.span) for each in book.problems]
    uses += [(each.puzzle, each.span) for each in book.examples if each.kind == "move"]
    named = ((game_named(e.excerpt.text), e) for e in book.examples if e.kind == "record")
    games = [(game.text.lower() if game else each.game, each.span) for game, each in named]
    for registry, places in (book.catalogue.puzzles, uses), (book.catalogue.games, games):
        for name, span in dict(reversed(places)).items():
            for message in registry.near_misses(name or ""):
                hint = "rename it, or start a helper's name with `_`"
                yield Diagnostic("unknown-hook", message, span, (hint,))


def _untried(problem: Problem, status: Status, start: Any = None) -> Verdict:
    """A problem whose board is at fault is wrong, but its solutions may well be right."""
    judgements = dict.fromkeys(problem.solutions, Judgement("unchecked"))
    return Verdict(problem, status, start, judgements)


def _judge(
    book: Book, problem: Problem, diagnostics: list[Diagnostic]
) -> tuple[Verdict, dict[Solution, Diagnostic]]:
    """The verdict, and the fault of each solution that is wrong."""
    if problem.puzzle is None or problem.puzzle not in book.catalogue.puzzles:
        message = f"{problem} is under no known puzzle, so is not checked"
        hint = "name its puzzle on a heading above it, as in `## Taxi Ranks {puzzle=drivers}`"
        span, is_answered = problem.heading.span, bool(problem.solutions)
        diagnostics.append(
            Diagnostic("unchecked-problem", message, span, (hint,), is_error=is_answered)
        )
        return _untried(problem, "unchecked"), {}
    with book.catalogue.puzzles.using(problem.puzzle) as puzzle:
        return _by_the_rules(book, puzzle, problem, diagnostics)


def _by_the_rules(
    book: Book, puzzle: AnyPuzzle, problem: Problem, diagnostics: list[Diagnostic]
) -> tuple[Verdict, dict[Solution, Diagnostic]]:
    def report(code: str, message: str, *hints: str, span: Span = problem.heading.span) -> None:
        diagnostics.append(Diagnostic(code, message, span, hints))

    if not isinstance(problem.board, DiagramBlock):
        if problem.board is None:
            hint = "a board goes in a `domino` fence: one named `text`, or anything else, is code"
            report("bad-problem", f"{problem} has no diagram under its heading", hint)
        return _untried(problem, "wrong"), {}
    start = puzzle.start(problem.board.diagram)
    if isinstance(start, Refusal):
        span = _cell_span(problem.board, start.cells)
        report("bad-problem", f"{problem} cannot be played: {start.reason}", span=span)
        return _untried(problem, "wrong"), {}
    if not problem.solutions:
        unread = book.unread_solution(problem)
        first = f"the one at {unread} is not read" if unread else "`donimoes fill` writes one"
        hints = first, "`{allow=missing-solution}` on the heading accepts it"
        report("missing-solution", f"{problem} has no solution", *hints)
        return _untried(problem, "missing", start), {}

    results = {each: try_solution(puzzle, start, each, problem) for each in problem.solutions}
    judgements = {solution: judgement for solution, (judgement, _) in results.items()}
    worst = max(judgements.values(), key=lambda judgement: judgement.status == "wrong")
    failure = worst.replay.failure if worst.replay else None
    moves = worst.replay.moves if worst.replay and not failure else None
    verdict = Verdict(
        problem, worst.status, start, judgements, moves, failure.step if failure else None
    )
    if worst.status == "verified":
        diagnostics += _wrong_lengths(problem, judgements)
    return verdict, {solution: fault for solution, (_, fault) in results.items() if fault}


def _wrong_lengths(problem: Problem, judged: Mapping[Solution, Judgement]) -> Iterator[Diagnostic]:
    """A sentence such as "Shortest solution: 3 moves." is held to the shortest that is printed."""
    lengths = {solution: each.replay.moves for solution, each in judged.items() if each.replay}

    def wrong(span: Span, claimed: int, moves: int, *hints: str) -> Diagnostic:
        message = f"{problem} is solved in {counted(moves, 'move')}, not {claimed:,}"
        return Diagnostic("wrong-claim", message, span, hints)

    for span, claimed in problem.lengths if lengths else ():
        if claimed != (least := min(lengths.values())):
            other = "if it counts something else, say what: `It takes two moves to free the 12.`"
            yield wrong(span, claimed, least, mending(f"write {least}", Mend(str(least))), other)
    for solution, moves in lengths.items():
        if solution.length and solution.length != moves:
            yield wrong(solution.span, solution.length, moves, "correct the label of these moves")


def try_solution(
    puzzle: AnyPuzzle, start: Any, solution: Solution, problem: Problem
) -> tuple[Judgement, Diagnostic | None]:
    answer = solution.answer
    if isinstance(answer, BrokenDiagram):
        return Judgement("wrong"), None
    if isinstance(answer, DiagramBlock) and is_layout(puzzle):
        assert isinstance(problem.board, DiagramBlock)
        refusal = verify_answer(puzzle, start, problem.board.diagram, answer.diagram)
        if refusal is None:
            return Judgement("verified"), None
        span = _cell_span(answer, refusal.cells)
        fault = Diagnostic("wrong-answer", refusal.reason, span, label=f"answer to {problem}")
        return Judgement("wrong", cells=refusal.cells), fault
    if isinstance(answer, Excerpt) and has_moves(puzzle):
        assert isinstance(problem.board, DiagramBlock)
        played = recall(_replay, puzzle, start, answer.text, problem.board.diagram)
        if (failure := played.failure) is None:
            if (picture := untrue_picture(solution, answer, played)) is None:
                return Judgement("verified", played), None
            message = "the moves do not lead to the position in this picture"
            hints = (
                "they end with " + " / ".join(str(puzzle.draw(played.last)).split("\n")[:20]),
                "if it shows something else, put a line `Example:` above it",
            )
            label = f"solution of {problem}"
            fault = Diagnostic("wrong-answer", message, picture.span, hints, label)
            return Judgement("wrong", played), fault
        span = answer.span_of(failure.start, failure.end) if failure.end else solution.span
        label = f"move {failure.step} of {problem}" if failure.step else f"solution of {problem}"
        fault = Diagnostic(
            failure.code, failure.message, span, failure.hints, label, mends=failure.mends
        )
        return Judgement("wrong", played), fault
    needed = "a diagram" if is_layout(puzzle) else "a list of moves"
    message = f"the solution of {problem} must be {needed}"
    return Judgement("wrong"), Diagnostic("wrong-answer", message, solution.span)


def _replay(puzzle: MovePuzzle[Any, Any], start: Any, moves: str, _board: Diagram) -> Replay:
    """It is recalled by its board too, since two equal positions may be drawn differently."""
    return replay(puzzle, start, moves)


def _cell_span(block: DiagramBlock, cells: tuple[Square, ...]) -> Span:
    """Where the first of the cells is typed, or else the block."""
    lines = block.excerpt.text.split("\n")
    top = next((n for n, line in enumerate(lines) if line.strip()), 0)
    for x, y in cells[:1]:
        row = top + block.diagram.lines - 1 - 2 * y
        if 0 <= 2 * y < block.diagram.lines and 0 <= 2 * x < len(lines[row]):
            return block.excerpt.span(row + 1, 2 * x + 1 + (lines[row][2 * x] in " |"))
    return block.span


def _mix_ups(
    book: Book, wrong: Verdict, solution: Solution, verdicts: list[Verdict]
) -> tuple[str, ...]:
    """A hint, if the wrong solution solves another problem of its puzzle."""
    name = wrong.problem.puzzle
    assert name is not None
    family = [each for each in verdicts if each.problem.puzzle == name and each.start is not None]
    here = next(n for n, each in enumerate(family) if each is wrong)
    nearby = sorted(range(len(family)), key=lambda n: abs(n - here))[1 : _MOST_RIVALS + 1]
    with suppress(PluginError), book.catalogue.puzzles.using(name) as puzzle:
        for other in (family[n] for n in nearby):
            if try_solution(puzzle, other.start, solution, other.problem)[0].status == "verified":
                return (
                    f"it solves {other.problem} (line {other.problem.heading.span.line}) instead",
                )
    return ()
