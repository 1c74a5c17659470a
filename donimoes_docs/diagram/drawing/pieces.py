"""A diagram as separate pieces, so that a page can slide them from one frame to the next.

Positions are in cells with y down. The table square (x, y) has its top left corner at (x, -y),
so the frames of one solution line up. `svg_elements.py` turns a look into SVG.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, reduce
from itertools import pairwise
from typing import Literal, NamedTuple

from donimoes_docs.diagram.drawing.borders import quarters
from donimoes_docs.diagram.drawing.label_placement import PlacedLabel, place_labels
from donimoes_docs.diagram.drawing.paths import Box, Point
from donimoes_docs.diagram.model import (
    BAR,
    MOST_PIPS,
    SOLID,
    UNKNOWN,
    Cell,
    Condition,
    Diagram,
    Face,
    Joint,
    Place,
    Region,
    Square,
    places_along,
)
from donimoes_docs.squares import groups

# Room for the strokes and rings that reach past a piece's squares.
MARGIN = 0.06
_QUEUE_GAP = 0.5
_QUEUE_PITCH = 1.15
# Under a board with regions the tiles are small, and a row has room for at least so many.
_TRAY_PITCH, _TRAY_LINE, _LEAST_IN_A_ROW = 0.9, 1.9, 7
# How far a region's badge may reach above its square, once a press has enlarged it.
_BADGE_ROOM = 0.14
# How far the numbers of `show:coordinates` reach past the frame.
_AXIS_ROOM = 0.5
_HUES = ("purple", "teal", "orange", "blue", "pink", "green", "yellow", "brown")

# From the bottom of the pile to the top.
Kind = Literal[
    "peak", "region", "tile", "cell", "solid", "shade", "ring", "paths", "marker", "sign", "bar",
    "die", "arrow", "link", "note", "badge", "letter", "label", "coordinate", "fault", "fence",
]  # fmt: skip


class Look(NamedTuple):
    """All that decides how a piece is drawn, wherever it lies."""

    kind: Kind
    # A tile's two faces, left or top first; a cell's or a die's one; the one under a marker.
    # A cell with none is an empty square. A note has the numbers that its square may show.
    faces: tuple[Face, ...] = ()
    upright: bool = False
    # A marker's or a region's letter, a joint's sign, a badge's text, or a coordinate.
    label: str = ""
    # Straight runs for a solid shape, paths or an arrow: in half cells from the piece, y down.
    runs: tuple[tuple[Place, Place], ...] = ()
    # Where markers, dice and numerals lie on an arrow's way.
    obstacles: tuple[Place, ...] = ()
    numerals: bool = False
    # On a board with regions, which show round it. A small badge keeps to the edge of its square,
    # and a small region has a fine outline, since on a full board it is the tiles that matter.
    is_small: bool = False
    # The squares of a shade, a ring or a region, measured as `runs` are.
    squares: tuple[Place, ...] = ()
    # A region's, and its badge's.
    hue: str = ""
    words: PlacedLabel | None = None

    @property
    @lru_cache(1024)  # noqa: B019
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


def pieces_of(diagram: Diagram) -> list[Piece]:
    """From the bottom of the pile to the top."""
    return frames_of([diagram])[0]


def frames_of(diagrams: Sequence[Diagram]) -> list[list[Piece]]:
    """The pieces of each frame of a solution, with every queue below all the boards."""
    if not any(diagram.queue for diagram in diagrams):
        return [*map(_board, diagrams)]
    frame = _frame(diagrams)
    return [_board(diagram) + _queue(diagram, frame) for diagram in diagrams]


def bounds(*diagrams: Diagram) -> Box:
    """The box that holds all the pieces of these diagrams, with a margin."""
    frame = _frame(diagrams)
    longest = max(diagrams, key=lambda diagram: len(diagram.queue))
    tiles = [Box(x, y, 1, 2) for x, y in _queue_places(longest, frame)]
    left, top, width, height = reduce(Box.with_, tiles, frame)
    return Box(left - MARGIN, top - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN)


def _frame(diagrams: Sequence[Diagram]) -> Box:
    boxes = []
    for diagram in diagrams:
        if diagram.columns:
            (x, y), peak = diagram.origin, 0.5 * diagram.has_peak
            top = -y - (diagram.lines - 1) / 2 - peak - _BADGE_ROOM * bool(diagram.regions)
            boxes.append(Box(x, top, (diagram.columns + 1) / 2, 1 - y + peak - top))
            if "coordinates" in diagram.options:
                boxes.append(Box(x - _AXIS_ROOM, 1 - y, _AXIS_ROOM, _AXIS_ROOM))
            for placed in place_labels(diagram) if diagram.labels else ():
                boxes.append(placed.box._replace(left=placed.box.left + x, top=placed.box.top - y))
    return reduce(Box.with_, dict.fromkeys(boxes)) if boxes else Box(0, 0, 0, 0)


def _queue_top(frame: Box) -> float:
    return frame.top + frame.height + _QUEUE_GAP * bool(frame.height)


def _queue_places(diagram: Diagram, frame: Box) -> list[Point]:
    """One row, in order. But the tiles for a board with regions wrap into even, centred rows."""
    top, count = _queue_top(frame), len(diagram.queue)
    if not (diagram.regions and count):
        return [(frame.left + index * _QUEUE_PITCH, top) for index in range(count)]
    rows = math.ceil(count / max(_LEAST_IN_A_ROW, int(frame.width / _TRAY_PITCH)))
    places: list[Point] = []
    for row in range(rows):
        across = math.ceil((count - len(places)) / (rows - row))
        left = frame.left + (frame.width - (across - 1) * _TRAY_PITCH - 1) / 2
        places += [(left + n * _TRAY_PITCH, top + row * _TRAY_LINE) for n in range(across)]
    return places


def _queue(diagram: Diagram, frame: Box) -> list[Piece]:
    """A fence parts it from the board, or it would look like more of the board."""
    places = _queue_places(diagram, frame)
    pieces = [
        Piece(Look("tile", faces, True, is_small=bool(diagram.regions)), *at)
        for faces, at in zip(diagram.queue, places, strict=True)
    ]
    if pieces and frame.height:
        left, _, reach, _ = reduce(Box.with_, (Box(x, y, 1, 2) for x, y in places), frame)
        fence = Look("fence", runs=(((0, 0), (int(2 * reach), 0)),))
        pieces.append(Piece(fence, left, _queue_top(frame) - _QUEUE_GAP / 2))
    return _with_numerals(pieces, diagram)


def _board(diagram: Diagram) -> list[Piece]:
    peak = [(Look("peak"), (diagram.columns // 2 - 1, 3))] if diagram.has_peak else []
    laid = _Ground(diagram.cells, diagram.joints, diagram.origin)
    below, ground, above = peak, laid.pieces, list(_on_top(diagram, laid))
    if diagram.regions:
        ground = [piece._replace(look=_on_regions(piece.look)) for piece in ground]
        regions = _regions(diagram.regions, frozenset(diagram.faces))
        covered = {at for at, face in diagram.cells if face != UNKNOWN}
        covered.update(at for at, _ in (*diagram.markers, *diagram.dice))
        is_full = covered >= diagram.faces.keys()
        below += [(look._replace(is_small=is_full), (0, 0)) for look, _ in regions]
        above += [badge for look, region in regions for badge in _badges(look, region, covered)]
    if diagram.labels:
        above += [(Look("label", words=placed), (0, 0)) for placed in place_labels(diagram)]
    pieces = [*_laid(below, diagram.origin), *ground, *_laid(above, diagram.origin)]
    return [*_with_numerals(pieces, diagram), *_coordinates(diagram)]


def _coordinates(diagram: Diagram) -> Iterator[Piece]:
    """Each is in the middle of its square, which is moved up close to the frame."""
    (left, bottom), nearer = diagram.origin, (1 - _AXIS_ROOM) / 2
    for column, line in diagram.axes:
        x, y = left + column / 2 + nearer * (column < 0), -bottom - line / 2 - nearer * (line < 0)
        yield Piece(Look("coordinate", label=str(max(column, line) // 2)), x, y)


def _on_regions(look: Look) -> Look:
    return look._replace(faces=() if look.faces == (UNKNOWN,) else look.faces, is_small=True)


def _with_numerals(pieces: list[Piece], diagram: Diagram) -> list[Piece]:
    if "numerals" in diagram.options:
        pieces = [p._replace(look=p.look._replace(numerals=bool(p.look.faces))) for p in pieces]
    return pieces


def _laid(looks: Iterable[tuple[Look, Place]], origin: Square) -> list[Piece]:
    left, bottom = origin
    return [Piece(look, left + column / 2, -bottom - line / 2) for look, (column, line) in looks]


class _Ground:
    """What cells and joints decide."""

    def __init__(self, cells: tuple[Cell, ...], joints: tuple[Joint, ...], origin: Square) -> None:
        self.faces: dict[Place, Face] = dict(cells)
        self.signs = [_sign(joint) for joint in joints if joint.sign]
        self._joints = joints
        loose, tiles, solid = self.faces.copy(), [], []
        for first, second, sign in joints:
            if sign == BAR:
                continue
            if loose[first] == SOLID:
                solid.append((first, second))
            else:
                faces = loose.pop(first), loose.pop(second)
                tiles.append((Look("tile", faces, first[0] == second[0]), first))
        looks = [(Look("cell", (face,)), at) for at, face in loose.items() if face != SOLID]
        if solid := solid + [(at, at) for at, face in loose.items() if face == SOLID]:
            looks.append((Look("solid", runs=_flipped(solid)), (0, 0)))
        self.pieces = _laid(tiles + looks, origin)

    @cached_property
    def upright(self) -> set[Place]:
        return {at for a, b, sign in self._joints if a[0] == b[0] and sign != BAR for at in (a, b)}


def _on_top(diagram: Diagram, ground: _Ground) -> Iterator[tuple[Look, Place]]:
    if diagram.shades:
        yield Look("shade", squares=_downwards(diagram.shades)), (0, 0)
    if diagram.rings:
        yield Look("ring", squares=_downwards(diagram.rings)), (0, 0)
    if "paths" in diagram.options:
        yield Look("paths", runs=_flipped(_paths(ground.faces))), (0, 0)
    for at, letter in diagram.markers:
        face = ground.faces.get(at, SOLID)
        yield Look("marker", () if face == SOLID else (face,), at in ground.upright, letter), at
    yield from ground.signs
    for at, number in diagram.dice:
        yield Look("die", (number,)), at
    if diagram.arrows:
        yield from _arrows(diagram)


# A board's regions are the same in each step of its solution.
@lru_cache(16)
def _regions(regions: tuple[Region, ...], board: frozenset[Place]) -> Sequence[tuple[Look, Region]]:
    """Each takes the least used hue that no neighbour has. The rest of the board has none."""
    looks = []
    if rest := board - {at for region in regions for at in region.places}:
        unnamed = Region("", Condition("free"), ())
        looks.append((Look("region", squares=_downwards(sorted(rest))), unnamed))
    hues: dict[Place, str] = {}
    uses = dict.fromkeys(_HUES, 0)
    for region in regions:
        own = quarters(region.places)
        near = {hues.get((x + dx, y + dy)) for x, y in own for dx in (-1, 1) for dy in (-1, 1)}
        hue = min(uses, key=lambda each: (each in near, uses[each]))
        uses[hue] += 1
        hues |= dict.fromkeys(own, hue)
        looks.append((Look("region", squares=_downwards(region.places), hue=hue), region))
    return looks


@lru_cache(256)
def first_places(region: Region) -> Sequence[Place]:
    """The top left square of each part of a region, which is where it is labelled."""
    parts = groups(quarters(_downwards(region.places)))
    return sorted(_downwards(min(part, key=lambda at: at[::-1]) for part in parts))


def _badges(look: Look, region: Region, covered: set[Place]) -> Iterator[tuple[Look, Place]]:
    """One for each part. Where there are several, its letter ties them together."""
    places = first_places(region)
    words = [region.letter * (len(places) > 1), str(region.condition)]
    if text := " ".join(filter(None, words)):
        for at in places:
            yield Look("badge", label=text, is_small=at in covered, hue=look.hue), at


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
    most = -1 if "numerals" in diagram.options else MOST_PIPS
    taken |= {at for at, face in diagram.cells if isinstance(face, int) and face > most}
    for arrow in diagram.arrows:
        runs = list(pairwise(arrow.corners))
        met = taken.intersection(at for run in runs for at in places_along(*run))
        obstacles = [(column, -line) for column, line in met]
        yield Look("arrow", runs=_flipped(runs), obstacles=tuple(sorted(obstacles))), (0, 0)


def _downwards(places: Iterable[Place]) -> tuple[Place, ...]:
    return tuple([(column, -line) for column, line in places])


def _flipped(runs: list[tuple[Place, Place]]) -> tuple[tuple[Place, Place], ...]:
    return tuple([((x1, -y1), (x2, -y2)) for (x1, y1), (x2, y2) in runs])
