"""Which boards share a tile size."""

from donimoes_docs.book.nodes import Heading
from donimoes_docs.publish.edition import Edition
from donimoes_docs.publish.pieces import Card, Gallery

Size = tuple[float, float]


def board_sizes(edition: Edition) -> dict[Gallery, list[Size]]:
    """For each gallery, the sizes of its puzzle's boards, problems and solutions alike.

    Puzzles that meet in one gallery share their sizes too. A scaled board has no say.
    """
    galleries = [p for page in edition.pages for p in page.pieces if isinstance(p, Gallery)]
    puzzles = {each.heading: each.puzzle or each.group for each in edition.report.book.problems}
    families: dict[Gallery | str, set[Gallery | str]] = {}
    for gallery in galleries:
        members: set[Gallery | str] = {gallery}
        members.update(puzzles.get(_problem(card), "") for card in gallery.cards)
        family = members.union(*(families.get(member, ()) for member in members))
        families |= dict.fromkeys(family, family)
    own = {gallery: _sizes(gallery, edition) for gallery in galleries}
    return {
        gallery: sorted(
            {size for each in families[gallery] if isinstance(each, Gallery) for size in own[each]}
        )
        for gallery in galleries
    }


def _problem(card: Card) -> Heading:
    """The heading of the problem that a card poses or answers."""
    problems = (pointer.key.problem for pointer in card.pointers)
    return next((problem.heading for problem in problems if problem), card.heading)


def _sizes(gallery: Gallery, edition: Edition) -> set[Size]:
    pictures = (edition.picture(card.board) for card in gallery.cards if card.board.scale == 1)
    return {(picture.width, picture.height) for picture in pictures}
