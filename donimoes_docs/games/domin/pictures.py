"""The board in its owners' colours. Each piece also shows its seat, for print without colour."""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from donimoes_docs.diagram.drawing.paths import Box
from donimoes_docs.diagram.drawing.scene import Drawing, Scene, Target, drawing
from donimoes_docs.engine.game.pictures import scene_parts
from donimoes_docs.engine.game.square import Square, all_squares, column_name
from donimoes_docs.games.domin import pieces
from donimoes_docs.games.domin.board import Board
from donimoes_docs.games.domin.pieces import NAMES, POINTS, Piece
from donimoes_docs.games.domin.rules import DominTable, Rules
from donimoes_docs.games.domin.story import piece_on, working
from donimoes_docs.games.domin.symbols import paint_symbol
from donimoes_docs.messages import Message, joined

if TYPE_CHECKING:
    from donimoes_docs.diagram.drawing.canvas import Canvas

# Wide enough for an element's name to be read in print.
_SQUARE = 1.5
# In a terminal: the longest name but `antimatter`, its owner, and a space.
_CELL = 7


def picture(game: Rules, view: DominTable) -> Scene:
    return scene_parts.noted(board_scene(view.board), *_notes(view))


def picture_hand(game: Rules, view: DominTable, seat: int) -> Scene:
    hand = view.hands[seat - 1]
    names = joined(", ", [NAMES[piece] for piece in hand])
    return Scene(
        Box(0, 0, len(hand) * _SQUARE, _SQUARE),
        [_at(Square(0, n), Piece(piece, seat)) for n, piece in enumerate(hand)],
        [Target(piece, Box(n * _SQUARE, 0, _SQUARE, _SQUARE)) for n, piece in enumerate(hand)],
        names,
        [names],
    )


def board_scene(
    board: Board,
    aims: Collection[Square] = (),
    *,
    earlier: Board | None = None,
    refused: Square | None = None,
) -> Scene:
    """`aims` get a dashed ring, and squares that differ from the `earlier` board a solid one."""
    was, placed = (earlier or board).pieces, sorted(board.pieces.items())
    everywhere = all_squares(board.rows, board.columns)
    changed = [square for square in everywhere if board.pieces.get(square) != was.get(square)]
    drawn = [_at(square, piece) for square, piece in placed]
    for ringed, dash in (aims, 0.07), (changed, 0):
        drawn += [drawing(x * _SQUARE, y * _SQUARE, _paint_ring, dash) for y, x in ringed]
    if refused and board.holds(refused):
        drawn.append(scene_parts.cross(refused, _SQUARE))
    things = joined("; ", [piece_on(piece, square) for square, piece in placed])
    alt = Message(
        "A board of {columns} by {rows} squares, with {things}.",
        columns=board.columns,
        rows=board.rows,
        things=things or Message("nothing on it"),
    )
    frame = scene_parts.Frame(board.rows, board.columns, _SQUARE)
    return scene_parts.board(frame, drawn, alt, list(_lines(board)))


def _at(square: Square, piece: Piece) -> Drawing:
    return drawing(square.column * _SQUARE, square.row * _SQUARE, _paint_piece, piece)


def _paint_piece(canvas: "Canvas", piece: Piece) -> None:
    colour, has_symbol = f"seat-{piece.owner}", piece.element in pieces.ELEMENTS
    with canvas.group(scale=_SQUARE):
        canvas.rect(0.09, 0.09, 0.82, 0.82, fill=colour, radius=0.11)
        if has_symbol:
            with canvas.group(0.5, 0.4, scale=0.21):
                paint_symbol(canvas, piece.element, "paper", colour)
        size = 0.165 if len(piece.element) > 7 else 0.24
        canvas.text(
            0.5,
            0.76 if has_symbol else 0.5,
            NAMES[piece.element],
            size=size,
            colour="paper",
            room=0.78,
        )
        canvas.text(0.8, 0.22, str(piece.owner), size=0.22, colour="paper")


def _paint_ring(canvas: "Canvas", dash: float) -> None:
    with canvas.group(scale=_SQUARE):
        canvas.rect(
            0.045, 0.045, 0.91, 0.91, stroke="ink", line_width=0.035, radius=0.15, dash=dash
        )


def _lines(board: Board) -> Iterator[str]:
    columns = range(board.columns)
    yield "    " + "".join(f"{column_name(column):{_CELL}}" for column in columns).rstrip()
    for row in range(board.rows):
        held = [board.pieces.get(Square(row, column)) for column in columns]
        names = [str(piece or ".").replace("antimatter", "anti") for piece in held]
        yield f"{row + 1:2}  " + "".join(f"{name:{_CELL}}" for name in names).rstrip()


def _notes(view: DominTable) -> Iterator[Message]:
    for seat, bank in enumerate(view.banks, 1):
        if bank:
            yield Message("Seat {seat} has {working}.", seat=seat, working=working(view, seat))
    if view.turn is None:
        return
    order = joined(", ", map(view.seat_after, range(len(view.hands))))
    yield Message(
        "Order of play: {seats}. Turns left at most: {turns}.", seats=order, turns=view.turns_left
    )
    if view.skips:
        yield Message("Skips pending: {skips}.", skips=view.skips)
    # What is on the board will react, so it matters as much as what is in the hand.
    in_play = {*view.hand, *(piece.element for piece in view.board.pieces.values())}
    for piece in filter(in_play.__contains__, pieces.WEIGHTS):
        yield Message("{piece}: {reminder}", piece=NAMES[piece], reminder=_reminder(piece))


def _reminder(piece: str) -> Message:
    if piece in _REMINDERS:
        return _REMINDERS[piece]
    if piece == "season":
        seasons = pieces.SEASONS.items()
        return joined("; ", [joined(", ", [NAMES[name], _change(*how)]) for name, how in seasons])
    acts = [_change(old, new) for old, new in pieces.ACTS[piece].items()]
    if pushed := pieces.PUSHES.get(piece):
        acts.append(Message("pushes {element}", element=NAMES[pushed]))
    if piece == "lightning":
        return Message("through metal; {acts}", acts=joined(", ", acts))
    return Message("worth {points}; {acts}", points=POINTS[piece], acts=joined(", ", acts))


def _change(old: str, new: str) -> Message:
    if new == pieces.GONE:
        return Message("removes {element}", element=NAMES[old])
    return Message("{old} to {new}", old=NAMES[old], new=NAMES[new])


_REMINDERS = {
    "xenon": Message("stays as it is for good"),
    "antimatter": Message("removes normal elements, and goes with them"),
    "morph": Message("turns its neighbours into the element you name, yours"),
    "wild": Message("placed as the element you name"),
    "bonus": Message("banks {points}", points=pieces.BONUS),
    "skip": Message("one more seat misses its turn"),
    "reverse": Message("turns the order of play round"),
    "cross": Message(
        "gamble ({gamble}, may pay {winnings}), banish ({banish}), claim ({claim}) or none",
        winnings=pieces.WINNINGS,
        **pieces.PRICES,
    ),
}
