"""The text that the site's search looks through: one entry for each heading.

MkDocs's own search drops words that are not in Latin letters, needs a server, and would show
solutions in its results. So the index is a script, and leaves the solutions out.
"""

from collections.abc import Iterable, Iterator

from donimoes_docs.book.nodes import (
    CodeBlock,
    DiagramBlock,
    ExampleBlock,
    Heading,
    Paragraph,
    Table,
    plain_text,
)
from donimoes_docs.publish.pieces import Page, Piece, unfolded
from donimoes_docs.publish.site.view import address


def search_entries(pages: Iterable[Page]) -> list[tuple[str, str, str, str]]:
    """The address, chapter, heading and text of each section."""
    sections: list[tuple[Page, Heading, list[str]]] = []
    for page in pages:
        for found in _texts([page.heading, *page.pieces]):
            if isinstance(found, Heading):
                sections.append((page, found, []))
            elif found:
                sections[-1][2].append(found)
    return [
        (address(heading.anchor), page.heading.text, heading.text, " ".join(texts))
        for page, heading, texts in sections
    ]


def _texts(pieces: Iterable[Piece]) -> Iterator[Heading | str]:
    for piece in unfolded(pieces):
        match piece:
            case Heading():
                yield piece
            case Paragraph(children=children):
                yield plain_text(children)
            case Table(head=head, rows=rows):
                yield from (plain_text(cell) for row in (head, *rows) for cell in row)
            case CodeBlock(text=text) | DiagramBlock(caption=text) | ExampleBlock(caption=text):
                yield " ".join(text.split())
