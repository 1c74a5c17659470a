"""The three looks of a tile."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from donimoes_docs.diagnostics import suggest
from donimoes_docs.diagram.drawing.lettering import Fonts, no_fonts
from donimoes_docs.diagram.drawing.palette import COLOURS, Colour, Palette
from donimoes_docs.diagram.drawing.paths import Paint, PaintedShapes, Point, box, curve, towards
from donimoes_docs.diagram.model import Face

_RAINBOW = ("blue", "green", "red", "purple", "orange", "teal", "pink", "yellow", "brown")


@dataclass(frozen=True, eq=False)
class Style:
    """Lengths are in hundredths of a cell."""

    colours: Palette
    corner: float
    edge: float
    # What lies under the pips of a half, given its centre, the tile's centre, its face and scale.
    half: Callable[[Point, Point, Face, float], list[PaintedShapes]] = lambda *_: []
    pip_colour: Callable[[Face], str] = lambda face: "pip"
    has_divider: bool = True
    fonts: Fonts = no_fonts


@lru_cache(16)
def style_named(name: str, fonts: Fonts | None = None) -> Style:
    if name not in _STYLES:
        raise ValueError(f"there is no style `{name}`: {suggest(name, _STYLES)}")
    return replace(_STYLES[name], fonts=fonts or no_fonts)


def _hue(face: Face) -> str:
    return _RAINBOW[(face - 1) % len(_RAINBOW)] if isinstance(face, int) and face else "grey"


def _tinted_pad(centre: Point, middle: Point, face: Face, scale: float) -> list[PaintedShapes]:
    """A tile's two pads nearly touch, so that they read as a pair on a full board."""
    tint = f"pale-{_hue(face)}"
    x, y = towards(centre, middle, 4)
    across, down = (44 * scale, 40 * scale) if y == middle[1] else (40 * scale, 44 * scale)
    return [PaintedShapes(1, Paint(tint), (box(x - across, y - down, 2 * across, 2 * down, 18),))]


def _chocolate_square(
    centre: Point, middle: Point, face: Face, scale: float
) -> list[PaintedShapes]:
    (x, y), r, top = centre, 39 * scale, 35 * scale
    lit = curve([(x - r, y + r), (x - r, y - r), (x + r, y - r)], closed=True)
    shaded = curve([(x + r, y - r), (x + r, y + r), (x - r, y + r)], closed=True)
    return [
        PaintedShapes(1, Paint("bevel"), (lit,)),
        PaintedShapes(1, Paint("shade"), (shaded,)),
        PaintedShapes(2, Paint("tile"), (box(x - top, y - top, 2 * top, 2 * top),)),
    ]


_JOYFUL = {
    "tile": Colour("#fffffd", "#1d1b33"),
    "edge": Colour("#37307a", "#b9b2f5"),
    "back": Colour("#ffd45e", "#6a5a1e"),
    "solid": Colour("#453d94", "#9189dd"),
    "marker": Colour("#2f2969", "#d8d3ff"),
    "die": Colour("#c22a72", "#f9a0cb"),
}
_DELICIOUS = {
    "tile": Colour("#63391f", "#63391f"),
    "edge": Colour("#331b0d", "#e2bf98"),
    "pip": Colour("#fff3da", "#fff3da"),
    "bevel": Colour("#96623d", "#96623d"),
    "shade": Colour("#3f2211", "#3f2211"),
    "back": Colour("#e3b96a", "#7c5d26"),
    "cell": Colour("#fbefd6", "#2f271c"),
    "cell-edge": Colour("#c49d58", "#806a43"),
    "solid": Colour("#23201f", "#a39890"),
    "marker": Colour("#15805f", "#b5e6d3"),
    "die": Colour("#d03560", "#f7a3b8"),
    "arrow": Colour("#319fb1", "#58c7d6"),
    "path": Colour("#d2a059", "#d2a059"),
    "tint": Colour("#f0b429", "#f0b429"),
}
_STYLES = {
    "classic": Style(COLOURS, corner=13, edge=3),
    "joyful": Style(
        {**COLOURS, **_JOYFUL},
        corner=24,
        edge=4,
        half=_tinted_pad,
        pip_colour=_hue,
        has_divider=False,
    ),
    "delicious": Style(
        {**COLOURS, **_DELICIOUS},
        corner=11,
        edge=2.5,
        half=_chocolate_square,
        has_divider=False,
    ),
}
