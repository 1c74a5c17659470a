"""Compare a picture that is printed with some moves with the positions that they lead through."""

from collections.abc import Hashable, Iterator
from itertools import groupby, islice

from donimoes_docs.book.model import Solution
from donimoes_docs.book.nodes import DiagramBlock
from donimoes_docs.book.text.source import Excerpt
from donimoes_docs.diagram.model import Diagram, Place
from donimoes_docs.engine.puzzle.replay import Replay


def untrue_picture(solution: Solution, moves: Excerpt, played: Replay) -> DiagramBlock | None:
    """The last picture after some moves shows where they lead. Any other shows a place on the way.

    Those that come before all the moves may show any position.
    """

    def moves_above(picture: DiagramBlock) -> int:
        is_same_file = picture.span.file == moves.source.name
        count = max(0, (picture.span.line or 0) - moves.line) if is_same_file else 0
        offset = len("\n".join(moves.text.split("\n")[:count]))
        return sum(step.start < offset for step in played.steps)

    for made, group in groupby(solution.pictures, moves_above):
        pictures = list(group)
        for picture in pictures:
            first = made if picture is pictures[-1] else 0
            states = islice(_states(played), first, made + 1 if made else None)
            if not any(_shows(picture.diagram, played.puzzle.draw(state)) for state in states):
                return picture
    return None


def _states(played: Replay) -> Iterator[Hashable]:
    yield played.start
    yield from (each.state for each in played.played)


def _shows(picture: Diagram, truth: Diagram) -> bool:
    """Anywhere on the table. Arrows don't count, and a picture may leave out all of the pieces."""
    (tiles, *pieces), (true_tiles, *true_pieces) = _parts(picture), _parts(truth)
    pairs = zip(pieces, true_pieces, strict=True)
    return tiles == true_tiles and all(not shown or shown == true for shown, true in pairs)


def _parts(diagram: Diagram) -> tuple[set[object], ...]:
    left, bottom = (min((cell.at[axis] for cell in diagram.cells), default=0) for axis in (0, 1))

    def moved(place: Place) -> Place:
        return place[0] - left, place[1] - bottom

    cells = ((moved(at), face) for at, face in diagram.cells)
    return (
        {*cells, *(moved(tile.middle) for tile in diagram.tiles)},
        {(moved(at), letter) for at, letter in diagram.markers},
        {(moved(at), face) for at, face in diagram.dice},
        set(enumerate(diagram.queue)),
    )
