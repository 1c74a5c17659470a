"""What a seat sees, which is everything, and how a terminal shows it."""

from collections.abc import Iterator
from dataclasses import dataclass

from donimoes_docs.engine.playing.spots import Spot, column_name
from donimoes_docs.games.domin.board import Board
from donimoes_docs.games.domin.pieces import (
    ACTS,
    BONUS,
    POINTS,
    PRICES,
    PUSHES,
    SEASONS,
    WEIGHTS,
    WINNINGS,
)
from donimoes_docs.games.domin.rules import Table

# The longest name but `antimatter`, its owner, and a space.
_CELL = 7


@dataclass(frozen=True)
class View:
    seat: int
    table: Table
    hands: tuple[tuple[str, ...], ...]
    turns_left: int


def show(view: View) -> str:
    table = view.table
    lines = [*_board_lines(table.board), ""]
    for seat, hand in enumerate(view.hands, 1):
        working = table.working(seat)
        you = " (you)" if seat == view.seat else ""
        lines.append(f"Seat {seat}{you}: {table.score(seat)} ({working}); holds {', '.join(hand)}")
    order = " ".join(str(table.seat_after(places)) for places in range(table.players))
    skips = f" Skips pending: {table.skips}." if table.skips else ""
    lines += [f"Order of play: {order}.{skips} Turns left at most: {view.turns_left}.", ""]
    # What is on the board will react, so it matters as much as what is in the hand.
    placed = {piece.element for piece in table.board.pieces.values()}
    in_play = [piece for piece in WEIGHTS if piece in placed or piece in view.hands[view.seat - 1]]
    return "\n".join([*lines, *(f"  {piece}: {_reminder(piece)}" for piece in in_play)])


def _board_lines(board: Board) -> Iterator[str]:
    columns = range(board.columns)
    yield "    " + "".join(f"{column_name(column):{_CELL}}" for column in columns).rstrip()
    for row in range(board.rows):
        pieces = [board.pieces.get(Spot(row, column)) for column in columns]
        names = [str(piece or ".").replace("antimatter", "anti") for piece in pieces]
        yield f"{row + 1:2}  " + "".join(f"{name:{_CELL}}" for name in names).rstrip()


def _reminder(piece: str) -> str:
    if piece == "season":
        return "; ".join(f"{name}, {_change(*change)}" for name, change in SEASONS.items())
    if piece not in (*POINTS, "lightning"):
        return _REMINDERS[piece]
    acts = [_change(old, new) for old, new in ACTS[piece].items()]
    acts += [f"pushes {PUSHES[piece]}"] if piece in PUSHES else []
    return f"{f'worth {POINTS[piece]}' if piece in POINTS else 'through metal'}; {', '.join(acts)}"


def _change(old: str, new: str) -> str:
    return f"{old} to {new}" if new else f"removes {old}"


_REMINDERS = {
    "xenon": "stays as it is for good",
    "antimatter": "removes normal elements, and goes with them",
    "morph": "turns its neighbours into the element you name, yours",
    "wild": "placed as the element you name",
    "bonus": f"banks {BONUS}",
    "skip": "one more seat misses its turn",
    "reverse": "turns the order of play round",
    "cross": (
        f"gamble ({PRICES['gamble']}, may pay {WINNINGS}), banish ({PRICES['banish']}), "
        f"claim ({PRICES['claim']}) or none"
    ),
}
