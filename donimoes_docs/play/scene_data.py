"""Scenes as data for the page's script, which slides numbered pieces about and knows no rule."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from donimoes_docs.diagram.drawing.canvas import Canvas
from donimoes_docs.diagram.drawing.lettering import Fonts
from donimoes_docs.diagram.drawing.paths import UNITS, Box
from donimoes_docs.diagram.drawing.pieces import Look
from donimoes_docs.diagram.drawing.scene import AnyPiece, PieceTracker, Scene, Sketch
from donimoes_docs.diagram.drawing.svg_elements import look_markup
from donimoes_docs.messages import Message, Translations, with_quotes, words_and_tiles
from donimoes_docs.tiles import TileName

# In a sentence, a tile with a higher number than this has numerals.
_MOST_INLINE_PIPS = 9
# The kinds of piece that `scripts/player/board.js` keeps above its marks.
_ABOVE_MARKS = "arrow", "badge", "letter", "label"


class _ScreenCanvas(Canvas):
    """Its lettering tells its size, so that `scripts/player/camera.js` can keep it legible."""

    _scale, _is_legible = 1.0, False

    @contextmanager
    def group(
        self, x: float = 0, y: float = 0, *, scale: float = 1, turn: float = 0
    ) -> Iterator[None]:
        outer, self._scale = self._scale, self._scale * scale
        with super().group(x, y, scale=scale, turn=turn):
            yield
        self._scale = outer

    @contextmanager
    def legible(self, x: float, y: float, size: float, is_spare: bool = False) -> Iterator[None]:
        if self._is_legible:
            yield
            return
        self._is_legible = True
        with self.group(x, y):
            spare = ' class="spare"' * is_spare
            self._elements.append(f'<g{spare} data-size="{size * self._scale * UNITS:.1f}">')
            with self.group(-x, -y):
                yield
            self._elements.append("</g>")
        self._is_legible = False


class Stage:
    """A piece is `[number, look, x, y]`, with lengths in hundredths of a cell."""

    def __init__(self, style: str, translations: Translations, fonts: Fonts | None = None) -> None:
        self._style, self._translations, self._fonts = style, translations, fonts
        self.tracker = PieceTracker()
        self.looks: dict[Look | Sketch, int] = {}
        self._tiles: dict[tuple[int, int], None] = {}  # those in sentences, in order
        self._looks_told = self._tiles_told = 0

    def sentence(self, text: str) -> str:
        """Worded, with each tile as `[6|2]`, which `scripts/player/sentences.js` draws."""
        words, tiles = _worded(text, id(text), self._translations)
        self._tiles |= dict.fromkeys(tiles)
        return words

    def placed(self, number: int, piece: AnyPiece) -> list[int]:
        look = self.looks.setdefault(piece.look, len(self.looks))
        return [number, look, round(piece.x * UNITS), round(piece.y * UNITS)]

    def passing(self, number: int, piece: AnyPiece) -> list[int]:
        """`[number, x, y]`, for a piece that slides there and then leaves."""
        return [number, round(piece.x * UNITS), round(piece.y * UNITS)]

    def pieces(self, scene: Scene) -> list[list[int]]:
        """All of the next scene's, from the bottom of the pile up."""
        self.tracker.changes(scene.pieces)
        numbers = self.tracker.numbers
        return [self.placed(numbers[piece], piece) for piece in dict.fromkeys(scene.pieces)]

    def new_looks(self) -> dict[str, Any]:
        """The SVG of each look and tile since the last call."""
        first, new_tiles = self._looks_told, list(self._tiles)[self._tiles_told :]
        markups = [self._markup(look) for look in list(self.looks)[first:]]
        tiles = {_bracketed(tile): self._markup(_inline_look(tile)) for tile in new_tiles}
        self._looks_told, self._tiles_told = len(self.looks), len(self._tiles)
        return {"firstLook": first, "looks": markups, "tiles": tiles}

    def _markup(self, look: Look | Sketch) -> str:
        if isinstance(look, Look):
            markup = look_markup(look, self._style, self._fonts)
            return f"<g data-above>{markup}</g>" if look.kind in _ABOVE_MARKS else markup
        canvas = _ScreenCanvas(
            0, 0, self._style, translations=self._translations, fonts=self._fonts
        )
        look.paint(canvas, *look.arguments)
        return canvas.markup


@lru_cache(2048)
def _worded(
    text: str, identity: int, translations: Translations
) -> tuple[str, list[tuple[int, int]]]:
    """Messages that are equal in English may differ here, so `identity` tells them apart.

    A game's log is in each of its views, and many solutions have the same moves.
    """
    runs = [*words_and_tiles(text, translations)]
    words = "".join([_bracketed(run.numbers) if isinstance(run, TileName) else run for run in runs])
    tiles = [run.numbers for run in runs if isinstance(run, TileName)]
    return with_quotes(words, translations) if isinstance(text, Message) else words, tiles


def _bracketed(tile: tuple[int, int]) -> str:
    return f"[{tile[0]}|{tile[1]}]"


def _inline_look(tile: tuple[int, int]) -> Look:
    return Look("tile", tile, numerals=max(tile) > _MOST_INLINE_PIPS)


def in_units(box: Box) -> list[int]:
    return [round(side * UNITS) for side in box]
