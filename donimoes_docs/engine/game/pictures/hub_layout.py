"""Where tiles lie when many arms leave one engine, at any angle, and bend to keep to a page.

Lengths are in cells from the engine's centre. Angles are in degrees, clockwise from east. Ground is
an integer with a bit for each quarter cell, so that one `&` tells whether two shapes meet.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from math import cos, radians, sin
from random import Random
from typing import NamedTuple

from donimoes_docs.tiles import Tile

WIDTH, HEIGHT = 21, 30

_FINE, _ACROSS, _DOWN = 4, 160, 200
_GAP = 0.35
# How far a double may be drawn away from its host.
_PULLS = (0, 1.2, 2.5, 4)
# How many places an arm tries before it gives up, and how often the table is laid afresh.
_TRIES, _FRESH_STARTS = 120, 12


class Pose(NamedTuple):
    x: float
    y: float
    angle: int

    def moved(self, ahead: float, right: float = 0, turn: int = 0) -> "Pose":
        return _moved(self, ahead, right, turn)


# The table is laid afresh after each move, and most of it lies as it did.
@lru_cache(2**13)
def _moved(pose: Pose, ahead: float, right: float, turn: int) -> Pose:
    east, south = cos(radians(pose.angle)), sin(radians(pose.angle))
    x, y = pose.x + ahead * east - right * south, pose.y + ahead * south + right * east
    return Pose(x, y, (pose.angle + turn) % 360)


class Lying(NamedTuple):
    """`at` is a tile's centre, and the way that its arm runs. A double lies across that.

    A double may be drawn away from its host by a `gap`, to find room.
    """

    tile: Tile
    at: Pose
    gap: float = 0

    @property
    def length(self) -> int:
        return 1 if self.tile.is_double else 2

    @property
    def end(self) -> Pose:
        return self.at.moved(self.length / 2)

    @property
    def toes(self) -> list[Pose]:
        """Where three tiles start that fan out from a double."""
        return [self.end, *(self.end.moved(0.17, 0.88 * side, 45 * side) for side in (-1, 1))]


class _Arm(NamedTuple):
    """Tiles in a row, as far as a free end or a foot. The first lies at `start`."""

    start: Pose
    tiles: tuple[Tile, ...]
    ends_in_foot: bool


Branches = Mapping[Tile, Sequence[Tile]]


def lay_out_arms(
    branches: Branches, starts: Sequence[tuple[Pose, Tile | None]], hub: float, has_feet: bool
) -> list[list[Lying]]:
    """The arms from `starts`, round a hub of that radius. Then each branch that had no room.

    Such a branch starts with a second copy of the tile that it joins. Room is kept at a start that
    has no tile yet, for the toes of each foot, and past each free end.
    """
    taken = _ground(Pose(0, 0, 0), 1.4 * hub, 1.4 * hub)
    sheets, waiting = [], [(starts, taken)]
    while waiting:
        starts, taken = waiting.pop(0)
        tries = [_Sheet(branches, has_feet, starts, taken, [])]
        while tries[-1].cut and len(tries) < _FRESH_STARTS:
            urgent = [*tries[-1].wronged(), *tries[-1].urgent]
            tries.append(_Sheet(branches, has_feet, starts, taken, urgent))
        best = min(tries, key=lambda sheet: (len(sheet.cut), -len(sheet.laid)))
        sheets.append(best.laid)
        waiting += [([(Pose(1 - WIDTH / 2, 0, 0), tile)], 0) for tile in best.cut]
    return sheets


class _Sheet:
    """Lays whole arms, the `urgent` ones first and with their toes in another order.

    `cut` are the tiles after which an arm had no room.
    """

    def __init__(
        self,
        branches: Branches,
        has_feet: bool,
        starts: Sequence[tuple[Pose, Tile | None]],
        taken: int,
        urgent: Sequence[Tile],
    ) -> None:
        self._branches, self._has_feet, self.urgent = branches, has_feet, urgent
        self._taken = taken | _walls()
        # Arms turn back past this, north or south. A branch has no hub, and is kept low.
        self._reach = 8 if taken else 2
        self._hosts = {tile: host for host, tiles in branches.items() for tile in tiles}
        self.laid: list[Lying] = []
        self.cut: list[Tile] = []
        for start, _ in starts:
            self._taken |= _ground(start.moved(1.4), 2.8, 1)
        arms = [self._arm(start, tile) for start, tile in starts if tile]
        rank = {tile: at for at, tile in reversed(list(enumerate(urgent)))}
        while arms:
            arm = min(arms, key=lambda arm: rank.get(arm.tiles[0], len(urgent)))
            arms.remove(arm)
            row, self._taken = _lay(arm, self._taken, self._reach)
            self.laid += row
            last = row[-1]
            if last.tile != arm.tiles[-1]:
                self.cut.append(last.tile)
            elif arm.ends_in_foot:
                toes = list(branches[last.tile])
                if len(toes) == len(last.toes) and last.tile in rank:
                    Random(len(urgent)).shuffle(toes)
                arms += map(self._arm, last.toes, toes)

    def wronged(self) -> Iterator[Tile]:
        """The tiles that lead to the last cut."""
        tile: Tile | None = self.cut[-1]
        while tile:
            yield tile
            tile = self._hosts.get(tile)

    def _is_foot(self, tile: Tile) -> bool:
        return self._has_feet and tile.is_double

    def _arm(self, start: Pose, tile: Tile) -> _Arm:
        tiles = [tile]
        while self._branches[tiles[-1]] and not self._is_foot(tiles[-1]):
            tiles.append(self._branches[tiles[-1]][0])
        return _Arm(start, tuple(tiles), self._is_foot(tiles[-1]))


@lru_cache(64)
def _lay(arm: _Arm, taken: int, reach: int) -> tuple[list[Lying], int]:
    """As much of the arm as fits, and the ground that is then taken.

    At each dead end, it goes back to bend the arm another way.
    """
    best = [_at(arm.tiles[0], arm.start)], taken & ~_ground(arm.start.moved(1.4), 2.8, 1)
    waiting = [best]
    for _ in range(_TRIES):
        if not waiting or len(best[0]) == len(arm.tiles):
            break
        row, taken = waiting.pop()
        if len(row) > len(best[0]):
            best = row, taken
        if len(row) < len(arm.tiles):
            tile, behind = arm.tiles[len(row)], taken | _body(row[-1])
            ways = _ways_on(tile, row[-1], tile == arm.tiles[-1], arm.ends_in_foot)
            fits = [way for way in ways if not taken & way.room]
            fits.sort(key=lambda way: -way.cost(taken, reach))
            waiting += [([*row, way.lying], behind) for way in fits]
    row, taken = best
    return row, taken | _room(row[-1], row[-1].tile == arm.tiles[-1], arm.ends_in_foot, 0)


class _Way(NamedTuple):
    """Where a tile may lie, the `room` that it needs there, and the ground `ahead` of it.

    It `reaches` so far north or south.
    """

    lying: Lying
    room: int
    ahead: tuple[int, int]
    bends: float
    reaches: float

    def cost(self, taken: int, reach: int) -> float:
        in_the_way = bool(taken & self.ahead[0]) + bool(taken & self.ahead[1])
        return self.bends + in_the_way + 4 * self.lying.gap + max(0, self.reaches - reach)


@lru_cache(128)
def _ways_on(tile: Tile, host: Lying, is_last: bool, is_foot: bool) -> list[_Way]:
    """These do not depend on the other arms, so few are new after a move."""
    ways = []
    for lying in _places(tile, host):
        at = lying.at
        ahead = _ground(at.moved(2), 1.5, 1.6), _ground(at.moved(3.5), 1.5, 1.6)
        bends = 0.5 * (at.angle != host.at.angle) + 0.6 * (at.angle % 90 != 0)
        room = _room(lying, is_last, is_foot, _GAP)
        ways.append(_Way(lying, room, ahead, bends, abs(lying.end.y)))
    return ways


def _room(lying: Lying, is_last: bool, is_foot: bool, gap: float) -> int:
    """The tile's own ground and, at the end of its arm, that for what may join it."""
    body = _body(lying, gap)
    if not is_last:
        return body
    if not is_foot:
        return body | _ground(lying.end.moved(0.6), 1.2 + gap, 1 + gap)
    left, middle, right = (_ground(toe.moved(1.4), 2.8 + gap, 1 + gap) for toe in lying.toes)
    return body | left | middle | right


