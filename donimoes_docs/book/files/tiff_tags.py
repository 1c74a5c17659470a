"""Wipe the tags of a TIFF, or of the Exif block in a HEIC or an AVIF, where they stand.

These files are full of offsets, so nothing may move. What is private is overwritten with zeros.
"""

import struct
from contextlib import suppress

# The bytes in one value of each type.
_SIZES = dict(enumerate([1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4], 1)) | {16: 8, 17: 8, 18: 8}
_TEXT = 2
# Up to this one, a tag that is not text says how to draw the picture.
_LAST_OF_PICTURE = 532
_COLOUR_PROFILE, _EXIF, _GPS, _INTEROPERABILITY = 34675, 34665, 34853, 40965
_SUB_IMAGES, _DNG_VERSION = 330, 50706
# A directory that is cut short, or that leads nowhere, has no more tags to read.
_DAMAGED = struct.error, OverflowError, RecursionError


def wipe_tags(data: bytearray, start: int = 0) -> None:
    """`start` is where the TIFF's header is. A camera's raw file loses only its position."""
    tiff = memoryview(data)[start:]
    order = "<" if data.startswith(b"II", start) else ">"
    is_big = b"+" in bytes(tiff[2:4])
    count, entry, offset = (
        struct.Struct(order + each)
        for each in (("Q", "HHQQ", "Q") if is_big else ("H", "HHII", "I"))
    )
    is_raw = data.startswith(b"CR", start + 8)
    seen = {0}

    def wipe(at: int, size: int) -> None:
        tiff[at : at + size] = bytes(len(tiff[at : at + size]))

    def wipe_directory(at: int, is_picture: bool) -> int:
        """Returns where the next one is."""
        nonlocal is_raw
        seen.add(at)
        end = at + count.size + count.unpack_from(tiff, at)[0] * entry.size
        entries = [*entry.iter_unpack(tiff[at + count.size : end])]
        if any(kind not in _SIZES for _, kind, _, _ in entries):
            return 0  # An editor has left an offset that now leads into the pixels.
        is_raw |= any(tag in (_SUB_IMAGES, _DNG_VERSION) for tag, *_ in entries)
        kept = []
        for tag, kind, length, value in entries:
            is_drawn = (tag <= _LAST_OF_PICTURE and kind != _TEXT) or tag == _COLOUR_PROFILE
            if is_picture and (is_drawn or (is_raw and tag != _GPS)):
                kept.append(entry.pack(tag, kind, length, value))
            elif tag in (_EXIF, _GPS, _INTEROPERABILITY) and value not in seen:
                with suppress(*_DAMAGED):
                    wipe_directory(value, is_picture=False)
            elif (size := length * _SIZES[kind]) > offset.size:  # A shorter one is in its entry.
                wipe(value, size)
        following: int = offset.unpack_from(tiff, end)[0]
        shorter = b"".join([count.pack(len(kept)), *kept, offset.pack(following)])
        wipe(at, end + offset.size - at)
        tiff[at : at + len(shorter)] = shorter
        return following

    with suppress(*_DAMAGED):
        (at,) = offset.unpack_from(tiff, offset.size)
        while at not in seen:
            at = wipe_directory(at, is_picture=True)
