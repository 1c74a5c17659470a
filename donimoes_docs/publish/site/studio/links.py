"""A chapter in an address. It is in the fragment, which a browser sends to no host."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from donimoes_docs.book.model import Book
from donimoes_docs.book.nodes import DiagramBlock, ExampleBlock
from donimoes_docs.book.text.decoding import MOST_BYTES, decode
from donimoes_docs.diagnostics import Diagnostic, FileError, Span

_START = "#text="
_NAME = "the link"
# Chromium opens no longer address.
_LONGEST = 2_000_000


def shared_fragment(text: str) -> str:
    packed = urlsafe_b64encode(zlib.compress(text.encode(errors="replace"), 9)).decode()
    if len(packed) > _LONGEST:
        raise _refusal("too-large", "this chapter is too long for a link", "send its file")
    return _START + packed.rstrip("=")


def shared_text(fragment: str) -> str:
    """Raises FileError as a file would. No more is unpacked than a file may hold."""
    unpacker = zlib.decompressobj()
    try:
        packed = urlsafe_b64decode(fragment.removeprefix(_START) + "==")
        data = unpacker.decompress(packed, MOST_BYTES + 1)
    except (ValueError, zlib.error):
        data = b""
    if len(data) > MOST_BYTES:
        raise _refusal(
            "too-large", f"the link holds more than the limit of {MOST_BYTES // 10**6} MB"
        )
    if not unpacker.eof:
        raise _refusal("unreadable-file", "the link is damaged or cut short", "ask for it again")
    return decode(data, _NAME).clean


def block_alone(book: Book, span: Span, text: str) -> str:
    """A chapter that holds only the block at `span`, under its own puzzle or game."""
    opening = book.source_lines[span.file][(span.line or 1) - 1]
    marks = re.search("(`{3,}|~{3,}).*", opening)
    assert marks, "only a fence can show its source"
    blocks: list[DiagramBlock | ExampleBlock] = [*book.diagrams, *book.examples]
    block = next((each for each in blocks if each.span == span), None)
    named = [f"{key}={id}" for key in ("puzzle", "game") if (id := getattr(block, key, None))]
    if isinstance(block, ExampleBlock) and block.game:
        options = {each.name for each in book.catalogue.games.load(block.game).OPTIONS}
        rules = {e.name: e.value for e in block.house_rules if e.game == block.game}
        named += (f'{name}="{rules[name]}"' for name in sorted(options & rules.keys()))
    braces = f" {{{names}}}" if (names := " ".join(named)) else ""
    title = getattr(block, "puzzle", None) or getattr(block, "game", None) or book.settings.title
    return f"# {title[:1].upper()}{title[1:]}{braces}\n\n{marks[0]}\n{text}\n{marks[1]}\n"


def _refusal(code: str, message: str, *hints: str) -> FileError:
    return FileError(Diagnostic(code, message, Span(_NAME), hints))
