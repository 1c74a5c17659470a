"""How running text will break into lines."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from donimoes_docs.book import nodes
from donimoes_docs.publish.pdf.measuring.flow import Strip
from donimoes_docs.publish.pdf.measuring.room import Room
from donimoes_docs.publish.pdf.measuring.typefaces import Typeface

# Chinese and Japanese have no spaces, and a line may end after nearly any character.
_UNSPACED = "\u2e80-\u9fff\uff00-\uffef"
_WORD = re.compile(rf"(?!\Z)([^ \t\n/–—{_UNSPACED}-]*(?:[/–—-]+|[{_UNSPACED}])?)([ \t\n]*)")
# How much wider than plain text each style is.
_STRETCH = {"strong": 1.06, "em": 0.92, "small": 0.85, "sub": 0.6, "sup": 0.6}
# These are in ems.
_CODE_LETTER = 0.54
INLINE_TILE = 2.3
_IMAGE = 7
_NOTE_MARK = 0.35
_PAGE_NUMBER = " (page 00)"


class _Word(NamedTuple):
    """In ems. The `space` after it is endless at a forced break."""

    width: float
    space: float


class Words:
    """Text in the type of a room. Lengths are in points."""

    def __init__(self, text: nodes.Inlines | str, room: Room) -> None:
        self._room = room
        self._images = 0.0
        self._words = [*self._each((nodes.Text(text),) if isinstance(text, str) else text, 1)]

    @property
    def longest_word(self) -> float:
        return max((word.width for word in self._words), default=0) * self._room.size

    @property
    def width(self) -> float:
        """With no line broken, unless the author broke it."""
        return max(self._lines(math.inf), default=0) * self._room.size

    def strips(self) -> tuple[Strip, ...]:
        """Its lines. The first two share a page, and so do the last two."""
        room = self._room
        count = len(self._lines(room.width / room.size))
        height, leading = room.face.cap_height * room.size, room.leading * room.size
        return tuple(
            Strip(height, leading, line == count - 2)
            if line
            else Strip(height + self._images, 0, count > 1)
            for line in range(count)
        )

    @property
    def height(self) -> float:
        return sum(strip.height + strip.space for strip in self.strips())

    def _lines(self, limit: float) -> list[float]:
        lines: list[float] = []
        space = math.inf
        for width, next_space in self._words:
            if space < math.inf and lines[-1] + space + width <= limit:
                lines[-1] += space + width
            else:
                lines += [limit] * int(width // limit) + [width % limit]
            space = next_space
        return lines

    def _each(self, inlines: nodes.Inlines, stretch: float) -> Iterator[_Word]:
        room = self._room
        for inline in inlines:
            match inline:
                case nodes.Text(text):
                    yield from _words(text, room.face, stretch)
                case nodes.Code(text):
                    for word in text.split(" "):
                        yield _Word(len(word) * _CODE_LETTER, _CODE_LETTER)
                    yield _Word(-_CODE_LETTER, 0)
                case nodes.Styled(style, children):
                    yield from self._each(children, stretch * _STRETCH.get(style, 1))
                case nodes.Link(target, children):
                    yield from self._each(children, stretch)
                    if isinstance(target, nodes.Anchor) and not inline.is_term:
                        yield from _words(_PAGE_NUMBER, room.face, stretch)
                case nodes.LineBreak():
                    yield _Word(0, math.inf)
                case nodes.InlineTile():
                    yield _Word(INLINE_TILE, 0)
                case nodes.Footnote():
                    yield _Word(_NOTE_MARK, 0)
                case nodes.Image():
                    if not inline.is_in_line:
                        self._images += min(image_height(inline, room), room.page.tallest / 2)
                    yield _Word(_IMAGE, 0)


def image_height(image: nodes.Image, room: Room) -> float:
    """The most that it is likely to take. Only Typst reads an image's own size in inches."""
    if not image.asset.size:
        return room.page.tallest
    across, down = image.asset.size
    width = min(room.width, room.width if image.width else across)
    if image.width and image.width.unit == "px":
        width = min(width, 0.75 * image.width.number)
    return min(0.75 * image.height.number if image.height else math.inf, width * down / across)


def _words(text: str, face: Typeface, stretch: float) -> list[_Word]:
    space = face.width(" ") * stretch
    return [
        _Word(face.width(word) * stretch, space if after else 0)
        for word, after in _WORD.findall(text)
    ]
