"""PDF/UA-1, the standard for a PDF that a screen reader can read, and what stands in its way."""

from collections.abc import Iterator

from donimoes_docs.book.model import Book
from donimoes_docs.book.nodes import Heading, Image, every
from donimoes_docs.diagnostics import Diagnostic, Span
from donimoes_docs.publish.fonts import setting_span
from donimoes_docs.publish.pdf.glyph_warnings import missing_glyphs
from donimoes_docs.publish.pdf.typst_compiler import TypstError
from donimoes_docs.publish.pdf.typst_project import MAIN, TypstProject


def accessible_pdf(project: TypstProject) -> bytes:
    """One that cannot meet the standard is still tagged, but does not claim to."""
    try:
        return project.compiler.run(MAIN, pdf_standards="ua-1")
    except TypstError as failure:
        pdf = project.compiler.run(MAIN)
        book = project.book
        notes = [*_obstacles(book)]
        # An image without alt text has its own note.
        if not notes and all(i.alt.strip() for i in every(Image, book.blocks, stop_at=())):
            cause = str(failure).removeprefix("PDF/UA-1 error: ").partition(", PDF/UA-1 error")[0]
            notes = [_note(cause, Span(setting_span(book, "title").file))]
        project.references.edition.diagnostics += notes
        return pdf


def _obstacles(book: Book) -> Iterator[Diagnostic]:
    for heading in every(Heading, book.blocks, stop_at=()):
        if not heading.text.strip():
            yield _note("this heading has no text", heading.span, "give it words, or remove it")
    for warning in missing_glyphs(book):
        yield _note("no font has a character here", warning.span, *warning.hints)


def _note(cause: str, span: Span, *hints: str) -> Diagnostic:
    message = f"the PDF falls short of PDF/UA-1, the standard for screen readers: {cause}"
    return Diagnostic("not-accessible", message, span, hints)
