"""The site with every fault marked, however broken the book. A file is made when it is wanted."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Self

from donimoes_docs.book.model import Book, Chapter
from donimoes_docs.book.nodes import HOME, Anchor, Callout, Paragraph, Text, made_heading
from donimoes_docs.book.settings.print_settings import PrintSettings
from donimoes_docs.check.report import Report
from donimoes_docs.diagnostics import FileError
from donimoes_docs.publish.building import pdf_name
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.lowering.faults import paths_in_book
from donimoes_docs.publish.options import Options
from donimoes_docs.publish.site.pages import Site
from donimoes_docs.publish.site.templating import environment
from donimoes_docs.publish.site.view import address, holds_frames

_MOST_LISTED = 50


class MarkedSite:
    """It raises FileError, as it or a page is made, if an author's theme, font or code fails."""

    def __init__(self, report: Report, overrides: Path | None) -> None:
        book = report.book
        title = made_heading("The book cannot be read", Anchor(HOME, "faults"))
        chapters = _with_drafts_marked(book) or (Chapter(title, (), None),)
        book = replace(book, settings=replace(book.settings, site_url=""), chapters=chapters)
        self.report = report
        self._shown = replace(report, book=book)
        self._overrides = overrides
        self._edition = Edition(self._shown, Options(is_preview=True))
        self._pdf_name = pdf_name(book.settings)
        self._site = Site(self._edition, overrides, self._pdf_name)
        self._tries_frames = bool(book.settings.puzzles)
        self.page_names = {f"{page.slug}.html" for page in self._edition.titles}

    @classmethod
    def after_failure(cls, report: Report, error: FileError) -> Self:
        """The fault may be in the author's theme or fonts, so this site has neither."""
        report = report.adding([error.diagnostic])
        plain = replace(report.book.settings, print=PrintSettings())
        site = cls(replace(report, book=replace(report.book, settings=plain)), None)
        site._tries_frames = False
        return site

    def maker(self, name: str) -> Callable[[], bytes] | None:
        if name == self._pdf_name:
            return self._pdf
        if not self.report.book.chapters and name == "404.html":
            name = "index.html"
        if name in self.page_names:
            self._make_page(name)
        # A file that no page has needed yet may be one of a page that is still to be made.
        make = self._site.known_files().get(name) or self._site.all_files().get(name)
        if make and name.endswith(".html") and self.report.faults:
            return partial(bytes, make() + self._banner)
        return make

    def _make_page(self, name: str) -> None:
        before = self._site.known_files()
        self._site.make_page(name)
        # An author's `draw` runs only for the frames, and would otherwise fail unseen.
        for needed, make in self._site.known_files().items() if self._tries_frames else ():
            if needed not in before and holds_frames(needed):
                make()

    def _pdf(self) -> bytes:
        from donimoes_docs.publish.pdf import typeset

        finished = self.report.without_drafts
        report = finished if finished and finished.book.chapters else self._shown
        return typeset(Edition(report), self._overrides)

    @cached_property
    def _banner(self) -> bytes:
        """It lists the faults on every page, since the author may be looking at any."""
        faults = sorted(self.report.faults, key=lambda each: each.severity != "error")
        files = paths_in_book(self.report.book, faults)
        listed = [
            (
                fault,
                fault.span._replace(file=files[fault.span.file]),
                address(self._edition.fault_anchors[fault]),
            )
            for fault in faults[:_MOST_LISTED]
        ]
        errors = sum(each.severity == "error" for each in faults)
        template = environment(self._edition.words).get_template("preview.html")
        text = template.render(errors=errors, warnings=len(faults) - errors, listed=listed)
        return text.encode(errors="replace")


def _with_drafts_marked(book: Book) -> tuple[Chapter, ...]:
    def marked(chapter: Chapter) -> Chapter:
        span, words = chapter.heading.span, "This chapter is shown only here, and is not published."
        notice = Callout(span, "warning", (Text("Draft"),), (Paragraph(span, (Text(words),)),))
        return replace(chapter, blocks=(notice, *chapter.blocks))

    return tuple(marked(each) if each.source in book.drafts else each for each in book.chapters)
