"""Diagrams are generous, pages are even, and no title has a page to itself."""

import re

import pytest

from donimoes_docs.engine.game.pictures.scene_parts import SCALE
from tests.slow_cases import slow

MM = 72 / 25.4


def chapter(puzzle, boards):
    problems = (f"## Problem {n}\n\n{board}" for n, board in enumerate(boards, 1))
    return f"# Grids {{puzzle={puzzle}}}\n\n" + "".join(problems)


@pytest.mark.parametrize("paper", ["letter", "6x9in"])
def test_half_a_tile_of_the_double_twelve_set_is_five_millimetres(printed, paper):
    [(*_, width, height)] = printed("# R\n\n```draw\nset: 12\n```", paper).figures
    assert min(width, height) / (13 * 1.1) >= 5 * MM


def test_a_low_example_is_drawn_larger_than_a_diagram_in_the_text(printed, board):
    text = f"# R\n\n{board(4, 2)}```draw\nplay: 12, 23\n```"
    plain, example = (width for *_, width, _ in printed(text).figures)
    assert example / SCALE > 1.15 * plain


@pytest.mark.parametrize("paper", ["letter", "6x9in"])
def test_a_board_to_write_on_has_room_for_a_pencil(printed, paper):
    cells = "```domino\n" + "\n\n".join(["1 2 3 4 5 6 0 1"] * 7) + "\n```\n\n"
    pdf = printed(chapter("dominosa", [cells] * 5) + "## Tips\n\nLook.", paper)
    assert min(width for *_, width, _ in pdf.figures) / 8 >= 7 * MM


@pytest.mark.parametrize("count", [13, *slow(16, 19, 22)])
def test_problems_that_end_a_chapter_fill_its_last_page_at_one_size(printed, board, count):
    solved = board(8, 6) + "```solution\n12R\n```\n\n"
    pdf = printed({"a.md": chapter("unmatched", [solved] * count)})
    pages = [page for page, *_ in pdf.figures]
    assert pdf._fullness(pages[-1]) > 0.5
    assert len({round(width) for *_, width, _ in pdf.figures}) == 1
    assert [int(page) for page in re.findall(r"Problem, p\. (\d)", pdf.text)] == pages
    assert pdf.spills() == []


def test_a_title_with_nothing_under_it_gets_no_page(printed, board):
    text = f"---\ntitle: T\n---\nHi.\n\n# Games\n\n{chapter('mirror', [board(2, 2)])}"
    pdf = printed(f"{text}# Notes\n\nLast words.\n\n# Thanks\n")
    marks = {title: page for _, title, page in pdf.bookmarks()}
    assert marks["Games"] == marks["Grids"]
    assert [marks["Thanks"]] == pdf.pages_with("Last words.") == [len(pdf.pages)]


def test_a_last_heading_is_never_alone_on_a_page(printed):
    chapters = {
        f"{n}.md": f"# C{n}\n\n" + "Line.\n\n" * n + f"Last words {n}.\n\n## End{n}\n"
        for n in range(18, 26)
    }
    pdf = printed(chapters, "pocket")
    for n in range(18, 26):
        assert pdf.pages_with(f"End{n}") == pdf.pages_with(f"Last words {n}.")
