"""The cover of a book for a printer: back, spine and front on one sheet."""

from pathlib import Path
from typing import NamedTuple

from donimoes_docs.book.settings.isbn import isbn_digits
from donimoes_docs.book.settings.lengths import INCH, Size
from donimoes_docs.diagnostics import quoted
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.pdf.page_layout import lay_out
from donimoes_docs.publish.pdf.references import TypstNames
from donimoes_docs.publish.pdf.typst_project import typst_project
from donimoes_docs.publish.pictures.print_profile import from_hex
from donimoes_docs.publish.print.artwork import coarse_image, prepare_images
from donimoes_docs.publish.print.barcode import bars
from donimoes_docs.publish.print.cover_design import cover_design
from donimoes_docs.publish.print.finishing import Sheet, finish
from donimoes_docs.publish.print.order import Order
from donimoes_docs.publish.print.printers import BARCODE, BLEED

_COVER = "cover.typ"


class Cover(NamedTuple):
    pdf: bytes
    has_spine_text: bool


def barcode(order: Order) -> dict[str, object] | None:
    """Raises FileError, since a wrong number would be printed on every copy."""
    if not (isbn := order.book.settings.isbn):
        return None
    if not (digits := isbn_digits(isbn)):
        hint = "copy it again, or leave `isbn` out and the printer adds its own barcode"
        message = f"{quoted(isbn)} is not an ISBN: a digit is wrong or missing"
        raise order.refusal("isbn", message, hint)
    return {"digits": digits, "bars": bars(digits)}


def set_cover(edition: Edition, order: Order, pages: int, theme: Path | None) -> Cover:
    """Raises FileError, and adds lesser faults to the edition's."""
    book, trim, spine, bleed = edition.book, order.trim, order.spine(pages), BLEED * INCH
    references = TypstNames(edition, order.cover_profile)
    with typst_project(references, theme) as project:
        measures = {
            "front": book.cover and references.image(book.cover, order.span("cover")),
            "back": book.back and references.image(book.back, order.span("back")),
            "spine": spine,
            "spine_room": order.spine_type_room(pages),
            "margin": order.printer.cover_margin * INCH,
            "space": [side * INCH for side in BARCODE],
            "barcode": barcode(order),
        }
        project.compiler.add(references.files)
        prepare_images(project, order.cover_profile.inks, references.images)
        project.configure(
            lay_out(book.settings.print, trim).for_press(bleed, order.cover_profile),
            wrap=measures,
            **cover_design(book),
        )
        found = project.compiler.query(_COVER, "fact")
        facts = {key: value for each in found for key, value in each.items()}
        if overflow := facts.get("overflow"):
            message = f"the `{overflow}` is too long for the cover"
            raise order.refusal(overflow, message, "shorten it, or choose a larger `--paper`")
        pdf = project.compiler.run(_COVER, pdf_tags=False)
    sheet = Sheet(
        order.cover_profile,
        Size(2 * trim.width + spine, trim.height),
        bleed,
        most_ppi=order.printer.most_ppi,
        ground=from_hex(facts["ground"]),
        pdf_x=order.pdf_x,
    )
    done = finish(pdf, sheet, project, order)
    for key, asset in ("cover", book.cover), ("back", book.back):
        if asset:
            edition.diagnostics += coarse_image(asset, order.span(key), *facts[key])
    return Cover(done.pdf, "spine" in facts)
