"""A layout of sliding dominoes as one integer, for searches that must see millions of positions.

A domino keeps to its row or its column, so one small field says where it is, and a slide is an
addition. Halves are numbered: domino `d` has `2d` and `2d + 1`. So are the table's cells.
"""

import struct
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.puzzle.layout import Layout

# The halves of all the boards that are kept unpacked: about 30 MB.
_HALVES_KEPT = 400_000
# How many answers each of `touching`, `slides` and `gap` keeps: about 25 MB between them.
_ANSWERS_KEPT = 30_000


class PackedLayouts:
    """The layouts that dominoes on the squares of `start` can slide into, whatever they show."""

    def __init__(self, start: Sequence[tuple[Square, Square]]) -> None:
        count = len(start)
        self._start = start
        # While the dominoes stay in one group, none can get 4 * count cells from where it began.
        self._bits = 8 if count <= 32 else 16
        self._fields = struct.Struct(f"<{count}{'B' if self._bits == 8 else 'H'}")
        self._middle = 1 << (self._bits - 1)
        # A cell is `row` more than the one below it. No group is so wide that its rows could meet.
        self.row = row = 2 * count + 4
        self._around = cache(lambda cell: (cell - 1, cell + 1, cell + row, cell - row))
        self._cross = 1 | 5 << row - 1 | 1 << 2 * row
        self._steps = [row if first[0] == second[0] else 1 for first, second in start]
        self._halves = [
            (x + y * self.row - step * self._middle, step, index)
            for index, (squares, step) in enumerate(zip(start, self._steps, strict=True))
            for x, y in squares
        ]
        self._shifts = [(home, step, self._bits * index) for home, step, index in self._halves]
        self._field = (1 << self._bits) - 1
        self._shoves = [1 << (self._bits * index) for index in range(count)]
        # Parallel dominoes can creep along together for ever, so the first stays and the rest move.
        self._parallel = len(set(self._steps)) == 1
        if self._parallel:
            self._shoves[0] = -sum(self._shoves[1:])
        self.board = lru_cache(_HALVES_KEPT // count // 2)(self._board)
        self.touching = lru_cache(_ANSWERS_KEPT)(self._touching)
        self.slides = lru_cache(_ANSWERS_KEPT)(self._slides)
        self.gap = lru_cache(_ANSWERS_KEPT)(self._gap)

    def pack(self, layout: Layout) -> int:
        offsets = [
            sum(now.first) - sum(first)
            for now, (first, _) in zip(layout.dominoes, self._start, strict=True)
        ]
        middle = self._middle - (offsets[0] if self._parallel else 0)
        return int.from_bytes(self._fields.pack(*[each + middle for each in offsets]), "little")

    def cells(self, layout: int, halves: Iterable[int]) -> tuple[int, ...]:
        """Some halves' cells, without unpacking the rest."""
        field, cells = self._field, []
        for half in halves:
            home, step, shift = self._shifts[half]
            cells.append(home + step * (layout >> shift & field))
        return tuple(cells)

    def _board(self, layout: int) -> tuple[list[int], dict[int, int], int]:
        """The cell of each half, the half on each cell, and the covered cells as bits.

        These cells are counted from two rows below the lowest, to leave room for a slide.
        """
        fields = self._fields.unpack(layout.to_bytes(self._fields.size, "little"))
        cells = [home + step * fields[index] for home, step, index in self._halves]
        first = min(cells) - 2 * self.row
        cells = [cell - first for cell in cells]
        halves = dict(zip(cells, range(len(cells)), strict=True))
        return cells, halves, sum([1 << cell for cell in cells])

    def _gap(self, cells: tuple[int, ...]) -> int:
        """Roughly how many more cells would join these up: those on a shortest spanning tree."""
        places = [divmod(cell - cells[0] + self.row // 2, self.row) for cell in cells]
        apart, total = dict.fromkeys(places[1:], 2 * self.row), 0
        y, x = 0, self.row // 2
        while apart:
            apart = {at: min(far, abs(at[0] - y) + abs(at[1] - x)) for at, far in apart.items()}
            y, x = nearest = min(apart, key=apart.__getitem__)
            total += apart.pop(nearest) - 1
        return total

    def shortfall(self, cells: tuple[int, ...]) -> int:
        """No fewer other cells would join these up. For up to four, that many would.

        One step changes it by one at most, and so does a slide that carries two of the cells,
        since one of them lands where the other was.
        """
        places = sorted([divmod(cell - cells[0] + self.row // 2, self.row) for cell in cells])
        across = [x for _, x in places]
        length = places[-1][0] - places[0][0] + max(across) - min(across)
        if len(cells) == 4:
            a, b, c, d = across
            # With a cell in each quarter, the middle must be crossed twice one way or the other.
            overlap = min(max(a, b), max(c, d)) - max(min(a, b), min(c, d))
            length += max(0, min(overlap, places[2][0] - places[1][0]))
        return max(0, length + 1 - len(cells))

    def _touching(self, layout: int, half: int) -> list[int]:
        """The halves beside this one, its own domino's other end among them."""
        cells, halves, _ = self.board(layout)
        return [halves[near] for near in self._around(cells[half]) if near in halves]

    def _slides(self, layout: int, domino: int) -> list[int]:
        """What each of a domino's legal slides adds to the layout."""
        cells, halves, covered = self.board(layout)
        step, shove = self._steps[domino], self._shoves[domino]
        low = min(cells[2 * domino], cells[2 * domino + 1])
        ways = (low, low + 2 * step, shove), (low + step, low - step, -shove)
        return [
            change
            for left, entered, change in ways
            if entered not in halves and self._stays_connected(covered, left, entered)
        ]

    def _stays_connected(self, covered: int, left: int, entered: int) -> bool:
        """`squares.joins_round`, on bits."""
        row, group = self.row, 1 << entered
        covered ^= group | 1 << left
        cut = covered & self._cross << left - row
        while group & cut != cut:
            more = (group | group << 1 | group >> 1 | group << row | group >> row) & covered
            if more == group:
                return False
            group = more
        return True
