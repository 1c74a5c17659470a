"""How each kind of piece is drawn, in hundredths of a cell from its top left corner."""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from donimoes_docs.diagram.drawing.borders import border
from donimoes_docs.diagram.drawing.label_placement import LINE, SIZE
from donimoes_docs.diagram.drawing.lettering import Anchor, letter, text_width
from donimoes_docs.diagram.drawing.paths import (
    UNITS,
    Paint,
    PaintedShapes,
    Point,
    arrowhead,
    box,
    curve,
    disc,
    towards,
)
from donimoes_docs.diagram.drawing.pieces import Kind, Look
from donimoes_docs.diagram.drawing.pips import REACH, face_shapes
from donimoes_docs.diagram.drawing.styles import Style
from donimoes_docs.diagram.model import UNKNOWN, Face, Place, places_along

_INSET, _DEEP_INSET = 4, 13
# The scale of the pips on a board with regions, and the depth of the band that they leave clear.
_SMALL, _CLEAR_BAND = 0.75, 20
_HEAD = 26
# A piece with more runs or squares than this may be huge, and seldom comes twice.
_MOST_REMEMBERED = 32
_STONES = {"b": ("black", "white"), "w": ("white", "black")}
_SIGN_TURNS = {">": 0, "v": 90, "<": 180, "^": 270, "+": 0, "*": 45}


def shapes_of(look: Look, style: Style) -> list[PaintedShapes]:
    is_large = len(look.runs) + len(look.squares) > _MOST_REMEMBERED
    return _DRAW[look.kind](look, style) if is_large else _remembered(look, style)


@lru_cache(4096)
def _remembered(look: Look, style: Style) -> list[PaintedShapes]:
    return _DRAW[look.kind](look, style)


def _centre(place: Place) -> Point:
    return 50 + 50 * place[0], 50 + 50 * place[1]


def _tile(look: Look, style: Style) -> list[PaintedShapes]:
    width, height = (100, 200) if look.upright else (200, 100)
    if look.faces == (UNKNOWN, UNKNOWN):
        return _back(0, width, height, style)
    inset, scale = (_DEEP_INSET, _SMALL) if look.is_small else (_INSET, 1)
    body = box(inset, inset, width - 2 * inset, height - 2 * inset, style.corner * scale)
    painted = [PaintedShapes(0, Paint("tile", "edge", style.edge), (body,))]
    if style.has_divider:
        ends = 13 + inset, 87 - inset
        divider = curve([(end, 100) if look.upright else (100, end) for end in ends])
        painted.append(PaintedShapes(1, Paint(stroke="divider", width=2.5), (divider,)))
    middle = width / 2, height / 2
    for face, (x, y) in zip(look.faces, ((50, 50), (width - 50, height - 50)), strict=True):
        painted += style.half((x, y), middle, face, scale)
        painted += _face(look, face, x, y, style.pip_colour(face), scale)
    return painted


def _face(
    look: Look, face: Face, x: float, y: float, colour: str, scale: float = 1
) -> list[PaintedShapes]:
    # Boards of unjoined numbers are printed small.
    bold = look.kind == "cell"
    return face_shapes(
        face, x, y, colour, upright=look.upright, scale=scale, numerals=look.numerals, bold=bold
    )


def _back(top: float, width: float, height: float, style: Style) -> list[PaintedShapes]:
    body = box(_INSET, top + _INSET, width - 2 * _INSET, height - 2 * _INSET, style.corner)
    rim = box(15, top + 15, width - 30, height - 30, max(2, style.corner - 8))
    return [
        PaintedShapes(0, Paint("back", "edge", style.edge), (body,)),
        PaintedShapes(1, Paint(stroke="paper", width=2.5), (rim,)),
    ]


def _peak(look: Look, style: Style) -> list[PaintedShapes]:
    return [each for top in (0, 100, 200) for each in _back(top, 200, 100, style)]


def _cell(look: Look, style: Style) -> list[PaintedShapes]:
    inset, scale = (_DEEP_INSET, _SMALL) if look.is_small else (_INSET, 1)
    square = (box(inset, inset, 100 - 2 * inset, 100 - 2 * inset, style.corner * 0.7),)
    if not look.faces:
        return [PaintedShapes(0, Paint("paper", "faint", 1.5), square)]
    # A tile's own pip colour is made for the tile, which may be dark.
    colour = style.pip_colour(look.faces[0]).replace("pip", "ink")
    pips = _face(look, look.faces[0], 50, 50, colour, scale)
    return [PaintedShapes(0, Paint("cell", "cell-edge", 2), square), *pips]


def _solid(look: Look, style: Style) -> list[PaintedShapes]:
    """Each run is a thin box with a thick stroke, which rounds only the outer corners."""
    half = 50 - _INSET + 1 - style.corner
    joints = set(look.runs)
    boxes = []
    for first, second in look.runs:
        (x1, y1), (x2, y2) = _centre(first), _centre(second)
        (column, line), across = first, (second[0], second[1] + 2)
        square = {(first, (column, line + 2)), (second, across), ((column, line + 2), across)}
        if x2 > x1 and square <= joints:
            y2 += 100
        boxes.append(box(x1 - half, y1 - half, x2 - x1 + 2 * half, y2 - y1 + 2 * half))
    return [PaintedShapes(0, Paint("solid", "solid", 2 * style.corner), tuple(boxes))]


