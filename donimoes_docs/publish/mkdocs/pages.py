"""A site's pages as we know them: from their files at first, then as MkDocs hands each over.

A hook or another plug-in may rewrite a page, and a solution may be on another page than its
problem. So a page is drawn by what is known at its turn, and corrected at the end.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mkdocs.structure.files import File
from mkdocs.utils.meta import get_data

from donimoes_docs.book.files.decoding import decode
from donimoes_docs.book.files.source import Source
from donimoes_docs.book.nodes import FACTS
from donimoes_docs.book.settings.book_toml import Settings
from donimoes_docs.check.report import Report
from donimoes_docs.diagnostics import Diagnostic, FileError
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.mkdocs.checking import check_site, stands_alone
from donimoes_docs.publish.mkdocs.drawing import Drawing
from donimoes_docs.publish.mkdocs.host import HostPage
from donimoes_docs.publish.mkdocs.markup import Drawn
from donimoes_docs.publish.site.view import Files

_OUR_KEYS = "title", "puzzle", "allow", "game", *FACTS


class Pages:
    """`files` gains the pictures and frames of each block that is turned into HTML."""

    def __init__(self, typed: Iterable[File], settings: Settings, files: Files) -> None:
        self._settings, self._files = settings, files
        self._pages: dict[str, HostPage] = {}
        self._urls: dict[str, str] = {}
        self._is_ours = False
        self._rewritten: set[str] = set()
        self._report: Report | None = None
        self._drawing: Drawing | None = None
        self._drawn_from: Report | None = None
        self._drafts: dict[str, tuple[Report, str]] = {}
        for file in typed:
            # MkDocs may read what we cannot. Any block of ours there is then reported as missed.
            with suppress(FileError, OSError):
                self._keep(file, decode(file.content_bytes, file.src_uri).clean)

    def with_stand_ins(self, file: File, markdown: str, meta: Mapping[str, object]) -> str:
        """`markdown` is the page as it is now, and `meta` its front matter."""
        name, self._is_ours = file.src_uri, False
        try:
            body = decode(markdown.encode(errors="replace"), name).clean
        except FileError:
            return markdown
        typed = self._pages[name].original.text if name in self._pages else ""
        front = _front_matter(typed, meta)
        if front + body != typed:
            self._keep(file, front + body)
            self._rewritten.add(name)
            self._report = None
        if not (page := self._pages.get(name)):
            return markdown

        # Checking the whole site again for each page would take quadratic time.
        if self._rewritten and not self._report and stands_alone(page.source, self._settings):
            text = self._markdown(page, check_site([page.source], self._settings))
        else:
            text = self._markdown(page, self._checked())
            self._drafts[name] = self._checked(), text
        self._is_ours = bool(text)
        return text.removeprefix(front) if text else markdown

    def markup(self, root: str) -> Drawn | None:
        """How to draw the text of the page that last got its stand-ins, if it is ours."""
        return self._drawing.drawn(root) if self._drawing and self._is_ours else None

    def corrected(self, name: str, html: str, root: str) -> str:
        """A page's HTML, with its blocks drawn again if a later page was rewritten."""
        report, draft = self._drafts.get(name, (None, ""))
        if not draft or report is self._checked():
            return html
        before = draft.split("\n")
        after = self._markdown(self._pages[name], self._checked()).split("\n")
        for lines in zip(before, after, strict=True) if len(before) == len(after) else ():
            old, new = (self._drawn_at_end(line, root) for line in lines)
            if old:
                html = html.replace(old, new, 1)
        return html

    def drawn(self, html: str, root: str) -> str:
        return self._drawing.html(html, root) if self._drawing else html

    def diagnostics(self) -> Iterator[Diagnostic]:
        for each in self._checked().diagnostics:
            name, line = each.span.file, each.span.line
            if name in self._rewritten and line:
                text = "".join(self._pages[name].original.lines[line - 1 : line]).strip()
                hint = f"a hook or plug-in rewrote this page, and line {line} is then: {text[:80]}"
                each = replace(each, hints=(*each.hints, hint))
            yield each

    def _markdown(self, page: HostPage, report: Report) -> str:
        """Empty if the page is none of ours."""
        if not report.book.chapters or page.source not in report.book.sources:
            return ""
        if not self._drawing or report is not self._drawn_from:
            self._drawing = Drawing(Edition(report), self._files, self._urls, self._drawing)
            self._drawn_from = report
        return self._drawing.markdown(page)

    def _drawn_at_end(self, line: str, root: str) -> str:
        """A stand-in is the last word of its line."""
        word = re.split(r"\W", line)[-1]
        html = self.drawn(word, root)
        return "" if html == word else html

    def _keep(self, file: File, text: str) -> None:
        name = file.src_uri
        self._urls[name] = file.url
        self._pages[name] = HostPage.of(Source(Path(file.abs_src_path or name), name, name, text))

    def _checked(self) -> Report:
        if not self._report:
            sources = [page.source for page in self._pages.values()]
            self._report = check_site(sources, self._settings)
        return self._report


def _front_matter(typed: str, meta: Mapping[str, object]) -> str:
    """The file's own, so that lines keep their numbers, unless one of our keys was changed."""
    body, typed_meta = get_data(typed)
    if all(typed_meta.get(key) == meta.get(key) for key in _OUR_KEYS):
        return typed.removesuffix(body)
    lines = (f"{key}: {json.dumps(meta[key], default=str)}\n" for key in _OUR_KEYS if key in meta)
    keys = "".join(lines)
    return keys and f"---\n{keys}---\n"
