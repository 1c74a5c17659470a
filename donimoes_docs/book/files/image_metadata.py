"""Take out of an image what it says of its maker: the camera, the place, an editor's notes.

The picture's own bytes are copied, and never decoded, so it loses nothing. An imaging library
would compress it again. What a viewer needs stays: the colour profile, and which way is up.
"""

import re
import struct
import warnings
from base64 import b64decode, b64encode
from collections.abc import Iterator
from typing import TYPE_CHECKING
from zlib import crc32

from donimoes_docs.book.files.tiff_tags import wipe_tags

if TYPE_CHECKING:
    from xml.dom.minidom import Element

IMAGE_SUFFIXES = (
    ".jpg", ".jpeg", ".png", ".gif", ".webp", ".svg", ".heic", ".heif", ".avif", ".tif", ".tiff",
)  # fmt: skip

_ORIENTATION = 0x0112
_EXIF = b"Exif\0\0"

_JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_JFIF, _APP1, _ICC, _ADOBE, _SCAN, _END = 0xE0, 0xE1, 0xE2, 0xEE, 0xDA, 0xD9
_PNG_CHUNKS = {
    b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"bKGD", b"pHYs", b"sBIT",  # the picture
    b"iCCP", b"sRGB", b"gAMA", b"cHRM", b"cICP", b"mDCV", b"cLLI",  # its colours
    b"acTL", b"fcTL", b"fdAT",  # its animation
}  # fmt: skip
_WEBP_CHUNKS = {b"VP8X", b"VP8 ", b"VP8L", b"ALPH", b"ICCP", b"ANIM", b"ANMF"}
_WEBP_HAS_EXIF, _WEBP_HAS_XMP = 0x08, 0x04
# A frame's timing, text that is drawn, how often to loop, and the colour profile.
_GIF_EXTENSIONS = (b"\xf9", b"\x01", b"\xff\x0bNETSCAPE", b"\xff\x0bANIMEXTS", b"\xff\x0bICCRGBG1")
_TIFF = b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"
_HEIF_BRANDS = b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1", b"avif", b"avis"
# An Exif item starts with the distance to its TIFF header.
_HEIF_EXIF = re.compile(rb"(?:Exif\0\0|\0{4})(?=II\*\0|MM\0\*)")
_XMP = re.compile(rb"(?s)<rdf:RDF\b.*?(?:</rdf:RDF>|\Z)")
_SVG_NAMESPACES = {
    None,
    "http://www.w3.org/2000/svg",
    "http://www.w3.org/1999/xlink",
    "http://www.w3.org/1999/xhtml",
    "http://www.w3.org/1998/Math/MathML",
    "http://www.w3.org/XML/1998/namespace",
}
_EMBEDDED = re.compile(r"""(data:image/[\w.+-]+;base64,)([\w+/=\s]++)(?=["')]|$)""")


def without_metadata(data: bytes, is_svg: bool = False) -> bytes:
    """Any other kind of file stays as it is. Raises ValueError for a damaged SVG."""
    if data.startswith(b"\xff\xd8\xff"):
        return b"".join(_jpeg(data))
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return b"".join(_png(data))
    if data.startswith((b"GIF87a", b"GIF89a")):
        return b"".join(_gif(data))
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return _webp(data)
    if data.startswith(_TIFF):
        wipe_tags(wiped := bytearray(data))
        return bytes(wiped)
    if data[4:8] == b"ftyp" and data[8:12] in _HEIF_BRANDS:
        return _heif(data)
    return _svg(data) if is_svg else data


def _heif(data: bytes) -> bytes:
    """A HEIC or an AVIF. Its items are found by their offsets, so each keeps its length."""
    wiped = bytearray(_XMP.sub(lambda xmp: b" " * len(xmp[0]), data))
    for exif in _HEIF_EXIF.finditer(data):
        wipe_tags(wiped, exif.end())
    return bytes(wiped)


def _orientation_alone(exif: bytes) -> bytes:
    """An Exif block that says only how the picture is turned, or nothing if it is not."""
    from PIL import Image

    old, new = Image.Exif(), Image.Exif()
    try:
        with warnings.catch_warnings(action="ignore"):
            old.load(exif)
            turn = old.get(_ORIENTATION, 1)
    except (SyntaxError, ValueError, OSError, struct.error):
        return b""
    if turn not in range(2, 9):
        return b""
    new[_ORIENTATION] = int(turn)
    return new.tobytes().removeprefix(_EXIF)


