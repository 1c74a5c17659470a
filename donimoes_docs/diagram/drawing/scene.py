"""A state as pieces, and the places that a move can name.

A figure in print, a frame of the player and the table in the terminal are all made from a Scene.
Lengths are in cells, with y growing downwards.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress, groupby
from operator import is_not
from typing import TYPE_CHECKING, Any, NamedTuple

from donimoes_docs.diagram.alt_text import describe
from donimoes_docs.diagram.drawing.paths import Box
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.diagram.drawing.pieces import Look, Piece, bounds, frames_of
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.messages import joined
from donimoes_docs.tiles import tile_name

if TYPE_CHECKING:
    from donimoes_docs.diagram.drawing.canvas import Canvas

_GAP, _MARGIN = 0.7, 0.1
# Room for three hands of five.
_WIDEST = 18.5


class Sketch(NamedTuple):
    """The look of a piece that is no part of a diagram: `paint(canvas, *arguments)` draws it."""

    paint: Callable[..., None]
    arguments: tuple[Hashable, ...] = ()

    @property
    def identity(self) -> "Sketch":
        return self


class Drawing(NamedTuple):
    """A sketch, with its (0, 0) at `x` and `y`."""

    look: Sketch
    x: float
    y: float


AnyPiece = Piece | Drawing


def drawing(x: float, y: float, paint: Callable[..., None], *arguments: Hashable) -> Drawing:
    return Drawing(Sketch(paint, arguments), x, y)


class Target(NamedTuple):
    """Where a word of a move points: a tile, a square, a train."""

    name: str
    box: Box


@dataclass(frozen=True)
class Scene:
    """`pieces` go from the bottom of the pile up. `alt` and `lines` stand in for them, for a
    listener and for a terminal. `notes` are sentences to print beside them. `badges` lie over the
    pieces only on a screen, while those are too small to read.
    """

    box: Box = Box(0, 0, 0, 0)  # noqa: RUF009
    pieces: Sequence[AnyPiece] = ()
    targets: Sequence[Target] = ()
    alt: str = ""
    lines: Sequence[str] = ()
    notes: Sequence[str] = ()
    badges: Sequence[Drawing] = ()

    def picture(self, scale: float = 1) -> Picture:
        left, top, width, height = self.box

        def paint(canvas: "Canvas") -> None:
            with canvas.group((_MARGIN - left) * scale, (_MARGIN - top) * scale, scale=scale):
                paint_pieces(canvas, self.pieces)

        size = (width + 2 * _MARGIN) * scale, (height + 2 * _MARGIN) * scale
        return Picture(*size, self.alt, paint)

    def text(self) -> str:
        return "\n".join([*self.lines, *self.notes])

    def at(self, left: float, top: float) -> "Scene":
        """Moved so that its box starts there."""
        dx, dy = left - self.box.left, top - self.box.top

        def moved(box: Box) -> Box:
            return Box(box.left + dx, box.top + dy, box.width, box.height)

        return replace(
            self,
            box=moved(self.box),
            pieces=_shifted(self.pieces, dx, dy),
            targets=[Target(name, moved(box)) for name, box in self.targets],
            badges=_shifted(self.badges, dx, dy),
        )


def _shifted(pieces: Iterable[Any], dx: float, dy: float) -> list[Any]:
    return [piece._make((piece.look, piece.x + dx, piece.y + dy)) for piece in pieces]


def paint_pieces(canvas: "Canvas", pieces: Iterable[AnyPiece]) -> None:
    for _, grouped in groupby(pieces, type):
        run = list(grouped)
        canvas.pieces([piece for piece in run if isinstance(piece, Piece)])
        for look, x, y in (piece for piece in run if isinstance(piece, Drawing)):
            with canvas.group(x, y):
                look.paint(canvas, *look.arguments)


def around(boxes: Iterable[Box]) -> Box:
    """The least box that holds them all."""
    edges = [(x, y, x + width, y + height) for x, y, width, height in boxes if width or height]
    if not edges:
        return Box(0, 0, 0, 0)
    lefts, tops, rights, bottoms = zip(*edges, strict=True)
    return Box(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


def overlaid(scenes: Iterable[Scene]) -> Scene:
    """Each where it is, and later ones on top."""
    parts = list(scenes)
    return Scene(
        around(part.box for part in parts),
        [piece for part in parts for piece in part.pieces],
        [target for part in parts for target in part.targets],
        joined(" ", [part.alt for part in parts if part.alt]),
        [line for part in parts for line in part.lines],
        [note for part in parts for note in part.notes],
        [badge for part in parts for badge in part.badges],
    )


def stacked(scenes: Iterable[Scene]) -> Scene:
    """One under another, centred."""
    placed, top = [], 0.0
    for scene in scenes:
        placed.append(scene.at(-scene.box.width / 2, top))
        top += scene.box.height + _GAP / 2 * bool(scene.box.height)
    return overlaid(placed)


def in_rows(scenes: Iterable[Scene]) -> Scene:
    """Left to right, wrapping where a page would be too narrow."""
    placed, left, top, bottom = [], 0.0, 0.0, 0.0
    for scene in scenes:
        if left and left + scene.box.width > _WIDEST:
            left, top = 0, bottom + _GAP / 2
        placed.append(scene.at(left, top))
        left += scene.box.width + _GAP * bool(scene.box.width)
        bottom = max(bottom, top + scene.box.height)
    return overlaid(placed)


def diagram_scene(diagram: Diagram) -> Scene:
    """A move names a tile by its numbers, a marker by its letter and a die by its face."""
    (scene,) = diagram_scenes([diagram])
    targets = [
        Target(name, box_of(piece))
        for piece in scene.pieces
        if isinstance(piece, Piece)
        for name in names_of(piece.look)[:1]
    ]
    return replace(scene, targets=targets, alt=describe(diagram), lines=str(diagram).splitlines())


def diagram_scenes(diagrams: Sequence[Diagram]) -> list[Scene]:
    """The steps of one solution, in one box. They have only pieces."""
    box = bounds(*diagrams)
    return [Scene(box, pieces) for pieces in frames_of(diagrams)]


def names_of(look: Look) -> list[str]:
    """What a move may call a piece. A tile's first name starts from its left or top."""
    match look.kind, look.faces:
        case "tile", (int(first), int(second)):
            return [tile_name(first, second), tile_name(second, first)]
        case "die", (face,):
            return [str(face)]
    return [look.label] if look.kind == "marker" else []


