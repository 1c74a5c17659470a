"""The author's own blocks and inlines, as calls to the templates."""

import re
from collections.abc import Iterator, Sequence

from donimoes_docs.book import nodes
from donimoes_docs.book.nodes import Anchor, Block, Heading, Inline, Inlines, plain_text
from donimoes_docs.diagnostics import Span
from donimoes_docs.publish.pdf.examples import code, example, with_source
from donimoes_docs.publish.pdf.references import References
from donimoes_docs.publish.pdf.script import Script, Value, call, joined
from donimoes_docs.publish.pdf.tables import Cell, tabular

# Deeper lists and quotes are not indented again: Typst stops at about 20, and the page is narrow.
_DEEPEST = 6
# Typst refuses a longer address.
_LONGEST_ADDRESS = 8000
# What an image counts for among the words of a table.
_IMAGE_STAND_IN = "M" * 8


class Prose:
    """`depth` counts the lists, quotes and notes around a block.

    `offset` is added to the level of each heading, which is one deeper inside a part.
    """

    def __init__(self, references: References) -> None:
        self._references = references
        self.offset = 0
        self.has_notes = False

    def blocks(self, blocks: Sequence[Block], depth: int) -> Script:
        return joined(self._each(blocks, depth))

    def block(self, block: Block, depth: int = 0) -> Iterator[Script]:
        match block:
            case Heading():
                yield call("section", self.title(block))
            case nodes.Paragraph(span, (nodes.Image(asset, alt, title),)):
                file = self._references.image(asset, span)
                yield call("photograph", file, alt or None, caption=title, is_free=not depth)
            case nodes.Paragraph(span, children):
                yield call("paragraph", self.inlines(children, span))
            case nodes.ItemList(_, items, tight) if depth < _DEEPEST:
                bodies = [self.blocks(item.blocks, depth + 1) for item in items]
                yield call("items", block.start, tight, bodies, is_nested=depth > 0)
            case nodes.ItemList():
                yield from self._flat_list(block)
            case nodes.Quote(_, blocks) if depth < _DEEPEST:
                yield call("quotation", self.blocks(blocks, depth + 1))
            case nodes.Quote(_, blocks):
                yield from self._each(blocks, depth)
            case nodes.Table():
                yield self._table(block)
            case nodes.CodeBlock(_, text):
                yield code(text)
            case nodes.BrokenDiagram(_, excerpt):
                yield code(excerpt.text)
            case nodes.Rule():
                yield call("rule")
            case nodes.PageBreak():
                yield call("colbreak", weak=True)
            case nodes.DiagramBlock():
                yield self._diagram(block, depth)
            case nodes.ExampleBlock():
                yield example(block, self._references)

    def title(self, heading: Heading, pointers: Sequence[Value] = ()) -> dict[str, Value]:
        return {
            "name": self._references.place(heading.anchor),
            "depth": heading.depth,
            "level": heading.depth + self.offset,
            "plain": heading.text,
            "body": self.inlines(heading.children, heading.span),
            "pointers": pointers,
        }

    def inlines(self, inlines: Inlines, span: Span) -> Script:
        return joined(self._inlines(inlines, span, frozenset()))

    def notes(self, inlines: Inlines, span: Span) -> list[Script]:
        """The footnotes alone, to be set ahead of their text, which then only refers to them."""
        found = (each for each in leaves(inlines) if isinstance(each, nodes.Footnote))
        return [self.inlines((each,), span) for each in found]

    def _each(self, blocks: Sequence[Block], depth: int) -> Iterator[Script]:
        for block in blocks:
            yield from self.block(block, depth)

    def _flat_list(self, listed: nodes.ItemList) -> Iterator[Script]:
        """Only an item's first paragraph is inside the list, so that nothing nests deeper."""
        for count, item in enumerate(listed.items):
            own = 1 if item.blocks and isinstance(item.blocks[0], nodes.Paragraph) else 0
            number = None if listed.start is None else listed.start + count
            body = self.blocks(item.blocks[:own], _DEEPEST)
            yield call("items", number, listed.tight, [body], is_nested=True)
            yield from self._each(item.blocks[own:], _DEEPEST)

    def _diagram(self, block: nodes.DiagramBlock, depth: int) -> Script:
        is_free = not depth and not block.shows_source
        body = call(
            "diagram", self._references.diagram(block), caption=block.caption, is_free=is_free
        )
        if not block.shows_source:
            return body
        width = self._references.edition.picture(block).width * block.scale
        return with_source(block.excerpt.text, width, body)

    def _table(self, table: nodes.Table) -> Script:
        def cell(inlines: Inlines) -> Cell:
            images = [_IMAGE_STAND_IN for each in leaves(inlines) if isinstance(each, nodes.Image)]
            plain = " ".join([plain_text(inlines), *images])
            return Cell(self.inlines(inlines, table.span), plain)

        # The header is printed again on each page, so it only refers to its notes.
        notes = joined(note for each in table.head for note in self.notes(each, table.span))
        keys = (each for row in table.rows for each in leaves(row[0]))
        is_keyed = not any(isinstance(each, nodes.Footnote) for each in keys)
        rows = [[*map(cell, row)] for row in (table.head, *table.rows)]
        return tabular(table.alignments, rows, is_keyed=is_keyed, notes=notes)

    def _inlines(
        self, inlines: Inlines, span: Span, styles: frozenset[str]
    ) -> Iterator[Script | str]:
        """A style inside itself is applied once: Typst would turn italics off again."""
        for before, inline in zip((None, *inlines), inlines, strict=False):
            match inline:
                case nodes.Text(text):
                    words = re.sub(r"[ \t\n]+", " ", text)
                    yield words.lstrip(" ") if isinstance(before, nodes.LineBreak) else words
                case nodes.Code(text):
                    yield call("typed", text)
                case nodes.LineBreak():
                    yield call("linebreak")
                case nodes.Styled(style, children) if style not in styles:
                    body = joined(self._inlines(children, span, styles | {style}))
                    yield call("styled", style, body)
                case nodes.Link(target, children) if address := self._address(target):
                    yield call("linked", address, joined(self._inlines(children, span, styles)))
                case nodes.Styled(children=children) | nodes.Link(children=children):
                    yield from self._inlines(children, span, styles)
                case nodes.Image(asset, alt):
                    yield call("inline-image", self._references.image(asset, span), alt or None)
                case nodes.Footnote(blocks) if label := self._references.place(inline):
                    self.has_notes = True
                    yield call("note", label, self._note(blocks))
                case nodes.Footnote():
                    yield call("footnote", self._references.label(inline))

    def _note(self, blocks: Sequence[Block]) -> Script:
        """The first paragraph runs on from the note's number."""
        if blocks and isinstance(first := blocks[0], nodes.Paragraph):
            rest = self._each(blocks[1:], _DEEPEST - 2)
            return joined([self.inlines(first.children, first.span), *rest])
        return self.blocks(blocks, _DEEPEST - 2)

    def _address(self, target: Anchor | nodes.Asset | str) -> Script | str:
        """A file that is published beside the site has no address in a PDF."""
        if isinstance(target, Anchor):
            return self._references.label(target)
        is_fit = isinstance(target, str) and len(target.encode()) <= _LONGEST_ADDRESS
        return str(target) if is_fit else ""


def leaves(inlines: Inlines) -> Iterator[Inline]:
    """The inlines without the styles and links around them."""
    for inline in inlines:
        if isinstance(inline, nodes.Styled | nodes.Link):
            yield from leaves(inline.children)
        else:
            yield inline
