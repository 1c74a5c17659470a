"""What is said of a malformed diagram. In these tables `/` ends a line."""

import random

import pytest

from donimoes_docs.diagnostics import ERRORS, TextError
from donimoes_docs.diagram.text.parsing import is_nearly_diagram, parse_diagram
from donimoes_docs.publish.pictures.svg import render_svg

BOARD = "0|3 5 2|2 6\n    -     -\n4 1 1 0|6 3\n- -\n4 5 2|3 1>6"


def faults_of(text):
    try:
        parse_diagram(text.replace("/", "\n"))
    except TextError as error:
        return error.faults
    return ()


@pytest.mark.parametrize(
    ("text", "place", "code", "says"),
    [
        ("", (1, 1), "empty-diagram", "nothing to draw"),
        ("/  x x", (2, 3), "empty-diagram", "nothing to draw"),
        ("5|$", (1, 3), "unknown-character", "`$`"),
        ("5|é", (1, 3), "unknown-character", "LATIN SMALL LETTER E WITH ACUTE"),
        ("5|３", (1, 3), "unknown-character", "did you mean `3`?"),
        ("5|3\u200b", (1, 4), "unknown-character", "ZERO WIDTH SPACE"),
        ("5|\x1b", (1, 3), "unknown-character", "a character (U+001B"),
        ("5/—/3", (2, 1), "unknown-character", "did you mean `-`?"),
        ("\t5|$", (1, 4), "unknown-character", "`$`"),
        (" 5|$", (1, 4), "unknown-character", "`$`"),
        ("5|O O|3", (1, 3), "undeclared-letter", "did you mean `0`?"),
        ("5|G", (1, 3), "undeclared-letter", "add a legend"),
        ("5|g/---/G2", (1, 3), "undeclared-letter", "did you mean `G`?"),
        ("===/5/-/G", (4, 1), "undeclared-letter", "`G`"),
        ("5|", (1, 2), "dangling-joint", "no cell on its right"),
        ("x|5", (1, 2), "dangling-joint", "no cell on its left"),
        ("5 | 3", (1, 3), "dangling-joint", "on its left or on its right"),
        ("5S", (1, 2), "dangling-joint", "on its right"),
        ("5||3", (1, 2), "dangling-joint", "on its right"),
        ("5/-", (2, 1), "dangling-joint", "no cell below it"),
        ("5 3/ -/6 0", (2, 2), "dangling-joint", "move it one column"),
        ("5 3 1/ - - -/6 0 2", (2, 2), "dangling-joint", "move it one column"),
        ("5 3/--/6 0", (2, 2), "dangling-joint", "move it one column"),
        ("5|G/---/Gx", (1, 2), "dangling-joint", "`Gx` stands on nothing"),
        ("5-3", (1, 2), "wrong-joint", "use `|`"),
        ("5~3", (1, 2), "wrong-joint", "use `S`"),
        ("5/|/3", (2, 1), "wrong-joint", "use `-`"),
        ("5/S/3", (2, 1), "wrong-joint", "use `~`"),
        ("5|3+6", (1, 4), "shared-half", "this `+`, and by the `|` on its left"),
        ("5|3/-/6", (2, 1), "shared-half", "this `-`, and by the `|` on its right"),
        ("5/-/3/v/6", (4, 1), "shared-half", "this `v`, and by the `-` above it"),
        ("12|3", (1, 2), "overlapping-cells", "`pips:T10`"),
        ("5|3/6|0", (2, 1), "overlapping-cells", "a blank line between"),
        ("5/ 3", (2, 2), "overlapping-cells", "a blank line between"),
        ("5|#", (1, 2), "mixed-solid", "`#` joins only `#`"),
        ("5|3/--/dice:(0,0)1", (2, 1), "bad-separator", "a line of `---`"),
        ("5|3/dice:(0,0)1", (2, 1), "bad-separator", "a line of `---`"),
        ("5|G/—/G2", (2, 1), "bad-separator", "a line of `---`"),
        ("5|G/- - -/G2", (2, 1), "bad-separator", "a line of `---`"),
        ("5|G/G2", (2, 1), "bad-separator", "a line of `---`"),
        ("5|G/---G2", (2, 1), "bad-separator", "only `---`"),
        ("5|3/====/1/-/2", (2, 1), "bad-separator", "a line of `===`"),
        ("5|G/---/G2H1", (3, 3), "unused-letter", "`H`"),
        ("5|3/---/pips:T10", (3, 6), "unused-letter", "`T`"),
        ("5|G/---/G2 G1", (3, 4), "duplicate-extra", "`G2` and `G1`"),
        ("5|G/---/G2/pips:G10", (4, 6), "duplicate-extra", "`G2` and `G10`"),
        ("5|3/---/(0,0)A,(0,0)B", (3, 8), "duplicate-extra", "`(0,0)A` and `(0,0)B`"),
        ("5|G/---/G2/(1,0)B", (4, 1), "duplicate-extra", "the grid's `G`"),
        ("5|3/---/dice:(0,0)1/dice:(0,0)2", (4, 6), "duplicate-extra", "two dice"),
        ("5|G/---/G", (3, 1), "bad-extra", "like `K4b0`"),
        ("5|v/---/v2", (3, 1), "bad-extra", "cannot be declared"),
        ("5|3/---/S2", (3, 1), "bad-extra", "cannot be declared"),
        ("5|3/---/arows:(0,0)R1", (3, 1), "bad-extra", "did you mean `arrows:`?"),
        ("5|3/---/dice (0,0)1", (3, 1), "bad-extra", "did you mean `dice:`?"),
        ("5|3/---/dice:", (3, 1), "bad-extra", "nothing is listed"),
        ("5|3/---/dice:(1,0)", (3, 6), "bad-extra", "its top face"),
        ("5|3/---/dice:(0.3,0)1", (3, 6), "bad-extra", "whole or half cells"),
        ("5|3/---/arrows:(1,0)L0", (3, 8), "bad-extra", "at least 0.5 long"),
        ("5|3/---/(0,0)AB", (3, 1), "bad-extra", "one letter or digit"),
        ("5|3/---/paths", (3, 1), "bad-extra", "did you mean `show:paths`?"),
        ("5|G/---/G2 dice:(0,0)1", (3, 4), "bad-extra", "a line of its own"),
        ("5|3/---/dice:(2,0)1", (3, 6), "off-board", "2 × 1 cells"),
        ("5|3/---/(0,-1)A", (3, 1), "off-board", "(0,0) is the bottom left"),
        ("5|3/---/arrows:(0,0)U1D1", (3, 8), "off-board", "(0,1) is off"),
        ("5|3/---/arrows:(0,0)R999999", (3, 8), "off-board", "(999999,0) is off"),
        ("5|T/---/pips:T19", (3, 6), "bad-number", "0 to 18"),
        ("5|T/---/T19", (3, 1), "bad-number", "0 to 18"),
        ("5|3/---/dice:(0,0)19", (3, 6), "bad-number", "0 to 18"),
        ("===/5|3", (2, 1), "bad-queue", "one row of upright tiles"),
        ("5|3/===", (2, 1), "bad-queue", "one row of upright tiles"),
        ("===/5 3/-/6 0", (3, 3), "bad-queue", "one row of upright tiles"),
        ("===/5/+/6", (3, 1), "bad-queue", "one row of upright tiles"),
        ("5|3/---/show:path", (3, 6), "bad-option", "did you mean `paths`?"),
        ("5|3/---/show:peak", (3, 6), "bad-option", "two rows and an even width"),
        ("5 3 1//6 0 2/---/show:peak", (5, 6), "bad-option", "two rows and an even width"),
    ],
)
def test_one_fault_with_its_place_and_cause(text, place, code, says):
    (fault,) = faults_of(text)
    assert ((fault.line, fault.column), fault.code) == (place, code)
    assert says in " ".join([fault.message, *fault.hints])


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: "1 " * 201, "201 × 1 cells, and the limit is 200 × 200"),
        (lambda: "1//" * 201, "1 × 201 cells, and the limit is 200 × 200"),
        (lambda: "===/" + "1 " * 201, "201 × 1 cells, and the limit is 200 × 200"),
        (lambda: "1/" * 10_001, "10,001 lines, and the limit is 200 × 200 cells in 10,000"),
        (lambda: "1|2 " * 300_001, "the limit is 200 × 200 cells in 1,200,000 characters"),
        (lambda: "1 " * 200 + "/---/arrows:(0,0)" + "R199L199" * 101, "40,000 cells in all"),
    ],
)
def test_limits(make, says):
    (fault,) = faults_of(make())
    assert fault.code == "too-large"
    assert says in fault.message


