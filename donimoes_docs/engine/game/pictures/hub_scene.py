"""Trains round a hub, and feet with their toes, as they lie and as a terminal shows them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from math import cos, radians, sin
from typing import TYPE_CHECKING

from donimoes_docs.diagram.drawing.paths import Box
from donimoes_docs.diagram.drawing.scene import (
    AnyPiece,
    Drawing,
    Scene,
    Target,
    around,
    drawing,
    in_rows,
    overlaid,
    stacked,
)
from donimoes_docs.engine.game.chain import Chain, shared_number
from donimoes_docs.engine.game.pictures.hub_layout import Lying, Pose, lay_out_arms
from donimoes_docs.engine.game.pictures.scene_parts import (
    SIGN_SIZE,
    end_badge,
    tile_piece,
    titled,
    typed_tile,
)
from donimoes_docs.messages import Message, joined, listing
from donimoes_docs.tiles import Tile, tile_name

if TYPE_CHECKING:
    from donimoes_docs.diagram.drawing.canvas import Canvas

_COLOURS = (*(f"seat-{seat}" for seat in range(1, 7)), "teal", "brown")
_LOCOMOTIVE = (
    (-0.52, 0.3), (-0.52, -0.42), (0.06, -0.42), (0.06, -0.14), (0.24, -0.14), (0.19, -0.46),
    (0.47, -0.46), (0.42, -0.14), (0.52, -0.14), (0.52, 0.3),
)  # fmt: skip


def hub_scene(
    chain: Chain,
    trains: Mapping[str, Sequence[Tile]],
    titles: Mapping[str, str],
    marked: Collection[str] = (),
    ringed: Tile | None = None,
) -> Scene:
    """Trains run from the chain's first tile, clockwise from the bottom. Each ends in its name.

    That is a letter or a seat's number, on a locomotive if the train is `marked`.
    """
    engine, count = chain.links[0].tile, len(trains)
    radius = max(1.5, 0.25 * count)
    starts = {
        name: Pose(0, 0, (90 + 360 * at // count) % 360).moved(radius)
        for at, name in enumerate(trains)
    }
    firsts = [(starts[name], tiles[0] if tiles else None) for name, tiles in trains.items()]
    sheets = lay_out_arms(chain.branches, firsts, radius, has_feet=False)
    near = _near_numbers(chain)
    hub = Scene(_box(Pose(0, 0, 0), 2 * radius, 2 * radius), [drawing(0, 0, _paint_hub, radius)])
    under: list[list[Scene]] = [[hub], *([] for _ in sheets[1:])]
    over: list[list[Scene]] = [[] for _ in sheets]
    where = {each.tile: (at, each) for at, sheet in enumerate(sheets) for each in sheet}
    for name, tiles in trains.items():
        colour = _COLOURS[(int(name) - 1) % len(_COLOURS)] if name.isdigit() else "ink"
        for sheet, parts in zip(sheets, under, strict=True):
            beds = [_drawn(each, _paint_bed, colour) for each in sheet if each.tile in tiles]
            parts.append(Scene(pieces=beds))
        at, last = where[tiles[-1]] if tiles else (0, None)
        x, y, angle = end = (last.end if last else starts[name]).moved(0.68)
        sign = drawing(x, y, _paint_sign, name.upper(), colour, name in marked)
        box = _box(end._replace(angle=0), 1.1, 1.1)
        badge = end_badge(0, 0, engine.low)
        if last:
            inward = Pose(0, 0, angle).moved(-1.1)
            badge = end_badge(x, y, last.tile.pips - near[last.tile], (inward.x, inward.y))
        over[at].append(Scene(box, [sign], [Target(name, box)], badges=[badge]))
    scene = _table(chain, sheets, under, over, ringed)
    faces = {name: [(near[t], t.pips - near[t]) for t in tiles] for name, tiles in trains.items()}
    return _worded(scene, engine, [(titles[name], faces[name]) for name in trains])


def feet_scene(chain: Chain, ringed: Tile | None = None) -> Scene:
    """Four arms from the chain's first tile, and three toes on each later double.

    The `ringed` double shows where it still has room.
    """
    engine, branches = chain.links[0].tile, chain.branches
    starts = [Pose(0, 1, 90), Pose(0, -1, 270), Pose(0.5, 0, 0), Pose(-0.5, 0, 180)]
    firsts = [*branches[engine], *[None] * len(starts)]
    sheets = lay_out_arms(branches, list(zip(starts, firsts, strict=False)), 0.7, has_feet=True)
    under: list[list[Scene]] = [[] for _ in sheets]
    rooms = [(0, starts)] if ringed == engine else []
    rooms += [(at, e.toes) for at, sheet in enumerate(sheets) for e in sheet if e.tile == ringed]
    for at, toes in rooms:
        for x, y, angle in (toe.moved(1) for toe in toes[len(branches[ringed or engine]) :]):
            box = _box(Pose(x, y, angle), 2, 1)
            under[at].append(Scene(box, [drawing(x, y, _paint_room, angle)]))
    near = _near_numbers(chain)
    ends = [ringed] if ringed else [tile for tile in chain.room if not tile.is_double]
    over = [
        [Scene(badges=[_badge(e, e.tile.pips - near[e.tile]) for e in sheet if e.tile in ends])]
        for sheet in sheets
    ]
    rows = []
    for double in (tile for tile in branches if tile.is_double):
        for toe in branches[double]:
            arm = [toe]
            while branches[arm[-1]] and not arm[-1].is_double:
                arm += branches[arm[-1]]
            title = Message("From the {tile}", tile=double)
            rows.append((title, [(near[tile], tile.pips - near[tile]) for tile in arm]))
    return _worded(_table(chain, sheets, under, over, ringed), engine, rows)


def _badge(lying: Lying, number: int) -> Drawing:
    x, y, _ = lying.end.moved(-0.5)
    return end_badge(x, y, number)


def _near_numbers(chain: Chain) -> dict[Tile, int]:
    return {tile: shared_number(tile, host or tile) for tile, host in chain.links}


def _worded(
    scene: Scene, engine: Tile, rows: Iterable[tuple[str, Sequence[tuple[int, int]]]]
) -> Scene:
    said, lines = [], []
    for title, pairs in (Message("Engine"), [engine]), *rows:
        things = listing(tile_name(*pair) for pair in pairs) or Message("no tiles")
        said.append(Message("{title}: {things}.", title=title, things=things))
        lines.append(f"{title}: {' '.join(typed_tile(*pair) for pair in pairs) or things}")
    return replace(scene, alt=joined(" ", said), lines=lines)


def _table(
    chain: Chain,
    sheets: Sequence[Sequence[Lying]],
    under: Sequence[Sequence[Scene]],
    over: Sequence[Sequence[Scene]],
    ringed: Tile | None,
) -> Scene:
    """A branch's first tile is shown elsewhere, so on its own sheet it is dim."""
    near, engine = _near_numbers(chain), Lying(chain.links[0].tile, Pose(0, 0, 0))
    cut, scenes = {sheet[0].tile for sheet in sheets[1:]}, []
    for at, (sheet, parts) in enumerate(zip(sheets, under, strict=True)):
        lying = sheet if at else [engine, *sheet]
        pieces: list[AnyPiece] = [_drawn(e, _paint_link, e.gap) for e in lying if e.gap]
        pieces += [_tile(each, near[each.tile]) for each in lying]
        pieces += [_drawn(each, _paint_ring) for each in lying if each.tile == ringed]
        pieces += [_drawn(lying[0], _paint_veil)] if at else []
        pieces += [_onward(each) for each in lying[1:] if each.tile in cut]
        targets = [Target(str(e.tile), _box(e.at, e.length, 3 - e.length)) for e in lying]
        boxes = (_box(e.at, e.length + 0.2 + (e.tile in cut), 3.2 - e.length) for e in lying)
        scene = overlaid([*parts, Scene(around(boxes), pieces, targets[bool(at) :]), *over[at]])
        title = Message("More on the {tile}", tile=lying[0].tile)
        scenes.append(titled(scene, title) if at else scene)
    return stacked([scenes[0], in_rows(scenes[1:])]) if scenes[1:] else scenes[0]


