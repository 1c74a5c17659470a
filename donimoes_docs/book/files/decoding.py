"""A file's bytes to text, however an editor saved it."""

import codecs
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from donimoes_docs.diagnostics import Diagnostic, FileError, Span, cause_of

MOST_BYTES = 20_000_000
# Markdown takes up to 250 bytes of memory for a line, however short.
MOST_LINES = 1_000_000

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Composing takes quadratic time on a pile of accents, so it is done some lines at a time.
_STRETCH = re.compile(r"(?s:.{1,500}).{0,1500}[\u0300-\u036f\u3099\u309a]{0,30}")
_SAVE_AS_UTF8 = "save the file as UTF-8"


class Decoded(NamedTuple):
    """`mark + text.encode(encoding)` gives the file's bytes back exactly."""

    text: str
    encoding: str
    mark: bytes

    @property
    def clean(self) -> str:
        """With `\\n` line ends and composed accents. Line numbers stay as they were."""
        text = (
            self.text.replace("\r\n", "\n")
            .replace("\r", "\n")
            .lstrip("\ufeff")
            .removesuffix("\x1a")
        )
        return _STRETCH.sub(lambda match: unicodedata.normalize("NFC", match[0]), text)


def read_bytes(path: Path, name: str) -> bytes:
    """`name` is what a diagnostic calls the file."""
    try:
        if path.exists() and not path.is_file():
            raise FileError(Diagnostic("unreadable-file", "this is not a file", Span(name)))
        refuse_if_too_large(path.stat().st_size, name)
        return path.read_bytes()
    except (OSError, ValueError) as error:
        message = f"cannot read the file: {cause_of(error)}"
        raise FileError(Diagnostic("unreadable-file", message, Span(name))) from None


def read_text(path: Path, name: str) -> str:
    return decode(read_bytes(path, name), name).clean


def refuse_if_too_large(size: int, name: str) -> None:
    if size > MOST_BYTES:
        message = f"the file holds {size:,} bytes, and the limit is {MOST_BYTES // 10**6} MB a file"
        raise FileError(Diagnostic("too-large", message, Span(name)))


def decode(data: bytes, name: str) -> Decoded:
    mark, encoding = next((pair for pair in _MARKS if data.startswith(pair[0])), (b"", ""))
    body = data[len(mark) :]
    encoding = encoding or _unmarked_utf16(body) or "utf-8"
    try:
        text = body.decode(encoding)
    except UnicodeDecodeError as error:
        text = _as_windows_1252(body, name, error, is_marked=bool(mark) or encoding != "utf-8")
        encoding = "cp1252"
    if "\0" in text:
        line = _line_after(text[: text.index("\0")])
        message = "this is not a text file: it holds zero bytes"
        raise FileError(Diagnostic("bad-encoding", message, Span(name, line), (_SAVE_AS_UTF8,)))
    if (lines := _line_after(text) - 1) > MOST_LINES:
        message = f"the file holds {lines:,} lines, and the limit is {MOST_LINES:,} lines a file"
        raise FileError(Diagnostic("too-large", message, Span(name)))
    return Decoded(text, encoding, mark)


def _unmarked_utf16(body: bytes) -> str | None:
    """Spaces, digits and line ends put a zero in every other byte of UTF-16, in any language."""
    even, odd = body[0:4096:2].count(0), body[1:4096:2].count(0)
    if max(even, odd) * 20 <= min(len(body), 4096) or min(even, odd) * 10 > max(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _as_windows_1252(body: bytes, name: str, error: UnicodeDecodeError, is_marked: bool) -> str:
    """Western text has accents here and there. Another code page has whole words of them."""
    if is_marked:
        cause = f"the file starts as {error.encoding.upper()}, but this line is not"
    elif re.search(rb"[\xc2-\xc5][\x80-\xbf]|\xe2\x80[\x80-\xbf]", body) and _mixed(body):
        cause = "the file mixes UTF-8 with another encoding, which this line is in"
    elif re.search(rb"[\xc0-\xff]{4}", body) or re.search(rb"[\x81\x8d\x8f\x90\x9d]", body):
        cause = "the file is not UTF-8, UTF-16 or Windows-1252"
    else:
        return body.decode("cp1252")
    line = _line_after(body[: error.start].decode(error.encoding, "replace"))
    raise FileError(Diagnostic("bad-encoding", cause, Span(name, line), (_SAVE_AS_UTF8,)))


def _mixed(body: bytes) -> bool:
    """`É` before a closing quote is valid UTF-8 by chance, but a lower-case accent is not."""
    return bool(re.search("[à-öø-ž–—‘’“”…]", body.decode("utf-8", "ignore")))


def _line_after(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n") + 1
