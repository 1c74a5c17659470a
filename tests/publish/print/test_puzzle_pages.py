"""So many problems to a page, large print, and what else a book of puzzles needs on paper."""

import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from PIL import Image, ImageOps

from donimoes_docs.publish.building import print_book
from donimoes_docs.publish.options import Options

RULES = Path(__file__).parents[3] / "rules"
MM = 72 / 25.4
# A board is this many cells wide, with its margins.
BOARD, WIDTH = "```domino\n2|0 1|3\n\n1|2 0|4\n```\n\n", 4.1
GRID = "```domino\n0 0 1\n\n1 1 0\n```\n\n"
ANSWER = "```solution\n0|0 1\n    -\n1|1 0\n```\n\n"
FRONT = "# Taxis {puzzle=drivers}\n\n"


def taxis(count, after=""):
    problem = f"{BOARD}{after}```solution\n1dL, 4dL\n```\n\n"
    return FRONT + "".join(f"## Problem {n}\n\n{problem}" for n in range(1, count + 1))


def counts(proof):
    return [*Counter(page for page, _ in proof.pictures).values()]


@pytest.mark.slow
def test_a_page_has_the_problems_asked_for_and_fewer_are_larger(run):
    widths = []
    for count in 1, 2, 4, 6:
        made = run(taxis(12), "--paper", "6x9in", "--per-page", count).handout
        assert counts(made) == [count] * (12 // count)
        assert made.texts[-1].count("1dL, 4dL") == 12
        widths.append(round(made.pictures[-1][1]))
    assert widths[0] == pytest.approx(72 * WIDTH, abs=8)
    assert widths[0] >= widths[1] > widths[2] > widths[3]


def test_sections_share_a_page_but_never_with_more_problems(run):
    text = re.sub(
        r"### Problem (1|7|9)\n", r"## Level \1\n\n\g<0>", taxis(14).replace("## ", "### ")
    )
    made = run({"book.toml": "[print]\nper_page = 4", "a.md": text}).handout
    assert (max(counts(made)), sum(counts(made))) == (4, 14)


def test_wide_boards_stand_one_under_another(run):
    wide = "```domino\n" + " ".join(["1|2"] * 7) + "\n```\n\n"
    text = "# Rows\n\n" + "".join(f"## Problem {n}\n\n{wide}" for n in range(1, 5))
    made = run(text, "--paper", "6x9in", "--per-page", 4).handout
    assert counts(made) == [4] and all(width > 300 for _, width in made.pictures)


def test_per_page_is_refused_where_it_has_no_meaning(run):
    assert "1, 2, 4 or 6" in run(taxis(1), "--per-page", 3).output
    made = run(taxis(1), "--per-page", 2, "--columns", 2)
    assert (made.exit_code, "cannot go with `columns`" in made.output) == (1, True)


EVERY_KIND = {
    "book.toml": 'title = "Bones"\nsubtitle = "A few"\nauthor = "Us"\nlicence = "Free."\n'
    '[print]\nfont_size = 9\ndedication = "For all"',
    "a.md": "---\ndescription: The first.\nplayers: 2\n---\n# Rules\n\n"
    "A [link](https://example.org/a), `code`, <small>small</small>, x<sup>2</sup>, [1|2] and a "
    "bone.[^n]\n\n[^n]: A `note`.\n\n- [x] Done\n\n> [!TIP]\n> Look.\n\n| a | b |\n|-|-|\n| 1 | 2 |"
    '\n\n```text\ntyped\n```\n\n```domino caption="One tile" source\n1|2\n```\n\n'
    "```draw\nplay: 12, 23\n```\n\n## Glossary\n\nBone\n: A tile.\n",
    "b.md": taxis(3, "> [!HINT]\n> Go left.\n\n"),
    "c.md": f"# Dominosa\n\n## Problem 1\n\nEasy.\n\n{GRID}{ANSWER}",
}


@pytest.mark.slow
@pytest.mark.parametrize(("printer", "file"), [("kdp", "interior"), ("none", "handout")])
def test_large_print_has_no_type_under_sixteen_points(run, printer, file):
    flags = "--large-print", "--printer", printer, "--paper", "6x9in"
    made = run(EVERY_KIND, *flags, "--strict", pages=16)
    assert made.exit_code == 0, made.output
    assert min(getattr(made, file).used["type"]) == 16


def test_large_print_keeps_its_squares_before_the_number_on_a_page(run):
    made = run(taxis(7), "--large-print", "--per-page", 6, "--paper", "5x8in").handout
    assert len(made.pictures) == 7
    assert all(width >= 12 * MM * 4 for _, width in made.pictures)
    assert max(counts(made)) < 6


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("# Rules\n\nA short lead.\n\n```domino scale=0.5\n1|2\n```", 2),
        (f"# Dominosa\n\n## Problem 1\n\n{GRID}{ANSWER}", 3),
        (FRONT + "```move\nplay: 1dL\n\n2|0 1|3\n\n1|2 0|4\n```", 4),
    ],
)
def test_large_print_has_no_square_under_twelve_millimetres(run, text, cells):
    pictures = run(text, "--large-print", "--paper", "a5").handout.pictures
    assert min(width for _, width in pictures) >= 12 * MM * cells


