"""The files of a book's `_theme` folder that are meant for its readers."""

import re
from pathlib import Path
from urllib.parse import unquote

from donimoes_docs.book.files.chapter_files import own_files, path_in_book, readable
from donimoes_docs.book.files.image_metadata import without_metadata
from donimoes_docs.book.files.privacy import PublicFiles
from donimoes_docs.book.settings.book_toml import Settings
from donimoes_docs.book.text.decoding import read_bytes, read_text
from donimoes_docs.diagnostics import Diagnostic, FileError, Span

_CODE = (".html", ".xml", ".typ", ".css", ".js", ".mjs", ".webmanifest")
_PICTURES_AND_FONTS = (
    ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".ico",
    ".woff", ".woff2", ".ttf", ".otf",
)  # fmt: skip
# Hosts and crawlers ask for these by name, and a font's licence must go with it.
_KNOWN_NAMES = re.compile(
    r"(?i)CNAME|_headers|_redirects|(?:robots|humans|ads|llms)\.txt"
    r"|(?:OFL|LICEN[CS]E)(?:[\w-]*\.txt)?"
)


def theme_files(folder: Path, settings: Settings) -> dict[str, Path]:
    """By their names in the folder. Raises FileError if one is private.

    A backup or a note is left out, as is any other file that neither the theme nor `include` names.
    """
    public, found = PublicFiles(settings), list(own_files(folder))
    code = [path for path in found if path.suffix.lower() in _CODE]
    text = unquote(b"".join(read_bytes(path, readable(str(path))) for path in code))

    def is_meant(path: Path) -> bool:
        is_named = re.search(rf"""["'(/=]{re.escape(readable(path.name))}["')#?>]""", text)
        return (
            path.suffix.lower() in (*_CODE, *_PICTURES_AND_FONTS)
            or bool(is_named or _KNOWN_NAMES.fullmatch(path.name))
            or any(path.is_relative_to(each) for each in public.included)
        )

    meant = list(filter(is_meant, found))
    for path in meant:
        public.require(path)
    return {path_in_book(path, folder): path for path in meant}


def read_theme_file(path: Path) -> bytes:
    """As it is to be published."""
    name, suffix = readable(str(path)), path.suffix.lower()
    if suffix in (".css", ".typ"):
        return read_text(path, name).encode()
    try:
        return without_metadata(read_bytes(path, name), is_svg=suffix == ".svg")
    except ValueError as error:
        message = f"this SVG cannot be read: {error}"
        raise FileError(Diagnostic("bad-image", message, Span(name))) from None
