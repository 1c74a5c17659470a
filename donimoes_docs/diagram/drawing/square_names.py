"""What words call the parts of a board, drawn on it: `r2`, `c3` and each region's letter."""

from math import ceil, floor

from donimoes_docs.diagram.drawing.paths import Box, Point
from donimoes_docs.diagram.drawing.pieces import Look, Piece, first_places
from donimoes_docs.diagram.model import Diagram

# The room that the names take above the board, and to its left.
_ROOM = 0.6
# How far the square that a name is centred in lies from the first row or column.
_NEAR = 0.84


def square_names(diagram: Diagram) -> tuple[Box, list[Piece]]:
    """The box round the board and its names, and the pieces. Margins are not counted."""
    x, y = diagram.origin
    xs = [x + column / 2 for (column, _), _ in diagram.cells]
    ys = [-y - line / 2 for (_, line), _ in diagram.cells]
    left, top = min(xs), min(ys)
    columns, rows = int(max(xs) - left) + 1, int(max(ys) - top) + 1
    pieces = [
        Piece(Look("coordinate", label=f"c{n + 1}"), left + n, top - _NEAR) for n in range(columns)
    ]
    pieces += [
        Piece(Look("coordinate", label=f"r{n + 1}"), left - _NEAR, top + n) for n in range(rows)
    ]
    pieces += [
        Piece(Look("letter", label=region.letter), x + column / 2, -y - line / 2)
        for region in diagram.regions
        for column, line in first_places(region)
    ]
    return Box(left - _ROOM, top - _ROOM, columns + _ROOM, rows + _ROOM), pieces


def edge_numbers(frame: Box, corner: Point, first: int) -> tuple[Box, list[Piece]]:
    """A number above each of the frame's columns and beside each row, and the box round them all.

    The square at `corner` is in the column and the row that are numbered `first`.
    """
    left, top, width, height = frame
    xs, ys = range(ceil(left), floor(left + width)), range(ceil(top), floor(top + height))
    above = [(x - corner[0], x, top - _NEAR) for x in xs]
    beside = [(y - corner[1], left - _NEAR, y) for y in ys]
    pieces = [
        Piece(Look("coordinate", label=str(number)), x, y)
        for offset, x, y in (*above, *beside)
        if (number := first + round(offset)) >= 0
    ]
    return Box(left - _ROOM, top - _ROOM, width + _ROOM, height + _ROOM), pieces
