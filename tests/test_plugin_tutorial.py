"""Run docs/plug-ins.md as printed, and then break its plug-in."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import donimoes_docs

PAGE = (Path(__file__).parents[1] / "docs" / "plug-ins.md").read_text(encoding="utf-8")
TUTORIAL, LAYOUT_TUTORIAL = PAGE.split("## A layout puzzle\n")


def fences(language, part=TUTORIAL):
    return [text for _, text in re.findall(rf"(?ms)^(`{{3,}}){language}\n(.*?)^\1$", part)]


RULES, SCATTER = fences("python")
SETTINGS, ENTRY_POINT = fences("toml")
(CHAPTER,) = fences("markdown")
(BOARD,) = fences("domino")
(SOLUTION,) = fences("solution")


@pytest.fixture
def book(write, tmp_path, monkeypatch):
    """Write the tutorial's book in the current folder, with any of its parts changed."""
    monkeypatch.chdir(tmp_path)

    def book(rules=RULES, settings=SETTINGS, chapter=CHAPTER):
        write("somersault.py", rules)
        write("book.toml", settings)
        return write("index.md", chapter)

    return book


def changed(text, old, new):
    assert text.count(old) == 1
    return text.replace(old, new)


def test_the_plug_in_imports_only_public_names():
    ((module, names),) = re.findall(r"from (donimoes\S*) import (.*)", RULES + SCATTER)
    assert module == "donimoes_docs"
    assert set(names.split(", ")) <= set(donimoes_docs.__all__)


def test_the_book_passes_with_the_printed_summary(book, donimoes):
    book()
    command, summary = fences("console")[0].splitlines()
    result = donimoes(*command.split()[2:])
    assert (result.exit_code, result.output.strip()) == (0, summary)


def test_a_wrong_move_gets_the_printed_report(book, donimoes):
    book(chapter=changed(CHAPTER, SOLUTION, "S4" + SOLUTION[2:]))
    result = donimoes("check", ".")
    assert result.exit_code == 1
    assert fences("text")[0] in result.output


def test_a_false_claim_in_a_move_block_is_caught(book, donimoes):
    book(chapter=changed(CHAPTER, "legal: no", "legal: yes"))
    report = json.loads(donimoes("check", ".", "--format", "json").stdout)
    assert [example["status"] for example in report["examples"]] == ["computed", "wrong"]
    assert "would lift 16 pips" in report["diagnostics"][0]["message"]


def test_solve(book, donimoes):
    book()
    result = donimoes("solve", "somersault", "-", "--format", "json", input=BOARD)
    assert json.loads(result.stdout)["solution"] == SOLUTION.strip()


def test_fill(book, donimoes):
    chapter = book(chapter=changed(CHAPTER, f"\n```solution\n{SOLUTION}```\n", ""))
    assert donimoes("fill", ".").exit_code == 0
    assert SOLUTION.strip() in chapter.read_text(encoding="utf-8")
    assert donimoes("check", ".", "--strict").exit_code == 0


def test_a_solution_that_is_not_the_shortest(book, donimoes):
    book(chapter=changed(CHAPTER, SOLUTION, "S1, S1, " + SOLUTION))
    report = json.loads(donimoes("check", ".", "--solve", "--format", "json").stdout)
    assert [(each["moves"], each["shortest"]) for each in report["problems"]] == [(6, 4)]


@pytest.mark.slow
@pytest.mark.parametrize("rules", [f"{RULES}\n{SCATTER}", RULES], ids=["scatter", "bare"])
def test_generate(book, donimoes, write, rules):
    book(rules)
    result = donimoes("generate", "somersault", "--moves", 4, "--count", 2, "--seed", 1)
    write("more.md", result.stdout)
    report = donimoes_docs.check_book(".", strict=True)
    assert (result.exit_code, report.ok) == (0, True)
    assert [each["moves"] >= 4 for each in report.as_dict()["problems"]] == [True] * 3


