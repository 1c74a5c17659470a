"""A table, with the words that decide how wide its columns must be."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from typing import NamedTuple

from donimoes_docs.publish.pdf.typst_code import NOTHING, Code, Value, call

# Typst measures only this many of a column's longest words and cells.
_MEASURED = 6
# A row with more characters than this may be taller than a page, so it may break.
_LONGEST_ROW = 300
# A table of this many rows stays on one page, if none of them wraps.
SHORT_TABLE = 9


class Cell(NamedTuple):
    """`plain` is text that is about as wide as `body`."""

    body: Code | str
    plain: str


def tabular(
    alignments: Sequence[str],
    rows: Sequence[Sequence[Cell]],
    *,
    is_keyed: bool = True,
    notes: Code = NOTHING,
) -> Code:
    """The first row is the header, and `notes` are its footnotes.

    With `is_keyed`, the first column may be printed again.
    """
    columns: list[Value] = []
    for alignment, cells in zip(alignments, zip(*rows, strict=True), strict=True):
        texts = [cell.plain[:_LONGEST_ROW] for cell in cells]
        words = (word for text in texts for word in text.split())
        columns.append({"align": alignment, "words": _longest(words), "cells": _longest(texts)})
    head, *body = rows
    lines: list[Value] = [
        {
            "cells": [cell.body for cell in row],
            "is_long": sum(len(cell.plain) for cell in row) > _LONGEST_ROW,
        }
        for row in body
    ]
    has_head = not body or any(cell.body != NOTHING for cell in head)
    titles, is_short = [cell.body for cell in head] if has_head else None, len(body) <= SHORT_TABLE
    return call("tabular", columns, titles, lines, is_short, is_keyed, notes)


def _longest(texts: Iterable[str]) -> list[str]:
    """Capitals and other scripts count for more than small Latin letters."""
    return nlargest(
        _MEASURED,
        dict.fromkeys(texts),
        key=lambda text: (
            sum(3 if letter.isascii() and letter not in "mwMW" else 5 for letter in text)
            + sum(map(str.isupper, text))
        ),
    )
