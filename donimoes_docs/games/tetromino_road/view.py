"""What one side may see, and how a terminal shows it."""

from collections.abc import Iterator
from dataclasses import dataclass

from donimoes_docs.diagnostics import counted
from donimoes_docs.engine.playing.spots import Spot, column_name, list_spots
from donimoes_docs.games.tetromino_road import roads
from donimoes_docs.games.tetromino_road.bitboard import SIZE, spots, square
from donimoes_docs.games.tetromino_road.board import DARK, LIGHT, SIDES, Board, Side
from donimoes_docs.games.tetromino_road.rules import TO_WIN
from donimoes_docs.games.tetromino_road.shapes import outline
from donimoes_docs.games.tetromino_road.turn import Turn
from donimoes_docs.messages import listing
from donimoes_docs.tiles import Tile


@dataclass(frozen=True)
class View:
    """`turn` is None once the game is over."""

    side: Side
    board: Board
    turn: Turn | None
    hand: tuple[Tile, ...]
    hand_sizes: tuple[int, ...]
    boneyard: int


def show(view: View) -> str:
    letters = " ".join(map(column_name, range(SIZE)))
    rows = [
        f"{' ' if index % 2 else index // 2 + 1}  {line}"
        for index, line in enumerate(board_lines(view.board))
    ]
    notes = [*_notes(view), *[""] * len(rows)]
    table = [f"{row:{2 * SIZE + 6}}{note}".rstrip() for row, note in zip(rows, notes, strict=False)]
    hand = " ".join(map(str, sorted(view.hand))) or "none"
    lines = [f"   {letters}", *table, "", f"You are {SIDES[view.side]}. Your dominoes: {hand}"]
    return "\n".join([*lines, *_prompt(view)])


def board_lines(board: Board) -> list[str]:
    """The board as an example block writes it."""
    grid = [[" "] * (2 * SIZE - 1) for _ in range(2 * SIZE - 1)]
    for row in range(SIZE):
        grid[2 * row][::2] = (_letter(board, Spot(row, column)) for column in range(SIZE))
    for piece in *board.dominoes, *(spots(laid.squares) for laid in board.tetrominoes):
        for row, column in piece:
            if (row, column + 1) in piece:
                grid[2 * row][2 * column + 1] = "|"
            if (row + 1, column) in piece:
                grid[2 * row + 1][2 * column] = "-"
    return ["".join(line).rstrip() for line in grid]


def _letter(board: Board, spot: Spot) -> str:
    at = square(spot)
    if spot in board.numbers:
        return str(board.numbers[spot])
    if (owner := board.token_owner(at)) is not None:
        return SIDES[owner][0]
    for laid in board.tetrominoes:
        if laid.squares & at:
            return SIDES[laid.side][0].upper()
    return "#" if board.markers & at else "."


def _notes(view: View) -> Iterator[str]:
    board = view.board
    for side in DARK, LIGHT:
        yield f"Seat {side + 1}, {SIDES[side]}: {board.laid_by(side)} of {TO_WIN} tetrominoes laid"
        tokens = counted(board.spare_tokens(side), "token")
        yield f"  holds {tokens} and {counted(view.hand_sizes[side], 'domino', 'dominoes')}"
    yield f"Boneyard: {view.boneyard}"
    yield ""
    yield f"Supply, {SIDES[view.side]} side up:"
    shapes = [outline(piece, view.side) for piece in board.supply]
    yield "".join(f"{piece:6}" for piece in board.supply)
    for row in range(3):
        yield "".join("#" if (row, c) in shape else " " for shape in shapes for c in range(6))
    yield ""
    yield ". empty   # road marker"
    yield "d l tokens   D L tetrominoes"


def _prompt(view: View) -> Iterator[str]:
    turn = view.turn
    if turn is None:
        return
    if turn.threatened:
        yield f"The token on {turn.threatened} is forced: its owner lays over it or passes."
        return
    if now := roads.forced(view.board):
        yield f"Forced: {list_spots(spots(now))}. `mark` one square, or `end` marks them all."
    if turn.side == view.side:
        left = ["a domino"] * (not turn.placed_domino)
        left += ["a token"] * (not turn.placed_token and view.board.spare_tokens(view.side) > 0)
        yield f"Still open to you this turn: {listing([*left, 'tetrominoes'])}; then `end`."
