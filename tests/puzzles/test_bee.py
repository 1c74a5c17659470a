from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from donimoes_docs import parse_diagram
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.generating.scatter import random_rectangle
from donimoes_docs.engine.puzzle.puzzle import legal_moves
from donimoes_docs.engine.puzzle.replay import replay
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.engine.search.shortest import solve_by_the_rules
from donimoes_docs.puzzles.bee.notation import Flight
from donimoes_docs.puzzles.bee.position import Position
from donimoes_docs.puzzles.bee.rules import Bee
from donimoes_docs.puzzles.bee.solver import PackedRound
from donimoes_docs.squares import is_connected

BEE = Bee()
MEADOW = """\
1|0 2|1 3|3

2|4 1|1 0|2

0|3 4|2 1|3

4|0 3|2 1|4
"""
# The four dice stand on the corners of a square, so one can fly round and back to its own cell.
RING = MEADOW + "---\ndice:(2,2)1,(0,2)2,(2,0)3,(0,0)4"
THREE = "Moves for 3: 1D2, 2L5."
FOUR = "Moves for 4: 1D3R1, 3D1R1, 2L5, 2D2R3."


def start(text=MEADOW):
    return BEE.start(parse_diagram(text))


def random_swarm(rng, highest, queen):
    board = BEE.start(random_rectangle(highest, rng).draw()).board
    return Position(board, board.starting_dice(queen), begun=True)


def flown(state):
    moves = [move for move in legal_moves(BEE, state) if isinstance(move, Flight)]
    return [BEE.play(state, move) for move in moves]


def test_each_die_starts_beside_its_blank():
    assert start().dice == ((0, 3), (5, 2), (1, 1))


@pytest.mark.parametrize(
    ("board", "moves", "cell"),
    [
        pytest.param(MEADOW, "1R3", (3, 3), id="own number"),
        pytest.param(MEADOW, "1D2", (0, 1), id="the queen's blank"),
        pytest.param(MEADOW, "1D2, 1R4", (4, 1), id="over a die"),
        pytest.param(MEADOW, "2L5, 1D1R2", (2, 2), id="a turn"),
        pytest.param(RING, "1L2D2R4", (4, 0), id="a turn above the queen"),
    ],
)
def test_a_flight_is_one_move(board, moves, cell):
    played = replay(BEE, start(board), moves, to_goal=False)
    assert (played.failure, played.moves, played.last.dice[0]) == (None, moves.count(",") + 1, cell)


@pytest.mark.parametrize(
    ("board", "moves", "reason"),
    [
        (MEADOW, "1R2", "would land on a 2"),
        (MEADOW, "1R1", "would land on another blank"),
        (MEADOW, "1D2, 2L5, 2D1", "would land on die 1"),
        (MEADOW, "1L1", "off the board"),
        (MEADOW, "3R4", "the queen, who never moves"),
        (MEADOW, "4R5", "needs die 4"),
        (MEADOW, "0L5", "needs die 0"),
        (MEADOW, "1D1R2", "no other die to turn above"),
        (MEADOW, "2L5, 1D1D1", "right angle"),
        (MEADOW, "2L5, 1D1R0D1", "no length"),
        (RING, "1L2D2R2U2", "land on the cell that it left"),
        (RING, "1L2D2R2U2R1", "no other die to turn above"),
        (MEADOW, "1R", "cannot read"),
    ],
)
def test_each_rule_refuses_its_flight(board, moves, reason):
    failure = replay(BEE, start(board), moves, to_goal=False).failure
    assert failure.step == moves.count(",") + 1
    assert reason in failure.message


@pytest.mark.parametrize(
    "text",
    [
        f"Total moves: 6.\n{THREE}\n{FOUR}",
        f"{THREE} {FOUR} Total moves: 6.",
        f"{THREE} {FOUR}",
        f"1D2, 2L5. {FOUR}",
        "total:6 MOVES FOR QUEEN 3 1d2;2l5 moves\xa0for\n4 : 1D3 R1 3D1R1 2 L 5, 2D2R3!",
    ],
)
def test_a_solution_may_be_typed_in_many_ways(text):
    played = replay(BEE, start(), text)
    assert (played.failure, played.moves) == (None, 6)


