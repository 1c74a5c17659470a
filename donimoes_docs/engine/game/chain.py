"""Tiles joined number to number: a line, a star or a tree. A game says what may join where."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, listing
from donimoes_docs.tiles import Tile


class Link(NamedTuple):
    """A tile, and the one that it was played on, unless it opened."""

    tile: Tile
    on: Tile | None = None

    @property
    def move(self) -> Move:
        return Move(self.tile, "on", self.on) if self.on else Move(self.tile)


@dataclass(frozen=True)
class Chain:
    """`links` are in the order played. `room` has a number for each join that a tile can take."""

    links: tuple[Link, ...] = ()
    room: Mapping[Tile, tuple[int, ...]] = field(default_factory=dict, compare=False)

    @property
    def tiles(self) -> list[Tile]:
        return [link.tile for link in self.links]

    @property
    def branches(self) -> dict[Tile, list[Tile]]:
        """The tiles that were played on each tile, in order."""
        branches: dict[Tile, list[Tile]] = {link.tile: [] for link in self.links}
        for tile, host in self.links:
            if host:
                branches[host].append(tile)
        return branches

    def branches_from(self, root: Tile) -> dict[Tile, list[Tile]]:
        """As if that tile had opened. A tile comes before those that branch from it."""
        joined = self.branches
        for tile, host in self.links:
            if host:
                joined[tile].insert(0, host)
        branches, order = {root: joined[root]}, [root]
        for host in order:
            for tile in branches[host]:
                branches[tile] = [other for other in joined[tile] if other != host]
                order.append(tile)
        return branches

    def plays(self, hand: Iterable[Tile], hosts: Iterable[Tile] | None = None) -> list[Move]:
        """Each way to join one of those tiles, to any tile with room or to one of the `hosts`."""
        if not self.links:
            return [Move(tile) for tile in hand]
        room = self.room.items() if hosts is None else [(h, self.room.get(h, ())) for h in hosts]
        return [
            Move(tile, "on", host)
            for tile in hand
            for host, numbers in room
            if tile.low in numbers or tile.high in numbers
        ]

    def add(self, tile: Tile, on: Tile | None = None, joins: int = 2) -> "Chain | Refusal":
        """A double takes `joins` tiles in all, the one that it is played on among them."""
        room = dict(self.room)
        room[tile] = (tile.low,) * joins if tile.is_double else (tile.high, tile.low)
        if self.links or on:
            if on is None or not {*tile} & {*self.room.get(on, ())}:
                return Refusal(self._why_not(tile, on))
            number = shared_number(tile, on)
            for joined in on, tile:
                at = room[joined].index(number)
                room[joined] = room[joined][:at] + room[joined][at + 1 :]
                if not room[joined]:
                    del room[joined]
        return Chain((*self.links, Link(tile, on)), room)

    def _why_not(self, tile: Tile, host: Tile | None) -> Message:
        if host is None:
            return Message(
                "the {tile} matches none of the open ends, which show {numbers}",
                tile=tile,
                numbers=listing(sorted({n for numbers in self.room.values() for n in numbers})),
            )
        if host not in self.tiles:
            return Message("the {tile} is not on the table", tile=host)
        if host not in self.room:
            count = sum(host in link for link in self.links if link.on)
            return Message("the {tile} already has its {count} tiles", tile=host, count=count)
        return Message(
            "the {tile} does not match the {host}, which is open only to {numbers}",
            tile=tile,
            host=host,
            numbers=listing(sorted(set(self.room[host])), "or"),
        )


def shared_number(tile: Tile, other: Tile) -> int:
    """Two different tiles have one number in common at most, so a host says where a tile goes."""
    return tile.low if tile.low in other else tile.high
