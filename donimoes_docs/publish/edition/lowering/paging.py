"""Chapters as pages: problems on cards, solutions in their lists, and faults at their places."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from donimoes_docs.book.model import Chapter
from donimoes_docs.book.nodes import (
    Block,
    Contents,
    DiagramBlock,
    ExampleBlock,
    Footnote,
    Heading,
    Index,
    Item,
    ItemList,
    Paragraph,
    Table,
    children,
    every,
    plain_text,
)
from donimoes_docs.check.report import Report
from donimoes_docs.diagnostics import Diagnostic
from donimoes_docs.publish.edition.lowering.answer_keys import place_solutions
from donimoes_docs.publish.edition.lowering.blocks import Lowering
from donimoes_docs.publish.edition.lowering.faults import PlacedFaults
from donimoes_docs.publish.edition.lowering.pointers import Pointers
from donimoes_docs.publish.edition.page_parts import (
    Answer,
    Answers,
    Card,
    ContentsLine,
    Gallery,
    IndexList,
    Page,
    Piece,
    Pointer,
    TableOfContents,
)
from donimoes_docs.publish.edition.words import Words

_LONGEST_CARD_TEXT = 100


class Paging:
    """`marked` are the diagnostics to print."""

    def __init__(
        self, report: Report, words: Words, marked: Sequence[Diagnostic], is_preview: bool
    ) -> None:
        self._lower = Lowering(report, words)
        self._point = Pointers(report.book, words)
        self._chapters, self._keys = place_solutions(report, self._lower.quiz_solutions, words)
        self.quizzes = [*self._lower.quizzes.values()]
        self.faults = PlacedFaults(report.book, self._chapters, self._keys, marked, is_preview)
        # Each heading that may have a card, and the puzzle that it poses or answers.
        self._families = {each.heading: each.puzzle or each.group for each in report.book.problems}
        self._pointers: dict[object, list[Pointer]] = defaultdict(list)
        blocks = (b for chapter in self._chapters for b in (chapter.heading, *chapter.blocks))
        headings = set(every(Heading, blocks, stop_at=Paragraph | Table | Footnote))
        for place, key in self._keys.items():
            if problem := key.problem:
                # A problem under a label that is no heading has its pointer under its board.
                has_heading = problem.heading in headings
                pointer = replace(self._point.to_solution(key, problem), has_heading=has_heading)
                self._pointers[problem.heading if has_heading else problem.board].append(pointer)
            if isinstance(place, Heading):
                self._families[place] = problem.puzzle or problem.group if problem else ""
                self._pointers[place] += [self._point.to_problem(key, problem)] if problem else []
        self.contents = tuple(
            ContentsLine(self._lower.heading(heading), self._part(chapter))
            for chapter in self._chapters
            for heading in (chapter.heading, *chapter.blocks)
            if isinstance(heading, Heading)
            and heading is not self._chapters[0].heading
            and (heading is chapter.heading or heading.description)
        )

    @cached_property
    def titles(self) -> list[Page]:
        """Every page, with nothing on it yet."""
        return [
            Page(self._lower.heading(each.heading), (), each.source, self._part(each))
            for each in self._chapters
        ]

    def page(self, number: int) -> Page:
        """A book of several pages that does not say where its contents go has them on the first."""
        pieces = self._pieces_of(self._chapters[number])
        if number == 0 and len(self._chapters) > 1 and not self.has(Contents):
            pieces.append(TableOfContents(self.contents, is_placed=False))
        return replace(self.titles[number], pieces=tuple(pieces))

    def has(self, kind: type[Contents | Index]) -> bool:
        return any(isinstance(b, kind) for chapter in self._chapters for b in chapter.blocks)

    def _pieces_of(self, chapter: Chapter) -> list[Piece]:
        loose: list[Piece | Card] = []
        for heading, blocks in _sections(chapter):
            is_title = heading is chapter.heading
            if not is_title and (own := self._on_card(heading, blocks)):
                loose += [self._card(heading, own), *self._pieces(blocks[len(own) :])]
            else:
                loose += list(self._pieces([heading, *blocks]))[is_title:]
                loose += self._pointers.get(heading, ())
        pieces: list[Piece] = []
        for is_card, run in groupby(loose, lambda piece: isinstance(piece, Card)):
            if is_card:
                pieces.append(Gallery(tuple(each for each in run if isinstance(each, Card))))
            else:
                pieces += (each for each in run if not isinstance(each, Card))
        return pieces

    def _part(self, chapter: Chapter) -> Heading | None:
        return chapter.part and self._lower.heading(chapter.part)

    def _on_card(self, heading: Heading, blocks: list[Block]) -> list[Block]:
        """Text too long for a card stays out: before the board it means no card at all."""
        board = next((block for block in blocks if not isinstance(block, Paragraph)), None)
        if heading in self._families and isinstance(board, DiagramBlock) and not board.shows_source:
            for own in blocks, blocks[: blocks.index(board) + 1]:
                if _is_brief([block for block in own if block is not board]):
                    return own
        return []

    def _card(self, heading: Heading, blocks: list[Block]) -> Card:
        board = next(every(DiagramBlock, blocks))
        place = blocks.index(board)
        return Card(
            self._lower.heading(heading),
            self._lower.grade_line(heading) + self._lower.blocks(blocks[:place]),
            self._lower.figure(board),
            self._lower.blocks(blocks[place + 1 :]),
            tuple(self._pointers.get(heading, ())),
            self.faults.boxes([heading, *blocks], about=heading.text),
            self._families[heading],
        )

    def _pieces(self, blocks: list[Block]) -> Iterator[Piece]:
        for block in blocks:
            if isinstance(block, ItemList) and block.items[0] in self._keys:
                yield Answers(tuple(map(self._answer, block.items)))
            elif isinstance(block, Index):
                yield IndexList()  # It is filled in once every page is made.
            elif isinstance(block, Contents):
                yield TableOfContents(self.contents, is_placed=True)
            else:
                yield from self._lower.blocks([block])
            boards = *every(DiagramBlock, [block]), *every(ExampleBlock, [block])
            for inner in *every(Heading, children(block)), *boards:
                yield from self._pointers.get(inner, ())
            yield from self.faults.boxes([block])

    def _answer(self, item: Item) -> Answer:
        key = self._keys[item]
        name = key.problem.name if key.problem else "?"
        label = name if item.number is None else str(item.number)
        return self._point.answer(
            key, label, self._lower.blocks(item.blocks), self.faults.boxes([item])
        )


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
