import pytest

from donimoes_docs import parse_diagram
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.puzzle import LayoutPuzzle
from donimoes_docs.engine.search.shortest import NoSolverError, breadth_first, solve
from tests.built_in import load_puzzle


def add_or_double(number):
    return [("+", number + 1), ("*", number * 2)]


def round_a_clock(hour):
    return [("+", (hour + 2) % 12)]


def test_the_fewest_moves():
    found = breadth_first(1, add_or_double, (22).__eq__, Budget())
    assert (found.status, "".join(found.moves)) == ("solved", "+*+*+*")


def test_a_start_at_the_goal_takes_no_moves():
    found = breadth_first(1, add_or_double, (1).__eq__, Budget())
    assert (found.status, found.moves) == ("solved", ())


def test_states_with_one_key_count_once():
    budget = Budget()
    found = breadth_first(0, lambda n: [("+", n + 2)], (7).__eq__, budget, key=lambda n: n % 12)
    assert (found.status, budget.states) == ("unsolvable", 6)


@pytest.mark.parametrize("limit", [{"states": 3}, {"seconds": 0}])
def test_unsolvable_only_when_every_state_was_seen(limit):
    assert breadth_first(0, round_a_clock, (7).__eq__, Budget()).status == "unsolvable"
    assert breadth_first(0, round_a_clock, (7).__eq__, Budget(**limit)).status == "out-of-budget"


def test_the_lower_bound_is_never_too_high():
    budgets = [Budget(states=states) for states in range(1, 40)]
    found = [breadth_first(1, add_or_double, (22).__eq__, budget) for budget in budgets]
    assert {each.lower_bound for each in found if each.status != "solved"} == {1, 2, 3, 4, 5, 6}


def test_large_states_reach_the_limit_of_memory_sooner():
    def states_held(size):
        budget = Budget(memory=1_000_000)
        grow = lambda state: [("+", (state[0] + 1, bytes(size)))]  # noqa: E731
        assert breadth_first((0, b""), grow, lambda state: False, budget).status == "out-of-budget"
        return budget.states

    assert 100 <= states_held(5_000) < 300 < 3_000 < states_held(10) < 10_000


def test_a_board_is_proved_unsolvable():
    drivers = load_puzzle("drivers")
    # No die has a number of the 0|5 or the 0|6, so those blanks stay apart.
    start = drivers.start(parse_diagram("1 0|5 2\n-     -\n1 6|0 2\n\n3|3 4|4"))
    assert solve(drivers, start, Budget()).status == "unsolvable"


def test_a_layout_puzzle_needs_a_search_of_its_own():
    class Unsearchable(LayoutPuzzle):
        start = verify = None

    with pytest.raises(NoSolverError):
        solve(Unsearchable(), None, Budget())
