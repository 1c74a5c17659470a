import pytest

from donimoes_docs import TextError
from donimoes_docs.diagram.drawing.diagrams import rows_picture
from donimoes_docs.diagram.model import Row
from donimoes_docs.diagram.text.tile_rows import are_rows, parse_rows


@pytest.mark.parametrize(
    "text",
    [
        "Seat 1: 12-12 6|2 04 ?|?\n?3\nLeft: over:",
        "\r\n Seat\u00a01 :\t12–12, 6 | 2; [0-4] [?|?] \r\n\r\n?|3\r\nLeft: over: \r\n",
    ],
)
def test_rows_however_they_are_typed(text):
    assert are_rows(text)
    assert parse_rows(text) == (
        Row("Seat 1", ((12, 12), (6, 2), (0, 4), ("?", "?"))),
        Row("", (("?", 3),)),
        Row("Left: over", ()),
    )


@pytest.mark.parametrize(
    ("text", "place", "code"),
    [
        ("6|2\nHand: 40 4|o", (2, 10), "bad-tile"),
        ("Hand 6|2 40", (1, 1), "bad-tile"),
        ("6|2 5", (1, 5), "bad-tile"),
        ("6/2", (1, 1), "bad-tile"),
        ("6|2 6|2|3", (1, 5), "bad-tile"),
        ("11 19-3", (1, 4), "bad-number"),
        ("a" * 81 + ": 11", (1, 1), "too-large"),
        ("11\n" * 41, (41, 1), "too-large"),
        ("11 " * 401, (1, 1), "too-large"),
    ],
)
def test_a_typo_has_its_place(text, place, code):
    assert are_rows(text)
    with pytest.raises(TextError) as error:
        parse_rows(text)
    assert [((f.line, f.column), f.code) for f in error.value.faults] == [(place, code)]


@pytest.mark.parametrize(
    "text", ["", "Name:", "0 1 1\n1 0 2", "size: 32\nurl: tiles.png", "##..\n#..#", "1.5 2.5"]
)
def test_other_text_is_not_ours(text):
    assert not are_rows(text)


def test_a_long_row_wraps_and_every_tile_is_told():
    short, long = (rows_picture(parse_rows("Hand: " + "62 " * n + "\nPool:")) for n in (7, 8))
    assert (long.width, long.height > short.height) == (short.width, True)
    assert long.alt == f"Hand: {', '.join(['6-2'] * 8)}. Pool: no tiles."
