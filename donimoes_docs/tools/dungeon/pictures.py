"""A dungeon's tiles and its map, whole and in parts that a narrow page can hold."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from donimoes_docs.diagram.drawing.diagrams import diagram_picture
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.engine.examples.figure import Panel
from donimoes_docs.engine.puzzle.layout import Bounds, beside
from donimoes_docs.messages import Message, joined, listing, plural
from donimoes_docs.tools.dungeon.key import groups_of, room_title
from donimoes_docs.tools.dungeon.plan import Plan, Room
from donimoes_docs.tools.dungeon.rules import Dungeon

if TYPE_CHECKING:
    from donimoes_docs.diagram.drawing.canvas import Canvas

# A map's square holds a number and a symbol, so it is larger than half a tile.
_SCALE = 1.8
_MARGIN = 0.35
# Across a pocket book's page, this many squares leave a room's number about 6 points high.
_WIDEST_LEGIBLE = 13


def tiles_picture(dungeon: Dungeon) -> Picture:
    tiles, groups = dungeon.order, groups_of(dungeon)
    alt = Message("The tiles {tiles}, laid in {groups}.", tiles=tiles, groups=groups)
    return diagram_picture(dungeon.diagram(), alt=alt)


def map_picture(plan: Plan, rooms: Sequence[Room] = ()) -> Picture:
    """The whole map or, with `rooms`, a part of it."""
    rooms = rooms or plan.rooms
    bounds = _frame(plan, rooms)

    def paint(canvas: "Canvas") -> None:
        from donimoes_docs.tools.dungeon.painting import paint_rooms

        x, y = _MARGIN + 0.5 - bounds.left, _MARGIN + 0.5 + bounds.top
        with canvas.group(x * _SCALE, y * _SCALE, scale=_SCALE):
            paint_rooms(canvas, plan, rooms)

    named = listing(joined(" ", (room.number, room_title(room))) for room in rooms)
    alt = plural(
        "A dungeon map of {count} room: {rooms}.",
        "A dungeon map of {count} rooms: {rooms}.",
        len(rooms),
        rooms=named,
    )
    width, height = ((n + 2 * _MARGIN) * _SCALE for n in (bounds.width, bounds.height))
    return Picture(width, height, alt, paint)


def _frame(plan: Plan, rooms: Sequence[Room]) -> Bounds:
    """The rooms, and the square outside each way that leaves them."""
    shown = {square for room in rooms for square in room.squares}
    outside = [
        (x + (far[0] > x) - (far[0] < x), far[1]) for _, (x, _), far in plan.ways_from(shown)
    ]
    square, side = plan.entrance
    if side and square in shown:
        outside.append(beside(square, side))
    return Bounds.of([*shown, *outside])


def close_ups(plan: Plan) -> list[Panel]:
    """A wide map again in parts from west to east, each cut where the fewest doors are."""
    bounds = _frame(plan, plan.rooms)
    if bounds.width <= _WIDEST_LEGIBLE:
        return []
    count = math.ceil(bounds.width / _WIDEST_LEGIBLE)
    even_cuts = [bounds.left + bounds.width * part / count for part in range(1, count)]
    cuts = [_best_cut(plan, even) for even in even_cuts]
    parts: dict[int, list[Room]] = {}
    for room in plan.rooms:
        parts.setdefault(sum(_is_east(room, cut) for cut in cuts), []).append(room)
    return [
        Panel(
            map_picture(plan, parts[part]),
            Message("Close-up {number} of {total}, from the west", number=index, total=len(parts)),
        )
        for index, part in enumerate(sorted(parts), 1)
    ]


def _best_cut(plan: Plan, even: float) -> int:
    linked = [(plan.room_at(way.start), plan.room_at(way.end), way.kind) for way in plan.ways]

    def cost(cut: int) -> float:
        severed = [
            kind for one, other, kind in linked if _is_east(one, cut) != _is_east(other, cut)
        ]
        return abs(cut - even) + sum({"stairs": 0, "waterfall": 6}.get(kind, 2) for kind in severed)

    return min(range(round(even) - 2, round(even) + 3), key=cost)


def _is_east(room: Room, cut: int) -> bool:
    return min(room.squares)[0] + max(room.squares)[0] >= 2 * cut
