"""An edition as one Typst file, which only calls the templates with the author's text as data."""

from collections.abc import Iterator, Sequence

from donimoes_docs.book import nodes
from donimoes_docs.book.nodes import Contents, Heading, Paragraph, plain_text
from donimoes_docs.diagnostics import Diagnostic
from donimoes_docs.publish.pdf.contents import contents, is_part_page, printed_pages
from donimoes_docs.publish.pdf.grids import board_sizes
from donimoes_docs.publish.pdf.prose import Prose, leaves
from donimoes_docs.publish.pdf.references import References
from donimoes_docs.publish.pdf.script import Script, Value, call, joined
from donimoes_docs.publish.pdf.tables import SHORT_TABLE
from donimoes_docs.publish.pieces import (
    Answer,
    Answers,
    Card,
    Faults,
    Gallery,
    Page,
    Piece,
    Pointer,
)

# In characters. Longer text is not held on one page, where it could leave a large gap.
_LONGEST_LEAD = 420
_LONGEST_CARD_TITLE = 120
# A chapter of more pieces than this is too long to be taken for the last lines of one.
_FEW_PIECES = 3
_EXHIBIT = nodes.DiagramBlock | nodes.ExampleBlock | nodes.Table | Gallery


def write_manuscript(references: References) -> str:
    """Fills `references` with the files that the manuscript names."""
    writer = _Writer(references)
    pages = printed_pages(references.edition)
    chapters = [writer.chapter(*pair) for pair in zip(pages, [None, *pages], strict=False)]
    chapters += (call("anchor", label) for label in references.unplaced())
    return f'#import "book.typ": *\n#show: book\n#{joined(chapters).code}\n'


class _Writer:
    def __init__(self, references: References) -> None:
        self._references = references
        self._prose = Prose(references)
        self._sizes = board_sizes(references.edition)

    def chapter(self, page: Page, before: Page | None) -> Script:
        heading, pieces = page.heading, list(page.pieces)
        self._prose = Prose(self._references)
        part: Value = None
        if page.part and not is_part_page(heading, page.part):
            is_first = before is None or before.part is not page.part
            part = self._part(page.part) if is_first else page.part.text
            self._prose.offset = 1
        title = self._prose.title(heading, self._pointers(_own_pointers(pieces, 0)))
        while pieces and isinstance(pieces[-1], nodes.PageBreak):
            pieces.pop()
        body = joined(self._pieces(pieces))
        # A note can push the chapter to the next page, and Typst would leave the note behind.
        may_follow = bool(before and _may_end_in_a_stub(before)) and not self._prose.has_notes
        return call("chapter", title, part, body, may_follow=may_follow)

    def _part(self, part: Heading) -> Value:
        """A part without a page of its own has the anchor of its first chapter."""
        body = self._prose.inlines(part.children, part.span)
        return {"name": None, "level": 1, "plain": part.text, "body": body}

    def _pieces(self, pieces: Sequence[Piece]) -> Iterator[Script]:
        """A piece that may be moved whole to the next page must take its notes along."""
        notes: list[Script] = []
        group: list[Script] = []
        for index, piece in enumerate(pieces):
            is_sticky = _is_sticky(pieces, index)
            if is_sticky and isinstance(piece, Heading | Paragraph):
                notes += self._prose.notes(piece.children, piece.span)
            elif isinstance(piece, nodes.Table) and len(piece.rows) <= SHORT_TABLE:
                cells = (cell for row in (piece.head, *piece.rows) for cell in row)
                notes += (note for cell in cells for note in self._prose.notes(cell, piece.span))
            group += self._piece(pieces, index, is_sticky)
            if not is_sticky:
                yield from [call("with-notes", joined(notes), joined(group))] if notes else group
                notes, group = [], []

    def _piece(self, pieces: Sequence[Piece], index: int, is_sticky: bool) -> Iterator[Script]:
        """Pointers are printed beside the heading of their section."""
        match piece := pieces[index]:
            case Heading():
                pointers = self._pointers(_own_pointers(pieces, index + 1))
                yield call("section", self._prose.title(piece, pointers))
            case Paragraph(span, children) if is_sticky:
                words = self._prose.inlines(children, span)
                if shown := _illustration(pieces, index):
                    picture = self._references.diagram(shown)
                    yield call("illustrated", words, picture, caption=shown.caption)
                else:
                    yield call("paragraph", words, leads=True)
            case nodes.DiagramBlock() if index and _illustration(pieces, index - 1):
                pass
            case Pointer():
                pass
            case Contents():
                yield contents(piece, self._references)
            case Gallery():
                yield from self._gallery(piece)
            case Answers(answers):
                yield call("answers", [self._answer(answer) for answer in answers])
            case Faults(diagnostics):
                yield call("faults", _faults(diagnostics))
            case _:
                yield from self._prose.block(piece)

    def _gallery(self, gallery: Gallery) -> Iterator[Script]:
        """A card that could outgrow a page is set as running text, between two grids."""
        run: list[Value] = []
        for card in gallery.cards:
            if _is_compact(card):
                run.append(self._card(card))
                continue
            yield call("gallery", run, self._sizes[gallery])
            run = []
            faults = [Faults(card.faults)] if card.faults else []
            yield from self._pieces([card.heading, *card.blocks, *card.pointers, *faults])
        yield call("gallery", run, self._sizes[gallery])

    def _card(self, card: Card) -> Value:
        place = card.blocks.index(card.board)
        return {
            "title": self._prose.title(card.heading, self._pointers(card.pointers)),
            "before": self._prose.blocks(card.blocks[:place], 1),
            "picture": self._references.diagram(card.board),
            "caption": card.board.caption,
            "after": self._prose.blocks(card.blocks[place + 1 :], 1),
            "faults": _faults(card.faults),
        }

    def _answer(self, answer: Answer) -> Value:
        key = answer.key
        back = self._pointers([Pointer(key, is_back=True)] if key.problem else [])
        lines = [each.children for each in answer.blocks if isinstance(each, Paragraph)]
        length = sum(len(plain_text(line)) + 30 * len(line) for line in lines)
        return {
            "name": self._references.place(key.anchor),
            "label": answer.label,
            "body": self._prose.blocks(answer.blocks, 2),
            "back": back[0] if back else None,
            "is_wrong": key.is_wrong,
            "is_brief": len(lines) == len(answer.blocks) and length <= _LONGEST_LEAD,
            "faults": _faults(answer.faults),
        }

    def _pointers(self, pointers: Sequence[Pointer]) -> list[dict[str, Value]]:
        return [
            {
                "target": self._references.label(each.target),
                "word": "Problem" if each.is_back else "Solution",
                "is_wrong": each.is_back and each.key.is_wrong,
            }
            for each in pointers
        ]


