"""Number the figures, and name the place that a link with no text leads to."""

from functools import cached_property

from donimoes_docs.book import nodes
from donimoes_docs.book.model import Book
from donimoes_docs.book.nodes import Anchor, Inlines, Styled, Text
from donimoes_docs.messages import Message
from donimoes_docs.publish.edition.words import Words


class References:
    def __init__(self, book: Book, words: Words) -> None:
        self._book = book
        self._words = words

    def name(self, anchor: Anchor) -> Inlines:
        found = self._names.get(anchor, anchor.id)
        if isinstance(found, int):
            return self._words.inlines(Message("Figure {number}", number=found))
        return (Text(found or anchor.id),)

    def caption(self, block: nodes.Captioned) -> Inlines:
        number = self._names.get(block.anchor) if block.anchor else None
        if not (block.anchor and isinstance(number, int)):
            return block.caption
        if not block.caption:
            return (Styled("strong", self.name(block.anchor)),)
        label = self._words.inlines(Message("Figure {number}.", number=number))
        return Styled("strong", label), Text(" "), *block.caption

    @cached_property
    def _names(self) -> dict[Anchor, str | int]:
        """A figure's number, a heading's or a term's words, or those of the heading above."""
        names: dict[Anchor, str | int] = {}
        count, title = 0, ""
        for node in nodes.walk(self._book.blocks, stop_at=()):
            match node:
                case nodes.Heading():
                    names[node.anchor] = title = node.text
                case nodes.Captioned(anchor=Anchor() as anchor):
                    names[anchor] = count = count + 1
                case nodes.Definition(anchor=Anchor() as anchor):
                    names[anchor] = nodes.plain_text(node.term)
                case nodes.Target(anchor):
                    names[anchor] = title
        return names
