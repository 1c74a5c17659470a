"""`donimoes dungeon`: lay out a dungeon, print its key and draw its map."""

from collections.abc import Iterator
from pathlib import Path

import click

from donimoes_docs.cli.arguments import faults_as_usage, output_file_option, seed_or_fresh
from donimoes_docs.cli.picture_file import PictureFile
from donimoes_docs.cli.terminal import say, wrapped
from donimoes_docs.diagnostics import Span
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.tools.dungeon.key import room_numbers, room_title, ways_out
from donimoes_docs.tools.dungeon.plan import Plan, plan_of
from donimoes_docs.tools.dungeon.rules import (
    HIGHEST_SEED,
    USUAL_COUNT,
    Dungeon,
    draw_tiles,
    lay_out,
    name,
    read_tiles,
)


@click.command("dungeon")
@click.option(
    "--seed",
    type=click.IntRange(0, HIGHEST_SEED),
    metavar="S",
    help="Repeat a draw. The default is a fresh one.",
)
@click.option(
    "--count",
    type=click.IntRange(1, 28),
    metavar="N",
    help=f"How many tiles to draw.  [default: {USUAL_COUNT}]",
)
@click.option("--tiles", metavar="TILES", help='Lay these tiles in this order: "26 35 66 …".')
@click.option("--smoosh", is_flag=True, help="Slide the islands together until they touch.")
@output_file_option(
    (".svg", ".png"),
    metavar="OUT",
    help="Write the map, with its legend and key, to this .svg or .png file.",
)
def command(
    seed: int | None, count: int | None, tiles: str | None, smoosh: bool, output: Path | None
) -> None:
    """Turn a draw of dominoes into a dungeon map with a key."""
    if tiles is None:
        seed = seed_or_fresh(seed)
        drawn = draw_tiles(seed, count or USUAL_COUNT)
    elif seed is None and count is None:
        with faults_as_usage("--tiles"):
            drawn = read_tiles(Phrase(tiles, 1))
    else:
        raise click.UsageError("--tiles names every tile, so it takes no --seed or --count.")
    dungeon = lay_out(drawn, smoosh=smoosh)
    plan = plan_of(dungeon)
    if output:
        _write_map(dungeon, plan, output)
    if seed is not None:
        say(f"Seed: {seed}")
    say("\n".join(_report(dungeon, plan)))


def _write_map(dungeon: Dungeon, plan: Plan, output: Path) -> None:
    from donimoes_docs.tools.dungeon.sheet import sheet_picture

    PictureFile(output, Span(str(output))).write([sheet_picture(dungeon, plan)])


def _report(dungeon: Dungeon, plan: Plan) -> Iterator[str]:
    yield f"Tiles: {dungeon.order}"
    yield f"Groups: {len(dungeon.roots)}"
    yield f"Orphans: {' '.join(map(name, dungeon.orphans)) or 'none'}"
    yield f"\nLayout\n\n{str(dungeon.diagram()).rstrip()}"
    yield f"\nRooms\n\n{room_numbers(plan)}"
    yield "\nKey\n"
    for room in plan.rooms:
        yield f"{room.number:2}. {room_title(room)}"
        for line in room.theme.detail, ways_out(plan, room):
            yield wrapped(f"    {line}")
