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
from donimoes_docs.diagram.drawing.svg_elements import dark_rules, look_markup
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
        self._told = 0
        # The SVG of each tile in a sentence, and those of them that are still to be told.
        self._tiles: dict[str, str] = {}
        self._new_tiles: list[str] = []
        # Each view of a game has its whole log, most of which has been worded before.
        self._recalled = lru_cache(1024)(self._worded)

    def sentence(self, text: str) -> str:
        """Worded, with each tile as `[6|2]`, which `scripts/player/sentences.js` draws."""
        return self._recalled(text, id(text))

    def _worded(self, text: str, identity: int) -> str:
        """Messages that are equal in English may differ here, so `identity` tells them apart."""
        runs = words_and_tiles(text, self._translations)
        words = "".join(self._inline(run) if isinstance(run, TileName) else run for run in runs)
        return with_quotes(words, self._translations) if isinstance(text, Message) else words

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
        """The SVG of each look and tile since the last call, and its CSS for a dark page."""
        markups = [self._markup(look) for look in list(self.looks)[self._told :]]
        tiles = {name: self._tiles[name] for name in self._new_tiles}
        first, self._told, self._new_tiles = self._told, len(self.looks), []
        dark = dark_rules("".join([*markups, *tiles.values()]), self._style, scope=".player.dark")
        return {"firstLook": first, "looks": markups, "tiles": tiles, "dark": dark}

    def _inline(self, tile: TileName) -> str:
        first, second = tile.numbers
        if (name := f"[{first}|{second}]") not in self._tiles:
            look = Look("tile", tile.numbers, numerals=max(first, second) > _MOST_INLINE_PIPS)
            self._tiles[name] = self._markup(look)
            self._new_tiles.append(name)
        return name

    def _markup(self, look: Look | Sketch) -> str:
        if isinstance(look, Look):
            markup = look_markup(look, self._style, self._fonts)
            return f"<g data-above>{markup}</g>" if look.kind in _ABOVE_MARKS else markup
        canvas = _ScreenCanvas(
            0, 0, self._style, translations=self._translations, fonts=self._fonts
        )
        look.paint(canvas, *look.arguments)
        return canvas.markup


def in_units(box: Box) -> list[int]:
    return [round(side * UNITS) for side in box]
