"""A site's pages as we know them: from their files at first, then as MkDocs hands each over.

A hook or another plug-in may rewrite a page, and a solution may be on another page than its
problem. So a page gets its stand-ins by what is known at its turn, and they are drawn at the end.
"""

import json
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from mkdocs.structure.files import File
from mkdocs.utils.meta import get_data

from donimoes_docs.book.markdown.front_matter import read_front_matter
from donimoes_docs.book.nodes import Item, ItemList, walk
from donimoes_docs.book.settings.book_toml import Settings
from donimoes_docs.book.structure.outline import HEADING_ATTRIBUTES
from donimoes_docs.book.text.decoding import decode
from donimoes_docs.book.text.slugs import Slugs
from donimoes_docs.book.text.source import Source
from donimoes_docs.check.report import Report
from donimoes_docs.diagnostics import Diagnostic, FileError
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.mkdocs.checking import check_site, stands_alone
from donimoes_docs.publish.mkdocs.drawing import BlockDrawer, Host
from donimoes_docs.publish.mkdocs.host_page import HostPage
from donimoes_docs.publish.mkdocs.host_text import Terms
from donimoes_docs.publish.mkdocs.stand_ins import StandIns

FOLDER = "donimoes"
_OUR_KEYS = "title", *HEADING_ATTRIBUTES


class Pages:
    def __init__(self, typed: Sequence[File], settings: Settings) -> None:
        self._settings = settings
        self._sources: dict[str, Source] = {}
        self._urls: dict[str, str] = {}
        self.host = Host(self._urls, {}, _own_folder(typed))
        self._ours: dict[str, HostPage] = {}
        self._rewritten: set[str] = set()
        self._report: Report | None = None
        self._drawer: tuple[Report, BlockDrawer] | None = None
        self._stand_ins, self._slugs = StandIns(), Slugs()
        for file in typed:
            # MkDocs may read what we cannot. Any block of ours there is then reported as missed.
            with suppress(FileError, OSError):
                self._keep(file, decode(file.content_bytes, file.src_uri).clean)

    def with_stand_ins(
        self, file: File, markdown: str, meta: Mapping[str, object], root: str
    ) -> tuple[str, Terms | None]:
        """`markdown` is the page as it is now, and `meta` its front matter.

        A page that is not ours comes back as it is, with no terms.
        """
        name = file.src_uri
        try:
            body = decode(markdown.encode(errors="replace"), name).clean
        except FileError:
            return markdown, None
        typed = self._sources[name].text if name in self._sources else ""
        front = _front_matter(typed, meta)
        if front + body != typed:
            self._keep(file, front + body)
            self._rewritten.add(name)
            self._report = None
        if not (source := self._sources.get(name)):
            return markdown, None

        # Checking the whole site again for each page would take quadratic time.
        is_alone = self._rewritten and not self._report and stands_alone(source, self._settings)
        report = check_site([source], self._settings) if is_alone else self._checked()
        if all(chapter.source is not source for chapter in report.book.chapters):
            return markdown, None
        drawer = self._drawer_for(report)
        page = HostPage(source, front.count("\n"), drawer, self._stand_ins, self._slugs)
        self._ours[name] = page
        return page.markdown, Terms(drawer.edition.glossary, partial(drawer.term, root))

    def drawn(self, html: str, root: str) -> str:
        """Ask once every page has its stand-ins. `root` leads from the page to the site's root."""
        if not self._ours:
            return html
        return self._stand_ins.drawn(html, self._drawer_for(self._checked()), root)

    def without_spoilers(self, name: str) -> str | None:
        """A page's markdown less its answers and hints, or None if it has none."""
        if (page := self._ours.get(name)) is None:
            return None
        markdown = page.markdown_for_search(self._lines_to_search.get(name, set()))
        return None if markdown == page.markdown else markdown

    @cached_property
    def _lines_to_search(self) -> dict[str, set[int]]:
        """Where the blocks of each file start that are neither answers nor hints."""
        edition, lines = self._drawer_for(self._checked()).edition, dict[str, set[int]]()
        for page in edition.unspoilt_pages:
            for node in walk([page.heading, *page.pieces], stop_at=()):
                if (span := getattr(node, "span", None)) and not isinstance(node, ItemList | Item):
                    lines.setdefault(span.file, set()).add(span.line)
        # Here a quiz has its answer with it.
        for quiz in edition.lowering.quizzes:
            lines.get(quiz.span.file, set()).discard(quiz.span.line or 0)
        return lines

    def diagnostics(self) -> Iterator[Diagnostic]:
        for each in self._checked().diagnostics:
            name, line = each.span.file, each.span.line
            if name in self._rewritten and line:
                text = "".join(self._sources[name].lines[line - 1 : line]).strip()
                hint = f"a hook or plug-in rewrote this page, and line {line} is then: {text[:80]}"
                each = replace(each, hints=(*each.hints, hint))
            yield each

    def _drawer_for(self, report: Report) -> BlockDrawer:
        if not self._drawer or self._drawer[0] is not report:
            self._drawer = report, BlockDrawer(Edition(report), self.host)
        return self._drawer[1]

    def _keep(self, file: File, text: str) -> None:
        self._urls[file.src_uri] = file.url
        self._sources[file.src_uri] = _source(file, text)

    def _checked(self) -> Report:
        if not self._report:
            self._report = check_site([*self._sources.values()], self._settings)
        return self._report


def is_draft(file: File) -> bool:
    with suppress(FileError, OSError):
        source = _source(file, decode(file.content_bytes, file.src_uri).clean)
        return read_front_matter(source, []).is_draft
    return False


def _source(file: File, text: str) -> Source:
    return Source(Path(file.abs_src_path or file.src_uri), file.src_uri, file.src_uri, text)


def _own_folder(pages: Sequence[File]) -> str:
    """A site in several languages is built once for each, with that one's pages in a folder."""
    folders = [posixpath.dirname(page.dest_uri) for page in pages]
    return posixpath.join(FOLDER, posixpath.commonpath(folders or [""]), "")


def _front_matter(typed: str, meta: Mapping[str, object]) -> str:
    """The file's own, so that lines keep their numbers, unless one of our keys was changed."""
    body, typed_meta = get_data(typed)
    if all(typed_meta.get(key) == meta.get(key) for key in _OUR_KEYS):
        return typed.removesuffix(body)
    lines = (f"{key}: {json.dumps(meta[key], default=str)}\n" for key in _OUR_KEYS if key in meta)
    keys = "".join(lines)
    return keys and f"---\n{keys}---\n"