def _jpeg(data: bytes) -> Iterator[bytes]:
    """A phone puts more pictures, or a film, after the end of the first. Those go too."""

    def segment(kind: int, body: bytes) -> bytes:
        return bytes([0xFF, kind]) + (len(body) + 2).to_bytes(2) + body

    yield data[:2]
    end, kind = 2, 0
    while marker := _JPEG_MARKER.search(data, end):
        if kind == _SCAN:
            yield data[end : marker.start()]
        if (kind := marker[0][1]) == _END:
            break
        end = marker.end() + int.from_bytes(data[marker.end() : marker.end() + 2])
        body = data[marker.end() + 2 : end]
        if kind == _JFIF and body.startswith(b"JFIF\0"):
            yield segment(kind, body[:12] + b"\0\0")  # with no thumbnail
        elif kind == _APP1 and body.startswith(_EXIF) and (turn := _orientation_alone(body)):
            yield segment(kind, _EXIF + turn)
        elif kind < _JFIF or (kind, body[:5]) in ((_ICC, b"ICC_P"), (_ADOBE, b"Adobe")):
            yield segment(kind, body)
    if kind == _SCAN:
        yield data[end:]
    yield bytes([0xFF, _END])


def _png(data: bytes) -> Iterator[bytes]:
    yield data[:8]
    start, kind = 8, b""
    while start < len(data) and kind != b"IEND":
        end = start + 12 + int.from_bytes(data[start : start + 4])
        kind = data[start + 4 : start + 8]
        if kind in _PNG_CHUNKS:
            yield data[start:end]
        elif kind == b"eXIf" and (turn := _orientation_alone(data[start + 8 : end - 4])):
            yield len(turn).to_bytes(4) + kind + turn + crc32(kind + turn).to_bytes(4)
        start = end


def _webp(data: bytes) -> bytes:
    chunks, start = [], 12
    while start < min(len(data), 8 + int.from_bytes(data[4:8], "little")):
        kind, size = data[start : start + 4], int.from_bytes(data[start + 4 : start + 8], "little")
        body = data[start + 8 : start + 8 + size]
        if kind in _WEBP_CHUNKS or (kind == b"EXIF" and (body := _orientation_alone(body))):
            chunks.append((kind, body))
        start += 8 + size + size % 2
    has_exif = any(kind == b"EXIF" for kind, _ in chunks)
    parts = [b"WEBP"]
    for kind, body in chunks:
        if kind == b"VP8X" and body:
            flags = body[0] & ~(_WEBP_HAS_EXIF | _WEBP_HAS_XMP) | (_WEBP_HAS_EXIF * has_exif)
            body = bytes([flags]) + body[1:]
        parts += kind, len(body).to_bytes(4, "little"), body, b"\0" * (len(body) % 2)
    return b"RIFF" + sum(map(len, parts)).to_bytes(4, "little") + b"".join(parts)


def _gif(data: bytes) -> Iterator[bytes]:
    def palette_size(flags_at: int) -> int:
        flags = int.from_bytes(data[flags_at : flags_at + 1])
        return 3 * 2 ** ((flags & 7) + 1) if flags & 0x80 else 0

    start = 13 + palette_size(10)
    yield data[:start]
    while start < len(data) and (kind := data[start : start + 1]) != b";":
        if kind not in (b",", b"!"):  # Viewers pass over a stray byte.
            start += 1
            continue
        is_frame = kind == b","
        end = start + 11 + palette_size(start + 9) if is_frame else start + 2
        while end < len(data) and data[end]:
            end += 1 + data[end]
        if is_frame or data.startswith(_GIF_EXTENSIONS, start + 1):
            yield data[start : end + 1]
        start = end + 1
    yield b";"


def _svg(data: bytes) -> bytes:
    from xml.dom import minidom
    from xml.parsers.expat import ExpatError

    try:
        root = minidom.parseString(data).documentElement
        assert root, "the parser refuses a document with no element"
        if root.hasAttribute("content"):  # where draw.io keeps the drawing's whole source
            root.removeAttribute("content")
        _clean(root)
        return root.toxml().encode()
    except (ExpatError, LookupError, RecursionError) as error:
        raise ValueError(str(error)) from None


def _clean(element: "Element") -> None:
    """An editor keeps its notes in comments, in `<metadata>`, and under a namespace of its own."""
    from xml.dom import XMLNS_NAMESPACE
    from xml.dom.minidom import Element, Text

    for each in list(element.attributes.values()):
        namespace = each.value if each.namespaceURI == XMLNS_NAMESPACE else each.namespaceURI
        if (namespace or None) not in _SVG_NAMESPACES:
            element.removeAttribute(each.name)
        elif ";base64," in each.value:
            each.value = _EMBEDDED.sub(_cleaned_address, each.value)
    kept: list[Element | Text] = []
    for child in element.childNodes:
        if isinstance(child, Element):
            if child.namespaceURI in _SVG_NAMESPACES and child.localName != "metadata":
                _clean(child)
                kept.append(child)
        elif isinstance(child, Text):
            child.data = _EMBEDDED.sub(_cleaned_address, child.data)
            kept.append(child)
    element.childNodes[:] = kept


def _cleaned_address(match: re.Match[str]) -> str:
    """That of a photograph, say, which has been placed in a drawing."""
    data = without_metadata(b64decode(match[2] + "=="), is_svg="svg" in match[1])
    return match[1] + b64encode(data).decode()
