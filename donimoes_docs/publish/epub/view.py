"""The files that a page of an e-book needs, and their addresses."""

from collections.abc import Mapping
from hashlib import sha256
from urllib.parse import quote, urlsplit

from donimoes_docs.book.nodes import Anchor, Asset, InlineTile
from donimoes_docs.diagram.drawing.canvas import Canvas
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import (
    PlayableProblem,
    Player,
    RecordPlayer,
    tile_stem,
)
from donimoes_docs.publish.site.view import Files, View

# In cells: the white that shows round a picture on a dark page.
_BORDER = 0.12
# A PNG has twice the pixels that it is shown with, as most screens do.
_PNG_SCALE = 2


class EbookView(View):
    """`names` has the file of each page, by its slug. Our pictures go to `svgs`, by file name."""

    def __init__(
        self,
        edition: Edition,
        slug: str,
        files: Files,
        svgs: dict[str, str],
        names: Mapping[str, str],
    ) -> None:
        super().__init__(edition, slug, files)
        self._svgs = svgs
        self._names = names

    def href(self, target: Anchor | Asset | str) -> str:
        """Empty where a link can lead nowhere. A file to download is only on the site."""
        if isinstance(target, Anchor):
            return f"{self._names[target.page]}#{quote(target.id)}"
        if isinstance(target, str):
            return _outside(f"https:{target}" if target.startswith("//") else target)
        site = self._edition.settings.site_url.rstrip("/")
        return site and f"{site}/files/{quote(target.name)}{target.fragment}"

    def source(self, image: Asset) -> str:
        name = f"images/{sha256(image.data).hexdigest()[:16]}.{image.kind}"
        return self._file(name, lambda: image.data)

    def tile(self, tile: InlineTile) -> str:
        """It needs no ground, since it fills its picture."""
        svg = self._edition.tile_svg(tile, follow_dark_mode=False)
        return self._image(f"tiles/{tile_stem(tile)}", svg)

    def frames(self, player: Player | PlayableProblem | None) -> None:
        return None

    def record(self, player: RecordPlayer, comments: list[str]) -> None:
        return None

    def _drawn(self, picture: Picture, scale: float) -> str:
        """On a white ground of its own, since no image can be sure of the page's colour."""
        scale = _PNG_SCALE * scale if self._edition.options.images == "png" else 1
        svg = self._edition.svg(_mounted(picture), scale, follow_dark_mode=False)
        chapter = self._names[self._slug].partition(".")[0]
        return self._image(f"diagrams/{chapter}-{self._pictures}", svg)

    def _image(self, stem: str, svg: str) -> str:
        name = f"{stem}.{self._edition.options.images}"
        self._svgs[name] = svg
        return quote(name)


def _outside(address: str) -> str:
    try:
        parts = urlsplit(address)
    except ValueError:
        return ""
    is_whole = parts.hostname if parts.scheme.startswith("http") else parts.scheme
    return address if is_whole else ""


def _mounted(picture: Picture) -> Picture:
    width, height = picture.width + 2 * _BORDER, picture.height + 2 * _BORDER

    def paint(canvas: Canvas) -> None:
        canvas.rect(0, 0, width, height, fill="paper")
        with canvas.group(_BORDER, _BORDER):
            picture.paint(canvas)

    return Picture(width, height, picture.alt, paint)
