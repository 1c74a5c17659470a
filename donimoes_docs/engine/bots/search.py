"""The `search` bot: deal the unseen tiles afresh, and play each move out with `greedy`.

Every move is tried on the same deals, and `greedy`'s own choice stands unless another leads it by a
margin. Effort is counted in playouts and their positions, never in time, so a seed repeats.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from math import sqrt
from random import Random
from typing import NamedTuple

from donimoes_docs.engine.bots.game_bots import EarlierViews, ask_bot
from donimoes_docs.engine.bots.redeal import redeals
from donimoes_docs.engine.game.board import Board
from donimoes_docs.engine.game.game import AnyGame, AnyTable
from donimoes_docs.engine.game.match import totals_of
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.table import Table

# Of the legal moves, so many are weighed by what they gain at once, and so many are played out.
_MOST_WEIGHED, _MOST_CANDIDATES = 120, 8
_FEWEST_DEALS, _MOST_DEALS = 5, 24
# The work of playing one move, and of listing one, which `greedy` will have to weigh.
_PLAYING, _LISTING = 22, 4
# The work for one choice. On a board the same work takes longer, so there is less of it.
_MOST_WORK, _MOST_WORK_ON_A_BOARD = 30_000, 18_000
# After this much, a playout is cut short and judged by its points.
_LONGEST_PLAYOUT = 1_500
# In standard errors: how far a move must be ahead of `greedy`'s to be chosen, how far to need no
# more deals, and how far behind the best to be dropped.
_BETTER, _CLEARLY_BETTER, _WORSE = 0.6, 1.6, 1.0
# What it is worth, in points, to win the whole game.
_WIN = 50


class Lead(NamedTuple):
    """Of one move over another, on the same deals."""

    mean: float
    error: float

    @classmethod
    def of(cls, one: Sequence[float], other: Sequence[float]) -> "Lead":
        gaps = [a - b for a, b in zip(one, other, strict=False)]
        count, mean = len(gaps), sum(gaps) / len(gaps)
        return cls(mean, sqrt(sum((gap - mean) ** 2 for gap in gaps) / (count - 1) / count))

    def less(self, errors: float) -> float:
        return self.mean - errors * self.error


class Search:
    """For one choice. It is given a seat's views, of this hand and those before, and no table."""

    def __init__(
        self, game: AnyGame, view: AnyTable, hands_before: Sequence[AnyTable], rng: Random
    ) -> None:
        self._game, self._view, self._hands_before, self._rng = game, view, hands_before, rng
        self._seat = seat = view.seat
        partners = next((side for side in game.SIDES if seat in side), (seat,))
        self._rivals = [each for each in range(1, len(view.points) + 1) if each not in partners]
        self._side = [each for each in range(1, len(view.points) + 1) if each in partners]
        has_board = any(isinstance(part, Board) for part in vars(view).values())
        self._work, self._most_work = 0, _MOST_WORK_ON_A_BOARD if has_board else _MOST_WORK

    def best(self, moves: Sequence[Move], usual: Move) -> Move:
        """`usual` is the choice of `greedy`."""
        if len(moves) == 1:
            return usual
        # An imagined table may be one that the rules could never reach, and so cannot play.
        with suppress(Exception):
            values = self._race(moves, usual)
            leads = {move: Lead.of(values[move], values[usual]) for move in values}
            return max(leads, key=lambda move: leads[move].less(_BETTER), default=usual)
        return usual

    def _race(self, moves: Sequence[Move], usual: Move) -> dict[Move, list[float]]:
        """What `usual`, and then each move that is still in the running, came to on each deal."""
        deals = redeals(self._game, self._view, self._rng)
        trial = next(deals)
        end = self._play_out(trial, usual, 0)
        if end.turn and end.points == trial.points:
            return {}  # a playout cannot reach as far as the next points
        room = max(2, min(_MOST_CANDIDATES, self._most_work // (_FEWEST_DEALS * self._work)))
        candidates = [usual, *self._shortlist(trial, moves, usual, room - 1)]
        values: dict[Move, list[float]] = {move: [] for move in candidates}
        for count, deal in enumerate(islice(deals, _MOST_DEALS), 1):
            luck = self._rng.getrandbits(32)
            for move, results in values.items():
                results.append(self._value(self._play_out(deal, move, luck)))
            if count >= _FEWEST_DEALS:
                values = _still_running(values, usual)
                if _is_settled(*values.values()):
                    break
            if count > 2 and self._work > self._most_work:
                break
        return values

    def _shortlist(
        self, deal: AnyTable, moves: Sequence[Move], usual: Move, room: int
    ) -> list[Move]:
        """The other moves that gain the most at once, and then those listed nearest to `usual`."""
        at = moves.index(usual)
        others = [n for n, move in enumerate(moves) if move != usual]
        if len(others) > room:
            others = self._rng.sample(others, min(len(others), _MOST_WEIGHED))
            others.sort(key=lambda n: (-self._value(self._play(deal, moves[n])), abs(n - at)))
        return [moves[n] for n in others[:room]]

    def _play_out(self, table: AnyTable, move: Move, luck: int) -> AnyTable:
        """To the end of the hand or, if that is too far, until the turn comes round again."""
        game, rng, past = self._game, Random(luck), []
        enough = self._work + _LONGEST_PLAYOUT
        while True:
            past.append((table, move))
            mover, table = table.turn, self._play(table, move)
            has_come_round = table.turn == self._seat != mover
            if not table.turn or self._work > enough + _LONGEST_PLAYOUT * (not has_come_round):
                return table
            moves = list(game.moves(table))
            self._work += _LISTING * len(moves)
            move = moves[0]
            if len(moves) > 1:
                view, earlier = game.view(table, table.seat), EarlierViews(game, table.seat, past)
                move = ask_bot(game, "greedy", view, moves, rng, earlier)

    def _play(self, table: AnyTable, move: Move) -> AnyTable:
        self._work += _PLAYING
        after = self._game.play(table, move)
        assert isinstance(after, Table), "the move is one that the game lists"
        return after

    def _value(self, table: AnyTable) -> float:
        """The side's lead in this hand over its average rival, and more if it has won the game."""
        ours, theirs = (
            sum(table.points[seat - 1] for seat in seats) / max(1, len(seats))
            for seats in (self._side, self._rivals)
        )
        lead = theirs - ours if self._game.LOWEST_WINS else ours - theirs
        winners: Sequence[int] | None = table.declared_winners
        if winners is None and not table.turn:
            hands = (*self._hands_before, table)
            winners = self._game.winners(totals_of(hands), hands) or None
        if winners is None:
            return lead
        if self._seat not in winners:
            return lead - _WIN
        is_shared = any(seat in winners for seat in self._rivals)
        return lead + (_WIN / 2 if is_shared else _WIN)


def _is_settled(usuals: list[float], *others: list[float]) -> bool:
    """No other move is left, or only one that is clearly better."""
    return len(others) < 2 and all(Lead.of(o, usuals).less(_CLEARLY_BETTER) > 0 for o in others)


def _still_running(values: dict[Move, list[float]], usual: Move) -> dict[Move, list[float]]:
    """Without each move that seems worse than the best, or has never beaten `usual`."""
    best, usuals = max(values.values(), key=sum), values[usual]
    return {
        move: results
        for move, results in values.items()
        if move == usual
        or (
            Lead.of(best, results).less(_WORSE) <= 0
            and any(one > other for one, other in zip(results, usuals, strict=True))
        )
    }
