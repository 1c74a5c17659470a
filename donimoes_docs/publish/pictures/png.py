"""Our own SVG to PNG. The ground is white, so that a picture reads on a dark page too."""

import math
import re
from functools import cache
from typing import Any

from donimoes_docs.diagram.model import Diagram
from donimoes_docs.publish.pictures.svg import render_svg
from donimoes_docs.publish.resources import templates_folder
from donimoes_docs.publish.seals import sealed

# 100 MB, of which Typst holds a few copies.
MOST_PIXELS = 25_000_000
# Many viewers fail above this.
_LONGEST_SIDE = 16_384
_SIZE = re.compile(r'<svg [^>]*?width="([0-9]+)" height="([0-9]+)"')


def render_png(diagram: Diagram | str, *, style: str = "classic", scale: float = 1.0) -> bytes:
    """A diagram, or its text, as a PNG file. At a `scale` of 1 a cell is 48 pixels wide."""
    return sealed(svg_to_png(render_svg(diagram, style=style, scale=scale)), ".png")


def svg_to_png(svg: str) -> bytes:
    """`svg` is from `Picture.svg`. One that would pass MOST_PIXELS is drawn smaller."""
    import typst

    width, height = png_size(svg)
    png = typst.compile(
        str(templates_folder() / "png.typ"),
        format="png",
        ppi=72,
        font_paths=_no_fonts(),
        ignore_system_fonts=True,
        sys_inputs={"svg": svg, "width": str(width), "height": str(height)},
    )
    assert isinstance(png, bytes), "one page gives one file"
    return png


@cache
def _no_fonts() -> Any:
    """Our letters are outlines, and Typst would load its own fonts for every picture."""
    import typst

    return typst.Fonts(False, False, [])


def svg_size(svg: str) -> tuple[int, int]:
    size = _SIZE.match(svg)
    if size is None:
        raise ValueError("the SVG does not start with its width and height in pixels")
    return int(size[1]), int(size[2])


def png_size(svg: str) -> tuple[int, int]:
    width, height = svg_size(svg)
    scale = min(1, math.sqrt(MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))
    return max(1, int(width * scale)), max(1, int(height * scale))
