"""The table of contents. Unless the author gives it a place, it has a page at the front."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from donimoes_docs.book.nodes import Anchor, Heading, made_heading
from donimoes_docs.messages import Message
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import ContentsLine, IndexList, Page, TableOfContents
from donimoes_docs.publish.edition.plain_nodes import facts_text
from donimoes_docs.publish.pdf.references import References
from donimoes_docs.publish.pdf.typst_code import Code, Value, call

# A book of one chapter needs no contents for fewer lines than this.
_FEWEST = 4


def printed_pages(edition: Edition) -> list[Page]:
    home, *others = edition.pages
    tables = [p for page in edition.pages for p in page.pieces if isinstance(p, TableOfContents)]
    own = tuple(p for p in home.pieces if not isinstance(p, TableOfContents) or p.is_placed)
    pages = [replace(home, pieces=own), *others] if own or not others else others
    front = TableOfContents(edition.contents, is_placed=False)
    is_short = not others and len(_entries(edition, front)) < _FEWEST
    if is_short or any(table.is_placed for table in tables):
        return pages
    # A home page with nothing else on it gives its anchor to the contents.
    anchor = Anchor("", "") if own else home.heading.anchor
    return [Page(made_heading(edition.words.text(Message("Contents")), anchor), (front,)), *pages]


def contents(table: TableOfContents, references: References) -> Code:
    lines = _lines(_entries(references.edition, table), references)
    return call("contents", [*lines], is_front=not table.is_placed)


def index_lines(index: IndexList, references: References) -> Code:
    lines: list[Value] = [
        {
            "letter": line.letter,
            "words": line.text,
            "targets": [references.label(anchor) for anchor, _ in line.places],
        }
        for line in index.lines
    ]
    return call("index", lines)


def is_part_page(heading: Heading, part: Heading) -> bool:
    """Whether a part has text of its own, and this is the chapter that holds it."""
    return (heading.anchor, heading.text) == (part.anchor, part.text)


def _entries(edition: Edition, table: TableOfContents) -> list[ContentsLine]:
    """A book that is little more than its home page lists that page's sections."""
    home, is_front = edition.pages[0], not table.is_placed
    own: list[Heading] = []
    if is_front and any(not isinstance(piece, TableOfContents) for piece in home.pieces):
        own.append(home.heading)
    has_begun = is_front
    for piece in home.pieces if len(edition.pages) <= 2 else ():
        has_begun |= isinstance(piece, TableOfContents)
        if has_begun and isinstance(piece, Heading) and (piece.depth == 2 or piece.description):
            own.append(piece)
    return list(dict.fromkeys([*(ContentsLine(heading, None) for heading in own), *table.entries]))


def _lines(entries: Sequence[ContentsLine], references: References) -> Iterator[Value]:
    last, has_chapter = None, False
    for heading, part in entries:
        is_new = part is not last
        yield {
            "title": heading.text,
            "target": references.label(heading.anchor),
            "description": heading.description,
            "facts": facts_text(heading),
            "is_section": heading.depth > 1 and has_chapter,
            "part": part.text if is_new and part and not is_part_page(heading, part) else None,
            "is_apart": is_new,
        }
        last, has_chapter = part, has_chapter or heading.depth == 1
