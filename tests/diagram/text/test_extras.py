"""Shades, rings, labels, regions, numerals and half places."""

import io
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from donimoes_docs import Diagram, Layout, Refusal, TextError, parse_diagram, render_png, render_svg
from donimoes_docs.diagram.alt_text import describe
from donimoes_docs.diagram.drawing.borders import loops
from donimoes_docs.diagram.drawing.label_placement import place_labels
from donimoes_docs.diagram.drawing.paths import Box
from donimoes_docs.diagram.drawing.picture import STYLES
from donimoes_docs.diagram.drawing.pieces import bounds, pieces_of
from donimoes_docs.diagram.model import Condition, Label, Region
from donimoes_docs.diagram.text.parsing import is_nearly_diagram

WARM_UP = "A A ?//B B C/---/regions:A=,B9,C<2/===/3 5 4/- - -/3 4 1"


def parsed(text):
    return parse_diagram(text.replace("/", "\n"))


def test_any_extra_may_be_on_a_half_place():
    diagram = parsed(
        "1|2//3|4/---/(.5,0)K/dice:(1.0,0.5)3/arrows:(0.5,1)R0.5D1/shade:(0.5,0.5)/ring:(0,0.5)"
        '/label:(0.5,1)"a"'
    )
    assert (diagram.markers[0].at, diagram.dice[0].at) == ((1, 0), (2, 1))
    assert diagram.arrows[0].corners == [(1, 2), (2, 2), (2, 0)]
    assert (diagram.shades, diagram.rings, diagram.labels[0].at) == (((1, 1),), ((0, 1),), (1, 2))


@pytest.mark.parametrize("extra", ["dice:(0.5,0)3", "(0.5,0)K"])
def test_a_puzzle_does_not_round_a_half_place_off(extra):
    refusal = Layout.read(parsed(f"1|2/---/{extra}"))
    assert isinstance(refusal, Refusal)
    assert "half a cell over" in refusal.reason


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ('"open end, (1,0); 3–4"', "open end, (1,0); 3–4"),
        (' \t"  two\u00a0 spaces " ', "two spaces"),
        ("“the “spinner””", "the “spinner”"),
        ('"the “spinner”"', "the “spinner”"),
        (r'"a \"b\" \\ \c"', 'a "b" \\ \\c'),
        ("„Größe“", "Größe"),
        ("« fin »", "fin"),
        ("‘it’s open’", "it’s open"),
        ("'open'", "open"),
    ],
)
def test_a_labels_words_are_kept_however_they_are_quoted(typed, words):
    diagram = parse_diagram(f'1|2\n---\n Label : ( 0, 0 ){typed} , (1,0)"b"')
    assert diagram.labels == (Label((0, 0), words), Label((2, 0), "b"))


def test_regions_are_read_with_their_conditions():
    diagram = parsed("A B C D//E F G A/---/regions: A7 B<3; C>4/regions:D=,E!=,F≠,G")
    assert diagram.regions[0] == Region("A", Condition("total", 7), ((0, 2), (6, 0)))
    assert [tuple(region.condition) for region in diagram.regions[1:]] == [
        *(("less", 3), ("more", 4), ("same", 0), ("different", 0), ("different", 0), ("free", 0))
    ]
    assert diagram.empty_squares == set(diagram.faces)


def test_a_problems_regions_lie_over_its_answer_whatever_its_margin():
    answer = parsed("  3|3 4/      -/  5|4 1").with_regions_of(parsed(WARM_UP))
    assert str(answer).endswith("regions:A=(1,1)(2,1),B9(1,0)(2,0),C<2(3,0)")
    assert "Region C covers row 2 column 4." in describe(answer)


@pytest.mark.parametrize(
    ("text", "place", "code", "says"),
    [
        ("1|2/---/shades:(0,0)", (3, 1), "bad-extra", "did you mean `shade:`?"),
        ("1|2/---/shade:(0,0),(1 0)", (3, 13), "bad-extra", "takes places"),
        ("1|2/---/ring:(0,0),(1.5,0)", (3, 12), "off-board", "(1.5,0) is off"),
        ("1|2/---/ring:(0.25,0)", (3, 6), "bad-extra", "whole or half cells"),
        ("1|2/---/ring:(0,0),(0,0)", (3, 12), "duplicate-extra", "two rings"),
        ("1|2/ring:(0,0)", (2, 1), "bad-separator", "a line of `---`"),
        ("1|2/---/label:(0,0)open end", (3, 7), "bad-extra", "in quotes"),
        ('1|2/---/label:(0,0)"a b", (1,0)"c', (3, 19), "bad-extra", "in quotes"),
        ('1|2/---/label:(0,0)"a,(1,0)"c"', (3, 7), "bad-extra", "in quotes"),
        ('1|2/---/label:(0,0)"a b", (2,0)"c"', (3, 19), "off-board", "(2,0)"),
        ('1|2/---/label:(0,0)" "', (3, 7), "bad-extra", "no words"),
        (f'1|2/---/label:(0,0)"{"a" * 81}"', (3, 7), "too-large", "the limit is 80"),
        (
            "1 " * 50 + "/---" + "".join(f'/label:({x},0)"a"' for x in range(50)),
            (43, 7),
            "too-large",
            "at most 40 labels",
        ),
        ("//".join(["A " * 40] * 26) + "/---/regions:A", (53, 9), "too-large", "limit is 1,000"),
        ("A B/---/regions:A7", (1, 3), "undeclared-letter", "add `B` and its condition"),
        ("A A/---/regions:A7,B=", (3, 12), "unused-letter", "`B`"),
        ("A B/---/regions:A7,B<=3", (3, 12), "bad-extra", "its condition"),
        ("A B/---/regions:A=7,B", (3, 9), "bad-extra", "its condition"),
        ("A A/---/regions:A7,A=", (3, 12), "duplicate-extra", "declared twice"),
        ("A B/---/regions:A7,B=(0,0)", (3, 12), "duplicate-extra", "two regions"),
        ("A|A/---/regions:A7", (1, 2), "dangling-joint", "an empty square of a region"),
        ("AA/---/regions:A7", (1, 2), "overlapping-cells", "add a space"),
        ("1|2/---/show:numeral", (3, 6), "bad-option", "did you mean `numerals`?"),
    ],
)
def test_one_typo_gives_one_fault_at_its_place(text, place, code, says):
    with pytest.raises(TextError) as error:
        parsed(text)
    (fault,) = error.value.faults
    assert ((fault.line, fault.column), fault.code) == (place, code)
    assert says in " ".join([fault.message, *fault.hints])


