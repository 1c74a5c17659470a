"""The commands, as a script runs them: flags, exit status, codes and JSON keys."""

import json
import re
from pathlib import Path

import pytest
import yaml
from pypdf import PdfReader

FLAGS = {
    "new": "",
    "build": "-o --output --no-pdf --paper --booklet --style --strict --keep-going",
    "check": "--format --strict --solve --seconds",
    "serve": "--port",
    "export": "-o --output --images --keep-going",
    "render": "-o --output --scale --style",
    "solve": "--seconds --explain --format",
    "fill": "",
    "generate": "--set --moves --count --seed --seconds",
    "playtest khufu": "--games --seed --bots --format",
    "play khufu": "--seat --seed --bots",
    "dungeon": "--seed --count --tiles --smoosh -o --output",
    "odds": "--pool --format",
}
GAMES = {
    "khufu": {"players": 2, "bidding": "tricks", "target": 1},
    "tetromino-road": {},
    "draw": {
        "players": 3, "set": 6, "line": "star", "scoring": "fives", "no-draw": True,
        "target": 100, "style": "joyful",
    },
    "domin": {"players": 3, "size": 3, "hand": 2},
}  # fmt: skip
BOARD = "6|0\n\n  5|2\n"
PROBLEM = f"## Problem 1\n\n```domino\n{BOARD}```\n\n"
YARD = "# Yard {puzzle=unmatched}\n\n" + PROBLEM
DOMINOSA = "# Dominosa\n\n## Problem 1\n\n```domino\n1 1 0\n\n0 0 1\n```\n\n"


def solution(text):
    return f"```solution\n{text}\n```\n\n"


ERRORS = {
    "too-deep": "> " * 60 + "deep",
    "bad-front-matter": "---\ntitle: [open\n---\n",
    "missing-image": "![a](absent.png)",
    "bad-image": "![a](book.md)",
    "bad-problem": YARD.replace("6|0", "6 0") + solution("52L"),
    "unreadable-move": YARD + solution("60Q"),
    "illegal-move": YARD + solution("60U"),
    "goal-not-reached": YARD + solution("60R, 60R"),
    "wrong-claim": "```khufu\nbid-tiles: 41 53\nbid: 5\n```",
    "wrong-answer": DOMINOSA + solution("1 1 0\n- - -\n0 0 1"),
    "bad-example": "```odds\nflavour: mint\n```",
}
WARNINGS = {
    "missing-solution": YARD,
    "duplicate-solution": YARD + solution("60R") + solution("52L"),
    "duplicate-problem": YARD + solution("60R") + PROBLEM + solution("60R"),
    "unchecked-problem": PROBLEM,
    "diagram-in-text": "Look:\n    6|0 1\n        -\n    5|2 1",
    "dead-link": "[a](#absent)",
    "unsafe-link": "[a](javascript:go)",
    "remote-image": "![a](https://example.org/a.png)",
    "unsafe-html": "<script>go()</script>",
    "bad-attribute": "# Yard {puzle=unmatched}",
    "bad-footnote": "Word.[^absent]",
}
# These were warnings. CHANGELOG.md says why they now stop a run.
ALLOWABLE_ERRORS = {
    "orphan-solution": YARD + "## Solutions\n\n1. 60R\n2. 60R",
    "unknown-puzzle": "# Yard {puzzle=absent}",
    "unknown-block": "```dominoo\n6|0\n```",
    "unclosed-block": "```text\nadrift",
    "bad-table": "| a |\n| - |\n| b | c |",
}


def keys(text):
    return set(text.split())


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def check(donimoes):
    """The exit status, and the severity of each code."""

    def run(*arguments):
        result = donimoes("check", *arguments, "--format", "json")
        found = json.loads(result.stdout)["diagnostics"]
        return result.exit_code, {each["code"]: each["severity"] for each in found}

    return run


@pytest.mark.parametrize("command", FLAGS)
def test_the_flags(donimoes, command):
    result = donimoes(*command.split(), "-h")
    assert result.exit_code == 0
    assert keys(FLAGS[command]) | {"--help"} <= set(re.findall(r"--?[a-z-]+", result.stdout))
    assert donimoes(*command.split(), "--no-such-flag").exit_code == 2


@pytest.mark.parametrize("code", ERRORS)
def test_an_error(check, write, code):
    status, found = check(write("book.md", ERRORS[code]))
    assert (status, found.get(code)) == (1, "error")


