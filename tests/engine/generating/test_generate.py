import pytest

from donimoes_docs.diagram.model import Diagram
from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.engine.generating.generate import Request, generate
from donimoes_docs.engine.generating.random_boards import shape_fault
from donimoes_docs.engine.generating.symmetry import likeness
from donimoes_docs.puzzles.unmatched.rules import Unmatched
from tests.built_in import load_puzzle

BOARD = "1|2 3\n    -\nx x 4"


@pytest.mark.parametrize(
    ("other", "alike"),
    [
        pytest.param("3 2|1\n-\n4", True, id="reflected"),
        pytest.param("4\n-\n3 2|1", True, id="half-turn"),
        pytest.param("  1\n  -\n  2\n\n4|3", True, id="quarter-turn"),
        pytest.param("1\n-\n2\n\n3|4", True, id="transposed"),
        pytest.param("x 1|2 3\n      -\n      4\n\nx", True, id="shifted"),
        pytest.param("2|1 3\n    -\n    4", False, id="one-domino-flipped"),
        pytest.param("1 2|3\n\n    4", False, id="other-joints"),
    ],
)
def test_likeness(other, alike):
    assert (likeness(parse_diagram(BOARD)) == likeness(parse_diagram(other))) is alike


class OneProblem(Unmatched):
    """The same one-move problem every time, facing any way."""

    scatter_graded = None

    def scatter(self, highest, rng):
        across, up = rng.choice([1, -1]), rng.choice([1, -1])
        squares = [(x * across, y * up) for x, y in [(0, 0), (1, 0), (1, 1), (2, 1)]]
        return Diagram.of_table(
            dict(zip(squares, range(4), strict=True)), [squares[:2], squares[2:]]
        )

    def vary(self, diagram, highest, rng):
        return self.scatter(highest, rng)


def test_a_reflection_is_not_a_new_problem():
    batch = generate(OneProblem(), Request(highest=3, moves=1, count=2, seed=1))
    assert (len(batch.problems), batch.ended) == (1, "out-of-boards")


def test_a_problem_that_is_too_short_is_left_out():
    batch = generate(OneProblem(), Request(highest=3, moves=2, count=1, seed=1))
    assert (batch.problems, batch.ended, batch.hardest) == ((), "out-of-reach", 1)


def test_a_request_that_is_far_out_of_reach_ends_soon():
    near, far = (generate(OneProblem(), Request(3, moves, 1, seed=1)) for moves in (2, 500))
    assert far.ended == "out-of-reach"
    assert near.tries > 10 * far.tries


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "highest", "moves", "states"), [("drivers", 4, 20, 10_000), ("adding", 6, 14, 5_000)]
)
def test_a_search_penalty_leads_to_long_problems_in_small_searches(name, highest, moves, states):
    (problem,) = generate(load_puzzle(name), Request(highest, moves, count=1, seed=2)).problems
    assert (problem.difficulty >= moves, problem.states < states) == (True, True)


@pytest.mark.slow
@pytest.mark.parametrize("grade", ["easy", "hard"])
def test_a_layout_has_the_grade_that_was_asked_for(grade):
    batch = generate(load_puzzle("dominosa"), Request(4, 0, count=3, seed=1, grade=grade))
    assert [problem.grade for problem in batch.problems] == [grade] * 3


@pytest.mark.parametrize(
    ("squares", "reason"),
    [
        ([(0, 0), (1, 0), (2, 0)], "3 squares, and dominoes cover an even number"),
        ([(0, 0), (1, 0), (2, 0), (1, 1)], "no dominoes can cover it"),
        ([(x, 0) for x in range(14)], "the double-2 set has from 4 to 12"),
    ],
)
def test_an_outline_that_cannot_be_used_has_a_reason(squares, reason):
    assert reason in shape_fault(frozenset(squares), 2)
    assert shape_fault(frozenset((x, 0) for x in range(12)), 2) is None


def test_a_grade_that_is_out_of_reach_is_not_made_up():
    batch = generate(OneProblem(), Request(3, moves=1, count=1, seed=1, grade="hard"))
    assert (batch.problems, batch.ended, batch.grades) == ((), "out-of-reach", ("easy",))
