"""A board and what is on it, drawn, typed and described. Its top left square is a1."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple

from donimoes_docs.diagram.drawing.borders import border
from donimoes_docs.diagram.drawing.paths import UNITS, Box, Paint
from donimoes_docs.diagram.drawing.scene import (
    AnyPiece,
    Drawing,
    Scene,
    Target,
    diagram_scene,
    drawing,
    paint_pieces,
)
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.game.board import Board, LaidTile
from donimoes_docs.engine.game.pictures.scene_parts import tile_piece
from donimoes_docs.engine.game.pieces import Piece, Shape, at_top_left, paint_counter, paint_pips
from donimoes_docs.engine.game.square import Square, column_name, rectangle
from donimoes_docs.engine.game.table import FACE_DOWN
from donimoes_docs.messages import Message, joined, listing
from donimoes_docs.tiles import tile_name

if TYPE_CHECKING:
    from donimoes_docs.diagram.drawing.canvas import Canvas

_LABEL, _GUTTER = 0.34, 0.45
# How much of the next square shows where the board goes on.
_STUB = 0.3
_WIDEST_ROW = 15

Placed = tuple[Piece, tuple[Square, ...]]


class Frame(NamedTuple):
    """The squares that are shown, each `zoom` cells wide.

    `lettering` enlarges the squares' names, for a picture that will be scaled down.
    """

    rows: range
    columns: range
    zoom: float = 1
    lettering: float = 1


def board_scene(
    board: Board[Any],
    ringed: Collection[Square] = (),
    *,
    colours: Mapping[Square, str] | None = None,
    zoom: float = 1,
) -> Scene:
    """`colours` are those of some squares, and `zoom` makes all of them larger."""
    scene = framed_scene(board, Frame(*board.extent, zoom), colours)
    if not ringed:
        return scene
    said = Message("Ringed: {squares}.", squares=listing(sorted(ringed)))
    pieces = [*scene.pieces, outline(ringed, "accent", zoom)]
    alt, lines = joined(" ", [scene.alt, said]), [*scene.lines, said]
    return replace(scene, pieces=pieces, alt=alt, lines=lines)


def legible_zoom(board: Board[Any]) -> float:
    """A small board has room for larger squares, in which the pips on a piece can be read."""
    return 1.5 if 0 < max(board.columns, board.rows) <= 4 else 1


def framed_scene(
    board: Board[Any], frame: Frame, colours: Mapping[Square, str] | None = None
) -> Scene:
    """The part of it that is in the frame. The corner of a1 is at (0, 0)."""
    rows, columns, zoom, _ = frame
    stubs = _STUB * (len(columns) < board.columns), _STUB * (len(rows) < board.rows)
    placed, left, top = _placed(board), columns.start * zoom, rows.start * zoom
    tints = tuple(sorted((colours or {}).items()))
    drawn: list[AnyPiece] = [drawing(left, top, _paint_squares, frame, stubs, bool(board.rows))]
    drawn += [_tile(laid, zoom) for laid in board.tiles]
    drawn += [_zoomed(square, zoom, _paint_tint, colour) for square, colour in tints]
    drawn += [each for piece, at in placed for each in _piece(piece, at, board, zoom)]
    gutter = _GUTTER if board.rows else 1.4 * _GUTTER
    width, height = (len(columns) + stubs[0]) * zoom, (len(rows) + stubs[1]) * zoom
    return Scene(
        Box(left - gutter, top - _GUTTER, gutter + width, _GUTTER + height),
        drawn,
        _targets(rows, columns, zoom),
        _described(board, placed),
        list(_typed(board)),
    )


def picture_scene(diagram: Diagram) -> Scene:
    """A diagram that a game gives as its picture. Its top left square is a1."""
    scene = diagram_scene(diagram)
    left, bottom = diagram.origin
    top = -bottom - (diagram.lines - 1) / 2
    squares = rectangle(range((diagram.lines + 1) // 2), range((diagram.columns + 1) // 2))
    named = [Target(str(at), Box(left + at.column, top + at.row, 1, 1)) for at in squares]
    return replace(scene, targets=[*named, *scene.targets])


def piece_row(pieces: Sequence[Piece], zoom: float = 1) -> Scene:
    """Pieces that are off the board. A move names one by its kind."""
    drawn, targets, x, y, bottom = [], [], 0.0, 0.0, 0.0
    for piece in pieces:
        squares = piece.kind.squares if isinstance(piece.kind, Shape) else (Square(0, 0),)
        high, wide = ((max(each) + 1) * zoom for each in zip(*squares, strict=True))
        if x and x + wide > _WIDEST_ROW:
            x, y = 0, bottom + zoom / 2
        drawn.append(drawing(x, y, _paint_zoomed, zoom, _paint_piece, piece, squares))
        targets.append(Target(str(piece.kind), Box(x, y, wide, high)))
        x, bottom = x + wide + zoom * (len(squares) > 1), max(bottom, y + high)
    width = max((box.left + box.width for _, box in targets), default=0)
    names = joined(", ", [piece.kind or piece.name for piece in pieces])
    shapes = [[p.kind, *p.kind.rows.split("/")] for p in pieces if isinstance(p.kind, Shape)]
    lines = _in_columns(list(zip_longest(*shapes, fillvalue="")), "  ")
    typed = [line.replace(".", " ").rstrip() for line in lines]
    return Scene(Box(0, 0, width, bottom), drawn, targets, names, typed or [names])


def outline(squares: Iterable[Square], colour: str, zoom: float = 1, dash: float = 0) -> Drawing:
    """A ring round each group of them."""
    places = tuple(sorted((2 * column, 2 * row) for row, column in squares))
    return drawing(0, 0, _paint_zoomed, zoom, _paint_outline, places, colour, 0.1 / zoom**2, dash)


def cross(square: Square, zoom: float = 1) -> Drawing:
    """Marks a square where a play is not allowed."""
    return _zoomed(square, zoom, _paint_cross)


def _placed(board: Board[Any]) -> list[Placed]:
    alone = board.pieces.keys() - {square for shape in board.shapes for square in shape}
    covers = sorted([*board.shapes, *((square,) for square in alone)])
    return [(board.pieces[squares[0]], squares) for squares in covers]


@lru_cache(16, typed=True)
def _targets(rows: range, columns: range, zoom: float) -> tuple[Target, ...]:
    return tuple(
        Target(str(at), Box(at.column * zoom, at.row * zoom, zoom, zoom))
        for at in rectangle(rows, columns)
    )


# In words


def _described(board: Board[Any], placed: Sequence[Placed]) -> Message:
    things = [_tile_named(laid) for laid in board.tiles]
    # Like pieces of one square are listed together, and each shape by itself.
    alike: dict[tuple[str, object], list[Square]] = {}
    for piece, squares in placed:
        alike.setdefault((piece.name, squares[1:]), []).extend(squares)
    for (name, _), at in alike.items():
        things.append(Message("{piece} on {square}", piece=name, square=listing(at)))
    listed = joined("; ", things) or Message("nothing on it")
    if not board.rows:
        return Message("An endless board, with {things}.", things=listed)
    return Message(
        "A board of {columns} by {rows} squares, with {things}.",
        columns=board.columns,
        rows=board.rows,
        things=listed,
    )


def _tile_named(laid: LaidTile) -> Message:
    one, other = laid.squares
    if laid.is_face_down:
        return Message("a face-down tile on {one} and {other}", one=one, other=other)
    tile = tile_name(*laid.numbers)
    return Message("the {tile} on {one} and {other}", tile=tile, one=one, other=other)


def _typed(board: Board[Any]) -> Iterator[str]:
    """Spaced and joined like a diagram, unless there is nothing to join."""
    rows, columns = board.extent
    wholes = [*(laid.squares for laid in board.tiles), *board.shapes]
    joints = {(one, other) for whole in wholes for one in whole for other in whole}
    hidden = {square for laid in board.tiles if laid.is_face_down for square in laid.squares}

    def text(at: Square) -> str:
        under = "?" if at in hidden else board.numbers.get(at, "")
        return f"{under}{board.pieces.get(at, '')}" or "."

    grid = [["", "  ", *(part for column in columns for part in (column_name(column), " "))]]
    for row in rows:
        across, down = [str(row + 1), "  "], ["", "  "]
        for at in rectangle(range(row, row + 1), columns):
            across += [text(at), "|" if (at, (row, at.column + 1)) in joints else " "]
            down += ["-" if (at, (row + 1, at.column)) in joints else "", " "]
        grid += [across, down] if joints and row != rows[-1] else [across]
    return _in_columns(grid)


def _in_columns(grid: Sequence[Sequence[str]], gap: str = "") -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    return (gap.join(map(str.ljust, row, widths)).rstrip() for row in grid)


# Drawn


def _zoomed(at: Square, zoom: float, paint: Callable[..., None], *arguments: Hashable) -> Drawing:
    return drawing(at.column * zoom, at.row * zoom, _paint_zoomed, zoom, paint, *arguments)


def _paint_zoomed(
    canvas: "Canvas", zoom: float, paint: Callable[..., None], *arguments: Hashable
) -> None:
    with canvas.group(scale=zoom):
        paint(canvas, *arguments)


def _tile(laid: LaidTile, zoom: float) -> AnyPiece:
    one, other = laid.squares
    first, second = FACE_DOWN if laid.is_face_down else laid.numbers
    tile = tile_piece(one.column, one.row, first, second, upright=one.column == other.column)
    return tile if zoom == 1 else _zoomed(one, zoom, paint_pieces, (tile._replace(x=0, y=0),))


def _piece(
    piece: Piece, squares: tuple[Square, ...], board: Board[Any], zoom: float
) -> list[Drawing]:
    """One that stands on a number shows its pips, unless it has a look of its own.

    They are drawn apart from it, so that it is the same piece wherever it goes.
    """
    corner = Square(squares[0].row, min(square.column for square in squares))
    is_plain = len(squares) == 1 and type(piece).paint is Piece.paint
    if not is_plain or corner not in board.numbers or isinstance(piece.kind, int):
        return [_zoomed(corner, zoom, _paint_piece, piece, at_top_left(squares))]
    pips = _zoomed(corner, zoom, _paint_number_under, piece, board.numbers[corner])
    return [_zoomed(corner, zoom, _paint_over_number, piece), pips]


def _paint_piece(canvas: "Canvas", piece: Piece, squares: tuple[Square, ...]) -> None:
    """One of our own that is lettered with its kind needs its seat too, for print in grey."""
    piece.paint(canvas, squares)
    if type(piece) is Piece and piece.kind != "":
        _paint_seat(canvas, piece, squares[0].column)


def _paint_over_number(canvas: "Canvas", piece: Piece) -> None:
    # Its own outline might leave some of the tile's pips in sight.
    canvas.circle(0.5, 0.5, 0.425, fill="tile")
    paint_counter(canvas, piece)
    _paint_seat(canvas, piece, 0)


def _paint_number_under(canvas: "Canvas", piece: Piece, number: int) -> None:
    _, ink = piece.colours
    if piece.kind:
        canvas.text(0.5, 0.32, str(piece.kind)[0].upper(), size=0.34, colour=ink)
    paint_pips(canvas, number, ink, *((0.64, 0.45) if piece.kind else (0.5, 0.62)))


def _paint_seat(canvas: "Canvas", piece: Piece, column: int) -> None:
    if piece.seat:
        canvas.circle(column + 0.82, 0.18, 0.15, fill="paper", stroke=piece.colours[0])
        canvas.text(column + 0.82, 0.18, str(piece.seat), size=0.27)


def _paint_squares(
    canvas: "Canvas", frame: Frame, stubs: tuple[float, float], has_edge: bool
) -> None:
    rows, columns, zoom, lettering = frame
    width, height = (len(columns) + stubs[0]) * zoom, (len(rows) + stubs[1]) * zoom
    size = _LABEL * lettering
    for n, column in enumerate(columns):
        canvas.text((n + 0.5) * zoom, -0.27, column_name(column), size=size, colour="muted")
    for n, row in enumerate(rows):
        canvas.text(-0.25, (n + 0.5) * zoom, str(row + 1), size=size, colour="muted")
    canvas.rect(0, 0, width, height, fill="cell")
    xs, ys = ([n * zoom for n in range(len(each) + 1)] for each in (columns, rows))
    rulings = [(not 0 < x < width, (x, 0.0), (x, height)) for x in xs]
    rulings += [(not 0 < y < height, (0.0, y), (width, y)) for y in ys]
    for is_edge, start, end in sorted(rulings):
        if has_edge or not is_edge:
            colour, thickness = ("muted", 0.04) if is_edge else ("cell-edge", 0.02)
            canvas.line([start, end], stroke=colour, line_width=thickness)


def _paint_tint(canvas: "Canvas", colour: str) -> None:
    canvas.rect(0.01, 0.01, 0.98, 0.98, fill=colour, opacity=0.3)


def _paint_outline(
    canvas: "Canvas", places: Sequence[tuple[int, int]], colour: str, width: float, dash: float
) -> None:
    paint = Paint(stroke=colour, width=width * UNITS, dash=dash * UNITS)
    canvas.shapes(paint, [border(places, 2, 14)])


def _paint_cross(canvas: "Canvas") -> None:
    for colour, width in ("paper", 0.17), ("bad", 0.09):
        for stroke in [(0.2, 0.2), (0.8, 0.8)], [(0.8, 0.2), (0.2, 0.8)]:
            canvas.line(stroke, stroke=colour, line_width=width)
