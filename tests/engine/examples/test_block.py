import pytest

from donimoes_docs.diagnostics import TextError
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.phrase import Phrase


def block(text, **options):
    return Block(text, ["tiles"], ["total", "legal"], **options)


def errors(text):
    with pytest.raises(TextError) as raised:
        block(text)
    return raised.value.faults


def test_every_bad_line_is_reported_at_its_place():
    faults = errors("tiles: 1\n  totl: 2\nTiles: 3\nlegal:\n62")
    assert [(fault.line, fault.column, fault.message) for fault in faults] == [
        (2, 3, "unknown key `totl`"),
        (3, 1, "`tiles` is given twice"),
        (4, 1, "`legal` has no value"),
        (5, 1, "expected a line like `key: value`"),
    ]
    assert faults[0].hints == ("did you mean `total`?",)


def test_limits():
    assert len(errors("what: 1\n" * 20_000)) == 20
    assert "the limit is 200,000" in errors("x" * 200_001)[0].message


def test_wide_characters_read_as_plain_ones():
    assert block("total：　１２").get("total") == Phrase("12", 1, 8)


def test_a_board_follows_the_keys():
    board = block("total: 1\n\na b\n\nc d\n\n", boards=True).board
    assert [(line.line, line.text) for line in board] == [(3, "a b"), (4, ""), (5, "c d")]


@pytest.mark.parametrize(
    ("text", "status"), [("tiles: 1", "computed"), ("total: 07", "verified"), ("total: 8", "wrong")]
)
def test_status(text, status):
    read = block(text)
    read.claim("total", Phrase.number, 7, "it adds up")
    assert read.finish().status == status


def test_a_claim_that_nobody_checks_is_wrong():
    (fault,) = block("tiles: 1\ntotal: 7").finish().faults
    assert fault.line == 2 and "cannot be worked out" in fault.message


@pytest.mark.parametrize(
    ("text", "is_refused", "status"),
    [
        ("", False, "computed"),
        ("", True, "wrong"),
        ("legal: yes", False, "verified"),
        ("legal: yes", True, "wrong"),
        ("legal: No", False, "wrong"),
        ("legal: No", True, "verified"),
    ],
)
def test_legality(text, is_refused, status):
    read = block(text)
    read.legality(Phrase("", 1).fault("it breaks a rule") if is_refused else None)
    assert read.finish().status == status


def test_pieces_know_their_columns():
    assert Phrase("a b,  c ;", 2, 5).split(",;") == [Phrase("a b", 2, 5), Phrase("c", 2, 11)]


@pytest.mark.parametrize("text", ["/ 11", "11 /", "11 // 22"])
def test_a_missing_hand_never_renumbers_the_seats(text):
    with pytest.raises(TextError, match="a hand is missing"):
        Phrase(text, 1).hands(6, set())
