"""Worked examples, and the text of a block beside what it shows."""

import re

from donimoes_docs.book.nodes import ExampleBlock
from donimoes_docs.engine.examples.figure import Panels, Part, Remark, Stages, Tally
from donimoes_docs.publish.pdf.references import References
from donimoes_docs.publish.pdf.script import NOTHING, Script, Value, call
from donimoes_docs.publish.pdf.tables import Cell, tabular

_NUMBER = re.compile(r"[-+−–]?[0-9][0-9.,/ ]*%?|[-–—]?")
# The cells' worth of room that an example of words alone needs beside its source.
_TEXT_WIDTH = 11


def code(text: str) -> Script:
    return call("code", *_listing(text))


def with_source(text: str, width: float, body: Script) -> Script:
    """`width` is that of `body`, in cells."""
    return call("with-source", *_listing(text), width, body)


def example(block: ExampleBlock, references: References) -> Script:
    worked = references.edition.report.examples[block]
    if not worked.parts:
        return code(block.excerpt.text)
    parts = [_part(part, references) for part in worked.parts]
    body = call("example", parts, block.caption, **_two_sides(*worked.parts))
    if not block.shows_source:
        return body
    return with_source(block.excerpt.text, max(map(_width, worked.parts)), body)


def _listing(text: str) -> tuple[str, int]:
    text = text.rstrip().expandtabs(4)
    return text, max(map(len, text.split("\n")))


def _two_sides(first: Part, *rest: Part) -> dict[str, Value]:
    """The widths of an example that is pictures and then only text."""
    if not isinstance(first, Panels) or not rest or any(isinstance(p, Panels) for p in rest):
        return {}
    tables = (zip(part.head, *part.rows, strict=True) for part in rest if isinstance(part, Tally))
    letters = (sum(max(map(len, column)) + 2 for column in table) for table in tables)
    return {
        "cells": [panel.picture.width for panel in first.panels],
        "letters": max(letters, default=0),
    }


def _width(part: Part) -> float:
    if isinstance(part, Panels):
        return sum(panel.picture.width + 1 for panel in part.panels)
    return _TEXT_WIDTH


def _part(part: Part, references: References) -> Script:
    match part:
        case Panels(panels):
            found: list[Value] = [
                {"picture": references.picture(picture), "caption": caption}
                for picture, caption in panels
            ]
            return call("panels", found) if found else NOTHING
        case Tally(head, rows):
            cells = [[Cell(text, text) for text in row] for row in (head, *rows)]
            are_numbers = (all(_NUMBER.fullmatch(row[n]) for row in rows) for n in range(len(head)))
            return tabular(["right" if each else "left" for each in are_numbers], cells)
        case Remark(text):
            return call("remark", text)
        case Stages(items):
            return call("stages", items)
