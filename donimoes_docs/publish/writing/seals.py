"""A file that stands alone carries a digest of itself, which shows that nobody has changed it."""

import re
from hashlib import sha256
from zlib import crc32

_SVG_END = b"</svg>\n"
_PNG_END = b"\0\0\0\0IEND\xaeB`\x82"
_EPS_END = b"%%EOF\n"
_NO_ZIP_COMMENT = b"\0\0"
# What each kind of file ends with until it is sealed.
_ENDINGS = {
    ".svg": _SVG_END,
    ".png": _PNG_END,
    ".epub": _NO_ZIP_COMMENT,
    ".md": b"",
    ".gif": b";",
    ".eps": _EPS_END,
}


def digest(data: bytes) -> str:
    """Line ends do not count, since git may change those by itself."""
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:32]


def sealed(data: bytes, kind: str) -> bytes:
    """`kind` is the usual suffix of such a file."""
    if kind == ".pdf":
        return _sealed_pdf(data)
    body = data.removesuffix(_ENDINGS[kind])
    return body + _sealed_ending(body, kind)


def is_sealed(data: bytes, kind: str) -> bool:
    if kind == ".pdf":
        return data == _sealed_pdf(re.sub(rb"% Written by donimoes \w+\n", b"", data))
    if kind in (".svg", ".md", ".eps"):
        data = data.replace(b"\r\n", b"\n")
    body = data[: -len(_sealed_ending(b"", kind))]
    return data.endswith(_sealed_ending(body, kind))


def _seal(body: bytes) -> bytes:
    return f"Written by donimoes {digest(body)}".encode()


def _sealed_pdf(data: bytes) -> bytes:
    """A reader starts from the last lines, so the comment goes just before those."""
    body, *ending = data.rpartition(b"startxref")
    return b"".join([body, b"% ", _seal(data), b"\n", *ending])


def _sealed_ending(body: bytes, kind: str) -> bytes:
    """With the seal as a comment, in whatever form that kind of file has for one."""
    seal = _seal(body)
    if kind == ".gif":
        return b"!\xfe" + len(seal).to_bytes(1) + seal + b"\0;"
    if kind == ".eps":
        return b"% " + seal + b"\n" + _EPS_END
    if kind == ".png":
        text = b"Comment\0" + seal
        chunk = b"tEXt" + text
        return len(text).to_bytes(4) + chunk + crc32(chunk).to_bytes(4) + _PNG_END
    if kind == ".epub":
        return len(seal).to_bytes(2, "little") + seal
    comment = b"<!-- " + seal + b" -->"
    return comment + _SVG_END if kind == ".svg" else b"\n" + comment + b"\n"
