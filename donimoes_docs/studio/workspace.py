"""What the studio edits: one chapter in a browser, or else a book on disk, as in `disk.py`."""

from base64 import b64decode
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from jinja2 import Environment, ModuleLoader

from donimoes_docs.book.files.chapter_files import open_source
from donimoes_docs.book.model import Book
from donimoes_docs.book.reading import read_sources
from donimoes_docs.book.settings.book_toml import Settings
from donimoes_docs.book.text.decoding import decode, refuse_if_too_large
from donimoes_docs.check.checking import check
from donimoes_docs.check.report import Report
from donimoes_docs.diagram.drawing.lettering import Fonts
from donimoes_docs.memory import Memory
from donimoes_docs.plugins.registry import Catalogue
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.site.templating import COMPILED_TEMPLATES, prepare
from donimoes_docs.studio import Json

if TYPE_CHECKING:
    from donimoes_docs.studio.disk import DiskWorkspace

# Nothing is there, so a stranger's text has no file to link to.
_NOWHERE = Path("/chapter")


class Workspace(Protocol):
    """The page knows a chapter by its path in the book."""

    def book(self, chapter: str, texts: Mapping[str, str]) -> Book:
        """One that holds `chapter`. `texts` are its own and any other that is unsaved."""

    def chapter_of(self, file: str) -> str | None:
        """The chapter that a diagnostic calls `file`, if it is one."""

    def catalogue(self) -> Catalogue: ...

    def fonts(self, edition: Edition) -> Fonts: ...

    def templates(self, edition: Edition) -> Environment: ...

    def rules(self, edition: Edition) -> Json:
        """What `play.requests.start` takes."""


class BrowserWorkspace:
    """`given` is what `rules_settings` gave when the studio was built."""

    def __init__(self, given: Json) -> None:
        self._given = given
        self._names: dict[str, str] = {}
        self._templates: dict[str | None, Environment] = {}
        self._catalogue = Catalogue.of(Path(given["folder"]), given["puzzles"], given["games"])
        looks = {key: given[key] for key in ("style", "numerals", "language")}
        self._settings = Settings(_NOWHERE, **looks)

    def book(self, chapter: str, texts: Mapping[str, str]) -> Book:
        source = open_source(_NOWHERE / "chapter.md", _NOWHERE, texts[chapter])
        self._names = {source.name: chapter}
        return read_sources([source], self._settings, None, [], self._catalogue)

    def chapter_of(self, file: str) -> str | None:
        return self._names.get(file)

    def catalogue(self) -> Catalogue:
        return self._catalogue

    def fonts(self, edition: Edition) -> Fonts:
        return cast(Fonts, self._given["glyphs"].get)

    def templates(self, edition: Edition) -> Environment:
        """They are loaded again only when the chapter's front matter names another language."""
        language = edition.settings.language
        if language not in self._templates:
            self._templates = {language: Environment(loader=ModuleLoader(COMPILED_TEMPLATES))}
            prepare(self._templates[language], edition.words)
        return self._templates[language]

    def rules(self, edition: Edition) -> Json:
        return self._given


_open: list[Workspace] = []
_memory = Memory()


def use(workspace: Workspace) -> None:
    _open[:] = [workspace]


def current() -> Workspace:
    return _open[0]


def checked(chapter: str, texts: Mapping[str, str]) -> Report:
    """Only what has changed since the last time is read and judged again."""
    with _memory.in_use():
        return check(current().book(chapter, texts))


def on_disk() -> "DiskWorkspace":
    """For the requests that only the page of `donimoes studio SOURCE` makes."""
    return cast("DiskWorkspace", current())


def decode_file(request: Json) -> Json:
    """The text of a file that the author opens, read as any chapter is."""
    data = b64decode(request["data"])
    refuse_if_too_large(len(data), request["name"])
    return {"text": decode(data, request["name"]).clean}
