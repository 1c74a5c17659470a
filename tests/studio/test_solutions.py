"""Solve, Use as solution, and the edits that they make."""

import re
import threading
from html import unescape
from pathlib import Path

import pytest

from donimoes_docs.book.reading import read_book
from donimoes_docs.engine.budget import Budget
from donimoes_docs.play.open_problem import controller_for
from donimoes_docs.plugins.registry import Catalogue
from donimoes_docs.puzzles import PUZZLES

BOARD = "2|0\n\n  1 3|4\n  -\n  6"
HEAD = "# Sliders {puzzle=unmatched}\n\n## Problem 1\n\n"
PROBLEM = f"{HEAD}```domino\n{BOARD}\n```\n"
RIGHT = "20R, 20R, 16U"
RULES = Path(__file__).parents[2] / "rules"
OWN_PUZZLE = (
    "from donimoes_docs.puzzles.unmatched.rules import Unmatched\nclass Own(Unmatched): ...\n"
)


def first_problem(html):
    found = re.search(r'data-solve="(.*?)" data-puzzle="(.*?)" data-board="(.*?)"', html, re.S)
    return dict(zip(["key", "puzzle", "board"], map(unescape, found.groups()), strict=True))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", f"\n```solution\n{RIGHT}\n```\n"),
        ("\n```solution\n16D,\n16U\n```\n\nEnd.\n", f"\n```solution\n{RIGHT}\n```\n\nEnd.\n"),
        ("\n> ```solution\n> 16D\n> ```\n", f"\n> ```solution\n> {RIGHT}\n> ```\n"),
        ("\n## Solutions\n\n1. 20L, 16D\n", f"\n## Solutions\n\n1. {RIGHT}\n"),
        ("\n## Solutions\n\n1. `20L, 16D`\n", f"\n## Solutions\n\n1. `{RIGHT}`\n"),
    ],
)
def test_the_shortest_replaces_what_is_there(show, ask, applied, before, after):
    text = PROBLEM + before
    problem = first_problem(show(text)["html"])
    found = ask("solve", id="a", seconds=30, **problem)

    asked = {"chapter": "index.md", "texts": {"index.md": text}, "line": 5}
    written = ask("write", key=problem["key"], solution=found["solution"], **asked)

    assert applied(text, written["edit"]) == PROBLEM + after


@pytest.mark.parametrize("margin", ["    ", ">     "])
def test_an_indented_answer_is_replaced_where_it_stands(show, ask, applied, margin):
    def indented(diagram):
        return "".join(f"{margin}{line}".rstrip() + "\n" for line in diagram.split("\n"))

    head = "# Grids {puzzle=dominosa}\n\n## Problem 1\n\n```domino\n0 0 1\n\n0 1 1\n```\n"
    head += "\n## Solutions\n\n### Problem 1\n\n"
    right = "0 0 1\n- - -\n0 1 1"
    text = head + indented("0|0 1\n    -\n0|1 0")
    asked = {"chapter": "index.md", "texts": {"index.md": text}, "line": 5}

    written = ask("write", key=first_problem(show(text)["html"])["key"], solution=right, **asked)

    assert applied(text, written["edit"]) == head + indented(right)


def test_a_solution_in_another_chapter_is_written_there(book, ask, applied):
    answers = "# Solutions\n\n## Sliders Solutions\n\n1. 20L\n"
    book(index=PROBLEM, more=answers)
    asked = {"chapter": "index.md", "texts": {"index.md": PROBLEM}}
    key = first_problem(ask("page", **asked)["html"])["key"]

    written = ask("write", key=key, line=5, solution=RIGHT, **asked)

    assert written["chapter"] == "more.md"
    assert applied(answers, written["edit"]) == answers.replace("20L", RIGHT)


def test_nothing_is_written_that_does_not_solve_the_problem_as_it_is_now(show, ask):
    asked = {"chapter": "index.md", "line": 5, "key": first_problem(show(PROBLEM)["html"])["key"]}
    changed = PROBLEM.replace("3|4", "5|4")

    assert (
        "changed" in ask("write", texts={"index.md": changed}, solution=RIGHT, **asked)["refusal"]
    )
    assert "edit" not in ask("write", texts={"index.md": PROBLEM}, solution="20R", **asked)


@pytest.fixture(scope="module")
def our_problems():
    """The first of each puzzle in our own book."""
    return {each.puzzle: each for each in reversed(read_book(RULES).problems)}


@pytest.mark.slow
@pytest.mark.parametrize("puzzle", PUZZLES)
def test_what_is_played_is_written_as_a_solution(show, ask, our_problems, puzzle):
    board, (known,) = our_problems[puzzle].board, our_problems[puzzle].solutions
    text = f"# P {{puzzle={puzzle}}}\n\n## Problem 1\n\n```domino\n{board.excerpt.text}\n```\n"
    problem = first_problem(show(text)["html"])
    opening = problem | {"solution": getattr(known.answer, "excerpt", known.answer).text}
    rules = Catalogue.of().puzzles.load(puzzle)
    session = controller_for(rules, opening["board"], opening["solution"]).session
    while not session.is_over:
        session.play(session.advise(Budget(30)).move)

    solution = ask("played", chapter="index.md", moves=session.history, **opening)["solution"]

    asked = {"chapter": "index.md", "texts": {"index.md": text}, "line": 5}
    assert "edit" in ask("write", key=problem["key"], solution=solution, **asked)


def test_a_search_is_stopped(show, ask, hard_board):
    show(PROBLEM)
    threading.Timer(0.1, ask, ["stop"], {"id": "long"}).start()

    found = ask("solve", id="long", seconds=600, puzzle="unmatched", board=hard_board)

    assert found == {"status": "stopped"}


def test_a_books_own_puzzle_is_played_and_solved(book, ask, write, applied):
    write("book/own.py", OWN_PUZZLE)
    book(index="", toml='[puzzles]\nown = "own:Own"\n')
    text = PROBLEM.replace("unmatched", "own")
    asked = {"chapter": "index.md", "texts": {"index.md": text}}
    problem = first_problem(ask("page", **asked)["html"])
    opening = ask("player", chapter="index.md", address=f"play-{problem['key']}")["data"]

    view = ask(
        "play", chapter="index.md", asked=opening | {"do": "open", "moves": RIGHT.split(", ")}
    )

    assert view["isOver"]
    assert ask("solve", id="own", seconds=30, **problem)["solution"] == RIGHT
