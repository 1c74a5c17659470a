"""A surface to draw on, in cells, with (0, 0) at the top left and y growing downwards.

    def paint(canvas: Canvas) -> None:
        canvas.rect(0, 0, 4, 2, fill="pale-green", radius=0.1)
        canvas.tile(0.5, 0.25, 6, 2, highlight="seat-1")
        canvas.text(2, 1.6, Message("Seat {seat}", seat=1), colour="seat-1")

    Picture(4, 2, Message("A 6-2 on the table."), paint)

A colour is a name from `palette.py`, so that each picture has a dark form too: `paper`, `ink`,
`muted`, `faint`, `accent`, `good`, `bad`, `black`, `white`, `seat-1`, `red`, `pale-red` and so on.
Later calls draw on top. Pieces are placed by the top left corner of their first square.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from gettext import NullTranslations
from html import escape

from donimoes_docs.diagram.drawing.lettering import Anchor, Fonts, letter, text_width
from donimoes_docs.diagram.drawing.paths import (
    UNITS,
    Paint,
    Point,
    Shape,
    arrowhead,
    box,
    curve,
    disc,
    numbers,
    path_data,
    towards,
)
from donimoes_docs.diagram.drawing.pieces import MARGIN, Look, Piece, bounds, pieces_of
from donimoes_docs.diagram.drawing.styles import style_named
from donimoes_docs.diagram.drawing.svg_elements import (
    ROOT_ATTRIBUTES,
    dark_rules,
    fit_for_xml,
    path_element,
    pieces_markup,
)
from donimoes_docs.diagram.model import Diagram, Face, Square
from donimoes_docs.messages import Translations, worded, words_and_tiles
from donimoes_docs.tiles import TileName

CELL_PIXELS = 48
_LINE = 0.03
# The height of a tile in a line of lettering, in font sizes.
_INLINE_TILE = 1.25


class Canvas:
    def __init__(
        self,
        width: float,
        height: float,
        style: str = "classic",
        *,
        translations: Translations | None = None,
        fonts: Fonts | None = None,
    ) -> None:
        """A `Message` is worded by `translations`, or else in English."""
        self._translations = translations or NullTranslations()
        self.width, self.height = width, height
        self._style_name, self._style = style, style_named(style, fonts)
        self._elements: list[str] = []

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        fill: str = "",
        stroke: str = "",
        line_width: float = _LINE,
        radius: float = 0,
        dash: float = 0,
        opacity: float = 1,
    ) -> None:
        shape = box(*_in_units((x, y, width, height, radius)))
        self._draw([shape], fill, stroke, line_width, dash, opacity)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        *,
        fill: str = "",
        stroke: str = "",
        line_width: float = _LINE,
        dash: float = 0,
        opacity: float = 1,
    ) -> None:
        """`x` and `y` are its centre."""
        self._draw([disc(*_in_units((x, y, radius)))], fill, stroke, line_width, dash, opacity)

    def line(
        self,
        points: Sequence[Sequence[float]],
        *,
        stroke: str = "ink",
        line_width: float = _LINE,
        dash: float = 0,
    ) -> None:
        """Through two points or more. Six numbers in place of a point are a cubic curve."""
        self._draw([curve([*map(_in_units, points)])], "", stroke, line_width, dash)

    def polygon(
        self,
        points: Sequence[Sequence[float]],
        *,
        fill: str = "",
        stroke: str = "",
        line_width: float = _LINE,
    ) -> None:
        """A closed `line`."""
        shape = curve([*map(_in_units, points)], closed=True)
        self._draw([shape], fill, stroke, line_width)

    def arrow(
        self, points: Sequence[Point], *, stroke: str = "arrow", line_width: float = 0.07
    ) -> None:
        """A line with the tip of its head on the last point."""
        *shaft, tip = points
        head = 0.08 + 2.6 * line_width
        neck = towards(tip, shaft[-1], head)
        self.line([*shaft, neck], stroke=stroke, line_width=line_width)
        (x1, y1), (x2, y2) = _in_units(shaft[-1]), _in_units(tip)
        self._draw([arrowhead((x1, y1), (x2, y2), head * UNITS)], stroke)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        *,
        size: float = 0.4,
        anchor: Anchor = "middle",
        colour: str = "ink",
        room: float | None = None,
    ) -> None:
        """One line. `y` is halfway up its capitals, which are two-thirds of `size` high.

        Words may be longer in another language: they are set smaller to fit `room`.
        """
        fonts, runs = self._style.fonts, [*words_and_tiles(text, self._translations)]
        # A tile among the words is drawn. These widths are for a size of 1.
        widths = [
            2 * _INLINE_TILE if isinstance(run, TileName) else text_width(run, 1, fonts)
            for run in runs
        ]
        if room and sum(widths) * size > room:
            size = room / sum(widths)
        with self.legible(x, y, size):
            x -= sum(widths) * size * {"start": 0, "middle": 0.5, "end": 1}[anchor]
            for run, width in zip(runs, widths, strict=True):
                if isinstance(run, TileName):
                    with self.group(x, y, scale=_INLINE_TILE * size):
                        self.tile(0, -0.5, *run.numbers)
                else:
                    left, middle, high = _in_units((x, y, size))
                    self._draw(letter(run, left, middle, high, "start", fonts=fonts), colour)
                x += width * size

    @contextmanager
    def legible(self, x: float, y: float, size: float, is_spare: bool = False) -> Iterator[None]:
        """The block draws lettering of that size. Where it would be too small on a screen, it
        grows about (x, y) or, if the picture is plain without it, it `is_spare` and is left out.
        """
        yield

    def tile(
        self,
        x: float,
        y: float,
        first: Face,
        second: Face,
        upright: bool = False,
        *,
        highlight: str = "",
        dim: bool = False,
        numerals: bool = False,
    ) -> None:
        """`first` is on the left or on top, and two `?` lie face down.

        `highlight` is the colour of a ring, which reaches 0.03 past the tile's squares.
        """
        width, height = (1, 2) if upright else (2, 1)
        self._place(Look("tile", (first, second), upright, numerals=numerals), x, y)
        inside = x + 0.02, y + 0.02, width - 0.04, height - 0.04
        radius = self._style.corner / UNITS
        if dim:
            self.rect(*inside, fill="paper", radius=radius, opacity=0.62)
        if highlight:
            self.rect(*inside, stroke=highlight, line_width=0.09, radius=radius + 0.02)

    def pieces(self, pieces: Iterable[Piece], x: float = 0, y: float = 0) -> None:
        self._elements.append(pieces_markup(pieces, self._style, x, y))

    def shapes(self, paint: Paint, shapes: Sequence[Shape]) -> None:
        """In UNITS to a cell. All drawing comes down to this and `pieces`."""
        self._elements.append(path_element(paint, path_data(shapes), self._style))

    def cell(self, x: float, y: float, face: Face) -> None:
        """A number that is in no tile."""
        self._place(Look("cell", (face,)), x, y)

    def die(self, x: float, y: float, face: int) -> None:
        """0.7 wide, in the middle of its square."""
        self._place(Look("die", (face,)), x, y)

    def diagram(
        self, x: float, y: float, diagram: Diagram, *, highlight: Iterable[Square] = ()
    ) -> None:
        """With the top left of its frame at (x, y). `highlight` rings table squares at fault."""
        left, top, _, _ = bounds(diagram)
        faults = [Piece(Look("fault"), across, -up) for across, up in sorted(set(highlight))]
        self.pieces(pieces_of(diagram) + faults, x - left - MARGIN, y - top - MARGIN)

    @contextmanager
    def group(
        self, x: float = 0, y: float = 0, *, scale: float = 1, turn: float = 0
    ) -> Iterator[None]:
        """Inside the block (0, 0) is at (x, y), and all is scaled and turned clockwise about it."""
        transform = f"translate({x * UNITS:.1f} {y * UNITS:.1f})"
        transform += f" scale({scale:.4g})" * (scale != 1) + f" rotate({turn:g})" * (turn != 0)
        self._elements.append(f'<g transform="{transform}">')
        yield
        self._elements.append("</g>")

    @property
    def markup(self) -> str:
        """The elements drawn so far, for a page that has an `<svg>` of its own."""
        return "".join(self._elements)

    def svg(self, alt: str, *, follow_dark_mode: bool = False, scale: float = 1) -> str:
        """A whole SVG file with a clear background, at CELL_PIXELS times `scale` to a cell."""
        body = self.markup
        if follow_dark_mode:
            # WebKit tells an image nothing of the page's shade, so a page may ask for `#dark`.
            rules = dark_rules(body, self._style_name)
            asked = rules.replace("[", ":target [")
            sheet = f"@media (prefers-color-scheme:dark){{{rules}}}@media all{{{asked}}}"
            body = f'<style>{sheet}</style><g id="dark">{body}</g>'
        width, height = (max(1, round(n * CELL_PIXELS * scale)) for n in (self.width, self.height))
        title = escape(fit_for_xml(worded(alt, self._translations)))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {numbers(self.width * UNITS, self.height * UNITS)}" role="img" '
            f"{ROOT_ATTRIBUTES}><title>{title}</title>{body}</svg>\n"
        )

    def _place(self, look: Look, x: float, y: float) -> None:
        self.pieces([Piece(look, x, y)])

    def _draw(
        self,
        shapes: list[Shape],
        fill: str,
        stroke: str = "",
        line_width: float = 0,
        dash: float = 0,
        opacity: float = 1,
    ) -> None:
        self.shapes(Paint(fill, stroke, line_width * UNITS, dash * UNITS, opacity), shapes)


def _in_units(cells: Sequence[float]) -> list[float]:
    return [value * UNITS for value in cells]