@lru_cache(1024)
def _box(at: Pose, length: float, width: float) -> Box:
    east, south = abs(cos(radians(at.angle))), abs(sin(radians(at.angle)))
    across, down = length * east + width * south, length * south + width * east
    return Box(*(round(n, 3) for n in (at.x - across / 2, at.y - down / 2, across, down)))


def _turn(lying: Lying) -> int:
    return (lying.at.angle + 90 * lying.tile.is_double) % 360


def _drawn(lying: Lying, paint: Callable[..., None], *arguments: str | float) -> AnyPiece:
    return drawing(round(lying.at.x, 3), round(lying.at.y, 3), paint, _turn(lying), *arguments)


def _tile(lying: Lying, near: int) -> AnyPiece:
    faces, turn = (near, lying.tile.pips - near), _turn(lying)
    if turn % 90:
        return _drawn(lying, _paint_tile, *faces)
    left, top, _, _ = _box(lying.at, lying.length, 3 - lying.length)
    first, second = faces if turn < 180 else faces[::-1]
    return tile_piece(left, top, first, second, upright=turn % 180 == 90)


def _onward(lying: Lying) -> AnyPiece:
    """Shows that this is no free end."""
    x, y, angle = lying.end
    return drawing(round(x, 3), round(y, 3), _paint_onward, angle)


