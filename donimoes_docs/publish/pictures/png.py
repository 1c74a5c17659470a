"""Our own SVG to PNG. The ground is white, so that a picture reads on a dark page too."""

import math
from collections.abc import Iterator, Mapping

from donimoes_docs.diagram.model import Diagram
from donimoes_docs.publish.pictures.svg import render_svg
from donimoes_docs.publish.pictures.svg_pages import svg_size, typeset_svgs
from donimoes_docs.publish.writing.seals import sealed

# 100 MB, of which Typst holds a few copies.
MOST_PIXELS = 25_000_000
# Many viewers fail above this.
_LONGEST_SIDE = 16_384
# Starting Typst costs as much as a small picture does, but it keeps the pixels of its last runs.
_BATCH_PIXELS = 500_000


def render_png(diagram: Diagram | str, *, style: str = "classic", scale: float = 1.0) -> bytes:
    """A diagram, or its text, as a PNG file. At a `scale` of 1 a cell is 48 pixels wide."""
    return sealed(svg_to_png(render_svg(diagram, style=style, scale=scale)), ".png")


def picture_files(svgs: Mapping[str, str]) -> dict[str, bytes]:
    """Each SVG as the kind of file that its name ends in: `.svg` or `.png`."""
    files = {name: svg.encode() for name, svg in svgs.items()}
    for names in _batches({name: svg for name, svg in svgs.items() if name.endswith(".png")}):
        files.update(zip(names, _pngs([svgs[name] for name in names]), strict=True))
    return files


def _batches(svgs: Mapping[str, str]) -> Iterator[list[str]]:
    names, pixels = list[str](), 0
    for name, svg in svgs.items():
        names.append(name)
        pixels += math.prod(png_size(svg))
        if pixels >= _BATCH_PIXELS:
            yield names
            names, pixels = [], 0
    if names:
        yield names


def svg_to_png(svg: str) -> bytes:
    """`svg` is from `Picture.svg`. One that would pass MOST_PIXELS is drawn smaller."""
    return _pngs([svg])[0]


def _pngs(svgs: list[str]) -> list[bytes]:
    return typeset_svgs([(svg, *png_size(svg)) for svg in svgs], format="png", ppi=72)


def png_size(svg: str) -> tuple[int, int]:
    width, height = svg_size(svg)
    scale = min(1, math.sqrt(MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))
    return max(1, int(width * scale)), max(1, int(height * scale))
