"""A book on disk. Only its chapters and their list are written, and never over an unseen change."""

from base64 import b64encode
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from difflib import SequenceMatcher, unified_diff
from hashlib import sha256
from pathlib import Path

import tomlkit
from jinja2 import Environment
from tomlkit.exceptions import TOMLKitError

from donimoes_docs.book.files.chapter_files import (
    MARKDOWN,
    chapter_files,
    open_settings,
    open_source,
    path_in_book,
    readable,
    real_path,
    settings_file,
)
from donimoes_docs.book.files.privacy import PublicFiles
from donimoes_docs.book.model import Book
from donimoes_docs.book.reading import read_book, read_sources
from donimoes_docs.book.settings.book_toml import Settings
from donimoes_docs.book.text.decoding import LINE_END, decode, read_bytes, refuse_if_too_large
from donimoes_docs.book.text.slugs import file_slug
from donimoes_docs.check.checking import check
from donimoes_docs.diagnostics import FileError
from donimoes_docs.diagram.drawing.lettering import Fonts
from donimoes_docs.plugins.registry import Catalogue
from donimoes_docs.publish.building import pdf_name
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.resources import overrides_of
from donimoes_docs.publish.site.runtime import rules_settings
from donimoes_docs.publish.site.templating import environment
from donimoes_docs.publish.writing.single_file import refusal, rewrite_file, write_file, writing
from donimoes_docs.studio import Json


