"""Paint a floor plan, a unit to a square: rock, walls, floors, furnishings and then numbers."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from donimoes_docs.diagram.drawing.paths import Point, towards
from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.puzzle.layout import beside
from donimoes_docs.squares import neighbours
from donimoes_docs.tools.dungeon import symbols
from donimoes_docs.tools.dungeon.floors import WALL, centre, floor_of, half_width
from donimoes_docs.tools.dungeon.plan import Plan, Room
from donimoes_docs.tools.dungeon.symbols import FLOORS, OPENING
from donimoes_docs.tools.dungeon.themes import CHASM, WATER

if TYPE_CHECKING:
    from donimoes_docs.diagram.drawing.canvas import Canvas


class _Passage(NamedTuple):
    """A way, or the entrance, as it is drawn. `beyond` numbers a room off this part of the map."""

    kind: str
    start: Point
    end: Point
    beyond: int | None = None

    @property
    def turn(self) -> float:
        return _bearing(self.start, self.end)

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)


def paint_rooms(canvas: "Canvas", plan: Plan, rooms: Sequence[Room]) -> None:
    """Paint some or all of a plan's rooms, each square about its `centre`."""
    passages = list(_passages(plan, rooms))
    _paint_rock(canvas, rooms)
    _paint_masonry(canvas, rooms, passages)
    for room in rooms:
        _furnish(canvas, plan, room)
    for passage in passages:
        _paint_sign(canvas, passage)
    for room in rooms:
        x, y = centre(numbered_square(plan, room))
        # A room of one square shares it between its number and its symbol.
        nudge, scale = (0.21, 0.8) if len(room.squares) == 1 else (0, 1)
        with canvas.group(x - nudge, y - nudge, scale=scale):
            symbols.badge(canvas, room.number)
        if plan.entrance.side is None and plan.entrance.square in room.squares:
            x, y = centre(plan.entrance.square)
            with canvas.group(x + 0.3, y - 0.3):
                symbols.shaft(canvas)


def _passages(plan: Plan, rooms: Sequence[Room]) -> Iterator[_Passage]:
    shown = {square for room in rooms for square in room.squares}
    for kind, start, end in plan.ways:
        if start in shown and end in shown:
            yield _Passage(kind, centre(start), centre(end))
        elif start in shown:
            stub = towards(centre(start), centre(end), 1)
            yield _Passage(kind, centre(start), stub, plan.room_at(end).number)
        elif end in shown:
            stub = towards(centre(end), centre(start), 1)
            yield _Passage(kind, centre(end), stub, plan.room_at(start).number)
    square, side = plan.entrance
    if side and square in shown:
        yield _Passage("entrance", centre(square), centre(beside(square, side)))


def _paint_rock(canvas: "Canvas", rooms: Sequence[Room]) -> None:
    squares = [square for room in rooms for square in room.squares]
    for x, y in map(centre, squares):
        canvas.rect(x - 0.7, y - 0.7, 1.4, 1.4, fill="pale-brown", radius=0.2)


def _paint_masonry(canvas: "Canvas", rooms: Sequence[Room], passages: Sequence[_Passage]) -> None:
    """Everything is first drawn fat in ink. The floors then leave only its rim, as walls."""
    openings = [passage for passage in passages if passage.kind != "secret door"]
    for room in rooms:
        for polygon in floor_of(room):
            canvas.polygon(polygon, fill="ink", stroke="ink", line_width=2 * WALL)
    for fill, half, overshoot in ("ink", OPENING + 0.06, 0), ("paper", OPENING, 0.02):
        for passage in openings:
            is_open_ended = passage.kind == "entrance" or passage.beyond is not None
            length = passage.length - 0.2 * is_open_ended + overshoot
            with canvas.group(*passage.start, turn=passage.turn):
                canvas.rect(0, -half, length, 2 * half, fill=fill)
    for room in rooms:
        for polygon in floor_of(room):
            canvas.polygon(polygon, fill=FLOORS[room.kind])
        for polygon in floor_of(room, inset=0.09) if room.kind == CHASM else ():
            canvas.polygon(polygon, fill="black")


