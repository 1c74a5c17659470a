from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from donimoes_docs import parse_diagram
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.replay import replay
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.engine.search.shortest import solve_by_the_rules
from donimoes_docs.puzzles.fujisan.position import PRIESTS, Climb
from donimoes_docs.puzzles.fujisan.rules import Fujisan
from donimoes_docs.puzzles.fujisan.solver import PackedFujisan

FUJISAN = Fujisan()
MOUNTAIN = """\
2 1 3 0 4 1 2 3
- - - - - - - -
1 2 0 3 1 4 5 2
"""
HILL = "1 2\n- -\n1 2"


def start(text=MOUNTAIN):
    return FUJISAN.start(parse_diagram(text))


def following(state):
    tried = [FUJISAN.play(state, move) for move in FUJISAN.candidates(state)]
    return [after for after in tried if not isinstance(after, Refusal)]


def wander(seed, moves):
    rng = Random(seed)
    state = FUJISAN.start(FUJISAN.scatter(5, rng))
    for _ in range(moves):
        yield state
        state = rng.choice(following(state) or [state])


@pytest.mark.parametrize(
    ("moves", "cell"),
    [
        pytest.param("PR3", (2, 1), id="from the ground"),
        pytest.param("NR", (0, 0), id="a missing count is 1"),
        pytest.param("PR3, PD", (2, 0), id="down to a blank"),
        pytest.param("NR1, NU, PR1(+1)", (1, 1), id="a hop"),
        pytest.param("NR1, NU, p r 1 ( + 1 )", (1, 1), id="loosely typed"),
        pytest.param("NR2, NR4", (5, 0), id="across the peak"),
        pytest.param("PR3, PL1", (1, 1), id="away from the peak"),
        pytest.param("BL4, BL", (3, 1), id="along the peak to a blank"),
        pytest.param("BL4, BD, BL1(+0)", (3, 0), id="along the peak with counts"),
    ],
)
def test_a_priest_moves(moves, cell):
    played = replay(FUJISAN, start(), moves, to_goal=False)
    assert (played.failure, played.moves) == (None, moves.count(",") + 1)
    assert played.last.priests[PRIESTS.index(played.steps[-1].move.priest)] == cell


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("PR2", "travels 2 free cells, but would land on a 1"),
        ("PR4", "would land on a blank"),
        ("PR0", "goes nowhere"),
        ("PR9", "off the mountain"),
        ("NR1, NL1", "off the mountain"),
        ("NR1, PD", "on the ground"),
        ("PR3, PU", "other end of the priest's domino"),
        ("PR3, PD2", "other end of the priest's domino"),
        ("PR3, PD(+1)", "other end of the priest's domino"),
        ("NR1, NU, PR1", "hops 1 priest, not 0"),
        ("NR1, NU, PR1(+2)", "hops 1 priest, not 2"),
        ("PR3(+1)", "hops 0 priests, not 1"),
        ("NR1, NU, PR3", "would land on a blank"),
        ("PR3, PL1, NR2, NU", "would land on priest P"),
        ("BL4, BR1", "a priest never leaves"),
        ("BL4, BL3", "a priest never leaves"),
        ("BL4, BL(+1)", "a priest never leaves"),
        ("KR1", "cannot read"),
    ],
)
def test_each_rule_refuses_its_move(moves, reason):
    failure = replay(FUJISAN, start(), moves, to_goal=False).failure
    assert failure.step == moves.count(",") + 1
    assert reason in failure.message


def test_a_step_along_the_peak_needs_a_free_cell():
    failure = replay(FUJISAN, start(HILL), "PR1, PR, BL1(+1), BR").failure
    assert (failure.step, failure.message) == (4, "BR would land on priest P")


