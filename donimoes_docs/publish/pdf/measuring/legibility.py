"""How large a picture must be for its squares and its lettering to suit large print."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from donimoes_docs.diagram.drawing.canvas import Canvas
from donimoes_docs.diagram.drawing.paths import UNITS, Paint, Shape
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.diagram.drawing.pieces import Piece
from donimoes_docs.diagram.drawing.svg_elements import coats_of
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.pdf.page_layout import PageLayout


class LeastCells(dict[Picture, float]):
    """The least width of each picture's cell, in points."""

    def __init__(self, edition: Edition, page: PageLayout) -> None:
        self._edition, self._page = edition, page

    def __missing__(self, picture: Picture) -> float:
        page, gauge = self._page, _Gauge(picture, self._edition)
        picture.paint(gauge)
        self[picture] = max(page.least_square / gauge.square, page.least_type / gauge.lettering)
        return self[picture]


class _Gauge(Canvas):
    """It draws nothing, and notes its smallest `square` and `lettering`, in cells."""

    def __init__(self, picture: Picture, edition: Edition) -> None:
        size, words = (picture.width, picture.height), edition.words.translations
        super().__init__(*size, edition.style, translations=words, fonts=edition.fonts)
        self.square = self.lettering = math.inf
        self._scale = 1.0

    @contextmanager
    def group(
        self, x: float = 0, y: float = 0, *, scale: float = 1, turn: float = 0
    ) -> Iterator[None]:
        outer = self._scale
        self._scale *= abs(scale) or 1
        yield
        self._scale = outer

    def pieces(self, pieces: Iterable[Piece], x: float = 0, y: float = 0) -> None:
        for paint, placed in coats_of(pieces, self._style, x, y):
            self.square = min(self.square, self._scale)
            self.shapes(paint, [shape for shapes, _, _ in placed for shape in shapes])

    def shapes(self, paint: Paint, shapes: Sequence[Shape]) -> None:
        sizes = (shape.line[2] * self._scale / UNITS for shape in shapes if shape.line)
        self.lettering = min([self.lettering, *filter(None, sizes)])
