import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from donimoes_docs import parse_diagram
from donimoes_docs.engine.puzzle.replay import replay
from donimoes_docs.engine.sliding.riders import Ride
from tests.built_in import load_puzzle

BOARD = parse_diagram("3|0 3|4\n\n1|2 0|2")


def read(name, text):
    return [step.move for step in load_puzzle(name).parse(text) for _ in range(step.repeat)]


@pytest.mark.parametrize(
    ("name", "text", "moves"),
    [
        ("mirror", "RR", [Ride("R", "R")]),
        ("mirror", "PD", [Ride("P", "D")]),
        ("mirror", "PDD", [Ride("P", "D", slides=True)]),
        ("mirror", "pd2!", [Ride("P", "D")] * 2),
        ("mirror", "N d R 2; b l", [Ride("N", "R", slides=True)] * 2 + [Ride("B", "L")]),
        ("mirror", "PD RR", [Ride("P", "D"), Ride("R", "R")]),
        ("drivers", "1L 2R", [Ride("1", "L"), Ride("2", "R")]),
        ("drivers", "1 L, 2 dR.", [Ride("1", "L"), Ride("2", "R", slides=True)]),
        ("drivers", "3r2\u00a012U", [Ride("3", "R")] * 2 + [Ride("12", "U")]),
    ],
)
def test_notation(name, text, moves):
    assert read(name, text) == moves


def test_a_repeated_move_is_written_once():
    moves = read("mirror", "PR PR PdR PdR PdR BR PR")
    assert load_puzzle("mirror").write(moves) == "PR2, PdR3, BR, PR"


@pytest.mark.parametrize(("name", "pieces"), [("mirror", "PBNR"), ("drivers", "123456")])
@settings(max_examples=40)
@given(data=st.data())
def test_what_is_written_is_read_back(name, pieces, data):
    rides = st.builds(Ride, st.sampled_from(pieces), st.sampled_from("LRUD"), st.booleans())
    moves = data.draw(st.lists(rides))
    assert read(name, load_puzzle(name).write(moves).replace(",", "")) == moves


@pytest.mark.parametrize("name", ["mirror", "drivers"])
@settings(max_examples=150)
@given(st.text("PBNRLUDdr01349 ,;.!\n\u00a0²٣ß–"))
def test_any_text_is_played_or_refused_at_its_place(name, text):
    puzzle = load_puzzle(name)
    played = replay(puzzle, puzzle.start(BOARD), text)
    if failure := played.failure:
        assert 0 <= failure.start <= failure.end <= len(text)
    else:
        assert puzzle.is_solved(played.last)


@pytest.mark.parametrize(("name", "step"), [("mirror", "PR"), ("drivers", "3R")])
@pytest.mark.parametrize(
    ("count", "code"),
    [("999999", "illegal-move"), ("9" * 9000, "unreadable-move")],
    ids=["big", "vast"],
)
def test_a_huge_count(name, step, count, code):
    puzzle = load_puzzle(name)
    assert replay(puzzle, puzzle.start(BOARD), step + count).failure.code == code
