"""A leaflet or a worksheet, for any printer at home or at school."""

from io import BytesIO
from pathlib import Path

from pypdf import PdfReader

from donimoes_docs.diagnostics import Diagnostic, FileError
from donimoes_docs.publish.edition import Edition
from donimoes_docs.publish.pdf.layout import lay_out
from donimoes_docs.publish.pdf.references import References
from donimoes_docs.publish.pdf.typesetter import MAIN, typesetter
from donimoes_docs.publish.press.artwork import prepare_images
from donimoes_docs.publish.press.finishing import finish
from donimoes_docs.publish.press.interior import refuse_unmended
from donimoes_docs.publish.press.marks import Plate
from donimoes_docs.publish.press.order import Order
from donimoes_docs.publish.press.selection import Unknown, select


def set_handout(edition: Edition, order: Order, theme: Path | None) -> tuple[bytes, int]:
    """The PDF and its number of pages. Raises FileError."""
    book, asked, is_grey = edition.book, order.asked, order.asked.ink == "black"
    printed = (each.printed for problem in book.problems for each in problem.solutions)
    try:
        pages = select(edition.pages, asked.only, asked.solutions, [p.span for p in printed if p])
        if not pages:
            raise Unknown("nothing is left to print", "choose other sections, or keep solutions")
    except Unknown as unknown:
        message, *hints = unknown.args
        fault = Diagnostic("bad-setting", message, order.span("only"), tuple(hints))
        raise FileError(fault) from None
    references = References(edition, "grey" if is_grey else None, is_whole=False)
    with typesetter(references, theme) as setter:
        setter.write(pages)
        if is_grey:
            setter.compiler.add(references.files)
            prepare_images(setter, "grey", references.images)
        setter.configure(lay_out(book, order.trim, "handout", asked.columns))
        pdf = setter.compiler.run(MAIN, pdf_tags=not is_grey)
    if is_grey:
        done = finish(pdf, Plate("grey", 0), order.trim, 0)
        refuse_unmended(done, setter, order)
        pdf = done.pdf
    return pdf, len(PdfReader(BytesIO(pdf)).pages)
