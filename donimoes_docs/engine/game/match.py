"""A whole game: hand after hand, until someone has won."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from donimoes_docs.diagram.drawing.scene import Scene, in_rows, stacked
from donimoes_docs.engine.game.dealer import Dealer
from donimoes_docs.engine.game.game import AnyGame, AnyTable, a_table, moves_of
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.pictures.scene_parts import titled
from donimoes_docs.engine.puzzle.puzzle import returned
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, listing

BOTS = ("random", "greedy")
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
    """`earlier` are the hands that have ended. Once there are `winners`, `table` is the last.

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

    @classmethod
    def begin(cls, game: AnyGame, seed: object, earlier: tuple[AnyTable, ...] = ()) -> "Match":
        dealer = Dealer(game.players, Random(f"{seed} {len(earlier)}"), earlier)
        return cls(game, str(seed), dealer, a_table("deal", game.deal(dealer)), (), earlier)

    @property
    def totals(self) -> tuple[int, ...]:
        return totals_of(self.earlier if self.winners else (*self.earlier, self.table))

    @property
    def hands(self) -> tuple["Match", ...]:
        """Each hand so far, this one last."""
        return *self.history, self

    @property
    def is_drawn(self) -> bool:
        return len(self.winners) > 1 and tuple(self.winners) not in self.game.SIDES

    def after(self, move: Move, table: AnyTable) -> "Match":
        """With that move made. If it has ended the hand, `onward` is still to come."""
        moves = (*self.moves, (self.table.seat, move))
        if len(moves) > LONGEST_HAND:
            raise Breach(f"the hand has no end: it is not over after {LONGEST_HAND:,} moves", self)
        return Match(
            self.game, self.seed, self.dealer, table, moves, self.earlier, (), self.history
        )

    def legal_moves(self) -> list[Move]:
        if self.table.turn not in range(1, self.game.players + 1):
            raise Breach(f"it is the turn of seat {self.table.turn}, which has no player", self)
        if not (moves := moves_of(self.game, self.table)):
            raise Breach(f"seat {self.table.turn} has no move: list `PASS`, or end the hand", self)
        return moves

    def choice(self, bots: Sequence[str | None], rng: Random) -> Move:
        """That of the bot whose turn it is. `bots` are by seat."""
        moves = self.legal_moves()
        return choose_move(self.game, self.table, moves, str(bots[self.table.seat - 1]), rng)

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
        if self.table.turn is not None or self.winners:
            return self
        hands = (*self.earlier, self.table)
        if winners := self.game.winners(totals_of(hands), hands):
            seats = range(1, len(self.table.hands) + 1)
            if not isinstance(winners, Collection) or not all(seat in seats for seat in winners):
                raise Breach(f"`winners` must list seats, counted from 1, not {winners!r}", self)
            return replace(self, earlier=hands, winners=tuple(winners))
        if len(hands) == MOST_HANDS:
            raise Breach(f"the game has no end: nobody has won after {MOST_HANDS:,} hands", self)
        history = *self.history, replace(self, history=())
        return replace(self.begin(self.game, self.seed, hands), history=history)


def totals_of(hands: Sequence[AnyTable]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*(hand.points for hand in hands), strict=True)))


def bot_move(game: AnyGame, table: AnyTable, bot: str, rng: Random) -> tuple[Move, Any]:
    """The move, and the state after it."""
    move = choose_move(game, table, game.moves(table), bot, rng)
    return move, game.play(table, move)


def choose_move(
    game: AnyGame, table: AnyTable, moves: Sequence[Move], bot: str, rng: Random
) -> Move:
    if bot == "random":
        return rng.choice(moves)
    return game.greedy(game.view(table, table.seat), moves, rng)


def whole_scene(
    game: AnyGame, view: AnyTable, totals: Sequence[int], names: Sequence[str]
) -> Scene:
    """The game's picture, over each seat's hand and total."""
    picture = returned("picture", game.picture(view), Scene)
    return stacked([picture, in_rows(hand_scenes(game, view, totals, names))])


def hand_scenes(
    game: AnyGame, view: AnyTable, totals: Sequence[int], names: Sequence[str]
) -> list[Scene]:
    return [
        titled(
            returned("picture_hand", game.picture_hand(view, seat), Scene),
            name,
            returned("score_name", game.score_name(total), str),
        )
        for seat, (name, total) in enumerate(zip(names, totals, strict=True), 1)
    ]


def news(game: AnyGame, before: AnyTable, move: Move, after: AnyTable) -> Iterator[str]:
    """What every seat hears of a move."""
    said = game.announce(before, move, after)
    yield from [said] if isinstance(said, str) else said or ()
    for seat, (old, new) in enumerate(zip(before.points, after.points, strict=True), 1):
        if new > old:
            yield Message("Seat {seat} scores {points}.", seat=seat, points=new - old)
        elif new < old:
            yield Message("Seat {seat} loses {points}.", seat=seat, points=old - new)
    if after.turn is None:
        yield Message("The hand is over.")


def verdict(match: Match) -> Message:
    """Of a game that is over."""
    if len(match.winners) == 1:
        return Message("Seat {seat} wins.", seat=match.winners[0])
    if match.is_drawn:
        return Message("Seats {seats} draw.", seats=listing(match.winners))
    return Message("Seats {seats} win.", seats=listing(match.winners))
