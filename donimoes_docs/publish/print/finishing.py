"""Typst's PDF as a press wants it: with boxes and plain inks, and nothing but what is printed."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

from PIL import Image, ImageCms
from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import (
    DecodedStreamObject,
    DictionaryObject,
    NameObject,
    NumberObject,
    RectangleObject,
)

from donimoes_docs.book.settings.lengths import Size
from donimoes_docs.publish.print.inks import Colour, in_inks, on_ground
from donimoes_docs.publish.print.pdf_operators import Mark, Plate, read_marks

_PAINTS = re.compile(r"\b(?:scn|SCN|gs|Do)\b")
_SPACES = {"L": "/DeviceGray", "RGB": "/DeviceRGB", "CMYK": "/DeviceCMYK"}


@dataclass
class Finished:
    """The rest is what could not be mended, by the number of the page."""

    pdf: bytes = b""
    smallest_type: dict[int, float] = field(default_factory=dict)
    with_effects: list[int] = field(default_factory=list)
    of_other_size: list[int] = field(default_factory=list)


def finish(
    pdf: bytes, plate: Plate, trim: Size, bleed: float, pages: int = 0, most_ppi: int | None = None
) -> Finished:
    """Blank pages are added to make up the number of `pages`."""
    writer, done = PdfWriter(), Finished()
    writer.pdf_header, writer.metadata = "%PDF-1.7", None
    whole = trim.width + 2 * bleed, trim.height + 2 * bleed
    images = _Images(writer, plate, most_ppi)
    for number, source in enumerate(PdfReader(BytesIO(pdf)).pages, 1):
        parts, resources = marks_on(source), _table(source, "/Resources")
        marks = [part for part in parts if isinstance(part, Mark)]
        if sizes := [mark.type_size for mark in marks if mark.type_size]:
            done.smallest_type[number] = min(sizes)
        is_unread = any(_PAINTS.search(part) for part in parts if isinstance(part, str))
        done.with_effects += [number] * (is_unread or has_effects(source))
        box = source.mediabox
        done.of_other_size += [number] * (
            abs(box.width - whole[0]) + abs(box.height - whole[1]) > 1
        )
        content = DecodedStreamObject()
        written = (part if isinstance(part, str) else plate.written(part) for part in parts)
        content.set_data("".join(written).encode("latin-1"))
        page = writer.add_blank_page(*whole)
        page[NameObject("/Contents")] = writer._add_object(content.flate_encode())
        shown = _table(resources, "/XObject")
        page[NameObject("/Resources")] = _dictionary(
            Font=_table(resources, "/Font").clone(writer),
            XObject=_dictionary(**dict(images.of(marks, shown))),
        )
    while len(writer.pages) < pages:
        writer.add_blank_page(*whole)
    for page in writer.pages:
        page.cropbox = page.bleedbox = page.mediabox
        page.trimbox = RectangleObject((bleed, bleed, bleed + trim.width, bleed + trim.height))
    writer.write(output := BytesIO())
    done.pdf = output.getvalue()
    return done


def marks_on(page: PageObject) -> list[Mark | str]:
    states = _table(_table(page, "/Resources"), "/ExtGState")
    opacities = {
        name: (float(states[name].get("/ca", 1)), float(states[name].get("/CA", 1)))
        for name in states
    }
    content = page.get_contents()
    return read_marks("" if content is None else content.get_data().decode("latin-1"), opacities)


def has_effects(page: PageObject) -> bool:
    """Whether it has a gradient, a pattern, a mask, a clear group or a font of pictures."""
    resources = _table(page, "/Resources")
    states, shown = _table(resources, "/ExtGState"), _table(resources, "/XObject")
    fonts = _table(resources, "/Font")
    return (
        any(_table(resources, kind) for kind in ("/Pattern", "/Shading"))
        or any({"/SMask", "/BM"} & states[name].keys() for name in states)
        or any(shown[name]["/Subtype"] != "/Image" for name in shown)
        or any(fonts[name]["/Subtype"] == "/Type3" for name in fonts)
    )


class _Images:
    """Converts each image once for each size that it is printed at."""

    def __init__(self, writer: PdfWriter, plate: Plate, most_ppi: int | None) -> None:
        self._writer, self._inks, self._most_ppi = writer, plate.inks, most_ppi
        self._made: dict[tuple[int, tuple[int, int], Colour], Any] = {}

    def of(self, marks: list[Mark], shown: Any) -> Iterator[tuple[str, Any]]:
        """Of two marks with one image, the larger comes last."""
        for mark in sorted((each for each in marks if each.image), key=lambda each: each.sides):
            source = shown[mark.image]
            if source["/Subtype"] != "/Image":
                continue
            size = source["/Width"], source["/Height"]
            if self._most_ppi:
                most = (max(1, int(side / 72 * self._most_ppi)) for side in mark.sides)
                size = min(size[0], next(most)), min(size[1], next(most))
            key = source.indirect_reference.idnum, size, mark.ground
            if key not in self._made:
                self._made[key] = self._writer._add_object(self._converted(source, *key[1:]))
            yield str(mark.image)[1:], self._made[key]

    def _converted(self, source: Any, size: tuple[int, int], ground: Colour) -> Any:
        image = in_inks(on_ground(_decoded(source), ground).resize(size), self._inks)
        stream = DecodedStreamObject()
        # JPEG's errors could add to a sum of inks that is already at the limit.
        is_photograph = source["/Filter"] == "/DCTDecode" and image.mode != "CMYK"
        if is_photograph:
            image.save(data := BytesIO(), "JPEG", quality=95, subsampling=0)
            stream[NameObject("/Filter")] = NameObject("/DCTDecode")
        stream.set_data(data.getvalue() if is_photograph else image.tobytes())
        made = stream if is_photograph else stream.flate_encode()
        numbers = {"Width": size[0], "Height": size[1], "BitsPerComponent": 8}
        made.update(
            _dictionary(
                Subtype=NameObject("/Image"),
                ColorSpace=NameObject(_SPACES[image.mode]),
                **{name: NumberObject(value) for name, value in numbers.items()},
            )
        )
        return made


def _decoded(source: Any) -> Image.Image:
    """Typst keeps a JPEG as it is, and gives any other image as samples with a mask."""
    if source["/Filter"] == "/DCTDecode":
        return _in_srgb(Image.open(BytesIO(source.get_data())), source["/ColorSpace"])
    size = source["/Width"], source["/Height"]
    # pypdf's own reading refuses a large stream. Of 16 bits, the first 8 will do.
    data = zlib.decompress(source._data)[:: source["/BitsPerComponent"] // 8]
    mode = {1: "L", 3: "RGB", 4: "CMYK"}[len(data) // (size[0] * size[1])]
    image = _in_srgb(Image.frombytes(mode, size, data), source["/ColorSpace"])
    if "/SMask" in source:
        image.putalpha(_decoded(source["/SMask"]))
    return image


def _in_srgb(image: Image.Image, space: Any) -> Image.Image:
    """An image with a profile of its own would change colour if that were only dropped."""
    if image.mode != "L" and isinstance(space, list) and space[0] == "/ICCBased":
        own, srgb = BytesIO(space[1].get_data()), ImageCms.createProfile("sRGB")
        with suppress(ImageCms.PyCMSError):
            if b"sRGB" not in own.getvalue().replace(b"\0", b""):
                return ImageCms.profileToProfile(image, own, srgb, outputMode="RGB") or image
    return image


def _table(holder: Any, key: str) -> Any:
    return holder[key] if key in holder else DictionaryObject()


def _dictionary(**entries: Any) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{name}"): value for name, value in entries.items()})
