"""Nothing goes unchecked in silence: each book gives these verdicts and these diagnostics."""

import pytest

from tests.book.samples import checked, codes, statuses

ONE = "<UNMATCHED>### Problem 1<A>"
TWO = ONE + "### Problem 2<B>"
BOTH = "1:verified 2:verified"
BACK = "# Solutions\n## Unmatched Donimoes Solutions\n"
LIST = "\n1. 12R\n2. 56R\n"


@pytest.mark.parametrize(
    "text",
    [
        ONE + "<SOLVES-A>### Problem 2<B><SOLVES-B>",
        ONE + "#### Answer<SOLVES-A>### Problem 2\n#### Board<B>#### Answer<SOLVES-B>",
        ONE + "#### Hint<B><SOLVES-A>### Problem 2<SOLVES-B><B>",
        ONE + "### Problem 2<B><SOLVES-B>" + BACK + "1. 12R",
        ONE + "> ```solution\n> 12R\n> ```\n### Problem 2<B>- ```solution\n  56R\n  ```",
        ONE + "#### Problem 1 Solution<SOLVES-A>### Problem 2<B>### Problem 2: solution<SOLVES-B>",
        ONE + "### Solution<SOLVES-A>### Problem 2<B>> ### Tip\n<SOLVES-B>",
        TWO + BACK + LIST,
        TWO + BACK + "2. 56R\n1. 12R",
        TWO + BACK + "1) 12R\n\nThe next is harder.\n\n2) 56R",
        TWO + BACK + "01. 12R\n02. 56R",
        TWO + BACK + "1. **12R**<!-- 34L -->\n2. `56R`[^n]\n\n[^n]: Or its mirror.",
        TWO + "### Solutions" + LIST,
        TWO + "### Problem Solutions" + LIST,
        TWO + "# Solutions" + LIST,
        TWO + "# Solutions\n## Unmatched Donimoes" + LIST,
        TWO + "# Solutions\n## Unmatched Donimoes<A>" + LIST,
        TWO + "# Hints and Solutions\n## The Unmatched Donimoes" + LIST,
        TWO + "## Solutions to the Unmatched Donimoes Problems" + LIST,
        TWO + "## SOLUTIONS: unmatched donimoes" + LIST,
        TWO + BACK + "### Easy\n1. 12R\n### Hard\n2. 56R",
        TWO + BACK + "### Solution 1<SOLVES-A>### Solution to Problem 2<SOLVES-B>",
        TWO + BACK + "### Problem 1<SOLVES-A>### Problem 2<SOLVES-B>",
        TWO + BACK + LIST + "## Contributing\n1. Write a problem.\n2. Send it in.",
        TWO + "### Finding Solutions\n1. Look for a corner, as 12R does.\n" + BACK + LIST,
        "# Puzzles and Solutions\n1. Read.\n2. Play.\n" + TWO + "### Solutions" + LIST,
        "## Taxi {puzzle=unmatched}\n### Problem 1<A>### Problem 2<B>## Taxi Solutions" + LIST,
        "---\npuzzle: unmatched\n---\n## Problem 1<A><SOLVES-A>## Problem 2<B><SOLVES-B>",
        "---\ntitle: Unmatched Donimoes\n---\n## Problem 1<A>## Problem 2<B>## Solutions" + LIST,
        {"a.md": TWO, "z.md": BACK + LIST},
        {"a.md": BACK + LIST, "z.md": TWO},
        {"a.md": TWO, "solutions.md": LIST},
        {"a.md": ONE, "b.md": "<UNMATCHED>### Problem 2<B>", "c.md": BACK + LIST},
        {
            "problem-1.md": "## Problem 1 {puzzle=unmatched}<A><SOLVES-A>## Notes",
            "problem-2.md": "---\npuzzle: unmatched\n---\n<B><SOLVES-B>",
        },
    ],
)
def test_every_layout_pairs(tmp_path, text):
    report = checked(tmp_path, text)
    assert (statuses(report), codes(report)) == (BOTH, "")


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("Problem 1", "1"),
        ("PROBLEM\u00a0 1.", "1"),
        ("Problem1", "1"),
        ("Problem #1", "1"),
        ("Problem No. 1", "1"),
        ("Problem: 1", "1"),
        ("Problem 1: The Bridge", "1"),
        ("Problem 1—The Bridge", "1"),
        ("Problem 1 (hard)", "1"),
        ("**Problem** 1 {#first}", "1"),
        ("Problem 1\\*", "1*"),
        ("Problem 01", "01"),
        ("Problem １", "１"),
    ],
)
def test_a_problem_is_named_however_its_heading_is_typed(tmp_path, heading, name):
    report = checked(tmp_path, f"<UNMATCHED>### {heading}<A>{BACK}1. 12R")
    assert (statuses(report), codes(report)) == (f"{name}:verified", "")


