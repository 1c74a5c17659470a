"""The rules of Domin, whose designer is unknown. The chapter's tables are in `pieces.py`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import ClassVar

from donimoes_docs.gamekit import (
    Board,
    Dealer,
    Game,
    Message,
    Move,
    Option,
    Pile,
    Refusal,
    Square,
    Table,
    Typo,
    in_context,
)
from donimoes_docs.games.domin import pieces
from donimoes_docs.games.domin.pieces import GONE, NAMES, PLACED, POINTS, PRICES, Element, element
from donimoes_docs.games.domin.reactions import Reactions, Step

PLAYERS = range(2, 7)
TURNS_A_SQUARE = 4
GAMBLE = Move("cross", "gamble")
# A playtest lists the same few thousand moves over and over.
_move = cache(Move)
_CHOICES: dict[str, Collection[str]] = {
    "wild": POINTS,
    "morph": POINTS,
    "season": pieces.SEASONS,
    "cross": PRICES,
}


@dataclass(frozen=True)
class DominTable(Table[str]):
    """`points` are the board's plus the `banks`. `skips` seats will miss their turn once this one
    has placed. `history` is each move made, with what it did to the board.
    """

    board: Board[Element]
    banks: tuple[int, ...]
    tosses: Pile[str]
    turns_left: int
    direction: int = 1
    skips: int = 0
    history: tuple[tuple[Move, tuple[Step, ...]], ...] = ()

    def seat_after(self, places: int) -> int:
        return (self.seat - 1 + self.direction * places) % len(self.hands) + 1

    def scored(self) -> "DominTable":
        points = list(self.banks)
        for piece in self.board.pieces.values():
            points[piece.seat - 1] += piece.points
        return self.but(points=tuple(points))


class Rules(Game[DominTable]):
    NOTATION = (
        f"{'|'.join(pieces.ELEMENTS)}|lightning SQUARE",
        # `wild xenon a1` can be read, and is left for the rules to refuse.
        f"wild|morph {'|'.join(pieces.WEIGHTS)} SQUARE",
        *("bonus|skip|reverse", f"season {'|'.join(pieces.SEASONS)}"),
        *("cross gamble|none", "cross banish|claim SQUARE"),
    )
    LABELS: ClassVar = {
        **NAMES,
        "size": in_context("Domin", "board"),
        "hand": in_context("Domin", "hand"),
        "none": in_context("Domin", "no spell"),
    }
    players = Option(2, Message("How many seats."), PLAYERS)
    size = Option(8, Message("Squares along each side of the board."), range(2, 27))
    hand = Option(3, Message("Pieces in each hand."), range(1, 11))

    def deal(self, dealer: Dealer[DominTable]) -> DominTable:
        bag = [kind for kind in pieces.WEIGHTS if self.is_used(kind)]
        weights, turns = [pieces.WEIGHTS[kind] for kind in bag], TURNS_A_SQUARE * self.size**2
        # Nine pieces in ten end a turn, so the odds that a game draws all these are under 1 in
        # 10**50. Even then it would only end. Each of them could be a cross, and need a toss.
        supply = self.players * self.hand + 2 * turns + 100
        hands, boneyard = dealer.deal(bag, self.hand, weights=weights, supply=supply)
        tosses = dealer.tosses("tosses", pieces.TOSSES, supply)
        board, zeros = Board[Element](self.size, self.size), (0,) * self.players
        return DominTable(hands, boneyard, dealer.first(), zeros, board, zeros, tosses, turns)

    def view(self, table: DominTable, seat: int) -> DominTable:
        """Hands are face up. Nobody sees the bag, or how the coin will fall."""
        return table.showing(*range(1, self.players + 1))

    def moves(self, table: DominTable) -> Sequence[Move]:
        empty, moves = table.board.empty, list[Move]()
        for piece in dict.fromkeys(table.hand):
            for words in [Move(piece, name) for name in _CHOICES.get(piece, ())] or [Move(piece)]:
                if piece in PLACED:
                    moves += map(partial(_move, *words), empty)
                    continue
                aimed = (_move(*words, square) for square in sorted(table.board.pieces))
                tried = aimed if words[-1] in ("banish", "claim") else [words]
                moves += [move for move in tried if not self._why_not(table, move)]
        return moves

    def play(self, table: DominTable, move: Move) -> DominTable | Refusal:
        piece = str(move[0])
        if isinstance(after := table.without(piece), Refusal):
            reason = Message("you hold no {piece}", piece=NAMES[piece])
            return Refusal(reason) if any(piece in hand for hand in table.hands) else Typo(reason)
        if broken := self._why_not(table, move):
            return Refusal(broken)
        after = _with_effects(after.drawing() if after.boneyard else after, move)
        if piece in PLACED:
            turn, turns_left = table.seat_after(1 + table.skips), table.turns_left - 1
            after = after.but(turn=turn, skips=0, turns_left=turns_left)
            if not after.board.empty or not turns_left:
                return after.ended()
        elif piece == "skip":
            after = after.but(skips=table.skips + 1)
        elif piece == "reverse":
            after = after.but(direction=-table.direction)
        return after if after.hand else after.ended()

    def is_used(self, piece: str) -> bool:
        return self.players > 2 or piece not in pieces.ORDER_PIECES

    def _why_not(self, table: DominTable, move: Move) -> Message | None:
        piece, choice, square = parts_of(move)
        found = table.board.pieces[square].kind if square and square in table.board.pieces else ""
        if not self.is_used(piece):
            return Message("{piece} needs three or more seats", piece=NAMES[piece])
        if piece in pieces.NAMING_PIECES and choice not in POINTS:
            names = {"piece": NAMES[piece], "choice": NAMES[choice]}
            return Message("a {piece} must name a normal element, and {choice} is not one", **names)
        if found and piece in PLACED:
            return Message("{square} already holds {piece}", square=square, piece=NAMES[found])
        if piece != "cross" or choice == "none":
            return None
        price, score = PRICES[choice], table.points[table.seat - 1]
        facts = {"spell": NAMES[choice], "square": square, "piece": NAMES.get(found)}
        if square and not found:
            return Message("{spell} needs a normal element, and {square} is empty", **facts)
        if found and found not in POINTS:
            return Message("{spell} needs a normal element, and {square} holds {piece}", **facts)
        if score < price:
            cost = {"spell": NAMES[choice], "price": price, "seat": table.seat, "score": score}
            return Message(
                "{spell} costs {price}, and seat {seat}'s score is {score}",
                to_you="{spell} costs {price}, and your score is {score}",
                **cost,
            )
        return None


def parts_of(move: Move) -> tuple[str, str, Square | None]:
    """The piece, what its player names, and the square."""
    choice = move[1] if len(move) > 1 and isinstance(move[1], str) else ""
    return str(move[0]), choice, move[-1] if isinstance(move[-1], Square) else None


def _with_effects(table: DominTable, move: Move) -> DominTable:
    steps, board, banks = changes(table.board, table.seat, move), table.board, list(table.banks)
    for step in steps:
        board = board.put(step.after, step.square) if step.after else board.remove(step.square)
    banks[table.seat - 1] += banked(move)
    if move == GAMBLE:
        toss, tosses = table.tosses.draw()
        banks[table.seat - 1] += pieces.WINNINGS if toss == "won" else 0
        table = table.but(tosses=tosses)
    history = *table.history, (move, tuple(steps))
    return table.but(board=board, banks=tuple(banks), history=history).scored()


def changes(board: Board[Element], seat: int, move: Move) -> list[Step]:
    """What a legal move of that seat does to the board."""
    (piece, choice, square), reactions = parts_of(move), Reactions(board)
    if piece == "season":
        old, new = pieces.SEASONS[choice]
        for at, was in sorted(board.pieces.items()):
            if was.kind == old:
                reactions.put("season", at, None if new == GONE else element(was.seat, new))
    elif square and piece == "cross":
        claimed = element(seat, board.pieces[square].kind)
        reactions.put("spell", square, claimed if choice == "claim" else None)
    elif square:
        reactions.place(square, element(seat, choice if piece == "wild" else piece), choice)
    return reactions.steps


def banked(move: Move) -> int:
    """What a move adds to the mover's bank, before any toss."""
    if move[0] == "cross":
        return -PRICES[str(move[1])]
    return pieces.BONUS if move[0] == "bonus" else 0
