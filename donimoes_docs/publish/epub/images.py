"""The author's images, in forms that every shop takes: PNG, GIF, and JPEG in RGB."""

from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import fromstring

from PIL import Image, ImageOps

from donimoes_docs.book import nodes
from donimoes_docs.book.nodes import Asset
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.pdf.references import TypstNames
from donimoes_docs.publish.pdf.svg_alone import SvgAlone
from donimoes_docs.publish.pdf.svg_warnings import unprintable_images
from donimoes_docs.publish.pdf.typst_project import TypstProject, typst_project
from donimoes_docs.publish.pictures.svg_pages import POINTS_IN_A_PIXEL

# An SVG's longer side, which then fills a reader's screen.
_PIXELS = 1600


class EbookImage(NamedTuple):
    """`width` is that in CSS pixels of the SVG that it was drawn from, if that has one."""

    kind: str
    data: bytes
    width: int | None = None


def ebook_images(edition: Edition, shown: Iterable[nodes.Image]) -> dict[Asset, EbookImage]:
    """Raises FileError, and adds lesser faults to the edition's."""
    spans = {image.asset: image.span for image in shown}
    made = {asset: raster_image(asset) for asset in spans if asset.kind != "svg"}
    if drawings := [asset for asset in spans if asset not in made]:
        edition.diagnostics += unprintable_images(edition.book, "the e-book")
        references = TypstNames(edition)
        with typst_project(references, None) as project:
            for asset in drawings:
                made[asset] = _drawn(project, asset, references.image(asset, spans[asset]))
    return made


def raster_image(asset: Asset) -> EbookImage:
    """Kindle takes no WebP and no CMYK."""
    image: Image.Image = Image.open(BytesIO(asset.data))
    if asset.kind != "webp" and image.mode != "CMYK":
        return EbookImage(asset.kind, asset.data)
    image, data = ImageOps.exif_transpose(image), BytesIO()
    if asset.kind == "webp":
        image.save(data, "PNG")
        return EbookImage("png", data.getvalue())
    image.convert("RGB").save(data, "JPEG", quality=95)
    return EbookImage("jpeg", data.getvalue())


def _drawn(project: TypstProject, asset: Asset, file: str) -> EbookImage:
    project.compiler.add({file: project.references.files[file]})
    alone = SvgAlone(project.compiler, file, _PIXELS)
    has_width = not fromstring(asset.data).get("width", "100%").endswith("%")
    width = max(1, round(alone.own_width() / POINTS_IN_A_PIXEL)) if has_width else None
    return EbookImage("png", alone.png(), width)