@pytest.mark.parametrize(
    ("text", "step", "reason"),
    [
        (f"Total moves: 5. {THREE} {FOUR}", None, "takes 6 moves, not 5"),
        (f"Total moves: 6. {THREE} {FOUR} Total moves: 7.", None, "takes 6 moves, not 7"),
        (f"Total moves: six. {THREE} {FOUR}", None, "needs a number"),
        (THREE, None, "no round for queen 4"),
        (FOUR, None, "queen 3 must come before"),
        (f"Moves for 3: 1D2. {FOUR}", None, "ends before its dice are in one group"),
        (f"{THREE} Moves for 4: 1D3R1.", None, "not in one group with queen 4"),
        (f"{THREE} {THREE} {FOUR}", None, "is over"),
        (f"{THREE} {FOUR} Moves for 5: none.", None, "no round for queen 5"),
        (f"Moves for 3: none. 1D2, 2L5. {FOUR}", 1, "cannot read"),
        (f"Total moves: 9. {THREE} Moves for 4: 1D3R1, 1D1.", 4, "off the board"),
        (f"{THREE} Moves for 4: 1D2.", 3, "another blank"),
    ],
)
def test_every_claim_of_a_solution_is_checked(text, step, reason):
    failure = replay(BEE, start(), text).failure
    assert failure.step == step
    assert reason in failure.message


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        ("0|1 0|2\n\n0|3", "fill a rectangle"),
        ("0|1 0|2", "the highest number is 2"),
        ("0|1 0|3", "a 2 and a blank, but the board has none"),
        ("0|1 0|2 0|3 2|0", "a 2 and a blank, but the board has 2"),
        ("0|1 0|2 0|3 1|4", "a 4 and a blank"),
        ("0|1 0|2 0|3 1", "not part of a domino"),
        ("0|1 0|2 0|3 ?|?", "not a number"),
        (MEADOW + "---\n(0,0)P", "the bees are dice"),
        (MEADOW + "---\ndice:(0,3)1,(1,1)3", "must show 1, 2, 3"),
        (MEADOW + "---\ndice:(0,3)1,(5,2)2,(5,1)3", "the queen never leaves"),
        (MEADOW + "---\ndice:(1,3)1,(5,2)2,(1,1)3", "die 1 is not on a 1"),
    ],
)
def test_a_bad_board_is_refused_with_its_reason(board, reason):
    assert reason in start(board).reason


def test_a_long_flight_is_named_in_brief():
    message = replay(BEE, start(), "1" + "R1D1" * 500).failure.message
    assert message.startswith(f"1{'R1D1' * 6}… turns where")


def test_a_route_is_the_flights_legs_from_the_die():
    assert BEE.route(start(), Flight(2, (("L", 5),))) == ((5, 2), (("L", 5),))


def test_a_round_that_starts_gathered_takes_no_moves():
    state = start("1 2 3\n- - -\n0 0 0")
    solution = BEE.solve(state, Budget()).solution
    assert solution == "Total moves: 0.\nMoves for 3: none."
    assert replay(BEE, state, solution).failure is None


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        ("0|3 3|3 1|0 2|0", "the cells round queen 3 have no room"),
        ("3|0 2|3 3|3\n\n3|3 3|3 0|1\n\n3|3 3|3 2|0", "no flights gather the dice round queen 3"),
    ],
)
def test_unsolvable_is_proven_and_explained(board, reason):
    outcome = BEE.solve(start(board), Budget())
    assert outcome.status == solve_by_the_rules(BEE, start(board), Budget()).status == "unsolvable"
    assert reason in outcome.explanation[0]


