"""The parts that a game's picture is put together from: rows of tiles, titles and notes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil
from typing import TYPE_CHECKING, Any

from donimoes_docs.diagram.drawing.paths import Box, Point
from donimoes_docs.diagram.drawing.pieces import Look, Piece
from donimoes_docs.diagram.drawing.scene import AnyPiece, Drawing, Scene, Target, drawing
from donimoes_docs.diagram.model import UNKNOWN, Face
from donimoes_docs.engine.game.table import FACE_DOWN, Table
from donimoes_docs.messages import Message, listing, plural
from donimoes_docs.tiles import Tile, tile_name

if TYPE_CHECKING:
    from donimoes_docs.diagram.drawing.canvas import Canvas

# Tiles in a hand or a layout are printed smaller than a puzzle's.
SCALE = 0.75
# Of the lettering by an open end.
SIGN_SIZE = 0.62

_MOST_IN_A_ROW = 15
_STEP, _ROW = 1.12, 2.12
_TITLE_SIZE, _TITLE_HEIGHT = 0.5, 0.75
# A generous mean, in font sizes, so that `check` need not load the lettering to measure it.
_LETTER_WIDTH = 0.5


def tile_piece(x: float, y: float, first: int, second: int, upright: bool = False) -> Piece:
    faces: tuple[Face, Face] = (UNKNOWN, UNKNOWN) if first < 0 else (first, second)
    return Piece(Look("tile", faces, upright), x, y)


def ring(x: float, y: float, width: float, height: float, colour: str) -> Drawing:
    return drawing(x, y, _paint_ring, width, height, colour)


def _paint_ring(canvas: "Canvas", width: float, height: float, colour: str) -> None:
    inside = 0.02, 0.02, width - 0.04, height - 0.04
    canvas.rect(*inside, stroke=colour, line_width=0.09, radius=0.16)


def end_badge(x: float, y: float, number: int, aside: Point = (0, 0)) -> Drawing:
    """The number of an open end. It is drawn `aside` from the place that it grows from."""
    return drawing(round(x, 3), round(y, 3), _paint_badge, number, *(round(n, 2) for n in aside))


def _paint_badge(canvas: "Canvas", number: int, x: float, y: float) -> None:
    with canvas.legible(0, 0, SIGN_SIZE):
        canvas.rect(x - 0.5, y - 0.5, 1, 1, fill="ink", stroke="paper", radius=0.2)
        canvas.text(x, y, str(number), size=0.76, colour="paper")


def label(x: float, y: float, text: str, room: float, colour: str = "ink") -> Drawing:
    """Centred there. Words that are longer in another language shrink to their `room`."""
    return drawing(x, y, _paint_label, text, room, colour)


def _paint_label(canvas: "Canvas", text: str, room: float, colour: str) -> None:
    canvas.text(0, 0, text, size=_TITLE_SIZE, colour=colour, room=room)


def tile_row(tiles: Sequence[tuple[int, int]], rings: Mapping[Tile, str] | None = None) -> Scene:
    """Upright tiles: a Tile has its higher number on top, and any other pair its first.

    `rings` gives some of them a ring of a colour.
    """
    pairs = [(tile.high, tile.low) if isinstance(tile, Tile) else tile for tile in tiles]
    pieces: list[AnyPiece] = [] if pairs else [drawing(0, 0, _paint_no_tile)]
    targets = []
    for index, pair in enumerate(pairs):
        x, y = index % _MOST_IN_A_ROW * _STEP, index // _MOST_IN_A_ROW * _ROW
        pieces.append(tile_piece(x, y, *pair, upright=True))
        if pair != FACE_DOWN:
            targets.append(Target(str(Tile.of(*pair)), Box(x, y, 1, 2)))
        if colour := (rings or {}).get(Tile.of(*pair)):
            pieces.append(ring(x, y, 1, 2, colour))
    shown = [pair for pair in pairs if pair != FACE_DOWN]
    hidden = len(pairs) - len(shown)
    rest = [plural("{count} tile", "{count} tiles", hidden)] if hidden else []
    rest = rest if pairs else [Message("no tiles")]
    places = len(pairs) or 1
    across, rows = min(places, _MOST_IN_A_ROW), ceil(places / _MOST_IN_A_ROW)
    return Scene(
        Box(0, 0, (across - 1) * _STEP + 1, (rows - 1) * _ROW + 2),
        pieces,
        targets,
        listing([*(tile_name(*pair) for pair in shown), *rest]),
        [" ".join([*(typed_tile(*pair) for pair in shown), *rest])],
    )


def typed_tile(first: int, second: int) -> str:
    return f"[{first}|{second}]"


def _paint_no_tile(canvas: "Canvas") -> None:
    canvas.rect(0.05, 0.05, 0.9, 1.9, stroke="muted", radius=0.13, dash=0.12)


def titled(scene: Scene, title: str, note: str = "", colour: str = "muted") -> Scene:
    """`title` goes above it, and `note` below it in `colour`."""
    left, top, width, height = scene.box
    middle, above, below = left + width / 2, _TITLE_HEIGHT * bool(title), _TITLE_HEIGHT * bool(note)
    width = max(width, max(len(title), len(note)) * _LETTER_WIDTH * _TITLE_SIZE)
    labels = [label(middle, top - 0.42, title, width + 0.2)] if title else []
    labels += [label(middle, top + height + 0.45, note, width + 0.2, colour)] if note else []
    alt = scene.alt or note
    alt = Message("{thing} ({note})", thing=alt, note=note) if scene.alt and note else alt
    head = f"{title}{f' ({note})' * bool(note)}:" if title else note
    is_short = len(scene.lines) == 1
    head = head if scene.lines else head.removesuffix(":")
    return replace(
        scene,
        box=Box(middle - width / 2, top - above, width, above + height + below),
        pieces=[*scene.pieces, *labels],
        alt=Message("{title}: {things}.", title=title, things=alt) if title else alt,
        lines=[f"{head} {scene.lines[0]}".lstrip()] if is_short else [head, *scene.lines],
    )


def noted(scene: Scene, *notes: str) -> Scene:
    return replace(scene, notes=[*scene.notes, *filter(None, notes)])


def boneyard_note(view: Table[Any]) -> Message:
    count = len(view.boneyard)
    return plural("The boneyard has {count} tile.", "The boneyard has {count} tiles.", count)
