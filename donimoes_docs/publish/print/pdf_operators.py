"""A page's marks, as Typst writes them, made opaque, thick enough, and in a press's inks.

Working on the finished page covers our templates, an author's and every picture alike, each at the
size that it is printed. Typst sets each mark's whole state between a `q` and a `Q` of its own.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from math import hypot

from donimoes_docs.publish.print.inks import WHITE, Colour, Inks, separated

Bounds = tuple[float, float, float, float]
Tint = Callable[[Colour], Colour]

_NUMBER = r"-?[0-9.]+"
_MARK = re.compile(
    rf"^q ?((?:{_NUMBER} ){{6}})cm ?(?:(/\w+) gs ?)?"
    rf"(?:(?:/\w+ cs )?((?:{_NUMBER} ){{1,4}})(?:scn|k|g|rg)\b ?)?"
    rf"(?:(?:/\w+ CS )?((?:{_NUMBER} ){{1,4}})(?:SCN|K|G|RG)\b ?)?"
    rf"(?:({_NUMBER}) w ?)?((?:[^\n]*\n(?!q\b))*?)Q$",
    re.MULTILINE,
)
_POINT = re.compile(rf"({_NUMBER}) ({_NUMBER})")
_START = re.compile(rf"{_NUMBER} {_NUMBER} m\b")
_NO_OPERATORS = str.maketrans("mlch", "    ")
_TYPE_SIZE = re.compile(rf"({_NUMBER}) Tf")
_IMAGE = re.compile(r"(/\w+) Do")
_OPERATORS = {1: "g", 3: "rg", 4: "k"}
# A filled path that is no longer than this may be a rule drawn as a box.
_SHORT_PATH = 120
# Clear marks over clear marks multiply, so below this many they lie on plain paper.
_DEEPEST = 2


@dataclass(eq=False)
class Mark:
    """A path, a run of text or an image. `body` is all that follows its colours and line width."""

    placing: str
    fill: Colour | None
    stroke: Colour | None
    width: float
    opacity: tuple[float, float]
    body: str
    earlier: list["Mark"] = field(repr=False)
    index: int

    @cached_property
    def matrix(self) -> list[float]:
        return [*map(float, self.placing.split())]

    @property
    def sides(self) -> tuple[float, float]:
        """How long a unit across and a unit up are on the page."""
        return hypot(*self.matrix[:2]), hypot(*self.matrix[2:4])

    @cached_property
    def type_size(self) -> float | None:
        found = "BT" in self.body[:200] and _TYPE_SIZE.search(self.body)
        return float(found[1]) * self.sides[1] if found else None

    @cached_property
    def image(self) -> str | None:
        found = _IMAGE.match(self.body)
        return found[1] if found else None

    @cached_property
    def outline(self) -> str:
        """Its path alone. For text this is a generous guess."""
        if self.type_size:
            reach = self.type_size / (self.sides[1] or 1)
            return f"0 {-reach:f} m {reach * len(self.body) / 2:f} {reach:f} l"
        start = _START.search(self.body)
        return self.body[start.start() :].rstrip("fFBbSs*\n") if start else "0 0 m 1 1 l"

    def placed(self, x: float, y: float) -> tuple[float, float]:
        a, b, c, d, e, f = self.matrix
        return a * x + c * y + e, b * x + d * y + f

    @cached_property
    def bounds(self) -> Bounds:
        values = [*map(float, self.outline.translate(_NO_OPERATORS).split())]
        across, up = ((min(each), max(each)) for each in (values[::2], values[1::2]))
        xs, ys = zip(*(self.placed(x, y) for x in across for y in up), strict=True)
        pad = self.width * max(self.sides) / 2 if self.stroke else 0
        return min(xs) - pad, min(ys) - pad, max(xs) + pad, max(ys) + pad

    @cached_property
    def under(self) -> list["Mark"]:
        """The marks before it that it may cover."""
        left, low, right, top = self.bounds
        return [
            each
            for each in self.earlier[: self.index]
            for a, b, c, d in [each.bounds]
            if a < right and left < c and b < top and low < d
        ]

    @property
    def ground(self) -> Colour:
        """The colour of the last opaque shape that is behind all of it."""
        left, low, right, top = self.bounds
        for each in reversed(self.under):
            a, b, c, d = each.bounds
            is_around = a <= left + 1 and b <= low + 1 and c >= right - 1 and d >= top - 1
            if is_around and each.fill and each.opacity[0] == 1 and not each.type_size:
                return each.fill
        return WHITE


@dataclass(frozen=True)
class Plate:
    """What a press can print."""

    inks: Inks
    thinnest: float

    def written(self, mark: Mark, tint: Tint = lambda colour: colour, depth: int = 0) -> str:
        """`tint` is what the clear marks above do to its colours."""
        fill, stroke = mark.fill, mark.stroke
        fill = fill and _blend(fill, mark.opacity[0], mark.ground if mark.opacity[0] < 1 else WHITE)
        if stroke and mark.opacity[1] < 1:
            stroke = _blend(stroke, mark.opacity[1], mark.ground)
        own = self._opaque(mark, fill and tint(fill), stroke and tint(stroke))
        if not mark.fill or mark.opacity[0] == 1 or mark.type_size or depth >= _DEEPEST:
            return own
        return "\n".join([own, *self._showing_through(mark, mark.fill, tint, depth)])

    def _showing_through(self, mark: Mark, fill: Colour, tint: Tint, depth: int) -> Iterator[str]:
        """What is under a clear shape is drawn again inside it, in the colours that would show."""

        def through(colour: Colour) -> Colour:
            return tint(_blend(fill, mark.opacity[0], colour))

        def on_page(point: re.Match[str]) -> str:
            return "{:.3f} {:.3f}".format(*mark.placed(float(point[1]), float(point[2])))

        clip = "W*" if mark.body.endswith("*\n") else "W"
        yield f"q {_POINT.sub(on_page, mark.outline)} {clip} n"
        yield from (self.written(each, through, depth + 1) for each in mark.under)
        yield "Q"

    def _opaque(self, mark: Mark, fill: Colour | None, stroke: Colour | None) -> str:
        body, width = mark.body, mark.width
        is_rule = fill and not stroke and len(body) < _SHORT_PATH and body.endswith("\nf\n")
        if is_rule and body.count(" l") in (3, 4) and " c" not in body:
            left, low, right, top = mark.bounds
            if (thickness := min(right - left, top - low)) < self.thinnest:
                return self._rule(mark, fill or WHITE, thickness)
        state = _setting(fill, self.inks) if fill else ""
        if stroke:
            width = max(width, 1.001 * self.thinnest / (min(mark.sides) or 1))
            state += f"{_setting(stroke, self.inks).upper()}{width:.5f} w "
        return f"q {mark.placing}cm {state}{body}Q"

    def _rule(self, mark: Mark, fill: Colour, thickness: float) -> str:
        left, low, right, top = mark.bounds
        width, height = (max(side, 1.001 * self.thinnest) for side in (right - left, top - low))
        x, y = (left + right - width) / 2, (low + top - height) / 2
        box = f"{x:.4f} {y:.4f} {width:.4f} {height:.4f} re f" * (thickness > 0)
        return f"q {_setting(fill, self.inks)}{box}\nQ"


def read_marks(content: str, opacities: Mapping[str, tuple[float, float]]) -> list[Mark | str]:
    """The whole page in order. `opacities` has those of fill and stroke for each named state."""
    parts: list[Mark | str] = []
    marks: list[Mark] = []
    end = 0
    for match in _MARK.finditer(content):
        placing, state, fill, stroke, width, body = match.groups()
        opacity = opacities.get(state, (1, 1))
        colours = _colour(fill), _colour(stroke)
        marks.append(Mark(placing, *colours, float(width or 1), opacity, body, marks, len(marks)))
        parts += [content[end : match.start()], marks[-1]]
        end = match.end()
    return [*parts, content[end:]]


@cache
def _colour(numbers: str | None) -> Colour | None:
    values = tuple(map(float, (numbers or "").split()))
    if len(values) == 4:
        return tuple((1 - each) * (1 - values[3]) for each in values[:3])
    return (values * 3)[:3] or None


@cache
def _setting(colour: Colour, inks: Inks) -> str:
    values = separated(colour, inks)
    return "".join(f"{each:.3f} " for each in values) + f"{_OPERATORS[len(values)]} "


def _blend(colour: Colour, opacity: float, below: Colour) -> Colour:
    if opacity == 1:
        return colour
    return tuple(opacity * a + (1 - opacity) * b for a, b in zip(colour, below, strict=True))
