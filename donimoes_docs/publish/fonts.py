"""The fonts that ship with the package, and those that `book.toml` adds."""

import logging
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from donimoes_docs.book.files.chapter_files import find_file, own_files
from donimoes_docs.book.files.privacy import PublicFiles
from donimoes_docs.book.model import Book
from donimoes_docs.book.settings.book_toml import FILE_NAME, find_setting
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, cause_of, quoted
from donimoes_docs.messages import listing
from donimoes_docs.publish.resources import templates_folder

SHIPPED_FAMILIES = ("Source Serif 4", "Source Sans 3", "DejaVu Sans")
_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_HINT = "`fonts` lists TrueType or OpenType files, or folders of them, beside `book.toml`"


class Font(NamedTuple):
    """A font's file, and the characters that it can print. `weights` and `style` are for CSS."""

    data: bytes
    characters: frozenset[int]
    family: str
    weights: str
    style: str
    path: Path


def shipped_folder() -> Path:
    return templates_folder() / "fonts"


def shipped_characters() -> frozenset[int]:
    """Those that print in every style: all of the last resort, and all of a whole text family."""
    found: set[int] = set()
    for family in SHIPPED_FAMILIES:
        found |= frozenset.intersection(*(font.characters for font in shipped_fonts(family)))
    return frozenset(found)


def shipped_fonts(family: str) -> list[Font]:
    paths = sorted(shipped_folder().glob(f"{family.replace(' ', '')}*"))
    return [font for path in paths for font in _read(path)]


def chosen_fonts(book: Book) -> dict[str, tuple[str, list[Font]]]:
    """The family that `text_font` and `heading_font` each name, if set, with the author's files.

    A family may be named by one of its files. Raises FileError.
    """
    chosen, faults = {}, list[Diagnostic]()
    for key in "text_font", "heading_font":
        if typed := getattr(book.settings.print, key):
            fonts = added_fonts(book, faults)
            families = {family.casefold(): family for family in SHIPPED_FAMILIES}
            for font in fonts:
                families |= {font.family.casefold(): font.family}
                families |= {font.path.name.casefold(): font.family}
            if family := families.get(re.split(r"[/\\]", typed)[-1].casefold()):
                chosen[key] = family, [font for font in fonts if font.family == family]
                continue
            known = listing(f"`{each}`" for each in dict.fromkeys(families.values()))
            hints = f"the book's fonts are {known}", "list your font's files in `fonts`"
            message = f"the book has no font called {quoted(typed, 80)}"
            faults.append(Diagnostic("bad-font", message, setting_span(book, key), hints))
    if faults:
        raise FileError(faults[0])
    return chosen


def added_fonts(book: Book, diagnostics: list[Diagnostic]) -> list[Font]:
    fonts: list[Font] = []
    public = PublicFiles(book.settings)
    for name in book.settings.fonts:
        try:
            for font in _read(find_file(public.folder, name) or public.folder / name):
                public.require(font.path, setting_span(book, name))
                fonts.append(font)
        except FileError as error:
            diagnostics.append(error.diagnostic)
        except _BadFont as error:
            message = f"cannot use the font {quoted(name, 80)}: {error}"
            diagnostics.append(Diagnostic("bad-font", message, setting_span(book, name), (_HINT,)))
    return fonts


def setting_span(book: Book, word: str, table: str = "") -> Span:
    """Where `book.toml` has the word, or else the book's first file."""
    for source in book.sources[:1]:
        is_toml = source.relative == FILE_NAME
        return find_setting(source, word, table) if is_toml else Span(source.name)
    return Span(FILE_NAME)


class _BadFont(Exception):
    """The message says what is wrong with the file."""


def _read(path: Path) -> Iterator[Font]:
    try:
        paths = [path]
        if path.is_dir():
            paths = sorted(each for each in own_files(path) if each.suffix.lower() in _SUFFIXES)
        if not paths:
            raise _BadFont("the folder holds no font")
        for each in paths:
            if not each.is_file():
                raise _BadFont("there is no such file")
            if not (font := _opened(each.read_bytes(), each)) or not font.characters:
                raise _BadFont(f"{quoted(each.name)} is not a whole TrueType or OpenType font")
            yield font
    except (OSError, ValueError) as error:
        raise _BadFont(cause_of(error)) from None


def _opened(data: bytes, path: Path) -> Font | None:
    """None for a file that Typst cannot use. A collection is judged by its first font."""
    from fontTools.ttLib import TTFont

    logging.getLogger("fontTools").setLevel(logging.CRITICAL)
    try:
        font = TTFont(BytesIO(data), fontNumber=0, lazy=True)
        is_whole = all(t.offset + t.length <= len(data) for t in font.reader.tables.values())
        if font.flavor or not is_whole or not all(tag in font for tag in ("head", "hhea", "name")):
            return None
        # Made-up names spare fontTools from reading every outline's own.
        font.setGlyphOrder([str(number) for number in range(font["maxp"].numGlyphs)])
        weights = str(font["OS/2"].usWeightClass) if "OS/2" in font else "400"
        for axis in font["fvar"].axes if "fvar" in font else ():
            weights = f"{axis.minValue:g} {axis.maxValue:g}" if axis.axisTag == "wght" else weights
        family = str(font["name"].getDebugName(16) or font["name"].getDebugName(1))
        style = "italic" if font["head"].macStyle & 2 else "normal"
        return Font(data, frozenset(font.getBestCmap() or ()), family, weights, style, path)
    except Exception:  # fontTools raises whatever a damaged table happens to cause.
        return None
