"""Judge each example block by the engine of its game, tool or puzzle."""

from importlib import import_module
from typing import cast

from donimoes_docs.book.model import Book
from donimoes_docs.book.nodes import ExampleBlock
from donimoes_docs.check.problems import plugin_fault
from donimoes_docs.diagnostics import Diagnostic, Fault, TextError
from donimoes_docs.engine.examples.figure import Worked
from donimoes_docs.engine.puzzle import has_moves
from donimoes_docs.games import GAMES


def judge_example(book: Book, block: ExampleBlock, diagnostics: list[Diagnostic]) -> Worked:
    try:
        worked = _move(book, block) if block.kind == "move" else _of_game_or_tool(block)
    except TextError as error:
        worked = Worked("wrong", faults=error.faults)
    except (Exception, SystemExit) as error:
        if block.kind != "move" or not block.puzzle or book.puzzles.is_ours(block.puzzle):
            raise
        diagnostics.append(plugin_fault(block.puzzle, error, block.span))
        return Worked("wrong")
    diagnostics += map(block.excerpt.diagnostic, worked.faults)
    return worked


def _of_game_or_tool(block: ExampleBlock) -> Worked:
    """Each one's package has an `example.py` with a `judge_block`."""
    package = f"games.{GAMES[block.kind][0]}" if block.kind in GAMES else f"tools.{block.kind}"
    judge = import_module(f"donimoes_docs.{package}.example").judge_block
    return cast(Worked, judge(block.excerpt.text))


def _move(book: Book, block: ExampleBlock) -> Worked:
    from donimoes_docs.engine.examples.move_block import judge_block

    if block.puzzle is None or block.puzzle not in book.puzzles:
        hint = "name the puzzle on a heading above it, as in `## Taxi Ranks {puzzle=drivers}`"
        raise TextError(Fault("bad-example", "this block is under no known puzzle", hints=(hint,)))
    puzzle = book.puzzles.load(block.puzzle)
    if not has_moves(puzzle):
        raise TextError(Fault("bad-example", f"`{block.puzzle}` is a layout puzzle, with no moves"))
    return judge_block(puzzle, block.excerpt.text)
