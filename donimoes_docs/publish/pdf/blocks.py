"""Plain blocks, figures and boxes, as calls to the templates."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from donimoes_docs.book import nodes
from donimoes_docs.book.nodes import Heading, Inlines, Rewriter, every, plain_text
from donimoes_docs.diagnostics import Span
from donimoes_docs.publish.edition.page_parts import Box, Figure, Panel, Printed, printed
from donimoes_docs.publish.pdf.figures import (
    cells_wide,
    code,
    numbers_to_the_right,
    two_sides,
    with_source,
)
from donimoes_docs.publish.pdf.inlines import InlineWriter, size_of
from donimoes_docs.publish.pdf.references import References
from donimoes_docs.publish.pdf.tables import Cell, tabular
from donimoes_docs.publish.pdf.typst_code import NOTHING, Code, Value, call, joined

# Deeper lists and quotes are not indented again: Typst stops at about 20, and the page is narrow.
_DEEPEST = 6
# What an image counts for among the words of a table.
_IMAGE_STAND_IN = "M" * 8
_TILE_STAND_IN = nodes.Text("MMM")


class BlockWriter:
    """`depth` counts the lists, quotes, boxes and notes around a block, and each callout twice.

    `offset` is added to the level of each heading, which is one deeper inside a part.
    """

    def __init__(self, references: References) -> None:
        self._references = references
        self.inlines = InlineWriter(references, self._note)
        self.offset = 0
        self.has_notes = False

    def blocks(self, blocks: Sequence[Printed], depth: int) -> Code:
        return joined(self._each(blocks, depth))

    def block(self, block: Printed, depth: int = 0) -> Iterator[Code]:
        match block:
            case Heading():
                yield call("section", self.title(block))
            case nodes.Paragraph():
                yield self._paragraph(block, depth)
            case nodes.Illustration():
                yield self._illustration(block, depth)
            case nodes.Callout():
                title = self.inlines.write(block.title, block.span)
                if depth < _DEEPEST - 2:
                    body = self.blocks(printed(block.blocks), depth + 2)
                    yield call("callout", block.kind, title, body)
                else:
                    yield call("callout", block.kind, title, NOTHING)
                    yield from self._each(printed(block.blocks), depth)
            case nodes.Definitions():
                yield from self._definitions(block, depth)
            case nodes.ItemList():
                yield from self._list(block, depth)
            case nodes.Quote(_, blocks):
                if depth < _DEEPEST:
                    yield call("quotation", self.blocks(printed(blocks), depth + 1))
                else:
                    yield from self._each(printed(blocks), depth)
            case nodes.Table():
                yield self._table(block, block.alignments)
            case nodes.CodeBlock(_, text):
                yield code(text)
            case nodes.Rule():
                yield call("rule")
            case nodes.PageBreak():
                yield call("colbreak", weak=True)
            case Figure():
                yield self._figure(block, depth)
            case Box():
                yield self._box(block)
            case _:
                assert_never(block)

    def title(self, heading: Heading, pointers: Sequence[Value] = ()) -> dict[str, Value]:
        return {
            "name": self._references.place(heading.anchor),
            "depth": heading.depth,
            "level": heading.depth + self.offset,
            "plain": heading.text,
            "body": self.inlines.write(heading.children, heading.span),
            "pointers": pointers,
            "facts": [(fact.label, fact.value) for fact in heading.facts],
            "is_centred": heading.is_centred,
        }

    def panel(self, panel: Panel, span: Span) -> dict[str, Value]:
        caption = self.inlines.caption(panel.caption, span)
        return {"picture": self._references.picture(panel, span), "caption": caption}

    def _each(self, blocks: Sequence[Printed], depth: int) -> Iterator[Code]:
        for block in blocks:
            yield from self.block(block, depth)

    def _paragraph(self, paragraph: nodes.Paragraph, depth: int) -> Code:
        span = paragraph.span
        match paragraph.children:
            case (nodes.Image(),):
                return self._illustration(nodes.Illustration(span, paragraph.children), depth)
            case words if all(isinstance(each, nodes.Target) for each in words):
                return self.inlines.write(words, span)
        body = call("paragraph", self.inlines.write(paragraph.children, span))
        return call("align", Code("center"), body) if paragraph.is_centred else body

    def _illustration(self, shown: nodes.Illustration, depth: int) -> Code:
        span, caption = shown.span, self.inlines.caption(shown.caption, shown.span)
        name = shown.anchor and self._references.place(shown.anchor)
        match shown.children:
            case (nodes.Image(asset, alt) as image,):
                found = self._references.image(asset, span), alt or None, size_of(image), name
                return call("photograph", *found, caption=caption, is_free=not depth)
        return call("arranged", name, self.inlines.write(shown.children, span), caption)

    def _definitions(self, listed: nodes.Definitions, depth: int) -> Iterator[Code]:
        for entry in listed.entries:
            term = [*self.inlines.target(entry.anchor), self.inlines.write(entry.term, entry.span)]
            blocks = printed(tuple(block for meaning in entry.meanings for block in meaning))
            own = blocks if depth < _DEEPEST else ()
            yield call("definition", joined(term), self.blocks(own, depth + 1))
            yield from self._each(blocks[len(own) :], depth)

    def _list(self, listed: nodes.ItemList, depth: int) -> Iterator[Code]:
        """At the deepest, only an item's first paragraph is inside the list."""
        items = [printed(item.blocks) for item in listed.items]
        if depth < _DEEPEST:
            bodies = [self.blocks(blocks, depth + 1) for blocks in items]
            tasks = [item.is_done for item in listed.items]
            marks = {} if set(tasks) == {None} else {"tasks": tasks}
            yield call("items", listed.start, listed.tight, bodies, is_nested=depth > 0, **marks)
            return
        for count, blocks in enumerate(items):
            own = 1 if blocks and isinstance(blocks[0], nodes.Paragraph) else 0
            number = None if listed.start is None else listed.start + count
            body = self.blocks(blocks[:own], _DEEPEST)
            yield call("items", number, listed.tight, [body], is_nested=True)
            yield from self._each(blocks[own:], _DEEPEST)

    def _figure(self, figure: Figure, depth: int) -> Code:
        match figure.panels:
            case [only]:
                is_free = not depth and not figure.source
                body = call("diagram", **self.panel(only, figure.span), is_free=is_free)
                return with_source(figure.source, only.picture.width * only.scale, body)
        return with_source(figure.source, cells_wide(figure), self._panels(figure))

    def _panels(self, figure: Figure) -> Code:
        return call("panels", [self.panel(panel, figure.span) for panel in figure.panels])

    def _box(self, box: Box) -> Code:
        if box.kind == "fault":
            return call("fault", self.blocks(box.blocks, 1))
        target = (nodes.Target(box.anchor),) if box.anchor else ()
        caption = self.inlines.caption(target + box.caption, box.span)
        if box.player:
            body = call("record", self._moments(box), caption)
        else:
            body = call(
                "example", [*map(self._part, box.blocks)], caption, **two_sides(*box.blocks)
            )
        return with_source(box.source, max(map(cells_wide, box.blocks)), body)

    def _moments(self, record: Box) -> list[Value]:
        """Each picture of a record, with the title before it and all that follows it."""
        blocks = record.blocks
        pictured = [(n, each) for n, each in enumerate(blocks) if isinstance(each, Figure)]
        ends = [*(n - 1 for n, _ in pictured[1:]), len(blocks)]
        return [
            {
                "title": self.blocks([blocks[n - 1]], 1),
                "picture": self._references.picture(figure.panels[0]),
                "body": self.blocks(blocks[n + 1 : end], 1),
            }
            for (n, figure), end in zip(pictured, ends, strict=True)
        ]

    def _part(self, part: Printed) -> Code:
        """An example's pictures share its width, and its numbers line up."""
        if isinstance(part, Figure):
            return self._panels(part)
        if isinstance(part, nodes.Table):
            return self._table(part, numbers_to_the_right(part))
        return call("explained", self.blocks([part], 1))

    def _table(self, table: nodes.Table, alignments: Sequence[str]) -> Code:
        def cell(inlines: Inlines) -> Cell:
            images = [_IMAGE_STAND_IN for _ in every(nodes.Image, inlines)]
            # A tile is wider than its name.
            wider = Rewriter(lambda n: [_TILE_STAND_IN if isinstance(n, nodes.InlineTile) else n])
            plain = " ".join([plain_text(wider(inlines)), *images])
            return Cell(self.inlines.write(inlines, table.span), plain)

        # The header is printed again on each page, so it only refers to its notes.
        notes = joined(note for each in table.head for note in self.inlines.notes(each, table.span))
        is_keyed = not any(every(nodes.Footnote, (each for row in table.rows for each in row[0])))
        rows = [[*map(cell, row)] for row in (table.head, *table.rows)]
        return tabular(alignments, rows, is_keyed=is_keyed, notes=notes)

    def _note(self, note: nodes.Footnote) -> Code:
        """The first paragraph runs on from the note's number."""
        self.has_notes, blocks = True, printed(note.blocks)
        if blocks and isinstance(first := blocks[0], nodes.Paragraph):
            rest = self._each(blocks[1:], _DEEPEST - 2)
            return joined([self.inlines.write(first.children, first.span), *rest])
        return self.blocks(blocks, _DEEPEST - 2)
