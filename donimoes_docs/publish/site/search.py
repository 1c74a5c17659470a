"""The text that the site's search looks through: one entry for each heading or glossary term.

It is a script, so it needs no server, and it leaves out answers and hints.
"""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

from donimoes_docs.book.nodes import (
    Anchor,
    Callout,
    CodeBlock,
    Definition,
    Footnote,
    Heading,
    Illustration,
    Node,
    Paragraph,
    Table,
    children,
    plain_text,
)
from donimoes_docs.messages import Message, plural
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import Box, Page, Panel
from donimoes_docs.publish.edition.plain_nodes import facts_text
from donimoes_docs.publish.edition.words import Words
from donimoes_docs.publish.site.player_counts import phrases, players_of, range_in
from donimoes_docs.publish.site.view import address

# The languages, other than English, for which Lunr has one of Snowball's stemmers.
_STEMMED = ("da", "de", "es", "fi", "fr", "hu", "it", "nl", "no", "pt", "ro", "ru", "sv", "tr")


def stemmer_script(language: str) -> bytes:
    """Lunr's stemmer and stop words for a language tag. MkDocs brings Lunr with it."""
    code = language.replace("_", "-").partition("-")[0].lower()
    if code == "en":
        names, stemmer = [], "lunr"
    elif code in _STEMMED:
        names, stemmer = ["stemmer.support", code], f"lunr.{code}"
    else:
        return b"donimoes.loaded({ stem: (word) => word, isStopWord: () => false })\n"
    mkdocs = find_spec("mkdocs")  # Importing it would take longer than all the rest.
    assert mkdocs and mkdocs.origin
    folder = Path(mkdocs.origin).parent / "contrib" / "search"
    paths = ["templates/search/lunr.js", *(f"lunr-language/lunr.{name}.js" for name in names)]
    ours = (
        f"donimoes.loaded({{ stem: (word) => {stemmer}.stemmer(new lunr.Token(word)).toString(),"
        f" isStopWord: (word) => !{stemmer}.stopWordFilter(word) }})\n"
    )
    return b";\n".join([*((folder / path).read_bytes() for path in paths), ours.encode()])


def result_counts(words: Words) -> dict[str, list[str] | str]:
    """The `forms` of "3 results", and a digit for `which` of them each count takes.

    The last digit holds for all higher counts. No language tells 205 from 105.
    """
    counts = [plural("{n} result", "{n} results", n, n="{n}") for n in range(1, 200)]
    texts = [words.text(each) for each in (Message("No results"), *counts)]
    forms = list(dict.fromkeys(texts))
    which = "".join(str(forms.index(text)) for text in texts)
    return {"forms": forms, "which": which.rstrip(which[-1]) + which[-1]}


def search_entries(edition: Edition) -> list[tuple[str, str, str, str, list[str]]]:
    """The address, chapter, heading and text of each section, and the phrases that it answers."""
    words = edition.words
    sections: list[tuple[Page, Heading, list[str]]] = []
    terms: list[tuple[str, str, str, str, list[str]]] = []
    for page in edition.unspoilt_pages:
        for found in _texts([page.heading, *page.pieces]):
            if isinstance(found, Heading):
                sections.append((page, found, []))
            elif isinstance(found, Definition):
                assert found.anchor
                term = plain_text(found.term)
                meanings = _texts(block for meaning in found.meanings for block in meaning)
                text = " ".join(each for each in meanings if isinstance(each, str))
                terms.append((address(found.anchor), page.heading.text, term, text, [term]))
            elif found:
                sections[-1][2].append(found)
    entries = []
    for page, heading, texts in sections:
        text = " ".join(texts)
        counts = players_of(heading, words) or range_in(text, words)
        names = address(heading.anchor), page.heading.text, heading.text
        entries.append((*names, text, phrases(counts, words)))
    return entries + terms


def _texts(found: Iterable[Node]) -> Iterator[Heading | Definition | str]:
    """Footnotes and faults are not searched."""
    for node in found:
        match node:
            case Heading():
                yield from (node, facts_text(node))
            case Definition(anchor=Anchor()):
                yield node
            case Paragraph(children=words) | Panel(caption=words):
                yield plain_text(words)
            case Illustration():
                yield from map(plain_text, (node.children, node.caption))
            case Table(head=head, rows=rows):
                yield from (plain_text(cell) for row in (head, *rows) for cell in row)
            case CodeBlock(text=text):
                yield " ".join(text.split())
            case Footnote() | Box(kind="fault"):
                pass
            case Callout(title=words) | Definition(term=words) | Box(caption=words):
                yield plain_text(words)
                yield from _texts(children(node))
            case _:
                yield from _texts(children(node))
