"""A leaflet or a worksheet, for any printer at home or at school."""

from dataclasses import replace
from pathlib import Path

from donimoes_docs.book.nodes import Node, Rewriter
from donimoes_docs.book.settings.lengths import INCH
from donimoes_docs.diagnostics import Diagnostic, FileError
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.hints_chapter import with_hints_at_back
from donimoes_docs.publish.edition.page_parts import Box, Figure
from donimoes_docs.publish.edition.printed_links import with_printed_links
from donimoes_docs.publish.pdf.page_layout import lay_out
from donimoes_docs.publish.pdf.references import TypstNames
from donimoes_docs.publish.pdf.typst_compiler import page_count
from donimoes_docs.publish.pdf.typst_project import MAIN, TypstProject, typst_project
from donimoes_docs.publish.pictures.print_profile import PrintProfile
from donimoes_docs.publish.print.artwork import draw_pictures, prepare_images
from donimoes_docs.publish.print.finishing import Sheet, finish
from donimoes_docs.publish.print.order import Order
from donimoes_docs.publish.print.selection import UnknownSection, select

# What is tried when a leaflet is a little too long for the two sides of a sheet.
_SIDES, _SMALLER_TYPE = 2, (8.5, 8, 7.5)


def set_handout(edition: Edition, order: Order, theme: Path | None) -> tuple[bytes, int]:
    """The PDF and its number of pages. Raises FileError."""
    asked, is_grey = order.asked, order.asked.ink == "black"
    if asked.per_page and asked.columns > 1:
        message = "`per_page` arranges whole pages, so it cannot go with `columns`"
        span = order.span("per_page")
        raise FileError(Diagnostic("bad-setting", message, span, ("leave one of them out",)))
    try:
        pages = select(edition, asked.only, asked.solutions)
        if not pages:
            raise UnknownSection(
                "nothing is left to print", "choose other sections, or keep solutions"
            )
    except UnknownSection as unknown:
        message, *hints = unknown.args
        fault = Diagnostic("bad-setting", message, order.span("only"), tuple(hints))
        raise FileError(fault) from None
    pages = with_printed_links(with_hints_at_back(edition, pages))
    if asked.columns > 1:
        shorten = Rewriter(_in_a_column)
        pages = [replace(page, pieces=shorten(page.pieces)) for page in pages]
    layout = lay_out(asked, order.trim, "handout")
    profile = PrintProfile("grey" if is_grey else "rgb", least_type=layout.least_type)
    references = TypstNames(
        edition, profile if is_grey or asked.large_print else None, is_whole=False
    )
    with typst_project(references, theme) as project:
        project.write(pages, layout)
        if is_grey:
            prepare_images(project, "grey", references.images)
        # Only large print has a least size, and it leaves no picture's width to Typst.
        widths = dict.fromkeys(references.undrawn, INCH) | references.widths
        edition.diagnostics += draw_pictures(project, profile, widths)
        pdf = _set(project, is_grey)
        may_shrink = asked.columns > 1 and not (asked.font_size or asked.large_print)
        if may_shrink and page_count(pdf) == _SIDES + 1:
            for size in _SMALLER_TYPE:
                project.write(pages, replace(layout, type=size))
                if page_count(smaller := _set(project, is_grey)) <= _SIDES:
                    pdf = smaller
                    break
    finished = finish(pdf, Sheet(profile, order.trim), project, order).pdf if is_grey else pdf
    return finished, page_count(pdf)


def _in_a_column(node: Node) -> list[Node]:
    """A record keeps only the picture of its deal: the later ones would be too small to read."""
    if not (isinstance(node, Box) and node.player):
        return [node]
    later = [block for block in node.blocks if isinstance(block, Figure)][1:]
    return [replace(node, blocks=tuple(block for block in node.blocks if block not in later))]


def _set(project: TypstProject, is_grey: bool) -> bytes:
    # Finishing, which makes it grey, keeps no tags.
    return project.compiler.run(MAIN, pdf_tags=not is_grey)
