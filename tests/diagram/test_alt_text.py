import pytest

from donimoes_docs.diagram.alt_text import describe
from donimoes_docs.diagram.text.parsing import parse_diagram


def alt(text, **options):
    return describe(parse_diagram(text.replace("/", "\n")), **options)


def test_a_board_is_told_row_by_row():
    assert alt("4>1 9/    -/  7 0") == (
        "2 dominoes and 1 unjoined number, 3 wide and 2 high. "
        "Row 1: 4-1 moved right, 9 over 0. Row 2: 7 at column 2."
    )


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("?|? ?|3", "face down, unknown-3"),
        ("#|#", "2 solid squares"),
        ("1*2 3+4", "1-2 crossed out, 3-4 added"),
        ("    5/1|5 -/    5", "Row 1.5: 1-5"),
        ("1S2/~/3", "Bars: below row 1 column 1, right of row 1 column 1."),
        ("K|b/---/K1b2", "Markers: K at row 1 column 1, black at row 1 column 2."),
        ("1//2/---/dice:(0,0)6", "Dice: 6 at row 2 column 1."),
        ("1 2//3 4/---/arrows:(0,0)R1U1", "from row 2 column 1 right 1 then up 1."),
        ("===/1 2/- -/3 4", "Queue: 1-3, 2-4."),
        ("1 2//3 4/---/show:peak", "peak"),
        ("1 2/---/show:paths", "Paths"),
    ],
)
def test_each_feature_is_told(text, says):
    assert says in alt(text)


def test_squares_at_fault_are_told():
    assert alt("1//2", faults=[(0, 1)]).endswith("At fault: row 1 column 1.")


def test_a_huge_board_is_summed_up():
    assert alt("//".join(["1|2 " * 10] * 20)) == "200 dominoes, 20 wide and 20 high."
