"""The pieces that only arrange a page, as ordinary nodes, for an output with no layout to do."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import assert_never, cast

from donimoes_docs.book.nodes import (
    Blocks,
    CodeBlock,
    Heading,
    Inlines,
    Item,
    ItemList,
    Link,
    Paragraph,
    PlainBlock,
    Quote,
    Styled,
    Text,
)
from donimoes_docs.diagnostics import Span
from donimoes_docs.messages import Message
from donimoes_docs.publish.pieces import (
    Answers,
    Box,
    Entry,
    Figure,
    Gallery,
    Piece,
    Pointer,
    TableOfContents,
)
from donimoes_docs.publish.words import Words

Plain = PlainBlock | Figure | Answers

_NOWHERE = Span("")


def plain_forms(pieces: Iterable[Piece], words: Words) -> Iterator[Plain]:
    """Of these pieces only, and not of what is inside a list, a quote or a note among them."""
    for piece in pieces:
        if isinstance(piece, Box | Gallery | Pointer | TableOfContents):
            yield from plain_forms(_simpler(piece, words), words)
        else:
            yield piece


def _simpler(piece: Box | Gallery | Pointer | TableOfContents, words: Words) -> Iterator[Piece]:
    match piece:
        case Box(kind="fault"):
            yield Quote(piece.span, cast(Blocks, piece.blocks))
        case Box():
            yield from [CodeBlock(piece.span, piece.source)] if piece.source else ()
            yield from piece.blocks
            yield from caption_lines(piece.caption)
        case Gallery(cards):
            yield from (each for card in cards for each in card.pieces)
        case Pointer():
            line: Inlines = (Link(piece.target, (Text(piece.text),)),)
            if piece.mark.status == "wrong" and not piece.is_back:
                line += (Text(f" ({words.text(Message('the printed one is wrong'))})"),)
            yield Paragraph(_NOWHERE, line)
        case TableOfContents(entries):
            yield from [_bullets(_parts(entries))] if entries else ()
        case _:
            assert_never(piece)


def caption_lines(caption: Inlines) -> list[Paragraph]:
    return [Paragraph(_NOWHERE, (Styled("em", caption),))] if caption else []


def _parts(entries: Iterable[Entry]) -> Iterator[Blocks]:
    for part, run in groupby(entries, lambda entry: entry.part):
        lines = [(_entry(heading),) for heading, _ in run]
        yield from [(Paragraph(_NOWHERE, (Text(part.text),)), _bullets(lines))] if part else lines


def _entry(heading: Heading) -> Paragraph:
    about = heading.description
    joint = " " if about[:1].islower() else ": "
    link = Link(heading.anchor, (Text(heading.text),))
    return Paragraph(_NOWHERE, (link, Text(joint + about)) if about else (link,))


def _bullets(items: Iterable[Blocks]) -> ItemList:
    return ItemList(_NOWHERE, tuple(Item(_NOWHERE, None, blocks) for blocks in items), tight=True)
