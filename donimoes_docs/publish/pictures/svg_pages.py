"""Our own SVGs drawn by Typst, each on a page of its own."""

import json
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from donimoes_docs.publish.resources import templates_folder

POINTS_IN_A_PIXEL = 0.75
_SIZE = re.compile(r'<svg [^>]*?width="([0-9]+)" height="([0-9]+)"')


def svg_size(svg: str) -> tuple[int, int]:
    size = _SIZE.match(svg)
    if size is None:
        raise ValueError("the SVG does not start with its width and height in pixels")
    return int(size[1]), int(size[2])


def typeset_svgs(sized: Sequence[tuple[str, float, float]], **options: Any) -> list[bytes]:
    """Each has its page's width and height in points. It gives one PDF, or a PNG for each."""
    import typst

    made = typst.compile(
        str(templates_folder() / "pictures.typ"),
        font_paths=_no_fonts(),
        ignore_system_fonts=True,
        sys_inputs={"pictures": json.dumps(sized)},
        **options,
    )
    assert made, "with no file to write to, Typst gives its pages back"
    return [made] if isinstance(made, bytes) else made


@cache
def _no_fonts() -> Any:
    """Our letters are outlines, and Typst would load its own fonts for every picture."""
    import typst

    return typst.Fonts(False, False, [])
