"""Running text, as calls to the templates."""

import re
from collections.abc import Callable, Iterator
from typing import assert_never

from donimoes_docs.book import nodes
from donimoes_docs.book.nodes import Anchor, Footnote, Inlines, every, plain_text
from donimoes_docs.diagnostics import Span
from donimoes_docs.publish.pdf.references import References
from donimoes_docs.publish.pdf.typst_code import Code, Value, call, joined

# Typst refuses a longer address.
_LONGEST_ADDRESS = 8000


def size_of(image: nodes.Image) -> Value:
    """Its width and height, in points or as shares of the line."""

    def length(size: nodes.Size | None) -> Value:
        return size and Code(f"{size.number}%" if size.unit == "%" else f"{size.number * 0.75}pt")

    return length(image.width), length(image.height)


class InlineWriter:
    """`note` sets the blocks of a footnote."""

    def __init__(self, references: References, note: Callable[[Footnote], Code]) -> None:
        self._references = references
        self._note = note
        self._is_curled = references.edition.settings.print.typography

    def write(self, inlines: Inlines, span: Span) -> Code:
        return joined(self._each(inlines, span, frozenset()))

    def target(self, anchor: Anchor | None) -> list[Code]:
        label = anchor and self._references.place(anchor)
        return [call("anchor", label)] if label else []

    def notes(self, inlines: Inlines, span: Span) -> list[Code]:
        """The footnotes alone, to be set ahead of their text, which then only refers to them."""
        return [self.write((each,), span) for each in every(Footnote, inlines)]

    def caption(self, inlines: Inlines, span: Span) -> Value:
        if not inlines:
            return None
        return {"body": self.write(inlines, span), "length": len(plain_text(inlines).encode())}

    def _each(self, inlines: Inlines, span: Span, styles: frozenset[str]) -> Iterator[Code | str]:
        """A style inside itself is applied once: Typst would turn italics off again."""
        for before, inline in zip((None, *inlines), inlines, strict=False):
            match inline:
                case nodes.Text(text):
                    words = re.sub(r"[ \t\n]+", " ", text)
                    words = words.lstrip(" ") if isinstance(before, nodes.LineBreak) else words
                    is_curled = self._is_curled and "code" not in styles
                    yield call("curled", words) if is_curled else words
                case nodes.Code(text):
                    yield call("typed", text)
                case nodes.LineBreak():
                    yield call("linebreak")
                case nodes.Styled(style, children):
                    body = self._each(children, span, styles | {style})
                    yield from body if style in styles else [call("styled", style, joined(body))]
                case nodes.Link(target, children):
                    address, body = self._address(target), self._each(children, span, styles)
                    if not address:
                        yield from body
                    elif inline.is_term:
                        yield call("term", address, joined(body))
                    else:
                        yield call("linked", address, joined(body))
                        yield from [call("page-of", address)] if isinstance(target, Anchor) else ()
                case nodes.Image(asset, alt):
                    file = self._references.image(asset, span)
                    if inline.is_in_line:
                        yield call("line-image", file, alt or None)
                    else:
                        yield call("inline-image", file, alt or None, size_of(inline))
                case nodes.InlineTile():
                    yield call("inline-tile", self._references.tile(inline), str(inline))
                case nodes.Target(anchor):
                    yield from self.target(anchor)
                case Footnote():
                    if label := self._references.place(inline):
                        yield call("note", label, self._note(inline))
                    else:
                        yield call("footnote", self._references.label(inline))
                case _:
                    assert_never(inline)

    def _address(self, target: Anchor | nodes.Asset | str) -> Code | str:
        """A file that is published beside the site has no address in a PDF."""
        if isinstance(target, Anchor):
            return self._references.label(target)
        is_fit = isinstance(target, str) and len(target.encode()) <= _LONGEST_ADDRESS
        return str(target) if is_fit else ""