def box_of(piece: Piece) -> Box:
    look, x, y = piece
    return Box(x, y, *((1, 1) if look.kind != "tile" else (1, 2) if look.upright else (2, 1)))


class Change(NamedTuple):
    """A piece is None where it is not in the scene."""

    number: int
    before: AnyPiece | None
    after: AnyPiece | None


class PieceTracker:
    """Gives each piece a number, which it keeps from one scene to the next however it moves."""

    def __init__(self) -> None:
        self.size = 0
        self.numbers: dict[AnyPiece, int] = {}
        self._pieces: Sequence[AnyPiece] = ()

    def changes(self, now: Sequence[AnyPiece]) -> list[Change]:
        """Each piece that has moved or come since the last scene, then each that has gone."""
        left, come = self._difference(now)
        numbers, changes = self.numbers, []
        gone: dict[Look | Sketch, list[tuple[int, AnyPiece]]] = {}
        for number, piece in sorted([(numbers.pop(piece), piece) for piece in left]):
            gone.setdefault(piece.look.identity, []).append((number, piece))
        for piece in come:
            if same := gone and gone.get(piece.look.identity):
                change = Change(*same.pop(0), piece)
            else:
                change, self.size = Change(self.size, None, piece), self.size + 1
            numbers[piece] = change.number
            changes.append(change)
        return changes + [Change(*each, None) for same in gone.values() for each in same]

    def _difference(self, now: Sequence[AnyPiece]) -> tuple[set[AnyPiece], list[AnyPiece]]:
        """Those that have left their places, and those that are in new ones."""
        was, self._pieces = self._pieces, tuple(now)
        if len(was) == len(self.numbers):
            # No two were equal. Most are the very same objects in the same order, which is quick.
            differs = [*map(is_not, was, now)]
            was = [*compress(was, differs), *was[len(differs) :]]
            now = [*compress(now, differs), *now[len(differs) :]]
        present = dict.fromkeys(now)
        return set(was).difference(present), [each for each in present if each not in self.numbers]
