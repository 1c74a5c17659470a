"""The packed rules of Mirror and Drivers allow just what the plain rules do."""

from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from donimoes_docs import parse_diagram
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.generating.scatter import deal, random_tiling, upright_row
from donimoes_docs.engine.puzzle.replay import replay
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.engine.search.shortest import (
    breadth_first,
    legal_successors,
    solve,
    solve_by_the_rules,
)
from donimoes_docs.tiles import full_set
from tests.built_in import load_puzzle

BOTH = pytest.mark.parametrize("name", ["mirror", "drivers"])
# The last has over 32 dominoes, so its fields are two bytes wide.
SIZES = st.sampled_from([(2, 2), (3, 2), (4, 3), (3, 4), (5, 4), (6, 5), (10, 7)])
CHANCE = st.randoms(use_true_random=True)


def random_start(puzzle, tiling, rng):
    starts = (puzzle.start(deal(tiling, full_set(4) * 3, rng).draw()) for _ in range(100))
    start = next((each for each in starts if not isinstance(each, Refusal)), None)
    assume(start)
    return start


def wander_and_compare(puzzle, state, rng, length):
    packing, successors = puzzle.packing(state), legal_successors(puzzle, Budget())
    for _ in range(length):
        position, moves = packing.pack(state), list(successors(state))
        packed = set(packing.successors(position))
        assert packed == {packing.pack(after) for _, after in moves}
        assert packing.is_goal(position) == puzzle.is_solved(state)
        assert (packing.estimate(position)[1] == 0) == puzzle.is_solved(state)
        if packing.bound:
            bound = packing.bound(position)
            assert (bound == 0) == puzzle.is_solved(state)
            for after in packed:
                assert abs(packing.bound(after) - bound) <= 1
                assert position in packing.successors(after)
        if moves:
            state = rng.choices(moves, [1 + 3 * move.slides for move, _ in moves])[0][1]


@pytest.mark.slow
@BOTH
@settings(max_examples=25)
@given(SIZES, CHANCE)
def test_the_same_moves_and_the_same_goal(name, size, rng):
    puzzle = load_puzzle(name)
    wander_and_compare(puzzle, random_start(puzzle, random_tiling(*size, rng), rng), rng, 30)


@BOTH
@settings(max_examples=8)
@given(st.integers(2, 5), CHANCE)
def test_dominoes_that_are_all_parallel(name, length, rng):
    puzzle = load_puzzle(name)
    wander_and_compare(puzzle, random_start(puzzle, upright_row(length), rng), rng, 60)


def test_creeping_along_together_is_no_new_position():
    mirror = load_puzzle("mirror")
    start = mirror.start(parse_diagram("1|2\n\n3|4"))
    crept = replay(mirror, start, "PdR, NdR, " * 300, to_goal=False)
    packing = mirror.packing(start)
    assert (crept.moves, packing.pack(crept.last)) == (600, packing.pack(start))


@BOTH
@settings(max_examples=10)
@given(CHANCE)
def test_the_same_shortest_length(name, rng):
    puzzle = load_puzzle(name)
    start = random_start(puzzle, random_tiling(4, 2, rng), rng)
    plain = solve_by_the_rules(puzzle, start, Budget(states=400))
    packed = solve(puzzle, start, Budget())
    if plain.status == "out-of-budget":
        assert packed.status == "unsolvable" or packed.moves >= plain.lower_bound
    else:
        assert (packed.status, packed.moves) == (plain.status, plain.moves)


def breadth_first_and_bounded(puzzle, start, states):
    packing = puzzle.packing(start)

    def successors(position):
        return [(None, after) for after in packing.successors(position)]

    plain = breadth_first(packing.pack(start), successors, packing.is_goal, Budget(states=states))
    return plain, solve(puzzle, start, Budget(states=2 * states))


@pytest.mark.slow
def test_mirrors_bound_changes_no_length_and_overstates_none():
    mirror, rng, lengths = load_puzzle("mirror"), Random(1), set()
    for size in [(4, 2), (4, 3), (6, 2), (8, 2), (10, 2)] * 8:
        start = mirror.start(deal(random_tiling(*size, rng), full_set(3), rng).draw())
        plain, bounded = breadth_first_and_bounded(mirror, start, 2_000)
        if plain.status == "solved":
            lengths.add(fewest := len(plain.moves))
            played = replay(mirror, start, bounded.solution)
            assert (bounded.moves, played.moves, played.failure) == (fewest, fewest, None)
            for states in 1, 10, 100, bounded.states - 1:
                assert (solve(mirror, start, Budget(states=states)).lower_bound or 0) <= fewest
        elif plain.status == "unsolvable":
            assert bounded.status == "unsolvable"
        elif bounded.status == "solved":
            assert bounded.moves >= plain.lower_bound
    assert len(lengths) > 5


def test_blanks_that_are_kept_apart_are_never_joined_by_a_search():
    drivers, rng, at_once = load_puzzle("drivers"), Random(1), 0
    for _ in range(120):
        start = drivers.start(drivers.scatter(rng.randint(4, 6), rng))
        if (
            not isinstance(start, Refusal)
            and solve(drivers, start, Budget(states=0)).status == "unsolvable"
        ):
            at_once += 1
            assert breadth_first_and_bounded(drivers, start, 1_000)[0].status != "solved"
    assert at_once > 10


@pytest.mark.parametrize(
    ("board", "status"),
    [
        ("1|0 5|2\n\n6|6 0|2\n\n3|0 5|4", "solved"),
        ("1|0 5|2\n\n6|6 0|2\n\n6|5 5|5\n\n3|0 5|4", "unsolvable"),
    ],
)
def test_three_blanks_can_span_three_rows_and_no_more(board, status):
    drivers = load_puzzle("drivers")
    outcome = solve(drivers, drivers.start(parse_diagram(board)), Budget())
    assert (outcome.status, bool(outcome.states)) == (status, status == "solved")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("puzzle", "name", "counts", "shortest"),
    [
        ("mirror", "1", (10, 122, 851), 6),
        ("mirror", "4", (10, 149, 1020), 13),
        ("mirror", "9", (11, 197, 1694), 28),
        ("drivers", "1", (11, 138, 1011), 4),
        ("drivers", "1c", (9, 65, 223), 13),
        ("drivers", "3", (10, 111, 575), 15),
    ],
)
def test_positions_within_one_three_and_six_moves(corpus_starts, puzzle, name, counts, shortest):
    start = corpus_starts[puzzle, name]
    rules = load_puzzle(puzzle)
    successors = legal_successors(rules, Budget())
    seen, layer, totals = {rules.key(start)}, [start], []
    for _ in range(6):
        found = {rules.key(after): after for state in layer for _, after in successors(state)}
        layer = [state for key, state in found.items() if key not in seen]
        seen.update(found)
        totals.append(len(seen))
    assert (totals[0], totals[2], totals[5]) == counts
    assert solve(rules, start, Budget()).moves == shortest
