import os
import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from donimoes_docs import check_book
from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.generating.grading import grade_of
from donimoes_docs.engine.generating.symmetry import likeness
from donimoes_docs.engine.puzzle.grades import GRADES
from donimoes_docs.engine.puzzle.puzzle import is_layout
from donimoes_docs.engine.search.shortest import solve, solve_by_the_rules
from donimoes_docs.puzzles import PUZZLES
from tests.built_in import load_puzzle
from tests.slow_cases import slow_among

INVENTED = [name for name, entry in PUZZLES.items() if not entry.single]
SMALL_SETS = {"bee": 3, "dominosa": 3, "drivers": 4, "fujisan": 5, "mirror": 2, "regions": 3}


def measured_grade(puzzle, start):
    outcome = solve(puzzle, start, Budget())
    return grade_of(puzzle, start, outcome.solution, outcome.guesses or 0)


@pytest.fixture
def generate(donimoes):
    """With no limit of time, unless the test sets one."""
    return partial(donimoes, "generate", "--seconds", "inf")


@pytest.mark.parametrize("name", slow_among(INVENTED, "drivers", "fujisan", "regions"))
def test_a_chapter_of_proven_problems(generate, write, name):
    highest, puzzle = SMALL_SETS.get(name, 5), load_puzzle(name)
    result = generate(name, "--set", highest, "--moves", 4, "--count", 2, "--seed", 1)
    report = check_book(write("chapter.md", result.stdout), strict=True)
    assert (result.exit_code, report.ok) == (0, True)
    assert [(v.problem.puzzle, v.status) for v in report.verdicts] == [(name, "verified")] * 2

    boards = [verdict.problem.board.diagram for verdict in report.verdicts]
    assert len(set(map(likeness, boards))) == 2
    for board in boards:
        tiles = [frozenset([board.faces[t.first], board.faces[t.second]]) for t in board.tiles]
        assert len(set(tiles)) == len(tiles)
        assert max(sum(board.queue, ()) or board.faces.values()) <= highest

    outcomes = [solve(puzzle, verdict.start, Budget()) for verdict in report.verdicts]
    grades = [verdict.problem.heading.grade for verdict in report.verdicts]
    assert grades == sorted(grades, key=GRADES.index)
    starts = [verdict.start for verdict in report.verdicts]
    assert grades == [measured_grade(puzzle, start) for start in starts]
    if is_layout(puzzle):
        assert [outcome.unique for outcome in outcomes] == [True] * 2
    else:
        lengths = [verdict.moves for verdict in report.verdicts]
        assert lengths == [outcome.moves for outcome in outcomes]
        assert solve_by_the_rules(puzzle, starts[0], Budget()).moves == lengths[0] >= 4


@pytest.mark.slow
@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("name", INVENTED)
def test_every_puzzle_has_every_grade(generate, write, name, grade):
    result = generate(name, "--grade", grade, "--count", 1, "--seed", 1)
    [verdict] = check_book(write("chapter.md", result.stdout)).verdicts
    measured = measured_grade(load_puzzle(name), verdict.start)
    assert (verdict.status, verdict.problem.heading.grade, measured) == ("verified", grade, grade)


def test_every_board_has_the_authors_shape(generate, write):
    shape = "? ? ? ?\n\n? ? ? ?\n\nx ? ? x"
    flags = "--shape", write("cup.txt", shape), "--grade", "easy", "--count", 2, "--seed", 1
    problems = check_book(write("a.md", generate("regions", *flags).stdout)).book.problems
    outlines = [each.board.diagram.faces.keys() for each in problems]
    assert outlines == [parse_diagram(shape).faces.keys()] * 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "shape", "words"),
    [
        ("regions", "? ? ?", "dominoes cover an even number"),
        ("regions", "? ? 1 ?", "a `?` for each square"),
        ("regions", "? ? ? @", "shape.txt:1:7"),
        ("regions --tiles 3", "? ? ? ?", "--tiles 3 covers 6"),
        ("regions --count 2", "? ? ? ?", "that shape stopped giving new layouts"),
        ("regions --grade expert", "? ? ? ?", "Found 0 of 10 expert problems"),
        ("unmatched", "? ? ? ?", "chooses its own outlines"),
    ],
)
def test_a_shape_that_cannot_be_met_is_refused(generate, write, arguments, shape, words):
    result = generate(*arguments.split(), "--shape", write("shape.txt", shape), "--seed", 1)
    assert (result.exit_code, words in result.stderr) == (1, True)


def test_the_manual_gives_each_puzzles_sets_and_grades():
    manual = (Path(__file__).parents[3] / "docs/reference/generator.md").read_text("utf-8")
    for name in INVENTED:
        tuning = load_puzzle(name)
        sets, default = tuning.SETS, tuning.DEFAULT_SET
        assert f"| `{name}` | {sets[0]} to {sets[-1]} | {default} |" in manual
        if not is_layout(tuning):
            assert "| `{}` | {} | {} | {} |".format(name, *tuning.GRADE_POINTS) in manual


@pytest.mark.slow
def test_the_seed_alone_decides_the_chapter(generate, monkeypatch):
    monkeypatch.setattr("random.randrange", lambda _: 271_828)
    first = generate("capturing", "--count", 2).stdout
    command = re.search("<!-- donimoes (.*) -->", first)[1].split()
    again = subprocess.run(
        [sys.executable, "-m", "donimoes_docs", *command, "--seconds", "inf"],
        env=os.environ | {"PYTHONHASHSEED": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert again.stdout == first


def test_another_seed_gives_other_problems(generate):
    one, other = (generate("capturing", "--count", 2, "--seed", s) for s in (7, -7))
    assert one.stdout.partition("## Problems")[2] != other.stdout.partition("## Problems")[2]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("adding --seconds 1e-9", 1, "Found 0 of 10 problems: time ran out"),
        pytest.param(
            "capturing --set 2 --moves 99", 1, "stopped getting longer", marks=pytest.mark.slow
        ),
        ("adding --grade tough", 2, "--grade"),
        ("drivers --set 3", 1, "need a set from double-4"),
        pytest.param(
            "dominosa --set 1 --count 50", 1, "stopped giving new boards", marks=pytest.mark.slow
        ),
        ("bee --set 2", 1, "need a set from double-3"),
        ("latin-square", 2, "one fixed problem"),
        ("captring", 2, "did you mean `capturing`?"),
        ("adding --set 19", 2, "--set"),
        ("adding --count 0", 2, "--count"),
        ("adding --seconds nan", 2, "--seconds"),
    ],
)
def test_what_cannot_be_done_is_explained(generate, arguments, status, words):
    result = generate(*arguments.split(), "--seed", 1)
    assert result.exit_code == status
    assert words in result.stderr
