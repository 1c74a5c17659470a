"""Which boards share a tile size, and how large it may be."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from donimoes_docs.book.nodes import Footnote, PageBreak, every
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import Gallery, Page, Panel

Size = tuple[float, float]
Purpose = Literal["play", "pencil", "answer", "badged answer"]


class BoardGrid(NamedTuple):
    """`sizes` are those of all the boards that share its tile size.

    Its boards are to copy with tiles and play, to solve with a pencil, or to look an answer up in.
    One that `may_grow` shares its size with no other, and nothing comes after it on its last page.
    """

    sizes: list[Size]
    purpose: Purpose
    may_grow: bool


def grids(edition: Edition, pages: Sequence[Page]) -> dict[Gallery, BoardGrid]:
    """A puzzle's problems have one size, and its pictured solutions another."""
    galleries = [p for page in pages for p in page.pieces if isinstance(p, Gallery)]
    answers = [each for each in galleries if all(_is_answer(each))]
    closing = {_closing(page) for page in pages}
    found = {}
    for each, kin in _kin(answers).items():
        has_badges = any(panel.picture.has_badges for panel in _panels(kin))
        found[each] = BoardGrid(_sizes(kin), "badged answer" if has_badges else "answer", False)
    for each, kin in _kin([each for each in galleries if each not in found]).items():
        entries = (edition.book.catalogue.entry(card.family) for one in kin for card in one.cards)
        is_pencil = all(entry.layout and not entry.single for entry in entries)
        may_grow = kin == {each} and each in closing
        found[each] = BoardGrid(_sizes(kin), "pencil" if is_pencil else "play", may_grow)
    return found


def _is_answer(gallery: Gallery) -> Iterable[bool]:
    return (any(pointer.is_back for pointer in card.pointers) for card in gallery.cards)


def _closing(page: Page) -> Gallery | None:
    """The one that ends it, unless a footnote near it makes the room on a page hard to foresee."""
    match [piece for piece in page.pieces if not isinstance(piece, PageBreak)]:
        case [*before, Gallery() as last] if not any(every(Footnote, [*before[-2:], last])):
            return last
    return None


def _kin(galleries: list[Gallery]) -> dict[Gallery, set[Gallery]]:
    """Those of the same puzzle. Puzzles that meet in one gallery count as one."""
    families: dict[Gallery | str, set[Gallery | str]] = {}
    for gallery in galleries:
        members: set[Gallery | str] = {gallery, *(card.family for card in gallery.cards)}
        family = members.union(*(families.get(member, ()) for member in members))
        families |= dict.fromkeys(family, family)
    return {one: {each for each in families[one] if isinstance(each, Gallery)} for one in galleries}


def _sizes(galleries: Iterable[Gallery]) -> list[Size]:
    """A scaled board has no say."""
    return sorted({(p.picture.width, p.picture.height) for p in _panels(galleries) if p.scale == 1})


def _panels(galleries: Iterable[Gallery]) -> Iterable[Panel]:
    return (panel for each in galleries for card in each.cards for panel in card.board.panels)
