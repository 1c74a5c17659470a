"""Find a book's files, and put them in order."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath

from donimoes_docs.book.files.letter_case import LetterCase
from donimoes_docs.book.files.manifest import MANIFEST, read_manifest
from donimoes_docs.book.settings.book_toml import FILE_NAME, Settings, find_setting, read_settings
from donimoes_docs.book.text.decoding import decode, read_bytes, refuse_if_too_large
from donimoes_docs.book.text.source import Source
from donimoes_docs.book.text.spelling import Guesses
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, cause_of, quoted

MARKDOWN = (".md", ".markdown")
FRONT_PAGES = ("index", "readme")

_PACKAGE_FOLDERS = ("venv", "site-packages", "node_modules")
# Notepad adds `.txt` to a name, and Windows then hides it.
_SAVED_AS_TEXT = re.compile(r"(?i)(.+\.md|.+\.markdown|.+_contents\.csv|book\.toml)\.txt")
# A file by itself may lie in a folder that holds a whole disk.
_MOST_FOLDERS = 20_000


def open_source(path: Path, folder: Path, unsaved: str | None = None) -> Source:
    """`unsaved` is an editor's text, which stands in for the file's and has the same limits."""
    name = readable(str(path))
    data = read_bytes(path, name) if unsaved is None else unsaved.encode(errors="replace")
    refuse_if_too_large(len(data), name)
    return Source(path, name, _published_name(path, folder), decode(data, name).clean)


def path_in_book(path: Path, folder: Path) -> str:
    """As an author would type it: from the book's folder, with `/`."""
    with suppress(ValueError):  # On Windows, no path leads from one drive to another.
        path = Path(os.path.relpath(path, folder))
    return _composed(path.as_posix())


def _published_name(path: Path, folder: Path) -> str:
    """A folder beside the book's is published as if it were inside."""
    return re.sub(r"^(?:\.\./|\w:/|/)+", "", path_in_book(path, folder))


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", readable(name))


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
            for entry in *settings.chapters, *settings.fonts, *settings.include:
                if find_file(folder, entry) and case.hints(folder, entry):
                    diagnostics += case.check(folder, entry, find_setting(source, entry))
            return settings, source
        except FileError as error:
            diagnostics.append(error.diagnostic)
    return Settings(folder), None


def find_file(folder: Path, relative: str) -> Path | None:
    """The file or folder that an author means, whichever way its accents and slashes are saved."""
    path = folder
    for part in PurePosixPath(_composed(relative).replace("\\", "/")).parts:
        saved = () if part.isascii() else _names_in(path)
        path /= next((name for name in saved if _composed(name) == part), part)
    # Path.exists raises on a name that is too long.
    return path if os.path.exists(path) else None  # noqa: PTH110


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))  # noqa: PTH208 - only the names are wanted
    except (OSError, ValueError):
        return []


def own_files(top: Path) -> Iterator[Path]:
    """All in a folder and below it, but for hidden ones, installed packages and our own output."""
    for folder, folders, files in islice(os.walk(top), _MOST_FOLDERS):
        if MANIFEST in files and Path(folder) != top:
            folders.clear()
            continue
        visible = (name for name in folders if not name.startswith("."))
        folders[:] = sorted(name for name in visible if not _holds_packages(Path(folder, name)))
        paths = (Path(folder, name) for name in sorted(files) if not name.startswith("."))
        yield from filter(os.path.isfile, paths)


def _holds_packages(folder: Path) -> bool:
    """Whether pip, conda or npm filled it, and not the author."""
    marks = folder / "pyvenv.cfg", folder / "conda-meta"
    return folder.name in _PACKAGE_FOLDERS or any(map(os.path.exists, marks))


def chapter_files(
    settings: Settings, toml: Source | None, output: Path | None, diagnostics: list[Diagnostic]
) -> list[Path]:
    folder = settings.folder
    found = list(_walk(folder, output, {real_path(folder)}, diagnostics))
    if not (toml and settings.chapters):
        return found

    listed: dict[Path, Path] = {}
    names, guesses = [path_in_book(each, folder) for each in found], Guesses()

    def refuse(entry: str, cause: str, *hints: str) -> None:
        message = f"the chapter {quoted(entry)} {cause}"
        diagnostics.append(Diagnostic("bad-setting", message, find_setting(toml, entry), hints))

    for entry in settings.chapters:
        path = find_file(folder, entry)
        if path is None:
            meant = guesses.nearest(entry, names)
            hints = [f"did you mean `{meant}`?"] if meant else []
            refuse(entry, "does not exist", *hints)
        elif real_path(path) in real_path(folder).parents:
            refuse(entry, "is outside the book's folder, and holds it", "name a folder inside that")
        elif path.is_dir():
            for each in _walk(path, output, {real_path(path)}, diagnostics):
                listed.setdefault(real_path(each), each)
        elif real_path(path) in listed:
            refuse(entry, "is listed twice")
        else:
            listed[real_path(path)] = path
    published: dict[str, Path] = {}
    for path in listed.values():
        if (first := published.setdefault(_published_name(path, folder), path)) != path:
            cause = f"would be published under the name of {quoted(path_in_book(first, folder))}"
            refuse(path_in_book(path, folder), cause, "rename one of them")
    message = f"this file is left out: `chapters` in {FILE_NAME} does not list it"
    hint = "list it, or start its name with `_`"
    diagnostics += [
        Diagnostic("unlisted-file", message, Span(readable(str(path))), (hint,))
        for path in found
        if real_path(path) not in listed
    ]
    return list(published.values())


def real_path(path: Path) -> Path:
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
            elif meant := _SAVED_AS_TEXT.fullmatch(readable(path.name)):
                message = f"{quoted(meant[0], 80)} is left out, since its name ends in `.txt`"
                hint = f"rename it {quoted(meant[1], 80)}: Windows may be hiding the `.txt`"
                span = Span(readable(str(path)))
                diagnostics.append(Diagnostic("unlisted-file", message, span, (hint,)))
        elif (real := real_path(path)) not in seen and not _holds_packages(path):
            seen.add(real)
            inside = _walk(path, output, seen, diagnostics)
            if find_file(path, MANIFEST) or (output and real == real_path(output)):
                diagnostics += list(_hidden_by_output(path, inside))
            else:
                yield from inside


def _hidden_by_output(folder: Path, paths: Iterable[Path]) -> Iterator[Diagnostic]:
    """No output is read as a chapter, but a chapter must not vanish because it is beside some."""
    ours = {unicodedata.normalize("NFC", name) for name in read_manifest(folder)}
    message = "this file is left out, since it is in an output folder"
    hint = f"move it, or publish somewhere else and delete this folder's `{MANIFEST}`"
    for path in paths:
        if path_in_book(path, folder) not in ours:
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