def test_the_goal_needs_all_four():
    three = "PR1, PR, BL1(+1), NR1, NR"
    assert "R is not on the peak" in replay(FUJISAN, start(HILL), three).failure.message
    assert replay(FUJISAN, start(HILL), f"{three}, RL1(+1)").failure is None


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        ("1|2\n\n3|4", "lies across"),
        ("1 2 3\n- - -\n1 2 3", "needs an even number"),
        ("1   2\n-   -\n1   2", "with no gap"),
        ("1\n-\n1\n\n2\n-\n2", "one row"),
        ("1 2\n-\n1 2", "not part of a domino"),
        (HILL + "\n---\n(0,0)K", "`K` is no priest"),
        (HILL + "\n---\n(0,0)P,(1,0)P", "drawn twice"),
        (HILL + "\n---\ndice:(0,0)1", "this diagram has dice"),
        ("x x 1 2\n    - -\nx x 1 2\n---\n(0,0)P", "neither on the mountain nor at its end"),
        ("x 1 2\n  - -\nx 1 2\n---\n(0,0)P", "N is not drawn, and another is on its start"),
    ],
)
def test_a_bad_board_is_refused_with_its_reason(board, reason):
    assert reason in start(board).reason


def test_a_route_spans_the_hopped_cells_too():
    assert FUJISAN.route(start(), Climb("R", "L", 3, 2)) == ((8, 0), (("L", 5),))


def test_a_drawn_priest_starts_where_it_is_drawn():
    assert start(MOUNTAIN + "---\n(2,0)B").priests == ((-1, 1), (-1, 0), (2, 0), (8, 0))


@pytest.mark.parametrize("seed", range(4))
def test_the_candidates_miss_no_move(seed):
    spellings = [Climb(*parts) for parts in product(PRIESTS, "LRUD", range(7), range(4))]
    for state in wander(seed, 12):
        tried = [FUJISAN.play(state, move) for move in spellings]
        legal = {after.priests for after in tried if not isinstance(after, Refusal)}
        assert legal == {after.priests for after in following(state)}


@pytest.mark.parametrize("seed", range(10))
def test_packed_priests_move_as_the_plain_rules_say(seed):
    states = list(wander(seed, 60))
    packed = PackedFujisan(states[0].mountain)
    for state in states:
        fast = [priests for _, priests in packed.successors(packed.pack(*state.priests))]
        assert sorted(fast) == sorted(packed.pack(*after.priests) for after in following(state))


@pytest.mark.parametrize("seed", range(6))
def test_the_search_agrees_with_the_plain_rules(seed):
    state = FUJISAN.start(FUJISAN.scatter(3, Random(seed)))
    fast, plain = FUJISAN.solve(state, Budget()), solve_by_the_rules(FUJISAN, state, Budget())
    assert (fast.status, fast.moves) == (plain.status, plain.moves)
    if fast.status == "solved":
        played = replay(FUJISAN, state, fast.solution)
        assert (played.failure, played.moves) == (None, fast.moves)


def test_a_mountain_with_no_way_up_is_unsolvable():
    assert FUJISAN.solve(start("1 5 5 1\n- - - -\n1 5 5 1"), Budget()).status == "unsolvable"


def test_the_search_stops_at_its_budget_with_a_true_bound():
    cut = FUJISAN.solve(start(), Budget(states=50))
    assert cut.status == "out-of-budget"
    assert 1 < cut.lower_bound <= FUJISAN.solve(start(), Budget()).moves


@pytest.mark.parametrize(("highest", "length"), [(3, 6), (4, 10), (5, 12), (9, 12)])
def test_a_new_mountain_has_no_double_and_no_twins(highest, length):
    rng = Random(highest)
    board = FUJISAN.scatter(highest, rng)
    for _ in range(20):
        tiles = {domino.tile for domino in FUJISAN.start(board).mountain.dominoes}
        assert len(tiles) == length
        assert all(low < high <= highest for low, high in tiles)
        board = FUJISAN.vary(board, highest, rng)


@settings(max_examples=150)
@given(st.lists(st.sampled_from(["PR3", "(+1)", "9" * 30, *"PNLRU013(+), ٣"]), max_size=9))
def test_any_text_is_refused_at_a_place_within_it(words):
    text = "".join(words)
    failure = replay(FUJISAN, start(), text).failure
    assert 0 <= failure.start <= failure.end <= len(text)


def test_the_published_problems_have_their_known_positions(corpus_starts):
    for name, count in [("1", 708), ("8", 153), ("20", 20)]:
        seen = {corpus_starts["fujisan", name]}
        for _ in range(6):
            seen |= {after for state in seen for after in following(state)}
        assert len(seen) == count
