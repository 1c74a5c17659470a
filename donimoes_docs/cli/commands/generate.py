"""`donimoes generate`: new problems with their solutions, as a chapter of markdown."""

import shlex
from pathlib import Path

import click

from donimoes_docs.book.files.chapter_files import MARKDOWN, readable
from donimoes_docs.check.new_problems.chapter import TargetChapter
from donimoes_docs.check.new_problems.markdown import NewProblems, puzzle_title
from donimoes_docs.cli.arguments import Positive, TypedPath, seed_or_fresh
from donimoes_docs.cli.diagram_input import diagram_in, file_name, read_input
from donimoes_docs.cli.plugin_choice import chosen_puzzle
from donimoes_docs.cli.shortfall import shortfall
from donimoes_docs.cli.terminal import printable, progress, say
from donimoes_docs.diagram.model import UNKNOWN, Square
from donimoes_docs.engine.generating.generate import Request, can_generate, generate, takes_tiles
from donimoes_docs.engine.generating.grading import most_moves
from donimoes_docs.engine.generating.random_boards import TILES, shape_fault
from donimoes_docs.engine.puzzle.grades import GRADES
from donimoes_docs.engine.puzzle.layout import square_of
from donimoes_docs.engine.puzzle.puzzle import AnyPuzzle, has_moves, is_layout
from donimoes_docs.engine.search.shortest import ONLY_CHECKED
from donimoes_docs.plugins.registry import Catalogue
from donimoes_docs.publish.writing.single_file import refuse_if_read_only, rewrite_file
from donimoes_docs.tiles import HIGHEST_NUMBER, full_set

_USUAL_MOVES = 3
_MOST_PROBLEMS = 1_000


@click.command()
@click.argument("name", metavar="PUZZLE")
@click.option(
    "--grade",
    type=click.Choice(GRADES, case_sensitive=False),
    help="How hard every problem is.  [default: from easy to hard]",
)
@click.option(
    "--into",
    type=TypedPath(dir_okay=False, readable=False, path_type=Path),
    metavar="FILE",
    help="Start or extend this chapter, and repeat no problem of its book.",
)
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
    "--shape",
    type=TypedPath(exists=True, dir_okay=False, readable=False, allow_dash=True),
    metavar="FILE",
    help="A diagram of `?` that every board has as its outline, in Regions or a layout plug-in.",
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
    grade: str | None,
    into: Path | None,
    highest: int | None,
    moves: int | None,
    tiles: int | None,
    shape: str | None,
    count: int,
    seed: int | None,
    seconds: float,
) -> None:
    """Invent graded problems, as a new chapter or for one of yours.

    PUZZLE is unmatched, capturing, mirror, bee, fujisan, drivers, adding, dominosa, regions
    or a plug-in.
    """
    name = name.lower()
    title, chapter = puzzle_title(name), into and _open_chapter(into)
    with chosen_puzzle(name, chapter.book.settings.folder if chapter else None) as puzzle:
        if not can_generate(puzzle):
            why = "is one fixed problem" if Catalogue.of().entry(name).single else ONLY_CHECKED
            raise click.UsageError(f"{title} {why}, so there are no problems to invent.")
        if is_layout(puzzle) and moves is not None:
            say(f"{title} has no moves, so --moves is ignored.", err=True)
        if has_moves(puzzle) and grade and moves and moves > most_moves(puzzle, grade):
            raise click.ClickException(f"no {grade} problem of {title} takes {moves:,} moves.")
        highest = _choose_set(puzzle, title, highest, grade)
        tiles = _choose_tiles(puzzle, title, highest, tiles)
        request = Request(
            highest,
            _USUAL_MOVES if moves is None else moves,
            count,
            seed_or_fresh(seed),
            tiles,
            grade,
            _read_shape(puzzle, title, highest, tiles, shape) if shape else None,
            tuple(chapter.known_problems(name)) if chapter else (),
        )
        with progress(f"Inventing {title}", "problems", count) as advance:
            batch = generate(puzzle, request, seconds, advance)
    typed = _command_line(name, puzzle, request, shape)
    new = NewProblems(name, is_layout(puzzle), batch.problems, typed)
    if batch.problems and not chapter:
        say(new.chapter())
    if len(batch.problems) < count:
        say(shortfall(puzzle, request, batch, seconds), err=True)
        if chapter:
            say(printable(f"Nothing is written to {chapter.name}."), err=True)
        raise click.exceptions.Exit(1)
    if chapter:
        _extend(chapter, new)
    if batch.ended == "out-of-time":
        say(
            f"Time ran out after {seconds:g} s, while the later problems were being made harder. "
            "The chapter is complete, but this seed may not give it again.",
            err=True,
        )


