"""Scenes as data for the page's script, which slides numbered pieces about and knows no rule."""

from typing import Any

from donimoes_docs.diagram.drawing.canvas import Canvas
from donimoes_docs.diagram.drawing.lettering import Fonts
from donimoes_docs.diagram.drawing.paths import UNITS, Box
from donimoes_docs.diagram.drawing.pieces import Look
from donimoes_docs.diagram.drawing.scene import AnyPiece, PieceTracker, Scene, Sketch
from donimoes_docs.diagram.drawing.svg_elements import dark_rules, look_markup
from donimoes_docs.messages import Translations


class Stage:
    """A piece is `[number, look, x, y]`, with lengths in hundredths of a cell."""

    def __init__(self, style: str, translations: Translations, fonts: Fonts | None = None) -> None:
        self._style, self._translations, self._fonts = style, translations, fonts
        self.tracker = PieceTracker()
        self.looks: dict[Look | Sketch, int] = {}
        self._told = 0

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
        """The SVG of each look since the last call, and the CSS that suits it to a dark page."""
        markups = [self._markup(look) for look in list(self.looks)[self._told :]]
        self._told = len(self.looks)
        dark = dark_rules("".join(markups), self._style, scope=".player-board.dark")
        return {"looks": markups, "dark": dark}

    def _markup(self, look: Look | Sketch) -> str:
        if isinstance(look, Look):
            return look_markup(look, self._style, self._fonts)
        canvas = Canvas(0, 0, self._style, translations=self._translations, fonts=self._fonts)
        look.paint(canvas, *look.arguments)
        return canvas.markup


def in_units(box: Box) -> list[int]:
    return [round(side * UNITS) for side in box]
