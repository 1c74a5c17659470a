from functools import cache
from itertools import permutations, product

import pytest

from donimoes_docs import parse_diagram
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.layout import Domino, Layout
from donimoes_docs.tiles import full_set
from tests.built_in import load_puzzle

SHAPES = {
    "two-equal-lines": "0 0 0 0 0 0\n\n\n\n0 0 0 0 0 0",
    "square-of-six": "0 0 0 0\n\n0     0\n\n0     0\n\n0 0 0 0",
    "rows-and-columns": "\n\n".join(["?|? ?|? ?|? ?|? ?|?"] * 2),
    "twin-rectangles": "0 0 0 0   0 0 0 0\n\n0     0   0     0\n\n0 0 0 0   0 0 0 0",
    "latin-square": "\n\n".join(["1|2 3|4 5|6"] * 6),
}


@cache
def posed(name):
    puzzle = load_puzzle(name)
    return puzzle, puzzle.start(parse_diagram(SHAPES[name]))


def fault(name, answer):
    puzzle, shape = posed(name)
    refusal = puzzle.verify(shape, parse_diagram(answer))
    return refusal and refusal.reason


@pytest.mark.parametrize(
    ("name", "answer", "reason"),
    [
        ("two-equal-lines", "0|0 1|1 2|2\n\n\n\n0|1 1|2 2|0", "in the first row 0 touches 1"),
        ("two-equal-lines", "2|2 2|0 0|0\n\n\n\n1|1 0|1 1|2", "in the second row 1 touches 0"),
        (
            "two-equal-lines",
            "0|0 0|1 1|1\n\n\n\n0|2 2|2 2|1",
            "the first row adds up to 3 and the second row to 9",
        ),
        (
            "square-of-six",
            "0 1|1 1\n-     -\n0     0\n\n1     0\n-     -\n2 2|2 2",
            "the top side adds up to 3 and the bottom side to 8",
        ),
        (
            "square-of-six",
            "0 0|1 2\n-     -\n0     2\n\n2     2\n-     -\n1 1|1 0",
            "the top side adds up to 3 and the right side to 6",
        ),
        (
            "rows-and-columns",
            "0 1 0|0 1|1 0|1 0|2\n- -\n3 2 3|3 2|2 3|2 3|1",
            "row 1 adds up to 6 and row 2 to 24",
        ),
        (
            "rows-and-columns",
            "0 1 2 3 0 2 0 3 3 1\n- - - - - - - - - -\n0 1 2 3 1 3 2 1 0 2",
            "column 1 adds up to 0 and column 2 to 2",
        ),
        (
            "twin-rectangles",
            "1 0|2 0   3 1|1 3\n-     -   -     -\n0     3   3     2\n\n2|1 0|0   2|2 1|3",
            "the first rectangle's top side adds up to 3 and the second rectangle's top side to 8",
        ),
        (
            "latin-square",
            "0 6 5 2 1 4\n- - - - - -\n1 0 6 5 3 2\n\n2 1 3 6 4 0\n- - - - - -\n"
            "3 2 0 1 6 5\n\n4 3 1 0 2 6\n- - - - - -\n5 4 4 4 0 3",
            "row 6 has two 4s",
        ),
        (
            "latin-square",
            "0 6 5 2 3 1\n- - - - - -\n1 0 6 4 5 3\n\n2 1 3 0|4 6\n- - -     -\n"
            "3 2 0 1|6 4\n\n4 3 1|5 2 6\n- -     - -\n5 4 2|6 0 3",
            "column 6 has two 6s",
        ),
        ("two-equal-lines", "0|0 0|1 1|2\n\n\n\n0|0 0|1 1|2", "the 00 is used twice"),
        ("two-equal-lines", "3|1 1|1 1|0\n\n\n\n1|2 2|0 0|2", "the 31 is not in the double-2 set"),
        ("two-equal-lines", "2|2 2|0 0|0\n\n\n\n2|1 1|1", "has 5 dominoes, and the shape takes 6"),
        ("two-equal-lines", "2|2 2|0 0|0\n\n2|1 1|1 1|0", "does not cover the problem's shape"),
        ("two-equal-lines", "2|2 2|0 0|0\n\n\n\n2|1 1 1 1|0", "not part of a domino"),
    ],
)
def test_each_condition_refuses_its_answer(name, answer, reason):
    assert reason in fault(name, answer)


def test_an_answer_may_lie_anywhere_in_its_frame():
    assert fault("two-equal-lines", "x 2|2 2|0 0|0\n\n\n\nx 2|1 1|1 1|0\n\nx") is None


@pytest.mark.parametrize(("name", "other"), list(permutations(SHAPES, 2)))
def test_another_shape_is_refused(name, other):
    refusal = load_puzzle(name).start(parse_diagram(SHAPES[other]))
    assert "this puzzle's shape is" in refusal.reason


@pytest.mark.parametrize(
    "board", ["0 0 0 0 0 0", "0 0 0 0 0 0\n\n0 0 0 0 0 0", "0 0 0 0 0 0\n\n\n\n0 0 0 0 0 0 0"]
)
def test_two_lines_must_be_whole_and_apart(board):
    assert "two rows of 6" in load_puzzle("two-equal-lines").start(parse_diagram(board)).reason


@pytest.mark.slow
@pytest.mark.parametrize("name", SHAPES)
def test_the_solver_finds_an_answer_within_its_budget(name):
    puzzle, shape = posed(name)
    outcome = puzzle.solve(shape, Budget())
    assert (outcome.status, outcome.unique) == ("solved", None)
    assert fault(name, outcome.solution) is None
    assert puzzle.solve(shape, Budget(states=3)).status == "out-of-budget"


def test_the_square_is_judged_as_its_sums_say():
    """The dominoes stay in one order round the rim, and are turned in every way."""
    puzzle, shape = posed("square-of-six")
    answer = Layout.read(parse_diagram(puzzle.solve(shape, Budget()).solution))
    assert sorted(domino.tile for domino in answer.dominoes) == list(full_set(2))
    met = set()
    for turns in product((1, -1), repeat=6):
        turned = zip(answer.dominoes, turns, strict=True)
        layout = Layout(tuple(Domino(*d.squares, d.numbers[::turn]) for d, turn in turned))
        sums = {
            sum(n for at, n in layout.numbers.items() if at[axis] == edge)
            for axis, edge in product((0, 1), (0, 3))
        }
        met.add(is_right := puzzle.verify(shape, layout.draw()) is None)
        assert is_right == (len(sums) == 1)
    assert met == {True, False}
