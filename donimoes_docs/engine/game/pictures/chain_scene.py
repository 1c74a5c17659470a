"""A chain of tiles as it lies on the table, and as a terminal shows it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from donimoes_docs.diagram.drawing.paths import Box
from donimoes_docs.diagram.drawing.scene import AnyPiece, Scene, Target, around, drawing, in_rows
from donimoes_docs.engine.game.chain import Chain, shared_number
from donimoes_docs.engine.game.pictures.chain_layout import Laid, Spinner, arrange
from donimoes_docs.engine.game.pictures.scene_parts import (
    end_badge,
    ring,
    tile_piece,
    titled,
    typed_tile,
)
from donimoes_docs.messages import Message, listing
from donimoes_docs.tiles import Tile

if TYPE_CHECKING:
    from donimoes_docs.diagram.drawing.canvas import Canvas


def chain_scene(
    chain: Chain,
    ringed: Collection[tuple[Tile, int]] = (),
    *,
    spinner: Tile | None = None,
    at_ends: Sequence[Tile] = (),
) -> Scene:
    """`ringed` are halves, each as its tile and its number. A covered end is never ringed.

    A `spinner` is a double whose ends differ from its sides: the tiles `at_ends` join its ends.
    """
    if not chain.links:
        return Scene(notes=[Message("The table is empty.")])
    main, *others = arrange(chain, spinner and Spinner(spinner, tuple(at_ends)))
    sheets = [_sheet(chain, main, ringed, is_branch=False)]
    for sheet in others:
        title = Message("More on the {tile}", tile=sheet[0].tile)
        sheets.append(titled(_sheet(chain, sheet, ringed, is_branch=True), title))
    plays = listing(link.move.shown for link in chain.links)
    alt = Message("Tiles played: {plays}.", plays=plays)
    return replace(in_rows(sheets) if others else sheets[0], alt=alt, lines=list(_arms(chain)))


def _sheet(
    chain: Chain, sheet: Sequence[Laid], ringed: Collection[tuple[Tile, int]], is_branch: bool
) -> Scene:
    """A branch's first tile is shown elsewhere, so here it is dim."""
    pieces: list[AnyPiece] = []
    targets = []
    for laid in sheet:
        ((x, y), first), ((other_x, _), second) = sorted(laid.halves)
        pieces.append(tile_piece(x / 2, y / 2, first, second, x == other_x))
        size = (1, 2) if x == other_x else (2, 1)
        targets.append(Target(str(laid.tile), Box(x / 2, y / 2, *size)))
    if is_branch:
        pieces.append(drawing(*targets[0].box[:2], _paint_veil, *targets[0].box[2:]))
    centres = {centre for laid in sheet for centre, _ in laid.halves}
    pieces += [
        ring(x / 2, y / 2, 1, 1, "accent")
        for laid in sheet[is_branch:]
        for ((x, y), number), ((u, v), _) in (laid.halves, laid.halves[::-1])
        if (laid.tile, number) in ringed and (2 * x - u, 2 * y - v) not in centres
    ]
    badges = []
    for laid in sheet[is_branch:]:
        free = chain.room.get(laid.tile, ())
        halves = [(x, y, number) for (x, y), number in laid.halves if number in free]
        if halves and laid.tile.is_double:
            (x, y, number), (u, v, _) = halves
            halves = [((x + u) // 2, (y + v) // 2, number)]
        badges += [end_badge(x / 2 + 0.5, y / 2 + 0.5, number) for x, y, number in halves]
    return Scene(around(target.box for target in targets), pieces, targets, badges=badges)


def _paint_veil(canvas: "Canvas", width: float, height: float) -> None:
    canvas.rect(0, 0, width, height, fill="paper", radius=0.14, opacity=0.62)


def _arms(chain: Chain) -> Iterator[str]:
    """The main line from end to end, then each branch from the double that it leaves."""
    branches = chain.branches
    forks: list[tuple[Tile, Tile]] = []

    def follow(host: Tile, tiles: list[Tile]) -> list[tuple[int, int]]:
        faces = []
        while tiles:
            tile = tiles[0]
            near = shared_number(tile, host)
            faces.append((near, tile.pips - near))
            host, tiles = tile, branches[tile]
            forks.extend((host, other) for other in tiles[1:])
        return faces

    first = chain.links[0].tile
    onward, *others = [[tile] for tile in branches[first]] or [[]]
    right, left = follow(first, onward), follow(first, others[0] if others else [])
    forks += [(first, tile) for [tile] in others[1:]]
    facing = right[0][0] if right else first.low
    faces = [*(pair[::-1] for pair in reversed(left)), (first.pips - facing, facing), *right]
    yield "Table: " + " ".join(typed_tile(*pair) for pair in faces)
    while forks:
        host, tile = forks.pop(0)
        arm = " ".join(typed_tile(*pair) for pair in follow(host, [tile]))
        yield f"  from {typed_tile(*host)}: {arm}"
