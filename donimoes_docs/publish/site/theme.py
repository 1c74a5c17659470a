"""Our templates and styles, and an author's own in the book's `_theme` folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from traceback import extract_tb
from typing import Any
from urllib.parse import urljoin

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    FunctionLoader,
    PrefixLoader,
    pass_context,
)
from jinja2.runtime import Context

from donimoes_docs.book.files.chapter_files import own_files, readable
from donimoes_docs.book.files.theme_files import read_theme_file, theme_files
from donimoes_docs.book.settings.book_toml import Settings
from donimoes_docs.book.text.decoding import read_text
from donimoes_docs.diagnostics import Diagnostic, FileError, Span
from donimoes_docs.publish.edition.words import Words
from donimoes_docs.publish.resources import templates_folder
from donimoes_docs.publish.site import scripts, templating
from donimoes_docs.publish.site.view import Files

_TEMPLATES = (".html", ".xml")
_SCRIPTS = ("theme", "finder", "player")


class Theme:
    """A file in `overrides` replaces ours of the same name. `files` are those that are copied."""

    def __init__(self, settings: Settings, overrides: Path | None) -> None:
        self.folder = templates_folder() / "site"
        self._own = theme_files(overrides, settings) if overrides else {}
        ours = {path.name: path for path in own_files(self.folder) if path.parent == self.folder}
        self.files: Files = {f"{n}.js": partial(scripts.joined_script, n) for n in _SCRIPTS}
        self.files |= {
            name: partial(read_theme_file, path)
            for name, path in (ours | self._own).items()
            if not name.endswith((*_TEMPLATES, ".typ"))
        }

    def environment(self, words: Words) -> Environment:
        ours = FileSystemLoader(self.folder)
        loaders = FunctionLoader(self._own_template), PrefixLoader({"donimoes": ours}), ours
        env = Environment(loader=ChoiceLoader(loaders), auto_reload=False)
        env.filters["url"] = _url
        templating.prepare(env, words)
        return env

    def _own_template(self, name: str) -> Any:
        path = self._own.get(name)
        return path and (read_text(path, readable(str(path))), str(path), lambda: True)

    @contextmanager
    def blaming(self) -> Iterator[None]:
        """Turn a failure in an author's template into a diagnostic at its line."""
        try:
            yield
        except FileError:
            raise
        except Exception as error:
            paths = [str(path) for name, path in self._own.items() if name.endswith(_TEMPLATES)]
            if not paths:
                raise
            frames = [each for each in extract_tb(error.__traceback__) if each.filename in paths]
            file, line = (frames[-1].filename, frames[-1].lineno) if frames else (paths[0], None)
            message = f"this template fails: {type(error).__name__}: {error}"
            raise FileError(
                Diagnostic("bad-template", message, Span(readable(file), line))
            ) from None


@pass_context
def _url(context: Context, address: str) -> str:
    """For an author's template: the way to a file at the top of the site."""
    return urljoin(context.get("root", ""), address)
