"""The cover's picture, in a format that shops take."""

from pathlib import Path

from donimoes_docs.diagnostics import Diagnostic, FileError
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.epub.images import EbookImage, raster_image
from donimoes_docs.publish.fonts import setting_span
from donimoes_docs.publish.pdf.page_layout import PageLayout
from donimoes_docs.publish.pdf.references import TypstNames
from donimoes_docs.publish.pdf.typst_project import typst_project
from donimoes_docs.publish.print.cover_design import cover_design

# Five inches by eight, which makes 1,600 by 2,560 pixels.
_PAGE = PageLayout("screen", 360, 576, inside=0, outside=0, top=0, bottom=0, type=10)
_PPI = 320
_FRONT = "cover.typ"


def cover_image(edition: Edition, theme: Path | None) -> EbookImage:
    """The book's own, or the front that `print` designs. Raises FileError."""
    book, references = edition.book, TypstNames(edition)
    if book.cover and book.cover.kind in ("jpeg", "png"):
        return raster_image(book.cover)
    with typst_project(references, theme) as project:
        own = book.cover and references.image(book.cover, setting_span(book, "cover"))
        project.compiler.add(references.files)
        project.configure(_PAGE, cover=own, **cover_design(book))
        if any("overflow" in each for each in project.compiler.query(_FRONT, "fact")):
            message, hint = "the `title` is too long for the cover", "shorten it, or give a `cover`"
            raise FileError(
                Diagnostic("bad-setting", message, setting_span(book, "title"), (hint,))
            )
        return EbookImage("png", project.compiler.run(_FRONT, format="png", ppi=_PPI))
