"""Run MkDocs over an Edition. The book is parsed already, so its pages are empty stubs.

Nothing reaches the disk: MkDocs empties its output folder, and ours may hold other files.
"""

import tempfile
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from jinja2 import Environment
from jinja2.runtime import Macro
from mkdocs.commands.build import build
from mkdocs.config import config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin
from mkdocs.structure import files as mkdocs_files
from mkdocs.structure.pages import Page

from donimoes_docs.book.settings import FILE_NAME
from donimoes_docs.diagnostics import Diagnostic, FileError, Span
from donimoes_docs.publish.edition import Edition
from donimoes_docs.publish.site.design import DESIGN, design_files
from donimoes_docs.publish.site.previews import Previews
from donimoes_docs.publish.site.runtime import Runtime
from donimoes_docs.publish.site.scripts import script
from donimoes_docs.publish.site.search import result_counts, search_entries
from donimoes_docs.publish.site.theme import Theme
from donimoes_docs.publish.site.view import Files, View
from donimoes_docs.publish.site.writer import Writer


def site_files(edition: Edition, *, overrides: Path | None = None, pdf: str = "") -> Files:
    """Every file of the site by name, but for the PDF, whose name is `pdf`."""
    theme = Theme(overrides)
    theme.files |= design_files(edition.book)
    plugin = _Stubs(edition, theme, quote(pdf))
    with tempfile.TemporaryDirectory() as folder, theme.blaming():
        config = _config(edition, theme, Path(folder))
        config.plugins["donimoes"] = plugin
        build(config)
    index = {"search.js": lambda: script("donimoes.loaded", search_entries(edition))}
    return theme.files | index | plugin.files | plugin.runtime.files()


class _Config(MkDocsConfig):  # type: ignore[no-untyped-call]
    """An empty page needs none of the extensions that MkDocs would load for it."""

    markdown_extensions = config_options.Type(list, default=[])


def _config(edition: Edition, theme: Theme, folder: Path) -> MkDocsConfig:
    nav: list[dict[str, Any]] = []
    for part, pages in groupby(edition.pages, lambda page: page.part):
        entries = [{page.heading.text: f"{page.slug}.md"} for page in pages]
        nav += [{part.text: entries}] if part else entries
    (folder / "docs").mkdir()
    config = _Config(config_file_path=str(folder / "mkdocs.yml"))
    config.load_dict(
        {
            "site_name": edition.settings.title,
            "site_url": edition.settings.site_url,
            "theme": {
                "name": None,
                "custom_dir": str(theme.folder),
                "static_templates": ["404.html"],
            },
            "nav": nav,
            "plugins": [],
            "use_directory_urls": False,
        }
    )
    errors, _ = config.validate()
    for key, error in errors:
        raise FileError(Diagnostic("bad-setting", f"`{key}` will not do: {error}", Span(FILE_NAME)))
    return config


class _Stubs(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    """Gives MkDocs the pages, and takes what it renders. It skips a file that comes back empty."""

    def __init__(self, edition: Edition, theme: Theme, pdf: str) -> None:
        self.files: Files = {}
        self.runtime = Runtime(edition)
        self._edition = edition
        self._previews = Previews(edition, self.files)
        self._theme = theme
        self._pdf = pdf
        self._made: dict[str, str] = {}
        self._pages = {f"{page.slug}.md": page for page in edition.pages}

    def on_files(self, files: mkdocs_files.Files, /, *, config: MkDocsConfig) -> mkdocs_files.Files:
        stubs = [mkdocs_files.File.generated(config, name, content="") for name in self._pages]
        return mkdocs_files.Files(stubs)

    def on_env(self, env: Environment, /, **_: Any) -> Environment:
        self._theme.prepare(env, self._edition.words)
        self._env = env
        env.globals.update(
            book=self._edition.settings,
            cover=self._edition.book.cover,
            pdf=self._pdf,
            once=self._once,
            previews=self._previews,
            has_shades=True,
            has_permalinks=True,
            result_counts=result_counts(self._edition.words),
            design_css_file=DESIGN in self._theme.files,
            extra_css_file="extra.css" in self._theme.files,
        )
        return env

    def _once(self, macro: Macro, *arguments: object) -> str:
        """What the macro made for the first page."""
        if macro.name not in self._made:
            self._made[macro.name] = macro(*arguments)
        return self._made[macro.name]

    def on_page_context(self, context: Any, /, *, page: Page, **_: Any) -> Any:
        chapter = self._pages[page.file.src_uri]
        view = View(self._edition, chapter.slug, self.files, runtime=self.runtime)
        view.names = self._previews.names
        page_values = {"chapter": chapter, "view": view, "draw": Writer(self._env, view)}
        return context | page_values | {"root": ""}

    def on_template_context(self, context: Any, /, **_: Any) -> Any:
        # The 404 page is shown at any address. Only `site_url` can say where the site starts.
        return context | {"root": urlsplit(context["config"].site_url or "").path}

    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        self.files[page.file.dest_uri] = _holding(output)
        return ""

    def on_post_template(self, output: str, /, *, template_name: str, **_: Any) -> str:
        if output.strip():
            self.files[template_name] = _holding(output)
        return ""


def _holding(text: str) -> Callable[[], bytes]:
    return lambda: text.encode(errors="replace")
