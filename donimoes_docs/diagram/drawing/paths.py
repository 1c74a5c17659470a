"""Shapes as SVG path data that can be put anywhere, in hundredths of a cell with y down."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import sub
from typing import NamedTuple

UNITS = 100
Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def with_(self, other: "Box") -> "Box":
        """The smallest that holds both."""
        left, top = min(self.left, other.left), min(self.top, other.top)
        right = max(self.left + self.width, other.left + other.width)
        bottom = max(self.top + self.height, other.top + other.height)
        return Box(left, top, right - left, bottom - top)


class Paint(NamedTuple):
    """Colours are names from the palette, or "" for none. Lines have round ends and corners."""

    fill: str = ""
    stroke: str = ""
    width: float = 0
    dash: float = 0
    opacity: float = 1


class Shape(NamedTuple):
    """A start, and path data that is all relative to it.

    A letter has its `line`: the point that the text is set about, and the size of its type.
    """

    x: float
    y: float
    moves: str
    line: tuple[float, float, float] | None = None


class PaintedShapes(NamedTuple):
    """Shapes in one paint. Among pieces that don't overlap, a higher `coat` is painted later."""

    coat: int
    paint: Paint
    shapes: tuple[Shape, ...]


def numbers(*values: float) -> str:
    """To a tenth of a unit, which is far finer than print, and as short as SVG allows."""
    return _from_tenths([round(10 * value) for value in values])


def _from_tenths(tenths: Iterable[int]) -> str:
    return " ".join(map(_decimal, tenths)).replace(" -", "-")


@lru_cache(4096)
def _decimal(tenths: int) -> str:
    return f"{tenths / 10:g}"


def path_data(shapes: Iterable[Shape], x: float = 0, y: float = 0) -> str:
    return "".join([f"M{x + s.x:g} {y + s.y:g}{s.moves}" for s in shapes])


def _shape(x: float, y: float, moves: str) -> Shape:
    return Shape(round(x, 1), round(y, 1), moves)


@lru_cache(1024)
def box(x: float, y: float, width: float, height: float, radius: float = 0) -> Shape:
    r = round(min(radius, width / 2, height / 2), 1)
    w, h = round(width - 2 * r, 1), round(height - 2 * r, 1)
    if r <= 0:
        return _shape(x, y, f"h{width:.1f}v{height:.1f}h{-width:.1f}z".replace(".0", ""))
    turns = [
        f"a{r:g} {r:g} 0 0 1 {numbers(dx, dy)}" for dx, dy in ((r, r), (-r, r), (-r, -r), (r, -r))
    ]
    sides = f"h{w:g}", f"v{h:g}", f"h{-w:g}", f"v{-h:g}"
    return _shape(x + r, y, "".join(map(str.__add__, sides, turns)) + "z")


@lru_cache(1024)
def disc(x: float, y: float, radius: float) -> Shape:
    r = round(radius, 1)
    return _shape(x - r, y, f"a{r:g} {r:g} 0 0 1 {2 * r:g} 0a{r:g} {r:g} 0 0 1 {-2 * r:g} 0z")


def dots(centres: Sequence[Point]) -> Shape:
    """Discs as wide as their stroke, in few bytes. Some printers skip a line of length 0."""
    starts = [(round(x, 1), round(y, 1)) for x, y in centres]
    rest = [f"m{numbers(x2 - x1 - 0.1, y2 - y1)}h.1" for (x1, y1), (x2, y2) in pairwise(starts)]
    return Shape(*starts[0], "h.1" + "".join(rest))


def curve(steps: Sequence[Sequence[float]], *, closed: bool = False) -> Shape:
    """A start (x, y), then lines (x, y) and cubic curves (three points)."""
    # Rounding before subtracting keeps errors from adding up along the path.
    tenths = [[round(10 * value) for value in step] for step in steps]
    moves = [
        ("l" if len(step) == 2 else "c") + _from_tenths(map(sub, step, 3 * last[-2:]))
        for last, step in pairwise(tenths)
    ]
    return Shape(tenths[0][0] / 10, tenths[0][1] / 10, "".join(moves) + "z" * closed)


def joined(contours: Sequence[Shape]) -> Shape:
    """Closed contours as one shape, so that an inner one is a hole."""
    rest = [f"m{numbers(b.x - a.x, b.y - a.y)}{b.moves}" for a, b in pairwise(contours)]
    return contours[0]._replace(moves=contours[0].moves + "".join(rest))


def towards(start: Point, end: Point, distance: float) -> Point:
    """The point `distance` from `start` on the way to `end`."""
    share = distance / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def arrowhead(before: Point, tip: Point, length: float) -> Shape:
    x, y = towards(tip, before, length)
    dx, dy = 0.55 * (tip[1] - y), 0.55 * (x - tip[0])
    return curve([tip, (x + dx, y + dy), (x - dx, y - dy)], closed=True)
