"""Painted shapes as SVG elements.

Everything is a plain `<path>` with its colours as attributes, which every renderer reads alike.
A page that draws pieces itself puts `look_markup` for each inside an `<svg>` that has
`ROOT_ATTRIBUTES`, moves it by UNITS times its position, and adds `all_dark_rules`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise, product

from donimoes_docs.diagram.drawing.lettering import Fonts
from donimoes_docs.diagram.drawing.paths import UNITS, Paint, Shape, path_data
from donimoes_docs.diagram.drawing.piece_shapes import shapes_of
from donimoes_docs.diagram.drawing.pieces import Look, Piece
from donimoes_docs.diagram.drawing.styles import Style, style_named

ROOT_ATTRIBUTES = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'
# A reader may give our SVG to CairoSVG, whose time grows with the square of a path's length.
_MOST_PIECES_IN_A_PATH = 100
_PAINTED = "fill", "stroke"
_TENTHS = 10 * UNITS
_NOT_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"

# Shapes, and how far right and down they are moved.
Placed = tuple[Sequence[Shape], float, float]


@lru_cache(1024)
def look_markup(look: Look, style: str = "classic", fonts: Fonts | None = None) -> str:
    """One piece with its top left corner at (0, 0), at UNITS to a cell. It needs no `<defs>`."""
    return pieces_markup([Piece(look, 0, 0)], style_named(style, fonts))


def pieces_markup(pieces: Iterable[Piece], style: Style, x: float = 0, y: float = 0) -> str:
    return "".join(
        path_element(paint, "".join([path_data(*each) for each in placed]), style)
        for paint, placed in coats_of(pieces, style, x, y)
    )


def coats_of(
    pieces: Iterable[Piece], style: Style, x: float, y: float
) -> Iterator[tuple[Paint, list[Placed]]]:
    """Pieces of one kind share their paths, which is much quicker to set and to rasterise."""
    for batch in _batches(pieces):
        coats: dict[tuple[int, Paint], list[Placed]] = {}
        for look, left, top in batch:
            left, top = round((x + left) * _TENTHS) / 10, round((y + top) * _TENTHS) / 10
            for coat, paint, shapes in shapes_of(look, style):
                coats.setdefault((coat, paint), []).append((shapes, left, top))
        for (_, paint), placed in sorted(coats.items(), key=lambda item: item[0][0]):
            yield paint, placed


def _batches(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    for kind, group in groupby(pieces, lambda piece: piece.look.kind):
        alike = list(group)
        # Only arrows can lie on others of their kind.
        most = 1 if kind == "arrow" else _MOST_PIECES_IN_A_PATH
        for start in range(0, len(alike), most):
            yield alike[start : start + most]


def path_element(paint: Paint, data: str, style: Style) -> str:
    return f'<path{_attributes(paint, style)} d="{data}"/>' if data else ""


@lru_cache(1024)
def _attributes(paint: Paint, style: Style) -> str:
    fill, stroke = (name and style.colours[name].light for name in (paint.fill, paint.stroke))
    return paint_attributes(paint._replace(fill=fill, stroke=stroke))


def paint_attributes(paint: Paint) -> str:
    """For a paint whose colours are in hex."""
    text = f' fill="{paint.fill}"' if paint.fill else ""
    if paint.stroke:
        text += f' stroke="{paint.stroke}" stroke-width="{paint.width:g}"'
    if paint.dash:
        text += f' stroke-dasharray="{paint.dash:g} {paint.dash + paint.width:g}"'
    if paint.opacity < 1:
        # Unlike `opacity`, these need no transparency group in a PDF.
        text += f' fill-opacity="{paint.opacity:g}"' * bool(paint.fill)
        text += f' stroke-opacity="{paint.opacity:g}"' * bool(paint.stroke)
    return text


def dark_rules(markup: str, style: str = "classic", *, scope: str = "") -> str:
    """CSS that gives `markup` its dark colours. `scope` is a selector to put before each rule."""
    # Splitting is ten times as quick as a pattern.
    ends = pairwise(markup.split('="#'))
    used = {(left.rpartition(" ")[2], "#" + right.partition('"')[0]) for left, right in ends}
    return _dark_rules(sorted(used), style, scope)


def all_dark_rules(style: str, scope: str) -> str:
    """The same, for whatever may be drawn in that style."""
    lights = [colour.light for colour in style_named(style).colours.values()]
    return _dark_rules(product(_PAINTED, lights), style, scope)


def _dark_rules(attributes: Iterable[tuple[str, str]], style: str, scope: str) -> str:
    dark = dict(style_named(style).colours.values())
    return "".join(
        f'{scope} [{name}="{light}"]{{{name}:{dark[light]}}}'.lstrip()
        for name, light in attributes
        if name in _PAINTED and dark[light] != light
    )


def fit_for_xml(text: str) -> str:
    """Each character that no XML file may hold is replaced."""
    return re.sub(_NOT_XML, "\ufffd", text)
