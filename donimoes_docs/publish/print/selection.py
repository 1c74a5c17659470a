"""The part of a book that goes into a handout."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from donimoes_docs.book.files.slugs import heading_slug
from donimoes_docs.book.nodes import Anchor, Heading, Paragraph
from donimoes_docs.diagnostics import Span, quoted, suggest
from donimoes_docs.messages import listing
from donimoes_docs.publish.edition.page_parts import (
    Answers,
    Card,
    Figure,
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


class Unknown(Exception):
    """An id that names no one heading: a message, then hints."""


def select(
    pages: Sequence[Page], only: Sequence[str], solutions: bool, in_place: Iterable[Span] = ()
) -> list[Page]:
    """The sections with these ids, or all, under their chapters' titles. Raises Unknown.

    With `solutions`, those of their problems come too. `in_place` are the solutions that are
    printed as ordinary text.
    """
    chapters = [_sections(page) for page in pages]
    sections = [section for chapter in chapters for section in chapter]
    roots = {found for id in only for found in _named(id, sections)}
    chosen = {s for s in sections if not only or roots & {s, *s.parents}}
    if not solutions:
        chosen -= _of_solutions(sections)
    posed = {section.heading.anchor for section in chosen} if solutions else set()
    hidden = set() if solutions else set(in_place)
    kept: dict[_Section, list[Piece]] = {}
    for section in sections:
        if section in chosen or any(p.is_back and p.target in posed for p in section.pointers):
            pieces = [*_whole(section, solutions, hidden)]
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


def _named(id: str, sections: list[_Section]) -> list[_Section]:
    """By a heading's id or text, a chapter's name, or `chapter#id` as in a link."""
    page, _, name = id.replace(".html", "").replace(".md", "").rpartition("#")
    page, name = page.rpartition("/")[2], name.rpartition("/")[2]
    within = [each for each in sections if page in ("", each.heading.anchor.page)]
    slugs = name, heading_slug(name)
    titles = [s for s in within if not s.parents and s.heading.anchor.page in slugs]
    found = titles or [each for each in within if each.heading.anchor.id in slugs]
    if not found:
        ids = {part for each in sections for part in each.heading.anchor}
        hint = "an id is what follows `#` in the address of a heading on the site"
        raise Unknown(f"no heading has the id {quoted(id)}", suggest(name, ids), hint)
    if len(found) > 1:
        choices = listing((f"`{'#'.join(each.heading.anchor)}`" for each in found[:6]), "or")
        message = f"{len(found)} headings have the id {quoted(id)}"
        raise Unknown(message, f"name the chapter too, like {choices}")
    return found


def _of_solutions(sections: list[_Section]) -> set[_Section]:
    """Solutions, and the sections that hold only those and words to introduce them."""
    found: set[_Section] = set()
    others: set[_Section] = set()
    holders: set[_Section] = set()
    for section in reversed(sections):
        rest = [piece for piece in section.pieces if not isinstance(piece, Answers)]
        has_some = section in holders or len(rest) < len(section.pieces)
        is_plain = not section.card and all(isinstance(piece, Paragraph) for piece in rest)
        is_one = any(pointer.is_back for pointer in section.pointers)
        if is_one or (has_some and is_plain and section not in others):
            found.add(section)
        (holders if section in found else others).update(section.parents)
    return found | {section for section in sections if found & set(section.parents)}


def _whole(section: _Section, solutions: bool, hidden: set[Span]) -> Iterator[Piece]:
    if card := section.card:
        yield Gallery((replace(card, after=tuple(b for b in card.after if b.span not in hidden)),))
    for piece in section.pieces:
        is_answer = isinstance(piece, Answers) or (isinstance(piece, Figure) and piece.is_answer)
        is_hidden = (is_answer and not solutions) or getattr(piece, "span", None) in hidden
        if not is_hidden and not isinstance(piece, TableOfContents | IndexList):
            yield piece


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
