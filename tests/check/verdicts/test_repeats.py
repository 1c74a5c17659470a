import pytest

from donimoes_docs import check_book

STACK = "1|2\n\n  3|4\n\n  5|6\n\n  0|0"


def problem(number, board, solution):
    return f"## Problem {number}\n```domino\n{board}\n```\n```solution\n{solution}\n```\n"


@pytest.mark.parametrize(
    ("board", "solution", "said"),
    [
        (STACK, "12R", "the same board"),
        ("1\n-\n2 3 5 0\n  - - -\n  4 6 0", "12D", "the same board"),
        ("  5|6\n\n0|1\n\n2|3\n\n4|4", "56L", "the same layout of tiles and as many moves"),
        ("  3|4\n\n1|2\n\n  5|6\n\n  0|0", "12R", None),
    ],
)
def test_a_repeat_in_another_chapter_is_noted(write, board, solution, said):
    write("a.md", "# A {puzzle=unmatched}\n" + problem(1, STACK, "12R"))
    later = write("b.md", "# B {puzzle=unmatched}\n" + problem(4, board, solution))
    report = check_book(later.parent, strict=True)
    notes = [each.message.partition(", at")[0] for each in report.diagnostics]
    assert notes == [f"B problem 4 has {said} as A problem 1"] * bool(said)
    assert report.ok


def test_a_rectangle_repeats_only_with_its_numbers(write):
    grids = "0 0 1\n\n1 1 0", "0 0 0\n\n1 1 1", "1 0 0\n\n0 1 1"
    text = "".join(f"## Problem {n}\n```domino\n{grid}\n```\n" for n, grid in enumerate(grids, 1))
    report = check_book(write("a.md", f"# Dominosa\n{text}"))
    [note] = (each for each in report.diagnostics if each.code == "repeated-problem")
    assert "problem 3 has the same board as Dominosa problem 1" in note.message
