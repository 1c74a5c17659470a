"""Which open squares are forced to be road, and why."""

from typing import Literal, NamedTuple

from donimoes_docs.engine.playing.spots import Spot
from donimoes_docs.games.tetromino_road.bitboard import (
    EVERYWHERE,
    Squares,
    are_joined,
    beside,
    each,
    first_parted,
    narrows,
    spots,
    square,
)
from donimoes_docs.games.tetromino_road.board import HIGHEST, Board
from donimoes_docs.games.tetromino_road.sums import Sum, sum_at, walled_in

Cause = Literal["sum", "clash", "isolation", "bottleneck"]


class Road(NamedTuple):
    spot: Spot
    cause: Cause
    why: str


def forced(board: Board) -> Squares:
    """The squares forced as the board stands, before any of them is marked."""
    return _unfillable(board) | _isolated(board) | _bottlenecks(board)


def mark(board: Board, roads: Squares) -> Board:
    """Any token on those squares goes back to its owner."""
    return board._replace(markers=board.markers | roads, tokens=board.without_tokens(roads))


def mark_all(board: Board) -> tuple[Board, list[Road]]:
    """Mark until nothing is forced. Each road comes after any that it is a knock-on of."""
    roads = []
    while now := forced(board):
        roads += [explain(board, spot) for spot in spots(now)]
        board = mark(board, now)
    return board, roads


def _last_chances(board: Board, gap: Squares) -> list[Sum]:
    """The sums of the numbers whose only neighbour that is not a number is `gap`."""
    waiting = walled_in(board.covered | gap) & beside(gap)
    return [sum_at(spot, board.numbers) for spot in spots(waiting)]


def _unfillable(board: Board) -> Squares:
    found = 0
    for gap in each(board.open & beside(board.covered)):
        needs = {waiting.lack for waiting in _last_chances(board, gap)}
        if len(needs) > 1 or not all(0 <= need <= HIGHEST for need in needs):
            found |= gap
    return found


def _isolated(board: Board) -> Squares:
    return board.open & ~beside(board.open)


def _bottlenecks(board: Board) -> Squares:
    free = EVERYWHERE ^ board.covered
    return sum(
        gap for gap in each(board.open & narrows(free)) if not are_joined(board.roads, free ^ gap)
    )


def explain(board: Board, spot: Spot) -> Road:
    """The first rule that forces a square, which must be one of `forced`."""
    gap = square(spot)
    waiting = _last_chances(board, gap)
    if hopeless := next((s for s in waiting if not 0 <= s.lack <= HIGHEST), None):
        return Road(spot, "sum", f"{_need(board, hopeless)}, and no domino has one")
    if rival := next((s for s in waiting if s.lack != waiting[0].lack), None):
        return Road(spot, "clash", f"{_need(board, waiting[0])}, but {_need(board, rival)}")
    if gap & _isolated(board):
        return Road(spot, "isolation", "it has no open neighbour, so no domino fits")
    start, end = first_parted(board.roads, EVERYWHERE ^ board.covered ^ gap)
    return Road(spot, "bottleneck", f"every path between the roads on {start} and {end} crosses it")


def _need(board: Board, waiting: Sum) -> str:
    working = " − ".join(map(str, [waiting.total, *waiting.terms]))
    lack = str(waiting.lack).replace("-", "−")
    return f"the {board.numbers[waiting.spot]} on {waiting.spot} needs {working} = {lack} there"


def why_not(board: Board, spot: Spot) -> str:
    """What spares a square that marking has left alone."""
    at = square(spot)
    if at & board.covered:
        return "a domino covers it"
    if at & board.roads:
        return "it is road already"
    waiting = _last_chances(board, at)
    sums = f"a {waiting[0].lack} there would meet every sum" if waiting else "no sum depends on it"
    return f"{sums}, it has an open neighbour, and no two roads need it to join them"
