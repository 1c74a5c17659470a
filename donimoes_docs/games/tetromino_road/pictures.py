"""The board and the supply, drawn."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from donimoes_docs.diagram.picture import Picture
from donimoes_docs.engine.examples.board_picture import Frame, board_picture, paint_cross
from donimoes_docs.engine.playing.spots import Spot, list_spots
from donimoes_docs.games.tetromino_road.bitboard import SIZE, is_on_board, spots, squares
from donimoes_docs.games.tetromino_road.board import DARK, LIGHT, SIDES, Board, Side, opponent
from donimoes_docs.games.tetromino_road.moves import Domino, Placement, Token, describe
from donimoes_docs.games.tetromino_road.shapes import outline
from donimoes_docs.messages import listing
from donimoes_docs.tiles import tile_name

if TYPE_CHECKING:
    from donimoes_docs.diagram.canvas import Canvas

# Two boards of this width fit side by side on a page.
_WIDTH = 6
_FEWEST_ROWS, _FEWEST_COLUMNS = 3, 6
_SUPPLY_SQUARE = 0.52
_FILLS = ("black", "white")


def frame_for(board: Board, move: Placement | None) -> Frame:
    """The corner of the board that is in use, and one more row and column."""
    used = [*spots(board.items), *filter(is_on_board, move.spots if move else ())]
    rows = max([_FEWEST_ROWS, *(spot.row + 2 for spot in used)])
    columns = max([_FEWEST_COLUMNS, *(spot.column + 2 for spot in used)])
    rows, columns = (SIZE if count >= SIZE - 1 else count for count in (rows, columns))
    side = _WIDTH / (columns + (columns < SIZE) / 2)
    return Frame(rows, columns, side, rows < SIZE, columns < SIZE)


def position_picture(
    frame: Frame,
    board: Board,
    move: Placement | None = None,
    new_roads: Sequence[Spot] = (),
    *,
    is_refused: bool = False,
) -> Picture:
    """The `move` is ringed, and `new_roads` are numbered. A refused move is not on `board`."""

    def paint(canvas: "Canvas") -> None:
        for one, other in board.dominoes:
            upright = one.column == other.column
            canvas.tile(one.column, one.row, board.numbers[one], board.numbers[other], upright)
        for spot in spots(board.markers):
            _paint_marker(canvas, spot, new_roads.index(spot) + 1 if spot in new_roads else 0)
        for side in DARK, LIGHT:
            for y, x in spots(board.tokens[side]):
                canvas.circle(
                    x + 0.5, y + 0.5, 0.32, fill=_FILLS[side], stroke="edge", line_width=0.06
                )
        for laid in board.tetrominoes:
            _paint_tetromino(canvas, spots(laid.squares), laid.piece, laid.side)
        if move and is_refused:
            _paint_refused(canvas, board, move)
        elif move:
            _paint_ring(canvas, move.spots, "accent")

    alt = f"An {SIZE} by {SIZE} board with {'; '.join(_contents(board)) or 'nothing on it'}."
    if move:
        alt += f" {'Not allowed' if is_refused else 'Just placed'}: {describe(move)}."
    return board_picture(frame, alt, paint)


def supply_picture(supply: str, side: Side) -> Picture:
    shapes, left = [], 0
    for piece in supply:
        shapes.append([Spot(row, left + column) for row, column in outline(piece, side)])
        left = max(spot.column for spot in shapes[-1]) + 2

    def paint(canvas: "Canvas") -> None:
        with canvas.group(0.1, 0.1, scale=_SUPPLY_SQUARE):
            for piece, shape in zip(supply, shapes, strict=True):
                _paint_tetromino(canvas, shape, piece, side)

    alt = f"The tetrominoes {listing(supply)}, {SIDES[side]} side up."
    return Picture((left - 1) * _SUPPLY_SQUARE + 0.2, 3 * _SUPPLY_SQUARE + 0.2, alt, paint)


def _contents(board: Board) -> Iterator[str]:
    for one, other in board.dominoes:
        yield f"the {tile_name(board.numbers[one], board.numbers[other])} on {one} and {other}"
    if board.markers:
        yield f"road marked on {list_spots(spots(board.markers))}"
    for side in DARK, LIGHT:
        for spot in spots(board.tokens[side]):
            yield f"a {SIDES[side]} token on {spot}"
    for laid in board.tetrominoes:
        yield f"{SIDES[laid.side]}'s {laid.piece} on {list_spots(spots(laid.squares))}"


def _paint_marker(canvas: "Canvas", spot: Spot, number: int) -> None:
    """A new one shows its `number` in the list of causes."""
    y, x = spot
    fill = "orange" if number else "pale-orange"
    canvas.rect(
        x + 0.12, y + 0.12, 0.76, 0.76, fill=fill, stroke="orange", line_width=0.05, radius=0.1
    )
    if number:
        canvas.text(x + 0.5, y + 0.5, str(number), size=0.62, colour="paper")
    else:
        corners = [
            (x + 0.5, y + 0.32),
            (x + 0.68, y + 0.5),
            (x + 0.5, y + 0.68),
            (x + 0.32, y + 0.5),
        ]
        canvas.polygon(corners, fill="orange")


def _paint_tetromino(canvas: "Canvas", shape: Sequence[Spot], piece: str, side: Side) -> None:
    canvas.polygon(_border(shape, 0.1), fill=_FILLS[side], stroke="edge", line_width=0.06)
    y, x = max(
        shape, key=lambda at: sum(abs(at.row - r) + abs(at.column - c) == 1 for r, c in shape)
    )
    middle = 1 if piece == "O" else 0.5
    canvas.text(x + middle, y + middle, piece, size=0.7, colour=_FILLS[opponent(side)])


def _paint_ring(canvas: "Canvas", shape: Sequence[Spot], colour: str) -> None:
    canvas.polygon(_border(shape, 0), stroke=colour, line_width=0.12)


def _paint_refused(canvas: "Canvas", board: Board, move: Placement) -> None:
    """A domino is shown where it would lie, since its numbers may be what is wrong."""
    shape = [spot for spot in dict.fromkeys(move.spots) if is_on_board(spot)]
    if isinstance(move, Domino) and len(shape) == 2 and not squares(shape) & board.items:
        (y, x), (row, column) = shape
        if abs(row - y) + abs(column - x) == 1:
            canvas.tile(x, y, *move.numbers, column == x)
            _paint_ring(canvas, shape, "bad")
            return
    for spot in shape:
        if isinstance(move, Token | Domino):
            paint_cross(canvas, spot)
        else:
            _paint_ring(canvas, [spot], "bad")


def _border(shape: Sequence[Spot], inset: float) -> list[tuple[float, float]]:
    """The corners of a joined shape with no hole, clockwise, drawn in by `inset`."""
    sides = {}
    for y, x in shape:
        corners = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)
        beyond = (y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)
        for index, neighbour in enumerate(beyond):
            if neighbour not in shape:
                sides[corners[index]] = corners[(index + 1) % 4]
    points = []
    before = min(sides)
    for _ in sides:
        here = sides[before]
        (x0, y0), (x, y), (x1, y1) = before, here, sides[here]
        if x0 != x1 and y0 != y1:
            points.append((x - (y1 - y0) * inset, y + (x1 - x0) * inset))
        before = here
    return points
