"""The text that the site's search looks through: one entry for each heading.

MkDocs's own search drops words that are not in Latin letters, needs a server, and would show
solutions in its results. So the index is a script, and leaves the solutions out.
"""

from collections.abc import Iterable, Iterator

from donimoes_docs.book.nodes import (
    Callout,
    CodeBlock,
    Definition,
    Footnote,
    Heading,
    Illustration,
    Node,
    Paragraph,
    Table,
    plain_text,
    walk,
)
from donimoes_docs.messages import Message, plural
from donimoes_docs.publish.pieces import Answers, Box, Page, Panel
from donimoes_docs.publish.plain import facts_text
from donimoes_docs.publish.site.view import address
from donimoes_docs.publish.words import Words


def result_counts(words: Words) -> dict[str, list[str] | str]:
    """The `forms` of "3 results", and a digit for `which` of them each count takes.

    The last digit holds for all higher counts. No language tells 205 from 105.
    """
    counts = [plural("{n} result", "{n} results", n, n="{n}") for n in range(1, 200)]
    texts = [words.text(each) for each in (Message("No results"), *counts)]
    forms = list(dict.fromkeys(texts))
    which = "".join(str(forms.index(text)) for text in texts)
    return {"forms": forms, "which": which.rstrip(which[-1]) + which[-1]}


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


def _texts(pieces: Iterable[Node]) -> Iterator[Heading | str]:
    for node in walk(pieces, stop_at=Answers | Box | Footnote):
        match node:
            case Heading():
                yield node
                yield facts_text(node)
            case Callout(title=words) | Definition(term=words):
                yield plain_text(words)
            case Illustration():
                yield from map(plain_text, (node.children, node.caption))
            case Paragraph(children=words) | Panel(caption=words) | Box(caption=words):
                yield plain_text(words)
            case Table(head=head, rows=rows):
                yield from (plain_text(cell) for row in (head, *rows) for cell in row)
            case CodeBlock(text=text):
                yield " ".join(text.split())
