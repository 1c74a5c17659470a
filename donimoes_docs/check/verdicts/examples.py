"""Judge each example block by the engine of its game, tool or puzzle."""

from typing import TYPE_CHECKING

from donimoes_docs.book.nodes import ExampleBlock
from donimoes_docs.check.verdicts.house_rules import fixed_options
from donimoes_docs.diagnostics import Diagnostic, Fault, TextError
from donimoes_docs.engine.puzzle.puzzle import has_moves
from donimoes_docs.engine.records.text import game_named
from donimoes_docs.memory import recall
from donimoes_docs.plugins.crashes import PluginError
from donimoes_docs.plugins.registry import Catalogue

if TYPE_CHECKING:
    from donimoes_docs.engine.examples.figure import Worked
    from donimoes_docs.engine.examples.options import Fixed
    from donimoes_docs.engine.game.played_hand import Record


def judge_example(
    catalogue: Catalogue, block: ExampleBlock, diagnostics: list[Diagnostic]
) -> "Worked":
    from donimoes_docs.engine.examples.figure import Worked

    text = block.excerpt.text
    try:
        game = _game_of(catalogue, text, block.game) if block.kind == "record" else block.kind
        # A book's own game may have the name of one of our blocks.
        has_options = block.kind == "record" or catalogue.games.is_ours(game)
        rules = block.house_rules if has_options else ()
        if (fixed := fixed_options(catalogue, game, rules, diagnostics)) is None:
            return Worked("wrong")
        worked = work_out(catalogue, block.kind, block.puzzle, text, block.game, fixed)
    except TextError as error:
        worked = Worked("wrong", faults=error.faults)
    except PluginError as error:
        diagnostics.append(error.at(block.span))
        return Worked("wrong")
    diagnostics += map(block.excerpt.diagnostic, worked.faults)
    return worked


def work_out(
    catalogue: Catalogue,
    kind: str,
    puzzle: str | None,
    text: str,
    game: str | None = None,
    fixed: "Fixed" = (),
) -> "Worked":
    """`puzzle`, `game` and `fixed` are the section's. Raises TextError and PluginError."""
    judge = catalogue.examples.load(kind)
    if kind == "record":
        name = _game_of(catalogue, text, game)
        with catalogue.games.using(name, TextError) as rules:
            worked = recall(judge, name, rules, text, fixed)
            if worked.record and not catalogue.games.is_ours(name):
                _try_pictures(worked.record)
            return worked
    if kind != "move":
        return recall(judge, text, fixed) if fixed else recall(judge, text)
    if puzzle is None or puzzle not in catalogue.puzzles:
        hint = "name the puzzle on a heading above it, as in `## Taxi Ranks {puzzle=drivers}`"
        raise TextError(Fault("bad-example", "this block is under no known puzzle", hints=(hint,)))
    with catalogue.puzzles.using(puzzle, TextError) as rules:
        if not has_moves(rules):
            raise TextError(Fault("bad-example", f"`{puzzle}` is a layout puzzle, with no moves"))
        return recall(judge, rules, text)


def _try_pictures(record: "Record") -> None:
    """So that a plug-in's fault is found by `check`, and not left for the build."""
    from donimoes_docs.engine.records.story import moments, scene_at

    for moment in moments(record):
        scene_at(record, moment.table)


def _game_of(catalogue: Catalogue, text: str, of_section: str | None) -> str:
    named = game_named(text)
    if named is None:
        if of_section:
            return of_section
        hints = (
            "name it on the first line, as in `game: draw`, or on a heading, as in `{game=draw}`",
            "keys are in English; if this is no record, put it in a `text` fence",
        )
        raise TextError(Fault("bad-example", "this block needs `game`", hints=hints))
    if named.text.lower() not in catalogue.games:
        hint = "a game of your own goes under `[games]` in book.toml"
        raise named.error(*catalogue.games.why_missing(named.text, hint))
    return named.text.lower()
