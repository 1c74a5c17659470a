import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.puzzles.adding.rules import Adding

parse = Adding().parse


def names(text):
    return [None if isinstance(step.move, Refusal) else str(step.move) for step in parse(text)]


@pytest.mark.parametrize(
    "text",
    [
        "24R, 36V21, 10-2U",
        "24R 36V21 10-2U",
        "24r,36v21,10-2u.",
        "24R; 36V21;10-2U!",
        "  24R,\n   36V21,\r\n\t10-2U .\n",
        "24R,\u00a036V21,\u202f10–2U",
        "2 4 R, 36 V 2 1, 10 - 2 U",
        "24 R 36 V21 10−2 U",
        "2-4R,, 3-6V2:1, 10-2U,",
    ],
)
def test_steps_as_people_type_them(text):
    assert names(text) == ["24R", "36V21", "10-2U"]


def test_a_step_knows_where_it_is_typed():
    text = " 24r ,\n 3 6 D."
    assert [text[step.start : step.end] for step in parse(text)] == ["24r", "3 6 D"]


@pytest.mark.parametrize(
    "word", ["24", "24X", "R24", "245R", "24R2", "24R36D", "24V2", "24V123", "24R.", "9" * 5000]
)
def test_an_unreadable_step_keeps_its_number(word):
    assert names(f"12L, {word}, 34U") == ["12L", None, "34U"]
    assert len(parse(word + ", 34U")[0].move.reason) < 200


def test_a_comma_always_parts_two_steps():
    assert names("24, R") == [None, None]


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("２4R", "U+FF12 (fullwidth digit two)"),
        ("2٤R", "U+0664 (arabic-indic digit four)"),
        ("24\u200bR", "U+200B (zero width space)"),
        ("24Н21", "U+041D (cyrillic capital letter en)"),
        ("24\x07R", "U+0007 (a control code)"),
    ],
)
def test_a_look_alike_is_named(word, cause):
    (step,) = parse(word)
    assert cause in step.move.reason


@settings(max_examples=200)
@given(st.text("0123459RLUDHVrh:-–,;.! \n\u00a0ß²", max_size=30))
def test_no_character_is_passed_over(text):
    done = 0
    for step in parse(text):
        assert done <= step.start < step.end
        assert not text[done : step.start].strip(",; \n\u00a0")
        done = step.end
    assert not text[done:].strip(",;.! \n\u00a0")
