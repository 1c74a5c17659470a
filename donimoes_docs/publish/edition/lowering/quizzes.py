"""A record with `best`, set as a problem: its position where it stands, and its answer apart."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from donimoes_docs.book.model import Book, Problem, Solution
from donimoes_docs.book.nodes import (
    Block,
    ExampleBlock,
    Heading,
    Paragraph,
    Styled,
    Text,
    made_heading,
    walk,
)
from donimoes_docs.check.report import Report
from donimoes_docs.engine.game.pictures.scene_parts import noted
from donimoes_docs.engine.game.played_hand import Quiz, Record
from donimoes_docs.engine.records.story import answer_remarks, moments, scene_at, secrets
from donimoes_docs.engine.records.text import without_answer
from donimoes_docs.messages import Message, joined
from donimoes_docs.publish.edition.lowering.records import (
    comments_on_claims,
    move_columns,
    pictured,
)
from donimoes_docs.publish.edition.page_parts import Box, PlayableQuiz, digest
from donimoes_docs.publish.edition.words import Words


def quiz_problems(report: Report, words: Words) -> Iterator[tuple[ExampleBlock, Problem]]:
    """One that has a heading to itself takes its name. The others of a chapter are numbered."""
    for chapter in report.book.chapters:
        above, found = chapter.heading, list[tuple[ExampleBlock, Record, Quiz, Heading]]()
        for node in walk(chapter.blocks, stop_at=()):
            above = node if isinstance(node, Heading) else above
            record = report.examples[node].record if isinstance(node, ExampleBlock) else None
            if isinstance(node, ExampleBlock) and record and record.quiz:
                found.append((node, record, record.quiz, above))
        sharing, number = Counter(heading for *_, heading in found), 0
        for block, record, quiz, heading in found:
            if sharing[heading] > 1 or heading is chapter.heading or not heading.text:
                number += 1
                name = words.text(Message("Quiz {number}", number=number))
                heading = replace(
                    made_heading(name, heading.anchor, heading.depth), span=block.span
                )
            with report.book.catalogue.games.publishing(record.name, block.span):
                answer = tuple(_answer(block, record, quiz, words))
            solution = Solution(block.span, replace(block.excerpt, text=""), caption=answer)
            yield block, Problem(None, "", heading.text, heading, block, (solution,))


def with_quiz(
    box: Box, block: ExampleBlock, problem: Problem, record: Record, book: Book, words: Words
) -> Box:
    """The box of that block, filled: the position, and any comments on how it came about."""
    assert record.quiz
    guard = partial(book.catalogue.games.publishing, record.name, block.span)
    table, comments, text = record.table, dict(block.comments), without_answer(block.excerpt.text)
    title = Message("{name} to play", name=record.names[table.seat - 1])
    if problem.heading.span == block.span:
        title = joined(". ", [problem.name, title])
    with guard():
        scene = noted(scene_at(record, table), *secrets(table))
        blocks = pictured(title, scene, block, guard, words)
        for moment, turn in zip(moments(record)[1:], record.turns, strict=True):
            if comment := comments.get(turn.line):
                move = Styled("strong", words.inlines(moment.title))
                blocks.append(Paragraph(block.span, (move, Text(" "), *comment)))
    lines = [(line.margin, [str(turn.move) for turn in line.turns]) for line in record.quiz.lines]
    request = {"game": record.name, "options": record.fixed, "record": text, "lines": lines}
    quiz = PlayableQuiz(problem.name, digest(record.name, record.fixed, text), record.name, request)
    return replace(box, blocks=tuple(blocks), source=box.source and text, quiz=quiz)


def _answer(block: ExampleBlock, record: Record, quiz: Quiz, words: Words) -> Iterator[Block]:
    """The best moves, the author's comment on them, and a best line."""
    yield Paragraph(block.span, words.inlines(joined(" ", answer_remarks(record.game, quiz))))
    yield from comments_on_claims(block, record)
    yield Paragraph(block.span, words.inlines(Message("Here is best play for both sides.")))
    yield move_columns(block, replace(record, deal=record.table, turns=quiz.best[0].turns), words)
