"""A sensible player of Draw Dominoes. It sees only its own hand, and looks one reply ahead."""

from collections.abc import Sequence
from random import Random

from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.seats import left_of
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.games.draw.rules import DrawTable, End, Rules, fives_in
from donimoes_docs.tiles import Tile

# What each aim is worth, in points.
_SHED_HEAVIEST_TILE = 3.0
_SHED_DOUBLE = 3.0
_KEEP_A_NUMBER = 1.0
_STAY_ABLE = 4.0
_STALL_NEXT_SEAT = 12.0


def greedy(game: Rules, view: DrawTable, moves: Sequence[Move], rng: Random) -> Move:
    if len(moves) < 2:
        return moves[0]
    reply, is_fives = _Reply(view, game.set), game.scoring == "fives"

    def merit(move: Move) -> float:
        tile, after = move[0], game.play(view, move)
        assert isinstance(tile, Tile) and not isinstance(after, Refusal)
        rest, numbers = after.hands[view.seat - 1], after.open_numbers
        able = sum(held.low in numbers or held.high in numbers for held in rest)
        position = (
            _SHED_HEAVIEST_TILE * tile.pips / (2 * game.set)
            + _SHED_DOUBLE * tile.is_double
            + _KEEP_A_NUMBER * len({number for held in rest for number in held})
            + _STAY_ABLE * (1 - 0.5**able)
            + _STALL_NEXT_SEAT * reply.chance_of_none(numbers)
        )
        if not is_fives:
            return position
        # The pips left at the end are worth a fifth as much.
        risk = reply.expected_points(after, game.ends(after))
        return fives_in(game.count(after)) - risk + 0.3 * position

    return max(moves, key=merit)


class _Reply:
    """What the next seat may hold: any unseen tile, but for numbers that it has shown it lacks."""

    def __init__(self, view: DrawTable, highest: int) -> None:
        seat = left_of(view.seat, len(view.hands))
        seen = {*view.hand, *view.chain.tiles}
        numbers = [n for n in range(highest + 1) if n not in view.lacks[seat - 1]]
        self._partners = {
            one: {other for other in numbers if (min(one, other), max(one, other)) not in seen}
            for one in numbers
        }
        possible = self._tiles_with(frozenset(numbers))
        self._holds_each = min(1.0, len(view.hands[seat - 1]) / max(1, possible))

    def _tiles_with(self, numbers: frozenset[int]) -> int:
        return sum(
            other >= one or other not in numbers
            for one in numbers
            for other in self._partners.get(one, ())
        )

    def chance_of_none(self, numbers: frozenset[int]) -> float:
        return (1 - self._holds_each) ** self._tiles_with(numbers)

    def expected_points(self, table: DrawTable, counted: Sequence[End]) -> float:
        """Its best All Fives score in reply, by a quick count that takes each end alone."""
        ends = {(end.tile, end.number): end.pips for end in counted}
        count = sum(ends.values())
        best: dict[Tile, int] = {}
        for host in table.hosts:
            for number in set(table.chain.room[host]):
                rest = count - ends.get((host, number), 0)
                for other in self._partners.get(number, ()):
                    after = rest + other * (2 if other == number else 1)
                    if points := fives_in(after):
                        tile = Tile.of(number, other)
                        best[tile] = max(points, best.get(tile, 0))
        expected, lacks_better = 0.0, 1.0
        for points in sorted(best.values(), reverse=True):
            expected += points * self._holds_each * lacks_better
            lacks_better *= 1 - self._holds_each
        return expected
