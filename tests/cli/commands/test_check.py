import errno
import json
import os
import re
import subprocess
import sys
from urllib.parse import unquote

import pytest

from tests.book.samples import contents_of, write_book

BOOK = """\
<UNMATCHED>### Problem 1<A><SOLVES-A>### Problem 2<B>### Problem 3
```domino
0|0

  3|4
```

```odds
event: double
```
### Solutions
2. 56R, 56U
"""
GOOD = "## Problem 1 {puzzle=unmatched}<A><SOLVES-A>"
MARKUP = '%0A::error::"\\<b>{{1}}[red]\x1b[2J\x9b\x07\u202e\u2028'
posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX terminal and file names")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_report_says_where_what_and_what_to_try(donimoes, tmp_path):
    write_book(tmp_path, BOOK)
    result = donimoes("check", "book.md")
    assert (result.exit_code, result.stderr) == (1, "")
    lines = result.stdout.splitlines()
    assert lines[:3] == [
        "book.md:19:1: warning[missing-solution]: Unmatched Donimoes problem 3 has no solution",
        "   19 | ### Problem 3",
        "      | ^^^^^^^^^^^^^",
    ]
    assert lines[5].startswith("book.md:30:9: error[illegal-move]: 56U ")
    assert lines[6:] == [
        "   30 | 2. 56R, 56U",
        "      |         ^^^ move 2 of Unmatched Donimoes problem 2",
        "  hint: the legal moves here are 56L, 56R, 34L and 34R",
        "3 diagrams; 3 problems (1 verified, 1 wrong, 1 missing); 1 example (1 computed); "
        "1 error, 1 warning",
    ]


def test_the_json_report(donimoes, tmp_path):
    write_book(tmp_path, BOOK)
    report = json.loads(donimoes("check", "book.md", "--format", "json").stdout)
    assert list(report) == ["diagrams", "diagnostics", "problems", "examples"]
    assert report["diagrams"] == 3
    assert report["diagnostics"][0] == {
        "severity": "warning",
        "code": "missing-solution",
        "file": "book.md",
        "line": 19,
        "column": 1,
        "message": "Unmatched Donimoes problem 3 has no solution",
        "hints": [
            "`donimoes fill` writes one",
            "`{allow=missing-solution}` on the heading accepts it",
        ],
    }
    same = {"puzzle": "unmatched", "file": "book.md", "shortest": None, "unique": None}
    assert report["problems"] == [
        {"name": "1", "line": 3, "status": "verified", "moves": 1, "failed_step": None} | same,
        {"name": "2", "line": 13, "status": "wrong", "moves": None, "failed_step": 2} | same,
        {"name": "3", "line": 19, "status": "missing", "moves": None, "failed_step": None} | same,
    ]
    assert report["examples"] == [
        {"kind": "odds", "file": "book.md", "line": 26, "status": "computed"}
    ]


def test_a_fault_of_a_whole_file_has_no_line(donimoes):
    (fault,) = json.loads(donimoes("check", ".", "--format", "json").stdout)["diagnostics"]
    assert (fault["code"], fault["line"], fault["column"]) == ("empty-book", None, None)
    assert donimoes("check", ".", "--format", "github").stdout.startswith(
        "::error file=.,title=empty-book::"
    )


def test_the_github_report(donimoes, tmp_path):
    write_book(tmp_path, BOOK)
    warning, error, _ = donimoes("check", "book.md", "--format", "github").stdout.splitlines()
    assert warning.startswith("::warning file=book.md,line=19,col=1,title=missing-solution::")
    assert error.startswith("::error file=book.md,line=30,col=9,title=illegal-move::56U ")
    assert "(move 2 of Unmatched Donimoes problem 2)%0Ahint: the legal moves" in error


@pytest.mark.parametrize(
    ("text", "arguments", "status"),
    [
        (GOOD, ["book.md", "--strict"], 0),
        (GOOD + "[a](#b)", ["book.md"], 0),
        (GOOD + "[a](#b)", ["book.md", "--strict"], 1),
        (GOOD + "[a](#b)", ["book.md", "--strict", "--format", "json"], 1),
        (BOOK, [".", "--format", "github"], 1),
        (GOOD, [], 2),
        (GOOD, ["absent.md"], 2),
        (GOOD, ["book.md", "--format", "xml"], 2),
        (GOOD, ["book.md", "--solve", "--seconds", "nan"], 2),
    ],
)
def test_exit_status_and_nothing_written(donimoes, tmp_path, text, arguments, status):
    write_book(tmp_path, text)
    before = contents_of(tmp_path)
    assert donimoes("check", *arguments).exit_code == status
    assert contents_of(tmp_path) == before


@pytest.mark.parametrize(
    ("error", "said"), [(MemoryError, "not enough memory"), (OSError(errno.ENOSPC, ""), "no space")]
)
def test_running_out_of_room_is_no_traceback(donimoes, monkeypatch, error, said):
    def exhaust(path):
        raise error

    monkeypatch.setattr("donimoes_docs.check.checking.read_book", exhaust)
    result = donimoes("check", ".")
    assert (result.exit_code, said in result.stderr) == (1, True)


@posix
def test_an_authors_text_stays_text(donimoes, tmp_path):
    name = f"::a,b\n{MARKUP}.md"
    text = (
        f"# T{MARKUP}T {{puzzle=unmatched}}\n## Problem 1{MARKUP}1<A>```solution\n{MARKUP}\n```\n"
        f"![{MARKUP}]](a%0A%1B.png)\n```domino\n1|\x1b\n---\n(0,0){MARKUP}\n```"
    )
    write_book(tmp_path, {name: text})
    shown = {f: donimoes("check", ".", "--format", f).stdout for f in ("text", "json", "github")}
    for output in shown.values():
        assert not re.search("[\0-\t\v-\x1f\x7f-\x9f\u202e\u2028]", output)
    faults = json.loads(shown["json"])["diagnostics"]
    assert {fault["file"] for fault in faults} == {name}
    assert {"unreadable-move", "missing-image"} <= {fault["code"] for fault in faults}
    assert not re.search(r"(?m)^\s*::", shown["text"])
    *commands, _ = shown["github"].splitlines()
    for command, fault in zip(commands, faults, strict=True):
        match = re.match(r"::\w+ file=([^,:]+),line=\d+,col=\d+,title=([a-z-]+)::", command)
        assert (unquote(match[1])[:18], match[2]) == (name[:18], fault["code"])


@posix
@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_colour_is_for_a_terminal_without_no_color(tmp_path, no_color, is_coloured):
    write_book(tmp_path, BOOK)
    reader, terminal = os.openpty()
    command = [sys.executable, "-m", "donimoes_docs", "check", "book.md"]
    subprocess.run(command, stdout=terminal, env=os.environ | {"NO_COLOR": no_color}, timeout=60)
    shown = os.read(reader, 10_000)
    os.close(reader)
    os.close(terminal)
    assert (b"illegal-move" in shown, b"\x1b[" in shown) == (True, is_coloured)
