"""Where each tile of a chain lies, so that none touches any but the tiles that it is joined to.

Lengths are in half cells, since a double lies crosswise, half a cell off its neighbours' grid.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from donimoes_docs.engine.game.chain import Chain, shared_number
from donimoes_docs.tiles import Tile

Point = tuple[int, int]

_EAST, _WEST, _NORTH, _SOUTH = (1, 0), (-1, 0), (0, -1), (0, 1)
# An arm turns before it makes the layout wider than a page.
_WIDEST = 30
# How far ahead an arm looks for a clear way.
_SIGHT = 8


class Port(NamedTuple):
    """The middle of an edge that a tile can join, and the way out from it."""

    at: Point
    heading: Point

    def ahead(self, steps: int) -> Point:
        return self.at[0] + steps * self.heading[0], self.at[1] + steps * self.heading[1]


class Spinner(NamedTuple):
    """A double whose two ends are told from its two sides. `at_ends` are the tiles at its ends."""

    tile: Tile
    at_ends: tuple[Tile, ...] = ()


class Laid(NamedTuple):
    """A tile, as the centre and the number of each half."""

    tile: Tile
    halves: tuple[tuple[Point, int], ...]

    @property
    def squares(self) -> set[Point]:
        """The half cells that it covers, by their top left corners."""
        return {(x - i, y - j) for (x, y), _ in self.halves for i in (0, 1) for j in (0, 1)}


def arrange(chain: Chain, spinner: Spinner | None = None) -> list[list[Laid]]:
    """The chain from its first tile or its spinner, then each branch for which there was no room.

    Such a branch starts with a second copy of the tile that it joins.
    """
    first = spinner.tile if spinner else chain.links[0].tile
    branches = chain.branches_from(first)
    lengths: dict[Tile, int] = {}
    for tile in reversed(branches):
        lengths[tile] = 1 + max((lengths[joined] for joined in branches[tile]), default=0)
    waiting = deque([(first, branches[first])])
    sheets: list[list[Laid]] = []
    while waiting:
        root, joined = waiting.popleft()
        sheet = _Sheet({**branches, root: joined}, lengths)
        if spinner and not sheets:
            waiting += sheet.fill(sheet.lay_spinner(spinner, chain))
        else:
            waiting += sheet.fill(sheet.lay_root(root))
        sheets.append(sheet.laid)
    return sheets


class _Sheet:
    """`lengths` count the tiles in the longest arm from each tile outwards."""

    def __init__(
        self, branches: Mapping[Tile, Sequence[Tile]], lengths: Mapping[Tile, int]
    ) -> None:
        self._branches, self._lengths = branches, lengths
        self._covered: dict[Point, Tile] = {}
        self.laid: list[Laid] = []

    def fill(self, start: tuple[Tile, list[list[Port]]]) -> list[tuple[Tile, list[Tile]]]:
        """Lay what fits, nearest first. Returns each host with the tiles that had no room on it."""
        left_over = []
        hosts = deque([start])
        while hosts:
            host, sides = hosts.popleft()
            stranded = []
            for tile, ports in zip(self._branches[host], sides, strict=False):
                if port := self._best_port(tile, host, ports):
                    self._put(_joined(tile, host, port))
                    hosts.append((tile, _sides(tile, port)))
                else:
                    stranded.append(tile)
            if stranded:
                left_over.append((host, stranded))
        return left_over

    def lay_spinner(self, spinner: Spinner, chain: Chain) -> tuple[Tile, list[list[Port]]]:
        """The line that it joined still runs across the page, and the same way round."""
        tile, joined = spinner.tile, self._branches[spinner.tile]
        first, hosts = chain.links[0].tile, dict(chain.links)
        step = tile
        while (host := hosts[step]) and host != first:
            step = host
        is_eastern = tile != first and step == chain.branches[first][0]
        level, upright = [_WEST, _EAST] if is_eastern else [_EAST, _WEST], [_NORTH, _SOUTH]
        ends, sides = (level, upright) if hosts[tile] in spinner.at_ends else (upright, level)
        self._put(Laid(tile, tuple((way, tile.low) for way in ends)))
        ways = [
            (ends.pop(0), 2) if each in spinner.at_ends else (sides.pop(0), 1) for each in joined
        ]
        return tile, [[Port(Port((0, 0), way).ahead(reach), way)] for way, reach in ways]

    def lay_root(self, tile: Tile) -> tuple[Tile, list[list[Port]]]:
        if tile.is_double:
            self._put(Laid(tile, (((0, -1), tile.low), ((0, 1), tile.low))))
            ports = ((1, 0), _EAST), ((-1, 0), _WEST), ((0, -2), _NORTH), ((0, 2), _SOUTH)
            return tile, [[Port(*port)] for port in ports]
        joined = self._branches[tile]
        east = shared_number(tile, joined[0]) if joined else tile.low
        self._put(Laid(tile, (((-1, 0), tile.pips - east), ((1, 0), east))))
        return tile, [[Port((2, 0), _EAST)], [Port((-2, 0), _WEST)]]

    def _put(self, laid: Laid) -> None:
        self.laid.append(laid)
        self._covered |= dict.fromkeys(laid.squares, laid.tile)

    def _best_port(self, tile: Tile, host: Tile, ports: Sequence[Port]) -> Port | None:
        """`ports[0]` is straight on."""
        length = self._lengths[tile]
        xs = [x for x, _ in self._covered]
        allowed = range(max(xs) - _WIDEST, min(xs) + _WIDEST + 1)

        def merit(port: Port) -> tuple[int, ...]:
            (x, y), (east, south) = port
            is_straight = port == ports[0]
            return (
                is_straight and tile.is_double,
                not east or port.ahead(4)[0] in allowed,
                self._clear_run(port, host, min(4 * length, _SIGHT + 4)),
                length > 2 and bool(east),
                is_straight,
                # Arms wind away from the first tile: an eastern one south, a western one north.
                south * (y - south or x) - east * x,
            )

        fits = [port for port in ports if self._has_room(_joined(tile, host, port), host)]
        return max(fits, key=merit, default=None)

    def _has_room(self, laid: Laid, host: Tile) -> bool:
        return all(self._is_clear(centre, 2, host) for centre, _ in laid.halves)

    def _clear_run(self, port: Port, host: Tile, wanted: int) -> int:
        """How far the way is wide enough for doubles."""
        steps = range(3, wanted, 2)
        return next((n for n in steps if not self._is_clear(port.ahead(n), 3, host)), wanted)

    def _is_clear(self, centre: Point, radius: int, host: Tile) -> bool:
        x, y = centre
        around = range(-radius, radius)
        return all(self._covered.get((x + i, y + j), host) == host for i in around for j in around)


def _across(heading: Point) -> list[Point]:
    return [(heading[1], -heading[0]), (-heading[1], heading[0])]


def _joined(tile: Tile, host: Tile, port: Port) -> Laid:
    near = shared_number(tile, host)
    if tile.is_double:
        centres = [Port(port.ahead(1), way).ahead(1) for way in _across(port.heading)]
        return Laid(tile, ((centres[0], near), (centres[1], near)))
    return Laid(tile, ((port.ahead(1), near), (port.ahead(3), tile.pips - near)))


def _sides(tile: Tile, port: Port) -> list[list[Port]]:
    """For each further tile that one laid at `port` can take, the ports where it may go."""
    centre, reach = (port.ahead(1), 2) if tile.is_double else (port.ahead(3), 1)
    straight = Port(Port(centre, port.heading).ahead(1), port.heading)
    turns = [Port(Port(centre, way).ahead(reach), way) for way in _across(port.heading)]
    return [[straight], *([turn] for turn in turns)] if tile.is_double else [[straight, *turns]]
