from random import Random

import pytest

from donimoes_docs import check_book, parse_diagram
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.generating.generate import Request, generate
from donimoes_docs.engine.puzzle.grades import GRADES, WantedLayout
from donimoes_docs.engine.puzzle.layout import Layout
from donimoes_docs.engine.puzzle.pencil_marks import PencilMarks
from donimoes_docs.engine.puzzle.tile_tray import TileTray
from donimoes_docs.engine.search.tiling import find_answers
from donimoes_docs.play.sessions.layout_session import LayoutSession
from donimoes_docs.puzzles.regions.deductions import RULES, deduce
from donimoes_docs.puzzles.regions.notes import Notes
from tests.engine.search.test_tiling import random_problem
from tests.puzzles.test_contract import english_left
from tests.puzzles.test_regions import CHAPTER, PUZZLE, posed, start

# For each rule, a board where the others come to a stop, and the reason that it then gives.
BOARDS = {
    "Only Tile": (
        "  A B/C D D E/F F E E",
        "A3,B0,C3,D4,E7,F1",
        "00 03 11 33 34",
        "nothing else fits on r2c1",
    ),
    "One Neighbour": ("? ? ? ?", "", "11 22", "r1c1 has one neighbour left"),
    "What a Sum Leaves": ("  A A/B A", "A<10,B<3", "02 44", "less than 10 and has 8 so far"),
    "All Alike": ("? A/  A A", "A=", "01 11", "are all the same, and r2c2 is 1"),
    "All Different": ("  A B/C B B D", "A<2,B≠,C>2,D2", "01 13 22", "it has 1 and 2 already"),
    "Too Few": ("  A ?/B A", "A=,B2", "22 25", "2 equal halves, and too few spare halves show 5"),
    "One Home": ("A B C/D E E", "A<1,B<3,C<3,D2,E1", "01 02 22", "the 10 fits only on r2c2–r2c3"),
    "Counting": ("A B C/B B C", "A3,B<4,C<7", "03 11 14", "shows 3, and r1c1 needs it"),
    "Other Half": (
        "  A B B/C D   E F/C G E E F",
        "A1,B=,C4,D3,E6,F=,G2",
        "01 02 04 11 33 34",
        "the tile on r1c2–r1c3 can only be 10 or 11",
    ),
    "Nothing Fits": ("A A B/? ? B", "A1,B<6", "00 15 55", "no tile in the tray fits on r1c1–r1c2"),
    "Cut Off": ("A B/A A C C/    ? C", "A3,B4,C≠", "03 04 15 23", "r2c2–r2c3 would cut off 3"),
    "Shared Space": ("A B/A C/A C", "A10,B<3,C=", "11 22 44", "every place for the 11 uses r2c2"),
    "No Partner": (
        "A A B C/D     E/F F G H",
        "A3,B<4,C2,D4,E3,F=,G0,H3",
        "03 12 23 24 33",
        "with 2 on r3c2",
    ),
    "Counting Two": ("? ? ? A A/    ?", "A6", "03 13 24", "2 or 4, and r1c4 and r1c5 need them"),
    "Grand Total": ("A A/  A ?", "A10", "26 44", "still need 10, which leaves 6 for r2c3"),
}


def board_for(name):
    grid, regions, tiles, _ = BOARDS[name]
    return start(grid.replace("/", "\n\n"), regions, tiles)


@pytest.fixture(scope="module")
def solved():
    """Those boards and some random ones, with all their answers, unless they have very many."""
    problems = [*map(board_for, BOARDS), *(random_problem(Random(seed), 0) for seed in range(80))]
    pairs = []
    for problem in problems:
        tray = TileTray(PUZZLE, problem, problem.board)
        found = find_answers(tray, tray.start, Budget(), most=40).found
        given = problem.board.given
        pairs.append((problem, [{*given, *(step.domino for step in each)} for each in found]))
    return [(problem, answers) for problem, answers in pairs if 0 < len(answers) < 40]


def agrees(answer, marks):
    pairs, numbers = {domino.squares for domino in answer}, Layout(tuple(answer)).numbers
    return (
        marks.joined <= answer
        and marks.linked <= pairs
        and marks.parted.isdisjoint(pairs)
        and all(numbers[square] in some for square, some in marks.numbers)
    )


def is_symmetric(squares):
    across, down = (min(each) + max(each) for each in zip(*squares, strict=True))
    return squares in (
        {(across - x, y) for x, y in squares},
        {(x, down - y) for x, y in squares},
        {(across - x, down - y) for x, y in squares},
    )


def session_of(text):
    diagram = parse_diagram(text)
    return LayoutSession(PUZZLE, PUZZLE.start(diagram), diagram, None)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: str(rule.name))
def test_each_rule_advances_a_board_that_the_others_cannot(rule):
    notes, reason = Notes(board_for(rule.name)), BOARDS[rule.name][-1]
    # One Neighbour is the plainest case of Cut Off.
    left_out = {rule.name, "Cut Off"} if rule.name == "One Neighbour" else {rule.name}
    list(deduce(notes, [each for each in RULES if each.name not in left_out]))
    _, _, found = next(deduce(notes, [rule]))
    assert reason in found.reason
    assert english_left(found.reason) == []


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: str(rule.name))
def test_no_rule_drops_an_answer(rule, solved):
    """Each is put first in turn, so that it meets positions that easier rules would clear up."""
    findings = 0
    for problem, answers in solved:
        notes = Notes(problem)
        for used, _, _ in deduce(notes, [rule, *RULES]):
            findings += used is rule
            ways = enumerate(notes.choices.dominoes)
            left = {domino for way, domino in ways if notes.fitting >> way & 1}
            assert all({*notes.laid} <= each <= left | {*notes.laid} for each in answers), problem
    assert findings


