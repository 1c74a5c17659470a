"""Every way to publish a book: check it, make every file, and only then write."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from donimoes_docs.book.files.chapter_files import readable
from donimoes_docs.book.model import Book
from donimoes_docs.book.reading import read_book
from donimoes_docs.book.settings.book_toml import Settings
from donimoes_docs.book.text.slugs import file_slug
from donimoes_docs.check.checking import check
from donimoes_docs.check.report import Report
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, cause_of
from donimoes_docs.engine.examples.figure import Panels
from donimoes_docs.messages import listing
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.options import Options
from donimoes_docs.publish.pictures.font_outlines import unlettered, unlettered_translations
from donimoes_docs.publish.resources import overrides_of
from donimoes_docs.publish.writing.output_folder import refuse_if_holds_source, write_folder
from donimoes_docs.publish.writing.single_file import refusal

Output = Callable[[Edition], Mapping[str, bytes]]
_Made = TypeVar("_Made")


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
    options = Options(
        pdf=pdf, paper=paper, booklet=booklet, style=style, strict=strict, keep_going=keep_going
    )
    made = partial(_site_and_pdf, Path(source))
    return publish("build", Path(source), Path(output), made, options)


def export_book(source: Path, output: Path, images: str, keep_going: bool) -> Report:
    from donimoes_docs.publish.export.files import export_files

    options = Options(pdf=False, images=images, keep_going=keep_going)
    return publish("export", source, output, export_files, options)


def print_book(
    source: Path, output: Path, flags: Mapping[str, Any], options: Options
) -> tuple[Report, list[str]]:
    """`flags` replace keys of `[print]`. The lines describe the files, if those were written."""
    lines: list[str] = []

    def made(edition: Edition) -> dict[str, bytes]:
        from donimoes_docs.publish.print.files import press_files

        files, summary = press_files(edition, flags, overrides_of(source))
        lines.extend([*summary, f"Wrote {listing(readable(str(output / n)) for n in files)}"])
        return files

    return publish("print", source, output, made, options), lines


def write_ebook(source: Path, file: Path, options: Options) -> Report:
    from donimoes_docs.publish.epub.archive import write_epub
    from donimoes_docs.publish.epub.package import ebook

    write = partial(write_epub, file)
    report = check(read_book(source), strict=options.strict)
    return _publish(report, file, partial(ebook, theme=overrides_of(source)), write, options)


def publish(command: str, source: Path, folder: Path, output: Output, options: Options) -> Report:
    report = check(read_book(source, folder), strict=options.strict)
    try:
        refuse_if_holds_source(folder, [source, *(each.path for each in report.book.sources)])
    except FileError as error:
        return report.adding([error.diagnostic])
    return _publish(report, folder, output, partial(write_folder, folder, command), options)


def _publish(
    report: Report,
    place: Path,
    output: Callable[[Edition], _Made],
    write: Callable[[_Made], None],
    options: Options,
) -> Report:
    """A fault in making or writing the files joins the report, and leaves `place` as it was."""
    published = report.published
    try:
        faults = (
            _typesetting_faults(published.book) if options.pdf else _lettering_warnings(published)
        )
        report = report.adding(faults)
        if report.book.drafts and not published.book.chapters:
            message = "there is nothing to publish, since every chapter is a draft"
            hint = "take `draft: true` or `published: false` out of a chapter's front matter"
            raise FileError(
                Diagnostic("empty-book", message, Span(report.book.drafts[0].name), (hint,))
            )
        if published.book.chapters and (report.ok or options.keep_going):
            edition = Edition(published.adding(faults), options)
            files = _made(output, edition, place)
            report = report.adding(edition.diagnostics)
            if report.ok or options.keep_going:
                write(files)
                return replace(report, written=True)
    except FileError as error:
        return report.adding([error.diagnostic])
    return report


def pdf_name(settings: Settings) -> str:
    return f"{file_slug(settings.title, 'book')}.pdf"


def _typesetting_faults(book: Book) -> list[Diagnostic]:
    from donimoes_docs.publish.pdf import missing_glyphs, unprintable_images

    return [*missing_glyphs(book), *unprintable_images(book)]


def _lettering_warnings(report: Report) -> list[Diagnostic]:
    """Outside the PDF, only pictures are set in our fonts."""
    book = report.book
    parts = (part for worked in report.examples.values() for part in worked.parts)
    pictures = (each.picture for part in parts if isinstance(part, Panels) for each in part.panels)
    typed, translated = unlettered(book), unlettered_translations(book, pictures)
    if not (typed or translated):
        return []
    from donimoes_docs.publish.pdf.glyph_warnings import glyph_warnings, translation_warnings

    return [*glyph_warnings(book, typed), *translation_warnings(book, translated)]


def _made(output: Callable[[Edition], _Made], edition: Edition, place: Path) -> _Made:
    try:
        return output(edition)
    except OSError as error:
        hint = "a build needs some room in the system's temporary folder too"
        raise refusal(place, f"cannot make the files: {cause_of(error)}", hint) from None


def _site_and_pdf(source: Path, edition: Edition) -> dict[str, bytes]:
    from donimoes_docs.publish.site.pages import site_files

    name = pdf_name(edition.settings) if edition.options.pdf else ""
    site = site_files(edition, overrides=overrides_of(source), pdf=name)
    files: dict[str, bytes] = {}

    def make_site() -> None:
        files.update((path, content()) for path, content in site.items())

    if name:
        from donimoes_docs.publish.pdf import typeset

        files[name] = typeset(edition, overrides_of(source), meanwhile=make_site)
    else:
        make_site()
    return files
