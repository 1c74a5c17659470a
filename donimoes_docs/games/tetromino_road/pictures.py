"""The board and the supply, drawn and typed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from donimoes_docs.diagram.drawing.paths import Box
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.diagram.drawing.scene import AnyPiece, Drawing, Scene, drawing, overlaid
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.pictures import scene_parts
from donimoes_docs.engine.game.pictures.scene_parts import Frame
from donimoes_docs.engine.game.square import Square, column_name, list_squares, neighbours
from donimoes_docs.games.tetromino_road.bitboard import SIZE, is_on_board, spots, square, squares
from donimoes_docs.games.tetromino_road.board import DARK, LIGHT, SIDES, Board, Side, opponent
from donimoes_docs.games.tetromino_road.notation import kind_of, numbers_of, spots_of
from donimoes_docs.games.tetromino_road.rules import RoadTable, Rules, forced
from donimoes_docs.games.tetromino_road.shapes import outline
from donimoes_docs.games.tetromino_road.story import describe, player, threat
from donimoes_docs.messages import Message, joined, listing, plural
from donimoes_docs.tiles import tile_name

if TYPE_CHECKING:
    from donimoes_docs.diagram.drawing.canvas import Canvas

# Two boards of this width fit side by side on a page.
_WIDTH = 6
_FEWEST_ROWS, _FEWEST_COLUMNS = 3, 6
_SUPPLY_SQUARE, _COLUMN_SQUARE = 0.52, 0.38
_FILLS = ("black", "white")


def picture(game: Rules, view: RoadTable) -> Scene:
    side = view.side if view.turn else DARK
    supply = scene_parts.titled(supply_scene(view.board.supply, side), supply_title(side))
    # In a column beside the board, the supply leaves a phone more room for the squares.
    column = Box(SIZE + _COLUMN_SQUARE, 0, 4 * _COLUMN_SQUARE, SIZE)
    beside = replace(supply, box=column, pieces=[*_piled(view.board.supply, side, column)])
    scene = overlaid([board_scene(view.board, Frame(SIZE, SIZE)), beside])
    return scene_parts.noted(scene, scene_parts.boneyard_note(view), *_notes(view))


def _piled(supply: str, side: Side, column: Box) -> Iterator[Drawing]:
    top = column.top
    for piece in supply:
        shape = tuple(outline(piece, side))
        rows, columns = (max(each) + 1 for each in zip(*shape, strict=True))
        left = column.left + (column.width - columns * _COLUMN_SQUARE) / 2
        yield drawing(left, top, _paint_tetromino, shape, piece, side, _COLUMN_SQUARE)
        top += (rows + 1) * _COLUMN_SQUARE


def _notes(view: RoadTable) -> Iterator[Message]:
    for side in DARK, LIGHT:
        spare = view.board.spare_tokens(side)
        yield plural(
            "{who} holds {count} token.", "{who} holds {count} tokens.", spare, who=player(side)
        )
    if view.threatened:
        yield threat(view.threatened)
    elif view.turn:
        if now := spots(forced(view.board)):
            yield Message(
                "Forced: {squares}. `mark` one square, or `end` marks them all.",
                squares=list_squares(now),
            )
        has_token = "token" not in view.placed and view.board.spare_tokens(view.side) > 0
        left = [Message("a domino")] * ("domino" not in view.placed)
        left += [*[Message("a token")] * has_token, Message("tetrominoes")]
        yield Message("Still open this turn: {pieces}; then `end`.", pieces=listing(left))


def corner_picture(
    framed: Board,
    board: Board,
    move: Move | None = None,
    new_roads: Sequence[Square] = (),
    *,
    is_refused: bool = False,
) -> Picture:
    """As much of the board as `framed` and the move use, and one more row and column.

    The `move` is ringed, and `new_roads` are numbered. A refused move is not on `board`.
    """
    used = [*spots(framed.items), *filter(is_on_board, spots_of(move) if move else ())]
    rows = max([_FEWEST_ROWS, *(spot.row + 2 for spot in used)])
    columns = max([_FEWEST_COLUMNS, *(spot.column + 2 for spot in used)])
    rows, columns = (SIZE if count >= SIZE - 1 else count for count in (rows, columns))
    scale = _WIDTH / (columns + (columns < SIZE) / 2)
    scene = board_scene(
        board, Frame(rows, columns, 1, rows < SIZE, columns < SIZE, 1 / scale), new_roads
    )
    if move and is_refused:
        alt = Message("Not allowed: {reason}.", reason=describe(move))
        scene = overlaid([scene, Scene(pieces=_refused(board, move), alt=alt)])
    elif move:
        alt = Message("Just placed: {piece}.", piece=describe(move))
        scene = overlaid([scene, Scene(pieces=[_ring(spots_of(move), "accent")], alt=alt)])
    return scene.picture(scale)


def board_scene(board: Board, frame: Frame, new_roads: Sequence[Square] = ()) -> Scene:
    pieces: list[AnyPiece] = []
    things = []
    for one, other in board.dominoes:
        halves = board.numbers[one], board.numbers[other]
        pieces.append(
            scene_parts.tile_piece(one.column, one.row, *halves, one.column == other.column)
        )
        things.append(describe(Move(tile_name(*halves), one, other)))
    for spot in (markers := spots(board.markers)):
        number = new_roads.index(spot) + 1 if spot in new_roads else 0
        pieces.append(drawing(spot.column, spot.row, _paint_marker, number))
    things += (
        [Message("road marked on {squares}", squares=list_squares(markers))] if markers else []
    )
    for side in DARK, LIGHT:
        for spot in spots(board.tokens[side]):
            pieces.append(drawing(spot.column, spot.row, _paint_token, side))
            things.append(Message("a {side} token on {square}", side=SIDES[side], square=spot))
    for side, piece, shape in board.tetrominoes:
        pieces.append(drawing(0, 0, _paint_tetromino, tuple(spots(shape)), piece, side, 1))
        at = list_squares(spots(shape))
        things.append(
            Message("{side}'s {piece} on {squares}", side=SIDES[side], piece=piece, squares=at)
        )
    listed = joined("; ", things) or Message("nothing on it")
    alt = Message("An 8 by 8 board with {things}.", things=listed)
    rows = [f"{' ' if n % 2 else n // 2 + 1}  {line}" for n, line in enumerate(board_lines(board))]
    head = "   " + " ".join(map(column_name, range(SIZE)))
    key = Message(". empty   # road marker   d l tokens   D L tetrominoes")
    return scene_parts.board(frame, pieces, alt, [head, *rows, "", key])


def supply_title(side: Side) -> Message:
    return Message("The supply to choose from, {side} side up", side=SIDES[side])


def supply_scene(supply: str, side: Side) -> Scene:
    shapes, pieces, left = [tuple(outline(piece, side)) for piece in supply], [], 0.0
    for piece, shape in zip(supply, shapes, strict=True):
        pieces.append(drawing(left, 0, _paint_tetromino, shape, piece, side, _SUPPLY_SQUARE))
        left += (max(spot.column for spot in shape) + 2) * _SUPPLY_SQUARE
    rows = [
        "".join("#" if (row, c) in shape else " " for shape in shapes for c in range(6)).rstrip()
        for row in range(3)
    ]
    return Scene(
        Box(0, 0, max(0, left - _SUPPLY_SQUARE), 3 * _SUPPLY_SQUARE),
        pieces,
        alt=Message(
            "The tetrominoes {pieces}, {side} side up.", pieces=listing(supply), side=SIDES[side]
        ),
        lines=["     ".join(supply), *rows],
    )


def board_lines(board: Board) -> list[str]:
    """The board as an example block writes it."""
    grid = [[" "] * (2 * SIZE - 1) for _ in range(2 * SIZE - 1)]
    for row in range(SIZE):
        grid[2 * row][::2] = (_letter(board, Square(row, column)) for column in range(SIZE))
    for piece in *board.dominoes, *(spots(laid.squares) for laid in board.tetrominoes):
        for row, column in piece:
            if (row, column + 1) in piece:
                grid[2 * row][2 * column + 1] = "|"
            if (row + 1, column) in piece:
                grid[2 * row + 1][2 * column] = "-"
    return ["".join(line).rstrip() for line in grid]


def _letter(board: Board, spot: Square) -> str:
    at = square(spot)
    if spot in board.numbers:
        return str(board.numbers[spot])
    if (owner := board.token_owner(at)) is not None:
        return SIDES[owner][0]
    for laid in board.tetrominoes:
        if laid.squares & at:
            return SIDES[laid.side][0].upper()
    return "#" if board.markers & at else "."


def _ring(shape: Sequence[Square], colour: str) -> Drawing:
    return drawing(0, 0, _paint_ring, tuple(shape), colour)


def _refused(board: Board, move: Move) -> list[AnyPiece]:
    """A domino is shown where it would lie, since its numbers may be what is wrong."""
    shape = [spot for spot in dict.fromkeys(spots_of(move)) if is_on_board(spot)]
    if kind_of(move) == "domino" and len(shape) == 2 and not squares(shape) & board.items:
        one, other = shape
        if other in neighbours(one, SIZE, SIZE):
            upright = one.column == other.column
            tile = scene_parts.tile_piece(one.column, one.row, *numbers_of(move), upright)
            return [tile, _ring(shape, "bad")]
    return [_ring([at], "bad") if move[0] == "tetromino" else scene_parts.cross(at) for at in shape]


def _paint_token(canvas: "Canvas", side: Side) -> None:
    canvas.circle(0.5, 0.5, 0.32, fill=_FILLS[side], stroke="edge", line_width=0.06)


def _paint_marker(canvas: "Canvas", number: int) -> None:
    """A new one shows its `number` in the list of causes."""
    fill = "orange" if number else "pale-orange"
    canvas.rect(0.12, 0.12, 0.76, 0.76, fill=fill, stroke="orange", line_width=0.05, radius=0.1)
    if number:
        canvas.text(0.5, 0.5, str(number), size=0.62, colour="paper")
    else:
        canvas.polygon([(0.5, 0.32), (0.68, 0.5), (0.5, 0.68), (0.32, 0.5)], fill="orange")


def _paint_tetromino(
    canvas: "Canvas", shape: Sequence[Square], piece: str, side: Side, scale: float
) -> None:
    y, x = max(shape, key=lambda at: sum(near in shape for near in neighbours(at, SIZE, SIZE)))
    middle = 1 if piece == "O" else 0.5
    with canvas.group(scale=scale):
        canvas.polygon(_border(shape, 0.1), fill=_FILLS[side], stroke="edge", line_width=0.06)
        canvas.text(x + middle, y + middle, piece, size=0.7, colour=_FILLS[opponent(side)])


def _paint_ring(canvas: "Canvas", shape: Sequence[Square], colour: str) -> None:
    canvas.polygon(_border(shape, 0), stroke=colour, line_width=0.12)


def _border(shape: Sequence[Square], inset: float) -> list[tuple[float, float]]:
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
