"""Our own SVG to PNG. The ground is white, so that a picture reads on a dark page too."""

import math
import re
import struct
import sys
import zlib
from collections.abc import Callable, Sequence
from functools import cache

from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.cores import cores
from donimoes_docs.engine.workers import in_workers
from donimoes_docs.publish.resources import templates_folder
from donimoes_docs.publish.svg import render_svg

# 100 MB while it is drawn.
MOST_PIXELS = 25_000_000
# Cairo refuses 32,768, and many viewers fail above this.
_LONGEST_SIDE = 16_384
# A child takes as long to start as 15 pictures take to draw.
_SMALLEST_SHARE = 40
_SIZE = re.compile(r'<svg [^>]*?width="([0-9]+)" height="([0-9]+)"')


def render_png(diagram: Diagram | str, *, style: str = "classic", scale: float = 1.0) -> bytes:
    """A diagram, or its text, as a PNG file. At a `scale` of 1 a cell is 48 pixels wide."""
    return svg_to_png(render_svg(diagram, style=style, scale=scale))


def svg_to_png(svg: str) -> bytes:
    """`svg` is from `Picture.svg`. One that would pass MOST_PIXELS is drawn smaller."""
    return _rasteriser()(svg, *png_size(svg))


def svgs_to_pngs(svgs: Sequence[str]) -> list[bytes]:
    """On all cores: this process draws one share, and a child process each of the others."""
    largest = max((math.prod(png_size(svg)) for svg in svgs), default=1)
    count = min(cores(), len(svgs) // _SMALLEST_SHARE, 2 * MOST_PIXELS // largest)
    if count < 2:
        return _draw_here(svgs)
    with in_workers(_draw_here, [svgs[i::count] for i in range(1, count)], count - 1) as others:
        shares = [_draw_here(svgs[::count]), *others]
    return [shares[index % count][index // count] for index in range(len(svgs))]


def _draw_here(svgs: Sequence[str]) -> list[bytes]:
    return [svg_to_png(svg) for svg in svgs]


def svg_size(svg: str) -> tuple[int, int]:
    size = _SIZE.match(svg)
    if size is None:
        raise ValueError("the SVG does not start with its width and height in pixels")
    return int(size[1]), int(size[2])


def png_size(svg: str) -> tuple[int, int]:
    width, height = svg_size(svg)
    scale = min(1, math.sqrt(MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))
    return max(1, int(width * scale)), max(1, int(height * scale))


@cache
def _rasteriser() -> Callable[[str, int, int], bytes]:
    try:
        import cairosvg  # noqa: F401
    except (ImportError, OSError):
        return _with_typst
    return _with_cairo


def _with_cairo(svg: str, width: int, height: int) -> bytes:
    from cairosvg.parser import Tree
    from cairosvg.surface import PNGSurface
    from PIL import Image

    size = {"output_width": width, "output_height": height}
    drawn = PNGSurface(Tree(bytestring=svg.encode()), None, 96, background_color="white", **size)
    drawn.cairo.flush()
    order = "BGRX" if sys.byteorder == "little" else "XRGB"
    rgb = Image.frombytes("RGB", (width, height), drawn.cairo.get_data(), "raw", order).tobytes()
    return _packed(rgb, width)


def _packed(rgb: bytes, width: int) -> bytes:
    """Cairo and Pillow try filters on each row, which for flat colours is slower and larger."""
    rows = [rgb[start : start + 3 * width] for start in range(0, len(rgb), 3 * width)]
    header = b"IHDR" + struct.pack(">2I5B", width, len(rows), 8, 2, 0, 0, 0)
    chunks = header, b"IDAT" + zlib.compress(b"\0".join([b"", *rows]), 3), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def _with_typst(svg: str, width: int, height: int) -> bytes:
    import typst

    png = typst.compile(
        str(templates_folder() / "png.typ"),
        format="png",
        ppi=72,
        ignore_system_fonts=True,
        sys_inputs={"svg": svg, "width": str(width), "height": str(height)},
    )
    assert isinstance(png, bytes), "one page gives one file"
    return png
