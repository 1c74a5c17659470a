"""Running text, as calls to the templates."""

import re
from collections.abc import Callable, Iterator
from typing import assert_never

from donimoes_docs.book import nodes
from donimoes_docs.book.nodes import Anchor, Footnote, Inlines, every
from donimoes_docs.diagnostics import Span
from donimoes_docs.publish.pdf.measuring.flow import MeasuredBlock
from donimoes_docs.publish.pdf.measuring.lines import INLINE_TILE, MeasuredText
from donimoes_docs.publish.pdf.measuring.room import Room
from donimoes_docs.publish.pdf.references import TypstNames
from donimoes_docs.publish.pdf.typst_code import Code, Value, call, joined, points

# Typst refuses a longer address.
_LONGEST_ADDRESS = 8000
_SMALL = {"small", "sub", "sup"}
# White space that is anything but one space.
_SPACES = re.compile(r"[\t\n][ \t\n]*| [ \t\n]+")
_QUOTE = re.compile("['\"]")


def size_of(image: nodes.Image) -> Value:
    """Its width and height, in points or as shares of the line."""

    def length(size: nodes.Size | None) -> Value:
        return size and Code(f"{size.number}%" if size.unit == "%" else f"{size.number * 0.75}pt")

    return length(image.width), length(image.height)


class InlineWriter:
    """`note` sets the blocks of a footnote."""

    def __init__(self, references: TypstNames, note: Callable[[Footnote], Code]) -> None:
        self.references = references
        self._note = note
        self._is_curled = references.edition.settings.print.curly_quotes

    def text(self, inlines: Inlines, span: Span, room: Room) -> MeasuredBlock:
        """Typst looks for words to break only where one may be too wide, since that is slow."""
        words, code = (
            MeasuredText(inlines, room),
            joined(self._each(inlines, span, room, frozenset())),
        )
        limit = min(room.width, room.page.text_width / 2)
        if words.longest_word > 0.9 * limit:
            code = call("breaking", points(limit), code)
        return MeasuredBlock(code, words.strips())

    def target(self, anchor: Anchor | None) -> list[Code]:
        label = anchor and self.references.place(anchor)
        return [call("anchor", label)] if label else []

    def notes(self, inlines: Inlines) -> list[Code]:
        """The footnotes alone, to be set ahead of their text, which then only refers to them."""
        return [*map(self._footnote, every(Footnote, inlines))]

    def _each(
        self, inlines: Inlines, span: Span, room: Room, styles: frozenset[str]
    ) -> Iterator[Code | str]:
        """A style inside itself is applied once: Typst would turn italics off again."""
        for before, inline in zip((None, *inlines), inlines, strict=False):
            match inline:
                case nodes.Text(text):
                    words = _SPACES.sub(" ", text)
                    words = words.lstrip(" ") if isinstance(before, nodes.LineBreak) else words
                    is_curled = self._is_curled and "code" not in styles and _QUOTE.search(words)
                    yield call("curled", words) if is_curled else words
                case nodes.Code(text):
                    yield call("typed", text)
                case nodes.LineBreak():
                    yield call("linebreak")
                case nodes.Styled(style, children):
                    body = self._each(children, span, room, styles | {style})
                    yield from body if style in styles else [call("styled", style, joined(body))]
                case nodes.Link(target, children):
                    address, body = self._address(target), self._each(children, span, room, styles)
                    if not address:
                        yield from body
                    elif inline.is_term:
                        yield call("term", address, joined(body))
                    else:
                        yield call("linked", address, joined(body))
                        yield from [call("page-of", address)] if isinstance(target, Anchor) else ()
                case nodes.Image(asset, alt):
                    file = self.references.image(asset, span)
                    if inline.is_in_line:
                        yield call("line-image", file, alt or None)
                    else:
                        yield call("inline-image", file, alt or None, size_of(inline))
                case nodes.InlineTile():
                    size = min(room.size, room.page.type) * (0.6 if styles & _SMALL else 1)
                    width = INLINE_TILE * max(size, room.page.least_type)
                    yield call("inline-tile", self.references.tile(inline, width), str(inline))
                case nodes.Target(anchor):
                    yield from self.target(anchor)
                case Footnote():
                    yield self._footnote(inline)
                case _:
                    assert_never(inline)

    def _footnote(self, note: Footnote) -> Code:
        if label := self.references.place(note):
            return call("note", label, self._note(note))
        return call("footnote", self.references.label(note))

    def _address(self, target: Anchor | nodes.Asset | str) -> Code | str:
        """A file that is published beside the site has no address in a PDF."""
        if isinstance(target, Anchor):
            return self.references.label(target)
        is_fit = isinstance(target, str) and len(target.encode()) <= _LONGEST_ADDRESS
        return str(target) if is_fit else ""