def test_lettering_that_cannot_be_large_is_warned_of(run):
    text = "# Rules\n\n```tiles\nThe first seat's hand: 12 23 34 45 56 66 00\n```\n"
    assert "is not large print" in run(text, "--large-print", "--paper", "pocket").output
    assert "small-type" not in run(text, "--large-print", "--paper", "letter").output


def test_an_address_is_printed_once_where_it_can_be_read(run):
    text = (
        "# Rules\n\nSee [the club](https://example.org/club), <https://example.org/own> and a "
        "note.[^n]\n\n[^n]: Or [write](mailto:club@example.org)."
    )
    [page] = run(text).handout.texts
    assert re.search(r"the club ?1 ?, https://example.org/own and a note. ?2", page)
    assert re.search(r"1 ?https://example.org/club 2 ?Or write \( ?club@example.org ?\)", page)
    assert page.count("/own") == 1


def test_a_term_is_not_underlined(run):
    made = run("# Rules\n\nDraw a bone.\n\n## Glossary\n\nBone\n: A tile.\n").handout
    assert "Draw a bone." in made.text and b"d" not in made.used["operators"]


@pytest.mark.slow
def test_no_page_of_our_book_is_half_empty_but_a_chapters_last(tmp_path, program):
    print_book(RULES, tmp_path, {"printer": "kdp", "paper": "6x9in"}, Options())
    program("pdftoppm", "-gray", "-r", 24, tmp_path / "interior.pdf", tmp_path / "page")
    inks = [ImageOps.invert(Image.open(path)) for path in sorted(tmp_path.glob("page-*"))]
    # In pixels: the type area's top and foot. Only a page that runs on has a head above it.
    top, foot = 19, 198
    lows = {
        number: ink.crop((0, top, ink.width, foot)).getbbox()[3]
        for number, (ink, following) in enumerate(pairwise(inks), 1)
        if following.crop((0, 0, ink.width, top - 3)).getbbox()
    }
    assert len(lows) > 100
    assert [number for number, low in lows.items() if low <= (foot - top) / 2] == []


def test_the_boards_on_a_page_share_a_tile_size(run):
    wide = "```domino\n1|2 1|3 1|4 1|5\n```\n\n"
    text = f"# Rows\n\n## Problem 1\n\n{BOARD}## Problem 2\n\n{wide}"
    (_, first), (_, second) = run(text, "--paper", "6x9in", "--per-page", 2).handout.pictures
    assert first / WIDTH == pytest.approx(second / (WIDTH + 4), rel=0.03)


def test_an_answer_under_badges_is_larger_than_another(run):
    regions = "```domino\nA A B\n\n? ? B\n---\nregions:A0,B1\n===\n0 0 1\n- - -\n0 1 1\n```\n\n"
    plain, badged = (
        run(f"# {name}\n\n## Problem 1\n\n{board}{ANSWER}", "--paper", "6x9in").handout.pictures
        for name, board in [("Dominosa", GRID), ("Regions", regions)]
    )
    assert badged[-1][1] > 1.2 * plain[-1][1]