@pytest.mark.parametrize("code", ALLOWABLE_ERRORS)
def test_what_was_a_warning_may_still_be_allowed(check, write, code):
    status, found = check(write("book/index.md", ALLOWABLE_ERRORS[code]))
    assert (status, found.get(code)) == (1, "error")
    write("book/book.toml", f'allow = ["{code}"]')
    assert check("book", "--strict") == (0, {})


@pytest.mark.parametrize("code", WARNINGS)
def test_a_warning_fails_only_a_strict_run_and_may_be_allowed(check, write, code):
    status, found = check(write("book/index.md", WARNINGS[code]))
    assert (status, found.get(code), check("book", "--strict")[0]) == (0, "warning", 1)
    write("book/book.toml", f'allow = ["{code}"]')
    assert code not in check("book")[1]


@pytest.mark.parametrize(
    ("code", "severity", "files"),
    [
        ("empty-book", "error", {"notes.txt": ""}),
        ("bad-encoding", "error", {"a.md": b"caf\xc3\xa9 caf\xe9 \x81"}),
        ("bad-setting", "error", {"a.md": "# A", "book.toml": "flavour = 1"}),
        ("bad-plugin", "error", {"a.md": YARD, "book.toml": '[puzzles]\nunmatched = "no:No"'}),
        ("unlisted-file", "warning", {"a.md": "A", "b.md": "B", "book.toml": 'chapters=["a.md"]'}),
        ("bad-contents", "warning", {"a.md": "# A", "a_contents.csv": "heading,description\nB,b"}),
        ("not-shortest", "warning", {"a.md": YARD + solution("60R, 60R, 60L")}),
        ("unsolvable", "error", {"a.md": YARD.replace(BOARD, "1|1\n\n  1|1\n")}),
        ("not-unique", "error", {"a.md": DOMINOSA.replace("1 1 0\n\n0 0 1", "0 0 1\n\n0 1 1")}),
    ],
)
def test_a_code_of_a_folder_or_a_search(check, write, code, severity, files):
    for name, text in files.items():
        write(f"rules/{name}", text)
    assert check("--solve", "--seconds", 60)[1].get(code) == severity


@pytest.mark.parametrize(
    ("code", "name", "text"),
    [
        ("error[bad-template]", "rules/_theme/main.html", "{% broken %}"),
        ("error[bad-font]", "rules/book.toml", 'fonts = ["absent.ttf"]'),
        ("error[bad-output]", "site/index.html/mine.txt", "in the way"),
        ("warning[missing-glyph]", "rules/index.md", "# A\n\n閘"),
    ],
)
def test_a_code_of_a_build(donimoes, write, code, name, text):
    write("rules/index.md", "# A")
    write(name, text)
    result = donimoes("build", "--strict")
    assert (result.exit_code, code in result.output) == (1, True)


def test_the_json_and_the_annotations_of_check(donimoes, write):
    write("a.md", YARD + solution("60U") + "```odds\nevent: double\n```")
    data = json.loads(donimoes("check", "a.md", "--format", "json").stdout)
    (fault,) = [each for each in data["diagnostics"] if each["severity"] != "note"]
    assert data["diagrams"] == 1
    assert (
        fault.items() >= {"code": "illegal-move", "file": "a.md", "line": 12, "column": 1}.items()
    )
    assert (type(fault["message"]), {type(hint) for hint in fault["hints"]}) == (str, {str})
    problem = {
        "puzzle": "unmatched", "name": "1", "file": "a.md", "line": 3, "status": "wrong",
        "moves": None, "failed_step": 1, "shortest": None, "unique": None,
    }  # fmt: skip
    example = {"kind": "odds", "file": "a.md", "line": 15, "status": "computed"}
    assert data["problems"][0].items() >= problem.items()
    assert data["examples"][0].items() >= example.items()
    assert "::error file=a.md,line=12," in donimoes("check", "a.md", "--format", "github").stdout
    assert "a.md:12:1: error[illegal-move]: " in donimoes("check", "a.md").stdout
    assert donimoes("check", "absent.md").exit_code == 2


def test_new_and_fill(donimoes, check, write):
    assert [donimoes("new", "rules").exit_code for _ in range(2)] == [0, 1]
    assert check("--strict")[0] == 0
    book = write("a.md", YARD)
    assert (donimoes("fill", book).exit_code, check(book, "--strict")[0]) == (0, 0)
    assert book.read_text().startswith(YARD.strip())
    assert donimoes("--version").exit_code == 0


