"""The border of a group of squares, any of which may lie half a cell over."""

import math
from collections.abc import Iterable, Iterator

from donimoes_docs.diagram.drawing.paths import UNITS, Point, Shape, curve, joined, towards
from donimoes_docs.diagram.model import Place

# How far along a corner's sides its curve's handles lie, for a quarter circle.
_HANDLE = 0.45


def quarters(places: Iterable[Place]) -> set[Place]:
    """The four half-cell squares of each square, all named by their top left corners."""
    return {(x + dx, y + dy) for x, y in places for dx in (0, 1) for dy in (0, 1)}


def loops(places: Iterable[Place]) -> Iterator[list[Place]]:
    """Corners, clockwise round each group and anticlockwise round each hole, with y down."""
    inside = quarters(places)
    sides = {
        (start, (dx, dy))
        for x, y in inside
        for start, dx, dy in (
            ((x, y), 1, 0),
            ((x + 1, y), 0, 1),
            ((x + 1, y + 1), -1, 0),
            ((x, y + 1), 0, -1),
        )
        if (x + dy, y - dx) not in inside
    }
    unwalked = set(sides)
    for side in sorted(sides):
        corners = []
        while side in unwalked:
            unwalked.remove(side)
            (x, y), (dx, dy) = side
            end = x + dx, y + dy
            # Turning right first keeps apart the groups that meet only at a corner.
            side = next(
                (end, way) for way in ((-dy, dx), (dx, dy), (dy, -dx)) if (end, way) in sides
            )
            if side[1] != (dx, dy):
                corners.append(end)
        if corners:
            yield corners


def border(places: Iterable[Place], inset: float, radius: float) -> Shape:
    """One shape with rounded corners, `inset` within the squares' own edges."""
    return joined([_rounded(_within(loop, inset), radius) for loop in loops(places)])


def _in_threes(corners: list[Point]) -> Iterator[tuple[Point, Point, Point]]:
    return zip(corners[-1:] + corners[:-1], corners, corners[1:] + corners[:1], strict=True)


def _within(loop: list[Place], inset: float) -> list[Point]:
    return [
        (
            x - math.copysign(inset, after[1] - before[1]),
            y + math.copysign(inset, after[0] - before[0]),
        )
        for before, (x, y), after in _in_threes([(x * UNITS / 2, y * UNITS / 2) for x, y in loop])
    ]


def _rounded(corners: list[Point], radius: float) -> Shape:
    steps: list[tuple[float, ...]] = []
    for before, corner, after in _in_threes(corners):
        reach = min(radius, math.dist(before, corner) / 2, math.dist(corner, after) / 2)
        handles = (
            *towards(corner, before, reach * _HANDLE),
            *towards(corner, after, reach * _HANDLE),
        )
        steps += [towards(corner, before, reach), (*handles, *towards(corner, after, reach))]
    return curve(steps, closed=True)
