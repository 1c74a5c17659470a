"""A canvas for a press: opaque, in its inks, and with no line or lettering too fine for it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, reduce
from itertools import groupby
from typing import NamedTuple

from fontTools.misc.arrayTools import calcBounds, insetRect, sectRect, unionRect
from fontTools.misc.transform import Identity, Transform
from fontTools.pens.boundsPen import ControlBoundsPen
from fontTools.svgLib.path import parse_path

from donimoes_docs.diagram.drawing.canvas import Canvas
from donimoes_docs.diagram.drawing.lettering import Fonts
from donimoes_docs.diagram.drawing.palette import DASHES, GREYS
from donimoes_docs.diagram.drawing.paths import UNITS, Paint, Shape, path_data
from donimoes_docs.diagram.drawing.pieces import Piece
from donimoes_docs.diagram.drawing.svg_elements import coats_of, paint_attributes
from donimoes_docs.messages import Translations
from donimoes_docs.publish.pictures.print_profile import PrintProfile, from_hex, grey

# Any more, and words would run into each other.
_MOST_GROWTH = 1.5
# Each clear shape doubles the paths under it, so they show through no more than this many.
_MOST_VEILS = 2
# So that rounding never takes a line back under the least.
_SPARE = 1.002

Bounds = tuple[float, float, float, float]


class _Path(NamedTuple):
    """Its paint has colours in hex. It shows only where all of its `veils` lie."""

    paint: Paint
    shapes: Sequence[Shape]
    transform: Transform
    veils: tuple["_Path", ...] = ()


class PrintCanvas(Canvas):
    """`cell` is the printed width of one cell, in points.

    After drawing, `smallest_type` is the size of any lettering that is still under the least.
    """

    def __init__(
        self,
        width: float,
        height: float,
        style: str = "classic",
        *,
        profile: PrintProfile,
        cell: float,
        translations: Translations | None = None,
        fonts: Fonts | None = None,
    ) -> None:
        super().__init__(width, height, style, translations=translations, fonts=fonts)
        self.smallest_type = profile.least_type
        self._profile, self._points_in_a_unit = profile, cell / UNITS
        self._is_grey = profile.inks == "grey"
        self._transform = Identity
        self._paths: list[_Path] = []

    @contextmanager
    def group(
        self, x: float = 0, y: float = 0, *, scale: float = 1, turn: float = 0
    ) -> Iterator[None]:
        outer = self._transform
        moved = outer.translate(x * UNITS, y * UNITS)
        self._transform = moved.scale(scale).rotate(math.radians(turn))
        yield
        self._transform = outer

    def pieces(self, pieces: Iterable[Piece], x: float = 0, y: float = 0) -> None:
        if self._is_grey:  # hues would be greys that look alike
            pieces = [_in_black(piece) if piece.look.hue else piece for piece in pieces]
        for paint, placed in coats_of(pieces, self._style, x, y):
            self._add(paint, [_moved(s, left, top) for each, left, top in placed for s in each])

    def shapes(self, paint: Paint, shapes: Sequence[Shape]) -> None:
        if paint.fill and not paint.stroke and len(shapes) == 1 and not shapes[0].line:
            # A rule that is drawn as a thin box takes an outline, to make it thick enough.
            left, top, right, low = _extent(shapes[0].moves)
            thickness = min(right - left, low - top) * self._points(self._transform)
            if 0 < thickness < self._profile.least_line:
                paint = paint._replace(stroke=paint.fill, width=0)
        self._add(paint, shapes)

    @property
    def markup(self) -> str:
        elements: list[str] = []
        for veils, paths in groupby(self._paths, lambda path: path.veils):
            body = "".join(_element(path, paint_attributes(path.paint)) for path in paths)
            for depth, veil in enumerate(veils):
                name = f"veil-{len(elements)}-{depth}"
                clip = f'<clipPath id="{name}">{_element(veil)}</clipPath>'
                body = f'{clip}<g clip-path="url(#{name})">{body}</g>'
            elements.append(body)
        return "".join(elements)

    def _add(self, paint: Paint, shapes: Sequence[Shape]) -> None:
        if not self._points(self._transform):
            return
        for line, run in groupby(shapes, lambda shape: shape.line):
            transform = self._enlarged(*line) if line else self._transform
            path = _Path(self._inked(paint, transform), [*run], transform)
            self._paths += self._flattened(path) if paint.opacity < 1 else [path]

    def _points(self, transform: Transform) -> float:
        """How long one unit is on paper."""
        return math.hypot(transform.xx, transform.xy) * self._points_in_a_unit

    def _enlarged(self, x: float, y: float, size: float) -> Transform:
        """For a line of lettering, which grows about the point that it is set at."""
        printed = size * self._points(self._transform)
        if not 0 < printed < self._profile.least_type:
            return self._transform
        growth = min(self._profile.least_type / printed, _MOST_GROWTH)
        self.smallest_type = min(self.smallest_type, printed * growth)
        return self._transform.translate(x, y).scale(growth).translate(-x, -y)

    def _inked(self, paint: Paint, transform: Transform) -> Paint:
        width = max(paint.width, _SPARE * self._profile.least_line / self._points(transform))
        dash = paint.dash
        if self._is_grey and not (paint.fill or dash):
            dash = DASHES.get(paint.stroke, 0) * width
        return Paint(self._hex(paint.fill), self._hex(paint.stroke), width, dash, paint.opacity)

    def _hex(self, name: str) -> str:
        if not name:
            return ""
        own = self._style.colours[name].light
        if not self._is_grey:
            return own
        return GREYS[name].light if name in GREYS else _as_grey(own)

    def _flattened(self, veil: _Path) -> list[_Path]:
        """A clear shape on paper, and then what was under it, in the colours that would show."""
        fill, stroke, width, dash, opacity = veil.paint
        on_paper = (_blend(colour, opacity, "#fff") for colour in (fill, stroke))
        paths = [veil._replace(paint=Paint(next(on_paper), next(on_paper), width, dash))]
        area = _area(veil)
        for path in self._paths if fill else ():
            is_near = all(sectRect(_area(each), area)[0] for each in path.veils)
            if is_near and len(path.veils) < _MOST_VEILS:
                under = [each for each in path.shapes if sectRect(_bounds(each, path), area)[0]]
                paint = path.paint._replace(
                    fill=_blend(fill, opacity, path.paint.fill),
                    stroke=_blend(fill, opacity, path.paint.stroke),
                )
                if under:
                    paths.append(_Path(paint, under, path.transform, (*path.veils, veil)))
        return paths


def _in_black(piece: Piece) -> Piece:
    return piece._replace(look=piece.look._replace(hue="ink"))


def _moved(shape: Shape, x: float, y: float) -> Shape:
    line = shape.line and (shape.line[0] + x, shape.line[1] + y, shape.line[2])
    return Shape(shape.x + x, shape.y + y, shape.moves, line)


def _element(path: _Path, attributes: str = "") -> str:
    if path.transform != Identity:
        attributes += f' transform="matrix({" ".join(f"{n:.6g}" for n in path.transform)})"'
    return f'<path{attributes} d="{path_data(path.shapes)}"/>'


@lru_cache(1024)
def _as_grey(colour: str) -> str:
    return "#" + f"{round(255 * grey(from_hex(colour))):02x}" * 3


@lru_cache(1024)
def _blend(colour: str, opacity: float, below: str) -> str:
    if not (colour and below):
        return ""
    pairs = zip(from_hex(colour), from_hex(below), strict=True)
    return "#" + bytes(round(255 * (opacity * a + (1 - opacity) * b)) for a, b in pairs).hex()


def _area(path: _Path) -> Bounds:
    return reduce(unionRect, (_bounds(shape, path) for shape in path.shapes))


def _bounds(shape: Shape, path: _Path) -> Bounds:
    """On the canvas, with the path's outline."""
    reach = path.paint.width / 2 if path.paint.stroke else 0
    left, top, right, low = insetRect(_extent(shape.moves), -reach, -reach)
    corners = [(shape.x + x, shape.y + y) for x in (left, right) for y in (top, low)]
    bounds: Bounds = calcBounds(path.transform.transformPoints(corners))
    return bounds


@lru_cache(4096)
def _extent(moves: str) -> Bounds:
    """From the start of a shape."""
    parse_path(f"M0 0{moves}", pen := ControlBoundsPen(None))
    bounds: Bounds = pen.bounds
    return bounds
