"""Every diagnostic code is produced by some book, and explained in the manual."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from donimoes_docs import build_book
from donimoes_docs.book.settings.book_toml import Settings
from donimoes_docs.diagnostics import ALLOWABLE_ERRORS, ERRORS, NOTES, WARNINGS
from tests.book.samples import checked, codes, picture, write_book

DOCS = Path(__file__).parents[2] / "docs"
ONE = "## Problem 1 {puzzle=unmatched}<A>"
GRID = "## Problem 1 {puzzle=dominosa}"

DIAGRAMS = {
    "empty-diagram": "x",
    "unknown-character": "1|@",
    "undeclared-letter": "1|O",
    "dangling-joint": "1|",
    "wrong-joint": "1-2",
    "shared-half": "1|2|3",
    "overlapping-cells": "10|2",
    "mixed-solid": "#|3",
    "bad-separator": "1|2\n--\ndice:(0,0)1",
    "unused-letter": "1|2\n---\nK3",
    "duplicate-extra": "1|K\n---\nK3K4",
    "bad-extra": "1|2\n---\ndice:(0,0)",
    "off-board": "1|2\n---\ndice:(0,1)3",
    "bad-number": "1|T\n---\npips:T19",
    "bad-queue": "===\n1|2",
    "bad-option": "1|2\n---\nshow:peek",
}
CHECKED = {code: f"```domino\n{text}\n```" for code, text in DIAGRAMS.items()} | {
    "backward-label": '```domino\n1|2\n---\nlabel:(0,0)"קצה"\n```',
    "renamed-file": {"a.md": "[a](a.php)", "a.php": ""},
    "unused-translation": {"a.md": "", "book.toml": 'language = "de"', "_locale/de.po.txt": ""},
    "bad-tile": "```tiles\n6|2 4|o\n```",
    "unreadable-file": {"a.md": "", "book.toml/a": ""},
    "bad-encoding": {"a.md": b"\x81\x81"},
    "too-large": "    " + "1|2 " * 101,
    "unknown-hook": {
        "a.md": "## Problem 1 {puzzle=mine allow=missing-solution}<A>",
        "book.toml": '[puzzles]\nmine = "mine:Mine"',
        "mine.py": "class Mine:\n    start = verify = scater = lambda *_: None",
    },
    "too-deep": ">" * 51,
    "empty-book": {"a.txt": ""},
    "bad-setting": {"a.md": "", "book.toml": "a = 1"},
    "bad-front-matter": "---\ntitle: A: B\n---",
    "bad-plugin": {"a.md": "## Problem 1 {puzzle=p}<A>", "book.toml": 'puzzles.p = "absent:P"'},
    "missing-image": "![a](a.png)",
    "private-file": {"a.md": "[a](.env)", ".env": ""},
    "bad-image": "![a](book.md)",
    "bad-problem": "## Problem 1 {puzzle=unmatched}",
    "unreadable-move": ONE + "```solution\nright\n```",
    "illegal-move": ONE + "<SOLVES-B>",
    "goal-not-reached": ONE + "```solution\n12R, 12L\n```",
    "wrong-claim": "## A {puzzle=unmatched}\n```move\nplay: 12R\nlegal: no\n\n1|2\n\n  3|4\n```",
    "not-unique": GRID + "\n```domino\n0 0 0\n\n1 1 1\n```\n```solution\n0|0 0\n    -\n1|1 1\n```",
    "wrong-answer": GRID + "<GRID>```solution\n0|0 1\n    -\n1|1 1\n```",
    "bad-house-rule": "# A {game=draw hand-sise=5}",
    "bad-example": "```odds\ncolour: red\n```",
    "missing-solution": ONE,
    "orphan-solution": "## Solutions\n1. 12R",
    "duplicate-solution": ONE + "<SOLVES-A><SOLVES-A>",
    "duplicate-problem": ONE + "<SOLVES-A>## Problem 1 {puzzle=unmatched}<B><SOLVES-B>",
    "repeated-problem": ONE + "<SOLVES-A>## Problem 2 {puzzle=unmatched}<A><SOLVES-A>",
    "unchecked-problem": "## Problem 1<A>",
    "diagram-in-text": "Look:\n    1|2",
    "unknown-block": "```dominos\n1|2\n```",
    "unclosed-block": "```text",
    "dead-link": "[a](#b)",
    "unsafe-link": "[a](javascript:b)",
    "remote-image": "![a](https://example.com/a.png)",
    "unsafe-html": "<div>",
    "bad-attribute": "# A {colour=red}",
    "bad-footnote": "a[^b]",
    "bad-table": "a | b\n-|-\n1|2|3",
    "bad-contents": {"a.md": "", "a_contents.csv": "B,C"},
    "unlisted-file": {"a.md": "", "b.md": "", "book.toml": 'chapters = ["a.md"]'},
    "unknown-puzzle": "# A {puzzle=taxi}",
    "duplicate-key": "---\ntitle: A\ntitle: B\n---",
    "unsupported-markup": "$$x$$",
    "missing-alt": {"a.md": "![](a.png)", "a.png": picture()},
}
BUILT = {
    "bad-output": {"a.md": "", "../site/index.html/a": ""},
    "bad-template": {"a.md": "", "_theme/page.html": "{% if %}"},
    "bad-translation": {"a.md": "", "_locale/en.po": "msgid Next"},
    "unknown-language": {"a.md": "", "book.toml": 'language = "pt"'},
    "bad-font": {"a.md": "", "book.toml": 'fonts = ["a.md"]'},
    "missing-glyph": {"a.md": "骨", "book.toml": 'allow = ["not-accessible"]'},
    "not-accessible": {"a.md": "# A\n\n##\n\nText."},
    "unprintable-image": {
        "a.md": "![a](a.svg)",
        "a.svg": '<svg xmlns="http://www.w3.org/2000/svg"><g fill="var(--c)"/></svg>',
    },
}
# These need search, so test_solving.py produces them.
SEARCHED = {"unsolvable", "not-shortest", "unsettled"}
# These need a printer, so tests/publish/press produces them.
PRINTED = {"unfit-for-printer", "coarse-image", "small-type", "lost-colour", "narrow-margin"}
# This needs a disk that ignores letter case, so test_losses.py produces it.
ON_WINDOWS = {"wrong-case"}
# This needs an install with no runtime, so test_runtime.py produces it.
NO_RUNTIME = {"no-play"}


@pytest.mark.parametrize("code", CHECKED)
def test_a_check_gives_the_code_and_no_other(tmp_path, code):
    assert codes(checked(tmp_path, CHECKED[code])) == code


@pytest.mark.parametrize("code", BUILT)
def test_a_build_gives_the_code_and_no_other(tmp_path, code):
    book = write_book(tmp_path / "book", BUILT[code])
    assert codes(build_book(book, tmp_path / "site", strict=True)) == code


def test_no_code_is_left_out():
    assert sorted([*CHECKED, *BUILT, *SEARCHED, *PRINTED, *ON_WINDOWS, *NO_RUNTIME]) == sorted(
        [*ERRORS, *ALLOWABLE_ERRORS, *WARNINGS, *NOTES]
    )


def test_the_manual_explains_each_code_under_its_severity():
    manual = (DOCS / "diagnostics.md").read_text("utf-8")
    parts = re.split("\n## (?:Errors|Errors that you can accept|Warnings|Notes)\n", manual)[1:]
    for text, expected in zip(parts, (ERRORS, ALLOWABLE_ERRORS, WARNINGS, NOTES), strict=True):
        assert sorted(re.findall(r"(?m)^\| `([a-z-]+)` \| .+ \| .+ \|$", text)) == sorted(expected)


def test_the_manual_explains_each_setting():
    text = (DOCS / "reference" / "book-toml.md").read_text("utf-8")
    keys = re.findall(r"(?m)^\| `\[?(\w+)\]?` \|", text.partition("\n## ")[0])
    assert sorted(keys) == sorted(each.name for each in fields(Settings) if each.name != "folder")
