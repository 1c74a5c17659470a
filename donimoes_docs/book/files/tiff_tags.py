"""Wipe the tags of a TIFF, or of the Exif block in a HEIC or an AVIF, where they stand.

These files are full of offsets, so nothing may move. What is private is overwritten with zeros.
"""

import struct
from contextlib import suppress

# The bytes in one value of each type.
_SIZES = {1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 6: 1, 7: 1, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 13: 4}
_TEXT = 2
_ENTRY = 12
# Up to this one, a tag that is not text says how to draw the picture.
_LAST_OF_PICTURE = 532
_COLOUR_PROFILE, _EXIF, _GPS, _INTEROPERABILITY = 34675, 34665, 34853, 40965
_SUB_IMAGES, _DNG_VERSION = 330, 50706


def wipe_tags(data: bytearray, start: int = 0) -> None:
    """`start` is where the TIFF's header is. A camera's raw file loses only its position."""
    tiff = memoryview(data)[start:]
    order = "<" if tiff[:2] == b"II" else ">"
    is_raw = tiff[8:10] == b"CR"
    seen = {0}

    def wipe(at: int, size: int) -> None:
        tiff[at : at + size] = bytes(len(tiff[at : at + size]))

    def wipe_directory(at: int, is_picture: bool) -> int:
        """Returns where the next one is."""
        nonlocal is_raw
        seen.add(at)
        (count,) = struct.unpack_from(f"{order}H", tiff, at)
        end = at + 2 + count * _ENTRY
        entries = [*struct.iter_unpack(f"{order}HHII", tiff[at + 2 : end])]
        if any(kind not in _SIZES for _, kind, _, _ in entries):
            return 0  # An editor has left an offset that now leads into the pixels.
        is_raw |= any(tag in (_SUB_IMAGES, _DNG_VERSION) for tag, *_ in entries)
        kept = []
        for entry in entries:
            tag, kind, length, value = entry
            is_drawn = (tag <= _LAST_OF_PICTURE and kind != _TEXT) or tag == _COLOUR_PROFILE
            if is_picture and (is_drawn or (is_raw and tag != _GPS)):
                kept.append(struct.pack(f"{order}HHII", *entry))
            elif tag in (_EXIF, _GPS, _INTEROPERABILITY) and value not in seen:
                with suppress(struct.error, RecursionError):
                    wipe_directory(value, is_picture=False)
            elif (size := length * _SIZES.get(kind, 0)) > 4:  # A shorter one is in its entry.
                wipe(value, size)
        following: int = struct.unpack_from(f"{order}I", tiff, end)[0]
        wipe(at, end + 4 - at)
        layout = f"{order}H{len(kept) * _ENTRY}sI"
        struct.pack_into(layout, tiff, at, len(kept), b"".join(kept), following)
        return following

    with suppress(struct.error):  # What is cut short has no more tags to read.
        (at,) = struct.unpack_from(f"{order}I", tiff, 4)
        while at not in seen:
            at = wipe_directory(at, is_picture=True)
