"""The tiles on the table: what may join what, and what the ends count."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from donimoes_docs.diagnostics import counted
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.games.draw.moves import Play
from donimoes_docs.messages import listing
from donimoes_docs.tiles import Tile

LINES = ("line", "star", "fortress")


class End(NamedTuple):
    """A number that counts: one half of a tile, or both halves of a double."""

    tile: Tile
    number: int

    @property
    def pips(self) -> int:
        return self.tile.pips if self.tile.is_double else self.number


@dataclass(frozen=True)
class Layout:
    """`plays` name every host. `room` has a number for each join that a tile can still take."""

    line: str
    plays: tuple[Play, ...] = ()
    room: Mapping[Tile, tuple[int, ...]] = field(default_factory=dict, compare=False)
    first_double: Tile | None = None

    def most_joins(self, tile: Tile) -> int:
        is_star = self.line == "star" and self.first_double in (None, tile)
        return 4 if tile.is_double and (is_star or self.line == "fortress") else 2

    @property
    def unfinished_star(self) -> Tile | None:
        return self.first_double if self.line == "star" and self.first_double in self.room else None

    @property
    def open_room(self) -> Mapping[Tile, tuple[int, ...]]:
        """Where a tile may be played now."""
        star = self.unfinished_star
        return {star: self.room[star]} if star else self.room

    @property
    def open_numbers(self) -> set[int]:
        return {number for numbers in self.open_room.values() for number in numbers}

    @property
    def ends(self) -> list[End]:
        """Each uncovered half, and each double that has yet to take a second tile."""
        ends = []
        for tile, numbers in self.room.items():
            if not tile.is_double:
                ends += [End(tile, number) for number in numbers]
            elif self.most_joins(tile) - len(numbers) < 2:
                ends.append(End(tile, tile.low))
        return ends

    @property
    def count(self) -> int:
        return sum(end.pips for end in self.ends)

    @property
    def branches(self) -> dict[Tile, list[Tile]]:
        """The tiles that were played on each tile, in order."""
        branches: dict[Tile, list[Tile]] = {play.tile: [] for play in self.plays}
        for play in self.plays:
            if play.on:
                branches[play.on].append(play.tile)
        return branches

    def plays_from(self, hand: Iterable[Tile]) -> list[Play]:
        if not self.plays:
            return [Play(tile) for tile in hand]
        room = self.open_room.items()
        return [
            Play(tile, host)
            for tile in hand
            for host, numbers in room
            if tile.low in numbers or tile.high in numbers
        ]

    def fits(self, play: Play) -> list[Play]:
        """Each legal play that this one could mean."""
        return [fit for fit in self.plays_from([play.tile]) if play.on in (None, fit.on)]

    def add(self, play: Play) -> "Layout | Refusal":
        """The tile must not be on the table already."""
        tile = play.tile
        fits = self.fits(play)
        if not fits:
            return Refusal(self._why_not(play))
        if len(fits) > 1:
            return Refusal(f"the {tile} fits in more than one place: say {either(fits)}")
        room, host = dict(self.room), fits[0].on
        room[tile] = (tile.high, tile.low) * (self.most_joins(tile) // 2)
        if host:
            number = shared_number(tile, host)
            for joined in host, tile:
                at = room[joined].index(number)
                room[joined] = room[joined][:at] + room[joined][at + 1 :]
            if not room[host]:
                del room[host]
        first_double = self.first_double or (tile if tile.is_double else None)
        return Layout(self.line, (*self.plays, fits[0]), room, first_double)

    def _why_not(self, play: Play) -> str:
        tile, host, star = play.tile, play.on, self.unfinished_star
        if host and all(host != earlier.tile for earlier in self.plays):
            return f"the {host} is not on the table"
        if star and host != star:
            lacking = counted(len(self.room[star]), "more tile")
            return f"the {star} needs {lacking} before anything is played elsewhere"
        if host is None:
            shown = listing(sorted(self.open_numbers))
            return f"the {tile} matches none of the open ends, which show {shown}"
        if host not in self.room:
            joins = "four" if self.most_joins(host) == 4 else "two"
            return f"the {host} already has its {joins} tiles"
        shown = listing(sorted(set(self.room[host])), "or")
        return f"the {tile} does not match the {host}, which is open only to {shown}"


def shared_number(tile: Tile, other: Tile) -> int:
    """Two different tiles have one number in common at most, so a host says where a tile goes."""
    return tile.low if tile.low in other else tile.high


def either(plays: Iterable[Play]) -> str:
    return listing((f"`{play}`" for play in plays), "or")
