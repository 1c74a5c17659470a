"""The pieces that only arrange a page, as ordinary nodes, for an output with no layout to do."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import assert_never, cast

from donimoes_docs.book.nodes import (
    Anchor,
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
    Target,
    Text,
)
from donimoes_docs.diagnostics import Span
from donimoes_docs.messages import Message
from donimoes_docs.publish.edition.page_parts import (
    Answers,
    Box,
    ContentsLine,
    Figure,
    Gallery,
    IndexLine,
    IndexList,
    Piece,
    Pointer,
    TableOfContents,
)
from donimoes_docs.publish.edition.words import Words

Plain = PlainBlock | Figure | Answers

_NOWHERE = Span("")


def plain_forms(pieces: Iterable[Piece], words: Words) -> Iterator[Plain]:
    """Of these pieces only, and not of what is inside a list, a quote or a note among them."""
    for piece in pieces:
        if isinstance(piece, Box | Gallery | Pointer | TableOfContents | IndexList):
            yield from plain_forms(_simpler(piece, words), words)
        else:
            yield piece


def _simpler(
    piece: Box | Gallery | Pointer | TableOfContents | IndexList, words: Words
) -> Iterator[Piece]:
    match piece:
        case Box(kind="fault"):
            yield Quote(piece.span, cast(Blocks, piece.blocks))
        case Box():
            yield from target_lines(piece.anchor)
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
        case IndexList(lines):
            yield from [_bullets((_index_line(line),) for line in lines)] if lines else ()
        case _:
            assert_never(piece)


def caption_lines(caption: Inlines) -> list[Paragraph]:
    return [Paragraph(_NOWHERE, (Styled("em", caption),))] if caption else []


def target_lines(anchor: Anchor | None) -> list[Paragraph]:
    return [Paragraph(_NOWHERE, (Target(anchor),))] if anchor else []


def _index_line(line: IndexLine) -> Paragraph:
    (first, _), *others = line.places
    words: Inlines = (Link(first, (Text(line.text),)),)
    for count, (anchor, title) in enumerate(others):
        words += Text(", " if count else ": "), Link(anchor, (Text(title),))
    return Paragraph(_NOWHERE, words)


def _parts(entries: Iterable[ContentsLine]) -> Iterator[Blocks]:
    for part, run in groupby(entries, lambda entry: entry.part):
        lines = [(_entry(heading),) for heading, _ in run]
        yield from [(Paragraph(_NOWHERE, (Text(part.text),)), _bullets(lines))] if part else lines


def _entry(heading: Heading) -> Paragraph:
    about = heading.description
    joint = " " if about[:1].islower() else ": "
    link = Link(heading.anchor, (Text(heading.text),))
    words = (joint + about if about else "") + (
        f" ({facts})" if (facts := facts_text(heading)) else ""
    )
    return Paragraph(_NOWHERE, (link, Text(words)) if words else (link,))


def facts_text(heading: Heading) -> str:
    return " · ".join(f"{fact.label}: {fact.value}" for fact in heading.facts)


def _bullets(items: Iterable[Blocks]) -> ItemList:
    return ItemList(_NOWHERE, tuple(Item(_NOWHERE, None, blocks) for blocks in items), tight=True)
