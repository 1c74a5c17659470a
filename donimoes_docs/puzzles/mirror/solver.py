"""Mirror again, for speed. A test holds it to the plain rules, move for move."""

from collections.abc import Sequence

from donimoes_docs.engine.sliding.packed_riders import PackedRiders
from donimoes_docs.engine.sliding.riders import Position
from donimoes_docs.squares import is_connected


class PackedMirror(PackedRiders):
    def __init__(self, start: Position) -> None:
        super().__init__(start, [0] * len(start.pieces))
        # The gaps that there can be between two pawns of one group.
        most, row = len(start.pieces) - 1, self._layouts.row
        reach = range(-most, most + 1)
        self._near = {x + y * row for x in reach for y in reach if abs(x) + abs(y) <= most}

    def _may_walk(self, kind: int, half: int, onto: int) -> bool:
        return half // 2 == onto // 2 or self._numbers[half] == self._numbers[onto]

    def _is_resting(self, kind: int, half: int) -> bool:
        return True

    def _to_gather(self, position: int) -> Sequence[int]:
        return self._pieces(position & self._all_seats).movers

    def is_goal(self, position: int) -> bool:
        layout, cell = position >> self._seats, self._layouts.cell
        pawns = self._pieces(position & self._all_seats).movers
        if cell(layout, pawns[0]) - cell(layout, pawns[-1]) not in self._near:
            return False
        return is_connected([cell(layout, pawn) for pawn in pawns], self._layouts.around)
