"""An edition to a PDF, with Typst's failures as our own diagnostics."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from donimoes_docs.book.model import Book
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, cause_of, quoted
from donimoes_docs.messages import Message
from donimoes_docs.publish.edition import Edition
from donimoes_docs.publish.pdf.compiler import Compiler, TypstError
from donimoes_docs.publish.pdf.fonts import added_fonts, setting_span
from donimoes_docs.publish.pdf.manuscript import write_manuscript
from donimoes_docs.publish.pdf.references import References
from donimoes_docs.publish.pdf.script import call, printable

_PAGE_COUNT = re.compile(rb"/Type\s*/Pages\s*/Count\s+([0-9]+)")


def typeset(edition: Edition) -> bytes:
    """In a booklet, the pages are two to a sheet, in order for folding. Raises FileError."""
    book = edition.book
    faults: list[Diagnostic] = []
    fonts = added_fonts(book, faults)
    if faults:
        raise FileError(faults[0])
    try:
        with TemporaryDirectory(prefix="donimoes-", ignore_cleanup_errors=True) as scratch:
            return _print(References(edition), Compiler(Path(scratch), fonts))
    except OSError as error:
        cause = f"cannot write to the temporary folder: {cause_of(error)}"
        raise FileError(_cannot_set(book, cause)) from None


def _print(references: References, compiler: Compiler) -> bytes:
    settings = json.dumps(_settings(references) | {"fonts": compiler.families})
    compiler.add(
        {"settings.json": settings.encode(), "main.typ": write_manuscript(references).encode()}
    )
    compiler.add(references.files)
    try:
        pdf = compiler.run("main.typ")
        return _impose(pdf, compiler) if references.edition.options.booklet else pdf
    except TypstError as failure:
        raise FileError(_diagnose(failure, references, compiler)) from None


def _settings(references: References) -> dict[str, Any]:
    edition = references.edition
    book, settings, say = edition.book, edition.settings, edition.words.text
    isbn = re.sub(r"(?i)^isbn:?\s+", "", printable(settings.isbn))
    tag = re.match(r"(?i)([a-z]{2,3})\b(?:-[a-z]{4}\b)?(?:-([a-z]{2})\b)?", settings.language)
    paragraphs = re.split(r"\n\s*\n", printable(settings.licence))
    return {
        "title": printable(settings.title),
        "subtitle": printable(settings.subtitle),
        "author": printable(settings.author),
        "licence": [" ".join(each.split()) for each in paragraphs if each.strip()],
        "isbn": isbn and say(Message("ISBN {number}", number=isbn)),
        "wrong": say(Message("Wrong solution")),
        "paper": edition.paper,
        "language": tag[1].lower() if tag else "en",
        "direction": settings.direction,
        "region": tag[2] if tag else None,
        "cover": book.cover and references.image(book.cover, setting_span(book, "cover")),
    }


def _impose(pdf: bytes, compiler: Compiler) -> bytes:
    """This copy is for paper, so it has no tags, links or bookmarks."""
    count = _PAGE_COUNT.search(pdf)
    assert count, "Typst writes its page tree as plain text"
    compiler.add({"book.pdf": pdf})
    return compiler.run("booklet.typ", sys_inputs={"pages": count[1].decode()}, pdf_tags=False)


def _diagnose(failure: TypstError, references: References, compiler: Compiler) -> Diagnostic:
    """Each of the author's images is set by itself, to find one at fault."""
    for asset, (file, span) in references.images.items():
        compiler.add({"trial.typ": f"#{call('image', file).code}".encode()})
        try:
            compiler.run("trial.typ")
        except TypstError:
            message = f"the image {quoted(asset.name)} is in a form that a PDF cannot hold"
            return Diagnostic("bad-image", message, span, ("save it again as PNG or JPEG",))
    book = references.edition.book
    if book.settings.fonts and "font" in str(failure):
        message = "a font is damaged, or may not be embedded in a PDF"
        return Diagnostic("bad-font", message, setting_span(book, "fonts"))
    return _cannot_set(book, str(failure))


def _cannot_set(book: Book, cause: str) -> Diagnostic:
    span = Span(setting_span(book, "title").file)
    hint = "`--no-pdf` builds the site alone"
    return Diagnostic("bad-output", f"the PDF cannot be made: {cause}", span, (hint,))
