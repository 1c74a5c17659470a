"""Find a book's files, and put them in order."""

import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from donimoes_docs.book.settings import FILE_NAME, Settings, find_setting, read_settings
from donimoes_docs.book.source import Source
from donimoes_docs.book.text import read_text
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, nearest, quoted

MARKDOWN = (".md", ".markdown")
FRONT_PAGES = ("index", "readme")
# Every folder that we publish into holds this file, so no output is ever read as a chapter.
MANIFEST = ".donimoes-files"


def open_source(path: Path, folder: Path) -> Source:
    name = readable(str(path))
    relative = readable(Path(os.path.relpath(path, folder)).as_posix())
    return Source(path, name, unicodedata.normalize("NFC", relative), read_text(path, name))


def readable(name: str) -> str:
    """A file's name as text, even where the locale could not decode it."""
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def open_settings(folder: Path, diagnostics: list[Diagnostic]) -> tuple[Settings, Source | None]:
    if (folder / FILE_NAME).exists():
        try:
            source = open_source(folder / FILE_NAME, folder)
            return read_settings(source, diagnostics), source
        except FileError as error:
            diagnostics.append(error.diagnostic)
    return Settings(folder), None


def find_file(folder: Path, relative: str) -> Path | None:
    """The file or folder that an author means, whichever way its accents and slashes are saved."""
    for form in "NFC", "NFD":
        spelt = unicodedata.normalize(form, relative).replace("\\", "/")
        path = folder / os.fsdecode(spelt.encode("utf-8", "replace"))
        if os.path.exists(path):  # noqa: PTH110 - Path.exists raises on a name that is too long
            return path
    return None


def chapter_files(
    settings: Settings, toml: Source | None, output: Path | None, diagnostics: list[Diagnostic]
) -> list[Path]:
    folder = settings.folder
    skipped = {output.resolve()} if output else set()
    found = list(_walk(folder, skipped | {folder.resolve()}, diagnostics))
    if not (toml and settings.chapters):
        return found

    listed: dict[Path, Path] = {}
    for entry in settings.chapters:
        path, span = find_file(folder, entry), find_setting(toml, entry)
        if path is None:
            meant = nearest(entry, [each.relative_to(folder).as_posix() for each in found])
            hints = (f"did you mean `{meant}`?",) if meant else ()
            message = f"the chapter {quoted(entry)} does not exist"
            diagnostics.append(Diagnostic("bad-setting", message, span, hints))
        elif not path.resolve().is_relative_to(folder.resolve()) and path not in found:
            message = f"the chapter {quoted(entry)} is outside the book's folder"
            diagnostics.append(Diagnostic("bad-setting", message, span))
        elif path.is_dir():
            for each in _walk(path, skipped | {path.resolve()}, diagnostics):
                listed.setdefault(each.resolve(), each)
        elif path.resolve() in listed:
            message = f"the chapter {quoted(entry)} is listed twice"
            diagnostics.append(Diagnostic("bad-setting", message, span))
        else:
            listed[path.resolve()] = path
    message = f"this file is left out: `chapters` in {FILE_NAME} does not list it"
    hint = "list it, or start its name with `_`"
    diagnostics += [
        Diagnostic("unlisted-file", message, Span(readable(str(path))), (hint,))
        for path in found
        if path.resolve() not in listed
    ]
    return list(listed.values())


def _walk(folder: Path, seen: set[Path], diagnostics: list[Diagnostic]) -> Iterator[Path]:
    try:
        entries = sorted(folder.iterdir(), key=_natural_order)
    except OSError as error:
        message = f"cannot read the folder: {str(error.strerror).lower()}"
        diagnostics.append(Diagnostic("unreadable-file", message, Span(readable(str(folder)))))
        return
    for path in entries:
        # `~$` starts the lock file that an office editor keeps beside an open document.
        if path.name.startswith((".", "_", "~$")):
            continue
        if not path.is_dir():
            if path.suffix.lower() in MARKDOWN:
                yield path
        elif path.resolve() not in seen and not find_file(path, MANIFEST):
            seen.add(path.resolve())
            yield from _walk(path, seen, diagnostics)


def _natural_order(path: Path) -> tuple[int, list[str | int], str]:
    """`2-play` comes before `10-score`, and the front page before both."""
    is_markdown = path.suffix.lower() in MARKDOWN
    name = unicodedata.normalize("NFKD", path.stem if is_markdown else path.name).casefold()
    rank = FRONT_PAGES.index(name) if is_markdown and name in FRONT_PAGES else len(FRONT_PAGES)
    parts = re.split("([0-9]+)", re.sub("[\u0300-\u036f]", "", name))
    return rank, [int(part) if n % 2 else part for n, part in enumerate(parts)], path.name
