"""The table of contents. Unless the author gives it a place, it has a page at the front."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from donimoes_docs.book.nodes import Anchor, Contents, Heading, made_heading
from donimoes_docs.diagnostics import Span
from donimoes_docs.publish.edition import Edition
from donimoes_docs.publish.pdf.references import References
from donimoes_docs.publish.pdf.script import Script, Value, call
from donimoes_docs.publish.pieces import Entry, Page

_FRONT = Page(made_heading("Contents", Anchor("", "")), (Contents(Span("")),))
# A book of one chapter needs no contents for fewer lines than this.
_FEWEST = 4


def printed_pages(edition: Edition) -> list[Page]:
    home, *others = edition.pages
    own = tuple(p for p in home.pieces if not isinstance(p, Contents) or p.span.file)
    pages = [replace(home, pieces=own), *others] if own or not others else others
    is_placed = any(isinstance(piece, Contents) for page in pages for piece in page.pieces)
    if is_placed or (not others and len(_entries(edition, is_front=True)) < _FEWEST):
        return pages
    # A home page with nothing else on it gives its anchor to the contents.
    heading = _FRONT.heading if own else replace(_FRONT.heading, anchor=home.heading.anchor)
    return [replace(_FRONT, heading=heading), *pages]


def contents(piece: Contents, references: References) -> Script:
    is_front = not piece.span.file
    return call(
        "contents", [*_lines(_entries(references.edition, is_front), references)], is_front=is_front
    )


def is_part_page(heading: Heading, part: Heading) -> bool:
    """Whether a part has text of its own, and this is the chapter that holds it."""
    return (heading.anchor, heading.text) == (part.anchor, part.text)


def _entries(edition: Edition, is_front: bool) -> list[Entry]:
    """A book that is little more than its home page lists that page's sections."""
    home = edition.pages[0]
    own: list[Heading] = []
    if is_front and any(not isinstance(piece, Contents) for piece in home.pieces):
        own.append(home.heading)
    has_begun = is_front
    for piece in home.pieces if len(edition.pages) <= 2 else ():
        has_begun |= isinstance(piece, Contents)
        if has_begun and isinstance(piece, Heading) and (piece.depth == 2 or piece.description):
            own.append(piece)
    return list(dict.fromkeys([*(Entry(heading, None) for heading in own), *edition.contents]))


def _lines(entries: Sequence[Entry], references: References) -> Iterator[Value]:
    last, has_chapter = None, False
    for heading, part in entries:
        is_new = part is not last
        yield {
            "title": heading.text,
            "target": references.label(heading.anchor),
            "description": heading.description,
            "is_section": heading.depth > 1 and has_chapter,
            "part": part.text if is_new and part and not is_part_page(heading, part) else None,
            "is_apart": is_new,
        }
        last, has_chapter = part, has_chapter or heading.depth == 1
