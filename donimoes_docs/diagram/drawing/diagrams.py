"""A diagram, or rows of loose tiles, as a Picture."""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from donimoes_docs.diagram.alt_text import describe, describe_rows
from donimoes_docs.diagram.drawing.lettering import text_width
from donimoes_docs.diagram.drawing.picture import Coordinates, Picture
from donimoes_docs.diagram.drawing.pieces import MARGIN, Piece, bounds
from donimoes_docs.diagram.drawing.scene import around
from donimoes_docs.diagram.drawing.square_names import square_names
from donimoes_docs.diagram.model import Diagram, Row, Square

if TYPE_CHECKING:
    from donimoes_docs.diagram.drawing.canvas import Canvas

_MOST_IN_A_LINE = 7
_ACROSS, _DOWN, _BETWEEN_ROWS = 2.2, 1.15, 0.25
_NAME_SIZE, _NAME_HEIGHT = 0.46, 0.65


def diagram_picture(
    diagram: Diagram, *, alt: str | None = None, highlight: Iterable[Square] = ()
) -> Picture:
    """`highlight` rings table squares that are at fault. The picture grows to hold them.

    On a board with regions, it then also shows the names that the words of a fault use.
    """
    faults = sorted(set(highlight))
    own = bounds(diagram)
    whole = bounds(diagram, Diagram.of_table({}, include=faults)) if faults else own
    names = list[Piece]()
    if faults and diagram.regions:
        named, names = square_names(diagram)
        whole = around([whole, named])

    def paint(canvas: "Canvas") -> None:
        x, y = own.left - whole.left + MARGIN, own.top - whole.top + MARGIN
        canvas.diagram(x, y, diagram, highlight=faults)
        if names:
            canvas.pieces(names, -whole.left, -whole.top)

    left, bottom = diagram.origin
    size = (diagram.columns + 1) / 2, (diagram.lines + 1) / 2
    halves = tuple((x / 2, y / 2) for (x, y), _ in diagram.cells if x % 2 or y % 2)
    grid = Coordinates(left - whole.left, 1 - bottom - whole.top, *size, halves)
    alt = alt or describe(diagram, faults)
    return Picture(whole.width, whole.height, alt, paint, grid, bool(diagram.regions))


def rows_picture(rows: Sequence[Row], *, alt: str | None = None, numerals: bool = False) -> Picture:
    """Each row lies under its name, and a long one takes several lines."""
    across = min(_MOST_IN_A_LINE, max(len(row.tiles) for row in rows)) or 1
    longest_name = max(text_width(row.name, _NAME_SIZE) + MARGIN for row in rows)
    width = max((across - 1) * _ACROSS + 2, min(longest_name, _MOST_IN_A_LINE * _ACROSS))
    tops, bottom = [], MARGIN
    for name, tiles in rows:
        tops.append(bottom + _NAME_HEIGHT * bool(name))
        bottom = tops[-1] + max(1, math.ceil(len(tiles) / across)) * _DOWN + _BETWEEN_ROWS

    def paint(canvas: "Canvas") -> None:
        for (name, tiles), top in zip(rows, tops, strict=True):
            y = top - _NAME_HEIGHT / 2
            canvas.text(2 * MARGIN, y, name, size=_NAME_SIZE, anchor="start", room=width - MARGIN)
            if not tiles:
                canvas.rect(0.1, top + 0.04, 1.92, 0.92, stroke="muted", radius=0.13, dash=0.12)
            for index, faces in enumerate(tiles):
                x, y = MARGIN + index % across * _ACROSS, top + index // across * _DOWN
                canvas.tile(x, y, *faces, numerals=numerals)

    height = bottom - _BETWEEN_ROWS - _DOWN + 1 + MARGIN
    return Picture(width + 2 * MARGIN, height, alt or describe_rows(rows), paint)
