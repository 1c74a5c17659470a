"""Find a book's files, and put them in order."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from donimoes_docs.book.files.decoding import read_text
from donimoes_docs.book.files.letter_case import LetterCase
from donimoes_docs.book.files.manifest import MANIFEST, read_manifest
from donimoes_docs.book.files.source import Source
from donimoes_docs.book.settings.book_toml import FILE_NAME, Settings, find_setting, read_settings
from donimoes_docs.book.spelling import Guesses
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, cause_of, quoted

MARKDOWN = (".md", ".markdown")
FRONT_PAGES = ("index", "readme")


def open_source(path: Path, folder: Path) -> Source:
    name = readable(str(path))
    return Source(path, name, _relative(path, folder), read_text(path, name))


def _relative(path: Path, folder: Path) -> str:
    return unicodedata.normalize("NFC", readable(Path(os.path.relpath(path, folder)).as_posix()))


def readable(name: str) -> str:
    """A file's name as text, even where the locale could not decode it."""
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def settings_file(folder: Path) -> Path | None:
    """Its name may be in any letter case, as it may on Windows."""
    path = folder / (LetterCase().other_spelling(folder, FILE_NAME) or FILE_NAME)
    return path if os.path.lexists(path) else None


def open_settings(folder: Path, diagnostics: list[Diagnostic]) -> tuple[Settings, Source | None]:
    if path := settings_file(folder):
        try:
            source = open_source(path, folder)
            settings, case = read_settings(source, diagnostics), LetterCase()
            for entry in *settings.chapters, *settings.fonts:
                if find_file(folder, entry) and case.hints(folder, entry):
                    diagnostics += case.check(folder, entry, find_setting(source, entry))
            return settings, source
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
    found = list(_walk(folder, output, {_real(folder)}, diagnostics))
    if not (toml and settings.chapters):
        return found

    listed: dict[Path, Path] = {}
    names, guesses = [_relative(each, folder) for each in found], Guesses()

    def refuse(entry: str, cause: str, *hints: str) -> None:
        message = f"the chapter {quoted(entry)} {cause}"
        diagnostics.append(Diagnostic("bad-setting", message, find_setting(toml, entry), hints))

    for entry in settings.chapters:
        path = find_file(folder, entry)
        if path is None:
            meant = guesses.nearest(entry, names)
            refuse(entry, "does not exist", *[f"did you mean `{meant}`?"] * bool(meant))
        elif not _real(path).is_relative_to(_real(folder)) and path not in found:
            refuse(entry, "is outside the book's folder")
        elif path.is_dir():
            for each in _walk(path, output, {_real(path)}, diagnostics):
                listed.setdefault(_real(each), each)
        elif _real(path) in listed:
            refuse(entry, "is listed twice")
        else:
            listed[_real(path)] = path
    message = f"this file is left out: `chapters` in {FILE_NAME} does not list it"
    hint = "list it, or start its name with `_`"
    diagnostics += [
        Diagnostic("unlisted-file", message, Span(readable(str(path))), (hint,))
        for path in found
        if _real(path) not in listed
    ]
    return list(listed.values())


def _real(path: Path) -> Path:
    """Path.resolve raises on a link that leads to itself."""
    return Path(os.path.realpath(path))


def _walk(
    folder: Path, output: Path | None, seen: set[Path], diagnostics: list[Diagnostic]
) -> Iterator[Path]:
    try:
        entries = sorted(folder.iterdir(), key=_natural_order)
    except OSError as error:
        message = f"cannot read the folder: {cause_of(error)}"
        diagnostics.append(Diagnostic("unreadable-file", message, Span(readable(str(folder)))))
        return
    for path in entries:
        # `~$` starts the lock file that an office editor keeps beside an open document.
        if path.name.startswith((".", "_", "~$")):
            continue
        if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises where it may not look
            if path.suffix.lower() in MARKDOWN:
                yield path
        elif (real := _real(path)) not in seen:
            seen.add(real)
            inside = _walk(path, output, seen, diagnostics)
            if find_file(path, MANIFEST) or (output and real == _real(output)):
                diagnostics += list(_hidden_by_output(path, inside))
            else:
                yield from inside


def _hidden_by_output(folder: Path, paths: Iterable[Path]) -> Iterator[Diagnostic]:
    """No output is read as a chapter, but a chapter must not vanish because it is beside some."""
    ours = {unicodedata.normalize("NFC", name) for name in read_manifest(folder)}
    message = "this file is left out, since it is in an output folder"
    hint = f"move it, or publish somewhere else and delete this folder's `{MANIFEST}`"
    for path in paths:
        if _relative(path, folder) not in ours:
            yield Diagnostic("unlisted-file", message, Span(readable(str(path))), (hint,))


def _natural_order(path: Path) -> tuple[int, list[str | int], str]:
    """`2-play` comes before `10-score`, and the front page before both."""
    is_markdown = path.suffix.lower() in MARKDOWN
    name = unicodedata.normalize(
        "NFKD", readable(path.stem if is_markdown else path.name)
    ).casefold()
    rank = FRONT_PAGES.index(name) if is_markdown and name in FRONT_PAGES else len(FRONT_PAGES)
    parts = re.split("([0-9]+)", re.sub("[\u0300-\u036f]", "", name))
    return rank, [int(part) if n % 2 else part for n, part in enumerate(parts)], readable(path.name)
