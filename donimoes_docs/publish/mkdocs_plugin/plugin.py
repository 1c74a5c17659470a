"""The plug-in. It leaves the rest of each page, and its links, to MkDocs."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, meta

from donimoes_docs.book.nodes import HOME, Anchor, DiagramBlock, ExampleBlock, Heading
from donimoes_docs.book.reading import read_sources
from donimoes_docs.book.settings import Settings
from donimoes_docs.book.slugs import Slugs, file_slug
from donimoes_docs.book.source import Excerpt, Source
from donimoes_docs.book.text import decode
from donimoes_docs.check.checking import check
from donimoes_docs.check.report import Report
from donimoes_docs.diagnostics import WARNINGS, FileError, Span
from donimoes_docs.diagram.picture import STYLES
from donimoes_docs.publish.edition import Edition
from donimoes_docs.publish.mkdocs_plugin.host import HostPage
from donimoes_docs.publish.pieces import Key
from donimoes_docs.publish.resources import templates_folder
from donimoes_docs.publish.site import view
from donimoes_docs.publish.site.filters import prepare

_FOLDER = "donimoes"
_STATIC = ("site/blocks.css", "mkdocs/host.css", "site/player.js")
_STAND_IN = "donimoesblock{}end"
_NOT_OUR_CONCERN = {
    "bad-attribute", "bad-contents", "bad-footnote", "bad-front-matter", "bad-image", "bad-table",
    "dead-link", "missing-image", "remote-image", "unsafe-html", "unsafe-link",
}  # fmt: skip

_log = get_plugin_logger("donimoes")

_Shown = tuple[Span, Excerpt, DiagramBlock | ExampleBlock | None, Key | None]


class _Config(base.Config):  # type: ignore[no-untyped-call]
    style = config_options.Choice(STYLES, default=STYLES[0])
    allow = config_options.ListOfItems(config_options.Choice(sorted(WARNINGS)), default=[])


class DonimoesPlugin(BasePlugin[_Config]):  # type: ignore[no-untyped-call]
    """Every fault is a MkDocs warning, so `mkdocs build --strict` fails on it."""

    def on_config(self, config: MkDocsConfig) -> None:
        for name in (f"{_FOLDER}/{Path(path).name}" for path in reversed(_STATIC)):
            extras: Any = config.extra_css if name.endswith(".css") else config.extra_javascript
            if name not in extras:
                extras.insert(0, name)

    @event_priority(-50)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        self._markdown: dict[str, str] = {}
        self._html: list[str] = []
        made: view.Files = {Path(p).name: (templates_folder() / p).read_bytes for p in _STATIC}
        try:
            pages = {file: _host_page(file) for file in files.documentation_pages()}
            report = self._check([page.source for page in pages.values()], Path(config.docs_dir))
            if report.book.chapters:
                self._draw(Edition(report), pages, made)
            for name, make in made.items():
                files.append(File.generated(config, f"{_FOLDER}/{name}", content=make()))
        except FileError as error:
            raise PluginError(str(error.diagnostic)) from None
        return files

    @event_priority(100)
    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        return self._markdown.get(page.file.src_uri, markdown)

    def on_page_content(self, html: str, /, **_: Any) -> str:
        word = _STAND_IN.format("([0-9]+)")
        return re.sub(f"<p>{word}</p>|{word}", lambda m: self._html[int(m[1] or m[2])], html)

    def _check(self, sources: list[Source], folder: Path) -> Report:
        settings = Settings(folder, style=self.config.style, allow=tuple(self.config.allow))
        report = check(read_sources(sources, settings, None, []))
        ours = tuple(each for each in report.diagnostics if each.code not in _NOT_OUR_CONCERN)
        for each in ours:
            _log.warning("\n".join([str(each), *(f"hint: {hint}" for hint in each.hints)]))
        return replace(report, diagnostics=ours)

    def _draw(self, edition: Edition, pages: dict[File, HostPage], made: view.Files) -> None:
        env = Environment(loader=FileSystemLoader([templates_folder() / "site"]))
        prepare(env)
        template = env.from_string((templates_folder() / "mkdocs/block.html").read_text("utf-8"))
        report, slugs = edition.report, Slugs()
        shown = list(_blocks(report))
        headings = [
            block.span
            for chapter in report.book.chapters
            for block in (chapter.part, chapter.heading, *chapter.blocks)
            if isinstance(block, Heading) and block.level
        ]
        for file, page in pages.items():
            name, slug = page.source.name, slugs.take(file_slug(file.src_uri, "page"))
            seen = view.View(edition, slug, made, get_relative_url(f"{_FOLDER}/", file.url))
            stand_ins = {}
            for span, excerpt, block, key in (each for each in shown if each[0].file == name):
                lines = page.lines_of(span, excerpt)
                faults = [
                    each
                    for each in report.diagnostics
                    if each.severity == "error"
                    and each.span.file == name
                    and each.span.line in lines
                ]
                stand_ins[lines] = _STAND_IN.format(len(self._html))
                self._html.append(
                    template.render(
                        view=seen, block=block, key=key, text=excerpt.text, faults=faults
                    )
                )
            numbers = [span.line for span in headings if span.file == name and span.line]
            markdown = page.with_stand_ins(stand_ins, numbers)
            if markdown != page.original.text:
                self._markdown[file.src_uri] = meta.get_data(markdown)[0]


def _host_page(file: File) -> HostPage:
    text = decode(file.content_bytes, file.src_uri).clean
    path = Path(file.abs_src_path or file.src_uri)
    return HostPage.of(Source(path, file.src_uri, file.src_uri, text))


def _blocks(report: Report) -> Iterator[_Shown]:
    """Each block that we draw. A `solution` block stays where it is, hidden until asked for."""
    keyed = set()
    for verdict in report.verdicts:
        for solution, judgement in verdict.judgements.items():
            answer = solution.answer
            if not solution.printed:
                keyed.add(answer)
                key = Key(len(keyed), Anchor(HOME, ""), verdict.problem, judgement)
                if isinstance(answer, Excerpt):
                    yield solution.span._replace(line=answer.line - 1), answer, None, key
                else:
                    block = answer if isinstance(answer, DiagramBlock) else None
                    yield answer.span, answer.excerpt, block, key
    others: list[DiagramBlock | ExampleBlock] = [*report.book.diagrams, *report.book.examples]
    for each in others:
        if each not in keyed:
            yield each.span, each.excerpt, each, None
