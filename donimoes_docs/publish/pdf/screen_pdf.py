"""An edition as the PDF that stands beside the site, for screens and home printers."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from donimoes_docs.book.settings.lengths import paper_size
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.printed_links import with_printed_links
from donimoes_docs.publish.fonts import setting_span
from donimoes_docs.publish.pdf.accessibility import accessible_pdf
from donimoes_docs.publish.pdf.contents import printed_pages
from donimoes_docs.publish.pdf.page_layout import lay_out
from donimoes_docs.publish.pdf.references import TypstNames
from donimoes_docs.publish.pdf.typst_compiler import page_count
from donimoes_docs.publish.pdf.typst_project import MAIN, TypstProject, typst_project


def typeset(
    edition: Edition, theme: Path | None = None, meanwhile: Callable[[], object] = lambda: None
) -> bytes:
    """In a booklet, the pages are two to a sheet, in order for folding. Raises FileError.

    Typst leaves Python free, so `meanwhile` runs beside it.
    """
    book, references = edition.book, TypstNames(edition)
    with typst_project(references, theme) as project:
        cover = book.cover and references.image(book.cover, setting_span(book, "cover"))
        pages = printed_pages(edition)
        pages = with_printed_links(pages) if edition.options.booklet else pages
        project.write(pages, lay_out(book.settings.print, paper_size(edition.paper)), cover=cover)
        with ThreadPoolExecutor(1) as thread:
            pdf = thread.submit(_booklet if edition.options.booklet else accessible_pdf, project)
            meanwhile()
            return pdf.result()


def _booklet(project: TypstProject) -> bytes:
    """This copy is for paper, so it has no tags, links or bookmarks."""
    compiler = project.compiler
    pdf = compiler.run(MAIN, pdf_tags=False)
    compiler.add({"book.pdf": pdf})
    return compiler.run("booklet.typ", sys_inputs={"pages": str(page_count(pdf))}, pdf_tags=False)