@pytest.mark.parametrize(
    ("text", "verdicts", "faults"),
    [
        (ONE, "1:missing", "missing-solution"),
        (ONE + "<SOLVES-B>", "1:wrong", "illegal-move"),
        (ONE + "```solution\n```", "1:wrong", "goal-not-reached"),
        ("<UNMATCHED>### Problem 1<SOLVES-A>", "1:wrong", "bad-problem"),
        (
            "<UNMATCHED>### Problem 1\n### Problem 2<B><SOLVES-B>",
            "1:wrong 2:verified",
            "bad-problem",
        ),
        ("## Problem 1<A><SOLVES-A>", "1:unchecked", "unchecked-problem"),
        ("## Unmached Donimoes\n### Problem 1<A>", "1:unchecked", "unchecked-problem"),
        ("## X {puzzle=taxi}\n### Problem 1<A>", "1:unchecked", "unknown-puzzle unchecked-problem"),
        (
            ONE + "<SOLVES-A>## Next\n### Problem 1<A>",
            "1:verified 1:unchecked",
            "unchecked-problem",
        ),
        ("<UNMATCHED>### The Bridge<A><SOLVES-A>", "The Bridge:verified", ""),
        ("<UNMATCHED>### Problem 1.2<A><SOLVES-A>", "1.2:verified", ""),
        ("<UNMATCHED>### Problem Solving\nThink.\n### Problems<A>### Rule 1<A>", "", ""),
        (ONE + "#### Variation<B><SOLVES-B>", "1:missing Variation:verified", "missing-solution"),
        ("## Problem 1 {puzzle=unmatched}<A><SOLVES-A>## Notes", "1:verified", ""),
        (
            "---\ntitle: Problem 1\npuzzle: unmatched\n---\n# Problem 1<A><SOLVES-A>",
            "1:verified",
            "",
        ),
        # Slips in a heading
        ("<UNMATCHED>### Problme 1<A>", "", "unchecked-problem"),
        ("<UNMATCHED>### Probem 1<A>" + BACK + "1. 56R", "1:wrong", "illegal-move"),
        (ONE + "<SOLVES-A>###Problem 2<B>", "1:verified", "unchecked-problem"),
        (ONE + "<SOLVES-A>**Problem 2**<B>", "1:verified", "unchecked-problem"),
        (ONE + "<SOLVES-A>### X {puzzle: bee}", "1:verified", "bad-attribute"),
        (ONE + "<SOLVES-A>### X {puzzle=bee", "1:verified", "bad-attribute"),
        (ONE + "<SOLVES-A>### Using `{puzzle=bee}`", "1:verified", ""),
        (ONE + "## Unmatched Solutions\n1. 12R", "1:missing", "missing-solution orphan-solution"),
        (ONE + "## Soltuions\n1. 56R", "1:wrong", "illegal-move"),
        (ONE + "## Answers\n1. 56R", "1:wrong", "illegal-move"),
        ("# Solutions\n## Taxi\n1. 3dR, 4dL", "", "orphan-solution"),
        ("## Solutions\n1. 3dR, 4dL", "", "orphan-solution"),
        ("## Taxi Solutions\n1. R, U, 3", "", "orphan-solution"),
        ("## Solutions\n1. Shuffle again.\n2. Buy 2 more tiles.", "", ""),
        (ONE + "<SOLVES-A>## About the Solutions\n1. Each is the shortest.", "1:verified", ""),
        (ONE + "## Solutions\n1. Slide it right.", "1:wrong", "unreadable-move"),
        ("<UNMATCHED>### Example Solution\n1. 12R\n2. 34L", "", ""),
        ("# Questions and Answers\n1. Can two play?", "", ""),
        (
            "<UNMATCHED>### Prob lem 1<A>### #Problem 2<B>",
            "",
            "unchecked-problem unchecked-problem",
        ),
        ("<UNMATCHED>### On Problem 1<A>", "", ""),
        # Slips in a fence
        ("```mo ve\nplay: 12L\n```", "", "unknown-block"),
        (ONE + "```solutoin\n12R\n```", "1:verified", "unknown-block"),
        (ONE + "<SOLVES-A>``move\nplay: 12L\n``", "1:verified", "unknown-block"),
        (ONE + "<SOLVES-A>'''odds\nevent: double\n'''", "1:verified", "unknown-block"),
        (ONE + "<SOLVES-A>```text\n### Problem 2<B>", "1:verified", "unclosed-block"),
        (ONE + "<SOLVES-A><!--\n### Problem 2<B>", "1:verified", "unclosed-block"),
        (ONE + "<SOLVES-A><!--\n### Problem 2<B>-->", "1:verified", ""),
        (ONE + "<details><SOLVES-B></details>", "1:wrong", "illegal-move"),
        # Slips in a list
        (TWO + BACK + "1. 56R\n2. 12R", "1:wrong 2:wrong", "illegal-move illegal-move"),
        (TWO + BACK + "1. 12R\n3. 56R", "1:verified 2:missing", "missing-solution orphan-solution"),
        (
            TWO + BACK + "1. 12R\n1. 56R",
            "1:wrong 2:missing",
            "missing-solution duplicate-solution illegal-move",
        ),
        (ONE + BACK + "1. 12R\n1b. 56R", "1:wrong", "unreadable-move"),
        (ONE + BACK + "1. 12R\n\n   Then 12R.", "1:wrong", "unreadable-move"),
        (ONE + BACK + "1. <del>12R</del>", "1:wrong", "unreadable-move"),
        (ONE + BACK + "- 56R", "1:wrong", "illegal-move"),
        (ONE + BACK + "> 1. 56R", "1:wrong", "illegal-move"),
        (ONE + BACK + "1. 12R\n\n1b. 56R, 56L.", "1:verified", "orphan-solution"),
        (BACK + "Here they are:\n2. 56R", "", "orphan-solution"),
        ("## Taxi Solution 4\n3dR, 4dL", "", "orphan-solution"),
        (ONE + BACK + "12R means right, as in\n12R, 34R.\n\n1. 12R", "1:verified", ""),
        (ONE + "<SOLVES-A><SOLVES-B>", "1:wrong", "duplicate-solution illegal-move"),
        (ONE + "<SOLVES-B>" + BACK + "1. 12R", "1:wrong", "illegal-move duplicate-solution"),
        (
            ONE + "## Capturing Donimoes Solutions\n1. 12R",
            "1:missing",
            "missing-solution orphan-solution",
        ),
        (
            ONE + "<SOLVES-A>### Problem 1<B><SOLVES-B>",
            "1:verified 1:verified",
            "duplicate-problem",
        ),
        # Two sets of problems with the same numbers
        (
            "<UNMATCHED>### Easy\n#### Problem 1<A>#### Solutions\n1. 12R\n"
            "### Hard\n#### Problem 1<B>#### Solutions\n1. 56R",
            "1:verified 1:verified",
            "",
        ),
        (
            "<UNMATCHED>### Easy\n#### Problem 1<A>### Hard\n#### Problem 1<B>"
            "# Solutions\n## Hard\n1. 56R\n## Easy Solutions\n1. 12R",
            "1:verified 1:verified",
            "",
        ),
        (
            "<UNMATCHED>### Easy\n#### Problem 1<A>### Hard\n#### Problem 1<B>" + BACK + "1. 12R",
            "1:missing 1:missing",
            "missing-solution missing-solution orphan-solution",
        ),
        (
            {
                "a.md": ONE,
                "b.md": "<UNMATCHED>### Problem 1<B>" + BACK + "1. 56R",
                "c.md": BACK + "1. 12R",
            },
            "1:verified 1:verified",
            "",
        ),
        # Answers that are diagrams
        ("## Dominosa\n### Problem 1<GRID><SOLVES-GRID>", "1:verified", ""),
        ("## Dominosa\n### Problem A<GRID>## Dominosa Solution A<TILED>", "A:verified", ""),
        ("## Dominosa\n### Problem 1<GRID>### Solution 1<TILED>", "1:verified", ""),
        ("## Dominosa\n### Problem 1<GRID>### Solution 1<GRID>", "1:wrong", "wrong-answer"),
        ("## Dominosa\n### Problem 1<GRID>### Solutions\n1. 12R", "1:wrong", "wrong-answer"),
        ("## Dominosa Solution 2<TILED>", "", "orphan-solution"),
        (ONE + "### Solution 1<A>", "1:wrong", "wrong-answer"),
        (
            "## Square of Six<RING># Solutions\n## Square of Six<RING>",
            "Square of Six:wrong",
            "wrong-answer",
        ),
        (
            "# Puzzles with Solutions\n## Square of Six<RING>",
            "Square of Six:missing",
            "missing-solution",
        ),
        (
            "---\ntitle: Square of Six\n---\n# Square of Six<RING>",
            "Square of Six:missing",
            "missing-solution",
        ),
    ],
)
def test_each_slip_is_reported(tmp_path, text, verdicts, faults):
    report = checked(tmp_path, text)
    assert (statuses(report), codes(report)) == (verdicts, faults)


