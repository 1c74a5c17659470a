"""Count the tiles in any part of a table, whatever fields its game has added."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from donimoes_docs.engine.game.board import Board
from donimoes_docs.engine.game.square import Square
from donimoes_docs.engine.game.table import FACE_DOWN, Pile
from donimoes_docs.tiles import Tile

_PLAIN = frozenset({str, int, Square})


def tiles_in(value: object) -> Counter[Tile]:
    return Counter(_walk(value, set()))


class TileCounter:
    """Counts like `tiles_in`, but looks only once into a part that cannot change.

    Most parts of a table are the very objects that the table before it had.
    """

    def __init__(self) -> None:
        # Each part is kept, so that no other can take its id.
        self._known: dict[int, tuple[object, list[Tile]]] = {}

    def __call__(self, *parts: object) -> Counter[Tile]:
        return Counter(tile for part in parts for tile in self._tiles(part))

    def _tiles(self, part: object) -> list[Tile]:
        if id(part) in self._known:
            return self._known[id(part)][1]
        tiles = list(_walk(part, set()))
        with suppress(TypeError):
            hash(part)
            self._known[id(part)] = part, tiles
        return tiles


def _walk(value: object, inside: set[int]) -> Iterator[Tile]:
    """Every face-up tile that can be reached from it."""
    if isinstance(value, Tile):
        yield from [value] if value != FACE_DOWN else ()
    elif not isinstance(value, str | int | type | None) and id(value) not in inside:
        parts, inside = _parts(value), inside | {id(value)}
        # A long pile of words or throws is passed over at a glance.
        if not _PLAIN.issuperset(map(type, parts)):
            for part in parts:
                yield from _walk(part, inside)


def _parts(value: object) -> Collection[object]:
    if isinstance(value, Pile):
        return value.order[value.taken :]
    if isinstance(value, Board):
        return [laid.tile for laid in value.tiles]
    if isinstance(value, Mapping):
        return *value, *value.values()
    if isinstance(value, tuple | list | set | frozenset):
        return value
    return list(getattr(value, "__dict__", {}).values())
