"""Which boards share a tile size."""

from donimoes_docs.publish.edition import Edition
from donimoes_docs.publish.pieces import Gallery

Size = tuple[float, float]


def board_sizes(edition: Edition) -> dict[Gallery, list[Size]]:
    """For each gallery, the sizes of its puzzle's boards, problems and solutions alike.

    Puzzles that meet in one gallery share their sizes too. A scaled board has no say.
    """
    galleries = [p for page in edition.pages for p in page.pieces if isinstance(p, Gallery)]
    families: dict[Gallery | str, set[Gallery | str]] = {}
    for gallery in galleries:
        members: set[Gallery | str] = {gallery}
        members.update(card.family for card in gallery.cards)
        family = members.union(*(families.get(member, ()) for member in members))
        families |= dict.fromkeys(family, family)
    own = {gallery: _sizes(gallery) for gallery in galleries}
    return {
        gallery: sorted(
            {size for each in families[gallery] if isinstance(each, Gallery) for size in own[each]}
        )
        for gallery in galleries
    }


def _sizes(gallery: Gallery) -> set[Size]:
    panels = (panel for card in gallery.cards for panel in card.board.panels)
    return {(each.picture.width, each.picture.height) for each in panels if each.scale == 1}
