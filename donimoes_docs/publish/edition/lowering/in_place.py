"""Our blocks where their author typed them, for a host that lays out the rest of each page."""

from collections.abc import Iterator

from donimoes_docs.book import nodes
from donimoes_docs.book.text.source import Excerpt
from donimoes_docs.check.report import Report
from donimoes_docs.messages import Message
from donimoes_docs.publish.edition.lowering.answer_keys import PlacedSolution, judged_solutions
from donimoes_docs.publish.edition.lowering.blocks import Lowering
from donimoes_docs.publish.edition.lowering.pointers import Pointers
from donimoes_docs.publish.edition.page_parts import InPlace
from donimoes_docs.publish.edition.words import Words


def in_place(report: Report, words: Words) -> Iterator[InPlace]:
    """A `solution` block stays where it is, hidden until asked for."""
    book, lower, point = report.book, Lowering(report, words), Pointers(report.book, words)
    hidden = set()
    for solution, judged in judged_solutions(report).items():
        span, answer = solution.span, solution.answer
        if solution.printed and not solution.is_block:
            yield from [InPlace(span, answer, None)] if isinstance(answer, Excerpt) else ()
            continue
        hidden.add(answer)
        key = PlacedSolution(len(hidden), nodes.Anchor(nodes.HOME, ""), *judged)
        if isinstance(answer, Excerpt):
            span, excerpt = span._replace(line=answer.line - 1), answer
            moves = nodes.Paragraph(span, (nodes.Text(answer.text),))
            blocks = lower.blocks([moves, *solution.caption])
        else:
            span, excerpt, blocks = answer.span, answer.excerpt, lower.blocks([answer])
        yield InPlace(span, excerpt, point.answer(key, Message("Solution"), blocks))
    broken = nodes.every(nodes.BrokenDiagram, book.blocks)
    drawn: list[nodes.DiagramBlock | nodes.ExampleBlock | nodes.BrokenDiagram | nodes.TilesBlock]
    drawn = [*book.diagrams, *book.examples, *broken, *nodes.every(nodes.TilesBlock, book.blocks)]
    answers = {}
    for solution, judged in lower.quiz_solutions.items():
        key = PlacedSolution(0, nodes.Anchor(nodes.HOME, ""), *judged)
        answers[solution.span] = point.answer(
            key, Message("Solution"), lower.blocks(solution.caption)
        )
    for block in drawn:
        if block not in hidden:
            (shown,) = lower.blocks([block])
            yield InPlace(block.span, block.excerpt, shown, answers.get(block.span))