def _may_end_in_a_stub(page: Page) -> bool:
    """A very short chapter keeps its page, and so do problems, lest solutions appear below."""
    closing = nodes.PageBreak | Gallery | Pointer | Contents
    return len(page.pieces) > _FEW_PIECES and not isinstance(page.pieces[-1], closing)


def _own_pointers(pieces: Sequence[Piece], start: int) -> list[Pointer]:
    """Those from `start` to the end of its section."""
    found = []
    for index in range(start, len(pieces)):
        if isinstance(piece := pieces[index], Heading):
            break
        if isinstance(piece, Pointer):
            found.append(piece)
    return found


def _is_plain(inlines: nodes.Inlines, longest: int) -> bool:
    """Whether the text is sure to take only a few lines."""
    breaks = sum(isinstance(each, nodes.LineBreak) for each in leaves(inlines))
    has_image = any(isinstance(each, nodes.Image) for each in leaves(inlines))
    return not has_image and len(plain_text(inlines)) + 50 * breaks <= longest


def _is_sticky(pieces: Sequence[Piece], index: int) -> bool:
    """Whether a piece stays on the page of the next one."""
    match pieces[index : index + 2]:
        case [Heading(), _]:
            return True
        case [Paragraph(children=words), nodes.ItemList() | nodes.CodeBlock() | Answers()]:
            return plain_text(words).endswith(":") and _is_plain(words, _LONGEST_LEAD)
        case [Paragraph(children=words), following] if isinstance(following, _EXHIBIT):
            return _is_plain(words, _LONGEST_LEAD)
    return False


def _illustration(pieces: Sequence[Piece], index: int) -> nodes.DiagramBlock | None:
    """The diagram that is set together with the paragraph at `index`."""
    match pieces[index : index + 2]:
        case [Paragraph(), nodes.DiagramBlock(shows_source=False) as diagram]:
            return diagram if _is_sticky(pieces, index) else None
    return None


def _is_compact(card: Card) -> bool:
    lines = [each.children for each in card.blocks if isinstance(each, Paragraph)]
    return (
        _is_plain(card.heading.children, _LONGEST_CARD_TITLE)
        and _is_plain(tuple(inline for line in lines for inline in line), _LONGEST_LEAD)
        and len(card.board.caption) <= _LONGEST_CARD_TITLE
    )


def _faults(diagnostics: Sequence[Diagnostic]) -> Value:
    """The label says which move is at fault."""
    return [(each.severity.capitalize(), each.labelled) for each in diagnostics]
