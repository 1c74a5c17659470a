"""Anything that can be drawn: a diagram, a game's board, a map, a chart."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from donimoes_docs.diagram.drawing.canvas import Canvas
    from donimoes_docs.diagram.drawing.lettering import Fonts
    from donimoes_docs.messages import Translations

STYLES = ("classic", "joyful", "delicious")


class Coordinates(NamedTuple):
    """Where a diagram's coordinates lie in its picture, in cells.

    `left` and `bottom` are the edges of the square (0,0). `halves` are the coordinates of the
    cells that lie between whole squares.
    """

    left: float
    bottom: float
    width: float
    height: float
    halves: tuple[tuple[float, float], ...]


@dataclass(frozen=True, eq=False)
class Picture:
    """`width` and `height` are in cells, so that pictures can share one tile size.

    `paint` runs only when the picture is published: `check` draws nothing.
    Only a diagram has a `grid`. One that `has_badges` has small lettering over its squares.
    """

    width: float
    height: float
    alt: str
    paint: "Callable[[Canvas], None]"
    grid: Coordinates | None = None
    has_badges: bool = False

    def svg(
        self,
        style: str = "classic",
        *,
        follow_dark_mode: bool = False,
        scale: float = 1,
        translations: "Translations | None" = None,
        fonts: "Fonts | None" = None,
    ) -> str:
        """With `follow_dark_mode`, a browser that is in dark mode shows the dark palette.

        `translations` word its alt text and lettering, and `fonts` supply uncommon letters.
        """
        from donimoes_docs.diagram.drawing.canvas import Canvas

        canvas = Canvas(self.width, self.height, style, translations=translations, fonts=fonts)
        self.paint(canvas)
        return canvas.svg(self.alt, follow_dark_mode=follow_dark_mode, scale=scale)
