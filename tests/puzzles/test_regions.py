import re
from pathlib import Path
from random import Random

import pytest

from donimoes_docs import Refusal, check_book, parse_diagram
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.generating.random_boards import random_shape
from donimoes_docs.engine.puzzle.grades import GRADES
from donimoes_docs.messages import Message
from donimoes_docs.puzzles.regions.deductions import RULES
from donimoes_docs.puzzles.regions.rules import Regions
from donimoes_docs.squares import groups, neighbours

PUZZLE = Regions()
CHAPTER = Path(__file__).parents[2] / "rules" / "puzzles" / "regions.md"


def posed(grid, regions, tiles):
    tops, bottoms = (" ".join(halves) for halves in zip(*tiles.split(), strict=True))
    extras = f"---\nregions:{regions}\n" if regions else ""
    return f"{grid}\n{extras}===\n{tops}\n{re.sub('[^ ]', '-', tops)}\n{bottoms}"


def start(*parts):
    return PUZZLE.start(parse_diagram(posed(*parts)))


@pytest.mark.parametrize(
    ("condition", "right", "wrong", "reason"),
    [
        ("4", "2|1 3|2", "1|2 3|2", "region A must add up to 4, not 5"),
        ("4", "2|1 3|2", "2|1 2|3", "region A must add up to 4, not 3"),
        ("<4", "2|1 2|3", "2|1 3|2", "must add up to less than 4, but adds up to 4"),
        (">4", "1|2 3|2", "2|1 3|2", "must add up to more than 4, but adds up to 4"),
        ("=", "1|2 2|3", "1|2 3|2", "must all be the same, but it has 2 and 3"),
        ("!=", "1|2 3|2", "1|2 2|3", "must all be different, but it repeats 2"),
    ],
)
def test_each_condition_refuses_on_its_own(condition, right, wrong, reason):
    problem = start("? A A B", f"A{condition},B", "12 23")
    assert PUZZLE.verify(problem, parse_diagram(right)) is None
    refusal = PUZZLE.verify(problem, parse_diagram(wrong))
    assert refusal.reason.endswith(reason)
    assert (refusal.cells, type(refusal.reason)) == (((1, 0), (2, 0)), Message)


@pytest.mark.parametrize(
    ("answer", "reason", "cells"),
    [
        ("1|2 2|4", "the 24 is not one of the tiles to lay", {(2, 0), (3, 0)}),
        ("1|2 2|1", "the 21 is used more often than it is given", {(x, 0) for x in range(4)}),
        ("1|2", "no tile covers r1c3", set()),
        ("1|2   2|3", "the 23 lies off the board", {(4, 0)}),
        ("1|2 2 3", "the 2 at (2, 0) is not part of a domino", {(2, 0), (3, 0)}),
        ("x 1|2 3|2", "must all be the same, but it has 2 and 3", {(2, 0), (3, 0)}),
    ],
)
def test_a_wrong_answer_is_told_where(answer, reason, cells):
    refusal = PUZZLE.verify(start("? A A ?", "A=", "12 23"), parse_diagram(answer))
    assert refusal.reason.endswith(reason)
    assert set(refusal.cells) == cells


@pytest.mark.parametrize(
    ("grid", "regions", "tiles", "reason"),
    [
        ("1|2", "", "12", "has empty squares"),
        ("A A 3", "A3", "12", "part of a whole domino"),
        ("A A #", "A3", "12", "`#` is not a number"),
        ("A A ?|?", "A3", "12 33", "joins no empty squares"),
        ("A A ?S?", "A3", "12 33", "has no bars"),
        ("A A", "A3", "1?", "must show both its numbers"),
        ("A A ?", "A3", "12", "3 empty squares, and the tiles in the queue cover 2"),
        ("A A", "A3", "12 33", "2 empty squares, and the tiles in the queue cover 4"),
        ("A A ?   ?", "A3", "12 33", "no dominoes can cover"),
        ("A A\n\n ? ?", "A3", "12 33", "half a cell over"),
        ("\n\n".join([" ".join("?" * 20)] * 20), "", "12", "190 tiles at most"),
    ],
    ids=range(11),
)
def test_a_badly_posed_problem_is_refused(grid, regions, tiles, reason):
    refusal = start(grid, regions, tiles)
    assert isinstance(refusal, Refusal)
    assert reason in refusal.reason


