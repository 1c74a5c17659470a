from pathlib import Path

import pytest

from donimoes_docs.publish.building import print_book
from donimoes_docs.publish.options import Options

RULES = Path(__file__).parents[3] / "rules"
PROBLEM = "### Problem {}\n\n```domino\n1|2\n\n  3|4\n```\n\n```solution\n12R\n```\n\n"
GRID = "## Problem 1\n\n```domino\n0 0 1\n\n1 1 0\n```\n\n"
BOOK = {
    "book.toml": 'title = "Bones"\n[print]\nprinter = "kdp"',
    "game.md": "# A Game\n\nIntro.\n\n## Setup\n\nDraw [seven](slide.md).\n\n### Pairs\n\n"
    "Five each.\n\n## Scoring\n\nCount.",
    "slide.md": "# Slide {puzzle=unmatched}\n\n## Setup\n\nLay out.\n\n## Problems\n\n"
    + PROBLEM.format(1)
    + PROBLEM.format(2),
}


def test_a_handout_has_no_front_matter_and_runs_on(run):
    first, second = run(BOOK, "--printer", "none").handout.texts
    assert first.startswith("A Game Intro.")
    assert "Problem 1 Solution, p. 2" in first
    assert second.count("12R") == 2


@pytest.mark.parametrize(
    ("only", "text"),
    [
        ("game#setup", "A Game Setup Draw seven. Pairs Five each."),
        ("scoring, Pairs", "A Game Setup Pairs Five each. Scoring Count."),
        ("slide.html#setup", "Slide Setup Lay out."),
    ],
)
def test_sections_come_under_their_headings(run, only, text):
    assert run(BOOK, "--only", only).handout.texts == [text]


def test_a_problem_brings_its_own_solution(run):
    text = run(BOOK, "--only", "slide#problem-2").handout.text
    assert (text.count("12R"), "Problem 1" in text) == (1, False)


@pytest.mark.parametrize(
    "text",
    [
        BOOK["slide.md"],
        "# Slide {puzzle=unmatched}\n\n## Problem 1\n\n```domino\n1|2\n\n  3|4\n```\n\n"
        "## Solutions\n\nSolutions follow.\n\n1. 12R",
        "# Slide {puzzle=unmatched}\n\n## Problem 1\n\n```domino\n1|2\n\n  3|4\n```\n\n"
        "**Solution:** 12R",
        f"# Dominosa\n\n{GRID}```solution\n0|0 1\n    -\n1|1 0\n```",
    ],
)
def test_no_trace_is_left_of_solutions(run, text):
    assert "Solution" in run(text).handout.text
    left = run(text, "--no-solutions").handout.text
    assert ("Problem 1" in left, "Solution" in left, "12R" in left) == (True, False, False)


def test_a_puzzle_is_meant_and_not_the_heading_over_its_solutions(run):
    book = BOOK | {"slide.md": BOOK["slide.md"].replace("# Slide", "# Sidings")}
    text = run(book, "--only", "sidings").handout.text
    assert ("Lay out." in text, text.count("12R"), "Intro." in text) == (True, 2, False)


def test_a_choice_that_is_not_typed_is_blamed_on_no_line(run):
    assert "book.toml: error" in run(BOOK).output


@pytest.mark.parametrize(
    ("only", "words"), [("scorring", "did you mean `scoring`"), ("setup", "`game#setup` or")]
)
def test_an_id_must_name_one_heading(run, only, words):
    made = run(BOOK, "--only", only)
    assert (made.exit_code, words in made.output) == (1, True)


@pytest.mark.parametrize(
    "flags",
    ["--printer kdp --columns 2", "--columns 9", "--spine 3", "--printer kpd", "--only ,"],
)
def test_wrong_flags_are_wrong_usage(run, flags):
    assert run(BOOK, *flags.split()).exit_code == 2


def test_columns_stand_side_by_side(run):
    text = "# Rules\n\n" + "A short line.\n\n" * 80
    handout = run(text, "--columns", "2", "--ink", "black").handout
    assert len(handout.texts) == 1
    assert handout.pixels(1).crop((320, 0, 612, 700)).getextrema()[0][0] < 100
    assert {len(colour) for colour in handout.used["colours"]} == {1}


@pytest.mark.slow
@pytest.mark.parametrize("game", ["draw", "khufu"])
def test_a_game_fits_a_sheet(tmp_path, proof, game):
    """A quiz's answers would take a page of their own."""
    print_book(RULES, tmp_path, {"only": (game,), "columns": 2, "solutions": False}, Options())
    assert len(proof(tmp_path / "handout.pdf").texts) <= 2
