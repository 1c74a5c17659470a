"""In these texts a `/` ends a line, and a path is in whole cells."""

import pytest

from donimoes_docs.diagram.editing.edited_diagram import EditError
from donimoes_docs.diagram.editing.edits import Edit, apply_edit
from donimoes_docs.diagram.text.parsing import read_typed


def edited(text, action, path, value=None):
    places = [(round(2 * x), round(2 * y)) for x, y in path]
    typed = read_typed(text.replace("/", "\n"))
    return apply_edit(typed, Edit(action, places, value)).typed.text.replace("\n", "/")


@pytest.mark.parametrize(
    ("before", "tool", "path", "after"),
    [
        ("", "tile", [(3, 3)], "0|0"),
        ("1|2", "tile", [(2, 0), (2, -1)], "1|2 0/    -/    0"),
        ("1|2", "tile", [(2, 0.5), (2, -0.5)], "    0/1|2 -/    0"),
        ("1|2", "tile", [(-1, 0)], "0 1|2/-/0"),
        ("1 2", "tile", [(1, 0), (0, 0)], "1|2"),
        ("1|2 3", "tile", [(1, 0), (1, 1)], "1|2//    3"),
        ("1", "number", [(1, 0), (2, 0)], "1 0 0"),
        ("1|2", "marker", [(1, 0)], "1|A/---/A2"),
        ("1|2", "marker", [(2, 0)], "1|2 A/---/Ax"),
        ("1|2/---/(0,0)A", "marker", [(1, 0)], "1|2/---/(0,0)A, (1,0)B"),
        ("1|2", "die", [(3, 0)], "1|2   x/---/dice:(3,0)1"),
        ("1|2", "arrow", [(0, 0), (1, 0), (1, 1)], "  x//1|2/---/arrows:(0,0)R1U1"),
        ("1|2", "label", [(0.5, 0)], '1|2/---/label:(0.5,0)"?"'),
        ("1|2", "shade", [(0, 0), (1, 0)], "1|2/---/shade:(0,0), (1,0)"),
        ("1|2/---/ring:(0,0),(1,0)", "ring", [(0, 0)], "1|2/---/ring:(1,0)"),
        ("1|2", "region", [(1, 0), (2, 0)], "1|2 A/---/regions:A(1,0)"),
        ("A/---/regions:A7", "region", [(0, 0), (1, 0)], "A A/---/regions:A7"),
        ("A A/---/regions:A7", "tile", [(0, 0)], "0|0/---/regions:A7(0,0)(1,0)"),
        ("1|2", "bar", [(0.5, 0)], "1S2"),
        ("1/~/2", "bar", [(0, 0), (0, 1)], "1//2"),
        ("", "solid", [(0, 0), (1, 0), (1, 1)], "  #/  -/#|#"),
        ("?S1/---/regions:A(1,0)", "solid", [(0, 0)], "# 1/---/regions:A(1,0)"),
        ("1|2", "blank", [(2, 1)], "    x//1|2"),
        ("K|2 3/---/K1", "move", [(0, 0), (2, 0)], "1|2 K/---/K3"),
        ("K|2 3/---/K1", "move", [(1, 0), (1, -1)], "    3//K|2/---/K1"),
        ("1 2 3/---/arrows:(0,0)R1", "move", [(1, 0), (2, 0)], "1 2 3/---/arrows:(1,0)R1"),
        ("K|2/---/K1", "erase", [(0, 0)], "1|2"),
        ("1|2", "erase", [(0, 0)], ""),
        ("1|2   x/---/dice:(3,0)1", "erase", [(3, 0)], "1|2"),
        ("1|2/---/regions:A(0,0)(1,0)", "erase", [(0, 0), (1, 0)], "A A/---/regions:A"),
    ],
)
def test_a_tool(before, tool, path, after):
    assert edited(before, tool, path) == after


@pytest.mark.parametrize(
    ("before", "action", "value", "after"),
    [
        ("1|2", "set-face", 10, "T|2/---/pips:T10"),
        ("T|2/---/pips:T10", "set-face", "?", "?|2"),
        ("K|2/---/K1", "set-face", 12, "K|2/---/K12"),
        ("1>2", "turn", None, "1/>/2"),
        ("1|K/---/K2", "turn", None, "1/-/K/---/K2"),
        ("1|2", "swap-ends", None, "2|1"),
        ("1|2", "split", None, "1 2"),
        ("1|2", "set-sign", "*", "1*2"),
        ("K|2/---/K1", "set-marker", "7", "1|2/---/(0,0)7"),
        ("1|2/---/arrows:(0,0)R1", "lead-arrow", "L", "1|2"),
        ("A B/---/regions:A7,B=", "set-condition", "different", "A B/---/regions:A!=,B="),
        ("A B/---/regions:A<7,B=", "set-total", "12", "A B/---/regions:A<12,B="),
        ("A B/---/regions:A7,B=", "join-region", "B", "B B/---/regions:B="),
        ("1|2", "add-to-queue", None, "1|2/===/0/-/0"),
        ("===/1/-/2", "set-queued", (0, 11, 2), "---/pips:E11/===/E/-/2"),
        ("===/1 3/- -/2 4", "advance-queued", 1, "===/3 1/- -/4 2"),
        ("1|2/===/1/-/2", "remove-queued", 0, "1|2"),
        ("1|2", "switch-option", "numerals", "1|2/---/show:numerals"),
    ],
)
def test_a_change_at_the_bottom_left(before, action, value, after):
    assert edited(before, action, [(0, 0)], value) == after


def test_the_extras_move_with_the_grid_and_keep_their_spelling():
    before = "1|2/---/LABEL: (0,0)„an end“ ; (1,0)'other'/arrows:(0,0)r1/regions:B≠(0,0)(1,0)"
    after = "0 1|2/---/LABEL: (1,0)„an end“ ; (2,0)'other'/arrows:(1,0)r1/regions:B≠(1,0)(2,0)"
    assert edited(before, "number", [(-1, 0)]) == after


@pytest.mark.parametrize(
    "text",
    [
        "/ 1|2 3/     -  / x   4//===/T  2/-  -/4  L/---/PIPS: T10;L3//( 0 , 1 )7 (1,1)S/",
        "    1|2 3/\t\t–/        4/---/ring:(2,1),/---/show:paths numerals",
        "x x x//1|K 3/    -/x   4/---/dice:(0,0)5/K2",
    ],
)
def test_one_number_changes_one_character(text):
    (column, line), _ = next(cell for cell in read_typed(text.replace("/", "\n")).diagram.cells)
    assert edited(text, "set-face", [(column / 2, line / 2)], 6) == text.replace("1|", "6|")


@pytest.mark.parametrize(
    ("before", "action", "path", "value", "reason"),
    [
        ("1|2 3", "move", [(0, 0), (1, 0)], None, "in the way"),
        ("1|2/---/dice:(0,0)1,(1,0)2", "die", [(0, 0), (1, 0)], None, "in the way"),
        ("1|2", "bar", [(1.5, 0)], None, "between two numbers"),
        ("1|2", "switch-option", [(0, 0)], "peak", "two rows"),
        ("1|2", "set-marker", [(0, 0)], "é", "one letter"),
        ("1|2", "set-label", [(0, 0)], " ", "from 1 to 80"),
        ("1|2", "number", [(200, 0)], None, "the limit is 200 × 200"),
    ],
)
def test_an_edit_that_cannot_be_made_says_why(before, action, path, value, reason):
    with pytest.raises(EditError, match=reason):
        edited(before, action, path, value)