def test_hints_name_the_likely_mix_up(tmp_path):
    swapped = checked(tmp_path, TWO + BACK + "1. 56R\n2. 12R").diagnostics[0]
    assert swapped.hints[0] == "it solves Unmatched Donimoes problem 2 (line 9) instead"
    misnamed = checked(tmp_path, ONE + "## Unmatched Solutions\n1. 12R").diagnostics[1]
    assert misnamed.hints[0].endswith("did you mean `Unmatched Donimoes Solutions`?")


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("<UNMATCHED>### Problem 1 {allow=missing-solution}<A>", ""),
        (
            "<UNMATCHED>### Problem 1 {allow=missing-solution}<A>### Problem 2<B>",
            "missing-solution",
        ),
        ("<UNMATCHED>### Set {allow=dead-link,missing-solution}\n[a](b)\n#### Problem 1<A>", ""),
        ("### A {allow=dead-link}\n#### B\n[a](b)\n## C\n[a](b)", "dead-link"),
        ("---\nallow: [missing-solution]\n---\n" + ONE, ""),
        ({"a.md": ONE, "book.toml": 'allow = ["missing-solution"]'}, ""),
        ({"a.md": "# A {allow=dead-link}\n", "b.md": "[a](b#c)"}, "dead-link"),
        (
            "<UNMATCHED>### Problem 1 {allow=illegal-move}<A><SOLVES-B>",
            "bad-attribute illegal-move",
        ),
    ],
)
def test_a_warning_is_allowed_only_where_the_author_says(tmp_path, text, faults):
    assert codes(checked(tmp_path, text)) == faults
