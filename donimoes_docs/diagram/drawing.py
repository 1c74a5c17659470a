"""A Diagram as a Picture."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from donimoes_docs.diagram.alt import describe
from donimoes_docs.diagram.model import Diagram, Square
from donimoes_docs.diagram.picture import Picture
from donimoes_docs.diagram.pieces import MARGIN, bounds

if TYPE_CHECKING:
    from donimoes_docs.diagram.canvas import Canvas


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
