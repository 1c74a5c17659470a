"""A move's whole effect on the table: the board, the banks and the order of play."""

from dataclasses import dataclass, replace

from donimoes_docs.engine.playing.seats import with_seat
from donimoes_docs.engine.playing.spots import Spot
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.games.domin.board import Board, Step
from donimoes_docs.games.domin.moves import Move
from donimoes_docs.games.domin.pieces import (
    BONUS,
    GONE,
    NAMING_PIECES,
    ORDER_PIECES,
    POINTS,
    PRICES,
    SEASONS,
    WINNINGS,
    Piece,
)
from donimoes_docs.games.domin.reactions import placing

FEWEST_PLAYERS, MOST_PLAYERS = 2, 6


@dataclass(frozen=True)
class Table:
    """Everything but the hands. `skips` seats will miss their turn once `seat` has placed."""

    board: Board
    banks: tuple[int, ...]
    seat: int = 1
    direction: int = 1
    skips: int = 0

    @property
    def players(self) -> int:
        return len(self.banks)

    def score(self, seat: int) -> int:
        return self.board.points(seat) + self.banks[seat - 1]

    def working(self, seat: int) -> str:
        return f"{self.board.points(seat)} on the board and {self.banks[seat - 1]} in the bank"

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self.score(seat) for seat in range(1, self.players + 1))

    def seat_after(self, places: int) -> int:
        return (self.seat - 1 + self.direction * places) % self.players + 1


def refusal(table: Table, move: Move) -> Refusal | None:
    """The rule that the move breaks, whatever is in the mover's hand."""
    board, spot = table.board, move.spot
    if move.piece in ORDER_PIECES and table.players == 2:
        return Refusal(f"{move.piece} needs three or more seats")
    if move.piece in NAMING_PIECES and move.choice not in POINTS:
        return Refusal(f"a {move.piece} must name a normal element, and {move.choice} is not one")
    if spot and not board.holds(spot):
        last = Spot(board.rows - 1, board.columns - 1)
        return Refusal(f"{spot} is off the board, which runs from a1 to {last}")
    if spot and move.is_placement and spot in board.pieces:
        return Refusal(f"{spot} already holds {board.pieces[spot].element}")
    if move.piece == "cross":
        if spot and not (spot in board.pieces and board.pieces[spot].element in POINTS):
            found = f"holds {board.pieces[spot].element}" if spot in board.pieces else "is empty"
            return Refusal(f"{move.choice} needs a normal element, and {spot} {found}")
        price, score = PRICES[move.choice], table.score(table.seat)
        if price and score < price:
            return Refusal(f"{move.choice} costs {price}, and seat {table.seat}'s score is {score}")
    return None


def changes(table: Table, move: Move) -> list[Step]:
    """What a legal move does to the board."""
    board, (piece, choice, spot) = table.board, move
    if piece == "season":
        old, new = SEASONS[choice]
        return [
            Step("season", at, was, None if new == GONE else Piece(new, was.owner), choice)
            for at, was in sorted(board.pieces.items())
            if was.element == old
        ]
    if spot is None:
        return []
    if piece == "cross":
        was = board.pieces[spot]
        now = Piece(was.element, table.seat) if choice == "claim" else None
        return [Step("spell", spot, was, now, choice)]
    return placing(board, spot, Piece(choice if piece == "wild" else piece, table.seat), choice)


def banked(move: Move, lucky: bool) -> int:
    """What a move adds to the mover's bank. `lucky` is a gamble's toss."""
    if move.piece == "cross":
        return WINNINGS * (lucky and move.choice == "gamble") - PRICES[move.choice]
    return BONUS if move.piece == "bonus" else 0


def play(table: Table, move: Move, lucky: bool = False) -> tuple[Table, list[Step]] | Refusal:
    if refused := refusal(table, move):
        return refused
    steps = changes(table, move)
    banks = with_seat(table.banks, table.seat, table.banks[table.seat - 1] + banked(move, lucky))
    after = replace(table, board=table.board.after(steps), banks=banks)
    if move.is_placement:
        after = replace(after, seat=table.seat_after(1 + table.skips), skips=0)
    elif move.piece == "skip":
        after = replace(after, skips=table.skips + 1)
    elif move.piece == "reverse":
        after = replace(after, direction=-table.direction)
    return after, steps
