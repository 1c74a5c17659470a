"""A diagram as separate pieces, so that a page can slide them from one frame to the next.

Positions are in cells with y down. The table square (x, y) has its top left corner at (x, -y),
so the frames of one solution line up. `markup.py` turns a look into SVG.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from donimoes_docs.diagram.model import (
    BAR,
    MOST_PIPS,
    SOLID,
    Cell,
    Diagram,
    Face,
    Joint,
    Place,
    Square,
)

# Room for the strokes and rings that reach past a piece's squares.
MARGIN = 0.06
_QUEUE_GAP = 0.5
_QUEUE_PITCH = 1.15

Kind = Literal[
    "peak", "tile", "cell", "solid", "paths", "marker", "sign", "bar", "die", "arrow", "fault",
    "fence",
]  # fmt: skip


class Look(NamedTuple):
    """All that decides how a piece is drawn, wherever it lies."""

    kind: Kind
    # A tile's two faces, left or top first; a cell's or a die's one; the one under a marker.
    faces: tuple[Face, ...] = ()
    upright: bool = False
    # A marker's letter, or a joint's sign.
    label: str = ""
    # Straight runs for a solid shape, paths or an arrow: in half cells from the piece, y down.
    runs: tuple[tuple[Place, Place], ...] = ()
    # Where markers, dice and numerals lie on an arrow's way.
    obstacles: tuple[Place, ...] = ()

    @property
    def identity(self) -> "Look":
        """Equal for one piece in any two frames, though it has turned or covers other pips."""
        if self.kind == "marker":
            return Look("marker", label=self.label)
        if self.kind == "fence":
            return Look("fence")
        if self.kind == "tile":
            return Look("tile", tuple(sorted(self.faces, key=str)))
        return self


class Piece(NamedTuple):
    """`x` and `y` are the top left corner of the piece's first square."""

    look: Look
    x: float
    y: float


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def pieces_of(diagram: Diagram) -> list[Piece]:
    """From the bottom of the pile to the top."""
    return _board(diagram) + _queue(diagram, _frame([diagram]))


def frames_of(diagrams: Sequence[Diagram]) -> list[list[Piece]]:
    """The pieces of each frame of a solution, with every queue below all the boards."""
    frame = _frame(diagrams)
    return [_board(diagram) + _queue(diagram, frame) for diagram in diagrams]


def bounds(*diagrams: Diagram) -> Box:
    """The box that holds all the pieces of these diagrams, with a margin."""
    frame = left, top, width, height = _frame(diagrams)
    if waiting := max(len(diagram.queue) for diagram in diagrams):
        width, height = max(width, (waiting - 1) * _QUEUE_PITCH + 1), _queue_top(frame) + 2 - top
    return Box(left - MARGIN, top - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN)


def has_peak(diagram: Diagram) -> bool:
    return "peak" in diagram.options and diagram.has_room_for_peak


