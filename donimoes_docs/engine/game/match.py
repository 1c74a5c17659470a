"""A whole game: hand after hand, until someone has won."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from donimoes_docs.engine.game.dealer import Dealer
from donimoes_docs.engine.game.game import AnyGame, AnyTable, Game
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.referee import a_table, listed_but_refused, moves_of
from donimoes_docs.engine.refusal import Refusal

# Past either of these, a game is taken to have no end.
LONGEST_HAND, MOST_HANDS = 10_000, 2_000


class Breach(Exception):
    """The game has broken its contract in this hand, at `move` if there is one.

    With no message, it has crashed, and `__cause__` says how.
    """

    def __init__(self, message: str, match: "Match", move: Move | None = None) -> None:
        super().__init__(message)
        self.match, self.move = match, move


@dataclass(frozen=True)
class Match:
    """`earlier` are the hands that have ended. Once the game `is_over`, `table` is the last.

    If it is over and has no `winners`, everyone has lost.

    Each hand has its own luck, made from `seed`, so no move and no undo changes a later deal.
    """

    game: AnyGame
    seed: str
    dealer: Dealer[Any] = field(compare=False)
    table: AnyTable
    # Those of this hand, each with its seat.
    moves: tuple[tuple[int, Move], ...] = ()
    earlier: tuple[AnyTable, ...] = ()
    winners: Sequence[int] = ()
    # Each earlier hand with its moves, for its record.
    history: tuple["Match", ...] = field(default=(), compare=False, repr=False)
    is_over: bool = False
    # Each table of this hand before this one, with the move that was made on it.
    past: tuple[tuple[AnyTable, Move], ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def begin(cls, game: AnyGame, seed: object, earlier: tuple[AnyTable, ...] = ()) -> "Match":
        dealer = Dealer(game.players, Random(f"{seed} {len(earlier)}"), earlier)
        return cls(game, str(seed), dealer, a_table("deal", game.deal(dealer)), (), earlier)

    @property
    def totals(self) -> tuple[int, ...]:
        return totals_of(self.earlier if self.is_over else (*self.earlier, self.table))

    @property
    def hands(self) -> tuple["Match", ...]:
        """Each hand so far, this one last."""
        return *self.history, self

    @property
    def is_drawn(self) -> bool:
        return _is_draw(self.game, self.table, self.winners)

    def after(self, move: Move, table: AnyTable) -> "Match":
        """With that move made. If it has ended the hand, `onward` is still to come."""
        moves = (*self.moves, (self.table.seat, move))
        if len(moves) > LONGEST_HAND:
            cause = f"the hand has no end: `play` has not ended it after {LONGEST_HAND:,} moves"
            raise Breach(cause, self)
        return replace(self, table=table, moves=moves, past=(*self.past, (self.table, move)))

    def legal_moves(self) -> list[Move]:
        if self.table.turn not in range(1, self.game.players + 1):
            raise Breach(f"it is the turn of seat {self.table.turn}, which has no player", self)
        if not (moves := moves_of(self.game, self.table)):
            way_out = "list `PASS` in `moves`, or end the hand in `play`"
            raise Breach(f"seat {self.table.turn} has no move: {way_out}", self)
        return moves

    def playing(self, move: Move) -> "Match":
        """`after` a move that the game has listed."""
        with self.watching(move):
            table = self.game.play(self.table, move)
            if not isinstance(table, Refusal):
                return self.after(move, a_table("play", table))
        raise Breach(listed_but_refused(move, table), self, move)

    @contextmanager
    def watching(self, move: Move | None = None) -> Iterator[None]:
        """A crash within the block becomes a Breach in this hand."""
        try:
            yield
        except Breach:
            raise
        except Exception as error:
            raise Breach("", self, move) from error

    def onward(self) -> "Match":
        """If the hand is over, the game is won or the next is dealt."""
        if self.table.turn is not None or self.is_over:
            return self
        hands = (*self.earlier, self.table)
        if (declared := self.table.declared_winners) is not None:
            return replace(self, earlier=hands, winners=declared, is_over=True)
        if winners := self.game.winners(totals_of(hands), hands):
            seats = range(1, len(self.table.hands) + 1)
            if not isinstance(winners, Collection) or not all(seat in seats for seat in winners):
                raise Breach(f"`winners` must list seats, counted from 1, not {winners!r}", self)
            return replace(self, earlier=hands, winners=tuple(winners), is_over=True)
        if len(hands) == MOST_HANDS:
            cause = f"the game has no end: `winners` names nobody after {MOST_HANDS:,} hands"
            raise Breach(cause, self)
        history = *self.history, replace(self, history=(), past=())
        return replace(self.begin(self.game, self.seed, hands), history=history)


def _is_draw(game: AnyGame, last: AnyTable, winners: Sequence[int]) -> bool:
    """Whether they only tie on points, and do not win together."""
    is_shared = len(winners) > 1 and tuple(winners) not in game.SIDES
    return is_shared and last.declared_winners is None


def outright_result(game: AnyGame, last: AnyTable) -> str | None:
    """As a record claims it: seats, `none` or `draw`. None if other hands may bear on it."""
    winners: Sequence[int] | None = last.declared_winners
    if winners is None:
        if type(game).winners is not Game.winners:
            return None
        winners = game.winners(last.points, [last])
    return "draw" if _is_draw(game, last, winners) else " ".join(map(str, winners)) or "none"


def totals_of(hands: Sequence[AnyTable]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*(hand.points for hand in hands), strict=True)))
