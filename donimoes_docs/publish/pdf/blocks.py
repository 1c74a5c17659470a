"""Whatever may stand anywhere in the text, as calls to the templates."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from donimoes_docs.book import nodes
from donimoes_docs.book.nodes import Footnote, Heading
from donimoes_docs.publish.edition.page_parts import Box, Figure, Pointer, Printed, printed
from donimoes_docs.publish.pdf.examples import ExampleWriter
from donimoes_docs.publish.pdf.figures import FigureWriter, listing
from donimoes_docs.publish.pdf.inlines import InlineWriter
from donimoes_docs.publish.pdf.measuring.flow import MeasuredBlock, Strip, solid, stacked
from donimoes_docs.publish.pdf.measuring.lines import MeasuredText
from donimoes_docs.publish.pdf.measuring.room import Room
from donimoes_docs.publish.pdf.references import TypstNames
from donimoes_docs.publish.pdf.tables import table
from donimoes_docs.publish.pdf.typst_code import NOTHING, Code, Value, call, joined, points

# Deeper lists and quotes are not indented again: Typst stops at about 20, and the page is narrow.
_DEEPEST = 6
# In ems, by a heading's depth: its size, and the space above it.
_HEADINGS = {2: (1.36, 1.9), 3: (1.14, 1.6), 4: (1, 1.4)}


class BlockWriter:
    """Writes one chapter, whose text has the room `area`.

    `offset` is added to the level of each heading, which is one deeper inside a part. `notes` has
    the height of each footnote so far.
    """

    def __init__(self, references: TypstNames, area: Room) -> None:
        self.references, self._area = references, area
        self.inlines = InlineWriter(references, self._note)
        self.figures = FigureWriter(self.inlines)
        self._examples = ExampleWriter(self.inlines, self.blocks)
        self.offset = 0
        self.notes: dict[Footnote, float] = {}

    def blocks(self, blocks: Sequence[Printed], room: Room) -> MeasuredBlock:
        return room.stack(*self._each(blocks, room))

    def block(self, block: Printed, room: Room) -> Iterator[MeasuredBlock]:
        gap = room.page.gap
        match block:
            case Heading():
                yield self.section(block, room)
            case nodes.Paragraph():
                yield self._paragraph(block, room)
            case nodes.Illustration():
                yield self.figures.illustration(block, room)
            case nodes.Callout():
                yield from self._callout(block, room)
            case nodes.Definitions():
                yield from self._definitions(block, room)
            case nodes.ItemList():
                yield from self._list(block, room)
            case nodes.Quote(_, blocks):
                if room.depth < _DEEPEST:
                    body = self.blocks(printed(blocks), room.inside(0.9 * room.size))
                    yield body.inside(call("quotation", body.code), padding=0.6 * room.size)
                else:
                    yield from self._each(printed(blocks), room)
            case nodes.Table():
                yield table(block, self.inlines, room)
            case nodes.CodeBlock(_, text):
                yield listing(text, room)
            case nodes.Rule():
                yield solid(call("rule"), 0, 1.5 * gap, 1.5 * gap)
            case nodes.PageBreak():
                yield MeasuredBlock(call("colbreak", weak=True), (Strip(0, ends_page=True),), 0, 0)
            case Figure():
                yield self.figures.figure(block, room)
            case Box():
                yield self._box(block, room)
            case _:
                assert_never(block)

    def section(
        self,
        heading: Heading,
        room: Room,
        pointers: Sequence[Pointer] = (),
        running_head: str | None = None,
    ) -> MeasuredBlock:
        em, (size, above) = room.page.type, _HEADINGS[min(max(heading.depth, 2), 4)]
        own = room.bold(size)._replace(leading=0.45)
        title = self.title(heading, own, pointers)
        code = call("section", title, points(own.size), points(above * em), running_head)
        return solid(code, title_height(heading, own, pointers), above * em, 0.85 * em).sticky()

    def title(
        self, heading: Heading, room: Room, pointers: Sequence[Pointer] = ()
    ) -> dict[str, Value]:
        return {
            "name": self.references.place(heading.anchor),
            "depth": heading.depth,
            "level": heading.depth + self.offset,
            "plain": heading.text,
            "body": self.inlines.text(heading.children, heading.span, room).code,
            "pointers": [self.pointer(each, room) for each in pointers],
            "facts": [(fact.label, fact.value) for fact in heading.facts],
            "is_centred": heading.is_centred,
        }

    def pointer(self, pointer: Pointer, room: Room) -> dict[str, Value]:
        """Another language's words may be longer, and are then set smaller."""
        width = room.faces.sans[pointer.paged.replace("{page}", "000")]
        size = min(0.88 * room.page.type, 0.99 * room.page.pointer_width / max(width, 1))
        return {
            "target": self.references.label(pointer.target),
            "words": pointer.paged,
            "size": points(room.page.legible(size)),
            "is_wrong": pointer.is_back and pointer.mark.status == "wrong",
        }

    def paragraph(
        self, paragraph: nodes.Paragraph, room: Room, *, leads: bool = False
    ) -> MeasuredBlock:
        """One that `leads` to a picture or a list stays on the same page as that."""
        words = self.inlines.text(paragraph.children, paragraph.span, room)
        leads &= words.height < 1.3 * room.page.tallest
        code = call("lead", words.code) if leads else call("paragraph", words.code)
        code = call("align", Code("center"), code) if paragraph.is_centred else code
        return words._replace(code=code).sticky(leads)

    def _each(self, blocks: Sequence[Printed], room: Room) -> Iterator[MeasuredBlock]:
        for block in blocks:
            yield from self.block(block, room)

    def _paragraph(self, paragraph: nodes.Paragraph, room: Room) -> MeasuredBlock:
        span = paragraph.span
        match paragraph.children:
            case (nodes.Image(),):
                return self.figures.illustration(nodes.Illustration(span, paragraph.children), room)
            case words if all(isinstance(each, nodes.Target) for each in words):
                return self.inlines.text(words, span, room)
        return self.paragraph(paragraph, room)

    def _callout(self, callout: nodes.Callout, room: Room) -> Iterator[MeasuredBlock]:
        """A short one stays on one page. At the deepest, its blocks follow it."""
        page, em, blocks = room.page, room.page.type, printed(callout.blocks)
        own = blocks if room.depth < _DEEPEST - 2 else ()
        inside = room.inside(1.7 * em, 2)._replace(spacing=0.95 * em)
        title = self.inlines.text(callout.title, callout.span, inside.inside(1.6 * em).bold(1))
        body = self.blocks(own, inside)
        both = inside.stack(title._replace(below=0.8 * em).sticky(bool(own)), body)
        is_whole = both.height <= 0.8 * page.tallest
        code = call("callout", callout.kind, title.code, body.code, is_whole)
        yield both.inside(code, 1.15 * page.gap, 1.7 * em).whole(is_whole)
        yield from self._each(blocks[len(own) :], room)

    def _definitions(self, listed: nodes.Definitions, room: Room) -> Iterator[MeasuredBlock]:
        for entry in listed.entries:
            target = self.inlines.target(entry.anchor)
            term = self.inlines.text(entry.term, entry.span, room.bold(1))
            blocks = printed(tuple(block for meaning in entry.meanings for block in meaning))
            own = blocks if room.depth < _DEEPEST else ()
            body = self.blocks(own, room.inside(1.2 * room.size))
            both = room.stack(term.sticky(), body._replace(above=0.7 * room.size))
            code = call("definition", joined([*target, term.code]), body.code)
            yield both.inside(code, room.page.gap)
            yield from self._each(blocks[len(own) :], room)

    def _list(self, listed: nodes.ItemList, room: Room) -> Iterator[MeasuredBlock]:
        """At the deepest, only an item's first paragraph is inside the list."""
        items = [printed(item.blocks) for item in listed.items]
        tasks = [item.is_done for item in listed.items]
        if room.depth < _DEEPEST:
            yield self._items(listed.start, listed.tight, items, tasks, room)
            return
        for count, blocks in enumerate(items):
            own = 1 if blocks and isinstance(blocks[0], nodes.Paragraph) else 0
            number = None if listed.start is None else listed.start + count
            yield self._items(number, listed.tight, [blocks[:own]], [None], room)
            yield from self._each(blocks[own:], room)

    def _items(
        self,
        start: int | None,
        is_tight: bool,
        items: Sequence[Sequence[Printed]],
        tasks: Sequence[bool | None],
        room: Room,
    ) -> MeasuredBlock:
        has_tasks = set(tasks) != {None}
        marker = "• " if start is None else f"{start + len(items) - 1}."
        indent = room.face[marker] + 0.65 + 1.3 * has_tasks
        spacing = 0.72 * room.size if is_tight else room.spacing
        inside = room.inside(indent * room.size)._replace(spacing=spacing)
        bodies = [self.blocks(blocks, inside) for blocks in items]
        marks = {"tasks": tasks} if has_tasks else {}
        is_close = is_tight and room.depth > 0
        code = call("items", start, is_tight, [each.code for each in bodies], is_close, **marks)
        whole = stacked((each.inside(NOTHING) for each in bodies), spacing)
        return whole.inside(code, spacing if is_close else room.page.gap)

    def _box(self, box: Box, room: Room) -> MeasuredBlock:
        if box.kind != "fault":
            return self._examples.box(box, room)
        padding = 1.2 * room.page.type
        inside = room.inside(padding).sans(0.92)._replace(depth=1, spacing=0.74 * room.page.type)
        body = self.blocks(box.blocks, inside)
        return body.inside(call("fault", body.code), padding=padding)

    def _note(self, note: Footnote) -> Code:
        """The first paragraph runs on from the note's number."""
        size = self._area.page.legible(0.85 * self._area.size)
        room = self._area._replace(depth=_DEEPEST - 2, size=size, leading=0.5, spacing=0.7 * size)
        blocks, made = printed(note.blocks), []
        if blocks and isinstance(first := blocks[0], nodes.Paragraph):
            blocks, made = blocks[1:], [self.inlines.text(first.children, first.span, room)]
        body = room.stack(*made, *self._each(blocks, room))
        self.notes[note] = body.height + 1.5 * size
        return body.code


def title_height(heading: Heading, room: Room, pointers: Sequence[Pointer]) -> float:
    """With the pointers beside it and the facts under it."""
    em = room.page.type
    words = MeasuredText(
        heading.children, room.inside((room.page.pointer_width + 0.5 * em) * bool(pointers))
    )
    height = max(words.height(), (1.2 * len(pointers) - 0.6) * em)
    if heading.facts:
        facts = " — — ".join(f"{fact.label} {fact.value}" for fact in heading.facts)
        height += 0.95 * em + MeasuredText(facts, room.sans(1)._replace(leading=0.65)).height()
    return height
