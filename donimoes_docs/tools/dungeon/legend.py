"""The legend: every kind of room beside its face, then the other signs that this map uses."""

import math
from typing import TYPE_CHECKING

from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.messages import Message, capitalised, in_context, listing
from donimoes_docs.tools.dungeon import symbols
from donimoes_docs.tools.dungeon.plan import Plan
from donimoes_docs.tools.dungeon.symbols import FLOORS, OPENING
from donimoes_docs.tools.dungeon.themes import CHASM, CORRIDOR, KINDS, WATER

if TYPE_CHECKING:
    from donimoes_docs.diagram.drawing.canvas import Canvas

_ACROSS, _DOWN = 4.4, 1.0
_ROOM = _ACROSS - 1.68
_SIGNS = (
    in_context("map", "great hall"),
    in_context("map", "entrance"),
    in_context("map", "shaft"),
    in_context("map", "door"),
    in_context("map", "secret door"),
    in_context("map", "stairs"),
    in_context("map", "waterfall"),
    in_context("map", "ferry"),
    in_context("map", "rope bridge"),
)
_LOOKS = (
    Message("a black pit"),
    Message("blue waves"),
    Message("grey footprints"),
    Message("a brown crate"),
    Message("red swords"),
    Message("a yellow temple"),
    Message("a purple star"),
)


def legend_picture(plan: Plan, columns: int = 3) -> Picture:
    used = {
        "entrance" if plan.entrance.side else "shaft",
        *(way.kind for way in plan.ways),
        *(room.crossing for room in plan.rooms),
        *("great hall" for room in plan.rooms if room.hall),
    }
    signs = [sign for sign in _SIGNS if sign in used]
    entries = [*KINDS, *signs]

    def paint(canvas: "Canvas") -> None:
        for index, entry in enumerate(entries):
            x, y = index % columns * _ACROSS, (index // columns + 0.5) * _DOWN
            with canvas.group(x + 0.8, y, scale=0.72):
                if entry in KINDS:
                    _paint_kind(canvas, index)
                else:
                    _paint_sign(canvas, entry)
            canvas.text(x + 1.62, y, capitalised(entry), size=0.48, anchor="start", room=_ROOM)

    kinds = listing(
        Message("{number} is {kind} ({look})", number=n, kind=KINDS[n], look=look)
        for n, look in enumerate(_LOOKS)
    )
    alt = Message(
        "The legend. On a tile, {kinds}. The other signs are {signs}.",
        kinds=kinds,
        signs=listing(signs),
    )
    return Picture(columns * _ACROSS, math.ceil(len(entries) / columns) * _DOWN, alt, paint)


def _paint_kind(canvas: "Canvas", kind: int) -> None:
    with canvas.group(-0.98, -0.42, scale=0.84):
        canvas.cell(0, 0, kind)
    with canvas.group(0.46, 0):
        _paint_floor(canvas, kind, 0.92)
        symbols.emblem(canvas, kind)


def _paint_floor(canvas: "Canvas", kind: int, width: float) -> None:
    fill = "black" if kind == CHASM else FLOORS[kind]
    radius = 0.25 if kind in (CHASM, WATER) else 0
    canvas.rect(
        -width / 2, -0.46, width, 0.92, fill=fill, stroke="ink", line_width=0.06, radius=radius
    )


def _paint_sign(canvas: "Canvas", sign: str) -> None:
    match sign:
        case "great hall":
            _paint_floor(canvas, CORRIDOR, 1.88)
            symbols.pillars(canvas, CORRIDOR, 0.46)
        case "entrance":
            with canvas.group(0.65, 0, scale=1.3, turn=180):
                symbols.entrance(canvas)
        case "shaft":
            with canvas.group(scale=1.8):
                symbols.shaft(canvas)
        case "door" | "secret door":
            with canvas.group(scale=1.6):
                canvas.line([(-0.5, 0), (0.5, 0)], line_width=0.08)
                with canvas.group(turn=90 * (sign == "door")):
                    (symbols.door if sign == "door" else symbols.secret_door)(canvas)
        case "stairs":
            with canvas.group(-0.8, 0, scale=1.6):
                symbols.treads(canvas, 1)
                for side in -OPENING, OPENING:
                    canvas.line([(0, side), (1, side)], line_width=0.06)
        case "waterfall":
            with canvas.group(scale=1.8):
                symbols.waterfall(canvas)
        case "ferry":
            _paint_floor(canvas, WATER, 1.88)
            canvas.line([(-0.8, 0.1), (0.8, 0.1)], stroke="blue", dash=0.08)
            with canvas.group(scale=1.2):
                symbols.ferry(canvas)
        case "rope bridge":
            _paint_floor(canvas, CHASM, 1.88)
            for turn in 0, 180:
                with canvas.group(scale=1.8, turn=turn):
                    symbols.planks(canvas)