def test_the_search_stops_at_its_budget_with_a_true_bound():
    whole = BEE.solve(start(), Budget())
    cut = BEE.solve(start(), Budget(states=whole.states // 2))
    assert cut.status == "out-of-budget"
    assert 2 < cut.lower_bound <= whole.moves


@pytest.mark.parametrize("seed", range(40))
def test_the_search_agrees_with_the_plain_rules(seed):
    state = BEE.start(random_rectangle(3 + seed % 2, Random(seed)).draw())
    fast, plain = BEE.solve(state, Budget()), solve_by_the_rules(BEE, state, Budget())
    assert fast.status == plain.status
    if fast.status == "solved":
        played, rival = replay(BEE, state, fast.solution), replay(BEE, state, plain.solution)
        assert (played.failure, played.moves, rival.moves) == (None, fast.moves, fast.moves)


@pytest.mark.parametrize("seed", range(12))
def test_packed_dice_fly_as_the_plain_rules_say(seed):
    rng = Random(seed)
    state = random_swarm(rng, 6, 3 + seed % 4)
    packed_round = PackedRound(state.board, state.queen)
    for _ in range(20):
        packed, nexts = packed_round.pack(state.dice), flown(state)
        fast = [dice for _, dice in packed_round.successors(packed)]
        assert sorted(fast) == sorted(packed_round.pack(each.dice) for each in nexts)
        assert packed_round.is_gathered(packed) == is_connected(state.dice)
        state = rng.choice(nexts or [state])


@pytest.mark.parametrize("seed", range(4))
def test_the_candidates_miss_no_landing(seed):
    state = random_swarm(Random(seed), 4, 4)
    legs = [list(product(axis, range(1, 6))) for axis in ("LR", "UD")]
    routes = [
        route
        for length in (1, 2, 3)
        for axis in (0, 1)
        for route in product(*(legs[(axis + n) % 2] for n in range(length)))
    ]
    tried = [BEE.play(state, Flight(die, route)) for die in (1, 2, 3) for route in routes]
    legal = {after.dice for after in tried if not isinstance(after, Refusal)}
    assert legal
    assert legal <= {after.dice for after in flown(state)}


def test_a_new_problem_has_a_whole_set_and_work_in_each_round():
    rng = Random(1)
    boards = list(filter(None, (BEE.scatter(4, rng) for _ in range(40))))
    boards += filter(None, [BEE.vary(board, 4, rng) for board in boards])
    assert len(boards) > 40
    for board in (BEE.start(board).board for board in boards):
        assert len({domino.tile for domino in board.dominoes}) == 15
        assert not any(is_connected(board.starting_dice(queen)) for queen in (3, 4))


WORDS = ["Moves for ", "Total moves: ", "none", "1D2", "2L5", "9" * 30, *"0134LRUD,.:; \n٣ſ"]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(WORDS), max_size=12).map("".join))
def test_any_text_is_refused_at_a_place_within_it(text):
    failure = replay(BEE, start(), text).failure
    assert 0 <= failure.start <= failure.end <= len(text)


def test_the_published_problems_have_their_known_positions(corpus_starts):
    for name, queen, moves, count in [("1", 3, 6, 35), ("7", 4, 6, 42), ("20", 6, 3, 164)]:
        board = corpus_starts["bee", name].board
        seen = {board.starting_dice(queen)}
        for _ in range(moves):
            seen |= {after.dice for dice in seen for after in flown(Position(board, dice))}
        assert len(seen) == count


def test_a_round_that_needs_no_moves_must_still_be_named():
    state = start("1 2 3 4\n- - - -\n0 0 0 0")
    solution = "Total moves: 0.\nMoves for 3: none.\nMoves for 4: none."
    assert replay(BEE, state, solution).failure is None
    assert "queen 3 must come before" in replay(BEE, state, "Moves for 4: none.").failure.message
    assert solve_by_the_rules(BEE, state, Budget()).solution == solution


def test_the_first_round_is_named_when_a_later_one_is():
    assert "\nMoves for 3: " in solve_by_the_rules(BEE, start(), Budget()).solution
