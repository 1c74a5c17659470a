"""The shape of a room's floor: square where it was built, ragged where it is a cave."""

import math
import random

from donimoes_docs.diagram.drawing.paths import Point
from donimoes_docs.diagram.model import Square
from donimoes_docs.tools.dungeon.plan import Room
from donimoes_docs.tools.dungeon.themes import CORRIDOR

WALL = 0.08


def centre(square: Square) -> Point:
    """A canvas has y growing southwards."""
    return square[0], -square[1]


def half_width(room: Room) -> float:
    """Built rooms that touch share one wall. A corridor is narrower, unless it is a great stair."""
    return 0.36 if room.kind == CORRIDOR and not room.hall else 0.5 - WALL / 2


def floor_of(room: Room, inset: float = 0) -> list[list[Point]]:
    """Polygons that overlap. Stroke them all and then fill them all, and one outline is left."""
    half = half_width(room) - inset
    polygons = []
    for x, y in room.squares:
        for across, up in (0, 0), (1, 0), (0, 1), (1, 1):
            if {(x + across, y), (x, y + up), (x + across, y + up)} <= set(room.squares):
                middle = x + across / 2, -y - up / 2
                reach = half + across / 2, half + up / 2
                polygons.append((_ragged if room.is_cave else _square)(middle, *reach))
    return polygons


def _square(middle: Point, across: float, down: float) -> list[Point]:
    x, y = middle
    return [(x + dx * across, y + dy * down) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def _ragged(middle: Point, across: float, down: float) -> list[Point]:
    """A squarish oval whose edge wobbles, and always in the same way at the same place."""
    wobble = random.Random(str(middle))
    count = round(10 * (across + down)) + 10
    points = []
    for step in range(count):
        angle = 2 * math.pi * step / count
        dx, dy = math.cos(angle), math.sin(angle)
        to_edge, bite = (dx**4 + dy**4) ** -0.25, 0.07 * wobble.random()
        x, y = dx * to_edge * (across - bite), dy * to_edge * (down - bite)
        points.append((middle[0] + x, middle[1] + y))
    return points
