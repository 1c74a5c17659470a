"""What `donimoes print` writes."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from donimoes_docs.diagnostics import counted
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.print.cover import barcode, set_cover
from donimoes_docs.publish.print.handout import set_handout
from donimoes_docs.publish.print.interior import set_interior
from donimoes_docs.publish.print.order import Order
from donimoes_docs.publish.print.printers import PRINTERS


def press_files(
    edition: Edition, flags: Mapping[str, Any], theme: Path | None
) -> tuple[dict[str, bytes], list[str]]:
    """The files, and lines that describe them. `flags` replace keys of `[print]`."""
    order = Order(edition.book, replace(edition.settings.print, **flags), flags)
    if order.asked.printer not in PRINTERS:
        pdf, pages = set_handout(edition, order, theme)
        return {"handout.pdf": pdf}, [f"A handout of {counted(pages, 'page')} at {order.trim}."]
    order.check()
    barcode(order)  # A wrong ISBN is refused before the pages are set.
    interior = set_interior(edition, order, theme)
    cover = set_cover(edition, order, interior.pages, theme)
    summary = order.summary(interior.pages, interior.inside_margin, cover.has_spine_text)
    return {"interior.pdf": interior.pdf, "cover.pdf": cover.pdf}, summary