def test_build_export_and_render(donimoes, write):
    write("rules/index.md", "# Yard\n\n```domino\n6|0\n```")
    assert donimoes("build", "--paper", "pocket", "--booklet", "--style", "joyful").exit_code == 0
    assert round(PdfReader("site/yard.pdf").pages[0].mediabox.width) == 612
    assert donimoes("build", "rules", "-o", "bare", "--no-pdf").exit_code == 0
    assert Path("bare/index.html").exists() and not list(Path("bare").glob("*.pdf"))
    assert donimoes("export", "-o", "plain").exit_code == 0
    assert list(Path("plain/images").glob("*.png"))
    assert donimoes("render", "-", "-o", "a.svg", "--scale", 2, input="6|0").exit_code == 0
    assert "<svg" in Path("a.svg").read_text()
    assert donimoes("render", "-", "-o", "b.svg", input="6|0|1").exit_code == 1


@pytest.mark.parametrize(
    ("puzzle", "board", "status", "expected"),
    [
        ("unmatched", BOARD, 0, {"status": "solved", "moves": 1}),
        ("unmatched", "1|1\n\n  1|1", 1, {"status": "unsolvable", "moves": None, "solution": None}),
        ("dominosa", "1 1 0\n\n0 0 1", 0, {"status": "solved", "moves": None, "unique": True}),
    ],
)
def test_the_json_of_solve(donimoes, puzzle, board, status, expected):
    result = donimoes("solve", puzzle, "-", "--explain", "--format", "json", input=board)
    data = json.loads(result.stdout)
    assert (result.exit_code, type(data["states"])) == (status, int)
    assert data.items() >= expected.items()
    if status == 0:
        assert {type(each) for each in (data["solution"], *data["explanation"])} == {str}


@pytest.mark.parametrize("game", GAMES)
def test_a_games_options_and_the_json_of_playtest(donimoes, game):
    flags = [f"--{key}" if on is True else f"--{key}={on}" for key, on in GAMES[game].items()]
    flags += ["--seed", 4, "--bots", "random"]
    data = json.loads(donimoes("playtest", game, *flags, "--games", 1, "--format", "json").stdout)
    assert (data["game"], data["seed"], data["games"], type(data["draws"])) == (game, 4, 1, int)
    assert data["options"].items() >= GAMES[game].items()
    assert data["seats"][0].keys() >= keys("seat bot wins rate interval mean_score")
    assert (data["seats"][0]["seat"], data["seats"][0]["bot"]) == (1, "random")
    assert data["moves"].keys() >= keys("mean fewest most")
    for table, columns in [
        ("tallies", "total per_game"),
        ("rates", "hits chances rate interval"),
        ("means", "total count mean"),
    ]:
        assert all(row.keys() >= keys(columns) for row in data[table].values())
    assert data["tallies"] and data["rates"]
    assert donimoes("play", game, *flags, "--seat", 2, input="moves\ntable\nquit\n").exit_code == 0


def test_the_json_of_odds(donimoes):
    data = json.loads(donimoes("odds", "total 3", "--pool", "double-4", "--format", "json").stdout)
    expected = {
        "event": "total 3", "pool": "double-4", "size": 15, "chance": "2/15", "percent": 13.33,
        "hits": ["03", "12"],
    }  # fmt: skip
    assert data.items() >= expected.items()
    assert donimoes("odds", "nonsense").exit_code == 2


@pytest.mark.parametrize(
    ("flags", "tiles"),
    [
        ("--seed 0", "55 24 03 16 11 35 05 02 56 46 12 15"),
        ("--seed 3 --smoosh", "06 55 36 05 24 13 00 12 46 02 15 66"),
        ("--seed 999999999 --count 5 -o map.svg", "05 02 35 01 24"),
    ],
)
def test_a_dungeons_seed_keeps_its_tiles(donimoes, flags, tiles):
    assert f" {tiles}\n" in donimoes("dungeon", *flags.split()).stdout


def test_the_pre_commit_hook():
    hooks = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    (hook,) = [each for each in hooks if each["id"] == "donimoes-check"]
    assert (hook["entry"], hook["args"], hook["pass_filenames"]) == ("donimoes check", ["."], False)