def _paths(look: Look, style: Style) -> list[PaintedShapes]:
    """Shapes and not lines, since for a press only a shape can let what is under it show."""
    ends = (sorted(map(_centre, run)) for run in look.runs)
    bands = tuple(box(x - 11, y - 11, x2 - x + 22, y2 - y + 22, 11) for (x, y), (x2, y2) in ends)
    return [PaintedShapes(0, Paint("path", opacity=0.45), bands)]


def _fence(look: Look, style: Style) -> list[PaintedShapes]:
    line = curve([(50 * column, 50 * line) for column, line in look.runs[0]])
    return [PaintedShapes(0, Paint(stroke="muted", width=4, dash=10), (line,))]


def _marker(look: Look, style: Style) -> list[PaintedShapes]:
    fill, ink = _STONES.get(look.label, ("marker", "paper"))
    painted = [PaintedShapes(0, Paint(fill, ink, 2.5), (disc(50, 50, REACH),))]
    if look.label in _STONES:
        y, scale = 50, 0.62
    else:
        y, scale = 68, 0.5
        shapes = letter(look.label, 50, 33, 42) if look.faces else letter(look.label, 50, 50, 60)
        painted.append(PaintedShapes(1, Paint(ink), tuple(shapes)))
    for face in look.faces:
        painted += _face(look, face, 50, y, ink, scale)
    return painted


def _sign(look: Look, style: Style) -> list[PaintedShapes]:
    angle = math.radians(_SIGN_TURNS[look.label])
    cos, sin = math.cos(angle), math.sin(angle)
    colour = {"+": "good", "*": "bad"}.get(look.label, "accent")
    second = [(0, -10), (0, 10)] if look.label in "+*" else [(2, -8), (10, 0), (2, 8)]
    strokes = tuple(
        curve([(50 + x * cos - y * sin, 50 + x * sin + y * cos) for x, y in points])
        for points in ([(-10, 0), (10, 0)], second)
    )
    return [
        PaintedShapes(0, Paint(colour, "paper", 2), (disc(50, 50, 18),)),
        PaintedShapes(1, Paint(stroke="paper", width=5), strokes),
    ]


def _bar(look: Look, style: Style) -> list[PaintedShapes]:
    bar = box(44, 12, 12, 76, 6) if look.upright else box(12, 44, 76, 12, 6)
    return [PaintedShapes(0, Paint("ink", "paper", 1.5), (bar,))]


def _die(look: Look, style: Style) -> list[PaintedShapes]:
    return [
        PaintedShapes(0, Paint("die", "paper", 2.5), (box(15, 15, 70, 70, 13),)),
        *_face(look, look.faces[0], 50, 50, "paper", 0.76),
    ]


def _arrow(look: Look, style: Style) -> list[PaintedShapes]:
    """It stops short of each marker, die and numeral on its way, and goes on beyond."""
    obstacles = set(look.obstacles)
    stretches = [stretch for run in look.runs for stretch in _between(run, obstacles)]
    start, tip = stretches.pop()
    if look.runs[-1][1] not in obstacles:
        # Short of a middle pip, which the head would hide.
        tip = towards(tip, start, 11)
    stretches.append((start, towards(tip, start, min(_HEAD, math.dist(start, tip)))))
    lines, head = tuple(map(curve, stretches)), (arrowhead(start, tip, _HEAD),)
    return [
        PaintedShapes(0, Paint("paper", "paper", 7), head),
        PaintedShapes(1, Paint(stroke="arrow", width=7), lines),
        PaintedShapes(1, Paint("arrow", "arrow", 2), head),
    ]


def _between(run: tuple[Place, Place], obstacles: set[Place]) -> list[tuple[Point, Point]]:
    stops = [at for at in places_along(*run) if at in obstacles or at in run]
    return [
        (
            towards(_centre(a), _centre(b), 38 * (a in obstacles)),
            towards(_centre(b), _centre(a), 35 * (b in obstacles)),
        )
        for a, b in pairwise(stops)
    ]


def _fault(look: Look, style: Style) -> list[PaintedShapes]:
    square = (box(3, 3, 94, 94, style.corner + 1),)
    return [
        PaintedShapes(0, Paint("bad", opacity=0.16), square),
        PaintedShapes(1, Paint(stroke="paper", width=11), square),
        PaintedShapes(2, Paint(stroke="bad", width=7), square),
    ]


def _shade(look: Look, style: Style) -> list[PaintedShapes]:
    return [PaintedShapes(0, Paint("tint", opacity=0.38), (border(look.squares, 0, style.corner),))]