class DiskWorkspace:
    def __init__(self, source: Path) -> None:
        self._source = source
        self._folder = source if source.is_dir() else source.parent
        # One that is deleted while it is open stays here, so that its text can still be saved.
        self._paths: dict[str, Path] = {}
        self._catalogue = Catalogue.of()
        self.chapters()

    def chapters(self) -> Json:
        """Those that `book.toml` leaves out come last. `book` tells this book from any other."""
        paths = [self._source]
        if self._source.is_dir():
            paths = self._listed() + chapter_files(Settings(self._folder), None, None, [])
        found = {path_in_book(path, self._folder): path for path in paths if self._is_ours(path)}
        self._paths |= found
        book = readable(str(real_path(self._source)))
        return {"chapters": [*found], "book": book, "digest": _version(book.encode())[:16]}

    def _listed(self) -> list[Path]:
        return chapter_files(*open_settings(self._folder, []), None, [])

    def _is_ours(self, path: Path) -> bool:
        """A link may lead anywhere, and `book.toml` may list any file."""
        if not self._source.is_dir():
            return path == self._source
        is_inside = path in PublicFiles(Settings(self._folder))
        return is_inside and real_path(path).suffix.lower() in MARKDOWN

    def _path(self, chapter: str) -> Path:
        path = self._paths.get(chapter)
        if path is None or not self._is_ours(path):
            raise refusal(Path(chapter), "this is not a chapter of the book")
        return path

    def book(self, chapter: str, texts: Mapping[str, str]) -> Book:
        path, book = self._path(chapter), read_book(self._source, unsaved=self._unsaved(texts))
        if all(source.path != path for source in book.sources):
            # The book leaves it out, and says why. It is shown by itself.
            source = open_source(path, self._folder, texts[chapter])
            why = [each for each in book.diagnostics if each.span.file == source.name]
            book = read_sources([source], book.settings, None, why, book.catalogue)
        self._catalogue = book.catalogue
        return book

    def _unsaved(self, texts: Mapping[str, str]) -> dict[Path, str]:
        return {path: texts[name] for name, path in self._paths.items() if name in texts}

    def chapter_of(self, file: str) -> str | None:
        return next((n for n, path in self._paths.items() if readable(str(path)) == file), None)

    def catalogue(self) -> Catalogue:
        return self._catalogue

    def fonts(self, edition: Edition) -> Fonts:
        return edition.fonts

    def templates(self, edition: Edition) -> Environment:
        return environment(edition.words)

    def rules(self, edition: Edition) -> Json:
        settings = edition.settings
        return rules_settings(edition, settings.puzzles, settings.games) | {
            "folder": str(self._folder)
        }

    def read(self, request: Json) -> Json:
        """`version` is what a save must name. That of a file which is not there is empty."""
        data = self._data(self._path(request["chapter"]))
        return {"text": _editable(data or b"", request["chapter"]), "version": _version(data)}

    def _data(self, path: Path) -> bytes | None:
        return read_bytes(path, readable(str(path))) if path.exists() else None

    def save(self, request: Json) -> Json:
        """If the file is not the `version` that the author saw, `changes` shows how it differs."""
        name, text = request["chapter"], request["text"]
        path = self._path(name)
        old = self._data(path)
        theirs = _editable(old or b"", name)
        if _version(old) != request["version"] and theirs != text:
            lines = unified_diff(theirs.split("\n"), text.split("\n"), lineterm="", n=2)
            return {"changes": [*lines][2:], "text": theirs, "version": _version(old)}
        data = _as_saved(text, old or b"", name)
        refuse_if_too_large(len(data), name)
        decode(data, name)  # What is saved must open again.
        write_file(path, data)
        return {"version": _version(data)}

    def add(self, request: Json) -> Json:
        """A chapter with this `title`, in the folder of the one that it is `beside`."""
        title = " ".join(request["title"].split())
        folder = self._path(request["beside"]).parent if request["beside"] else self._folder
        path = folder / f"{file_slug(title, 'chapter')}.md"
        if not self._is_ours(path):
            raise refusal(path, "a book that is one file takes no other chapter")
        if path.exists():
            raise refusal(path, f"`{path.name}` is there already", "choose another title")
        with writing(path), path.open("xb") as file:
            file.write(f"# {title}\n\n".encode(errors="replace"))
        name = path_in_book(path, self._folder)
        if not self._is_listed(path):
            # If `book.toml` cannot be changed, the page asks the author to do it.
            with suppress(FileError, TOMLKitError):
                self._add_to_list(name, request["beside"])
        return self.chapters() | {"chapter": name, "isListed": self._is_listed(path)}

    def _is_listed(self, path: Path) -> bool:
        return real_path(path) in map(real_path, self._listed())

    def _add_to_list(self, chapter: str, beside: str) -> None:
        """In `book.toml`, after the chapter that it is `beside`, or else last."""
        path = settings_file(self._folder)
        if not path or real_path(path).parent != real_path(self._folder):
            return
        old = read_bytes(path, path.name)
        document = tomlkit.parse(_editable(old, path.name))
        if isinstance(names := document.get("chapters"), list):
            names.insert(names.index(beside) + 1 if beside in names else len(names), chapter)
            rewrite_file(path, old, _as_saved(document.as_string(), old, path.name))

    def pdf(self, request: Json) -> Json:
        """With the unsaved `texts`, and any error marked at its place."""
        from donimoes_docs.publish.pdf import typeset

        report = check(read_book(self._source, unsaved=self._unsaved(request["texts"]))).published
        if not report.book.chapters:
            raise refusal(self._source, "the book has no chapter to publish")
        data = typeset(Edition(report), overrides_of(self._source))
        return {"name": pdf_name(report.book.settings), "data": b64encode(data).decode()}


def _version(data: bytes | None) -> str:
    return "" if data is None else sha256(data).hexdigest()


def _editable(data: bytes, name: str) -> str:
    return LINE_END.sub("\n", decode(data, name).text)


def _as_saved(text: str, old: bytes, name: str) -> bytes:
    """In the file's encoding. A line keeps its own end, and a new one gets the commonest."""
    was, encoding = decode(old, name)
    old_ends, lines = LINE_END.findall(was), text.split("\n")
    counts = Counter(old_ends)
    ends = [max(counts, key=counts.__getitem__, default="\n")] * (len(lines) - 1)
    if len(counts) > 1:
        matcher = SequenceMatcher(None, LINE_END.split(was)[:-1], lines[:-1])
        for before, after, size in matcher.get_matching_blocks():
            ends[after : after + size] = old_ends[before : before + size]
    whole = "".join(line + end for line, end in zip(lines, [*ends, ""], strict=True))
    return old.removesuffix(was.encode(encoding)) + whole.encode(encoding, errors="replace")
