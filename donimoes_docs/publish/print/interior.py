"""The pages of a book for a printer."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from donimoes_docs.book.settings.lengths import INCH, inches
from donimoes_docs.diagnostics import Diagnostic, Span
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.printed_links import with_printed_links
from donimoes_docs.publish.pdf.contents import printed_pages
from donimoes_docs.publish.pdf.page_layout import PageLayout, lay_out
from donimoes_docs.publish.pdf.references import TypstNames
from donimoes_docs.publish.pdf.typst_compiler import page_count
from donimoes_docs.publish.pdf.typst_project import MAIN, TypstProject, typst_project
from donimoes_docs.publish.print.artwork import (
    coarse_image,
    draw_pictures,
    prepare_images,
    small_type,
)
from donimoes_docs.publish.print.finishing import Finished, Sheet, finish
from donimoes_docs.publish.print.order import Order
from donimoes_docs.publish.print.printers import BLEED

# Lines on the edge of the type area, and some letters, reach this far past it.
_OVERHANG = 1.5
# A book is sure to have this share of the pages that were estimated.
_SURE_SHARE = 0.95


class Interior(NamedTuple):
    pdf: bytes
    pages: int
    inside_margin: float


def set_interior(edition: Edition, order: Order, theme: Path | None) -> Interior:
    """Raises FileError, and adds lesser faults to the edition's."""
    references = TypstNames(edition, order.profile)
    with typst_project(references, theme) as project:
        layout, pdf, pages, shown = _typeset(project, order)
    most_ppi = order.printer.most_ppi
    sheet = Sheet(order.profile, order.trim, layout.bleed, pages, most_ppi, pdf_x=order.pdf_x)
    done = finish(pdf, sheet, project, order)
    edition.diagnostics += _faults(done, references, shown, order)
    edition.diagnostics += _widened(layout, order)
    return Interior(done.pdf, pages, layout.inside)


class _Typeset(NamedTuple):
    """`shown` has the page and the size of each image that Typst has sized."""

    layout: PageLayout
    pdf: bytes
    pages: int
    shown: list[dict[str, Any]]


def _typeset(project: TypstProject, order: Order) -> _Typeset:
    """More pages need a wider inside margin, and that makes more pages."""
    references, printer, profile = project.references, order.printer, order.profile
    asked = lay_out(order.asked, order.trim, "interior")
    asked = asked.for_press(BLEED * INCH * printer.bleeds_inside, profile)

    def layout_for(pages: int) -> PageLayout:
        others = printer.other_margins * INCH + _OVERHANG
        return asked.within(order.inside_margin(pages) + _OVERHANG, others)

    chapters, layout = with_printed_links(printed_pages(references.edition)), layout_for(0)
    pages = int(_SURE_SHARE * project.write(chapters, layout))
    prepare_images(project, profile.inks, references.images)
    while True:
        if layout_for(pages).inside > layout.inside:
            layout = layout_for(pages)
            project.write(chapters, layout)
        faults = draw_pictures(project, profile, references.widths)
        has_unknown_sizes = references.images or references.undrawn.keys() - references.widths
        shown = project.compiler.query(MAIN, "shown") if has_unknown_sizes else []
        faults += draw_pictures(project, profile, {each["file"]: each["width"] for each in shown})
        pdf = project.compiler.run(MAIN, pdf_tags=False)
        pages = order.pages(page_count(pdf))
        if layout_for(pages).inside <= layout.inside:
            references.edition.diagnostics += faults
            return _Typeset(layout, pdf, pages, shown)


def _faults(
    done: Finished, references: TypstNames, shown: list[dict[str, Any]], order: Order
) -> Iterator[Diagnostic]:
    drawings: dict[int, Span] = {}
    for asset, (file, span) in references.images.items():
        if places := [each for each in shown if each["file"] == file]:
            largest = max(places, key=lambda each: each["width"])
            yield from coarse_image(asset, span, largest["width"], largest["height"])
            drawings |= {each["page"]: span for each in places if asset.kind == "svg"}
    least = order.profile.least_type
    small = {page: size for page, size in done.smallest_type.items() if size < least - 0.01}
    others = [page for page in small if page not in drawings]
    for page in [*(page for page in small if page in drawings), *others[:1]]:
        span = drawings.get(page) or order.span("font_size")
        hint = "enlarge the text in this image" if page in drawings else "raise `font_size`"
        yield small_type(f"text on page {page}", small[page], least, span, hint)


def _widened(layout: PageLayout, order: Order) -> Iterator[Diagnostic]:
    for side, asked in order.asked.margins.items():
        if (used := getattr(layout, side)) > asked + _OVERHANG + 0.01:
            message = f"for {order.printer.name}, the {side} margin is widened to {inches(used)}"
            yield Diagnostic("narrow-margin", message, order.span("margins"))
