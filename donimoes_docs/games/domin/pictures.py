"""The board in its owners' colours. Each piece also shows its seat, for print without colour."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from donimoes_docs.diagram.picture import Picture
from donimoes_docs.engine.examples.board_picture import Frame, board_picture, paint_cross
from donimoes_docs.engine.playing.spots import Spot, all_spots
from donimoes_docs.games.domin.board import Board
from donimoes_docs.games.domin.pieces import Piece
from donimoes_docs.games.domin.story import owned
from donimoes_docs.games.domin.symbols import paint_symbol

if TYPE_CHECKING:
    from donimoes_docs.diagram.canvas import Canvas

# Wide enough for an element's name to be read in print.
_SQUARE = 1.5


def position_picture(
    board: Board,
    aims: Collection[Spot] = (),
    *,
    earlier: Board | None = None,
    refused: Spot | None = None,
) -> Picture:
    """`aims` get a dashed ring, and squares that differ from the `earlier` board a solid one."""
    was = (earlier or board).pieces
    everywhere = all_spots(board.rows, board.columns)
    changed = [spot for spot in everywhere if board.pieces.get(spot) != was.get(spot)]

    def paint(canvas: "Canvas") -> None:
        for spot, piece in sorted(board.pieces.items()):
            _paint_piece(canvas, spot, piece)
        for ringed, dash in (aims, 0.07), (changed, 0):
            for y, x in ringed:
                ring = x + 0.045, y + 0.045, 0.91, 0.91
                canvas.rect(*ring, stroke="ink", line_width=0.035, radius=0.15, dash=dash)
        if refused and board.holds(refused):
            paint_cross(canvas, refused)

    pieces = [f"{owned(piece)} on {spot}" for spot, piece in sorted(board.pieces.items())]
    size = f"{board.columns} by {board.rows}"
    alt = f"A board of {size} squares, with {'; '.join(pieces) or 'nothing on it'}."
    return board_picture(Frame(board.rows, board.columns, _SQUARE), alt, paint)


def _paint_piece(canvas: "Canvas", spot: Spot, piece: Piece) -> None:
    y, x = spot
    colour = f"seat-{piece.owner}"
    canvas.rect(x + 0.09, y + 0.09, 0.82, 0.82, fill=colour, radius=0.11)
    with canvas.group(x + 0.5, y + 0.4, scale=0.21):
        paint_symbol(canvas, piece.element, "paper", colour)
    size = 0.165 if piece.element == "antimatter" else 0.24
    canvas.text(x + 0.5, y + 0.76, piece.element, size=size, colour="paper")
    canvas.text(x + 0.8, y + 0.22, str(piece.owner), size=0.22, colour="paper")
