"""A book kept built in memory while its author edits it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import quote

from donimoes_docs.book.model import Book, Chapter
from donimoes_docs.book.nodes import HOME, Anchor, Callout, Paragraph, Text, made_heading
from donimoes_docs.book.reading import read_book
from donimoes_docs.book.settings.print_settings import PrintSettings
from donimoes_docs.check.checking import check
from donimoes_docs.check.report import Report
from donimoes_docs.diagnostics import FileError
from donimoes_docs.publish.building import pdf_name
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.options import Options
from donimoes_docs.publish.resources import overrides_of
from donimoes_docs.publish.site.pages import site_files
from donimoes_docs.publish.site.templating import environment
from donimoes_docs.publish.site.view import Files, holds_frames


def preview(source: Path) -> tuple[Report, Files]:
    """The site with every fault marked, however broken the book. The PDF is set when asked for."""
    report = check(read_book(source))
    try:
        files = _files(report, overrides_of(source))
        if report.book.settings.puzzles:
            # An author's `draw` runs only here, and would otherwise fail unseen.
            files |= {name: partial(bytes, files[name]()) for name in files if holds_frames(name)}
        return report, files
    except FileError as error:
        report = report.adding([error.diagnostic])
        # The fault may be in the author's theme or fonts, so this site has neither.
        plain = replace(report.book.settings, print=PrintSettings())
        return report, _files(replace(report, book=replace(report.book, settings=plain)), None)


def _files(report: Report, overrides: Path | None) -> Files:
    book = report.book
    stand_in = Chapter(made_heading("The book cannot be read", Anchor(HOME, "faults")), (), None)
    settings = replace(book.settings, site_url="")
    book = replace(book, settings=settings, chapters=_with_drafts_marked(book) or (stand_in,))
    shown = replace(report, book=book)
    edition = Edition(shown, Options(marks_warnings=True))

    def pdf() -> bytes:
        from donimoes_docs.publish.pdf import typeset

        finished = report.without_drafts
        return typeset(
            Edition(finished if finished and finished.book.chapters else shown), overrides
        )

    name = pdf_name(settings)
    files = site_files(edition, overrides=overrides, pdf=name) | {name: pdf}
    if report.faults:
        banner = _banner(report, edition)
        files |= {
            n: partial(_followed, make, banner) for n, make in files.items() if n.endswith(".html")
        }
    return files if report.book.chapters else files | {"404.html": files["index.html"]}


def _with_drafts_marked(book: Book) -> tuple[Chapter, ...]:
    def marked(chapter: Chapter) -> Chapter:
        span, words = chapter.heading.span, "This chapter is shown only here, and is not published."
        notice = Callout(span, "warning", (Text("Draft"),), (Paragraph(span, (Text(words),)),))
        return replace(chapter, blocks=(notice, *chapter.blocks))

    return tuple(marked(each) if each.source in book.drafts else each for each in book.chapters)


def _banner(report: Report, edition: Edition) -> bytes:
    """Names the chapters at fault, since the author may be looking at another."""
    errors = sum(each.severity == "error" for each in report.diagnostics)
    pages = [
        (quote(f"{page.slug}.html"), page.heading.text, count)
        for page in edition.pages
        if (count := len(page.faults))
    ]
    template = environment(edition.words).get_template("preview.html")
    text = template.render(errors=errors, warnings=len(report.faults) - errors, pages=pages)
    return text.encode(errors="replace")


def _followed(make: Callable[[], bytes], ending: bytes) -> bytes:
    return make() + ending
