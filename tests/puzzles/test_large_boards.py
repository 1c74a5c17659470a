"""A board may have more dominoes than any set, and than the packed searches take."""

import pytest

from donimoes_docs import parse_diagram
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.replay import replay
from donimoes_docs.engine.search.shortest import solve
from donimoes_docs.engine.sliding.slides import MOST_PACKED
from tests.built_in import load_puzzle

ROW = " ".join(["5|5"] * 99)


def start(name, top, extras=""):
    """A top row, over more than enough rows of double fives."""
    rows = [top, *[f"5|5 {ROW}"] * (MOST_PACKED // 100)]
    return load_puzzle(name).start(parse_diagram("\n\n".join(rows) + extras))


@pytest.mark.parametrize(
    ("name", "top", "extras", "solution"),
    [
        ("mirror", f"1|2 {ROW}", "\n---\n(0,2)P,(2,2)B", "PR"),
        ("drivers", "0|1   0|2", "\n---\ndice:(3,1)5,(1,2)1", None),
        ("drivers", "1|0   0|2", "\n---\ndice:(0,2)1", "1dR"),
    ],
)
def test_riders_on_a_large_board(name, top, extras, solution):
    puzzle, state = load_puzzle(name), start(name, top, extras)
    outcome = solve(puzzle, state, Budget(states=30))
    assert (outcome.status, outcome.solution) == (
        "solved" if solution else "out-of-budget",
        solution,
    )


@pytest.mark.parametrize("name", ["unmatched", "capturing"])
def test_slides_on_a_large_board(name):
    puzzle, state = load_puzzle(name), start(name, "1|2")
    played = replay(puzzle, state, "12R", to_goal=False)
    assert (played.failure, len(played.last.dominoes)) == (None, MOST_PACKED + 1)
    assert solve(puzzle, state, Budget(states=5)).status == "out-of-budget"
