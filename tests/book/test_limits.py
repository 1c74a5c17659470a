import pytest

from tests.book.samples import checked, codes, statuses
from tests.slow_cases import slow_among

ONE = "## Problem 1 {puzzle=unmatched}<A>"
LEVELS = "too-deep", "50 levels"
PAST = {
    "bytes": (lambda: "a" * 20_000_001, "too-large", "20 MB"),
    "lines": (lambda: "\n" * 1_000_001, "too-large", "1,000,000 lines"),
    "width": (lambda: "    " + "1|2 " * 100 + "3", "too-large", "200 × 200"),
    "height": (lambda: "```domino\n" + "1\n\n" * 201 + "```", "too-large", "200 × 200"),
    "steps": (lambda: ONE + "## Solutions\n1. " + "34L, " * 100_001, "too-large", "100,000 steps"),
    "quotes": (lambda: ">" * 51 + " a", *LEVELS),
    "lists": (lambda: "".join("  " * n + "- a\n" for n in range(51)), *LEVELS),
    "both": (lambda: "> 1. " * 500 + "a", *LEVELS),
    "notes": (lambda: "[^a]: " * 51 + "a", *LEVELS),
    "styles": (lambda: "*a " * 51 + "b* " * 51 + "\n" + ONE + "<SOLVES-A>", *LEVELS),
    "dashes": (lambda: "- " * 200_000 + "a", *LEVELS),
    "marks": (lambda: "*a " * 100_001, "too-large", "limit is 100,000"),
    "tags": (lambda: "<b>" * 51, *LEVELS),
    "yaml": (lambda: "---\na: " + "[" * 600 + "\n---", *LEVELS),
    "toml": (lambda: {"a.md": "", "book.toml": "a = " + "[" * 5000}, *LEVELS),
    "toml key": (lambda: {"a.md": "", "book.toml": "a." * 51 + "a = 1"}, *LEVELS),
    "toml size": (lambda: {"a.md": "", "book.toml": "#" * 200_001}, "too-large", "200,000"),
}


@pytest.mark.parametrize("name", slow_among(PAST, "steps"))
def test_a_limit_is_refused_with_its_value(tmp_path, name):
    make, code, limit = PAST[name]
    (fault,) = checked(tmp_path, make()).diagnostics
    assert fault.code == code
    assert limit in fault.message


@pytest.mark.parametrize("marker", ["> ", "- ", "1. "])
def test_a_solution_at_the_deepest_level_is_still_checked(tmp_path, marker):
    margin = (marker if marker == "> " else " " * len(marker)) * 50
    report = checked(tmp_path, f"{ONE}{marker * 50}```solution\n{margin}56R\n{margin}```")
    assert (statuses(report), codes(report)) == ("1:wrong", "illegal-move")


@pytest.mark.slow
def test_every_fault_is_reported_though_only_the_first_get_a_guess(tmp_path):
    text = "".join(f"## Rule {n}\n[a](#rule{n})\n" for n in range(300))
    hinted = [bool(fault.hints) for fault in checked(tmp_path, text).diagnostics]
    assert (len(hinted), hinted[0], hinted[-1]) == (300, True, False)
