"""An edition as one Typst file, which only calls the templates with the author's text as data."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from donimoes_docs.book import nodes
from donimoes_docs.book.nodes import Heading, Paragraph, every
from donimoes_docs.publish.edition.page_parts import (
    Answers,
    Box,
    Figure,
    Gallery,
    IndexList,
    Page,
    Piece,
    Pointer,
    TableOfContents,
)
from donimoes_docs.publish.pdf.blocks import BlockWriter, title_height
from donimoes_docs.publish.pdf.contents import contents, index_lines, is_part_page
from donimoes_docs.publish.pdf.measuring.flow import MeasuredBlock, PagePosition, solid
from donimoes_docs.publish.pdf.measuring.keep_together import (
    fits_a_grid,
    groups,
    illustration,
    is_sticky,
    must_lead,
)
from donimoes_docs.publish.pdf.measuring.room import Room
from donimoes_docs.publish.pdf.measuring.tile_sizes import grids
from donimoes_docs.publish.pdf.problems import ProblemWriter
from donimoes_docs.publish.pdf.references import TypstNames
from donimoes_docs.publish.pdf.tables import SHORT_TABLE
from donimoes_docs.publish.pdf.typst_code import NOTHING, Code, Value, call, joined, points

# A chapter of more pieces than this is too long to be taken for the last lines of one.
_FEW_PIECES = 3
# In ems. A page with no more than a stub on it, about eight lines, looks like a mistake.
_STUB = 11
_ABOVE_A_CHAPTER = 4
# In ems: how far out the estimate of a place on the page may be.
_DOUBT = 1.5


class _Way(NamedTuple):
    """How to set a picture or an example, and the share of a page that it may then leave empty."""

    keeps_together: bool
    zoom: float
    largest_gap: float


# The best is first. The last is safe wherever on a page it starts.
_WAYS = (
    *(_Way(True, zoom, 0.3) for zoom in (1, 0.9, 0.8)),
    *(_Way(is_together, zoom, 0.45) for is_together in (True, False) for zoom in (1, 0.8)),
    _Way(False, 1, 1),
)


class Manuscript(NamedTuple):
    """`pages` is about how many the chapters will take."""

    code: str
    pages: int


def write_chapters(
    references: TypstNames, pages: Sequence[Page], area: Room, *, is_foreseeable: bool
) -> Manuscript:
    """Fills `references` with the files that the manuscript names.

    It `is_foreseeable` where the pages will turn, unless a theme may change the size of things.
    """
    writer = _ChapterWriter(references, pages, area, is_foreseeable)
    joined_up = _without_bare_pages(pages)
    befores = [None, *(page for _, page in joined_up)]
    chapters = [writer.chapter(*each, page) for each, page in zip(joined_up, befores, strict=False)]
    chapters += (call("anchor", label) for label in references.unplaced())
    code = f'#import "book.typ": *\n#show: book\n#{joined(chapters).code}\n'
    return Manuscript(code, writer.position.page)


class _ChapterWriter:
    """`position` is where the text that has been written will end."""

    def __init__(
        self, references: TypstNames, pages: Sequence[Page], area: Room, is_foreseeable: bool
    ) -> None:
        self._references, self._area = references, area
        self._writer = BlockWriter(references, area)
        self._grids = grids(references.edition, pages)
        self._is_foreseeable = is_foreseeable and area.page.purpose != "handout"
        self._running_heads: dict[Heading, str] = {}
        self.position = PagePosition(area.page.text_height, area.spacing)

    def chapter(self, above: Sequence[Heading], page: Page, before: Page | None) -> Code:
        heading, pieces, em = page.heading, [*self._ungrouped(page.pieces)], self._area.size
        while pieces and isinstance(pieces[-1], nodes.PageBreak):
            pieces.pop()
        self._writer = writer = BlockWriter(self._references, self._area)
        self._running_heads = _running_heads(heading, pieces)
        room = self._area.bold(self._area.page.title / em)._replace(leading=0.45)
        over: list[Value] = [writer.title(each, room.bold(1.1)) for each in above]
        if page.part and not is_part_page(heading, page.part):
            is_first = before is None or before.part is not page.part
            over.append(self._part(page.part, room.bold(1.1)) if is_first else page.part.text)
            writer.offset = 1
        pointers = _own_pointers(pieces, 0)
        title = writer.title(heading, room, pointers)
        start = self._start(page, before)
        height = title_height(heading, room, pointers) + (0.9 + 1.63 * len(over)) * em
        self.position = self.position.after(solid(NOTHING, height, _ABOVE_A_CHAPTER * em, 1.7 * em))
        body = joined(self._group(pieces, group) for group in groups(pieces))
        return joined([start, call("chapter", title, over, body)])

    def _start(self, page: Page, before: Page | None) -> Code:
        """Turns the page for a chapter, if it needs a new one."""
        layout, em = self._area.page, self._area.size
        if layout.purpose == "handout":
            # Its chapters run on, but its solutions stay off the page of its problems.
            is_key = _holds_solutions(next((p for p in page.pieces if not _is_heading(p)), None))
            if not (is_key or layout.per_page or layout.is_large_print):
                return call("v", points(2.5 * em), weak=True)
            self.position = self.position.on_a_new_page()
            return call("pagebreak", weak=True)
        is_recto = self._references.edition.settings.print.recto
        is_bound = layout.purpose == "interior" or is_recto
        may_follow = before and not is_bound and _may_end_in_a_stub(before)
        # A note can push the chapter to the next page, and Typst would leave the note behind.
        may_follow = may_follow and not any(every(nodes.Footnote, [page.heading, *page.pieces]))
        if not may_follow or self.position.used > _STUB * em:
            self.position = self.position.on_a_new_page()
        if not may_follow:
            return call("pagebreak", weak=True, to="odd" if is_recto else None)
        room = layout.text_height - (_STUB + _ABOVE_A_CHAPTER) * em
        return call("needing", points(room), above=points(_ABOVE_A_CHAPTER * em))

    def _part(self, part: Heading, room: Room) -> Value:
        """A part without a page of its own has the anchor of its first chapter."""
        body = self._writer.inlines.text(part.children, part.span, room).code
        return {"name": None, "level": 1, "plain": part.text, "body": body}

    def _ungrouped(self, pieces: Sequence[Piece]) -> Iterator[Piece]:
        """A card that could outgrow a page is set as running text, between two grids."""
        for piece in pieces:
            if not isinstance(piece, Gallery) or all(map(fits_a_grid, piece.cards)):
                yield piece
                continue
            for is_compact, cards in groupby(piece.cards, fits_a_grid):
                if is_compact:
                    yield (run := Gallery(tuple(cards)))
                    self._grids[run] = self._grids[piece]._replace(may_grow=False)
                else:
                    yield from (each for card in cards for each in card.pieces)

    def _group(self, pieces: Sequence[Piece], group: range) -> Code:
        """Set in the best way that leaves no large gap at the foot of a page."""
        area, mark, notes = self._area, self._references.mark(), self._writer.notes
        earlier = sum(notes.values())
        doubtful = self.position.lower(_DOUBT * area.size if self.position.used else 0)
        has_choice = self._is_foreseeable and isinstance(pieces[group[-1]], Figure | Box)
        for way in _WAYS if has_choice else _WAYS[-1:]:
            self._references.undo(mark)
            room = area._replace(keeps_together=way.keeps_together, zoom=way.zoom)
            block = self._with_notes(pieces, group, room)
            gaps = (start.after(block).gap for start in (self.position, doubtful))
            if way is _WAYS[-1] or max(gaps) <= way.largest_gap * area.page.text_height:
                break
        self.position = self.position.after(block).lower(sum(notes.values()) - earlier)
        return block.code

    def _with_notes(self, pieces: Sequence[Piece], group: range, room: Room) -> MeasuredBlock:
        """What may be moved whole to the next page must take its notes along."""
        notes: list[Code] = []
        blocks: list[MeasuredBlock] = []
        for index in group:
            piece = pieces[index]
            if index != group[-1] and isinstance(piece, Heading | Paragraph):
                notes += self._writer.inlines.notes(piece.children)
            elif isinstance(piece, nodes.Table) and len(piece.rows) <= SHORT_TABLE:
                cells = (cell for row in (piece.head, *piece.rows) for cell in row)
                notes += (n for cell in cells for n in self._writer.inlines.notes(cell))
            blocks += self._piece(pieces, index, room, tuple(blocks))
        block = room.stack(*blocks)
        if not notes:
            return block
        height = min(block.height, room.page.tallest + 4 * room.size) + 2 * room.size
        return block._replace(code=call("with-notes", joined(notes), points(height), block.code))

    def _piece(
        self, pieces: Sequence[Piece], index: int, room: Room, leading: Sequence[MeasuredBlock]
    ) -> Iterator[MeasuredBlock]:
        """`leading` are the blocks that stick to it. Pointers stand beside their heading."""
        writer = self._writer
        match piece := pieces[index]:
            case Heading():
                pointers = _own_pointers(pieces, index + 1)
                yield writer.section(piece, room, pointers, self._running_heads.get(piece))
            case Paragraph() if is_sticky(pieces, index):
                if not illustration(pieces, index):
                    yield writer.paragraph(piece, room, leads=must_lead(pieces, index, room))
            case Figure() if index and (shown := illustration(pieces, index - 1)):
                words, panel = shown
                if beside := writer.figures.beside(words, panel, room):
                    yield beside
                else:
                    yield writer.paragraph(words, room, leads=must_lead(pieces, index - 1, room))
                    yield writer.figures.figure(piece, room)
            case Pointer():
                if not piece.has_heading:
                    code = call("lone-pointer", writer.pointer(piece, room))
                    yield solid(code, 0.6 * room.size, 0.6 * room.size, 0.6 * room.size)
            case TableOfContents():
                yield contents(piece, self._references, room)
            case IndexList():
                yield index_lines(piece, self._references, room)
            case Gallery(cards):
                grid = self._grids[piece]
                yield from ProblemWriter(writer).grid(
                    cards, grid, room, lambda row: self.position.after(room.stack(*leading, row))
                )
            case Answers(answers):
                yield ProblemWriter(writer).answers(answers, room)
            case _:
                yield from writer.block(piece, room)


def _without_bare_pages(pages: Sequence[Page]) -> list[tuple[list[Heading], Page]]:
    """A title with nothing under it gets no page. Each page comes with those to print above it.

    One that is last, or inside a part, closes the page before.
    """
    made: list[tuple[list[Heading], Page]] = []
    above: list[Heading] = []
    last = max((n for n, page in enumerate(pages) if page.pieces), default=-1)
    for number, page in enumerate(pages):
        if page.pieces or (not made and (page.part or number > last)):
            made.append((above, page))
            above = []
        elif number < last and (above or not page.part):
            above.append(page.heading)
        else:
            over, earlier = made.pop()
            made.append((over, replace(earlier, pieces=(*earlier.pieces, page.heading))))
    return made


def _is_heading(piece: Piece) -> bool:
    return isinstance(piece, Heading)


def _holds_solutions(piece: Piece | None) -> bool:
    if isinstance(piece, Gallery):
        return any(pointer.is_back for pointer in piece.cards[0].pointers)
    return isinstance(piece, Answers)


def _running_heads(chapter: Heading, pieces: Sequence[Piece]) -> dict[Heading, str]:
    """A section of solutions names its pages. The next heading, with no words, ends that."""
    heads: dict[Heading, str] = {}
    section = None
    for piece in pieces:
        if isinstance(piece, Heading):
            if section and heads.get(section):
                heads[piece] = ""
            section = piece
        elif section and _holds_solutions(piece):
            says_both = chapter.text.casefold() in section.text.casefold()
            heads[section] = section.text if says_both else f"{chapter.text} · {section.text}"
    return heads


def _may_end_in_a_stub(page: Page) -> bool:
    """A very short chapter keeps its page, and so do problems, lest solutions appear below."""
    closing = nodes.PageBreak | Gallery | Pointer
    return len(page.pieces) > _FEW_PIECES and not isinstance(page.pieces[-1], closing)


def _own_pointers(pieces: Sequence[Piece], start: int) -> list[Pointer]:
    """Those from `start` to the end of its section."""
    found = []
    for index in range(start, len(pieces)):
        if isinstance(piece := pieces[index], Heading):
            break
        if isinstance(piece, Pointer) and piece.has_heading:
            found.append(piece)
    return found
