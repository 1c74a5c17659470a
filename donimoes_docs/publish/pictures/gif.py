"""Pictures of one size as an animated GIF."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image

from donimoes_docs.publish.pictures.png import svg_to_png

MOST_FRAMES = 1000
# Pillow holds every frame until the file is whole, at a byte or two to a pixel.
MOST_PIXELS = 150_000_000
_FIRST_MILLISECONDS, _MOVE_MILLISECONDS, _LAST_MILLISECONDS = 2000, 1000, 3000


def svgs_to_gif(svgs: Sequence[str]) -> bytes:
    """It rests on the first and the last, and plays again and again."""
    first, *rest = (Image.open(BytesIO(svg_to_png(svg))).convert("RGB").quantize() for svg in svgs)
    durations = [_FIRST_MILLISECONDS] + [_MOVE_MILLISECONDS] * len(rest)
    durations[-1] = _LAST_MILLISECONDS
    file = BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()
