"""A whole game: hand after hand, until someone has won."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from donimoes_docs.diagram.drawing.scene import Scene, in_rows, stacked
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.game.dealer import Dealer
from donimoes_docs.engine.game.game import AnyGame, AnyTable, Game
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.pictures.board_scene import picture_scene
from donimoes_docs.engine.game.pictures.scene_parts import titled
from donimoes_docs.engine.game.referee import a_table, moves_of
from donimoes_docs.engine.puzzle.puzzle import returned
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, listing, plural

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
        return is_draw(self.game, self.table, self.winners)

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
        raise Breach(f"`moves` lists `{move}`, but `play` refuses it: {table.reason}", self, move)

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


def is_draw(game: AnyGame, last: AnyTable, winners: Sequence[int]) -> bool:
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
    return "draw" if is_draw(game, last, winners) else " ".join(map(str, winners)) or "none"


def totals_of(hands: Sequence[AnyTable]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*(hand.points for hand in hands), strict=True)))


def table_scene(game: AnyGame, view: AnyTable) -> Scene:
    """The game's own picture."""
    picture = game.picture(view)
    if isinstance(picture, Diagram):
        return picture_scene(picture)
    return returned("picture", picture, Scene)


def whole_scene(
    game: AnyGame, view: AnyTable, totals: Sequence[int | None], names: Sequence[str]
) -> Scene:
    """The game's picture, over each seat's hand and total."""
    return stacked([table_scene(game, view), in_rows(hand_scenes(game, view, totals, names))])


def hand_scenes(
    game: AnyGame, view: AnyTable, totals: Sequence[int | None], names: Sequence[str]
) -> list[Scene]:
    """Seats that have neither hands nor points are left out. So is a total of None."""
    seats = range(1, len(names) + 1)
    hands = [returned("picture_hand", game.picture_hand(view, seat), Scene) for seat in seats]
    if not any(totals) and not any(hand.pieces for hand in hands):
        return hands
    scores = ["" if n is None else returned("score_name", game.score_name(n), str) for n in totals]
    return [titled(*each) for each in zip(hands, names, scores, strict=True)]


def news(game: AnyGame, before: AnyTable, move: Move, after: AnyTable) -> Iterator[str]:
    """What every seat hears of a move."""
    said = game.announce(before, move, after)
    yield from [said] if isinstance(said, str) else said or ()
    for seat, (old, new) in enumerate(zip(before.points, after.points, strict=True), 1):
        if new > old and game.LOWEST_WINS:
            penalty = plural("{count} penalty point", "{count} penalty points", new - old)
            yield Message(
                "Seat {seat} gets {penalty}.",
                to_you="You get {penalty}.",
                seat=seat,
                penalty=penalty,
            )
        elif new > old:
            yield Message(
                "Seat {seat} scores {points}.",
                to_you="You score {points}.",
                seat=seat,
                points=new - old,
            )
        elif new < old:
            yield Message(
                "Seat {seat} loses {points}.",
                to_you="You lose {points}.",
                seat=seat,
                points=old - new,
            )
    if after.declared_winners is not None:
        yield _winning(after.declared_winners, len(after.hands))
    elif after.turn is None:
        yield Message("The hand is over.")


def verdict(match: Match) -> Message:
    """Of a game that is over."""
    if match.is_drawn:
        return Message("Seats {seats} draw.", seats=listing(match.winners))
    return _winning(match.winners, len(match.table.hands))


def _winning(winners: Sequence[int], seats: int) -> Message:
    if len(winners) == 1:
        return Message("Seat {seat} wins.", to_you="You win!", seat=winners[0])
    if len(winners) == seats:
        return Message("Everyone wins.")
    if winners:
        return Message("Seats {seats} win.", seats=listing(winners))
    return Message("The game is lost.")
