"""A record in print: the deal, the moves by seat, and a picture at each comment and at the end."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from donimoes_docs.book.model import Book
from donimoes_docs.book.nodes import (
    ExampleBlock,
    Inlines,
    LineBreak,
    Styled,
    Table,
    Text,
    plain_text,
)
from donimoes_docs.engine.playing.record import Record
from donimoes_docs.engine.playing.record_story import Moment, in_a_column, moments, scene_at
from donimoes_docs.engine.playing.scenes import SCALE
from donimoes_docs.messages import Message, joined
from donimoes_docs.publish.pieces import Box, Figure, Panel, Printed, RecordPlayer
from donimoes_docs.publish.words import Words


def with_record(box: Box, block: ExampleBlock, record: Record, book: Book, words: Words) -> Box:
    """The box of that block, filled."""
    by_line = dict(block.comments)
    comments = tuple(by_line.get(turn.line, ()) for turn in record.turns)
    guard = partial(book.catalogue.games.publishing, record.name, block.span)
    with guard():
        blocks = tuple(_blocks(block, record, comments, words))
    title = plain_text(box.caption) or words.text(Message("A hand, move by move"))
    player = RecordPlayer(title, record, comments, guard) if record.turns else None
    return replace(box, blocks=blocks, player=player)


def _blocks(
    block: ExampleBlock, record: Record, comments: tuple[Inlines, ...], words: Words
) -> Iterator[Printed]:
    def figure(moment: Moment, *captions: Inlines) -> Figure:
        picture = scene_at(record, moment.table).picture(SCALE)
        title = Styled("strong", words.inlines(moment.title))
        caption = title, *(each for line in captions if line for each in (LineBreak(), *line))
        panel = Panel(replace(picture, alt=words.text(picture.alt)), caption, block.scale)
        return Figure(block.span, (panel,))

    deal, *later = moments(record)
    yield figure(deal)
    if later:
        yield _columns(block, record, words)
    for moment, comment in zip(later, comments, strict=True):
        if moment is later[-1]:
            yield figure(moment, words.inlines(joined(" ", moment.said)), comment)
        elif comment:
            yield figure(moment, comment)


def _columns(block: ExampleBlock, record: Record, words: Words) -> Table:
    """A row is once round the table. A seat's moves in a run share a cell."""
    seats = max(record.game.players, *(turn.seat for turn in record.turns))
    rows: list[list[Inlines]] = []
    before, last_seat = record.deal, seats + 1
    for number, turn in enumerate(record.turns, 1):
        if turn.seat < last_seat:
            rows.append([()] * seats)
        start = Styled("small", (Text(f"{number}."),)), Text("\N{NO-BREAK SPACE}")
        cell = rows[-1][turn.seat - 1]
        cell += (LineBreak(),) if cell else ()
        rows[-1][turn.seat - 1] = (*cell, *start, *words.inlines(in_a_column(before, turn)))
        before, last_seat = turn.table, turn.seat
    head = tuple(map(words.inlines, record.names[:seats]))
    return Table(block.span, ("left",) * seats, head, tuple(map(tuple, rows)))
