"""How many positions the published problems reach. One wrong rule changes a count."""

import pytest

from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.puzzle import legal_moves
from donimoes_docs.engine.search.shortest import solve
from tests.built_in import load_puzzle


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "number", "counts", "shortest"),
    [
        ("unmatched", "1", (1, 4, 5, 5), 3),
        ("unmatched", "8", (1, 4, 7, 121), 19),
        ("unmatched", "20", (2, 6, 9, 272), 56),
        ("capturing", "1", (2, 6, 7, 7), 4),
        ("capturing", "9", (4, 27, 43, 44), 7),
        ("capturing", "20", (4, 30, 168, 770), 16),
        ("adding", "1", (1, 8, 46, 106), 8),
    ],
)
def test_positions_after_one_move_within_three_within_six_and_in_all(
    corpus_starts, name, number, counts, shortest
):
    puzzle, start = load_puzzle(name), corpus_starts[name, number]
    depths, states = {puzzle.key(start): 0}, [start]
    for state in states:
        for move in legal_moves(puzzle, state):
            if puzzle.key(after := puzzle.play(state, move)) not in depths:
                depths[puzzle.key(after)] = depths[puzzle.key(state)] + 1
                states.append(after)
    first, three, six = (sum(depth <= most for depth in depths.values()) for most in (1, 3, 6))
    assert (first - 1, three, six, len(states)) == counts
    assert solve(puzzle, start, Budget()).moves == shortest
