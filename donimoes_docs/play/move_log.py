"""The moves of the hand in play, and what of them is news to a seat."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from donimoes_docs.engine.game.board import boards_of
from donimoes_docs.engine.game.game import AnyTable
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.messages import joined
from donimoes_docs.play.controls.move_presses import name_of
from donimoes_docs.tiles import Tile, TileName


class LoggedMove(NamedTuple):
    """`said` is what every seat heard of it, and `line` is that joined up, for the log."""

    before: Match
    move: Move
    said: Sequence[str]
    line: str

    @property
    def seat(self) -> int:
        return self.before.table.seat


def news_for(seat: int, log: Sequence[LoggedMove]) -> Sequence[LoggedMove]:
    """The moves since the seat's last. That one is news if it is the latest, or led to more."""
    own = [at for at, logged in enumerate(log) if logged.seat == seat]
    if not own:
        return log
    is_news = own[-1] == len(log) - 1 or len(log[own[-1]].said) > 1
    return log[own[-1] + (not is_news) :]


def lines_by_seat(news: Sequence[LoggedMove]) -> list[str]:
    runs = groupby(news, lambda logged: logged.seat)
    return [joined(" ", [logged.line for logged in run if logged.said]) for _, run in runs]


def changed_targets(news: Sequence[LoggedMove], before: AnyTable, now: AnyTable) -> list[set[str]]:
    """The names of the tiles and squares that those moves touched, between two of a seat's views.

    Each is by itself, except that the squares under a tile or a shape go together. Where each seat
    has a board, only the squares of the seat to move have names.
    """
    old, new = [*boards_of(before)], [*boards_of(now)]
    if len(new) > 1:
        return []
    names: set[str] = set()
    for move in (logged.move for logged in news):
        tile = [word for word in move[:1] if isinstance(word, Tile | TileName)]
        names.update(map(name_of, move.squares or tile))
    for was, board in zip(old, new, strict=False):
        for one, other in (was.pieces, board.pieces), (was.numbers, board.numbers):
            names.update(str(at) for at in {*one, *other} if one.get(at) != other.get(at))
    covers = [laid.squares for board in new for laid in board.tiles]
    shapes = [squares for board in new for squares in board.shapes]
    groups = [group for squares in (*covers, *shapes) if (group := {*map(str, squares)}) <= names]
    return groups + [{name} for name in sorted(names.difference(*groups))]
