import re
from random import Random

import pytest

from donimoes_docs import parse_diagram
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.generating.scatter import random_rectangle
from donimoes_docs.engine.puzzle.grades import GRADES, WantedLayout
from donimoes_docs.engine.puzzle.layout import Layout
from donimoes_docs.engine.search.bits import members
from donimoes_docs.puzzles.dominosa.choices import Choices
from donimoes_docs.puzzles.dominosa.deductions import EASIEST_GRADE, RULES, Notes
from donimoes_docs.puzzles.dominosa.rules import Dominosa

DOMINOSA = Dominosa()
SMALL = "0 0\n\n0 1\n\n1 1"
SMALL_ANSWER = "0|0\n\n0|1\n\n1|1"


def start(text):
    return DOMINOSA.start(parse_diagram(text))


def random_grid(highest, rng, swaps=0):
    numbers = dict(random_rectangle(highest, rng).numbers)
    for _ in range(swaps):
        one, other = rng.sample(list(numbers), 2)
        numbers[one], numbers[other] = numbers[other], numbers[one]
    return DOMINOSA.start(Diagram.of_table(numbers))


def every_answer(numbers, used=frozenset()):
    """Plain backtracking that shares nothing with the solver. An answer is a set of cell pairs."""
    if not numbers:
        yield frozenset()
        return
    x, y = first = min(numbers)
    for second in filter(numbers.__contains__, [(x + 1, y), (x, y + 1)]):
        if (tile := frozenset([numbers[first], numbers[second]])) not in used:
            rest = {at: n for at, n in numbers.items() if at not in (first, second)}
            for answer in every_answer(rest, used | {tile}):
                yield answer | {frozenset([first, second])}


def cell_pairs(dominoes):
    return frozenset(frozenset(domino.squares) for domino in dominoes)


@pytest.mark.parametrize("answer", [SMALL_ANSWER, "x x 0|0\n\nx x 0|1\n\nx x 1|1\n\nx"])
def test_an_answer_may_lie_anywhere_in_its_frame(answer):
    assert DOMINOSA.verify(start(SMALL), parse_diagram(answer)) is None


@pytest.mark.parametrize(
    ("problem", "answer", "reason"),
    [
        (SMALL, "0|0\n\n0 1\n\n1|1", "not part of a domino"),
        (SMALL, "0|0\n\n0S1\n\n1|1", "not part of a domino"),
        (SMALL, "0|0\n\n0|1", "the answer has 4 numbers, and the problem has 6"),
        (SMALL, SMALL_ANSWER + "\n\n2|2", "the answer has 8 numbers"),
        (SMALL, "0 0 1\n- - -\n0 1 1", "not the same shape"),
        (SMALL, "0|0\n\n1|0\n\n1|1", "has 1 at r2c1, where the problem has 0"),
        (SMALL, "0|0\n\n0|?\n\n1|1", "not a number"),
        ("0 1\n\n0 1\n\n0 1", "0|1\n\n0|1\n\n0|1", "the 10 is used twice"),
        ("0 0\n-\n0 1\n\n1 1", SMALL_ANSWER, "the problem joins r1c1–r2c1"),
        ("0 0\n\n0S1\n\n1 1", SMALL_ANSWER, "a bar across r2c1–r2c2"),
    ],
)
def test_each_condition_refuses_its_answer(problem, answer, reason):
    assert reason in DOMINOSA.verify(start(problem), parse_diagram(answer)).reason


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        ("0 0 1\n\n1 1 2", "a double-2 set covers 12 cells, but the grid has 6"),
        ("0 0 1\n\n1 1 1", "2 cells with a blank and 4 cells with a 1"),
        ("0 0 1\n\n1 1 ?", "not a number"),
        ("0 0 1 1 1\n\n  0", "no dominoes can cover this shape"),
        ("0|1 0\n\n1|0 1", "used twice"),
        (SMALL_ANSWER, "an answer, not a problem"),
        ("===\n1\n-\n2", "this diagram has none"),
    ],
)
def test_a_bad_grid_is_refused_with_its_reason(board, reason):
    assert reason in start(board).reason


def test_given_joints_and_bars_bind_the_search():
    assert DOMINOSA.solve(start(SMALL), Budget()).unique is False
    outcome = DOMINOSA.solve(start("0 0\n\n0|1\n\n1 1"), Budget())
    assert (outcome.solution, outcome.unique) == (SMALL_ANSWER, True)
    assert DOMINOSA.solve(start("0S0\n~\n0 1\n\n1 1"), Budget()).status == "unsolvable"


