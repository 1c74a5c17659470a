"""What every seat is told after a move, and at the end of a game."""

from collections.abc import Iterator, Sequence

from donimoes_docs.engine.game.game import AnyGame, AnyTable
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.messages import Message, listing, plural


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