def _at(tile: Tile, start: Pose, gap: float = 0) -> Lying:
    return Lying(tile, start.moved(gap + (0.5 if tile.is_double else 1)), gap)


def _places(tile: Tile, host: Lying) -> Iterator[Lying]:
    """Straight on, hinged at a corner, round a corner, or drawn away."""
    end, past = host.end, host.at.angle % 45
    bends = (-1, -(past or 45)), (1, 45 - past)
    for start in end, *(_hinged(end, *bend) for bend in bends):
        yield from (_at(tile, start, gap) for gap in (_PULLS if tile.is_double else (0,)))
    if not (tile.is_double or host.tile.is_double):
        yield from (_at(tile, end.moved(-0.5, side / 2, 90 * side)) for side in (-1, 1))


def _hinged(end: Pose, side: int, turn: int) -> Pose:
    """Corners are round, so a hinge closes up a little as it opens."""
    slack = abs(turn) / 600
    return end.moved(-slack, side / 2, turn).moved(-slack, -side / 2)


def _body(lying: Lying, gap: float = 0) -> int:
    body = _ground(lying.at, lying.length + 2 * gap, 3 - lying.length + 2 * gap)
    if lying.gap:
        body |= _ground(lying.at.moved(-(lying.length + lying.gap) / 2), lying.gap, 0.5)
    return body


def _ground(at: Pose, length: float, width: float) -> int:
    shift = round(at.y * _FINE) * _ACROSS + round(at.x * _FINE)
    shape = _shape(at.angle % 180, length, width)
    return shape << shift if shift > 0 else shape >> -shift


@cache
def _shape(angle: int, length: float, width: float) -> int:
    east, south = cos(radians(angle)) / _FINE, sin(radians(angle)) / _FINE
    reach = round((length + width) / 2 * _FINE)
    return sum(
        1 << (y + _DOWN // 2) * _ACROSS + x + _ACROSS // 2
        for y in range(-reach, reach + 1)
        for x in range(-reach, reach + 1)
        if abs(x * east + y * south) < length / 2 + 0.01
        and abs(y * east - x * south) < width / 2 + 0.01
    )


@cache
def _walls() -> int:
    across, down = WIDTH * _FINE + 3, HEIGHT * _FINE + 3
    row, top = ((1 << across) - 1) << (_ACROSS - across + 1) // 2, (_DOWN - down + 1) // 2
    return (1 << _ACROSS * _DOWN) - 1 - sum(row << y * _ACROSS for y in range(top, top + down))
