"""Lay tiles in order, low faces first: straight once, then turning, with orphans set aside."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from donimoes_docs.diagram.model import Diagram, Square
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.puzzle.layout import Bounds, beside
from donimoes_docs.messages import joined
from donimoes_docs.squares import neighbours
from donimoes_docs.tiles import Tile, full_set, tile_name

USUAL_COUNT = 12
HIGHEST_SEED = 999_999_999

# A tile's heading after each turn, by the heading of the end that it joins.
_TURNS = {
    "straight": {"U": "U", "R": "R", "D": "D", "L": "L"},
    "left": {"U": "L", "R": "U", "D": "R", "L": "D"},
    "right": {"U": "R", "R": "D", "D": "L", "L": "U"},
}
TURNS = tuple(_TURNS)


class Half(NamedTuple):
    square: Square
    number: int


@dataclass(frozen=True)
class Placed:
    """A tile on the table. `inner` meets the `host`; a root has none, and `inner` is its west face.

    A double has no `turn`. It lies `alongside` its host if no open end would take it.
    """

    inner: Half
    outer: Half
    group: int
    host: Tile | None = None
    turn: str | None = None
    alongside: bool = False

    @property
    def tile(self) -> Tile:
        return Tile.of(self.inner.number, self.outer.number)

    @property
    def faces(self) -> tuple[Half, Half]:
        return self.inner, self.outer

    @property
    def squares(self) -> tuple[Square, Square]:
        return self.inner.square, self.outer.square

    def moved_east(self, distance: int) -> "Placed":
        inner, outer = (Half(beside(at, "R", distance), number) for at, number in self.faces)
        return replace(self, inner=inner, outer=outer)


@dataclass(frozen=True)
class Dungeon:
    """Every tile, in the order drawn, on one grid whose y grows northwards."""

    placed: tuple[Placed, ...]

    @property
    def numbers(self) -> dict[Square, int]:
        return {square: number for placed in self.placed for square, number in placed.faces}

    @property
    def roots(self) -> list[Tile]:
        return [placed.tile for placed in self.placed if placed.host is None]

    @property
    def orphans(self) -> list[Tile]:
        return self.roots[1:]

    @property
    def order(self) -> str:
        """The tiles as `tiles:` and `--tiles` take them."""
        return joined(" ", (name(placed.tile) for placed in self.placed))

    def diagram(self) -> Diagram:
        return Diagram.of_table(self.numbers, [placed.squares for placed in self.placed])


def name(tile: Tile) -> str:
    """Low face first, the order in which a tile's faces are tried."""
    return tile_name(tile.low, tile.high)


def draw_tiles(seed: int, count: int = USUAL_COUNT) -> list[Tile]:
    """A book may print a seed, so this uses only `random()`, which Python promises to keep."""
    chance = random.Random(seed)
    return sorted(full_set(6), key=lambda _: chance.random())[:count]


def read_tiles(phrase: Phrase) -> list[Tile]:
    used: set[Tile] = set()
    if tiles := [word.tile(6, used) for word in phrase.words()]:
        return tiles
    raise phrase.error("a dungeon needs from 1 to 28 tiles")


def lay_out(tiles: Sequence[Tile], *, smoosh: bool = False) -> Dungeon:
    groups: list[_Group] = []
    for tile in tiles:
        if not (_join_an_end(tile, groups) or _join_alongside(tile, groups)):
            groups.append(_Group.rooted_at(tile, len(groups)))
    on_table = {placed.tile: placed for placed in _arrange(groups, smoosh)}
    return Dungeon(tuple(on_table[tile] for tile in tiles))


class _End(NamedTuple):
    face: Half
    heading: str
    of: Placed


@dataclass
class _Group:
    """Joined tiles on a grid of their own. Tiles and open ends are both kept oldest first."""

    placed: list[Placed] = field(default_factory=list)
    ends: list[_End] = field(default_factory=list)

    @classmethod
    def rooted_at(cls, tile: Tile, index: int) -> "_Group":
        root = Placed(Half((0, 0), tile.low), Half((1, 0), tile.high), index)
        return cls([root], [_End(root.inner, "L", root), _End(root.outer, "R", root)])

    def join(self, tile: Tile, end: _End, *, alongside: bool = False) -> bool:
        """Lay `tile` ahead of `end`, if there is room."""
        taken = {square for placed in self.placed for square in placed.squares}
        inner = Half(beside(end.face.square, end.heading), end.face.number)
        if inner.square in taken:
            return False
        for turn, heading in _ways(tile, end):
            outer = Half(beside(inner.square, heading), tile.pips - inner.number)
            if outer.square not in taken:
                placed = Placed(inner, outer, end.of.group, end.of.tile, turn, alongside)
                self.placed.append(placed)
                if not alongside:
                    self.ends.remove(end)
                self.ends.append(_End(outer, heading, placed))
                return True
        return False


def wanted_turn(tile: Tile, matching: int, host: Placed) -> str:
    """The way that `tile` goes, if it has room, when its face `matching` joins `host`."""
    if host.host is None:
        return "straight"
    return "left" if matching == tile.high else "right"


def _ways(tile: Tile, end: _End) -> list[tuple[str | None, str]]:
    """The turns and headings for the outer face to try, best first."""
    if tile.is_double:
        return [(None, "R"), (None, "L")]
    wanted = wanted_turn(tile, end.face.number, end.of)
    return [(turn, _TURNS[turn][end.heading]) for turn in (wanted, *TURNS)]


def _join_an_end(tile: Tile, groups: Sequence[_Group]) -> bool:
    return any(
        group.join(tile, end)
        for number in tile
        for group in groups
        for end in group.ends
        if end.face.number == number
    )


def _join_alongside(tile: Tile, groups: Sequence[_Group]) -> bool:
    return tile.is_double and any(
        group.join(tile, _End(face, side, placed), alongside=True)
        for group in groups
        for placed in group.placed
        for face in placed.faces
        if face.number == tile.low
        for side in "URDL"
    )


def _arrange(groups: Iterable[_Group], smoosh: bool) -> Iterator[Placed]:
    """Later groups go west and east by turns. Roots share a row, so sliding in always touches."""
    taken: set[Square] = set()
    for index, group in enumerate(groups):
        squares = [square for placed in group.placed for square in placed.squares]
        shift = 0
        if taken:
            before, own = Bounds.of(taken), Bounds.of(squares)
            goes_west = index % 2 == 1
            shift = before.left - 2 - own.right if goes_west else before.right + 2 - own.left
            while smoosh and not any(
                taken.intersection(neighbours((x + shift, y))) for x, y in squares
            ):
                shift += 1 if goes_west else -1
        taken.update((x + shift, y) for x, y in squares)
        yield from (placed.moved_east(shift) for placed in group.placed)
