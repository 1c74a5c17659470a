"""The plug-in. It leaves the rest of each page, and its links, to MkDocs."""

import re
from pathlib import Path
from typing import Any

from markdown import Markdown
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from donimoes_docs.book.files.chapter_files import path_in_book
from donimoes_docs.book.settings.book_toml import LANGUAGE, Settings
from donimoes_docs.diagnostics import ALLOWABLE, Diagnostic, FileError, Span, counted
from donimoes_docs.diagram.drawing.picture import STYLES
from donimoes_docs.publish.mkdocs.host_text import HostText
from donimoes_docs.publish.mkdocs.late_fences import LateFences
from donimoes_docs.publish.mkdocs.pages import FOLDER, Pages, is_draft
from donimoes_docs.publish.mkdocs.published_files import (
    authors_files,
    private_links,
    strip_copied_images,
)
from donimoes_docs.publish.resources import templates_folder
from donimoes_docs.publish.site.scripts import joined_script

_STATIC = ("site/blocks.css", "mkdocs/host.css")
_SCRIPT = "player.js"

_log = get_plugin_logger("donimoes")


class _Config(base.Config):  # type: ignore[no-untyped-call]
    style = config_options.Choice(STYLES, default=STYLES[0])
    allow = config_options.ListOfItems(config_options.Choice(sorted(ALLOWABLE)), default=[])
    include = config_options.ListOfItems(config_options.Type(str), default=[])


class DonimoesPlugin(BasePlugin[_Config]):  # type: ignore[no-untyped-call]
    """An error stops a build before any page is written. A preview marks it, and goes on."""

    _is_preview = False

    def on_startup(self, *, command: str, **_: Any) -> None:
        self._is_preview = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        for name in (f"{FOLDER}/{Path(path).name}" for path in reversed((*_STATIC, _SCRIPT))):
            extras: Any = config.extra_css if name.endswith(".css") else config.extra_javascript
            if name not in extras:
                extras.insert(0, name)
        self._late, self._text = LateFences(), HostText()
        self._unread: list[Diagnostic] = []
        # A site in several languages is built again with the same settings.
        extensions: Any = config.markdown_extensions
        extensions[:] = [each for each in extensions if not isinstance(each, LateFences | HostText)]
        extensions += self._late, self._text

    @event_priority(-100)
    def on_files(self, files: Files, /, **_: Any) -> None:
        for file in files.documentation_pages():
            if is_draft(file):
                file.inclusion = InclusionLevel.DRAFT

    # Material's blog hides its posts from every plug-in until its own `on_nav`.
    @event_priority(-100)
    def on_nav(self, _: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        inclusion = InclusionLevel.is_in_serve if self._is_preview else InclusionLevel.is_included
        self._pages = Pages(files.documentation_pages(inclusion=inclusion), self._settings(config))

    # Just after include-markdown, at 100, whichever of us is listed first.
    @event_priority(99)
    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        self._late.names.clear()
        markdown, self._text.terms = self._pages.with_stand_ins(
            page.file, markdown, page.meta, _root(page)
        )
        return markdown

    @event_priority(100)
    def on_page_content(self, _html: str, /, *, page: Page, **_: Any) -> None:
        self._text.terms = None
        for name in self._late.names if "unknown-block" not in self.config.allow else ():
            message = f"a `{name}` block is published as code, and is not checked"
            hint = "type it in the page itself: a block that a snippet or a macro adds is not read"
            span = Span(page.file.src_uri)
            self._unread.append(Diagnostic("unknown-block", message, span, (hint,)))

    @event_priority(100)
    def on_env(self, _: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        self._published = authors_files(files, config)
        private = private_links(self._published, self._settings(config))
        self._report([*private, *self._pages.diagnostics(), *self._unread], config.strict)
        for file in files.documentation_pages():
            if (page := file.page) and page.content:
                page.content = self._drawn(page.content, page)
        made = {f"{FOLDER}/{Path(e).name}": (templates_folder() / e).read_bytes for e in _STATIC}
        made[f"{FOLDER}/{_SCRIPT}"] = lambda: joined_script("player")
        made |= {self._pages.host.folder + n: make for n, make in self._pages.host.files.items()}
        try:
            for name, make in made.items():
                files.append(File.generated(config, name, content=make()))
        except FileError as error:
            raise PluginError(str(error.diagnostic)) from None

    # A search plug-in reads a page's content between these two, and the theme reads it after.
    @event_priority(100)
    def _hide_spoilers(self, _context: Any, /, *, page: Page, config: Any, **_: Any) -> None:
        self._whole_content = page.content
        if (markdown := self._pages.without_spoilers(page.file.src_uri)) is not None:
            reader = Markdown(
                extensions=config.markdown_extensions, extension_configs=config.mdx_configs
            )
            page.content = self._drawn(reader.convert(markdown), page)

    @event_priority(-100)
    def _show_spoilers(self, _context: Any, /, *, page: Page, **_: Any) -> None:
        page.content = self._whole_content

    on_page_context = CombinedEvent(_hide_spoilers, _show_spoilers)

    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        """A blog's excerpts are rendered with no `on_page_content`."""
        return self._drawn(output, page)

    def on_post_build(self, **_: Any) -> None:
        strip_copied_images(self._published)

    def _settings(self, config: MkDocsConfig) -> Settings:
        folder, own_theme = Path(config.docs_dir), config.theme.custom_dir
        themes = [path_in_book(Path(own_theme), folder)] if own_theme else []
        return Settings(
            folder,
            language=_language(config),
            style=self.config.style,
            allow=tuple(self.config.allow),
            include=(*self.config.include, *themes),
        )

    def _report(self, diagnostics: list[Diagnostic], is_strict: bool) -> None:
        """We stop the build ourselves, since under `--quiet` MkDocs counts no warnings."""
        stopping = () if self._is_preview else ("error", "warning") if is_strict else ("error",)
        for each in diagnostics:
            log = _log.info if each.severity == "note" else _log.warning
            log = _log.error if each.severity in stopping else log
            log("\n".join([str(each), *(f"hint: {hint}" for hint in each.hints)]))
        if count := sum(each.severity in stopping for each in diagnostics):
            raise PluginError(f"donimoes: {counted(count, 'fault')}, so the site is not built")

    def _drawn(self, html: str, page: Page) -> str:
        return self._pages.drawn(html, _root(page))


def _language(config: MkDocsConfig) -> str:
    """Material has a `language`, and MkDocs's own themes a `locale`."""
    tags = str(config.theme.get("language") or ""), str(config.theme.locale)
    return next((tag for tag in tags if re.fullmatch(LANGUAGE, tag)), "en")


def _root(page: Page) -> str:
    return get_relative_url("./", page.url)
