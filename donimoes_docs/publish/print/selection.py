"""The part of a book that goes into a handout."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from donimoes_docs.book.nodes import Anchor, Heading
from donimoes_docs.book.text.slugs import heading_slug
from donimoes_docs.diagnostics import quoted, suggest
from donimoes_docs.messages import listing
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import (
    Answers,
    Card,
    Gallery,
    IndexList,
    Page,
    Piece,
    Pointer,
    TableOfContents,
)


@dataclass(eq=False)
class _Section:
    """A heading with the pieces under it or, for a problem in a grid, with its `card`."""

    heading: Heading
    parents: tuple["_Section", ...]
    card: Card | None = None
    pieces: list[Piece] = field(default_factory=list)

    @property
    def pointers(self) -> list[Pointer]:
        own = self.card.pointers if self.card else ()
        return [*own, *(piece for piece in self.pieces if isinstance(piece, Pointer))]


class UnknownSection(Exception):
    """An id that names no one heading: a message, then hints."""


def select(edition: Edition, only: Sequence[str], solutions: bool) -> list[Page]:
    """The sections with these ids, or all, under their chapters' titles. Raises UnknownSection.

    With `solutions`, those of their problems come too. Without, no answer or hint is left.
    """
    pages = edition.pages
    every_section = [section for page in pages for section in _sections(page)]
    roots = {_named(id, every_section, edition).heading.anchor for id in only}
    if not solutions:
        pairs = zip(pages, edition.unspoilt_pages, strict=True)
        pages = [left for page, left in pairs if page.heading not in edition.spoilers]
    chapters = [_sections(page) for page in pages]
    sections = [section for chapter in chapters for section in chapter]
    chosen = {
        section
        for section in sections
        if not only or any(each.heading.anchor in roots for each in (section, *section.parents))
    }
    posed = {section.heading.anchor for section in chosen}
    kept: dict[_Section, list[Piece]] = {}
    for section in sections:
        if section in chosen or any(p.is_back and p.target in posed for p in section.pointers):
            pieces = [*_whole(section)]
        elif not (pieces := [*_answers(section, posed)]):
            continue
        # A heading over only the contents or the index is left out, as is an empty chapter.
        if pieces or (section.parents and not section.pieces):
            kept |= {parent: kept.get(parent, []) for parent in section.parents}
            kept[section] = pieces
    anchors = {section.heading.anchor for section in kept}
    answers = (p for pieces in kept.values() for p in pieces if isinstance(p, Answers))
    anchors |= {answer.anchor for each in answers for answer in each.answers}
    return [
        replace(page, pieces=tuple(_joined(chapter, kept, anchors)), part=None)
        for page, chapter in zip(pages, chapters, strict=True)
        if chapter[0] in kept
    ]


def _sections(page: Page) -> list[_Section]:
    sections = [_Section(page.heading, ())]

    def begin(heading: Heading, card: Card | None = None) -> None:
        title, *above = *sections[-1].parents, sections[-1]
        parents = title, *(each for each in above if each.heading.depth < heading.depth)
        sections.append(_Section(heading, parents, card))

    for piece in page.pieces:
        if isinstance(piece, Heading):
            begin(piece)
        elif isinstance(piece, Gallery):
            for card in piece.cards:
                begin(card.heading, card)
        else:
            sections[-1].pieces.append(piece)
    return sections


def _named(id: str, sections: list[_Section], edition: Edition) -> _Section:
    """By a heading's id or text, a chapter's name, or `chapter#id` as in a link."""
    page, _, name = id.replace(".html", "").replace(".md", "").rpartition("#")
    page, name = page.rpartition("/")[2], name.rpartition("/")[2]
    within = [each for each in sections if page in ("", each.heading.anchor.page)]
    slugs = name, heading_slug(name)
    titles = [s for s in within if not s.parents and s.heading.anchor.page in slugs]
    found = titles or [each for each in within if each.heading.anchor.id in slugs]
    # A puzzle's title is repeated over its solutions.
    found = [each for each in found if each.heading not in edition.spoilers] or found
    if not found:
        ids = {part for each in sections for part in each.heading.anchor}
        hint = "an id is what follows `#` in the address of a heading on the site"
        raise UnknownSection(f"no heading has the id {quoted(id)}", suggest(name, ids), hint)
    if len(found) > 1:
        choices = listing((f"`{'#'.join(each.heading.anchor)}`" for each in found[:6]), "or")
        message = f"{len(found)} headings have the id {quoted(id)}"
        raise UnknownSection(message, f"name the chapter too, like {choices}")
    return found[0]


def _whole(section: _Section) -> Iterator[Piece]:
    if section.card:
        yield Gallery((section.card,))
    yield from (p for p in section.pieces if not isinstance(p, TableOfContents | IndexList))


def _answers(section: _Section, posed: set[Anchor]) -> Iterator[Answers]:
    for piece in section.pieces:
        answers = piece.answers if isinstance(piece, Answers) else ()
        if own := tuple(a for a in answers if a.back and a.back.target in posed):
            yield Answers(own)


def _joined(
    chapter: list[_Section], kept: dict[_Section, list[Piece]], anchors: set[Anchor]
) -> list[Piece]:
    """Cards are put back in their grids, and nothing points out of the handout."""
    pieces: list[Piece] = []
    for section in (each for each in chapter if each in kept):
        is_headed = section.parents and not (section.card and kept[section])
        pieces += [section.heading] if is_headed else []
        for piece in kept[section]:
            match piece:
                case Gallery([card]):
                    own = tuple(each for each in card.pointers if each.target in anchors)
                    before = pieces.pop() if pieces and isinstance(pieces[-1], Gallery) else None
                    cards = before.cards if isinstance(before, Gallery) else ()
                    pieces.append(Gallery((*cards, replace(card, pointers=own))))
                case Answers(answers):
                    inside = (
                        a if a.back and a.back.target in anchors else replace(a, back=None)
                        for a in answers
                    )
                    pieces.append(Answers(tuple(inside)))
                case Pointer(target) if target not in anchors:
                    pass
                case _:
                    pieces.append(piece)
    return pieces