@pytest.mark.parametrize(
    ("regions", "tiles", "unique"),
    [("A3", "12", False), ("A4", "22", True), ("A3", "22", None)],
)
def test_a_turned_tile_is_another_answer_unless_it_is_a_double(regions, tiles, unique):
    outcome = PUZZLE.solve(start("A A", regions, tiles), Budget())
    assert (outcome.unique, outcome.status == "unsolvable") == (unique, unique is None)


def test_a_second_answer_is_reported_and_is_no_fault(write, donimoes):
    board = posed("A A", "A3", "12")
    path = write("a.md", f"# Regions\n\n## Problem 1\n\n```domino\n{board}\n```\n")
    assert donimoes("fill", path).exit_code == 0
    report = check_book(path, strict=True, solve=True)
    assert (list(report.diagnostics), report.verdicts[0].unique) == ([], False)


def test_millions_of_answers_cost_few_positions():
    tiles = "00 01 02 03 04 05 06 11 12 13 14 15 16 22 23 24"
    problem = start("\n\n".join(["A A A A B B B B"] * 4), "A30,B>20", tiles)
    assert PUZZLE.solve(problem, Budget(states=500)).unique is False
    assert PUZZLE.solve(problem, Budget(states=5)).status == "out-of-budget"


def test_the_chapter_is_graded_as_it_says_and_teaches_every_rule():
    text = CHAPTER.read_text(encoding="utf-8")
    grades = [PUZZLE.grade(verdict.start) for verdict in check_book(CHAPTER).verdicts[1:]]
    stated = re.findall("{grade=(.*)}", text)
    assert stated == grades == sorted(grades, key=GRADES.index)
    assert set(grades) == set(GRADES)
    sections = re.findall(r"(?s)### (\w+) steps(.*?)\n(?=##)", text)
    taught = [(n, g.lower()) for g, body in sections for n in re.findall(r"- \*\*(.*)\.\*", body)]
    assert taught == [(rule.name, rule.grade) for rule in RULES]


def test_an_answer_is_drawn_under_its_problems_regions(write, donimoes, tmp_path):
    board = posed("A A", "A<17", "12")
    text = f"# Regions\n\n## Problem 1\n\n```domino\n{board}\n```\n\n```solution\n2|1\n```\n"
    assert donimoes("export", write("a.md", text), "-o", tmp_path / "out").exit_code == 0
    exported = "".join(each.read_text("utf-8") for each in (tmp_path / "out").rglob("*.md"))
    assert exported.count("less than 17") == 2


def test_shapes_have_holes_and_parts():
    shapes = [{s for pair in random_shape(12, Random(n)) for s in pair} for n in range(60)]
    table = {(x, y) for x in range(-1, 12) for y in range(-1, 12)}
    assert {len(shape) for shape in shapes} == {24}
    assert any(len(list(groups(shape))) > 1 for shape in shapes)
    assert any(len(list(groups(table - shape, neighbours))) > 1 for shape in shapes)


def test_tiles_sets_the_size(donimoes, write):
    result = donimoes("generate", "regions", "--tiles", 5, "--count", 2, "--seed", 3)
    verdicts = check_book(write("a.md", result.stdout)).verdicts
    assert [len(verdict.start.board.tiles) for verdict in verdicts] == [5, 5]
    assert "--tiles 5" in result.stdout
    assert "has 6 tiles" in donimoes("generate", "regions", "--tiles", 7, "--set", 2).stderr
