"""A checked book, arranged once for the site, the PDF and the export."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from donimoes_docs.book.model import Chapter
from donimoes_docs.book.nodes import (
    Block,
    Contents,
    DiagramBlock,
    Heading,
    Item,
    ItemList,
    Paragraph,
    plain_text,
)
from donimoes_docs.check.report import Report
from donimoes_docs.diagnostics import Span
from donimoes_docs.diagram.drawing import diagram_picture
from donimoes_docs.diagram.picture import Picture
from donimoes_docs.publish.answer_keys import place_solutions
from donimoes_docs.publish.faults import place_faults
from donimoes_docs.publish.pieces import (
    Answer,
    Answers,
    Card,
    Entry,
    Faults,
    Gallery,
    Page,
    Piece,
    Pointer,
    unfolded,
)

_LONGEST_CARD_TEXT = 100


class Edition:
    """Errors are marked at their places, and with `marks_warnings` warnings too.

    `pages[0]` is the home page. `answers` are the diagrams that give a solution away.
    """

    def __init__(self, report: Report, style: str = "", *, marks_warnings: bool = False) -> None:
        self.report = report
        self.settings = report.book.settings
        self.style = style or self.settings.style
        self.answers = {
            solution.answer: judgement
            for verdict in report.verdicts
            for solution, judgement in verdict.judgements.items()
            if isinstance(solution.answer, DiagramBlock)
        }
        self._pictures: dict[DiagramBlock, Picture] = {}
        self._svgs: dict[Picture, str] = {}

        chapters, self._keys = place_solutions(report)
        self._problems = {problem.heading for problem in report.book.problems}
        self._pointers: dict[Heading, list[Pointer]] = defaultdict(list)
        for printed, key in self._keys.items():
            if key.problem:
                self._pointers[key.problem.heading].append(Pointer(key))
                if isinstance(printed, Heading):
                    self._pointers[printed].append(Pointer(key, is_back=True))
        marked = [d for d in report.faults if marks_warnings or d.severity == "error"]
        self._faults = place_faults(marked, chapters, self._keys)
        self.pages = _with_contents([self._page(chapter) for chapter in chapters])
        self.contents = [
            Entry(heading, chapter.part)
            for chapter in chapters
            for heading in (chapter.heading, *chapter.blocks)
            if isinstance(heading, Heading)
            and heading is not chapters[0].heading
            and (heading is chapter.heading or heading.description)
        ]

    def picture(self, block: DiagramBlock) -> Picture:
        """A wrong answer has the cells at fault ringed."""
        if block not in self._pictures:
            cells = self.answers[block].cells if block in self.answers else ()
            alt = block.alt or None
            self._pictures[block] = diagram_picture(block.diagram, alt=alt, highlight=cells)
        return self._pictures[block]

    def svg(self, picture: Picture) -> str:
        """Drawn once for all outputs. Only a browser reads its dark colours."""
        if picture not in self._svgs:
            self._svgs[picture] = picture.svg(self.style, follow_dark_mode=True)
        return self._svgs[picture]

    def _page(self, chapter: Chapter) -> Page:
        loose: list[Piece | Card] = []
        for heading, blocks in _sections(chapter):
            is_title = heading is chapter.heading
            if not is_title and (card := self._card(heading, blocks)):
                loose += [card, *self._pieces(blocks[len(card.blocks) :])]
            else:
                loose += list(self._pieces([heading, *blocks]))[is_title:]
                loose += self._pointers.get(heading, ())
        pieces: list[Piece] = []
        for is_card, run in groupby(loose, lambda piece: isinstance(piece, Card)):
            if is_card:
                pieces.append(Gallery(tuple(each for each in run if isinstance(each, Card))))
            else:
                pieces += (each for each in run if not isinstance(each, Card))
        return Page(chapter.heading, tuple(pieces), chapter.source, chapter.part)

    def _card(self, heading: Heading, blocks: list[Block]) -> Card | None:
        """Text too long for a card stays out: before the board it means no card at all."""
        if heading not in self._problems and heading not in self._keys:
            return None
        board = next((block for block in blocks if not isinstance(block, Paragraph)), None)
        if not isinstance(board, DiagramBlock) or board.shows_source:
            return None
        for own in blocks, blocks[: blocks.index(board) + 1]:
            if _is_brief([block for block in own if block is not board]):
                faults = (fault for each in (heading, *own) for fault in self._faults.get(each, ()))
                pointers = self._pointers.get(heading, ())
                return Card(heading, board, tuple(own), tuple(pointers), tuple(faults))
        return None

    def _pieces(self, blocks: list[Block]) -> Iterator[Piece]:
        for block in blocks:
            if isinstance(block, ItemList) and block.items[0] in self._keys:
                yield Answers(tuple(map(self._answer, block.items)))
            else:
                yield block
            for inner in list(unfolded([block]))[1:]:
                yield from self._pointers.get(inner, ()) if isinstance(inner, Heading) else ()
            if faults := self._faults.get(block):
                yield Faults(tuple(faults))

    def _answer(self, item: Item) -> Answer:
        key = self._keys[item]
        name = key.problem.name if key.problem else "?"
        label = name if item.number is None else str(item.number)
        return Answer(key, label, item.blocks, tuple(self._faults.get(item, ())))


def _sections(chapter: Chapter) -> list[tuple[Heading, list[Block]]]:
    sections: list[tuple[Heading, list[Block]]] = [(chapter.heading, [])]
    for block in chapter.blocks:
        if isinstance(block, Heading):
            sections.append((block, []))
        else:
            sections[-1][1].append(block)
    return sections


def _is_brief(blocks: list[Block]) -> bool:
    lines = [plain_text(block.children) for block in blocks if isinstance(block, Paragraph)]
    return len(lines) == len(blocks) and sum(map(len, lines)) <= _LONGEST_CARD_TEXT


def _with_contents(pages: list[Page]) -> list[Page]:
    """A book of several pages that does not say where its contents go has them on the first."""
    if len(pages) > 1 and not any(isinstance(p, Contents) for page in pages for p in page.pieces):
        pages[0] = replace(pages[0], pieces=(*pages[0].pieces, Contents(Span(""))))
    return pages
