"""A file's bytes to text: UTF-8, or UTF-16 with its mark. No other encoding is guessed at."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

import webencodings

from donimoes_docs.diagnostics import Diagnostic, FileError, Span, cause_of

MOST_BYTES = 20_000_000
# Markdown takes up to 250 bytes of memory for a line, however short.
MOST_LINES = 1_000_000
# After a fault with one of these codes, part of a book is unread.
UNREAD = "unreadable-file", "bad-encoding", "too-large", "too-deep"
LINE_END = re.compile(r"\r\n?|\n")

# Composing takes quadratic time on a pile of accents, so it is done some lines at a time.
_STRETCH = re.compile(r"(?s:.{1,500}).{0,1500}[\u0300-\u036f\u3099\u309a]{0,30}")
_WAYS_OUT = (
    "save the file as UTF-8, or run `donimoes recode SOURCE --from windows-1252` on your book",
    "that name is for Western languages: Polish and Czech take `windows-1250`, Russian "
    "`windows-1251`, Turkish `windows-1254` and Japanese `cp932`",
)


class Decoded(NamedTuple):
    """`text.encode(encoding)` gives the file's bytes back, less any byte order mark."""

    text: str
    encoding: str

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
    try:
        text, encoding = webencodings.decode(data, "utf-8", "strict")
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding)
        message = f"this line is not in {error.encoding.upper()}"
        raise _bad_encoding(message, name, before) from None
    if "\0" in text:
        message = "this line holds a zero character, so the file is not text in UTF-8"
        raise _bad_encoding(message, name, text.partition("\0")[0])
    if (lines := _line_after(text) - 1) > MOST_LINES:
        message = f"the file holds {lines:,} lines, and the limit is {MOST_LINES:,} lines a file"
        raise FileError(Diagnostic("too-large", message, Span(name)))
    return Decoded(text, encoding.codec_info.name)


def _bad_encoding(message: str, name: str, text_before: str) -> FileError:
    span = Span(name, _line_after(text_before))
    return FileError(Diagnostic("bad-encoding", message, span, _WAYS_OUT))


def _line_after(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n") + 1
