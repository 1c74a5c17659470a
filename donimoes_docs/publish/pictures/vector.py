"""A picture as a PDF or an EPS file, for a layout program."""

import re

from donimoes_docs.diagram.drawing.canvas import CELL_PIXELS
from donimoes_docs.diagram.drawing.lettering import Fonts
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.messages import Translations
from donimoes_docs.publish.pictures.svg_pages import POINTS_IN_A_PIXEL, svg_size, typeset_svgs


class NoCairoError(Exception):
    """The system lacks the library that CairoSVG draws with."""


def svg_to_pdf(svg: str) -> bytes:
    """One page, cropped to the picture, with a clear ground."""
    width, height = (pixels * POINTS_IN_A_PIXEL for pixels in svg_size(svg))
    return typeset_svgs([(svg, width, height)], pdf_tags=False)[0]


def picture_to_eps(
    picture: Picture, style: str, scale: float, translations: Translations | None, fonts: Fonts
) -> bytes:
    """Raises NoCairoError. PostScript has no transparency, so it is drawn as for a press."""
    from donimoes_docs.publish.pictures.print_canvas import PrintCanvas
    from donimoes_docs.publish.pictures.print_profile import PrintProfile

    try:
        import cairosvg
    except OSError:
        raise NoCairoError from None

    canvas = PrintCanvas(
        picture.width,
        picture.height,
        style,
        profile=PrintProfile("rgb"),
        cell=CELL_PIXELS * scale * POINTS_IN_A_PIXEL,
        translations=translations,
        fonts=fonts,
    )
    picture.paint(canvas)
    eps = cairosvg.svg2eps(canvas.svg(picture.alt, scale=scale).encode())
    # The same source gives the same bytes.
    return re.sub(rb"%%CreationDate:.*\n", b"", eps, count=1)
