"""Run Typst on a manuscript, and turn its failures into our diagnostics."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from donimoes_docs.book.model import Book
from donimoes_docs.diagnostics import Diagnostic, FileError, quoted
from donimoes_docs.publish.edition import Edition
from donimoes_docs.publish.pdf.fonts import added_fonts, setting_span, shipped_folder
from donimoes_docs.publish.pdf.manuscript import write_manuscript
from donimoes_docs.publish.pdf.script import call
from donimoes_docs.publish.pdf.stock import Stock
from donimoes_docs.publish.resources import templates_folder

if TYPE_CHECKING:
    import typst

_PAGE_COUNT = re.compile(rb"/Type\s*/Pages\s*/Count\s+([0-9]+)")


class _Failure(Exception):
    """Typst stopped. The message is its own."""


def typeset(edition: Edition, *, paper: str, booklet: bool = False) -> bytes:
    """With `booklet`, the pages are two to a sheet, in order for folding. Raises FileError."""
    book, stock = edition.report.book, Stock(edition)
    with _fonts(book) as (fonts, families):
        settings = _settings(stock) | {"paper": paper, "fonts": families}
        files = {path.name: path.read_bytes() for path in (templates_folder() / "pdf").iterdir()}
        files["settings.json"] = json.dumps(settings).encode()
        manuscript = write_manuscript(stock).encode()
        try:
            pdf = _compile(manuscript, files | stock.files, fonts)
            return _impose(pdf, files, fonts) if booklet else pdf
        except _Failure as failure:
            raise FileError(_diagnose(failure, stock, fonts)) from None


def _settings(stock: Stock) -> dict[str, Any]:
    book = stock.edition.report.book
    settings = book.settings
    tag = re.match(r"(?i)([a-z]{2,3})\b(?:-[a-z]{4}\b)?(?:-([a-z]{2})\b)?", settings.language)
    paragraphs = re.split(r"\n\s*\n", settings.licence)
    return {
        "title": settings.title,
        "subtitle": settings.subtitle,
        "author": settings.author,
        "licence": [" ".join(each.split()) for each in paragraphs if each.strip()],
        "isbn": re.sub(r"(?i)^isbn:?\s+", "", settings.isbn),
        "language": tag[1].lower() if tag else "en",
        "region": tag[2] if tag else None,
        "cover": book.cover and stock.image(book.cover, setting_span(book, "cover")),
    }


@contextmanager
def _fonts(book: Book) -> Iterator[tuple["typst.Fonts", list[str]]]:
    """All the fonts, and the author's families in order. Typst takes only folders of fonts."""
    import typst

    faults: list[Diagnostic] = []
    added = added_fonts(book, faults)
    if faults:
        raise FileError(faults[0])
    if not added:
        yield typst.Fonts(False, False, [str(shipped_folder())]), []
        return
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            folders = [Path(scratch, str(number)) for number in range(len(added))]
            families: list[str] = []
            for folder, font in zip(folders, added, strict=True):
                folder.mkdir()
                (folder / "font.otf").write_bytes(font.data)
                families += sorted(typst.Fonts(False, False, [folder]).families())
            yield typst.Fonts(False, False, [shipped_folder(), *folders]), families
    except OSError as error:
        message = f"cannot copy the fonts to a temporary folder: {error.strerror}"
        raise FileError(Diagnostic("bad-font", message, setting_span(book, "fonts"))) from None


def _impose(pdf: bytes, files: dict[str, bytes], fonts: "typst.Fonts") -> bytes:
    """This copy is for paper, so it has no tags, links or bookmarks."""
    count = _PAGE_COUNT.search(pdf)
    assert count, "Typst writes its page tree as plain text"
    options = {"sys_inputs": {"pages": count[1].decode()}, "pdf_tags": False}
    return _compile(files["booklet.typ"], files | {"book.pdf": pdf}, fonts, **options)


def _compile(main: bytes, files: dict[str, bytes], fonts: "typst.Fonts", **options: Any) -> bytes:
    import typst

    project: Any = files | {"main.typ": main}
    try:
        pdf: bytes = typst.compile(project, font_paths=fonts, ignore_system_fonts=True, **options)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in Typst is no Exception.
        raise _Failure(getattr(error, "message", None) or str(error)) from None
    return pdf


def _diagnose(failure: _Failure, stock: Stock, fonts: "typst.Fonts") -> Diagnostic:
    """Each of the author's images is set by itself, to find one at fault."""
    for asset, (file, span) in stock.images.items():
        try:
            _compile(f"#{call('image', file).code}".encode(), {file: asset.data}, fonts)
        except _Failure:
            message = f"the image {quoted(asset.name)} is in a form that a PDF cannot hold"
            return Diagnostic("bad-image", message, span, ("save it again as PNG or JPEG",))
    book = stock.edition.report.book
    if book.settings.fonts and "font" in str(failure):
        message = "a font is damaged, or may not be embedded in a PDF"
        return Diagnostic("bad-font", message, setting_span(book, "fonts"))
    span = setting_span(book, "title")._replace(line=None, column=None)
    hint = "`--no-pdf` builds the site alone; please report this with the book's source"
    return Diagnostic("bad-output", f"the PDF cannot be set: {failure}", span, (hint,))
