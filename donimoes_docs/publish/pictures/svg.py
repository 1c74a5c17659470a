"""One diagram by itself, as an SVG file."""

from donimoes_docs.diagram.drawing.diagrams import diagram_picture
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.publish.pictures.font_outlines import fonts_of
from donimoes_docs.publish.writing.seals import sealed

MOST_SCALE = 100


def render_svg(diagram: Diagram | str, *, style: str = "classic", scale: float = 1.0) -> str:
    """A diagram, or its text, as an SVG file. At a `scale` of 1 a cell is 48 pixels wide."""
    if not 0 < scale <= MOST_SCALE:
        raise ValueError(f"the scale must be above 0 and at most {MOST_SCALE}, not {scale}")
    if isinstance(diagram, str):
        diagram = parse_diagram(diagram)
    svg = diagram_picture(diagram).svg(style, scale=scale, fonts=fonts_of())
    return sealed(svg.encode(), ".svg").decode()
