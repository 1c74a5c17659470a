"""Faults, their mends, and the places of diagrams and of new blocks."""

import pytest

from donimoes_docs.plugins.registry import Catalogue
from donimoes_docs.publish.resources import templates_folder

PROBLEM = "# S {puzzle=unmatched}\n\n## Problem 1\n\n```domino\n2|0\n\n  1 3|4\n  -\n  6\n```\n\n"
DRAW = "# D\n\n```draw\nline: star\nscoring: fives\nplay: 32, 22, 24\npoints: 5 0 0\n```\n"
RECORD = "# R\n\n```record\ngame: draw\nhands: 55 64 / 50 43\n\n1: 55\n2: 50 on 55\n```\n"
EXAMPLES = {p.stem: p.read_text("utf-8") for p in templates_folder().glob("studio/examples/*")}


@pytest.mark.parametrize(
    ("right", "typed", "typo"),
    [
        (PROBLEM + "```solution\n20R, 20R, 16U\n```\n", "16U", "16L"),
        (PROBLEM + "```solution\n20R, 20R, 16U\n```\n", "20R, 16U", "2OR, 16U"),
        (PROBLEM + "```solution\n20R, 20R, 16U (3 moves)\n```\n", "(3", "(4"),
        (PROBLEM + "```solution\n20R, 20R, 16U\n```\n", "unmatched", "unmached"),
        (DRAW, "5 0 0", "5 0 5"),
        (DRAW, "points", "pionts"),
        (DRAW, "fives", "fivse"),
        (RECORD, "50 on 55", "43 on 55"),
        ("# O\n\n" + EXAMPLES["odds"], "9/55", "8/55"),
        ("# O\n\n" + EXAMPLES["khufu"], "winner: 3", "winner: 2"),
        ("# T\n\n```domino\n1|0\n```\n", "domino", "domnio"),
        ("# T\n\n```domino\n1|0\n```\n", "1|0", "1|O"),
        ("# T\n\n> ```domino source\n> 1|0\n> ```\n", "source", "sorce"),
        ("# Title\n\n🁣 Cafe\u0301 and cafe\u0301: [up](#title)\n", "#title", "#titel"),
    ],
)
def test_one_press_mends_a_fault(show, applied, right, typed, typo):
    wrong = right.replace(typed, typo, 1)
    assert show(right)["faults"] == []

    mends = [mend for fault in show(wrong)["faults"] for mend in fault["mends"]]

    assert right in [applied(wrong, mend) for mend in mends]


def test_a_fault_is_placed_as_the_editor_counts(show, applied):
    text = "# T\n\n🁣 e\u0301 [a](#nowhere) b\n"
    (fault,) = show(text)["faults"]
    assert applied(text, fault | {"insert": "X"}) == "# T\n\n🁣 e\u0301 X b\n"


@pytest.mark.parametrize(
    ("fence", "margin", "diagram"),
    [
        ("```domino\n1|2\n\n3|4\n```", "", "1|2\n\n3|4"),
        ("```domino\n```", "", ""),
        ("```domino\n\n```", "", ""),
        ("~~~domino\n1|x\n~~~", "", "1|x"),
        ("> ```domino\n> 1|2\n>\n> 3|4\n> ```", "> ", "1|2\n\n3|4"),
        ("1. ```domino\n   1|2\n   ```", "   ", "1|2"),
        ("## Dominosa\n\n### Problem 1\n\n    0 0 1\n\n    1 1 0\n\n```solution\n```", "", ""),
    ],
)
def test_a_diagram_is_rewritten_inside_its_fence(show, applied, fence, margin, diagram):
    text = f"# T 🁣\n\n{fence}\n\nAfter.\n"
    (found,) = (each for each in show(text)["fences"] if "lacks" not in each)
    assert (found["margin"], found["text"]) == (margin, diagram)

    after = applied(text, found | {"insert": f"\n{margin}6|6"})

    assert [each["text"] for each in show(after)["fences"] if "lacks" not in each] == ["6|6"]
    assert after.endswith(fence.rpartition("\n")[2] + "\n\nAfter.\n")


@pytest.mark.parametrize(
    ("indented", "fenced"),
    [
        ("      1|2\n\n    3|4", "```domino\n6\n```"),
        ("\t1|2", "```domino\n6\n```"),
        (">     1|2", "> ```domino\n> 6\n> ```"),
        ("1. Item\n\n       1|2", "1. Item\n\n   ```domino\n   6\n   ```"),
    ],
)
def test_an_indented_diagram_is_rewritten_in_a_fence(show, applied, indented, fenced):
    text = f"{indented}\n\nAfter.\n"
    (found,) = show(text)["fences"]
    opening, closing = found["lacks"]

    after = applied(text, found | {"insert": f"{opening}\n{found['margin']}6{closing}"})

    assert after == f"{fenced}\n\nAfter.\n"


def test_a_diagram_in_html_is_not_rewritten(show):
    assert show("<pre>    1|2</pre>\n\n<pre>\n    3|4\n</pre>\n")["fences"] == []


def test_moves_and_code_are_no_diagrams(show):
    text = PROBLEM + "```solution\n20R, 20R, 16U\n```\n\n````text\n```domino\n1|2\n```\n````\n"
    assert [each["text"][:3] for each in show(text)["fences"]] == ["2|0"]


@pytest.mark.parametrize(
    ("text", "line", "after"),
    [
        ("", 1, "X\n"),
        ("# T", 1, "# T\n\nX\n"),
        ("# T\n\nOne\ntwo\n\nEnd\n", 3, "# T\n\nOne\ntwo\n\nX\n\nEnd\n"),
        ("```text\na\n\nb\n```\nEnd\n", 3, "```text\na\n\nb\n```\n\nX\n\nEnd\n"),
        ("---\ntitle: T\n---\n\nEnd\n", 1, "---\ntitle: T\n---\n\nX\n\nEnd\n"),
    ],
)
def test_a_new_block_never_splits_another(ask, applied, text, line, after):
    assert applied(text, ask("place", text=text, line=line, block="X\n")) == after


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_of_the_menu_works_in_the_starter(show, ask, applied, name):
    starter = (templates_folder() / "starter/puzzle.md").read_text("utf-8")
    text = applied(starter, ask("place", text=starter, line=1, block=EXAMPLES[name]))
    assert show(text)["faults"] == []


def test_the_menu_has_every_kind_of_block():
    kinds = {line[3:] for text in EXAMPLES.values() for line in text.split() if line[:3] == "```"}
    assert kinds >= {"domino", "solution", "tiles", *Catalogue.of().examples}
