"""Text as outlines, so that it looks the same whatever fonts a machine has.

The commonest characters are in a table that `scripts/extract_lettering.py` writes. Its shapes are
Adobe's, under the SIL Open Font License in `templates/fonts/LICENSE-SourceSans3.txt`. Reading a
font takes a library, so the caller supplies any others as `Fonts`.
"""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from donimoes_docs.diagnostics import Diagnostic, Span, quoted
from donimoes_docs.diagram.drawing.paths import Shape, curve, joined

Anchor = Literal["start", "middle", "end"]
# A width and contours, in thousandths of an em with y down. A contour is the steps of a `curve`.
Glyph = tuple[int, list[list[list[int]]]]
# A character's glyph, or None if no font has it.
Fonts = Callable[[str], Glyph | None]

EM = 1000
_CAPITAL_HEIGHT = 0.655
_WORD = r"\s*(?:[\u3041-\u9fff][\u3001\u3002\uff01-\uff1f]*|[^\s\u3041-\u9fff]+)"


def no_fonts(character: str) -> None:
    return None


def text_width(text: str, size: float = 0.4, fonts: Fonts = no_fonts) -> float:
    """In the same unit as `size`, which is the font size. Without `fonts` it may be a guess."""
    return sum(_glyph(character, fonts)[0] for character in _spell(text, fonts)) * size / EM


def lacking(text: str, fonts: Fonts) -> list[str]:
    """The characters that will be drawn as `?`."""
    return [c for c in dict.fromkeys(_spell(text, fonts)) if c not in _table() and not fonts(c)]


def backward_notes(texts: Iterable[str], span: Span) -> Iterator[Diagnostic]:
    """One at most, for Hebrew, Arabic and their kin."""
    for text in texts:
        if any(unicodedata.bidirectional(each) in ("R", "AL") for each in text):
            message = f"{quoted(text)} is drawn backwards: a picture is lettered from the left"
            hint = "put a number in the picture, and the words in its caption"
            yield Diagnostic("backward-label", message, span, (hint,))
            return


def wrapped(text: str, size: float, room: float) -> list[str]:
    """Lines no wider than `room`, but for a single word. Chinese and its kin break anywhere."""
    lines: list[str] = []
    for word in re.findall(_WORD, text):
        if lines and text_width(lines[-1] + word, size) <= room:
            lines[-1] += word
        else:
            lines.append(word.lstrip())
    return lines


def letter(
    text: str,
    x: float,
    y: float,
    size: float,
    anchor: Anchor = "middle",
    *,
    room: float | None = None,
    fonts: Fonts = no_fonts,
) -> list[Shape]:
    """One line, set smaller if it is wider than `room`. `y` is halfway up its capitals."""
    width = text_width(text, size, fonts)
    if room is not None and width > room:
        size, width = size * room / width, room
    line = x, y, size
    x -= width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
    y += size * _CAPITAL_HEIGHT / 2
    shapes = []
    for character in _spell(text, fonts):
        advance, contours = _glyph(character, fonts)
        if contours:
            shape = _shape(character, size, fonts)
            shapes.append(Shape(round(x + shape.x, 1), round(y + shape.y, 1), shape.moves, line))
        x += advance * size / EM
    return shapes


def _spell(text: str, fonts: Fonts) -> Iterator[str]:
    """A letter that no font has loses its accent, and what has no shape of its own is dropped."""
    for character in unicodedata.normalize("NFC", text):
        if character in _table():
            yield character
        elif character.isspace():
            yield " "
        elif unicodedata.category(character) != "Cf":
            plain = character if fonts(character) else unicodedata.normalize("NFKD", character)
            yield from (c for c in plain if unicodedata.category(c) != "Mn" or fonts(c))


def _glyph(character: str, fonts: Fonts) -> Glyph:
    """One that no font has is a `?`, with about the room that it would have taken."""
    if found := _table().get(character) or fonts(character):
        return found
    is_wide = unicodedata.east_asian_width(character) in "WF"
    return EM if is_wide else 700 if character.isupper() else 590, _table()["?"][1]


@lru_cache(1024)
def _shape(character: str, size: float, fonts: Fonts) -> Shape:
    return joined([
        curve([[value * size / EM for value in step] for step in contour], closed=True)
        for contour in _glyph(character, fonts)[1]
    ])  # fmt: skip


@cache
def _table() -> dict[str, Glyph]:
    return dict(json.loads(Path(__file__).with_name("lettering.json").read_bytes()))