def _paint_sign(canvas: "Canvas", passage: _Passage) -> None:
    wall = towards(passage.start, passage.end, 0.5)
    # A secret door's letter stays upright.
    with canvas.group(*wall, turn=0 if passage.kind == "secret door" else passage.turn):
        match passage.kind:
            case "door":
                symbols.door(canvas)
            case "secret door":
                symbols.secret_door(canvas)
            case "waterfall" if passage.beyond is None:
                symbols.waterfall(canvas)
            case "stairs":
                symbols.treads(canvas, 0.25 if passage.beyond else passage.length - 1)
            case "entrance":
                symbols.entrance(canvas)
    if passage.beyond:
        with canvas.group(*passage.end, scale=0.85):
            symbols.badge(canvas, passage.beyond, is_elsewhere=True)


def _furnish(canvas: "Canvas", plan: Plan, room: Room) -> None:
    route, numbered = _route(plan, room), numbered_square(plan, room)
    if room.hall:
        x, y = centre(room.hall[0])
        with canvas.group(x + 0.5, y):
            symbols.pillars(canvas, room.kind, half_width(room) - 0.04 * room.is_cave)
    for square, onward in route:
        with canvas.group(*centre(square), turn=_bearing(centre(square), centre(onward))):
            if room.kind == WATER:
                canvas.line([(0.06, 0), (0.48, 0)], stroke="blue", dash=0.06)
            else:
                symbols.planks(canvas)
    crossed = [square for square, _ in route]
    moorings = sorted(crossed, key=lambda at: (at == numbered, _is_at_falls(plan, at)))[:1]
    for square in room.squares:
        x, y = centre(square)
        is_numbered = square == numbered
        nudge, scale = (0.14, 0.78) if is_numbered else (0, 0.88 if square in room.hall else 1.05)
        with canvas.group(x + nudge, y + nudge, scale=scale):
            if room.kind == WATER and square in moorings:
                symbols.ferry(canvas)
            elif square not in crossed and (not is_numbered or len(room.squares) == 1):
                symbols.emblem(canvas, room.kind)
    if room.kind == CHASM and crossed and {*room.squares} <= {*crossed, numbered}:
        # No square is free of both bridge and number, so the symbol takes a corner.
        x, y = centre(max(room.squares, key=lambda at: (at != numbered, at not in room.hall)))
        with canvas.group(x + 0.21, y + 0.23, scale=0.42):
            symbols.emblem(canvas, CHASM)


def numbered_square(plan: Plan, room: Room) -> Square:
    """Where the number hides least: a ferry's only square is the last choice."""
    crossed = {square for square, _ in _route(plan, room)}
    return min(
        room.squares, key=lambda at: (crossed == {at}, at in room.hall, _is_at_falls(plan, at))
    )


def _is_at_falls(plan: Plan, square: Square) -> bool:
    return any(kind == "waterfall" for kind, _, _ in plan.ways_from([square]))


def _route(plan: Plan, room: Room) -> list[tuple[Square, Square]]:
    """The ferry's or bridge's half steps: from the middle of a square towards another square."""
    if not room.crossing:
        return []
    steps = [(near, far) for kind, near, far in plan.ways_from(room.squares) if kind != "waterfall"]
    if plan.entrance.side and plan.entrance.square in room.squares:
        steps.append((plan.entrance.square, beside(plan.entrance.square, plan.entrance.side)))
    reached = [room.landings[0]]
    came_from = {}
    for square in reached:
        for onward in neighbours(square):
            if onward in room.squares and onward not in reached:
                reached.append(onward)
                came_from[onward] = square
    for square in room.landings:
        while square in came_from:
            steps += [(square, came_from[square]), (came_from[square], square)]
            square = came_from[square]
    return list(dict.fromkeys(steps))


def _bearing(start: Point, end: Point) -> float:
    return round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])))
