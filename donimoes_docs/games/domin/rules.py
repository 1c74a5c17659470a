"""The rules of Domin, whose designer is unknown.

The chapter's tables are in `pieces.py`, and what follows a placing is in `reactions.py`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from donimoes_docs.engine.game.dealer import Dealer
from donimoes_docs.engine.game.game import Game, Option
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.seats import with_seat
from donimoes_docs.engine.game.square import MOST_COLUMNS, Square, all_squares
from donimoes_docs.engine.game.table import Pile, Table
from donimoes_docs.engine.refusal import Refusal, Typo
from donimoes_docs.games.domin import notation, pieces
from donimoes_docs.games.domin.board import Board, Step
from donimoes_docs.games.domin.pieces import GONE, NAMES, PLACED, POINTS, PRICES, Piece
from donimoes_docs.games.domin.reactions import placing
from donimoes_docs.messages import Message, in_context

PLAYERS = range(2, 7)
TURNS_A_SQUARE = 4
GAMBLE = Move("cross", "gamble")


@dataclass(frozen=True)
class DominTable(Table[str]):
    """`points` are the board's plus the `banks`. `skips` seats will miss their turn once this one
    has placed. `history` is each move made, with what it did to the board.
    """

    board: Board
    banks: tuple[int, ...]
    tosses: Pile[str]
    turns_left: int
    direction: int = 1
    skips: int = 0
    history: tuple[tuple[Move, tuple[Step, ...]], ...] = ()

    @property
    def steps(self) -> tuple[Step, ...]:
        """Those of the last move."""
        return self.history[-1][1]

    @property
    def next_seat(self) -> int:
        return self.seat_after(1 + self.skips)

    def seat_after(self, places: int) -> int:
        return (self.seat - 1 + self.direction * places) % len(self.hands) + 1


class Rules(Game[DominTable]):
    LABELS: ClassVar = {
        **pieces.NAMES,
        "size": in_context("Domin", "board"),
        "hand": in_context("Domin", "hand"),
        "none": in_context("Domin", "no spell"),
    }
    players = Option(2, Message("How many seats."), PLAYERS)
    size = Option(8, Message("Squares along each side of the board."), range(2, MOST_COLUMNS + 1))
    hand = Option(3, Message("Pieces in each hand."), range(1, 11))

    def deal(self, dealer: Dealer[DominTable]) -> DominTable:
        bag = [kind for kind in pieces.WEIGHTS if self._is_used(kind)]
        weights, turns = [pieces.WEIGHTS[kind] for kind in bag], TURNS_A_SQUARE * self.size**2
        # Nine pieces in ten end a turn, so the odds that a game draws all these are under 1 in
        # 10**50. Even then it would only end. Each of them could be a cross, and need a toss.
        supply = self.players * self.hand + 2 * turns + 100
        hands, boneyard = dealer.deal(bag, self.hand, weights=weights, supply=supply)
        tosses = dealer.tosses("tosses", pieces.TOSSES, supply)
        board, zeros = Board(self.size, self.size, {}), (0,) * self.players
        return DominTable(hands, boneyard, dealer.first(), zeros, board, zeros, tosses, turns)

    def view(self, table: DominTable, seat: int) -> DominTable:
        """Hands are face up. Nobody sees the bag, or how the coin will fall."""
        face_up = table.showing(*range(1, self.players + 1))
        return face_up.but(tosses=Pile(("?",) * len(table.tosses)))

    def parse(self, text: str) -> Move | Refusal:
        return notation.parse(text)

    def moves(self, table: DominTable) -> Sequence[Move]:
        empty, taken, moves = table.board.empty_squares, sorted(table.board.pieces), []
        for piece in dict.fromkeys(table.hand):
            for words in [Move(piece, name) for name in pieces.choices(piece)] or [Move(piece)]:
                aimed = _at_each_square(words, table.board.rows, table.board.columns)
                if piece in PLACED:
                    moves += [aimed[square] for square in empty]
                    continue
                is_aimed = words[-1] in pieces.AIMED_SPELLS
                tried = [aimed[square] for square in taken] if is_aimed else [words]
                moves += [move for move in tried if not self._why_not(table, move)]
        return moves

    def play(self, table: DominTable, move: Move) -> DominTable | Refusal:
        piece = str(move[0])
        after = table.without(piece)
        if isinstance(after, Refusal):
            reason = Message("you hold no {piece}", piece=NAMES[piece])
            return Refusal(reason) if any(piece in hand for hand in table.hands) else Typo(reason)
        if (square := parts_of(move)[2]) and not table.board.holds(square):
            last = Square(table.board.rows - 1, table.board.columns - 1)
            return Typo(
                Message(
                    "{square} is off the board, which runs from a1 to {last}",
                    square=square,
                    last=last,
                )
            )
        if broken := self._why_not(table, move):
            return Refusal(broken)
        after = _with_effects(after.drawing() if after.boneyard else after, move)
        if piece in PLACED:
            after = after.but(turn=table.next_seat, skips=0, turns_left=table.turns_left - 1)
            if after.board.is_full or not after.turns_left:
                return after.ended()
        elif piece == "skip":
            after = after.but(skips=table.skips + 1)
        elif piece == "reverse":
            after = after.but(direction=-table.direction)
        return after if after.hand else after.ended()

    def _is_used(self, piece: str) -> bool:
        return self.players > 2 or piece not in pieces.ORDER_PIECES

    def _why_not(self, table: DominTable, move: Move) -> Message | None:
        board, (piece, choice, square) = table.board, parts_of(move)
        found = board.pieces[square].element if square and square in board.pieces else None
        if not self._is_used(piece):
            return Message("{piece} needs three or more seats", piece=NAMES[piece])
        if piece in pieces.NAMING_PIECES and choice not in POINTS:
            return Message(
                "a {piece} must name a normal element, and {choice} is not one",
                piece=NAMES[piece],
                choice=NAMES[choice],
            )
        if found and piece in PLACED:
            return Message("{square} already holds {piece}", square=square, piece=NAMES[found])
        if piece != "cross" or choice == "none":
            return None
        spell, price, score = NAMES[choice], PRICES[choice], table.points[table.seat - 1]
        if square and not found:
            return Message(
                "{spell} needs a normal element, and {square} is empty", spell=spell, square=square
            )
        if found and found not in POINTS:
            return Message(
                "{spell} needs a normal element, and {square} holds {piece}",
                spell=spell,
                square=square,
                piece=NAMES[found],
            )
        if score < price:
            return Message(
                "{spell} costs {price}, and seat {seat}'s score is {score}",
                spell=spell,
                price=price,
                seat=table.seat,
                score=score,
            )
        return None


@lru_cache
def _at_each_square(words: Move, rows: int, columns: int) -> dict[Square, Move]:
    return {square: Move(*words, square) for square in all_squares(rows, columns)}


def parts_of(move: Move) -> tuple[str, str, Square | None]:
    """The piece, what its player names, and the square."""
    choice, last = move[1] if len(move) > 1 else "", move[-1]
    return (
        str(move[0]),
        choice if isinstance(choice, str) else "",
        last if isinstance(last, Square) else None,
    )


def _with_effects(table: DominTable, move: Move) -> DominTable:
    steps, tosses = tuple(changes(table, move)), table.tosses
    bank = table.banks[table.seat - 1] + banked(move)
    if move == GAMBLE:
        toss, tosses = tosses.draw()
        bank += pieces.WINNINGS if toss == "won" else 0
    board, banks = table.board.after(steps), with_seat(table.banks, table.seat, bank)
    points, history = board.scores(banks), (*table.history, (move, steps))
    return table.but(board=board, banks=banks, points=points, tosses=tosses, history=history)


def changes(table: DominTable, move: Move) -> list[Step]:
    """What a legal move does to the board."""
    board, (piece, choice, square) = table.board, parts_of(move)
    if piece == "season":
        old, new = pieces.SEASONS[choice]
        return [
            Step("season", at, was, None if new == GONE else Piece(new, was.owner), choice)
            for at, was in sorted(board.pieces.items())
            if was.element == old
        ]
    if square is None:
        return []
    if piece == "cross":
        was = board.pieces[square]
        now = Piece(was.element, table.seat) if choice == "claim" else None
        return [Step("spell", square, was, now, choice)]
    return placing(board, square, Piece(choice if piece == "wild" else piece, table.seat), choice)


def banked(move: Move) -> int:
    """What a move adds to the mover's bank, before any toss."""
    if move[0] == "cross":
        return -PRICES[str(move[1])]
    return pieces.BONUS if move[0] == "bonus" else 0
