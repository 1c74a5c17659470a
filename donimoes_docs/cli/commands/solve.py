"""`donimoes solve`: the shortest solution of one diagram."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import click

from donimoes_docs.cli.arguments import Positive, TypedPath, format_option
from donimoes_docs.cli.diagram_input import diagram_in, file_name, read_input
from donimoes_docs.cli.plugin_choice import chosen_puzzle
from donimoes_docs.cli.terminal import printable, printable_lines, progress, say
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, counted, quoted
from donimoes_docs.engine.budget import USUAL_SECONDS, Budget, Outcome
from donimoes_docs.engine.puzzle.puzzle import AnyPuzzle, has_moves, is_layout
from donimoes_docs.engine.refusal import Refusal


@click.command()
@click.argument("name", metavar="PUZZLE")
@click.argument(
    "file", type=TypedPath(exists=True, dir_okay=False, readable=False, allow_dash=True)
)
@click.option(
    "--seconds",
    type=Positive(),
    default=USUAL_SECONDS,
    show_default=True,
    metavar="N",
    help="When to give up.",
)
@click.option("--explain", is_flag=True, help="Also list the steps: deductions, or positions.")
@format_option
def command(name: str, file: str, seconds: float, explain: bool, output_format: str) -> None:
    """Find the shortest solution of one diagram.

    PUZZLE is an id such as mirror or dominosa, or a plug-in's. FILE is - for standard input.
    """
    from donimoes_docs.engine.search.shortest import NoSolverError, solve

    with chosen_puzzle(name) as puzzle:
        diagram = diagram_in(read_input(file), file)
        start = puzzle.start(diagram)
        if isinstance(start, Refusal):
            message = f"this is no {name.lower()} problem: {start.reason}"
            raise FileError(Diagnostic("bad-problem", message, Span(file_name(file))))
        with progress("Searching", "positions") as advance:
            budget = Budget(seconds, progress=advance)
            try:
                outcome = solve(puzzle, start, budget, diagram)
            except NoSolverError as error:
                message = f"{quoted(name)} cannot be searched, since {error}."
                raise click.ClickException(printable(message)) from None
        steps = list(_steps(puzzle, start, outcome)) if explain else None
    if output_format == "json":
        click.echo(json.dumps(_as_dict(puzzle, outcome, steps)))
    else:
        explanation = ("\n" if is_layout(puzzle) else "\n\n").join(steps or ())
        parts = explanation, outcome.solution, _summary(outcome, budget)
        say(printable_lines("\n\n".join(filter(None, parts))))
    raise click.exceptions.Exit(0 if outcome.status == "solved" else 1)


def _steps(puzzle: AnyPuzzle, start: Any, outcome: Outcome) -> Iterator[str]:
    """A layout puzzle's deductions, or else each printed step with the position after it."""
    from donimoes_docs.engine.puzzle.replay import replay

    yield from outcome.explanation
    if has_moves(puzzle) and outcome.solution and not outcome.explanation:
        played = replay(puzzle, start, outcome.solution).played
        for step, moves in groupby(played, lambda each: each.step):
            *_, last = moves
            yield f"{outcome.solution[step.start : step.end]}\n{puzzle.draw(last.state)}".rstrip()


def _as_dict(puzzle: AnyPuzzle, outcome: Outcome, steps: list[str] | None) -> dict[str, object]:
    found = {key: getattr(outcome, key) for key in ("status", "moves", "solution", "states")}
    if is_layout(puzzle):
        found["unique"] = outcome.unique
    if steps is not None:
        found["explanation"] = steps
    return found


def _summary(outcome: Outcome, budget: Budget) -> str:
    seen = counted(outcome.states, "position")
    if outcome.status == "unsolvable" and not outcome.states:
        return "This problem is unsolvable, as can be seen without a search. --explain says why."
    if outcome.status == "unsolvable":
        return f"This problem is unsolvable: the search ruled out everything, in {seen}."
    if outcome.status == "out-of-budget":
        ran_out = "time, which --seconds sets" if budget.is_late else "positions or memory"
        least = outcome.lower_bound
        bound = f" Any solution takes at least {counted(least, 'move')}." if least else ""
        return f"Out of budget after {seen}: the search reached its limit of {ran_out}.{bound}"
    if outcome.moves == 0:
        return "The goal is reached at the start, with no moves."
    if outcome.moves:
        return f"The shortest solution takes {counted(outcome.moves, 'move')} ({seen} searched)."
    return {
        True: "The answer is unique.",
        False: "The answer is not unique: there is at least one other.",
        None: "This is one answer. There may be others.",
    }[outcome.unique]
