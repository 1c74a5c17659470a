"""Diagrams and worked examples as plain blocks and figures."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import assert_never

from donimoes_docs.book import nodes
from donimoes_docs.book.model import Problem, Solution
from donimoes_docs.book.nodes import Block, Node, Rewriter
from donimoes_docs.check.report import Judgement, Report
from donimoes_docs.check.verdicts.house_rules import fixed_options
from donimoes_docs.diagnostics import Span
from donimoes_docs.diagram.drawing.diagrams import diagram_picture, rows_picture
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.examples.figure import Panels, Part, Remark, Stages, Tally
from donimoes_docs.engine.records.text import without_answer
from donimoes_docs.messages import Message, in_context
from donimoes_docs.publish.edition.lowering.grades import grade_text
from donimoes_docs.publish.edition.lowering.pointers import Pointers
from donimoes_docs.publish.edition.lowering.references import References
from donimoes_docs.publish.edition.page_parts import Box, Figure, Panel, Printed
from donimoes_docs.publish.edition.words import CALLOUT_TITLES, Words

_EMPTY = (Panels(()), Stages(()))
# A grid with a higher number than this is hard to read in pips.
_HIGHEST_IN_PIPS = 6
_FACT_LABELS = {
    "players": Message("Players"),
    "time": in_context("how long a game takes", "Time"),
    "equipment": Message("Equipment"),
}


class Lowering:
    """The same block always gives the same objects."""

    def __init__(self, report: Report, words: Words) -> None:
        self._examples = report.examples
        self._words = words
        self._answers = {
            solution.answer: judgement
            for verdict in report.verdicts
            for solution, judgement in verdict.judgements.items()
        }
        self._book = report.book
        # An answer may be printed far from its puzzle's section.
        self._problems = {s.answer: p for p in report.book.problems for s in p.solutions}
        self._verdicts = {verdict.problem.board: verdict for verdict in report.verdicts}
        self._moves = {
            each.problem.heading.span: each.moves
            for each in report.verdicts
            if each.status == "verified"
        }
        self._references = References(report.book, words)
        self._rewrite = Rewriter(self._change)
        self._report = report

    @cached_property
    def quizzes(self) -> dict[nodes.ExampleBlock, Problem]:
        if not any(each.record and each.record.quiz for each in self._examples.values()):
            return {}
        from donimoes_docs.publish.edition.lowering.quizzes import quiz_problems

        return dict(quiz_problems(self._report, self._words))

    @property
    def quiz_solutions(self) -> dict[Solution, tuple[Problem | None, Judgement]]:
        return {
            solution: (problem, Judgement("wrong" if self._examples[block].faults else "verified"))
            for block, problem in self.quizzes.items()
            for solution in problem.solutions
        }

    def blocks(self, blocks: Iterable[Block]) -> tuple[Printed, ...]:
        """With all that is inside them, footnotes included."""
        return self._rewrite(blocks)

    def heading(self, heading: nodes.Heading) -> nodes.Heading:
        lowered: nodes.Heading = self._rewrite([heading])[0]
        return lowered

    def grade_line(self, heading: nodes.Heading) -> tuple[nodes.Paragraph, ...]:
        """What stands under a heading that has a grade."""
        if heading.grade is None:
            return ()
        text = grade_text(heading.grade, self._moves.get(heading.span), self._words)
        return (nodes.Paragraph(heading.span, (nodes.Text(text),)),)

    def inlines(self, inlines: nodes.Inlines) -> nodes.Inlines:
        return self._rewrite(inlines)

    def figure(self, diagram: nodes.DiagramBlock) -> Figure:
        lowered: Figure = self._rewrite([diagram])[0]
        return lowered

    def _change(self, node: Node) -> Iterable[Node]:
        if isinstance(node, nodes.Link) and not node.children:
            assert isinstance(node.target, nodes.Anchor)
            return [replace(node, children=self._references.name(node.target))]
        return self._block(node) if isinstance(node, Block) else [node]

    def _block(self, block: Block) -> list[Printed]:
        match block:
            case nodes.DiagramBlock():
                return [self._diagram(block)]
            case nodes.BrokenDiagram(span, excerpt) | nodes.TilesBlock(span, excerpt, rows=()):
                return [nodes.CodeBlock(span, excerpt.text)]
            case nodes.TilesBlock():
                picture = rows_picture(block.rows, alt=block.alt, numerals=block.numerals)
                return [self._figure(block, picture)]
            case nodes.ExampleBlock():
                return [self._example(block)]
            case nodes.Illustration():
                return [replace(block, caption=self._references.caption(block))]
            case nodes.Callout(title=()):
                return [replace(block, title=self._words.inlines(CALLOUT_TITLES[block.kind]))]
            case nodes.Heading(facts=facts, house_rules=rules) if facts or rules or block.grade:
                named = (f._replace(label=self._words.text(_FACT_LABELS[f.key])) for f in facts)
                fixed = block.game and fixed_options(self._book.catalogue, block.game, rules, [])
                lowered = replace(block, facts=tuple(named), options=fixed or ())
                return [lowered, *self.grade_line(block)]
            case nodes.Contents() | nodes.Index():
                return []  # It stands only directly on a page, where the Edition fills it in.
            case _:
                return [block]

    def _diagram(self, block: nodes.DiagramBlock) -> Figure:
        """An answer lies under its problem's regions, with any cells at fault ringed."""
        judgement = self._answers.get(block)
        cells = judgement.cells if judgement else ()
        diagram, problem = block.diagram, self._problems.get(block)
        puzzle = (problem and problem.puzzle) or block.puzzle
        board = problem.board if problem else None
        if isinstance(board, nodes.DiagramBlock) and board.diagram.regions:
            diagram = diagram.with_regions_of(board.diagram)
        if self._book.catalogue.entry(puzzle).numerals and (
            self._book.settings.numerals or _is_of_a_large_set(diagram)
        ):
            diagram = diagram.showing("numerals")
        picture = diagram_picture(diagram, alt=block.alt or None, highlight=cells)
        figure = self._figure(block, picture, is_answer=judgement is not None)
        if verdict := self._verdicts.get(block):
            return replace(figure, posed=Pointers(self._book, self._words).posed(verdict, diagram))
        return figure

    def _figure(
        self,
        block: nodes.DiagramBlock | nodes.TilesBlock,
        picture: Picture,
        is_answer: bool = False,
    ) -> Figure:
        caption = self._references.caption(block)
        panel = replace(self._panel(picture, "", block.scale), caption=caption, anchor=block.anchor)
        source = block.excerpt.text if block.shows_source else ""
        return Figure(block.span, (panel,), source, is_answer, is_centred=block.is_centred)

    def _example(self, block: nodes.ExampleBlock) -> Box:
        """One that could not be worked out shows its text, less a quiz's answer."""
        span, text = block.span, block.excerpt.text
        caption = self._references.caption(block)
        is_faulty = bool(self._examples[block].faults)
        if is_faulty and block.kind == "record":
            text = without_answer(text)
        if record := self._examples[block].record:
            from donimoes_docs.publish.edition.lowering.quizzes import with_quiz
            from donimoes_docs.publish.edition.lowering.records import (
                comments_on_claims,
                with_record,
            )

            box = Box(
                span,
                "example",
                (),
                caption,
                text if block.shows_source else "",
                anchor=block.anchor,
            )
            if problem := self.quizzes.get(block):
                return with_quiz(box, block, problem, record, self._book, self._words)
            remarks = [] if is_faulty else comments_on_claims(block, record)
            box = with_record(box, block, record, self._book, self._words)
            return replace(box, blocks=(*box.blocks, *remarks))
        parts = (part for part in self._examples[block].parts if part not in _EMPTY)
        if shown := tuple(self._part(part, span, block.scale) for part in parts):
            source = text if block.shows_source else ""
            return Box(span, "example", shown, caption, source, anchor=block.anchor)
        return Box(span, "example", (nodes.CodeBlock(span, text),), caption, anchor=block.anchor)

    def _part(self, part: Part, span: Span, scale: float) -> Printed:
        inlines = self._words.inlines
        match part:
            case Panels(panels):
                return Figure(span, tuple(self._panel(*panel, scale) for panel in panels))
            case Tally(head, rows):
                titles, *cells = (tuple(map(inlines, row)) for row in (head, *rows))
                return nodes.Table(span, tuple("left" for _ in head), titles, tuple(cells))
            case Remark(text):
                return nodes.Paragraph(span, inlines(text))
            case Stages(stages):
                lines = (nodes.Paragraph(span, inlines(stage)) for stage in stages)
                items = (nodes.Item(span, n, (line,)) for n, line in enumerate(lines, 1))
                return nodes.ItemList(span, tuple(items), tight=True)
            case _:
                assert_never(part)

    def _panel(self, picture: Picture, caption: str, scale: float) -> Panel:
        described = replace(picture, alt=self._words.text(picture.alt))
        return Panel(described, self._words.inlines(caption), scale)


def _is_of_a_large_set(diagram: Diagram) -> bool:
    return any(isinstance(face, int) and face > _HIGHEST_IN_PIPS for _, face in diagram.cells)