def test_each_step_holds_in_every_answer_until_it_says_that_it_guesses(solved):
    named = set()
    for problem, answers in solved:
        answer, laid = answers[0], set(problem.board.given)
        assert PUZZLE.grade(problem) is None or len(answers) == 1
        for step in PUZZLE.deductions(problem, PencilMarks(), Layout(tuple(answer)), Budget()):
            named.add(rule := step.words.partition(":")[0])
            if rule == "Guess":
                answers = [each for each in answers if agrees(each, step.marks)]
            assert step.rings and all(agrees(each, step.marks) for each in answers), problem
            assert english_left(step.words) == []
            laid |= step.marks.joined
        assert laid == answer
    assert {"Guess", "Only Tile", "What a Sum Leaves", "Grand Total"} <= named


def test_an_explanation_tells_only_what_the_tiles_depend_on():
    problem = start("A B B\n\n? C C", "A>4,B=,C3", "62 20 53")
    assert PUZZLE.solve(problem, Budget()).explanation == (
        "What a Sum Leaves: region C must add up to 3, so r2c2 and r2c3 are each 0 or 3.",
        "Too Few: region B needs 2 equal halves, and too few spare halves show 0, 3, 5 or 6, "
        "so r1c2 and r1c3 are each 2.",
        "Only Tile: nothing else fits on r1c3, so lay the 20 on r1c3–r2c3.",
        "Only Tile: nothing else fits on r1c2, so lay the 62 on r1c1–r1c2.",
        "Only Tile: nothing else fits on r2c1, so lay the 53 on r2c1–r2c2.",
    )


def test_hints_are_the_steps_of_the_explanation():
    verdict = check_book(CHAPTER).verdicts[6]
    session, said = session_of(str(verdict.problem.board.diagram)), []
    while not session.is_over:
        advice = session.advise(Budget())
        said.append(advice.reason)
        assert isinstance(session.play(advice.move), list)
    assert tuple(said) == PUZZLE.solve(verdict.start, Budget()).explanation


def test_a_readers_wrong_pencil_marks_do_not_mislead_a_hint():
    session = session_of(posed("A B B\n\n? C C", "A>4,B=,C3", "62 20 53"))
    first = session.advise(Budget())
    assert session.play("r1c2=0 5, r1c1-r2c1, r1c1/r1c2") == []
    assert session.advise(Budget()) == first
    drawn = [piece.look.kind for piece in session.marked_scene(session.marks).pieces]
    assert {"note", "link", "bar", "letter", "coordinate"} <= {*drawn}
    assert session.undo() and session.marks == PencilMarks()


@pytest.mark.parametrize(
    ("mark", "reason"),
    [("r9c1=3", "no square r9c1"), ("r1c1=45", "put a space"), ("r1c1-r1c3", "that touch")],
)
def test_a_pencil_mark_that_cannot_be_made_is_refused(mark, reason):
    assert reason in session_of(posed("A A ? ?", "A3", "12 33")).play(mark).reason


@pytest.mark.parametrize(
    "grade", ["easy", "medium", *(pytest.param(g, marks=pytest.mark.slow) for g in GRADES[2:])]
)
def test_a_new_problem_needs_a_step_of_its_grade_and_none_harder(grade):
    (new,) = generate(PUZZLE, Request(6, 0, count=1, seed=1, grade=grade)).problems
    outcome = PUZZLE.solve(PUZZLE.start(new.diagram), Budget())
    grades = {rule.name: rule.grade for rule in RULES}
    used = [grades[step.partition(":")[0]] for step in outcome.explanation]
    assert (new.grade, max(used, key=GRADES.index), outcome.unique) == (grade, grade, True)


def test_new_boards_look_designed():
    rng = Random(1)
    boards = [PUZZLE.start(PUZZLE.scatter_layout(WantedLayout(6, "easy"), rng)) for _ in range(12)]
    large = [
        any(area.condition.kind == "same" and len(area.squares) >= 4 for area in each.areas)
        for each in boards
    ]
    assert sum(is_symmetric(each.board.squares) for each in boards) >= 6 <= sum(large)


@pytest.mark.slow
def test_an_outline_is_kept_and_a_grade_that_it_cannot_have_is_not_faked():
    arch = frozenset((x, y) for x in range(4) for y in range(4)) - {(0, 0), (3, 0)}
    batch = generate(PUZZLE, Request(6, 0, count=2, seed=1, grade="medium", shape=arch))
    assert [PUZZLE.start(each.diagram).board.squares for each in batch.problems] == [arch] * 2
    two_apart = frozenset([(0, 0), (1, 0), (3, 0), (4, 0)])
    batch = generate(PUZZLE, Request(2, 0, count=1, seed=1, grade="expert", shape=two_apart))
    assert (batch.problems, batch.ended) == ((), "out-of-reach")
