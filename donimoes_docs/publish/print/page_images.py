"""The images of a finished PDF, made opaque and turned to a press's inks.

This is done after Typst, which takes CMYK only as a JPEG, and which places a theme's images too.
"""

import zlib
from contextlib import suppress
from io import BytesIO
from typing import Any

from pikepdf import Array, Name, Pdf
from PIL import Image, ImageCms

from donimoes_docs.publish.pictures.print_profile import Colour, Inks
from donimoes_docs.publish.print.inks import in_inks, on_ground

DEVICE_SPACES = {1: Name.DeviceGray, 3: Name.DeviceRGB, 4: Name.DeviceCMYK}


def converted(pdf: Pdf, source: Any, size: tuple[int, int], inks: Inks, ground: Colour) -> Any:
    """Where the image is wholly clear it is cut out, and where it is half clear `ground` shows."""
    own = _decoded(source)
    image = in_inks(on_ground(own, ground).resize(size), inks)
    # JPEG's errors could add to a sum of inks that is already at the limit.
    if source.Filter == Name.DCTDecode and image.mode != "CMYK":
        image.save(jpeg := BytesIO(), "JPEG", quality=95, subsampling=0)
        made = _stream(pdf, size, jpeg.getvalue(), Name.DCTDecode)
    else:
        made = _stream(pdf, size, zlib.compress(image.tobytes()), Name.FlateDecode)
    made.BitsPerComponent, made.ColorSpace = 8, DEVICE_SPACES[len(image.getbands())]
    if own.has_transparency_data:
        is_clear = own.getchannel("A").resize(size).point(lambda alpha: 0 if alpha else 255, "1")
        made.Mask = _stream(pdf, size, zlib.compress(is_clear.tobytes()), Name.FlateDecode)
        made.Mask.ImageMask = True
    return made


def _stream(pdf: Pdf, size: tuple[int, int], data: bytes, packing: Name) -> Any:
    return pdf.make_stream(data, Subtype=Name.Image, Width=size[0], Height=size[1], Filter=packing)


def _decoded(source: Any) -> Image.Image:
    """Typst keeps a JPEG as it is, and gives any other image as samples with a mask."""
    if source.Filter == Name.DCTDecode:
        return _in_srgb(Image.open(BytesIO(source.read_raw_bytes())), source.ColorSpace)
    size = source.Width, source.Height
    # Of 16 bits, the first 8 will do.
    data = source.read_bytes()[:: source.BitsPerComponent // 8]
    mode = {1: "L", 3: "RGB", 4: "CMYK"}[len(data) // (size[0] * size[1])]
    image = _in_srgb(Image.frombytes(mode, size, data), source.ColorSpace)
    if "/SMask" in source:
        image.putalpha(_decoded(source.SMask))
    return image


def _in_srgb(image: Image.Image, space: Any) -> Image.Image:
    """An image with a profile of its own would change colour if that were only dropped."""
    if image.mode != "L" and isinstance(space, Array) and space[0] == Name.ICCBased:
        own, srgb = BytesIO(space[1].read_bytes()), ImageCms.createProfile("sRGB")
        with suppress(ImageCms.PyCMSError):
            if b"sRGB" not in own.getvalue().replace(b"\0", b""):
                return ImageCms.profileToProfile(image, own, srgb, outputMode="RGB") or image
    return image
