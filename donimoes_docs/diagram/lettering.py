"""Text as outlines, so that it looks the same whatever fonts a machine has.

`scripts/extract_lettering.py` writes the table. Its shapes are Adobe's, under the SIL Open Font
License in `templates/fonts/LICENSE-SourceSans3.txt`.
"""

import json
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from donimoes_docs.diagram.shapes import Shape, curve, joined

Anchor = Literal["start", "middle", "end"]

_EM = 1000
_CAPITAL_HEIGHT = 0.655


def text_width(text: str, size: float = 0.4) -> float:
    """In the same unit as `size`, which is the font size."""
    return sum(_table()[character][0] for character in _spell(text)) * size / _EM


def letter(text: str, x: float, y: float, size: float, anchor: Anchor = "middle") -> list[Shape]:
    """One line of text. `y` is halfway up its capitals and digits."""
    x -= text_width(text, size) * {"start": 0, "middle": 0.5, "end": 1}[anchor]
    y += size * _CAPITAL_HEIGHT / 2
    shapes = []
    for character in _spell(text):
        width, contours = _table()[character]
        if contours:
            glyph = _glyph(character, size)
            shapes.append(Shape(round(x + glyph.x, 1), round(y + glyph.y, 1), glyph.moves))
        x += width * size / _EM
    return shapes


def _spell(text: str) -> str:
    """Text in the characters that we have: accents are dropped, and the rest is `?`."""
    table = _table()
    plain = "".join(c if c in table else unicodedata.normalize("NFKD", c) for c in text)
    return "".join(
        c if c in table else " " if c.isspace() else "?"
        for c in plain
        if not unicodedata.combining(c)
    )


@lru_cache(1024)
def _glyph(character: str, size: float) -> Shape:
    return joined([
        curve([[value * size / _EM for value in step] for step in contour], closed=True)
        for contour in _table()[character][1]
    ])  # fmt: skip


@cache
def _table() -> dict[str, tuple[int, list[list[list[int]]]]]:
    return dict(json.loads(Path(__file__).with_name("lettering.json").read_bytes()))
