"""Where a domino, a token or a tetromino may go."""

from collections.abc import Iterable, Iterator
from functools import cache

from donimoes_docs.engine.playing.spots import Spot, all_spots, list_spots, neighbours
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.games.tetromino_road.bitboard import (
    EDGE,
    EVERYWHERE,
    SIZE,
    Squares,
    are_joined,
    beside,
    is_on_board,
    spots,
    square,
    squares,
)
from donimoes_docs.games.tetromino_road.board import DARK, LIGHT, SIDES, TOKENS, Board, Laid, Side
from donimoes_docs.games.tetromino_road.moves import Domino, Placement, Tetromino, Token
from donimoes_docs.games.tetromino_road.shapes import fits, piece_for
from donimoes_docs.games.tetromino_road.sums import broken_sums, walled_in
from donimoes_docs.tiles import Tile

TO_WIN = 4


def winner(board: Board) -> Side | None:
    return next((side for side in (DARK, LIGHT) if board.laid_by(side) >= TO_WIN), None)


def place(board: Board, side: Side, move: Placement) -> Board | Refusal:
    if (won := winner(board)) is not None:
        return Refusal(f"the game is over: {SIDES[won]} has laid {TO_WIN} tetrominoes")
    if off := [spot for spot in move.spots if not is_on_board(spot)]:
        return Refusal(f"{off[0]} is off the board, which runs from a1 to h8")
    match move:
        case Domino():
            return _place_domino(board, move)
        case Token():
            return _place_token(board, side, square(move.spot))
        case Tetromino():
            return _lay_tetromino(board, side, move)


def _place_domino(board: Board, move: Domino) -> Board | Refusal:
    one, other = move.spots
    if other not in neighbours(one, SIZE, SIZE):
        return Refusal(f"{one} and {other} are not side by side")
    pair = squares(move.spots)
    if refusal := _no_room(board.items, pair):
        return refusal
    after = board._replace(
        numbers=_numbers_with(board, move),
        dominoes=(*board.dominoes, move.spots),
        covered=board.covered | pair,
    )
    if broken := next(broken_sums(after.numbers, walled_in(after.covered)), None):
        return Refusal(str(broken))
    if not is_one_network(after.covered):
        return Refusal("it would split the squares without dominoes into separate groups")
    return after


def _place_token(board: Board, side: Side, at: Squares) -> Board | Refusal:
    if not board.spare_tokens(side):
        return Refusal(f"all {TOKENS} of {SIDES[side]}'s tokens are on the board")
    if refusal := _no_room(board.items, at):
        return refusal
    dark, light = board.tokens
    return board._replace(tokens=(dark | at, light) if side == DARK else (dark, light | at))


def _lay_tetromino(board: Board, side: Side, move: Tetromino) -> Board | Refusal:
    shape = squares(move.spots)
    if len(move.spots) != 4 or shape.bit_count() != 4:
        return Refusal("a tetromino covers four different squares")
    piece = piece_for(shape, side)
    if piece is None:
        return Refusal(f"{list_spots(move.spots)} are not joined side to side")
    if bare := shape & ~footing(board):
        return Refusal(f"there is no marker or token on {list_spots(spots(bare))}")
    if not shape & board.tokens[side]:
        return Refusal(f"the tetromino covers none of {SIDES[side]}'s tokens")
    if piece not in board.supply:
        return Refusal(f"for {SIDES[side]} that shape is the {piece}, which is not in the supply")
    return board._replace(
        markers=board.markers & ~shape,
        tokens=board.without_tokens(shape),
        tetrominoes=(*board.tetrominoes, Laid(side, piece, shape)),
        paved=board.paved | shape,
        supply=board.supply.replace(piece, ""),
    )


def _no_room(items: Squares, wanted: Squares) -> Refusal | None:
    if wanted & items:
        return Refusal(f"{spots(wanted & items)[0]} is not empty")
    if not wanted & _landings(items):
        return Refusal("it would touch neither the edge of the board nor anything on it")
    return None


def _landings(items: Squares) -> Squares:
    """The empty squares that touch the edge or an item."""
    return (EDGE | beside(items)) & ~items


def _numbers_with(board: Board, move: Domino) -> dict[Spot, int]:
    return {**board.numbers, move.spots[0]: move.numbers[0], move.spots[1]: move.numbers[1]}


def footing(board: Board) -> Squares:
    """The squares that a tetromino may cover."""
    return board.markers | board.tokens[DARK] | board.tokens[LIGHT]


def is_one_network(covered: Squares) -> bool:
    return are_joined(EVERYWHERE ^ covered, EVERYWHERE ^ covered)


@cache
def _pairs() -> list[tuple[Squares, tuple[Spot, Spot]]]:
    return [
        (square(one) | square(other), (one, other))
        for one in all_spots(SIZE, SIZE)
        for other in neighbours(one, SIZE, SIZE)
        if one < other
    ]


def legal_dominoes(board: Board, hand: Iterable[Tile]) -> Iterator[Domino]:
    """What `place` accepts. The tests that need no numbers are made once for each pair."""
    turnings = dict.fromkeys(n for low, high in hand for n in ((low, high), (high, low)))
    items = board.items
    landings, walled = _landings(items), walled_in(board.covered)
    for pair, at in _pairs() if turnings else ():
        if pair & landings and not pair & items and is_one_network(board.covered | pair):
            newly_walled = walled_in(board.covered | pair) & ~walled
            for numbers in turnings:
                move = Domino(numbers, at)
                if not (
                    newly_walled and any(broken_sums(_numbers_with(board, move), newly_walled))
                ):
                    yield move


def legal_tokens(board: Board, side: Side) -> list[Token]:
    return [Token(s) for s in spots(_landings(board.items))] if board.spare_tokens(side) else []


def legal_tetrominoes(board: Board, side: Side, over: Squares = EVERYWHERE) -> list[Tetromino]:
    """With `over`, only those that cover one of the side's tokens there."""
    return [
        Tetromino(tuple(spots(shape)))
        for _, shape in fits(footing(board), board.supply, side)
        if shape & board.tokens[side] & over
    ]
