"""A number as pips, or as a numeral where there would be too many to count."""

from functools import lru_cache

from donimoes_docs.diagram.drawing.lettering import letter
from donimoes_docs.diagram.drawing.paths import Paint, PaintedShapes, Point, dots
from donimoes_docs.diagram.model import MOST_PIPS, Face

# No pip or numeral reaches further than this from its centre, so a marker covers them all.
REACH = 42.5

# As on a tile that lies flat.
_PATTERNS = (
    "",
    ".../.o./...",
    "..o/.../o..",
    "..o/.o./o..",
    "o.o/.../o.o",
    "o.o/.o./o.o",
    "ooo/.../ooo",
    "ooo/.o./ooo",
    "ooo/o.o/ooo",
    "ooo/ooo/ooo",
    "oooo/o..o/oooo",
    "oooo/ooo/oooo",
    "oooo/oooo/oooo",
)


@lru_cache(1024)
def face_shapes(
    face: Face,
    x: float,
    y: float,
    colour: str,
    *,
    upright: bool = False,
    scale: float = 1,
    numerals: bool = False,
    bold: bool = False,
) -> list[PaintedShapes]:
    """A face about its centre. Pips turn with the tile; numerals stay the right way up."""
    if numerals or not isinstance(face, int) or face > MOST_PIPS:
        size = 76 if face in range(10) else 60
        return [PaintedShapes(5, Paint(colour), tuple(letter(str(face), x, y, size * scale)))]
    if face == 0:
        return []
    pitch, radius = (23, 8.5) if face < 10 else (17.5, 6.8)
    radius += bold * (1.6 if face < 6 else 0.9 if face < 10 else 0)
    spots: list[Point] = [
        (pitch * (column - (len(row) - 1) / 2), 23 * (line - 1))
        for line, row in enumerate(_PATTERNS[face].split("/"))
        for column, spot in enumerate(row)
        if spot == "o"
    ]
    if upright:
        spots = [(-down, along) for along, down in spots]
    pips = (dots([(x + dx * scale, y + dy * scale) for dx, dy in spots]),)
    return [PaintedShapes(5, Paint(stroke=colour, width=round(2 * radius * scale, 1)), pips)]
