"""What stands for a chapter elsewhere: on its card in the contents, and on a shared link's."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import takewhile
from typing import NamedTuple
from urllib.parse import quote

from donimoes_docs.book.nodes import Anchor, Asset, Callout, Footnote, Heading, Image, Node, walk
from donimoes_docs.diagram.drawing.canvas import CELL_PIXELS, Canvas
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import Figure, Page
from donimoes_docs.publish.pictures.png import svg_to_png
from donimoes_docs.publish.site.player_counts import players_of
from donimoes_docs.publish.site.view import Files

# The least that every network shows as a large card. In pixels.
_SHARED = 600, 315
_SHARED_MARGIN = 30
# In cells. A picture of about this size says most, and is still clear on a card.
_IDEAL = 7, 4
_TILE = Picture(2, 1, "", lambda canvas: canvas.tile(0, 0, 6, 3))


class Preview(NamedTuple):
    """A diagram of the section, or else an image of the author's, and who can play."""

    diagram: str | None
    image: Asset | None
    players: tuple[int, ...]


class Shared(NamedTuple):
    address: str
    alt: str
    width: int
    height: int


class _PageCards(NamedTuple):
    shown: list[Node]
    cards: dict[Anchor, Preview]
    names: dict[Picture, str]


class Previews:
    """A page is looked through only when it is asked about."""

    def __init__(self, edition: Edition, files: Files) -> None:
        self._edition, self._files = edition, files
        self._numbers = {page.slug: number for number, page in enumerate(edition.titles)}
        self._lines = defaultdict[str, list[tuple[int, Heading]]](list)
        for number, (heading, _) in enumerate(edition.contents, 1):
            self._lines[heading.anchor.page].append((number, heading))
        self._pages: dict[str, _PageCards] = {}

    @cached_property
    def cards(self) -> dict[Anchor, Preview]:
        return {a: card for slug in self._lines for a, card in self._page(slug).cards.items()}

    @cached_property
    def names(self) -> dict[Picture, str]:
        return {p: name for slug in self._lines for p, name in self.names_on(slug).items()}

    def names_on(self, slug: str) -> dict[Picture, str]:
        """The one file of each diagram that is both on a card and on that page."""
        return self._page(slug).names

    def _page(self, slug: str) -> _PageCards:
        if slug not in self._pages:
            shown = _in_sight(self._edition.unspoilt_page(self._numbers[slug]))
            self._pages[slug] = self._cards_of(shown, self._lines.get(slug, []))
        return self._pages[slug]

    def _cards_of(self, shown: list[Node], lines: list[tuple[int, Heading]]) -> _PageCards:
        found, words = _PageCards(shown, {}, {}), self._edition.words
        for number, heading in lines:
            section = [*_section(shown, heading)]
            picture, name = _lead(section), None
            if isinstance(picture, Picture):
                name = found.names.setdefault(picture, f"diagrams/card.{number}.svg")
            image = picture.asset if isinstance(picture, Image) else None
            inner = (each for each in section if isinstance(each, Heading))
            players = players_of(heading, words) or tuple(
                sorted({count for each in inner for count in players_of(each, words)})
            )
            found.cards[heading.anchor] = Preview(name, image, players)
        return found

    @property
    def counts(self) -> list[int]:
        """The numbers of players to choose from, if a choice makes any difference."""
        kinds = {card.players for card in self.cards.values() if card.players}
        return sorted(set().union(*kinds)) if len(kinds) > 1 else []

    def shared(self, page: Page) -> Shared:
        """A PNG, since no network shows an SVG. It has no title: the card has that as text."""
        own = _lead([*_section(self._page(page.slug).shown, page.heading)])
        picture = own if isinstance(own, Picture) else next(iter(self.names), _TILE)
        name = f"previews/{page.slug}.png"
        self._files[name] = partial(self._png, picture)
        address = f"{self._edition.settings.site_url.rstrip('/')}/{quote(name)}"
        return Shared(address, picture.alt, *_SHARED)

    def _png(self, picture: Picture) -> bytes:
        width, height, margin = (n / CELL_PIXELS for n in (*_SHARED, _SHARED_MARGIN))
        scale = min((width - 2 * margin) / picture.width, (height - 2 * margin) / picture.height)
        left, top = (width - scale * picture.width) / 2, (height - scale * picture.height) / 2

        def paint(canvas: Canvas) -> None:
            with canvas.group(left, top, scale=scale):
                picture.paint(canvas)

        mounted = Picture(width, height, picture.alt, paint)
        return svg_to_png(self._edition.svg(mounted, follow_dark_mode=False))


def _in_sight(page: Page) -> list[Node]:
    """Its nodes, less whatever a reader must open to see."""
    found = [*walk([page.heading, *page.pieces], stop_at=Figure | Footnote)]
    shut = (each.blocks for each in found if isinstance(each, Callout) and each.fold == "shut")
    hidden = {id(node) for blocks in shut for node in walk(blocks)}
    return [node for node in found if id(node) not in hidden]


def _section(page: list[Node], heading: Heading) -> Iterator[Node]:
    nodes = iter(page)
    for node in nodes:
        if isinstance(node, Heading) and node.anchor == heading.anchor:
            break
    return takewhile(lambda n: not isinstance(n, Heading) or n.depth > heading.depth, nodes)


def _lead(nodes: list[Node]) -> Picture | Image | None:
    """A numbered figure comes last, since it needs the text that refers to it."""
    if panels := [each.panels[0] for each in nodes if isinstance(each, Figure) and each.panels]:
        return min(panels, key=lambda panel: (bool(panel.anchor), _misfit(panel.picture))).picture
    return next((n for n in nodes if isinstance(n, Image) and not n.is_in_line), None)


def _misfit(picture: Picture) -> float:
    ratios = picture.width / _IDEAL[0], picture.height / _IDEAL[1]
    return sum(max(ratio, 1 / max(ratio, 0.01)) for ratio in ratios)
