"""The images and other files that a book publishes beside its text."""

import re
import warnings
from base64 import b64decode
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote_to_bytes

from donimoes_docs.book.files.chapter_files import readable
from donimoes_docs.book.nodes import Asset
from donimoes_docs.book.text.decoding import read_bytes
from donimoes_docs.book.text.slugs import Slugs, file_slug

_RASTER = ("PNG", "JPEG", "GIF", "WEBP")
_MOST_PIXELS = 50_000_000
_NOT_AN_IMAGE = "it is not a PNG, JPEG, GIF, WebP or SVG image"


class BadImage(Exception):
    """The message says what is wrong with the file."""


class Assets:
    """Each file is read once, however many links and images use it. An image loses its metadata."""

    def __init__(self) -> None:
        self._found: dict[tuple[Path | bytes, bool], Asset] = {}
        self._names = Slugs.for_pages()

    @property
    def all(self) -> tuple[Asset, ...]:
        return tuple(self._found.values())

    def add(self, path: Path, is_image: bool, as_text: bool = False) -> Asset:
        """Raises FileError if it cannot be read, and BadImage if it should be an image."""
        is_image = is_image or suffix_of(path) == "svg"
        key = path.resolve(), is_image
        if key not in self._found:
            data = read_bytes(path, readable(str(path)))
            kind, size = _identify(data) if is_image else ("", None)
            suffix = kind.replace("jpeg", "jpg") or suffix_of(path)
            stem = file_slug(readable(path.stem), "file")
            # Some hosts would still run `page.php.txt`.
            stem, suffix = (f"{stem}-{suffix}", "txt") if as_text else (stem, suffix)
            name = self._names.take(stem)
            self._found[key] = _asset(f"{name}.{suffix}", data, kind, size)
        return self._found[key]

    def add_embedded(self, address: str) -> Asset:
        """The image in a `data:` address. Raises BadImage."""
        head, _, body = address.partition(",")
        data = unquote_to_bytes(body.encode(errors="replace"))
        try:
            data = b64decode(data + b"==") if head.lower().endswith(";base64") else data
        except ValueError:
            raise BadImage("it is damaged or cut short") from None
        if (data, True) not in self._found:
            try:
                kind, size = _identify(data)
                name = f"{self._names.take('image')}.{kind.replace('jpeg', 'jpg')}"
                self._found[data, True] = _asset(name, data, kind, size)
            except ModuleNotFoundError:  # The studio that runs in a browser has no Pillow.
                raise BadImage("only `donimoes studio` on your own computer can show it") from None
        return self._found[data, True]


def _asset(name: str, data: bytes, kind: str, size: tuple[int, int] | None) -> Asset:
    from donimoes_docs.book.files.image_metadata import without_metadata

    try:
        return Asset(name, without_metadata(data, is_svg=kind == "svg"), kind, size)
    except ValueError as error:
        raise BadImage(f"it is damaged ({error})") from None


def suffix_of(path: Path) -> str:
    """The suffix that a file is published with, which tells a browser what it is."""
    return file_slug(readable(path.suffix), "dat")


def _identify(data: bytes) -> tuple[str, tuple[int, int] | None]:
    """What the bytes are, whatever the file's name says. The whole image must decode."""
    if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        _check_svg(data)
        return "svg", None

    from PIL import Image, UnidentifiedImageError

    limit = f"the limit is {_MOST_PIXELS // 10**6} million pixels"
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=_RASTER)
            if image.width * image.height > _MOST_PIXELS:
                raise BadImage(f"it is {image.width:,} × {image.height:,}, and {limit}")
            image.load()
    except UnidentifiedImageError:
        raise BadImage(_NOT_AN_IMAGE) from None
    except Image.DecompressionBombError:
        raise BadImage(f"it is too large: {limit}") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise BadImage("it is damaged or cut short") from None
    # A phone's photograph with a second frame is a JPEG to everything but Pillow.
    return str(image.format).lower().replace("mpo", "jpeg"), image.size


def _check_svg(data: bytes) -> None:
    """The site serves the file as it is, so it may not run anything or fetch anything."""
    from xml.etree import ElementTree

    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise BadImage(f"{_NOT_AN_IMAGE} ({error})") from None
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise BadImage(f"{_NOT_AN_IMAGE} (an SVG starts with `<svg xmlns=…>`)")
    for element in root.iter():
        tag = element.tag.rpartition("}")[2]
        for key, value in [("", ""), *element.attrib.items()]:
            name = key.rpartition("}")[2].lower()
            runs = name.startswith("on") or "javascript:" in re.sub(r"\s", "", value.lower())
            if runs or tag in ("script", "iframe", "embed", "object"):
                raise BadImage("it holds a script")
            if name in ("href", "src") and tag != "a" and not value.startswith(("#", "data:")):
                raise BadImage(f"it loads another file, `{value[:60]}`: embed that instead")
