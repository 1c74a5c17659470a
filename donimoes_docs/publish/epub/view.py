"""The files that a page of an e-book needs, and their addresses."""

import re
from collections.abc import Mapping
from hashlib import sha256
from urllib.parse import quote, unquote, urlsplit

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
from donimoes_docs.publish.epub.images import EbookImage
from donimoes_docs.publish.site.view import Files, View

# In cells: the white that shows round a picture on a dark page.
_BORDER = 0.12
# A PNG has twice the pixels that it is shown with, as most screens do.
_PNG_SCALE = 2
_HOST = re.compile(r"[a-z0-9_-]{1,63}(?:\.[a-z0-9_-]{1,63})*\.?")


class EbookView(View):
    """`names` has the file of each page, by its slug. Our pictures go to `svgs`, by file name."""

    def __init__(
        self,
        edition: Edition,
        slug: str,
        files: Files,
        svgs: dict[str, str],
        names: Mapping[str, str],
        images: Mapping[Asset, EbookImage],
    ) -> None:
        super().__init__(edition, slug, files)
        self._svgs, self._names, self._images = svgs, names, images

    def href(self, target: Anchor | Asset | str) -> str:
        """Empty where a link can lead nowhere. A file to download is only on the site."""
        if isinstance(target, Anchor):
            return f"{self._names[target.page]}#{quote(target.id)}"
        if isinstance(target, str):
            return _outside(f"https:{target}" if target.startswith("//") else target)
        site = self._edition.settings.site_url.rstrip("/")
        return site and _outside(f"{site}/files/{quote(target.name)}{target.fragment}")

    def source(self, image: Asset) -> str:
        kind, data, _ = self._images[image]
        return self._file(f"images/{sha256(data).hexdigest()[:16]}.{kind}", lambda: data)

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
    """An address as strict as EPUB wants, where a browser forgives. Empty if it leads nowhere."""
    before, mark, fragment = re.sub("%(?![0-9A-Fa-f]{2})", "%25", address).partition("#")
    try:
        parts = urlsplit(before)
        host = unquote(parts.hostname or "").encode("idna").decode()
        encoded = (label[4:] for label in host.split(".") if label.startswith("xn--"))
        is_legible = all(each.encode().decode("punycode").isprintable() for each in encoded)
        port = "" if parts.port is None else f":{parts.port}"
    except ValueError:
        return ""
    if parts.scheme in ("http", "https", "ftp") or parts.netloc:
        if not (is_legible and _HOST.fullmatch(host)):
            return ""
        user, at, _ = parts.netloc.rpartition("@")
        parts = parts._replace(netloc=f"{quote(user, '%:')}{at}{host}{port}")
    kept = "%/:?@!$&'()*+,;="
    whole = quote(parts.geturl(), kept) + mark + quote(fragment, kept)
    return whole if parts.scheme and (parts.netloc or parts.path or parts.query) else ""


def _mounted(picture: Picture) -> Picture:
    width, height = picture.width + 2 * _BORDER, picture.height + 2 * _BORDER

    def paint(canvas: Canvas) -> None:
        canvas.rect(0, 0, width, height, fill="paper")
        with canvas.group(_BORDER, _BORDER):
            picture.paint(canvas)

    return Picture(width, height, picture.alt, paint)
