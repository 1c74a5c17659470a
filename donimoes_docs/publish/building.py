"""Check a book, then publish it as a site with a PDF."""

from os import PathLike
from pathlib import Path

from donimoes_docs.book.settings import PAPERS, Settings
from donimoes_docs.book.slugs import file_slug
from donimoes_docs.check.report import Report
from donimoes_docs.diagnostics import Diagnostic
from donimoes_docs.diagram.picture import STYLES
from donimoes_docs.publish.edition import Edition
from donimoes_docs.publish.publishing import publish, require_choice


def build_book(
    source: str | PathLike[str] = "rules",
    output: str | PathLike[str] = "site",
    *,
    pdf: bool = True,
    paper: str | None = None,
    booklet: bool = False,
    style: str | None = None,
    strict: bool = False,
    keep_going: bool = False,
) -> Report:
    """Do what `donimoes build` does. Faults are in the report, and stop it unless `keep_going`."""
    require_choice("paper", paper, PAPERS)
    require_choice("style", style, STYLES)

    def more_checks(report: Report) -> list[Diagnostic]:
        if not pdf:
            return []
        from donimoes_docs.publish.pdf import missing_glyphs, unprintable_images

        return [*missing_glyphs(report.book), *unprintable_images(report.book)]

    def make(report: Report) -> dict[str, bytes]:
        from donimoes_docs.publish.site.pages import site_files
        from donimoes_docs.publish.site.theme import overrides_of

        edition = Edition(report, style or "")
        name = pdf_name(edition.settings) if pdf else ""
        site = site_files(edition, overrides=overrides_of(Path(source)), pdf=name)
        files = {path: content() for path, content in site.items()}
        if pdf:
            from donimoes_docs.publish.pdf import typeset

            files[name] = typeset(edition, paper=paper or edition.settings.paper, booklet=booklet)
        return files

    return publish(Path(source), Path(output), make, more_checks, strict, keep_going)


def pdf_name(settings: Settings) -> str:
    return f"{file_slug(settings.title, 'book')}.pdf"
