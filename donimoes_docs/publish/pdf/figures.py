"""Figures and boxes, and the text of a block beside what it shows."""

import re
from collections.abc import Sequence

from donimoes_docs.book.nodes import Table, plain_text
from donimoes_docs.publish.edition.page_parts import Figure, Printed
from donimoes_docs.publish.pdf.typst_code import Code, Value, call

_NUMBER = re.compile(r"[-+−–]?[0-9][0-9.,/ ]*%?|[-–—]?")
# The cells' worth of room that an example of words alone needs beside its source.
_TEXT_WIDTH = 11


def code(text: str) -> Code:
    return call("code", *_listing(text))


def with_source(text: str, width: float, body: Code) -> Code:
    """`width` is that of `body`, in cells."""
    return call("with-source", *_listing(text), width, body) if text else body


def _listing(text: str) -> tuple[str, int]:
    text = text.rstrip().expandtabs(4)
    return text, max(map(len, text.split("\n")))


def two_sides(first: Printed, *rest: Printed) -> dict[str, Value]:
    """The widths of a box that is pictures and then only text."""
    if isinstance(first, Figure) and not rest:
        return {"is_bare": True}
    if not isinstance(first, Figure) or any(isinstance(part, Figure) for part in rest):
        return {}
    tables = (zip(part.head, *part.rows, strict=True) for part in rest if isinstance(part, Table))
    letters = (
        sum(max(len(plain_text(cell)) for cell in column) + 2 for column in table)
        for table in tables
    )
    return {
        "cells": [panel.picture.width * panel.scale for panel in first.panels],
        "letters": max(letters, default=0),
    }


def cells_wide(part: Printed) -> float:
    if isinstance(part, Figure):
        return sum(panel.picture.width * panel.scale + 1 for panel in part.panels)
    return _TEXT_WIDTH


def numbers_to_the_right(table: Table) -> Sequence[str]:
    """The alignments of a table that no author aligned."""
    return [
        "right" if all(_NUMBER.fullmatch(plain_text(row[n])) for row in table.rows) else "left"
        for n in range(len(table.head))
    ]
