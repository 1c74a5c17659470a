"""Nothing is cut, runs into a margin, or leaves a page mostly empty."""

import random
import re
from pathlib import Path

import pytest

from tests.slow_cases import slow

SENTENCE = "Each player draws seven tiles and stands them on edge. "


def table(head, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, "-" * len(head), *rows)) + "\n"


def test_scale_sizes_a_diagram(printed, board):
    scales = "scale=0.5", "", "scale=2"
    half, whole, double = printed("# R\n\n" + "".join(board(4, 2, s) for s in scales)).figures
    assert (half[3] * 2, double[3] / 2) == pytest.approx((whole[3], whole[3]), abs=0.1)


def test_source_stands_beside_its_picture(printed, board):
    pdf = printed("# R\n\n" + board(4, 1, "source"))
    assert "1|2 1|2" in pdf.text
    assert pdf.figures[0][1] > 306


@pytest.mark.parametrize("paper", [*slow("letter"), "pocket"])
def test_large_things_stay_inside_the_margins(printed, board, picture, paper):
    text = "\n\n".join(
        [
            "# " + "M" * 70,
            "W" * 300 + " `" + "x" * 300 + f"` <https://example.org/{'abc' * 60}>",
            "```\n" + "y" * 400 + "\n" + "word " * 80 + "\n```",
            board(80, 2) + board(2, 80) + board(6, 6, "scale=4") + board(60, 1, "source"),
            "![wide](wide.png)\n\n![tall](tall.png)\n\nIn a line ![wide](wide.png) of text.",
            table(["a", "b"], [["Z" * 200, "![tall](tall.png)"]]),
            "## Problem " + "N" * 60 + "\n\n" + board(4, 2, f"caption={'C' * 90}"),
        ]
    )
    pictures = {"wide.png": picture("PNG", (4000, 90)), "tall.png": picture("PNG", (90, 4000))}
    pdf = printed({"a.md": text} | pictures, paper)
    assert pdf.spills() == []
    assert len(pdf.tags("Figure")) == 9
    assert pdf.text.count("Z") == 200
    assert "y" * 400 in pdf.text.replace(" ", "")


def test_a_long_table_runs_on_under_its_header(printed):
    rows = [[f"row{n}.", "text"] for n in range(150)]
    pdf = printed("# R\n\n" + table(["Name[^n]", "Notes"], rows) + "[^n]: In full.")
    assert re.findall(r"row(\d+)\.", pdf.text) == [str(n) for n in range(150)]
    assert len(pdf.pages_with("row")) > 2
    assert pdf.pages_with("Notes") == pdf.pages_with("row")
    assert pdf.pages_with("In full.") == pdf.pages_with("row0.")


def test_a_wide_table_keeps_every_cell_whole(printed):
    head, row = ([f"{word}{n}." for n in range(40)] for word in ("Column", "value"))
    pdf = printed("# R\n\n" + table(head, [row]), "pocket")
    assert all(word in pdf.text for word in head + row)
    assert pdf.spills() == []


def test_the_runs_of_a_wide_table_are_about_even(printed):
    lines = printed("# R\n\n" + table(["Column"] * 20, [["value"] * 20]), "a5").lines(2)
    counts = [line.count("value") for line in lines if "value" in line]
    assert len(counts) > 1
    assert max(counts) - min(counts) <= 2


def test_a_row_taller_than_a_page_is_all_there(printed):
    pdf = printed("# R\n\n" + table(["a", "b"], [["x", SENTENCE * 90]]), "pocket")
    assert pdf.text.count("seven") == 90
    assert pdf.spills() == []


@pytest.mark.parametrize("paper", ["letter", *slow("pocket")])
def test_a_heading_stays_with_its_diagram_and_pages_stay_full(printed, board, paper):
    chance = random.Random(5)
    sections = [
        f"## {chance.choice(['Step', 'Problem'])} {n}\n\n"
        + SENTENCE * chance.choice([0, 0, 1, 4])
        + "\n\n"
        + board(chance.choice([2, 6, 12]), chance.choice([1, 3, 6, 11, 15, 40]))
        + SENTENCE * chance.randrange(12)
        + "\n\n"
        for n in range(30)
    ]
    pdf = printed({"a.md": "# R\n\n" + "".join(sections)}, paper)
    headings = [page for level, _, page in pdf.bookmarks() if level == 2]
    assert headings == [page for page, *_ in pdf.figures]
    assert (pdf.gaps(), pdf.spills()) == ([], [])


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["letter", "pocket"])
def test_the_real_book_is_well_set(printed, corpus, paper):
    pdf = printed(corpus / "rules.md", paper)
    assert len(pdf.figures) == 201
    assert all(tag["/Alt"] for tag in pdf.tags("Figure"))
    assert (pdf.gaps(), pdf.spills()) == ([], [])
    assert paper != "letter" or len(pdf.pages) <= 55


@pytest.mark.slow
def test_our_own_book_is_well_set(printed):
    pdf = printed(Path(__file__).parents[3] / "rules")
    assert (pdf.gaps(), pdf.spills()) == ([], [])


def test_a_forced_break_counts_as_a_gap(printed):
    assert printed("# R\n\nOne.\n\n\\newpage\n\nTwo.").gaps() == [2]


def test_body_text_on_letter_paper_is_at_least_ten_points(printed):
    sizes = {}
    page = printed("# R\n\n" + SENTENCE).reader.pages[1]
    page.extract_text(visitor_text=lambda text, *rest: sizes.update({text.strip(): rest[-1]}))
    assert 10 <= sizes[SENTENCE.strip()] <= 12
