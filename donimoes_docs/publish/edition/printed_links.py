"""Links on paper, where nothing can be followed."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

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
_Piece = TypeVar("_Piece", bound=Node)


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

    def printed(piece: _Piece) -> _Piece:
        """Few have a link, and looking is quicker than rebuilding."""
        return in_text([piece])[0] if any(every(Link, [piece], stop_at=())) else piece

    return [
        replace(page, heading=printed(page.heading), pieces=tuple(map(printed, page.pieces)))
        for page in pages
    ]


def _without_term(node: Node) -> Sequence[Node]:
    return node.children if isinstance(node, Link) and node.is_term else [node]


def _unseen_address(link: Link) -> str:
    """Empty if it leads into the book, or if its words are the address."""
    if not isinstance(link.target, str):
        return ""
    is_seen = _NEEDLESS.sub("", link.target) == _NEEDLESS.sub("", plain_text(link.children))
    return "" if is_seen else link.target.removeprefix("mailto:")
