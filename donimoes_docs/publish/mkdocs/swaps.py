"""What we add to a host's text: names for links, figures' numbers, facts, grades and the index."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from donimoes_docs.book import nodes
from donimoes_docs.book.text.source import Source
from donimoes_docs.diagnostics import Span
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.glossary import index_list
from donimoes_docs.publish.edition.page_parts import IndexList

Shown = nodes.Inlines | nodes.Illustration | nodes.Heading | IndexList
_TYPED = re.compile(r"\[\]\(.*\)|!?\[\[.*\]\]|!\[.*\]\(/.*")
_LONE_IMAGE = re.compile(r"!\[.*[})]$")


class Swap(NamedTuple):
    """`shown` takes the place of `typed` in a line, or with none comes after the line."""

    span: Span
    typed: str
    shown: Shown


def swaps(edition: Edition) -> Iterator[Swap]:
    """The host keeps its headings, and any image that it can show as it is."""
    book, lower = edition.book, edition.lowering
    sources = {source.name: source for source in book.sources}
    headings = [*dict.fromkeys(nodes.every(nodes.Heading, book.blocks))]
    for heading in headings:
        if heading.facts or heading.grade:
            yield Swap(heading.span, "", lower.heading(heading))
    for node in nodes.walk(book.blocks, stop_at=nodes.Heading):
        match node:
            case nodes.Link(span=Span() as span) | nodes.Image(span=span):
                if _TYPED.fullmatch(typed := _text_at(span, sources[span.file])):
                    yield Swap(span, typed, lower.inlines((node,)))
            case nodes.Illustration(span):
                line = sources[span.file].tidy_lines[(span.line or 1) - 1].rstrip()
                if node.anchor and (image := _LONE_IMAGE.search(line)):
                    [shown] = lower.blocks([node])
                    assert isinstance(shown, nodes.Illustration)
                    yield Swap(span, image[0], shown)
            case nodes.Definition(span, anchor=nodes.Anchor() as anchor):
                line = sources[span.file].tidy_lines[(span.line or 1) - 1].strip()
                yield Swap(span, line, (nodes.Target(anchor), *lower.inlines(node.term)))
            case nodes.Index(span):
                titles = {chapter.slug: chapter.heading.text for chapter in book.chapters}
                terms = ((term, anchor) for anchor, term in edition.glossary.terms.items())
                yield Swap(span, "", index_list(terms, headings, titles, book.settings.language))


def _text_at(span: Span, source: Source) -> str:
    start = (span.column or 1) - 1
    return source.lines[(span.line or 1) - 1][start : start + span.length]
