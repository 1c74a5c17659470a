"""`donimoes generate`: new problems with their solutions, as a chapter of markdown."""

import json
from collections.abc import Iterator

import click

from donimoes_docs.cli.arguments import Positive, seed_or_fresh
from donimoes_docs.cli.plugin_choice import chosen_puzzle
from donimoes_docs.cli.terminal import progress, say
from donimoes_docs.diagnostics import counted
from donimoes_docs.engine.generating.generate import (
    Batch,
    NewProblem,
    Request,
    can_generate,
    generate,
    takes_tiles,
)
from donimoes_docs.engine.generating.random_boards import TILES
from donimoes_docs.engine.puzzle.notation import wrap_solution
from donimoes_docs.engine.puzzle.puzzle import AnyPuzzle, is_layout
from donimoes_docs.engine.search.shortest import ONLY_CHECKED
from donimoes_docs.messages import listing
from donimoes_docs.plugins.registry import Catalogue
from donimoes_docs.tiles import HIGHEST_NUMBER, full_set

_CATALOGUE = Catalogue.of()
_USUAL_MOVES = 3
_MOST_PROBLEMS = 1_000


@click.command()
@click.argument("name", metavar="PUZZLE")
@click.option(
    "--set",
    "highest",
    type=click.IntRange(0, HIGHEST_NUMBER),
    metavar="N",
    help="Use the double-N set.",
)
@click.option(
    "--moves",
    type=click.IntRange(min=0),
    metavar="MIN",
    help=f"The fewest moves that a problem may take.  [default: {_USUAL_MOVES}]",
)
@click.option(
    "--tiles",
    type=click.IntRange(TILES[0], TILES[-1]),
    metavar="N",
    help="How many tiles each problem has, in Regions or a layout plug-in.",
)
@click.option(
    "--count",
    type=click.IntRange(1, _MOST_PROBLEMS),
    default=10,
    show_default=True,
    metavar="K",
    help="How many problems.",
)
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same chapter.")
@click.option(
    "--seconds",
    type=Positive(),
    default=60,
    show_default=True,
    metavar="N",
    help="The time for the whole run.",
)
def command(
    name: str,
    highest: int | None,
    moves: int | None,
    tiles: int | None,
    count: int,
    seed: int | None,
    seconds: float,
) -> None:
    """Invent problems, and print them as a chapter from easy to hard.

    PUZZLE is unmatched, capturing, mirror, bee, fujisan, drivers, adding, dominosa, regions
    or a plug-in.
    """
    name = name.lower()
    title = _title(name)
    with chosen_puzzle(name) as puzzle:
        if not can_generate(puzzle):
            why = "is one fixed problem" if _CATALOGUE.entry(name).single else ONLY_CHECKED
            raise click.UsageError(f"{title} {why}, so there are no problems to invent.")
        if is_layout(puzzle) and moves is not None:
            say(f"{title} has no moves, so --moves is ignored.", err=True)
        highest = _choose_set(puzzle, title, highest)
        if tiles and not takes_tiles(puzzle):
            say(f"{title} chooses the size of its problems, so --tiles is ignored.", err=True)
            tiles = None
        if tiles and tiles > (most := len(full_set(highest))):
            raise click.ClickException(f"the double-{highest} set has {most} tiles, not {tiles}.")
        request = Request(
            highest,
            _USUAL_MOVES if moves is None else moves,
            count,
            seed_or_fresh(seed),
            tiles,
        )
        with progress(f"Inventing {title}", "problems", count) as advance:
            batch = generate(puzzle, request, seconds, advance)
    if batch.problems:
        say("\n\n".join(_chapter(name, puzzle, request, batch)))
    if len(batch.problems) < count:
        say(_shortfall(puzzle, request, batch, seconds), err=True)
        raise click.exceptions.Exit(1)
    if batch.ended == "out-of-time":
        say(
            f"Time ran out after {seconds:g} s, while the later problems were being made harder. "
            "The chapter is complete, but this seed may not give it again.",
            err=True,
        )


def _title(name: str) -> str:
    return _CATALOGUE.entry(name).title or name.replace("-", " ").title()


def _choose_set(puzzle: AnyPuzzle, title: str, highest: int | None) -> int:
    sets = puzzle.SETS
    if highest is None:
        return puzzle.DEFAULT_SET
    if highest not in sets:
        fit = f"a set from double-{sets[0]} to double-{sets[-1]}"
        fit = fit if len(sets) > 1 else f"the double-{sets[0]} set"
        raise click.ClickException(f"new {title} problems need {fit}, not double-{highest}.")
    return highest


def _chapter(name: str, puzzle: AnyPuzzle, request: Request, batch: Batch) -> Iterator[str]:
    if _CATALOGUE.entry(name).title:
        yield f"---\ntitle: {_title(name)}\n---"
    else:  # a plug-in's id may be anything, and JSON's strings are YAML's too
        title, key = (json.dumps(text, ensure_ascii=False) for text in (_title(name), name))
        yield f"---\ntitle: {title}\npuzzle: {key}\n---"
    moves = "" if is_layout(puzzle) else f" --moves {request.moves}"
    tiles = f" --tiles {request.tiles}" if request.tiles else ""
    flags = f"--set {request.highest}{moves}{tiles} --count {request.count} --seed {request.seed}"
    yield f"<!-- donimoes generate {name} {flags} -->"
    yield "## Problems"
    for number, problem in enumerate(batch.problems, 1):
        yield f"### Problem {number}"
        yield _difficulty(puzzle, problem)
        yield f"```domino\n{problem.diagram}\n```"
        solution = problem.solution if is_layout(puzzle) else wrap_solution(problem.solution)
        yield f"```solution\n{solution}\n```"


def _difficulty(puzzle: AnyPuzzle, problem: NewProblem) -> str:
    if not is_layout(puzzle):
        return f"Shortest solution: {counted(problem.difficulty, 'move')}."
    return f"There is exactly one answer. Grade: {problem.grade}."


def _shortfall(puzzle: AnyPuzzle, request: Request, batch: Batch, seconds: float) -> str:
    sets = puzzle.SETS
    found = f"Found {len(batch.problems):,} of {counted(request.count, 'problem')}"
    remedies = ["a smaller --count"] if batch.problems else []
    if batch.ended == "out-of-time":
        why = f"time ran out after {seconds:g} s and {counted(batch.tries, 'try', 'tries')}"
        remedies.append("more --seconds")
    elif batch.ended == "out-of-reach":
        why = f"the problems stopped getting longer after {counted(batch.tries, 'try', 'tries')}"
    else:
        why = f"the double-{request.highest} set stopped giving new boards"
    if not is_layout(puzzle) and batch.hardest is not None:
        if batch.hardest < request.moves:
            why += f", and the longest took {counted(batch.hardest, 'move')}, not {request.moves:,}"
        if request.moves > 1:
            remedies.append("fewer --moves")
    if request.highest < sets[-1] and batch.ended != "out-of-time":
        remedies.append("a larger --set")
    elif len(sets) > 1:
        remedies.append("another --set")
    return f"{found}: {why}." + (f" Try {listing(remedies, 'or')}." if remedies else "")
