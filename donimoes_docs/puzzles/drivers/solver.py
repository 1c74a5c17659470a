"""Drivers again, for speed. A test holds it to the plain rules, move for move."""

from collections.abc import Sequence
from functools import lru_cache

from donimoes_docs.engine.sliding.packed_riders import LAYOUTS_KEPT, PackedRiders
from donimoes_docs.engine.sliding.riders import RiderPosition


class PackedDrivers(PackedRiders):
    def __init__(self, start: RiderPosition) -> None:
        super().__init__(start, range(len(start.pieces)))
        self._faces = [int(die) for die, _ in start.pieces]
        self._blanks = [half for half, number in enumerate(self._numbers) if number == 0]
        self._blanks_touch = lru_cache(LAYOUTS_KEPT)(self._read_blanks)

    def _may_walk(self, kind: int, half: int, onto: int) -> bool:
        return self._numbers[onto] <= self._faces[kind]

    def _is_resting(self, kind: int, half: int) -> bool:
        return self._numbers[half] == self._faces[kind]

    def _to_gather(self, position: int) -> Sequence[int]:
        return self._blanks

    def is_goal(self, position: int) -> bool:
        return self._blanks_touch(position >> self._seats)

    def _read_blanks(self, layout: int) -> bool:
        return self._layouts.gap(self._layouts.cells(layout, self._blanks)) == 0
