"""Best play to the end of a hand in which two sides see everything: minimax, with alpha-beta cuts.

It goes through the game's own `moves` and `play`, so it serves any game.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from math import inf
from random import Random
from typing import Any

from donimoes_docs.engine.bots.game_bots import ask_bot
from donimoes_docs.engine.game.game import AnyGame, AnyTable
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.referee import (
    a_table,
    changeable_parts,
    listed_but_refused,
    moves_of,
    require_unchanged,
)
from donimoes_docs.engine.refusal import Refusal

Side = tuple[int, ...]

# The margin of a side that the rules declare the winner, whatever the points.
WIN = 10**12
# Well within Python's limit on recursion.
LONGEST_LINE = 300
# A position that took fewer than this to settle is quicker to search again than to keep.
_WORTH_KEEPING = 6


class Unsearchable(Exception):
    """The search cannot give an exact answer. The message says why."""


class TooLarge(Unsearchable):
    """It has passed one of its limits."""


def sides_of(game: AnyGame) -> list[Side]:
    """A seat with no partner is a side by itself."""
    seats = range(1, game.players + 1)
    partners = {seat: tuple(s for s in side if s in seats) for side in game.SIDES for seat in side}
    return list(dict.fromkeys(partners.get(seat, (seat,)) for seat in seats))


class BestPlay:
    """Every margin is that of `side`, which is the side of `seat`. The game has two sides.

    `positions` counts those that it has made, and past `most` it raises TooLarge.
    """

    def __init__(self, game: AnyGame, seat: int, most: float = inf) -> None:
        self.game, self._most, self.positions = game, most, 0
        self.side, self._other = sorted(sides_of(game), key=lambda side: seat not in side)
        # The least and the most that a position's margin can be.
        self._bounds: dict[Hashable, tuple[float, float]] = {}
        # How often each move has cut the search short. What did well elsewhere is tried first.
        self._cuts = defaultdict[Move, int](int)
        # One of our games may know a short cut, which does not hold for a game that extends it.
        is_ours = type(game).__module__.startswith("donimoes_docs.games.")
        self._foresee = getattr(game, "foresee", None) if is_ours else None

    def margin(self, table: AnyTable) -> int:
        """At the end of the hand, if both sides play their best."""
        return int(self._search(table, -inf, inf, 0))

    def line(self, table: AnyTable, margin: int) -> Iterator[tuple[Move, AnyTable]]:
        """Best moves to the end of the hand, from a position with that margin."""
        while table.turn is not None:
            move, table = self.best_move(table, margin)
            yield move, table

    def best_move(self, table: AnyTable, margin: int) -> tuple[Move, AnyTable]:
        """One that keeps the position's margin. That of `greedy` comes first, as most natural."""
        found = self.successors(table)
        view, moves = self.game.view(table, table.seat), [move for move, _ in found]
        usual = ask_bot(self.game, "greedy", view, moves, Random(0), earlier=())
        *others, last = sorted(found, key=lambda each: each[0] != usual)
        for move, after in others:
            if table.turn in self.side:
                keeps = self._search(after, margin - 1, margin, 0) >= margin
            else:
                keeps = self._search(after, margin, margin + 1, 0) <= margin
            if keeps:
                return move, after
        return last

    def successors(self, table: AnyTable) -> list[tuple[Move, AnyTable]]:
        """Each legal move, with the table after it."""
        parts = changeable_parts(table)
        found = [(move, self._play(table, move)) for move in dict.fromkeys(self._moves(table))]
        require_unchanged(table, parts)
        return found

    def _search(self, table: AnyTable, alpha: float, beta: float, depth: int) -> float:
        """The margin, if it lies between `alpha` and `beta`, and otherwise a bound beyond them."""
        if table.turn is None:
            return self._final_margin(table)
        if depth > LONGEST_LINE:
            raise TooLarge(f"the hand can go on for more than {LONGEST_LINE} moves from here")
        moves = self._moves(table)
        if len(moves) == 1:
            return self._search(self._play(table, moves[0]), alpha, beta, depth + 1)

        key, least, most = self._known(table)
        if least >= beta or least == most:
            return least
        if most <= alpha:
            return most

        alpha, beta = max(alpha, least), min(beta, most)
        is_max, start = table.turn in self.side, self.positions
        parts = [] if key else changeable_parts(table)
        best = -inf if is_max else inf
        for move in sorted(moves, key=self._cuts.__getitem__, reverse=True):
            after = self._play(table, move)
            if is_max:
                best = max(best, self._search(after, max(alpha, best), beta, depth + 1))
            else:
                best = min(best, self._search(after, alpha, min(beta, best), depth + 1))
            if best >= beta if is_max else best <= alpha:
                self._cuts[move] += 1
                break

        if parts:
            require_unchanged(table, parts)
        best = min(max(best, least), most)
        if key is not None and self.positions - start >= _WORTH_KEEPING:
            self._bounds[key] = (best if best > alpha else least, best if best < beta else most)
        return best

    def _known(self, table: AnyTable) -> tuple[Hashable, float, float]:
        """Its key in `_bounds`, and its bounds. A table that holds a list or a dict has no key."""
        key: Any = type(table), *vars(table).values()
        bounds = -inf, inf
        if foreseen := self._foresee and self._foresee(table):
            key, *ends = foreseen
            margins = [*map(self._margin_of, ends)]
            bounds = min(margins), max(margins)
        try:
            return key, *self._bounds.get(key, bounds)
        except TypeError:
            return None, *bounds

    def _moves(self, table: AnyTable) -> Sequence[Move]:
        if table.turn not in self.side and table.turn not in self._other:
            raise TypeError(f"`play` gives the turn to seat {table.turn}, which has no player")
        if not (moves := moves_of(self.game, table)):
            raise TypeError(f"`moves` has none for seat {table.turn}: list `PASS`, or end the hand")
        return moves

    def _play(self, table: AnyTable, move: Move) -> AnyTable:
        self.positions += 1
        if self.positions > self._most:
            raise TooLarge(f"best play from here takes more than {self._most:,} positions to find")
        after = self.game.play(table, move)
        if isinstance(after, Refusal):
            raise TypeError(listed_but_refused(move, after))
        checked: AnyTable = a_table("play", after)
        return checked

    def _final_margin(self, table: AnyTable) -> int:
        if (winners := table.declared_winners) is None:
            return self._margin_of(table.points)
        is_won, is_lost = (any(seat in winners for seat in s) for s in (self.side, self._other))
        if is_won == is_lost:
            raise Unsearchable("the two sides can win or lose together, so they are not opponents")
        return WIN if is_won else -WIN

    def _margin_of(self, points: Sequence[int]) -> int:
        margin = _score(points, self.side) - _score(points, self._other)
        return -margin if self.game.LOWEST_WINS else margin


def _score(points: Sequence[int], side: Side) -> int:
    score = points[side[0] - 1]
    for seat in side[1:]:
        if points[seat - 1] != score:
            raise Unsearchable(
                f"seats {side[0]} and {seat} are partners, but can end with different points: "
                "the game must give each of them their side's score"
            )
    return score
