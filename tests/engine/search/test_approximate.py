import pytest

from donimoes_docs import parse_diagram
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.replay import replay
from donimoes_docs.engine.search.approximate import find_shorter
from donimoes_docs.puzzles.mirror.rules import Mirror

HOUSE = parse_diagram("1|2 2|3\n\n0|1 3|3")


class PlainMirror(Mirror):
    def packing(self, start):
        return None


def shortened(puzzle, known, states=3_000):
    start = puzzle.start(HOUSE)
    path = [each.state for each in replay(puzzle, start, known, to_goal=False).played]
    solution = find_shorter(puzzle, start, path, Budget(states=states, memory=200_000))
    return solution and replay(puzzle, start, solution)


@pytest.mark.parametrize("puzzle", [Mirror(), PlainMirror()], ids=["packed", "plain"])
def test_a_detour_is_cut_out(puzzle):
    played = shortened(puzzle, "PdL, NR, PdR, PR2, RL, RR, RL")
    assert (played.failure, played.moves) == (None, 4)


def test_a_shortest_solution_is_left_alone():
    assert shortened(Mirror(), "PR2, NR, RL") is None


def test_an_estimate_finds_a_way_where_none_is_known():
    played = shortened(Mirror(), "")
    assert (played.failure, played.moves) == (None, 4)
    assert shortened(PlainMirror(), "") is None


def test_a_search_that_is_cut_short_gives_a_right_solution_or_none():
    detour = "PdL, NR, PdR, PR2, RL, RR, RL"
    tries = [shortened(Mirror(), detour, states) for states in (0, 1, 5, 20, 60, 200, 1_000)]
    assert (tries[0], bool(tries[-1])) == (None, True)
    assert all(played.failure is None and played.moves < 8 for played in filter(None, tries))
