"""A record in print: the deal, the moves by seat, and a picture at each comment and at the end."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from math import inf
from typing import TYPE_CHECKING

from donimoes_docs.book.model import Book
from donimoes_docs.book.nodes import (
    ExampleBlock,
    Inlines,
    LineBreak,
    Paragraph,
    Styled,
    Table,
    Text,
    plain_text,
)
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.diagram.drawing.scene import Scene
from donimoes_docs.engine.game.pictures.scene_parts import SCALE
from donimoes_docs.engine.game.played_hand import Record
from donimoes_docs.engine.records.story import Moment, in_a_column, moments, scene_at
from donimoes_docs.messages import Message, joined
from donimoes_docs.publish.edition.page_parts import Box, Figure, Panel, Printed, RecordPlayer
from donimoes_docs.publish.edition.words import Words

if TYPE_CHECKING:
    from donimoes_docs.diagram.drawing.canvas import Canvas

_Guard = Callable[[], AbstractContextManager[None]]


def with_record(box: Box, block: ExampleBlock, record: Record, book: Book, words: Words) -> Box:
    """The box of that block, filled. Each picture has its title before it, and its words after."""
    guard = partial(book.catalogue.games.publishing, record.name, block.span)
    blocks: list[Printed] = []
    comments, places = dict(block.comments), {}

    def show(moment: Moment) -> None:
        blocks.extend(pictured(moment.title, scene_at(record, moment.table), block, guard, words))

    with guard():
        deal, *later = moments(record)
        show(deal)
        blocks += [move_columns(block, record, words)] if later else []
        for number, (moment, turn) in enumerate(zip(later, record.turns, strict=True)):
            comment, is_last = comments.get(turn.line), moment is later[-1]
            if comment or is_last:
                show(moment)
            if comment:
                places[number] = len(blocks)
                blocks.append(Paragraph(block.span, comment))
            if is_last and moment.said and (turn.refusal or not turn.table.turn):
                blocks.append(Paragraph(block.span, words.inlines(joined(" ", moment.said))))
    title = plain_text(box.caption) or words.text(Message("A hand, move by move"))
    return replace(box, blocks=tuple(blocks), player=RecordPlayer(title, record, places, guard))


def comments_on_claims(block: ExampleBlock, record: Record) -> list[Paragraph]:
    """Those on `best` and `margin`."""
    first_move = record.turns[0].line if record.turns else inf
    return [Paragraph(block.span, said) for line, said in block.comments if line < first_move]


def pictured(
    title: str, scene: Scene, block: ExampleBlock, guard: _Guard, words: Words
) -> list[Printed]:
    """The title, the picture, and the game's notes on it."""
    picture = scene.picture(SCALE)
    paint = partial(_paint, guard, picture)
    panel = Panel(replace(picture, alt=words.text(picture.alt), paint=paint), (), block.scale)
    notes = Paragraph(block.span, (Styled("small", words.inlines(joined(" ", scene.notes))),))
    return [
        Paragraph(block.span, (Styled("strong", words.inlines(title)),)),
        Figure(block.span, (panel,)),
        *[notes] * bool(scene.notes),
    ]


def _paint(guard: _Guard, picture: Picture, canvas: "Canvas") -> None:
    """It runs only when an output wants the picture, and may run an author's code."""
    with guard():
        picture.paint(canvas)


def move_columns(block: ExampleBlock, record: Record, words: Words) -> Table:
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
        rows[-1][turn.seat - 1] = (
            *cell,
            *start,
            *words.inlines(in_a_column(record.game, before, turn)),
        )
        before, last_seat = turn.table, turn.seat
    head = tuple(map(words.inlines, record.names[:seats]))
    return Table(block.span, ("left",) * seats, head, tuple(map(tuple, rows)))
