"""What a diagram's text means. In these tables `/` ends a line."""

import pytest

from donimoes_docs.diagnostics import TextError
from donimoes_docs.diagram.model import Arrow, Diagram, Die, Joint, Marker
from donimoes_docs.diagram.text.parsing import is_diagram_enough, is_nearly_diagram, parse_diagram


def read(text):
    return parse_diagram(text.replace("/", "\n"))


def test_places_are_half_cells_from_the_bottom_left():
    diagram = read("4|1 9/    -/7   0")
    assert (diagram.columns, diagram.lines) == (5, 3)
    assert diagram.faces == {(0, 2): 4, (2, 2): 1, (4, 2): 9, (0, 0): 7, (4, 0): 0}
    assert diagram.tiles == [Joint((0, 2), (2, 2)), Joint((4, 2), (4, 0))]


@pytest.mark.parametrize("sign", "><^v+*")
def test_a_sign_joins_cells_either_way(sign):
    assert read(f"1{sign}2").tiles == [Joint((0, 0), (2, 0), sign)]
    assert read(f"1/{sign}/2").tiles == [Joint((0, 2), (0, 0), sign)]


def test_a_bar_makes_no_tile_and_may_touch_one():
    diagram = read("1|2S3/~/4")
    assert diagram.tiles == [Joint((0, 2), (2, 2))]
    assert [joint.middle for joint in diagram.joints if joint.sign == "S"] == [(0, 1), (3, 2)]


def test_a_solid_square_joins_on_every_side():
    diagram = read("  #/  -/#|#|#/  -/  #")
    assert (len(diagram.joints), diagram.tiles) == (4, [])


def test_half_offsets():
    assert read("    5/1|5 -/    5").faces == {(4, 2): 5, (0, 1): 1, (2, 1): 5, (4, 0): 5}
    assert read(" 1|2//3|4").faces == {(1, 2): 1, (3, 2): 2, (0, 0): 3, (2, 0): 4}


@pytest.mark.parametrize(
    ("text", "frame"),
    [
        ("//1|2  //", (3, 1)),
        ("1|2 x//x", (5, 3)),
        ("1////2", (1, 5)),
        ("    1|2", (7, 1)),
        ("   1|2", (5, 1)),
        ("x 1|2", (5, 1)),
        ("x  1|2", (6, 1)),
        ("===/1/-/2", (0, 0)),
    ],
)
def test_the_frame(text, frame):
    assert (read(text).columns, read(text).lines) == frame


def test_legends():
    diagram = read("K|b K Q R/---/K4b0QxR12")
    assert diagram.faces == {(0, 0): 4, (2, 0): 0, (4, 0): 4, (8, 0): 12}
    assert diagram.markers == tuple(Marker((2 * x, 0), c) for x, c in enumerate("KbKQR"))


def test_extras_may_lie_on_empty_places():
    diagram = read("1 x//x 2/---/(1,1)7/dice:(0,0)18/arrows:(1,1)L1D1,(0,0)R1")
    assert diagram.markers == (Marker((2, 2), "7"),)
    assert diagram.dice == (Die((0, 0), 18),)
    assert diagram.arrows == (Arrow((2, 2), (("L", 1), ("D", 1))), Arrow((0, 0), (("R", 1),)))


def test_large_and_unknown_numbers_in_the_grid_and_the_queue():
    diagram = read("?|T/===/E 0 ?/- - -/3 T ?/---/pips:T10E18")
    assert diagram.faces == {(0, 0): "?", (2, 0): 10}
    assert diagram.queue == ((18, 3), (0, 10), ("?", "?"))
    assert diagram.markers == ()


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("\ufeff1\r\n-\r\n2\r\n", "1/-/2"),
        ("1\r-\r2", "1/-/2"),
        ("1 2/– −/3 4", "1 2/- -/3 4"),
        ("1|2\u00a03|4\u00a0", "1|2 3|4"),
        ("1|2\t3/\t-/\t4", "1|2 3/    -/    4"),
        ("1/   /2", "1//2"),
        (" 1|2 3/     -/     4", "1|2 3/    -/    4"),
        ("1|K/  ---  /K3", "1|3/---/(1,0)K"),
        ("1|2/---/ Dice : (0, 0) 1; (1, 0) 2 ,", "1|2/---/dice:(0,0)1,(1,0)2"),
        ("1|2/---/dice:(1,0)2//---/dice:(0,0)1", "1|2/---/dice:(0,0)1,(1,0)2"),
        ("1|2/---/ARROWS:(0,0)r1/SHOW:Paths", "1|2/---/show:paths/arrows:(0,0)R1"),
        ("1 2//3 4/---/show: peak paths", "1 2//3 4/---/show:paths,peak"),
        ("1|A/===/A/-/2/---/pips:A10", "1|T/---/pips:T10/===/T/-/2"),
        ("1|2/---", "1|2"),
        ("1|2/===//  3   4/  -   -/  5   6/", "1|2/===/3 4/- -/5 6"),
    ],
)
def test_spelling_does_not_matter(typed, clean):
    assert read(typed) == read(clean)
    assert hash(read(typed)) == hash(read(clean))


def test_everything_else_does():
    texts = ["1|2", "2|1", "1 2", "1>2", "1S2", "1|2 x", "1|2/===/1/-/2"]
    extras = ["(0,0)K", "dice:(0,0)1", "show:paths", "arrows:(0,0)R1,(1,0)L1"]
    texts += [f"1|2/---/{extra}" for extra in [*extras, "arrows:(1,0)L1,(0,0)R1"]]
    assert len({read(text) for text in texts}) == len(texts)


def test_a_table_is_framed_wherever_it_lies():
    diagram = Diagram.of_table({(-3, 5): 1, (-3, 6): 2}, [((-3, 5), (-3, 6))], include=[(-2, 5)])
    assert diagram == read("2/-/1 x")
    assert diagram.origin == (-3, 5)


@pytest.mark.parametrize(
    ("text", "is_enough"), [("1|2", True), ("1//2", True), ("7", False), ("1 2 3", False)]
)
def test_unmarked_text_needs_a_joint_or_two_rows(text, is_enough):
    assert is_diagram_enough(read(text)) is is_enough


@pytest.mark.parametrize(
    ("text", "is_nearly"),
    [
        ("1|O 3|4", True),
        ("1 2/ -/3 4", True),
        ("1|2/--/dice:(0,0)1,(1,0)2", True),
        ("A B/- -/C D/---/A1BC3D4", True),
        ("1|2 " * 300, True),
        ("1-2", False),
        ("ls | wc", False),
        ("1|2|3|4|5|6 cat", False),
        ("x = 1/y = 2", False),
        ("1, 2/3, 4", False),
        ("a: 1/b: 2/---/a: 3", False),
        ("print(1)/" * 20_000, False),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_typo_is_told_from_code(text, is_nearly):
    with pytest.raises(TextError):
        read(text)
    assert is_nearly_diagram(text.replace("/", "\n")) is is_nearly