def test_the_largest_frame_is_allowed():
    diagram = parse_diagram("1 " * 200 + "\n\n1" * 199)
    assert (diagram.columns, diagram.lines) == (399, 399)


def test_separate_faults_are_all_reported_in_order():
    faults = faults_of("1|$ 2-3 4|/\n5|6|0//1 2/ -/3 4/---/dice:(0,0)19/show:pek")
    assert [(fault.line, fault.code) for fault in faults] == [
        (1, "unknown-character"),
        (1, "wrong-joint"),
        (1, "dangling-joint"),
        (3, "shared-half"),
        (6, "dangling-joint"),
        (9, "bad-number"),
        (10, "bad-option"),
    ]


def test_a_flood_of_faults_is_cut_short_and_says_so():
    faults = faults_of("$ " * 50)
    assert len(faults) == 20
    assert "only the first 20" in faults[-1].hints[-1]


def test_one_typo_gives_one_error():
    typos = [
        BOARD[:index] + typed + BOARD[index + lost :]
        for index in range(len(BOARD))
        for lost in range(1 if BOARD[index] == "\n" else 2)
        for typed in ("", " ", "3", "|", "-", "+", "O", "$")
    ]
    counts = {text: len(faults_of(text)) for text in typos}
    assert [text for text, count in counts.items() if count > 1] == []
    assert sum(counts.values()) > 0.8 * len(counts)


def mangled(chance):
    extras = "\n---\nG2\n(1,1)b\ndice:(0,0)5\narrows:(0,0)R2U1\npips:T11\nshow:paths\n===\nT\n-\n?"
    text = list(chance.choice([BOARD, "G 1\n~\n2S3 #|#" + extras, "G|T 4\n\n1 x 2" + extras]))
    pieces = [*"019|-><^v+*S~#?xGT \n\t\r(),:é–\0", "---", "===", "\n---\n", "9" * 5000, "Gx", ""]
    for _ in range(chance.randrange(1, 4)):
        start = chance.randrange(len(text))
        text[start : start + chance.randrange(3)] = [chance.choice(pieces)]
    return "".join(text)


def is_sound(text):
    """Whether the text parses. Either way, what comes of it must hold together."""
    try:
        diagram = parse_diagram(text)
    except TextError as error:
        lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        assert error.faults
        for fault in error.faults:
            assert fault.code in ERRORS
            assert 1 <= fault.column <= max(map(len, lines)) + 1
            assert 1 <= fault.line <= len(lines)
        is_nearly_diagram(text)
        return False
    assert parse_diagram(str(diagram)) == diagram
    assert render_svg(diagram).endswith("</svg>\n")
    return True


@pytest.mark.slow
def test_mangled_text_parses_or_is_refused():
    chance = random.Random(1)
    assert {is_sound(mangled(chance)) for _ in range(1500)} == {True, False}
