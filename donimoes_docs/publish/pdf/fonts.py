"""The fonts that ship with the package, and those that `book.toml` adds."""

import logging
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from donimoes_docs.book.model import Book
from donimoes_docs.book.settings import FILE_NAME, find_setting
from donimoes_docs.diagnostics import Diagnostic, Span, cause_of, quoted
from donimoes_docs.publish.resources import templates_folder

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_HINT = "`fonts` lists TrueType or OpenType files, or folders of them, beside `book.toml`"


class Font(NamedTuple):
    """A file of the author's, and the characters that it can print."""

    data: bytes
    characters: frozenset[int]


def shipped_folder() -> Path:
    return templates_folder() / "fonts"


def shipped_characters() -> frozenset[int]:
    """Those that print in every style: all of the last resort, and all of a whole text family."""
    found: set[int] = set()
    for family in "DejaVuSans", "SourceSans3", "SourceSerif4":
        faces = [_characters(path.read_bytes()) for path in shipped_folder().glob(f"{family}*")]
        found |= frozenset.intersection(*faces)
    return frozenset(found)


def added_fonts(book: Book, diagnostics: list[Diagnostic]) -> list[Font]:
    fonts: list[Font] = []
    for name in book.settings.fonts:
        try:
            fonts += _read(book.settings.folder / name.replace("\\", "/"))
        except _BadFont as error:
            message = f"cannot use the font {quoted(name, 80)}: {error}"
            diagnostics.append(Diagnostic("bad-font", message, setting_span(book, name), (_HINT,)))
    return fonts


def setting_span(book: Book, word: str) -> Span:
    """Where `book.toml` has the word, or else the book's first file."""
    for source in book.sources[:1]:
        return find_setting(source, word) if source.relative == FILE_NAME else Span(source.name)
    return Span(FILE_NAME)


class _BadFont(Exception):
    """The message says what is wrong with the file."""


def _read(path: Path) -> Iterator[Font]:
    try:
        paths = [path]
        if path.is_dir():
            paths = sorted(each for each in path.rglob("*") if _is_font_name(each))
        if not paths:
            raise _BadFont("the folder holds no font")
        for each in paths:
            if not each.is_file():
                raise _BadFont("there is no such file")
            data = each.read_bytes()
            if not (characters := _characters(data)):
                raise _BadFont(f"{quoted(each.name)} is not a whole TrueType or OpenType font")
            yield Font(data, characters)
    except (OSError, ValueError) as error:
        raise _BadFont(cause_of(error)) from None


def _is_font_name(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and not path.name.startswith(".")


def _characters(data: bytes) -> frozenset[int]:
    """Empty for a file that Typst cannot use. A collection is judged by its first font."""
    from fontTools.ttLib import TTFont

    logging.getLogger("fontTools").setLevel(logging.CRITICAL)
    try:
        font = TTFont(BytesIO(data), fontNumber=0, lazy=True)
        is_whole = all(t.offset + t.length <= len(data) for t in font.reader.tables.values())
        if font.flavor or not is_whole or not all(tag in font for tag in ("head", "hhea", "name")):
            return frozenset()
        # Made-up names spare fontTools from reading every outline's own.
        font.setGlyphOrder([str(number) for number in range(font["maxp"].numGlyphs)])
        return frozenset(font.getBestCmap() or ())
    except Exception:  # fontTools raises whatever a damaged table happens to cause.
        return frozenset()
