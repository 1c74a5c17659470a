"""A Diagram as a Picture, and as SVG."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from donimoes_docs.diagram.alt import describe
from donimoes_docs.diagram.model import Diagram, Square
from donimoes_docs.diagram.picture import Picture
from donimoes_docs.diagram.pieces import MARGIN, bounds

if TYPE_CHECKING:
    from donimoes_docs.diagram.canvas import Canvas

MOST_SCALE = 100


def diagram_picture(
    diagram: Diagram, *, alt: str | None = None, highlight: Iterable[Square] = ()
) -> Picture:
    """`highlight` rings table squares that are at fault. The picture grows to hold them."""
    faults = sorted(set(highlight))
    own = bounds(diagram)
    whole = bounds(diagram, Diagram.of_table({}, include=faults)) if faults else own

    def paint(canvas: "Canvas") -> None:
        x, y = own.left - whole.left + MARGIN, own.top - whole.top + MARGIN
        canvas.diagram(x, y, diagram, highlight=faults)

    return Picture(whole.width, whole.height, alt or describe(diagram, faults), paint)


def render_svg(diagram: Diagram | str, *, style: str = "classic", scale: float = 1.0) -> str:
    """A diagram, or its text, as an SVG file. At a `scale` of 1 a cell is 48 pixels wide."""
    if not 0 < scale <= MOST_SCALE:
        raise ValueError(f"the scale must be above 0 and at most {MOST_SCALE}, not {scale}")
    if isinstance(diagram, str):
        from donimoes_docs.diagram.parsing import parse_diagram

        diagram = parse_diagram(diagram)
    return diagram_picture(diagram).svg(style, scale=scale)
