"""Tell a new problem from an old one that faces another way."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from donimoes_docs.diagram.model import Diagram, Place

# Something at a place, in words that can be sorted.
Piece = tuple[Place, str]


def likeness(diagram: Diagram) -> Hashable:
    """The same for two diagrams when one is the other turned, reflected or shifted."""
    is_tray = bool(diagram.regions)  # whose order does not matter
    queue = sorted(sorted(map(str, tile)) for tile in diagram.queue) if is_tray else diagram.queue
    return facing_any_way(pieces_of(diagram)), str(queue)


def layout_likeness(diagram: Diagram) -> Hashable:
    """The same where the tiles lie alike in that way, whatever their pips."""
    return facing_any_way(pieces_of(diagram, with_faces=False))


def rough_likeness(diagram: Diagram, with_faces: bool = True) -> Hashable:
    """Quick, and equal wherever `likeness` is: how far each cell is from the middle."""
    count = len(diagram.cells)
    across, up = (sum(at[axis] for at, _ in diagram.cells) for axis in (0, 1))
    return sum(
        hash(((x * count - across) ** 2 + (y * count - up) ** 2, with_faces and face))
        for (x, y), face in diagram.cells
    )


def pieces_of(diagram: Diagram, with_faces: bool = True) -> Iterator[Piece]:
    """What lies in the diagram. Without faces, any cell, marker or die is like any other."""
    named: dict[str, Iterable[tuple[Place, object]]] = {
        "cell": diagram.cells,
        "marker": diagram.markers,
        "die": diagram.dice,
        "region": [(at, each.condition) for each in diagram.regions for at in each.places],
    }
    yield from ((joint.middle, "joint") for joint in diagram.tiles)
    for kind, pieces in named.items():
        yield from ((at, f"{kind} {face}" if with_faces else kind) for at, face in pieces)


def facing_any_way(pieces: Iterable[Piece]) -> Hashable:
    """The same however all the pieces together are turned, reflected or shifted."""
    listed = list(pieces)
    return min(
        _view(listed, across, up, transposed)
        for across in (1, -1)
        for up in (1, -1)
        for transposed in (False, True)
    )


def is_rectangle(diagram: Diagram) -> bool:
    columns, lines = ({at[axis] for at, _ in diagram.cells} for axis in (0, 1))
    return len(diagram.cells) == len(columns) * len(lines)


def _view(pieces: list[Piece], across: int, up: int, transposed: bool) -> tuple[Any, ...]:
    turned = sorted(
        (y * up, x * across, what) if transposed else (x * across, y * up, what)
        for (x, y), what in pieces
    )
    left, bottom = turned[0][:2] if turned else (0, 0)
    return tuple([(x - left, y - bottom, what) for x, y, what in turned])
