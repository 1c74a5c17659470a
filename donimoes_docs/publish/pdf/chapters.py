"""An edition as one Typst file, which only calls the templates with the author's text as data."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from donimoes_docs.book import nodes
from donimoes_docs.book.nodes import Heading, Paragraph, every, plain_text
from donimoes_docs.publish.edition.page_parts import (
    Answer,
    Answers,
    Box,
    Card,
    Figure,
    Gallery,
    IndexList,
    Page,
    Panel,
    Piece,
    Pointer,
    TableOfContents,
)
from donimoes_docs.publish.pdf.blocks import BlockWriter
from donimoes_docs.publish.pdf.contents import contents, index_lines, is_part_page
from donimoes_docs.publish.pdf.problem_grids import grids
from donimoes_docs.publish.pdf.references import References
from donimoes_docs.publish.pdf.tables import SHORT_TABLE
from donimoes_docs.publish.pdf.typst_code import Code, Value, call, joined

# In characters. Longer text is not held on one page, where it could leave a large gap.
_LONGEST_LEAD = 420
_LONGEST_CARD_TITLE = 120
_SHORT_LEAD = 160
# A chapter of more pieces than this is too long to be taken for the last lines of one.
_FEW_PIECES = 3


def write_chapters(references: References, pages: Sequence[Page]) -> str:
    """Fills `references` with the files that the manuscript names."""
    writer = _Writer(references, pages)
    joined_up = _without_bare_pages(pages)
    befores = [None, *(page for _, page in joined_up)]
    chapters = [writer.chapter(*each, page) for each, page in zip(joined_up, befores, strict=False)]
    chapters += (call("anchor", label) for label in references.unplaced())
    return f'#import "book.typ": *\n#show: book\n#{joined(chapters).code}\n'


class _Writer:
    def __init__(self, references: References, pages: Sequence[Page]) -> None:
        self._references = references
        self._writer = BlockWriter(references)
        self._grids = grids(references.edition, pages)

    def chapter(self, above: Sequence[Heading], page: Page, before: Page | None) -> Code:
        heading, pieces = page.heading, list(page.pieces)
        self._writer = BlockWriter(self._references)
        over = [*map(self._writer.title, above)]
        part: Value = None
        if page.part and not is_part_page(heading, page.part):
            is_first = before is None or before.part is not page.part
            part = self._part(page.part) if is_first else page.part.text
            self._writer.offset = 1
        title = self._writer.title(heading, self._pointers(_own_pointers(pieces, 0)))
        while pieces and isinstance(pieces[-1], nodes.PageBreak):
            pieces.pop()
        body = joined(self._pieces(pieces))
        # A note can push the chapter to the next page, and Typst would leave the note behind.
        may_follow = bool(before and _may_end_in_a_stub(before)) and not self._writer.has_notes
        return call(
            "chapter", title, part, body, over=over, may_follow=may_follow, is_key=_is_key(page)
        )

    def _part(self, part: Heading) -> Value:
        """A part without a page of its own has the anchor of its first chapter."""
        body = self._writer.inlines.write(part.children, part.span)
        return {"name": None, "level": 1, "plain": part.text, "body": body}

    def _pieces(self, pieces: Sequence[Piece]) -> Iterator[Code]:
        """A piece that may be moved whole to the next page must take its notes along."""
        notes: list[Code] = []
        group: list[Code] = []
        for index, piece in enumerate(pieces):
            is_sticky = _is_sticky(pieces, index)
            if is_sticky and isinstance(piece, Heading | Paragraph):
                notes += self._writer.inlines.notes(piece.children, piece.span)
            elif isinstance(piece, nodes.Table) and len(piece.rows) <= SHORT_TABLE:
                cells = (cell for row in (piece.head, *piece.rows) for cell in row)
                notes += (
                    note for cell in cells for note in self._writer.inlines.notes(cell, piece.span)
                )
            group += self._piece(pieces, index, is_sticky)
            if not is_sticky:
                yield from [call("with-notes", joined(notes), joined(group))] if notes else group
                notes, group = [], []

    def _piece(self, pieces: Sequence[Piece], index: int, is_sticky: bool) -> Iterator[Code]:
        """Pointers are printed beside the heading of their section."""
        match piece := pieces[index]:
            case Heading():
                pointers = self._pointers(_own_pointers(pieces, index + 1))
                yield call("section", self._writer.title(piece, pointers))
            case Paragraph(span, children) if is_sticky:
                words = self._writer.inlines.write(children, span)
                leads = _must_lead(pieces, index, children)
                if shown := _illustration(pieces, index):
                    yield call("illustrated", words, **self._writer.panel(shown, span), leads=leads)
                else:
                    yield call("paragraph", words, leads=leads)
            case Figure() if index and _illustration(pieces, index - 1):
                pass
            case Pointer():
                if not piece.has_heading:
                    yield call("lone-pointers", self._pointers([piece]))
            case TableOfContents():
                yield contents(piece, self._references)
            case IndexList():
                yield index_lines(piece, self._references)
            case Gallery():
                yield from self._gallery(piece)
            case Answers(answers):
                yield call("answers", [self._answer(answer) for answer in answers])
            case _:
                yield from self._writer.block(piece)

    def _gallery(self, gallery: Gallery) -> Iterator[Code]:
        """A card that could outgrow a page is set as running text, between two grids."""
        run: list[Value] = []
        sizes, purpose, may_grow = self._grids[gallery]
        for card in gallery.cards:
            if _is_compact(card):
                run.append(self._card(card))
                continue
            yield call("gallery", run, sizes, purpose=purpose)
            run, may_grow = [], False
            yield from self._pieces(card.pieces)
        yield call("gallery", run, sizes, purpose=purpose, may_grow=may_grow)

    def _card(self, card: Card) -> Value:
        [board] = card.board.panels
        return {
            "title": self._writer.title(card.heading, self._pointers(card.pointers)),
            "before": self._writer.blocks(card.before, 1),
            **self._writer.panel(board, card.board.span),
            "after": self._writer.blocks(card.after, 1),
            "faults": self._writer.blocks(card.faults, 1),
        }

    def _answer(self, answer: Answer) -> Value:
        back = self._pointers([answer.back] if answer.back else [])
        lines = [each.children for each in answer.blocks if isinstance(each, Paragraph)]
        length = sum(len(plain_text(line)) + 30 * len(line) for line in lines)
        return {
            "name": self._references.place(answer.anchor),
            "label": answer.label,
            "body": self._writer.blocks(answer.blocks, 2),
            "back": back[0] if back else None,
            "is_wrong": answer.mark.status == "wrong",
            "is_brief": len(lines) == len(answer.blocks) and length <= _LONGEST_LEAD,
            "faults": self._writer.blocks(answer.faults, 2),
        }

    def _pointers(self, pointers: Sequence[Pointer]) -> list[dict[str, Value]]:
        return [
            {
                "target": self._references.label(each.target),
                "words": each.paged,
                "is_wrong": each.is_back and each.mark.status == "wrong",
            }
            for each in pointers
        ]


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


def _is_key(page: Page) -> bool:
    """Whether it opens with solutions."""
    match next((piece for piece in page.pieces if not isinstance(piece, Heading)), None):
        case Gallery(cards):
            return any(pointer.is_back for pointer in cards[0].pointers)
        case first:
            return isinstance(first, Answers)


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


def _is_plain(inlines: nodes.Inlines, longest: int) -> bool:
    """Whether the text is sure to take only a few lines."""
    breaks = len([*every(nodes.LineBreak, inlines)])
    has_image = any(not image.is_in_line for image in every(nodes.Image, inlines))
    return not has_image and len(plain_text(inlines)) + 50 * breaks <= longest


def _is_sticky(pieces: Sequence[Piece], index: int) -> bool:
    """Whether a piece stays on the page of the next one."""
    match pieces[index : index + 2]:
        case [Heading(), _]:
            return True
        case [Paragraph(is_centred=True), _]:
            return False
        case [Paragraph(children=words), Heading()] if index + 2 == len(pieces):
            return _is_plain(words, _LONGEST_LEAD)
        case [Paragraph(children=words), nodes.ItemList() | nodes.CodeBlock() | Answers()]:
            return plain_text(words).endswith(":") and _is_plain(words, _LONGEST_LEAD)
        case [
            Paragraph(children=words),
            Figure() | Box(kind="example") | nodes.Table() | Gallery(),
        ]:
            return _is_plain(words, _LONGEST_LEAD)
    return False


def _must_lead(pieces: Sequence[Piece], index: int, words: nodes.Inlines) -> bool:
    """A longer paragraph reads well without what follows, and would leave a gap by going along."""
    is_tied = not index or any(isinstance(pieces[index + n], Heading) for n in (-1, 1))
    is_tied |= any(every(nodes.Footnote, words))
    return is_tied or plain_text(words).endswith(":") or _is_plain(words, _SHORT_LEAD)


def _illustration(pieces: Sequence[Piece], index: int) -> Panel | None:
    """The diagram that is set together with the paragraph at `index`."""
    match pieces[index : index + 2]:
        case [Paragraph(is_centred=False), Figure(panels=[panel], source="", is_centred=False)]:
            return panel if _is_sticky(pieces, index) else None
    return None


def _is_compact(card: Card) -> bool:
    lines = [each.children for each in (*card.before, *card.after) if isinstance(each, Paragraph)]
    return (
        _is_plain(card.heading.children, _LONGEST_CARD_TITLE)
        and _is_plain(tuple(inline for line in lines for inline in line), _LONGEST_LEAD)
        and all(_is_plain(panel.caption, _LONGEST_CARD_TITLE) for panel in card.board.panels)
    )