def _paint_onward(canvas: "Canvas", turn: int) -> None:
    with canvas.group(turn=turn):
        canvas.polygon([(0.04, -0.36), (0.42, 0), (0.04, 0.36)], fill="muted")


def _paint_tile(canvas: "Canvas", turn: int, first: int, second: int) -> None:
    if 90 < turn < 270:
        turn, first, second = turn - 180, second, first
    with canvas.group(turn=turn):
        canvas.tile(-1, -0.5, first, second)


def _paint_ring(canvas: "Canvas", turn: int) -> None:
    with canvas.group(turn=turn):
        canvas.rect(-1.03, -0.53, 2.06, 1.06, stroke="accent", line_width=0.14, radius=0.18)


def _paint_veil(canvas: "Canvas", turn: int) -> None:
    with canvas.group(turn=turn):
        canvas.rect(-1, -0.5, 2, 1, fill="paper", radius=0.14, opacity=0.62)


def _paint_bed(canvas: "Canvas", turn: int, colour: str) -> None:
    with canvas.group(turn=turn):
        canvas.rect(-1.09, -0.59, 2.18, 1.18, fill=colour, radius=0.2, opacity=0.4)


def _paint_room(canvas: "Canvas", turn: int) -> None:
    with canvas.group(turn=turn):
        canvas.rect(-0.93, -0.43, 1.86, 0.86, stroke="accent", radius=0.13, dash=0.12)


def _paint_link(canvas: "Canvas", turn: int, gap: float) -> None:
    """Back from a double to the tile that it joins."""
    with canvas.group(turn=turn):
        canvas.line([(0, 0.5), (0, 0.7 + gap)], stroke="muted", line_width=0.16)


def _paint_hub(canvas: "Canvas", radius: float) -> None:
    canvas.circle(0, 0, radius, fill="pale-grey", stroke="muted")


def _paint_sign(canvas: "Canvas", name: str, colour: str, is_marked: bool) -> None:
    with canvas.legible(0, 0, SIGN_SIZE):
        if not is_marked:
            canvas.circle(0, 0, 0.42, fill="paper", stroke=colour, line_width=0.07)
            canvas.text(0, 0, name, size=SIGN_SIZE, colour=colour)
            return
        canvas.polygon(_LOCOMOTIVE, fill=colour)
        for x in -0.28, 0.28:
            canvas.circle(x, 0.36, 0.17, fill=colour, stroke="paper")
        canvas.text(-0.22, -0.12, name, size=SIGN_SIZE, colour="paper")