def _frame(diagrams: Sequence[Diagram]) -> Box:
    edges = []
    for diagram in diagrams:
        if diagram.columns:
            (x, y), peak = diagram.origin, 0.5 * has_peak(diagram)
            top = -y - (diagram.lines - 1) / 2
            edges.append((x, top - peak, x + (diagram.columns + 1) / 2, 1 - y + peak))
    if not edges:
        return Box(0, 0, 0, 0)
    lefts, tops, rights, bottoms = zip(*edges, strict=True)
    return Box(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


def _queue_top(frame: Box) -> float:
    return frame.top + frame.height + _QUEUE_GAP * bool(frame.height)


def _queue(diagram: Diagram, frame: Box) -> list[Piece]:
    """A fence parts it from the board, or it would look like more of the board."""
    top = _queue_top(frame)
    pieces = [
        Piece(Look("tile", faces, True), frame.left + index * _QUEUE_PITCH, top)
        for index, faces in enumerate(diagram.queue)
    ]
    if pieces and frame.height:
        reach = max(frame.width, pieces[-1].x + 1 - frame.left)
        fence = Look("fence", runs=(((0, 0), (int(2 * reach), 0)),))
        pieces.append(Piece(fence, frame.left, top - _QUEUE_GAP / 2))
    return pieces


def _board(diagram: Diagram) -> list[Piece]:
    peak = [(Look("peak"), (diagram.columns // 2 - 1, 3))] if has_peak(diagram) else []
    ground = _ground(diagram.cells, diagram.joints, diagram.origin)
    return [*_laid(peak, diagram.origin), *ground, *_laid(_on_top(diagram), diagram.origin)]


def _laid(looks: Iterable[tuple[Look, Place]], origin: Square) -> list[Piece]:
    left, bottom = origin
    return [Piece(look, left + column / 2, -bottom - line / 2) for look, (column, line) in looks]


# In most frames of a solution, only a pawn or a die moves.
@lru_cache(1)
def _ground(cells: tuple[Cell, ...], joints: tuple[Joint, ...], origin: Square) -> list[Piece]:
    loose: dict[Place, Face] = dict(cells)
    tiles, solid = [], []
    for first, second, sign in joints:
        if sign == BAR:
            continue
        if loose[first] == SOLID:
            solid.append((first, second))
        else:
            tiles.append(_tile(loose.pop(first), loose.pop(second), first, second, origin))
    looks = [(Look("cell", (face,)), at) for at, face in loose.items() if face != SOLID]
    if solid := solid + [(at, at) for at, face in loose.items() if face == SOLID]:
        looks.append((Look("solid", runs=_flipped(solid)), (0, 0)))
    return tiles + _laid(looks, origin)


# In the other frames, one tile does.
@lru_cache(1024)
def _tile(face: Face, other: Face, first: Place, second: Place, origin: Square) -> Piece:
    return _laid([(Look("tile", (face, other), first[0] == second[0]), first)], origin)[0]


def _on_top(diagram: Diagram) -> Iterator[tuple[Look, Place]]:
    if "paths" in diagram.options:
        yield Look("paths", runs=_flipped(_paths(diagram.faces))), (0, 0)
    if diagram.markers:
        faces: dict[Place, Face] = dict(diagram.cells)
        upright = {
            at for a, b, sign in diagram.joints if a[0] == b[0] and sign != BAR for at in (a, b)
        }
        for at, letter in diagram.markers:
            under = (faces[at],) if faces.get(at, SOLID) != SOLID else ()
            yield Look("marker", under, at in upright, letter), at
    yield from [_sign(joint) for joint in diagram.joints if joint.sign]
    for at, number in diagram.dice:
        yield Look("die", (number,)), at
    if diagram.arrows:
        yield from _arrows(diagram)


def _sign(joint: Joint) -> tuple[Look, Place]:
    if joint.sign == BAR:
        return Look("bar", upright=not joint.is_upright), joint.middle
    return Look("sign", label=joint.sign), joint.middle


def _paths(faces: dict[Place, Face]) -> list[tuple[Place, Place]]:
    numbers = {at: face for at, face in faces.items() if isinstance(face, int)}
    return [
        ((column, line), neighbour)
        for (column, line), number in numbers.items()
        for neighbour in ((column + 2, line), (column, line - 2))
        if neighbour in numbers and abs(numbers[neighbour] - number) <= 1
    ]


def _arrows(diagram: Diagram) -> Iterator[tuple[Look, Place]]:
    taken = {marker.at for marker in diagram.markers} | {die.at for die in diagram.dice}
    taken |= {at for at, face in diagram.cells if isinstance(face, int) and face > MOST_PIPS}
    for arrow in diagram.arrows:
        runs = list(pairwise(arrow.corners))
        met = taken.intersection(at for run in runs for at in places_along(*run))
        obstacles = [(column, -line) for column, line in met]
        yield Look("arrow", runs=_flipped(runs), obstacles=tuple(sorted(obstacles))), (0, 0)


def places_along(start: Place, end: Place) -> list[Place]:
    """Every half cell of a straight run, in order and with both its ends."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = abs(dx + dy) or 1
    return [(start[0] + dx * n // steps, start[1] + dy * n // steps) for n in range(steps + 1)]


def _flipped(runs: list[tuple[Place, Place]]) -> tuple[tuple[Place, Place], ...]:
    return tuple([((x1, -y1), (x2, -y2)) for (x1, y1), (x2, y2) in runs])
