"""Mirror again, for speed. A test holds it to the plain rules, move for move."""

from collections.abc import Sequence
from functools import lru_cache

from donimoes_docs.engine.sliding.packed_riders import PackedRiders
from donimoes_docs.engine.sliding.riders import RiderPosition

# About 30 MB.
_SPREADS_KEPT = 100_000


class PackedMirror(PackedRiders):
    def __init__(self, start: RiderPosition) -> None:
        super().__init__(start, [0] * len(start.pieces))
        self._shortfall = lru_cache(_SPREADS_KEPT)(self._layouts.shortfall)

    def _may_walk(self, kind: int, half: int, onto: int) -> bool:
        return half // 2 == onto // 2 or self._numbers[half] == self._numbers[onto]

    def _is_resting(self, kind: int, half: int) -> bool:
        return True

    def _to_gather(self, position: int) -> Sequence[int]:
        return self._pieces(position & self._all_seats).movers

    def bound(self, position: int) -> int:
        pawns = self._pieces(position & self._all_seats).movers
        return self._shortfall(self._layouts.cells(position >> self._seats, pawns))

    def is_goal(self, position: int) -> bool:
        return not self.bound(position)
