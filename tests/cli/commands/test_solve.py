import json

import pytest

from donimoes_docs import parse_diagram
from donimoes_docs.engine.puzzle.replay import replay
from tests.built_in import load_puzzle

HOUSE = "1|2 2|3\n\n0|1 3|3"
TOWN = "3|0 3|4\n\n1|2 0|2"
STUCK = "1 0|5 2\n-     -\n1 6|0 2\n\n3|3 4|4"
PLUG_IN = """
from donimoes_docs.puzzles.mirror.rules import Mirror
class Mine(Mirror):
    pass
class Broken(Mirror):
    def packing(self, start):
        raise KeyError("oops")
"""


def test_the_shortest_solution_as_json(donimoes, write):
    result = donimoes("solve", "Mirror", write("a.txt", HOUSE), "--format", "json")
    answer, mirror = json.loads(result.stdout), load_puzzle("mirror")
    assert (result.exit_code, list(answer)) == (0, ["status", "moves", "solution", "states"])
    played = replay(mirror, mirror.start(parse_diagram(HOUSE)), answer["solution"])
    assert (answer["status"], answer["moves"], played.moves, played.failure) == (
        "solved",
        4,
        4,
        None,
    )


def test_explain_shows_each_position(donimoes):
    plain = donimoes("solve", "drivers", "-", input=TOWN).stdout
    explained = donimoes("solve", "drivers", "-", "--explain", input=TOWN).stdout
    assert "The shortest solution takes 2 moves" in plain
    assert explained.endswith(plain)
    assert explained.count("dice:") == 2


@pytest.mark.parametrize(
    ("board", "unique", "words"),
    [("0 0 1\n\n1 1 0", True, "is unique"), ("0 0 1\n\n0 1 1", False, "is not unique")],
)
def test_dominosa_says_whether_its_answer_is_unique(donimoes, board, unique, words):
    result = donimoes("solve", "dominosa", "-", "--format", "json", "--explain", input=board)
    answer, dominosa = json.loads(result.stdout), load_puzzle("dominosa")
    problem = dominosa.start(parse_diagram(board))
    assert dominosa.verify(problem, parse_diagram(answer["solution"])) is None
    assert (answer["unique"], answer["moves"]) == (unique, None)
    text = donimoes("solve", "dominosa", "-", "--explain", input=board).stdout
    assert words in text
    assert answer["explanation"][0] in text


@pytest.mark.parametrize(
    ("seconds", "status", "words"),
    [("inf", "unsolvable", "is unsolvable"), ("1e-9", "out-of-budget", "limit of time")],
)
def test_no_answer(donimoes, seconds, status, words):
    command = "solve", "drivers", "-", "--seconds", seconds
    result = donimoes(*command, "--format", "json", input=STUCK)
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["status"], answer["solution"]) == (1, status, None)
    assert words in donimoes(*command, input=STUCK).stdout


def test_a_board_that_needs_no_search_to_rule_out(donimoes):
    board = "0|3 3|3 1|0 2|0"
    assert "without a search" in donimoes("solve", "bee", "-", input=board).stdout
    assert "have no room" in donimoes("solve", "bee", "-", "--explain", input=board).stdout


@pytest.mark.parametrize(
    ("board", "message"),
    [("1|2\n\n3|1", "corners both show 1"), ("1|", "dangling-joint"), ("", "empty-diagram")],
)
def test_a_bad_board_gets_its_reason(donimoes, board, message):
    result = donimoes("solve", "drivers", "-", input=board)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_an_unknown_puzzle_is_wrong_usage(donimoes):
    result = donimoes("solve", "miror", "-", input=HOUSE)
    assert result.exit_code == 2
    assert "did you mean `mirror`?" in result.stderr


@pytest.mark.parametrize("folder", [".", "rules"])
def test_a_books_own_puzzles(donimoes, write, tmp_path, monkeypatch, folder):
    write(f"{folder}/own.py", PLUG_IN)
    write(f"{folder}/book.toml", '[puzzles]\nmine = "own:Mine"\nbad = "own:Broken"\nno = "own:No"')
    monkeypatch.chdir(tmp_path)
    assert "takes 4 moves" in donimoes("solve", "mine", "-", input=HOUSE).stdout
    for name, cause in ("bad", "KeyError: 'oops' (own.py, line 7)"), ("no", "cannot load"):
        result = donimoes("solve", name, "-", input=HOUSE)
        assert result.exit_code == 1
        assert cause in result.stderr


@pytest.mark.parametrize(("command", "status"), [("solve flat -", 1), ("generate flat", 2)])
def test_a_layout_plug_in_can_only_be_checked(donimoes, write, monkeypatch, command, status):
    write("flat.py", "class Flat:\n    start = verify = scatter = lambda *anything: None")
    monkeypatch.chdir(write("book.toml", '[puzzles]\nflat = "flat:Flat"').parent)
    result = donimoes(*command.split(), input="1|2")
    assert result.exit_code == status
    assert "can only be checked" in result.stderr
    assert "failed" not in result.stderr


def test_a_chapter_gets_one_error_and_the_command_that_takes_it(donimoes, write):
    result = donimoes("solve", "mirror", write("a.md", f"# Mirror\n\n```domino\n{HOUSE}\n```"))
    assert (result.exit_code, result.stderr.count("error[")) == (1, 1)
    assert "a.md:3: " in result.stderr and "donimoes fill" in result.stderr
