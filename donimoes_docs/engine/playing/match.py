"""A whole game: hand after hand, until someone has won."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from donimoes_docs.diagram.scene import Scene, in_rows, stacked
from donimoes_docs.engine.game import AnyGame, AnyTable
from donimoes_docs.engine.playing.dealer import Dealer
from donimoes_docs.engine.playing.moves import Move
from donimoes_docs.engine.playing.scenes import titled
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.messages import Message, listing, plural

BOTS = ("random", "greedy")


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

    @classmethod
    def begin(cls, game: AnyGame, seed: object, earlier: tuple[AnyTable, ...] = ()) -> "Match":
        dealer = Dealer(game.players, Random(f"{seed} {len(earlier)}"), earlier)
        return cls(game, str(seed), dealer, game.deal(dealer), (), earlier)

    @property
    def totals(self) -> tuple[int, ...]:
        return totals_of(self.earlier if self.winners else (*self.earlier, self.table))

    @property
    def is_drawn(self) -> bool:
        return len(self.winners) > 1 and tuple(self.winners) not in self.game.SIDES

    def after(self, move: Move, table: AnyTable) -> "Match":
        """With that move made. If it has ended the hand, `onward` is still to come."""
        moves = (*self.moves, (self.table.seat, move))
        return Match(self.game, self.seed, self.dealer, table, moves, self.earlier)

    def onward(self) -> "Match":
        """If the hand is over, the game is won or the next is dealt."""
        if self.table.turn is not None or self.winners:
            return self
        hands = (*self.earlier, self.table)
        if winners := self.game.winners(totals_of(hands), hands):
            return replace(self, earlier=hands, winners=winners)
        return self.begin(self.game, self.seed, hands)


def totals_of(hands: Sequence[AnyTable]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*(hand.points for hand in hands), strict=True)))


def bot_move(game: AnyGame, table: AnyTable, bot: str, rng: Random) -> tuple[Move, Any]:
    """The move, and the state after it."""
    moves = game.moves(table)
    view = None if bot == "random" else game.view(table, table.seat)
    move = rng.choice(moves) if view is None else game.greedy(view, moves, rng)
    after = game.play(table, move)
    if isinstance(after, Refusal):
        raise RuntimeError(f"the game offered `{move}`, then refused it: {after.reason}")
    return move, after


def whole_scene(
    game: AnyGame, view: AnyTable, totals: Sequence[int], names: Sequence[str]
) -> Scene:
    """The game's picture, over each seat's hand and total."""
    return stacked([game.picture(view), hands_scene(game, view, totals, names)])


def hands_scene(
    game: AnyGame, view: AnyTable, totals: Sequence[int], names: Sequence[str]
) -> Scene:
    return in_rows(
        titled(
            game.picture_hand(view, seat), name, plural("{count} point", "{count} points", total)
        )
        for seat, (name, total) in enumerate(zip(names, totals, strict=True), 1)
    )


def news(game: AnyGame, before: AnyTable, move: Move, after: AnyTable) -> Iterator[str]:
    """What every seat hears of a move."""
    yield from game.announce(before, move, after)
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
