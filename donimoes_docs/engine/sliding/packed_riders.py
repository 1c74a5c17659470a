"""Riders again, for the searches of Mirror and Drivers.

A position is one integer: the layout, above a bit for each *seat*. A seat is one kind of piece on
one half, so a slide leaves the seats alone. Pawns are all of one kind, since their names change no
distance. A position is worked out from two small tables: what its seats allow, and what its layout
allows from each seat. About a hundred positions share each layout.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from donimoes_docs.engine.sliding.packed_layouts import PackedLayouts
from donimoes_docs.engine.sliding.riders import RiderPosition

# What each table may hold: about 100 MB between them.
LAYOUTS_KEPT = 50_000
_SEATINGS_KEPT = 100_000
_SEATS_KEPT = 400

# A move is the halves that must be free of pieces, as bits, and what it adds to the position.
_Move = tuple[int, int]

# A generator tries many numberings of one tiling, and now and then another tiling between them.
_layouts_of = lru_cache(2)(PackedLayouts)


class _Pieces(NamedTuple):
    """The halves that pieces are on, as bits, and the seats of those that may move."""

    taken: int
    movers: tuple[int, ...]


class PackedRiders(ABC):
    bound: Callable[[int], int] | None = None

    def __init__(self, start: RiderPosition, kinds: Sequence[int]) -> None:
        """`kinds` numbers each of the start's pieces, from 0."""
        dominoes = start.layout.dominoes
        self._layouts = _layouts_of(tuple(domino.squares for domino in dominoes))
        self._numbers = [number for domino in dominoes for number in domino.numbers]
        self._halves = len(self._numbers)
        self._kinds = kinds
        self._seats = self._halves * (max(kinds) + 1)
        self._all_seats = (1 << self._seats) - 1
        self._pieces = lru_cache(_SEATINGS_KEPT)(self._read_pieces)
        self._moves: dict[int, dict[int, tuple[_Move, ...]]] = {}
        # All layouts share the moves themselves.
        self._seat = lru_cache(_SEATS_KEPT)(self._read_seat)
        self._slide = cache(lambda change: (0, change << self._seats))

    @abstractmethod
    def _to_gather(self, position: int) -> Sequence[int]:
        """The halves that the goal wants in one group."""

    @abstractmethod
    def _may_walk(self, kind: int, half: int, onto: int) -> bool: ...

    @abstractmethod
    def _is_resting(self, kind: int, half: int) -> bool:
        """A piece that is not resting cannot slide, and holds up the others."""

    def pack(self, state: RiderPosition) -> int:
        squares = [square for domino in state.layout.dominoes for square in domino.squares]
        seats = sum(
            1 << (kind * self._halves + squares.index(square))
            for kind, (_, square) in zip(self._kinds, state.pieces, strict=True)
        )
        return self._layouts.pack(state.layout) << self._seats | seats

    def successors(self, position: int) -> list[int]:
        layout = position >> self._seats
        taken, movers = self._pieces(position & self._all_seats)
        moves = self._moves.get(layout)
        if moves is None:
            if len(self._moves) >= LAYOUTS_KEPT:
                self._moves.clear()
            moves = self._moves[layout] = {}
        found = []
        for seat in movers:
            if seat not in moves:
                moves[seat] = self._moves_from(layout, seat)
            for needed, change in moves[seat]:
                if not needed & taken:
                    found.append(position + change)
        return found

    def estimate(self, position: int) -> tuple[tuple[int, ...], int]:
        cells = self._layouts.cells(position >> self._seats, self._to_gather(position))
        return cells, self._layouts.gap(cells)

    def _read_pieces(self, seats: int) -> _Pieces:
        taken, everyone, walkers = 0, [], []
        while seats:
            seat = seats.bit_length() - 1
            seats ^= 1 << seat
            kind, half = divmod(seat, self._halves)
            taken |= 1 << half
            everyone.append(seat)
            if not self._is_resting(kind, half):
                walkers.append(seat)
        return _Pieces(taken, tuple(walkers or everyone))

    def _read_seat(self, seat: int) -> tuple[int, dict[int, _Move], bool]:
        """Its half, the walk to each half that it may go onto, and whether it may slide."""
        kind, half = divmod(seat, self._halves)
        walks = {
            onto: (1 << onto, (1 << seat - half + onto) - (1 << seat))
            for onto in range(self._halves)
            if self._may_walk(kind, half, onto)
        }
        return half, walks, self._is_resting(kind, half)

    def _moves_from(self, layout: int, seat: int) -> tuple[_Move, ...]:
        half, walks, is_resting = self._seat(seat)
        moves = [walks[onto] for onto in self._layouts.touching(layout, half) if onto in walks]
        if is_resting:
            moves += map(self._slide, self._layouts.slides(layout, half // 2))
        return tuple(moves)
