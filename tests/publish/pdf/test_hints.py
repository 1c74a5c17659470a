"""Hints go to the back of a PDF, and a Dominosa problem has its tiles to tick off."""

import re

import pytest

from donimoes_docs.book.nodes import every
from donimoes_docs.check.checking import check_book
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import Figure

BOARD = "```domino\n2|0 1|3\n\n1|2 0|4\n```\n\n"
SOLUTION = "```solution\n1dL, 4dL\n```\n\n"
FRONT = "# Taxis {puzzle=drivers}\n\n"


def book(hint, before="", end=""):
    first = f"## Problem 1\n\n{before}{BOARD}{hint}\n\n{SOLUTION}"
    return {
        "a.md": f"{FRONT}{first}## Problem 2\n\n{BOARD}{SOLUTION}{end}",
        "b.md": "# End\n\nBye.",
    }


@pytest.mark.parametrize("before", ["", "A long story. " * 20 + "\n\n"])
@pytest.mark.parametrize(
    "hint",
    [
        "> [!HINT]\n> Go west.",
        "<details><summary>Hint for problem 1</summary>\n\nGo west.\n\n</details>",
        "Hint: Go west.",
        "### Hint\n\nGo west.",
        "- Easy.\n- Hint: Go west.",
        "Easy.[^n]\n\n[^n]: Hint: Go west.",
    ],
)
def test_a_hint_is_at_the_back_and_each_points_to_the_other(printed, hint, before):
    pdf = printed(book(hint, before))
    marks = {title: page for _, title, page in pdf.bookmarks()}
    assert pdf.pages_with("Go west.") == [marks["Hints"]]
    assert marks["End"] < marks["Hints"] < marks["Solutions"]
    assert f"Hint, p. {marks['Hints']}" in pdf.pages[marks["Problem 1"]]
    assert f"Problem, p. {marks['Problem 1']}" in pdf.pages[marks["Hints"]]
    assert re.search(rf"Hints[ .]+{marks['Hints']} Solutions", pdf.pages[marks["Contents"]])
    assert "Hint for" not in pdf.text


def test_a_hint_keeps_a_title_that_says_something(printed):
    assert "Which way? Go west." in printed(book('??? hint "Which way?"\n    Go west.')).text


def test_problems_that_a_hint_parted_share_a_row(printed):
    first, second = printed(book("> [!HINT]\n> Go west.")).figures
    assert first[2] == pytest.approx(second[2])


def test_hints_that_the_author_gathered_stay(printed):
    pdf = printed(book("", end="# Hints\n\n1. Go west.\n2. Go east.\n"))
    assert [title for _, title, _ in pdf.bookmarks()].count("Hints") == 1
    assert "Hint, p." not in pdf.text and "Go east." in pdf.text


def dominosa(highest):
    tiles = [(a, b) for a in range(highest + 1) for b in range(a, highest + 1)]
    numbers = [str(number) for tile in tiles for number in tile]
    rows = (numbers[at : at + highest + 2] for at in range(0, len(numbers), highest + 2))
    grid = "\n\n".join(map(" ".join, rows))
    return tiles, f"# Dominosa\n\n## Problem 1 {{allow=not-unique}}\n\n```domino\n{grid}\n```\n"


@pytest.mark.parametrize(("highest", "paper"), [(2, "letter"), (9, "pocket")])
def test_a_dominosa_problem_lists_each_tile_once(printed, highest, paper):
    tiles, text = dominosa(highest)
    pdf = printed(text, paper)
    assert re.findall(r"\d–\d", pdf.text) == [f"{a}–{b}" for a, b in tiles]
    assert pdf.spills() == []


def test_other_puzzles_have_no_list(printed):
    assert "–" not in printed(book("")).text


@pytest.mark.parametrize(("highest", "has_numerals"), [(6, False), (7, True)])
def test_a_large_set_is_drawn_in_numerals(write, highest, has_numerals):
    edition = Edition(check_book(write("a.md", dominosa(highest)[1])))
    [board] = every(Figure, edition.pages[0].pieces)
    assert ("numerals" in board.posed.board.options) == has_numerals
