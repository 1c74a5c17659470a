"""How running text will break into lines."""

import math
import re

from donimoes_docs.book import nodes
from donimoes_docs.publish.pdf.measuring.flow import Strip
from donimoes_docs.publish.pdf.measuring.room import Room

# Chinese and Japanese have no spaces, and a line may end after nearly any character.
_UNSPACED = "\u2e80-\u9fff\uff00-\uffef"
# What a line may end after, with its space. It may end after a dash or a slash before a letter.
_WORD = re.compile(
    rf"(?!\Z)(?:[^ \t\n/–—{_UNSPACED}-]++|[/–—-](?![^\W\d]))*+[/–—{_UNSPACED}-]?[ \t\n]?"
)
# How much wider than plain text each style is.
_STRETCH = {"strong": 1.06, "em": 0.92, "small": 0.85, "sub": 0.6, "sup": 0.6}
# What kerning makes of the width of prose, in our fonts.
_KERNING = 0.9965
# These are in ems.
_CODE_LETTER = 0.54
INLINE_TILE = 2.3
_IMAGE = 7
_NOTE_MARK, _LARGE_NOTE_MARK = 0.35, 1.6
# What follows a link to another page.
_PAGE_NUMBER = nodes.Text(" (page 00)")


class MeasuredText:
    """Text in the type of a room. Lengths are in points."""

    def __init__(self, text: nodes.Inlines | str, room: Room) -> None:
        self._room = room
        self._images = 0.0
        # The width of each word in ems, with its space. A forced break starts a new list.
        self._runs: list[list[float]] = [[]]
        self._is_mid_word = False
        self._add((nodes.Text(text),) if isinstance(text, str) else text, 1)

    @property
    def longest_word(self) -> float:
        return max([max(run, default=0) for run in self._runs]) * self._room.size

    @property
    def width(self) -> float:
        """With no line broken, unless the author broke it."""
        return max(map(sum, self._runs)) * self._room.size

    def lines(self, width: float) -> int:
        """How many it takes at this width. The last space of each may hang over."""
        limit, count = width / self._room.size / _KERNING + self._room.face[" "], 0
        for run in self._runs if any(self._runs) else ():
            count, left = count + 1, limit
            for word in run:
                if word > left:
                    count, left = count + math.ceil(word / limit) - (left == limit), limit
                    word %= limit
                left -= word
        return count

    def height(self, width: float | None = None) -> float:
        room = self._room
        count = self.lines(width or room.width)
        ems = count * room.face.cap_height + max(count - 1, 0) * room.leading
        return ems * room.size + self._images

    def strips(self) -> tuple[Strip, ...]:
        """Its lines. The first two share a page, and so do the last two."""
        room = self._room
        count = self.lines(room.width)
        line = Strip(room.face.cap_height * room.size, room.leading * room.size)
        if count < 4:
            return (Strip(self.height()),) if count else ()
        two = 2 * line.height + line.space
        return Strip(two + self._images), *[line] * (count - 4), Strip(two, line.space)

    def _add(self, inlines: nodes.Inlines, stretch: float) -> None:
        room = self._room
        for inline in inlines:
            match inline:
                case nodes.Text(text):
                    self._extend([room.face[word] * stretch for word in _WORD.findall(text)], text)
                case nodes.Code(text):
                    self._extend([len(word) * _CODE_LETTER for word in _WORD.findall(text)], text)
                case nodes.Styled(style, children):
                    self._add(children, stretch * _STRETCH.get(style, 1))
                case nodes.Link(target, children):
                    self._add(children, stretch)
                    if isinstance(target, nodes.Anchor) and not inline.is_term:
                        self._add((_PAGE_NUMBER,), stretch)
                case nodes.LineBreak():
                    self._runs.append([])
                case nodes.InlineTile():
                    self._extend([INLINE_TILE])
                case nodes.Footnote():
                    self._extend([_LARGE_NOTE_MARK if room.page.is_large_print else _NOTE_MARK])
                case nodes.Image():
                    if not inline.is_in_line:
                        self._images += min(image_height(inline, room), room.page.tallest / 2)
                    self._extend([_IMAGE])

    def _extend(self, widths: list[float], text: str = "") -> None:
        """A word may go on from one style to the next."""
        run = self._runs[-1]
        if self._is_mid_word and run and widths:
            widths[0] += run.pop()
        run += widths
        self._is_mid_word = bool(text[-1:].strip())


def image_height(image: nodes.Image, room: Room) -> float:
    """The most that it is likely to take. Only Typst reads an image's own size in inches."""
    if not image.asset.size:
        return room.page.tallest
    across, down = image.asset.size
    width = min(room.width, room.width if image.width else across)
    if image.width and image.width.unit == "px":
        width = min(width, 0.75 * image.width.number)
    return min(0.75 * image.height.number if image.height else math.inf, width * down / across)
