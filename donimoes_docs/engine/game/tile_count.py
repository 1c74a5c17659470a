"""Count the tiles in any part of a table, whatever fields its game has added."""

from collections import Counter
from collections.abc import Iterator, Mapping

from donimoes_docs.engine.game.table import FACE_DOWN, Pile
from donimoes_docs.tiles import Tile


def tiles_in(value: object) -> Counter[Tile]:
    return Counter(_walk(value, set()))


def _walk(value: object, inside: set[int]) -> Iterator[Tile]:
    """Every face-up tile that can be reached from it."""
    if isinstance(value, Tile):
        yield from [value] if value != FACE_DOWN else ()
    elif not isinstance(value, str | int | type | None) and id(value) not in inside:
        for part in _parts(value):
            yield from _walk(part, inside | {id(value)})


def _parts(value: object) -> Iterator[object]:
    if isinstance(value, Pile):
        yield from value.order[value.taken :]
    elif isinstance(value, Mapping):
        yield from (*value, *value.values())
    elif isinstance(value, tuple | list | set | frozenset):
        yield from value
    else:
        yield from getattr(value, "__dict__", {}).values()
