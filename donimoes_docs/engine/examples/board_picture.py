"""A game's board as a picture: squares, with their letters above and their numbers to the left."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from donimoes_docs.diagram.picture import Picture
from donimoes_docs.engine.playing.spots import Spot, column_name

if TYPE_CHECKING:
    from donimoes_docs.diagram.canvas import Canvas
    from donimoes_docs.diagram.shapes import Point

_LABEL, _GUTTER, _MARGIN = 0.34, 0.45, 0.08
# How much of the next square shows where the board goes on.
_STUB = 0.3


class Frame(NamedTuple):
    """The squares that are shown, from a1, each `side` cells wide. A board may go on past them."""

    rows: int
    columns: int
    side: float
    goes_on_south: bool = False
    goes_on_east: bool = False


def board_picture(frame: Frame, alt: str, paint_pieces: "Callable[[Canvas], None]") -> Picture:
    """To `paint_pieces` a square is 1 wide, and a1 starts at (0, 0)."""
    rows, columns, side, goes_on_south, goes_on_east = frame
    right, bottom = columns + _STUB * goes_on_east, rows + _STUB * goes_on_south
    rulings: list[tuple[Point, Point, bool]]
    rulings = [((x, 0), (x, bottom), 0 < x < right) for x in range(columns + 1)]
    rulings += [((0, y), (right, y), 0 < y < bottom) for y in range(rows + 1)]

    def paint(canvas: "Canvas") -> None:
        for column in range(columns):
            x = _GUTTER + (column + 0.5) * side
            canvas.text(x, 0.18, column_name(column), size=_LABEL, colour="muted")
        for row in range(rows):
            y = _GUTTER + (row + 0.5) * side
            canvas.text(0.2, y, str(row + 1), size=_LABEL, colour="muted")
        with canvas.group(_GUTTER, _GUTTER, scale=side):
            canvas.rect(0, 0, right, bottom, fill="cell")
            for start, end, is_inner in sorted(rulings, key=lambda ruling: not ruling[2]):
                colour, width = ("cell-edge", 0.02) if is_inner else ("muted", 0.04)
                canvas.line([start, end], stroke=colour, line_width=width / side)
            paint_pieces(canvas)

    border = _GUTTER + _MARGIN
    return Picture(border + right * side, border + bottom * side, alt, paint)


def paint_cross(canvas: "Canvas", spot: Spot) -> None:
    """Mark a square where a play is not allowed."""
    y, x = spot
    strokes = [(x + 0.2, y + 0.2), (x + 0.8, y + 0.8)], [(x + 0.8, y + 0.2), (x + 0.2, y + 0.8)]
    for colour, width in ("paper", 0.17), ("bad", 0.09):
        for stroke in strokes:
            canvas.line(stroke, stroke=colour, line_width=width)
