"""The positions of a solution as pieces, all in one box."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from donimoes_docs.diagram.drawing.paths import Box
from donimoes_docs.diagram.drawing.pieces import MARGIN, Look, Piece, bounds, pieces_of
from donimoes_docs.diagram.drawing.scene import AnyPiece, diagram_scenes
from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.puzzle.gestures import queued
from donimoes_docs.engine.puzzle.layout import Bounds, Domino, Tabletop
from donimoes_docs.engine.puzzle.puzzle import MovePuzzle


class DrawnPosition(NamedTuple):
    """`queued` are those of the `pieces` that wait beside the board."""

    pieces: Sequence[AnyPiece]
    queued: Sequence[AnyPiece] = ()


def positions_of(
    puzzle: MovePuzzle[Any, Any], states: Sequence[Hashable]
) -> tuple[Box, list[DrawnPosition]]:
    """A puzzle that tells what lies on its table is drawn once, and then its pieces are moved."""
    if puzzle.tabletop is None:
        diagrams = [*map(puzzle.draw, states)]
        scenes = diagram_scenes(diagrams)
        pairs = zip(diagrams, scenes, strict=True)
        return scenes[0].box, [DrawnPosition(s.pieces, queued(d, s.pieces)) for d, s in pairs]
    start, tables = puzzle.draw(states[0]), [*map(puzzle.tabletop, states)]
    first, *later = _movable(tables)
    drawn = pieces_of(start)
    fixed = [piece for piece in drawn if piece not in first]
    positions = [DrawnPosition(pieces) for pieces in (drawn, *(fixed + each for each in later))]
    return bounds(start).with_(_reach(tables)), positions


def _reach(tables: Iterable[Tabletop]) -> Box:
    """Round every square that a piece comes to, with a margin."""
    squares: set[Square] = set()
    for layout, markers, dice in tables:
        squares.update(layout.numbers, dict(markers), dict(dice))
    reach = Bounds.of(squares)
    width, height = reach.width + 2 * MARGIN, reach.height + 2 * MARGIN
    return Box(reach.left - MARGIN, -reach.top - MARGIN, width, height)


def _movable(tables: Iterable[Tabletop]) -> Iterator[list[Piece]]:
    """A piece that has not moved is the very same object, which is quick to compare."""
    layout, tiles = None, []
    for table in tables:
        if table.layout is not layout:
            layout = table.layout
            tiles = [*map(_tile, layout.dominoes)]
        markers = [_marker(at, name, layout.owners.get(at)) for at, name in table.markers]
        yield tiles + markers + [_die(at, face) for at, face in table.dice]


@lru_cache(1024)
def _tile(domino: Domino) -> Piece:
    return _at(domino.first, Look("tile", domino.numbers, domino.directions == "UD"))


@lru_cache(1024)
def _marker(square: Square, letter: str, under: Domino | None) -> Piece:
    """It shows the number that it covers."""
    faces = (under.numbers[square == under.second],) if under else ()
    return _at(square, Look("marker", faces, bool(under and under.directions == "UD"), letter))


@lru_cache(1024)
def _die(square: Square, face: int) -> Piece:
    return _at(square, Look("die", (face,)))


def _at(square: Square, look: Look) -> Piece:
    return Piece(look, square[0], -square[1])
