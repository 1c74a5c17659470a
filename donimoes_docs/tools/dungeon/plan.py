"""Turn laid tiles into a floor plan: rooms, the ways between them, and an entrance."""

import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.puzzle.layout import Bounds, beside
from donimoes_docs.squares import groups, neighbours
from donimoes_docs.tools.dungeon.rules import Dungeon
from donimoes_docs.tools.dungeon.themes import CHASM, CORRIDOR, WATER, Theme, theme


class Way(NamedTuple):
    """Between two rooms' squares. A waterfall starts in the water. Stairs run west to east."""

    kind: Literal["door", "secret door", "waterfall", "stairs"]
    start: Square
    end: Square


class Entrance(NamedTuple):
    """`side` is the wall that it pierces. A room with no outer wall has a shaft instead."""

    square: Square
    side: str | None


@dataclass(frozen=True)
class Room:
    """Like neighbours, merged. `hall` is the two squares of the double, if it has one.

    `landings` are its squares with a way in on foot, once for each way.
    """

    number: int
    kind: int
    squares: tuple[Square, ...]
    hall: tuple[Square, ...]
    landings: tuple[Square, ...]
    theme: Theme

    @property
    def is_cave(self) -> bool:
        return self.kind in (CHASM, WATER)

    @property
    def crossing(self) -> str | None:
        if not self.is_cave or len(self.landings) < 2:
            return None
        return "ferry" if self.kind == WATER else "rope bridge"


@dataclass(frozen=True)
class Plan:
    """Rooms are numbered from 1 in the order of a walk from the entrance."""

    rooms: tuple[Room, ...]
    ways: tuple[Way, ...]
    entrance: Entrance

    def room_at(self, square: Square) -> Room:
        return next(room for room in self.rooms if square in room.squares)

    def ways_from(self, squares: Collection[Square]) -> Iterator[tuple[str, Square, Square]]:
        """For each end of a way among these squares: the way's kind, that end and its far end."""
        for kind, start, end in self.ways:
            if start in squares:
                yield kind, start, end
            if end in squares:
                yield kind, end, start


# Each square's complex: all the like squares that it reaches, in reading order.
_Complexes = Mapping[Square, tuple[Square, ...]]


def plan_of(dungeon: Dungeon) -> Plan:
    numbers = dungeon.numbers
    complexes = _merge(numbers)
    ways = [*_openings(dungeon, complexes), *_stairs(dungeon)]
    entrance = _entrance(numbers, ways)
    halls = {p.tile.low: tuple(sorted(p.squares)) for p in dungeon.placed if p.tile.is_double}
    landings = [at for way in ways if way.kind != "waterfall" for at in (way.start, way.end)]
    landings.append(entrance.square)
    # The tiles alone choose the themes, so a list of tiles brings back the whole key.
    picks = list(zlib.crc32(dungeon.order.encode()).to_bytes(4) * 2)
    rooms = []
    for number, squares in enumerate(_walk(entrance.square, complexes, ways), 1):
        kind = numbers[squares[0]]
        hall = halls[kind] if kind in halls and halls[kind][0] in squares else ()
        picks[kind] += not hall
        own = tuple(at for at in landings if at in squares)
        rooms.append(
            Room(number, kind, squares, hall, own, theme(kind, None if hall else picks[kind]))
        )
    return Plan(tuple(rooms), tuple(ways), entrance)


def _merge(numbers: Mapping[Square, int]) -> _Complexes:
    return {
        square: tuple(sorted(group, key=lambda at: (-at[1], at[0])))
        for kind in set(numbers.values())
        for group in groups(at for at in numbers if numbers[at] == kind)
        for square in group
    }


def _openings(dungeon: Dungeon, complexes: _Complexes) -> Iterator[Way]:
    """A tile's two rooms share a door. Rooms that only happen to touch share a secret one."""
    numbers = dungeon.numbers
    islands = {square: placed.group for placed in dungeon.placed for square in placed.squares}
    tiles = [(min(placed.squares), max(placed.squares)) for placed in dungeon.placed]
    touching = [(at, beside(at, side)) for at in numbers for side in "RU"]
    linked = set()
    for one, other in dict.fromkeys(tiles + touching):
        if other not in numbers or numbers[one] == numbers[other]:
            continue
        pair = frozenset((complexes[one], complexes[other]))
        if {numbers[one], numbers[other]} == {WATER, CHASM}:
            yield Way("waterfall", *((one, other) if numbers[one] == WATER else (other, one)))
        elif pair not in linked:
            linked.add(pair)
            # Smooshed groups have no stairs, and a whole wing should not hang on a secret.
            is_plain = (one, other) in tiles or islands[one] != islands[other]
            yield Way("door" if is_plain else "secret door", one, other)


def _stairs(dungeon: Dungeon) -> Iterator[Way]:
    """The shortest straight flight from each island to the older ones, on dry land if it can."""
    numbers = dungeon.numbers
    older: list[Square] = []
    for group in range(len(dungeon.roots)):
        own = [at for placed in dungeon.placed if placed.group == group for at in placed.squares]
        if older and not any(at in older for square in own for at in neighbours(square)):
            west, east = (own, older) if min(own) < min(older) else (older, own)
            flights = [
                Way(
                    "stairs",
                    max(at for at in west if at[1] == row),
                    min(at for at in east if at[1] == row),
                )
                for row in sorted({y for _, y in west} & {y for _, y in east})
            ]
            yield min(flights, key=lambda way: _awkwardness(way, numbers))
        older += own


def _awkwardness(stairs: Way, numbers: Mapping[Square, int]) -> int:
    caves = sum(numbers[at] in (CHASM, WATER) for at in (stairs.start, stairs.end))
    return stairs.end[0] - stairs.start[0] + 2 * caves


def steps_of(stairs: Way) -> list[Square]:
    """The squares that a flight crosses."""
    (west, row), (east, _) = stairs.start, stairs.end
    return [(x, row) for x in range(west + 1, east)]


def _entrance(numbers: Mapping[Square, int], ways: Sequence[Way]) -> Entrance:
    """At a corridor if any, else at a built room, through the wall with the clearest approach."""
    taken = {*numbers, *(at for way in ways if way.kind == "stairs" for at in steps_of(way))}
    squares = (
        [at for at, kind in numbers.items() if kind == CORRIDOR]
        or [at for at, kind in numbers.items() if kind > CORRIDOR]
        or list(numbers)
    )
    doors = [
        Entrance(at, side) for at in squares for side in "DULR" if beside(at, side) not in taken
    ]
    return min(doors, key=lambda door: _crowding(door, taken), default=Entrance(squares[0], None))


def _crowding(door: Entrance, taken: Collection[Square]) -> tuple[int, int]:
    assert door.side
    bounds = Bounds.of(taken)
    reach = range(1, max(bounds.width, bounds.height))
    in_line = sum(beside(door.square, door.side, distance) in taken for distance in reach)
    return in_line, sum(at in taken for at in neighbours(beside(door.square, door.side)))


def _walk(start: Square, complexes: _Complexes, ways: Sequence[Way]) -> list[tuple[Square, ...]]:
    """Depth first, so that numbers run on along a wing. Secret doors are tried last."""
    seen: list[tuple[Square, ...]] = []
    ahead = [start]
    while ahead:
        squares = complexes[ahead.pop()]
        if squares not in seen:
            seen.append(squares)
            for way in reversed(ways):
                if way.start in squares or way.end in squares:
                    beyond = way.end if way.start in squares else way.start
                    ahead.insert(0 if way.kind == "secret door" else len(ahead), beyond)
    return seen