@pytest.mark.parametrize(
    ("points", "status", "words"),
    [("2, 4, 6", 0, "Added problem 1"), ("6, 4", 1, "`GRADE_POINTS` must be three rising")],
)
def test_a_plug_in_sets_its_own_grades(book, donimoes, points, status, words):
    book(f"{RULES}\n{SCATTER}\n    GRADE_POINTS = {points}\n")
    flags = "--grade", "expert", "--count", 1, "--seed", 1, "--into", "more.md"
    result = donimoes("generate", "somersault", *flags)
    assert (result.exit_code, words in result.output) == (status, True)


def test_generate_prints_no_solution_that_would_not_check(book, donimoes):
    book(changed(RULES, 'return f"S{self.place}"', 'return f"T{self.place}"') + SCATTER)
    result = donimoes("generate", "somersault", "--count", 1, "--seed", 1)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "cannot read `T" in result.stderr


def test_a_crash_in_the_standard_library_is_traced_to_the_plug_in(book, donimoes):
    book(f"{RULES}\n{SCATTER}")
    result = donimoes("generate", "somersault", "--set", 1)
    assert "Sample larger" in result.stderr
    assert "(somersault.py, line" in result.stderr


@pytest.mark.slow
def test_an_entry_point_serves_a_lone_markdown_file(write, tmp_path):
    group, line = re.search(r'"(.*)"\]\n(.*)', ENTRY_POINT).groups()
    write("packages/somersault.py", RULES)
    write("packages/somersault-1.dist-info/METADATA", "Name: somersault\nVersion: 1\n")
    write("packages/somersault-1.dist-info/entry_points.txt", f"[{group}]\n{line}".replace('"', ""))
    result = subprocess.run(
        [sys.executable, "-m", "donimoes_docs", "check", write("book/index.md", CHAPTER)],
        env=os.environ | {"PYTHONPATH": str(tmp_path / "packages")},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0
    assert fences("console")[0].splitlines()[1] in result.stdout + result.stderr


def test_without_its_line_in_the_settings_no_code_runs(book, donimoes):
    book("open('ran', 'w').close()\n" + RULES, settings="")
    report = json.loads(donimoes("check", ".", "--format", "json").stdout)
    assert report["problems"][0]["status"] == "unchecked"
    assert not Path("ran").exists()


def test_a_layout_puzzle_needs_two_methods(book, donimoes):
    rules = """
from donimoes_docs import Refusal
class Somersault:
    def start(self, diagram):
        return diagram.cells
    def verify(self, cells, answer):
        return None if answer.cells == cells else Refusal("the numbers differ")
"""
    problem = "## Problem {}\n```domino\n1 2\n```\n```solution\n{}\n```\n"
    heading = "# Pairs {puzzle=somersault}\n"
    book(rules, chapter=heading + problem.format(1, "1|2") + problem.format(2, "2|1"))
    report = json.loads(donimoes("check", ".", "--format", "json").stdout)
    assert [each["status"] for each in report["problems"]] == ["verified", "wrong"]
    assert donimoes("generate", "somersault").exit_code == 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("class Somersault:", "class Somersault", "SyntaxError"),
        ("class Somersault:", "class Cartwheel:", "no attribute 'Somersault'"),
        ("from typing import", "from typoing import", "ModuleNotFoundError"),
        ("class Turn(", "raise SystemExit\nclass Turn(", "SystemExit"),
        ("def is_solved", "def solved", "lacks `is_solved`"),
        ("x = move.place - 1", "x = move.place // 0", "(somersault.py, line 35)"),
        ("return (*row[:x]", "(*row[:x]", "`play` must return a state or a Refusal"),
        ("return read_steps(", "return [Turn(1)] or read_steps(", "`parse` must return"),
        ("return read_steps(", "read_steps(", "`parse` must return"),
        ("return Diagram.of_table", "return 'text' or Diagram.of_table", "`draw` must return"),
    ],
)
def test_a_broken_plug_in_is_named_with_its_cause(book, donimoes, old, new, cause):
    book(changed(RULES, old, new))
    result = donimoes("check", ".", "--format", "json")
    faults = json.loads(result.stdout)["diagnostics"]
    assert result.exit_code == 1
    assert {fault["code"] for fault in faults} == {"bad-plugin"}
    assert cause in faults[0]["message"]


