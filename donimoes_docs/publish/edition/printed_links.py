"""Links on paper, where nothing can be followed."""

import re
from collections.abc import Sequence
from dataclasses import replace

from donimoes_docs.book.nodes import (
    Code,
    Footnote,
    Link,
    Node,
    Paragraph,
    Rewriter,
    Text,
    every,
    plain_text,
)
from donimoes_docs.diagnostics import Span
from donimoes_docs.publish.edition.page_parts import Page

# What a reader need not type.
_NEEDLESS = re.compile(r"(?i)^(?:mailto:|tel:|https?://(?:www\.)?|www\.)|/$")


def with_printed_links(pages: Sequence[Page]) -> list[Page]:
    """An address goes in a footnote or, inside one, in brackets. A term is only its words."""

    def change(node: Node) -> Sequence[Node]:
        if isinstance(node, Footnote):
            return in_a_note([node])
        if isinstance(node, Link) and (address := _unseen_address(node)):
            return [*node.children, Footnote((Paragraph(Span(""), (Code(address),)),))]
        return _without_term(node)

    def change_in_a_note(node: Node) -> Sequence[Node]:
        if isinstance(node, Link) and (address := _unseen_address(node)):
            return [*node.children, Text(" ("), Code(address), Text(")")]
        return _without_term(node)

    in_text, in_a_note = Rewriter(change), Rewriter(change_in_a_note)

    def printed(page: Page) -> Page:
        if not any(every(Link, [page.heading, *page.pieces], stop_at=())):
            return page
        return replace(page, heading=in_text([page.heading])[0], pieces=in_text(page.pieces))

    return [*map(printed, pages)]


def _without_term(node: Node) -> Sequence[Node]:
    return node.children if isinstance(node, Link) and node.is_term else [node]


def _unseen_address(link: Link) -> str:
    """Empty if it leads into the book, or if its words are the address."""
    if not isinstance(link.target, str):
        return ""
    is_seen = _NEEDLESS.sub("", link.target) == _NEEDLESS.sub("", plain_text(link.children))
    return "" if is_seen else link.target.removeprefix("mailto:")
