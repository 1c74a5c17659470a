"""A sensible player of Draw Dominoes. It sees only a View, and looks one reply ahead."""

from collections.abc import Sequence

from donimoes_docs.engine.playing.seats import left_of
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.games.draw.layout import Layout
from donimoes_docs.games.draw.moves import Move, Play
from donimoes_docs.games.draw.rules import points_for
from donimoes_docs.games.draw.state import View
from donimoes_docs.tiles import Tile

# What each aim is worth, in points.
_SHED_HEAVIEST_TILE = 3.0
_SHED_DOUBLE = 3.0
_KEEP_A_NUMBER = 1.0
_STAY_ABLE = 4.0
_STALL_NEXT_SEAT = 12.0


def choose(view: View, moves: Sequence[Move], highest: int, scoring: str) -> Move:
    plays = [move for move in moves if isinstance(move, Play)]
    if len(plays) < 2:
        return moves[0]
    reply = _Reply(view, highest)
    # In All Fives the pips left at the end are worth a fifth as much.
    caution = 0.3 if scoring == "fives" else 1

    def merit(play: Play) -> float:
        layout = view.table.layout.add(play)
        assert not isinstance(layout, Refusal)
        rest = [tile for tile in view.hand if tile != play.tile]
        numbers = layout.open_numbers
        able = sum(tile.low in numbers or tile.high in numbers for tile in rest)
        position = (
            _SHED_HEAVIEST_TILE * play.tile.pips / (2 * highest)
            + _SHED_DOUBLE * play.tile.is_double
            + _KEEP_A_NUMBER * len({number for tile in rest for number in tile})
            + _STAY_ABLE * (1 - 0.5**able)
            + _STALL_NEXT_SEAT * reply.chance_of_none(numbers)
        )
        risk = reply.expected_points(layout) if scoring == "fives" else 0
        return points_for(layout.count, scoring) - risk + caution * position

    return max(plays, key=merit)


class _Reply:
    """What the next seat may hold: any unseen tile, but for numbers that it has shown it lacks."""

    def __init__(self, view: View, highest: int) -> None:
        seat = left_of(view.seat, len(view.sizes))
        seen = {*view.hand, *(play.tile for play in view.table.layout.plays)}
        numbers = [n for n in range(highest + 1) if n not in view.table.lacks[seat - 1]]
        self._partners = {
            one: {other for other in numbers if (min(one, other), max(one, other)) not in seen}
            for one in numbers
        }
        possible = self._tiles_with(set(numbers))
        self._holds_each = min(1.0, view.sizes[seat - 1] / max(1, possible))

    def _tiles_with(self, numbers: set[int]) -> int:
        return sum(
            other >= one or other not in numbers
            for one in numbers
            for other in self._partners.get(one, ())
        )

    def chance_of_none(self, numbers: set[int]) -> float:
        return (1 - self._holds_each) ** self._tiles_with(numbers)

    def expected_points(self, layout: Layout) -> float:
        """Its best All Fives score in reply, by a quick count that takes each end alone."""
        ends = {(end.tile, end.number): end.pips for end in layout.ends}
        count = sum(ends.values())
        best: dict[Tile, int] = {}
        for host, numbers in layout.open_room.items():
            for number in set(numbers):
                rest = count - ends.get((host, number), 0)
                for other in self._partners.get(number, ()):
                    after = rest + other * (2 if other == number else 1)
                    if points := points_for(after, "fives"):
                        tile = Tile.of(number, other)
                        best[tile] = max(points, best.get(tile, 0))
        expected, lacks_better = 0.0, 1.0
        for points in sorted(best.values(), reverse=True):
            expected += points * self._holds_each * lacks_better
            lacks_better *= 1 - self._holds_each
        return expected