def _ring(look: Look, style: Style) -> list[PaintedShapes]:
    ring = (border(look.squares, 0, style.corner + 7),)
    return [
        PaintedShapes(0, Paint(stroke="paper", width=12), ring),
        PaintedShapes(1, Paint(stroke="accent", width=8), ring),
    ]


def _region(look: Look, style: Style) -> list[PaintedShapes]:
    """With the hue `ink`, it is told from its neighbours by its outline alone."""
    if look.hue:
        fill = "pale-grey" if look.hue == "ink" else f"pale-{look.hue}"
        paint = Paint(fill, look.hue, 2 if look.is_small else 5.5)
    else:
        paint = Paint("", "muted", 2, dash=6)
    return [PaintedShapes(0, paint, (border(look.squares, 4.5, style.corner + 3),))]


def _badge(look: Look, style: Style) -> list[PaintedShapes]:
    """A region's condition: large in an empty square, or else on a tab above the pips."""
    if not look.is_small:
        size = 54 if look.label[-1].isdigit() else 72
        return [PaintedShapes(1, Paint("ink"), tuple(letter(look.label, 50, 50, size, room=66)))]
    width, height = min(84, max(34, text_width(look.label, 30) + 14)), 28
    top = _CLEAR_BAND - height
    text = letter(look.label, 50, top + height / 2, 30, room=width - 10)
    # If a press enlarges the words, the tab grows with them, away from the pips.
    line = next(((50, _CLEAR_BAND, each.line[2]) for each in text if each.line), None)
    tab, *text = (
        each._replace(line=line) for each in (box(50 - width / 2, top, width, height, 9), *text)
    )
    return [
        PaintedShapes(0, Paint("paper", look.hue, 2.5), (tab,)),
        PaintedShapes(1, Paint("ink"), tuple(text)),
    ]


def _letter(look: Look, style: Style) -> list[PaintedShapes]:
    """A region's, in a corner that pips leave clear."""
    return [
        PaintedShapes(0, Paint("muted"), (disc(15, 85, 13),)),
        PaintedShapes(1, Paint("paper"), tuple(letter(look.label, 15, 85, 24, room=20))),
    ]


def _note(look: Look, style: Style) -> list[PaintedShapes]:
    """The numbers that a square may show, in as few lines as leave them legible."""
    count = len(look.faces)
    lines = 1 if count <= 3 else 2 if count <= 8 else 3
    across, size = math.ceil(count / lines), 42 if count == 1 else (32, 27, 19)[lines - 1]
    shapes = [
        shape
        for line in range(lines)
        for text in [" ".join(map(str, look.faces[line * across : (line + 1) * across]))]
        for shape in letter(text, 50, 51 + 0.9 * size * (line - (lines - 1) / 2), size, room=66)
    ]
    return [PaintedShapes(0, Paint("accent"), tuple(shapes))]


def _link(look: Look, style: Style) -> list[PaintedShapes]:
    """The outline of a tile whose numbers are not known yet."""
    width, height = (100, 200) if look.upright else (200, 100)
    inset = _DEEP_INSET
    body = box(inset, inset, width - 2 * inset, height - 2 * inset, style.corner * _SMALL)
    return [PaintedShapes(0, Paint(stroke="accent", width=4), (body,))]


def _label(look: Look, style: Style) -> list[PaintedShapes]:
    assert look.words
    lines, (left, top, width, _), start, end = look.words
    anchor: Anchor = "start" if end[0] < left else "end" if end[0] > left + width else "middle"
    x = (left + width * {"start": 0, "middle": 0.5, "end": 1}[anchor]) * UNITS
    words = [
        shape
        for index, line in enumerate(lines)
        for y in [(top + (index + 0.46) * LINE) * UNITS]
        for shape in letter(line, x, y, SIZE * UNITS, anchor, room=width * UNITS, fonts=style.fonts)
    ]
    leader = curve([(x * UNITS, y * UNITS) for x, y in (start, end)])
    return [
        PaintedShapes(0, Paint(stroke="paper", width=5.5), (leader,)),
        PaintedShapes(1, Paint(stroke="accent", width=2.8), (leader,)),
        PaintedShapes(2, Paint("paper", "accent", 2.8), (disc(leader.x, leader.y, 4.5),)),
        PaintedShapes(3, Paint("ink"), tuple(words)),
    ]


def _coordinate(look: Look, style: Style) -> list[PaintedShapes]:
    return [PaintedShapes(0, Paint("muted"), tuple(letter(look.label, 50, 50, 38, room=46)))]


_DRAW: dict[Kind, Callable[[Look, Style], list[PaintedShapes]]] = {
    "peak": _peak,
    "tile": _tile,
    "cell": _cell,
    "solid": _solid,
    "paths": _paths,
    "marker": _marker,
    "sign": _sign,
    "bar": _bar,
    "die": _die,
    "arrow": _arrow,
    "fault": _fault,
    "fence": _fence,
    "shade": _shade,
    "ring": _ring,
    "region": _region,
    "link": _link,
    "note": _note,
    "badge": _badge,
    "letter": _letter,
    "label": _label,
    "coordinate": _coordinate,
}