def _open_chapter(path: Path) -> TargetChapter:
    if path.suffix.lower() not in MARKDOWN:
        raise click.BadParameter("a chapter's name must end in .md.", param_hint="'--into'")
    chapter = TargetChapter(path)
    refuse_if_read_only(path)
    return chapter


def _extend(chapter: TargetChapter, new: NewProblems) -> None:
    rewrite_file(chapter.path, chapter.data, chapter.extended(new))
    first = chapter.next_number(new.name)
    last = first + len(new.problems) - 1
    added = f"problems {first} to {last}" if first < last else f"problem {first}"
    say(printable(f"Added {added} to {chapter.name}."))


def _choose_set(puzzle: AnyPuzzle, title: str, highest: int | None, grade: str | None) -> int:
    sets = puzzle.SETS
    if highest is None:
        return puzzle.GRADE_SETS.get(grade, puzzle.DEFAULT_SET)
    if highest not in sets:
        fit = f"a set from double-{sets[0]} to double-{sets[-1]}"
        fit = fit if len(sets) > 1 else f"the double-{sets[0]} set"
        raise click.ClickException(f"new {title} problems need {fit}, not double-{highest}.")
    return highest


def _choose_tiles(puzzle: AnyPuzzle, title: str, highest: int, tiles: int | None) -> int | None:
    if tiles and not takes_tiles(puzzle):
        say(f"{title} chooses the size of its problems, so --tiles is ignored.", err=True)
        return None
    if tiles and tiles > (most := len(full_set(highest))):
        raise click.ClickException(f"the double-{highest} set has {most} tiles, not {tiles}.")
    return tiles


def _read_shape(
    puzzle: AnyPuzzle, title: str, highest: int, tiles: int | None, file: str
) -> frozenset[Square]:
    if not takes_tiles(puzzle):
        raise click.ClickException(
            f"{title} chooses its own outlines. --shape is for Regions and layout plug-ins."
        )
    diagram = diagram_in(read_input(file), file)
    shape = frozenset(square_of(diagram, at) for at, _ in diagram.cells)
    fault: str | None
    if diagram.regions or diagram.queue or any(face != UNKNOWN for _, face in diagram.cells):
        fault = "it must be a `?` for each square, and nothing else"
    elif len({(column % 2, line % 2) for (column, line), _ in diagram.cells}) > 1:
        fault = "some squares lie half a cell over, and all must be in line"
    elif tiles and 2 * tiles != len(shape):
        fault = f"it has {len(shape)} squares, and --tiles {tiles} covers {2 * tiles}"
    else:
        fault = shape_fault(shape, highest)
    if fault:
        raise click.ClickException(printable(f"{file_name(file)} is no shape to fill: {fault}."))
    return shape


def _command_line(name: str, puzzle: AnyPuzzle, request: Request, shape: str | None) -> str:
    """With every choice that decides the problems."""
    flags = {
        "grade": request.grade,
        "set": request.highest,
        "moves": None if is_layout(puzzle) else request.moves,
        "tiles": request.tiles,
        "shape": shape and shlex.quote(readable(Path(shape).name)),
        "count": request.count,
        "seed": request.seed,
    }
    typed = (f"--{flag} {value}" for flag, value in flags.items() if value is not None)
    return f"donimoes generate {name} {' '.join(typed)}"