def test_an_unmarked_board_of_regions_with_a_typo_is_still_a_diagram():
    assert is_nearly_diagram("A A\n\nB B\n---\nregions:A=,B==")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("1|2/---/shade:(0,0),(1,0)", "Shaded: row 1 column 1, row 1 column 2."),
        ("1|2/---/ring:(0.5,0)", "Ringed: row 1 column 1.5."),
        ('1|2/---/label:(1,0)"{open} end"', "The label “{open} end” points to row 1 column 2."),
        ("1|2/---/show:numerals", "digits"),
        (WARM_UP, "6 empty squares, 3 wide and 2 high. Row 1: A, A, empty. Row 2: B, B, C."),
        (WARM_UP, "The numbers in region C add up to less than 2."),
    ],
)
def test_each_is_in_the_alt_text(text, says):
    assert says in describe(parsed(text))


@pytest.mark.parametrize("style", STYLES)
def test_each_can_be_told_apart_in_black_and_white(style):
    extras = ("", "shade:(1,0)", "ring:(1,0)", "regions:A(1,0)", "regions:A3(1,0)", "show:numerals")
    pngs = (render_png(f"1|2 3|4\n---\n{extra}", style=style) for extra in extras)
    greys = [Image.open(io.BytesIO(png)).convert("L").crop((48, 0, 104, 54)) for png in pngs]
    for one, other in combinations(greys, 2):
        assert sum(ImageChops.difference(one, other).histogram()[24:]) > 100


@pytest.mark.parametrize(
    ("places", "corners"),
    [
        ([(0, 0), (2, 0), (0, 2)], [6]),
        ([(0, 0), (2, 2)], [4, 4]),
        ([(0, 0), (2, 1)], [8]),
        ([(x, y) for x in (0, 2, 4) for y in (0, 2, 4) if (x, y) != (2, 2)], [4, 4]),
    ],
)
def test_one_border_goes_round_each_connected_group(places, corners):
    assert [len(loop) for loop in loops(places)] == corners


def test_each_part_of_a_split_region_has_a_badge_with_its_letter():
    diagram = parsed("A B A C/---/regions:A7,B=,C")
    looks = [piece.look for piece in pieces_of(diagram)]
    assert [look.label for look in looks if look.kind == "badge"] == ["A 7", "A 7", "="]


def test_a_region_with_a_hole_has_one_badge():
    diagram = parsed("A A A A A//A ? A ? A//A A A A A/---/regions:A7")
    assert [p.look.label for p in pieces_of(diagram) if p.look.kind == "badge"] == ["7"]


def overlap(a, b):
    both = a.with_(b)
    return both.width < a.width + b.width - 1e-9 and both.height < a.height + b.height - 1e-9


SQUARES = st.tuples(st.integers(0, 4), st.integers(0, 4))


@settings(max_examples=20, deadline=None, derandomize=True)
@given(
    st.sets(SQUARES, min_size=8),
    st.dictionaries(SQUARES, st.text("Wi 骨", min_size=1, max_size=30), min_size=1, max_size=12),
)
def test_labels_keep_off_the_pieces_and_each_other_and_within_the_picture(squares, words):
    board = Diagram.of_table(dict.fromkeys(squares, 1), include=[(0, 0), (4, 4)])
    labels = tuple(Label((2 * x, 2 * y), f"a{text}") for (x, y), text in words.items())
    diagram = Diagram(9, 9, board.cells, labels=labels)
    boxes = [placed.box for placed in place_labels(diagram)]
    assert len(boxes) == len(labels)
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
    assert not any(overlap(box, Box(x, -y, 1, 1)) for box in boxes for x, y in squares)
    whole = bounds(diagram)
    assert all(whole.with_(box) == pytest.approx(whole) for box in boxes)


def test_a_label_is_lettered_in_any_alphabet_that_our_fonts_have():
    def drawn(words):
        svg = render_svg(f'1|2\n---\nlabel:(0,0)"{words}"')
        return svg.partition("</title>")[2].partition("<!--")[0]

    words = ("Größe", "Grose", "ñ", "n", "œ", "Ω", "Ж", "骨")
    assert len(set(map(drawn, words))) == len(words)
