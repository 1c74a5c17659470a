"""Judge a `dungeon` block."""

from collections.abc import Iterator

from donimoes_docs.diagnostics import Fault, quoted
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Panel, Panels, Part, Remark, Tally, Worked
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.messages import Message, joined, listing, plural
from donimoes_docs.tiles import Tile
from donimoes_docs.tools.dungeon.key import (
    groups_of,
    how_laid,
    room_title,
    ways_out,
    why_that_turn,
    why_there,
)
from donimoes_docs.tools.dungeon.legend import legend_picture
from donimoes_docs.tools.dungeon.pictures import close_ups, map_picture, tiles_picture
from donimoes_docs.tools.dungeon.plan import plan_of
from donimoes_docs.tools.dungeon.rules import (
    HIGHEST_SEED,
    TURNS,
    Dungeon,
    Placed,
    draw_tiles,
    lay_out,
    name,
    read_tiles,
)
from donimoes_docs.tools.dungeon.themes import KINDS


def judge_block(text: str) -> Worked:
    block = Block(text, ("tiles", "seed", "smoosh"), ("groups", "orphans", "joins", "rooms"))
    dungeon = lay_out(_tiles(block), smoosh=block.read("smoosh", Phrase.yes_or_no, False))
    why = _grouping(dungeon)
    block.claim("groups", Phrase.number, len(dungeon.roots), why)
    orphans = " ".join(map(name, dungeon.orphans)) or "none"
    block.claim("orphans", _read_orphans, set(dungeon.orphans), why, orphans)
    if joins := block.get("joins"):
        block.judge("joins", _wrong_joins(joins, dungeon))
    if rooms := block.get("rooms"):
        block.judge("rooms", _wrong_rooms(rooms, dungeon))
    return block.finish(*_parts(dungeon))


def _tiles(block: Block) -> list[Tile]:
    tiles, seed = block.get("tiles"), block.get("seed")
    if tiles and seed:
        raise seed.error("`tiles` and `seed` both choose the tiles", "keep one of them")
    if seed:
        return draw_tiles(seed.number(0, HIGHEST_SEED))
    if tiles:
        return read_tiles(tiles)
    raise Phrase("", 1).error("this block needs `tiles` or `seed`")


def _grouping(dungeon: Dungeon) -> str:
    first, *orphans = map(name, dungeon.roots)
    rest = f"{listing(orphans)} can join nowhere" if orphans else "no tile is an orphan"
    return f"{first} starts the first group, and {rest}"


def _read_orphans(stated: Phrase) -> set[Tile]:
    used: set[Tile] = set()
    return {word.tile(6, used) for word in stated.words()}


def _wrong_joins(stated: Phrase, dungeon: Dungeon) -> Iterator[Fault]:
    laid = {placed.tile: placed for placed in dungeon.placed}
    claims = stated.split(",;")
    first = next((placed for placed in dungeon.placed if placed.host is not None), None)
    if first and not claims:
        yield Block.wrong(stated, f"`joins` is not none: {_told(first)}")
    used: set[Tile] = set()
    for claim in claims:
        tile, host, turn = _read_join(claim, used)
        if not (placed := laid.get(tile)):
            yield Block.wrong(claim, f"{name(tile)} is not one of the tiles: {dungeon.order}")
        elif placed.host != host or turn not in (None, placed.turn):
            why = why_that_turn(placed, laid[host]) if placed.host == host else why_there(placed)
            message = f"{quoted(claim.text)} is wrong: {_told(placed)}, as {why}"
            hints = []
            if placed.host:
                truth = f"{name(tile)} on {name(placed.host)} {placed.turn or ''}"
                hints.append(f"write `{truth.strip()}`")
            yield Block.wrong(claim, message, *hints)


def _told(placed: Placed) -> str:
    """For the author, as part of a sentence."""
    return how_laid(placed).replace("It", name(placed.tile), 1).removesuffix(".")


def _read_join(claim: Phrase, used: set[Tile]) -> tuple[Tile, Tile, str | None]:
    words = claim.words()
    if len(words) not in (3, 4) or words[1].text.lower() != "on":
        hint = "write `35 on 36` or `35 on 36 left`, with commas between joins"
        raise claim.error(f"{quoted(claim.text)} is not a join", hint)
    tile, host = words[0].tile(6, used), words[2].tile(6)
    turn = words[3].choice(TURNS) if len(words) == 4 else None
    if turn and tile.is_double:
        raise words[3].error("a double has no turn: it always lies east–west")
    return tile, host, turn


def _wrong_rooms(stated: Phrase, dungeon: Dungeon) -> Iterator[Fault]:
    words = stated.words()
    if not words or len(words) % 2 or words[0].text.isdigit():
        raise stated.error("`rooms` needs a count after each kind", "write `water 3, arcane 0`")
    seen = set()
    for word, count in zip(words[::2], words[1::2], strict=True):
        called = word.choice((*KINDS, "commerce"))
        kind = KINDS.index("storage" if called == "commerce" else called)
        if kind in seen:
            raise word.error(f"{KINDS[kind]} is counted twice")
        seen.add(kind)
        faces = list(dungeon.numbers.values()).count(kind)
        if count.number() != faces:
            tiles = [name(placed.tile) for placed in dungeon.placed if kind in placed.tile]
            why = f"there is a {kind} on {listing(tiles)}" if tiles else f"no tile has a {kind}"
            hints = ["a double counts twice"] if faces > len(tiles) else []
            yield Block.wrong(count, f"{called} is {faces}, not {count.text}: {why}", *hints)


def _parts(dungeon: Dungeon) -> list[Part]:
    plan = plan_of(dungeon)
    faces = list(dungeon.numbers.values())
    counts = listing(joined(" ", (kind, faces.count(n))) for n, kind in enumerate(KINDS))
    tiles, groups = len(dungeon.placed), groups_of(dungeon)
    caption = plural("{count} tile in {groups}", "{count} tiles in {groups}", tiles, groups=groups)
    whole = (
        Panel(tiles_picture(dungeon), caption),
        Panel(map_picture(plan), Message("The map, north at the top")),
    )
    key = tuple(
        (
            joined(". ", (room.number, room_title(room))),
            joined(" ", (room.theme.detail, ways_out(plan, room))),
        )
        for room in plan.rooms
    )
    laying = tuple((name(placed.tile), how_laid(placed)) for placed in dungeon.placed)
    legend = Panel(legend_picture(plan, columns=4), Message("Legend"))
    return [
        Panels(whole),
        # In print, panels share one scale, and these must not shrink with a wide map.
        *(Panels((panel,)) for panel in (*close_ups(plan), legend)),
        Tally((Message("Room"), Message("What is there")), key),
        Remark(Message("The faces of each kind are {counts}.", counts=counts)),
        Tally((Message("Tile"), Message("How it is laid")), laying),
    ]
