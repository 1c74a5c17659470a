"""Tables as pandoc writes them."""

from textwrap import indent

import pytest

from donimoes_docs.book.nodes import Table, every, plain_text
from tests.book.samples import checked, codes

SIMPLE = r"""
  Tile     Points   Note
  ------ -------- ---------
  6\|6         12  *heavy*
  骨牌          1
                2   1|2|3|4
"""
HEADLESS = """
  ---- ----
  a    b
  cc   dd
  ---- ----
"""
MULTILINE = """
  ----------------------
  Tile     Why it
           matters
  -------- -------------
  66       It opens
           the game.

  00       Light
  ----------------------
"""
GRID = """
+------+--------+
| Tile | Points |
+:====:+=======:+
| 6|6  | twelve |
|      | pips   |
+------+--------+
| 0    |        |
+------+--------+
"""
TABLES = [
    (SIMPLE, "Tile,Points,Note/6|6,12,heavy/骨牌,1,/,2,1|2|3|4", "left right center"),
    (HEADLESS, ",/a,b/cc,dd", "left left"),
    (MULTILINE, "Tile,Why it matters/66,It opens the game./00,Light", "left left"),
    (GRID, "Tile,Points/6|6,twelve pips/0,", "center right"),
    ("      N Name\n  ----- ----\n      1 One\n", "N,Name/1,One", "right left"),
    ("A   B\n--- ---\noverlong b\n-------\n", "A,B/overlong,b", "left left"),
]


def read(tmp_path, text):
    report = checked(tmp_path, f"# T\n\n{text}\nAfter.\n")
    blocks = report.book.chapters[0].blocks
    return list(every(Table, blocks)), blocks[-1], codes(report)


@pytest.mark.parametrize("margin", ["", "> ", "   "], ids=["alone", "in a quote", "in an item"])
@pytest.mark.parametrize(("text", "cells", "alignments"), TABLES)
def test_a_ruled_table_is_a_table(tmp_path, margin, text, cells, alignments):
    opening = "1. Look:\n\n" * margin.isspace()
    [table], last, faults = read(tmp_path, opening + indent(text, margin, lambda line: True))
    rows = (",".join(map(plain_text, row)) for row in (table.head, *table.rows))
    assert ("/".join(rows), " ".join(table.alignments), faults) == (cells, alignments, "")
    assert plain_text(last.children) == "After."


@pytest.mark.parametrize(
    "text",
    [
        "Some words here\n--- --- ---\nand some more\n",
        "--- ---\n\nWords  apart\n\n--- ---\n",
        "-----\nA  heading\n-----\n",
        "1  2\n-  -\n3  4\n",
        "--- ---\na   b\n\n```odds\nevent: double\n```\n--- ---\n",
        indent(HEADLESS, "    "),
        f"```text{GRID}```\n",
    ],
)
def test_rules_and_code_are_no_table(tmp_path, text):
    assert read(tmp_path, text)[0] == []


def test_a_fault_in_a_cell_is_at_its_place(tmp_path):
    [fault] = checked(tmp_path, MULTILINE.replace("the game.", "[a](#b)")).diagnostics
    assert (fault.code, fault.span.line, fault.span.column) == ("dead-link", 7, 12)