STAIRS, STAIRS_SETTINGS, STEPS, TRANSCRIPT = (
    fences(language, LAYOUT_TUTORIAL)[0]
    for language in ("python", "toml", "domino source", "console")
)
STEPS_ANSWER = TRANSCRIPT.partition("\n")[2].rpartition("\n\n")[0]


@pytest.fixture
def stairs(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def stairs(rules=STAIRS, board=STEPS, answer=None):
        write("stairs.py", rules)
        write("book.toml", STAIRS_SETTINGS)
        write("steps.txt", board)
        solution = f"\n```solution\n{answer}\n```\n" if answer else ""
        problem = f"## Problem 1\n\n```domino\n{board}```\n{solution}"
        write("index.md", f"# Stairs {{puzzle=stairs}}\n\n{problem}")

    return stairs


def test_a_layout_is_solved_as_printed_and_filled_in(stairs, donimoes):
    stairs()
    command, _, shown = TRANSCRIPT.partition("\n")
    assert donimoes(*command.split()[2:]).output == shown
    assert donimoes("fill", ".").exit_code == 0
    report = donimoes_docs.check_book(".", strict=True, solve=True)
    assert (report.ok, report.as_dict()["problems"][0]["unique"]) == (True, True)


@pytest.mark.slow
def test_a_layout_plug_in_generates_unique_problems(stairs, donimoes, write):
    stairs(answer=STEPS_ANSWER)
    result = donimoes("generate", "stairs", "--tiles", 4, "--count", 2, "--seed", 1)
    write("more.md", result.stdout)
    report = donimoes_docs.check_book(".", strict=True, solve=True)
    assert (result.exit_code, report.ok) == (0, True)
    assert [(v.unique, len(v.problem.board.diagram.cells)) for v in report.verdicts] == [
        (True, 8)
    ] * 3


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("1|2 3|0", "the 12 cannot cover r1c1, where the 21 belongs"),
        ("2|1 0|4", "the 04 is not one of the tiles to lay"),
        ("2|1 3|0", "1 touches 3, which is not one step away"),
        ("2|1", "no tile covers r1c3"),
    ],
)
def test_a_layout_plug_in_need_not_check_the_cover_itself(stairs, answer, reason):
    stairs(board="2|1 ? ?\n===\n0\n-\n3\n", answer=answer)
    assert [each.message for each in donimoes_docs.check_book(".").diagnostics] == [reason]


def test_a_layout_plug_in_may_list_its_own_pieces(stairs, donimoes):
    pieces = """
    def squares_and_tiles(self, problem):
        return [[x, 0] for x in range(4)], [[1, 1], (5, 5), (2, 2)]
"""
    stairs(STAIRS + pieces, board="0|0 0|0\n===\n0\n-\n0\n")
    found = json.loads(donimoes("solve", "stairs", "steps.txt", "--format", "json").stdout)
    assert (found["solution"] in ("1|1 2|2", "2|2 1|1"), found["unique"]) == (True, False)


@pytest.mark.parametrize(
    ("rules", "board", "cause"),
    [
        (STAIRS.replace("verify_partial", "_unused"), STEPS, "has no `verify_partial` method"),
        (STAIRS.replace("return None\n", "return True\n"), STEPS, "must return a Refusal or None"),
        (STAIRS, "1 2\n===\n1\n-\n2\n", "no `squares_and_tiles` method"),
        (STAIRS.replace("None  #", "False  #"), STEPS, "not bool (stairs.py, line 16)"),
        (STAIRS.replace("verify(", "verfy("), STEPS, "lacks `verify`, and has `verfy` (stairs.py"),
    ],
    ids=["no-method", "bool", "no-squares", "verify-bool", "misspelt"],
)
def test_a_layout_that_cannot_be_searched_says_why(stairs, donimoes, rules, board, cause):
    stairs(rules, board)
    result = donimoes("solve", "stairs", "steps.txt")
    assert (result.exit_code, cause in result.stderr) == (1, True)