@pytest.mark.slow
def test_the_search_agrees_with_plain_backtracking():
    rng, met = Random(1), set()
    for trial in range(200):
        grid = random_grid(2 + trial % 4, rng, swaps=trial % 3)
        answers = list(every_answer(grid.numbers))
        outcome = DOMINOSA.solve(grid, Budget())
        met.add(outcome.unique)
        if answers:
            answer = parse_diagram(outcome.solution)
            assert cell_pairs(Layout.read(answer).dominoes) in answers
            assert DOMINOSA.verify(grid, answer) is None
            assert outcome.unique == (len(answers) == 1)
        else:
            assert outcome.status == "unsolvable"
            assert outcome.explanation[-1].startswith("There is no answer")
    assert met == {True, False, None}


@pytest.mark.slow
def test_no_deduction_rules_out_an_answer():
    rng, met = Random(2), set()
    for trial in range(200):
        grid = random_grid(3 + trial % 3, rng)
        choices = Choices(grid)
        notes = Notes(choices, choices.allowed, choices.given)
        met |= {RULES[rule] for rule, _ in notes.deduce()}
        joined, allowed = (
            cell_pairs(choices.pairs[pair] for pair in members(pairs))
            for pairs in (notes.joined, notes.allowed)
        )
        assert all(joined <= answer <= allowed for answer in every_answer(grid.numbers))
    assert met == set(RULES) - {"Guess"}


@pytest.mark.parametrize("seed", range(20))
def test_the_explanation_joins_just_the_answers_dominoes(seed):
    grid = random_grid(3 + seed % 4, Random(seed))
    outcome = DOMINOSA.solve(grid, Budget())
    answer = Layout.read(parse_diagram(outcome.solution)).dominoes
    assert {step.partition(":")[0] for step in outcome.explanation} <= set(RULES)
    joins = re.findall(r"join (\S+)\.$", "\n".join(outcome.explanation), re.MULTILINE)
    assert sorted(joins) == sorted(map(grid.name_pair, answer))


def test_the_explanation_names_the_rule_and_its_reason():
    assert DOMINOSA.solve(start("0 0 0 1 1 1"), Budget()).explanation == (
        "One Neighbour: the 0 at r1c1 has one neighbour left, so join r1c1–r1c2.",
        "One Neighbour: the 0 at r1c3 has one neighbour left, so join r1c3–r1c4.",
        "One Neighbour: the 1 at r1c5 has one neighbour left, so join r1c5–r1c6.",
    )


def test_a_search_cut_short_claims_nothing_unproven():
    grid = random_grid(9, Random(3))
    whole = DOMINOSA.solve(grid, Budget())
    assert whole.unique is False
    assert DOMINOSA.solve(grid, Budget(states=1)).status == "out-of-budget"
    cut = DOMINOSA.solve(grid, Budget(states=whole.states - 1))
    assert (cut.status, cut.unique) == ("solved", None)


@pytest.mark.slow
@pytest.mark.parametrize("highest", [9, 12])
def test_a_large_new_problem_is_proven_unique(highest):
    rng, wanted = Random(highest), WantedLayout(highest, "hard")
    board = next(filter(None, (DOMINOSA.scatter_layout(wanted, rng) for _ in range(20))))
    grid = start(str(board))
    outcome = DOMINOSA.solve(grid, Budget())
    assert outcome.unique
    assert DOMINOSA.verify(grid, parse_diagram(outcome.solution)) is None


@pytest.mark.parametrize(
    ("grade", "rows"),
    [
        ("Unique Pairs", "242143 123323 120000 432401 414310"),
        ("Duplicate Neighbours", "333002 244011 232002 112414 014433"),
        ("Shared Space", "310033 312204 440021 211240 433241"),
        ("Neck", "403021 412020 134333 341142 240102"),
        ("Guess", "00 01 11"),
    ],
)
def test_a_grade_is_the_easiest_set_of_rules_that_is_enough(grade, rows):
    grid = start("\n\n".join(map(" ".join, rows.split())))
    assert DOMINOSA.grade(grid) == (*GRADES, None)[RULES.index(grade) - EASIEST_GRADE]
    choices = Choices(grid)
    for hardest in range(EASIEST_GRADE, RULES.index("Guess")):
        notes = Notes(choices, choices.allowed, choices.given)
        list(notes.deduce(hardest))
        assert notes.is_complete == (hardest >= RULES.index(grade))


@pytest.mark.slow
def test_new_problems_and_their_variations_have_one_answer():
    rng = Random(5)
    tries = (DOMINOSA.scatter_layout(WantedLayout(4, grade), rng) for grade in GRADES * 4)
    boards = list(filter(None, tries))
    varied = list(filter(None, (DOMINOSA.vary(board, 4, rng) for board in boards)))
    assert varied
    for board in boards + varied:
        assert not board.joints
        assert len(list(every_answer(DOMINOSA.start(board).numbers))) == 1
