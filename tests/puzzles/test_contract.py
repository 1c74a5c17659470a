"""What holds for every registered puzzle, tried on the first problems of its chapter in rules/."""

import re
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path
from random import Random

import pytest

from donimoes_docs import check_book, parse_diagram
from donimoes_docs.book.reading import read_book
from donimoes_docs.diagram.model import Diagram, Joint
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.examples.move_block import judge_block
from donimoes_docs.engine.puzzle.puzzle import Step, has_moves, is_layout, legal_moves
from donimoes_docs.engine.puzzle.replay import replay
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.engine.search.shortest import solve, write_moves
from donimoes_docs.messages import joined, worded
from donimoes_docs.puzzles import PUZZLES
from tests.built_in import load_puzzle

PLAYED = [name for name in PUZZLES if has_moves(load_puzzle(name))]
LAID_OUT = [name for name in PUZZLES if is_layout(load_puzzle(name))]
TURNED = str.maketrans("LRUDHV", "RLDUVH")


@cache
def rulebook():
    return read_book(Path(__file__).parents[2] / "rules")


def samples(name):
    """Boards, each with its solution's text or its answer's diagram."""
    problems = [problem for problem in rulebook().problems if problem.puzzle == name][:3]
    assert problems, f"rules/ has no problem of {name}"
    for problem in problems:
        answer = problem.solutions[0].answer
        yield problem.board.diagram, answer.text if name in PLAYED else answer.diagram


def wander(puzzle, board, rng):
    """Random legal play: each state, the move chosen there, and the state after it."""
    state = puzzle.start(board)
    for _ in range(25):
        if not (moves := legal_moves(puzzle, state)):
            return
        move = rng.choice(moves)
        yield state, move, (state := puzzle.play(state, move))


class Wordless:
    """A language with no words: what is left of a message would stay English in every book."""

    def gettext(self, message):
        return " ".join(re.findall("{.*?}", message))

    def ngettext(self, one, many, count):
        return self.gettext(one + many)


def english_left(*texts):
    return re.findall("[a-z]{3,}", worded(joined(" ", texts), Wordless()))


def steps_of(puzzle, text):
    return [item for item in puzzle.parse(text) if isinstance(item, Step)]


@pytest.mark.parametrize("name", PLAYED)
def test_random_play_prints_and_replays(name):
    puzzle, rng = load_puzzle(name), Random(1)
    for board, _ in samples(name):
        states, moves, afters = zip(*wander(puzzle, board, rng), strict=True)
        for state, move, after in zip(states, moves, afters, strict=True):
            assert {puzzle.play(state, move)} == {after}
            for candidate in puzzle.candidates(state):
                assert [step.move for step in steps_of(puzzle, str(candidate))] == [candidate]
        text = write_moves(puzzle, moves)
        for typed in text, text.lower(), text.replace(", ", " ;\n"), text.replace(",", ""):
            played = replay(puzzle, states[0], typed, to_goal=False)
            assert (played.failure, played.last) == (None, afters[-1])


@pytest.mark.parametrize("name", PLAYED)
def test_a_state_is_drawn_and_read_back(name):
    puzzle, rng = load_puzzle(name), Random(2)
    for board, _ in samples(name):
        for state, _, _ in wander(puzzle, board, rng):
            drawn = puzzle.draw(state)
            assert parse_diagram(str(drawn)) == drawn
            again = puzzle.start(parse_diagram(str(drawn)))
            if isinstance(again, Refusal):
                assert puzzle.is_solved(state), again.reason  # as when a queue is used up
                continue
            assert puzzle.draw(again) == drawn
            assert puzzle.is_solved(again) == puzzle.is_solved(state)
            assert set(legal_moves(puzzle, again)) == set(legal_moves(puzzle, state))


@pytest.mark.parametrize("name", PLAYED)
def test_any_move_that_plays_is_among_the_candidates(name):
    """Or else a search could miss a solution. The moves tried are those of other positions."""
    puzzle, rng = load_puzzle(name), Random(3)
    states = [each[0] for board, _ in samples(name) for each in wander(puzzle, board, rng)]
    moves = {move for state in states for move in puzzle.candidates(state)}
    for state in states[::3]:
        reached = {state, *(puzzle.play(state, move) for move in puzzle.candidates(state))}
        for move in moves:
            after = puzzle.play(state, move)
            assert after.reason if isinstance(after, Refusal) else after in reached


@pytest.mark.parametrize("name", PLAYED)
def test_a_move_block_draws_a_move(name):
    puzzle = load_puzzle(name)
    board, _ = next(samples(name))
    state, move, _ = next(wander(puzzle, board, Random(4)))
    worked = judge_block(puzzle, f"play: {move}\nlegal: yes\n\n{puzzle.draw(state)}")
    before, after = (panel.picture.svg() for panel in worked.parts[0].panels)
    assert worked.status == "verified"
    assert before != after
    assert english_left(*(panel.caption for panel in worked.parts[0].panels)) == []


@pytest.mark.parametrize("name", PLAYED)
def test_mistyped_notation_never_crashes(name):
    puzzle, rng = load_puzzle(name), Random(5)
    board, solution = next(samples(name))
    start, codes = puzzle.start(board), set()
    for _ in range(100):
        text = list(solution)
        for _ in range(rng.randint(1, 3)):
            text[rng.randrange(len(text))] = rng.choice([*"019LRUDdPH:-(+), .\n²ß", "", "9" * 5000])
        if failure := replay(puzzle, start, "".join(text)).failure:
            assert 0 <= failure.start <= failure.end <= len("".join(text))
            codes.add(failure.code)
    assert {"unreadable-move", "illegal-move"} <= codes


@pytest.mark.parametrize("name", PUZZLES)
def test_any_diagram_is_a_problem_or_is_refused_with_a_reason(name):
    puzzle = load_puzzle(name)
    odd = ["1", "0|0", "#|#", "?|?", "1S2", "1|2\n\n 3|4", "===\n1\n-\n2", "K\n---\nKx"]
    boards = [*map(parse_diagram, odd), *(next(samples(other))[0] for other in PUZZLES)]
    for board in boards:
        start = puzzle.start(board)
        if isinstance(start, Refusal):
            assert start.reason
            assert english_left(start.reason) == []
        elif name in PLAYED:
            assert isinstance(puzzle.draw(start), Diagram)
            assert replay(puzzle, start, "?").failure.code == "unreadable-move"
        else:
            reason = puzzle.verify(start, parse_diagram("1|2")).reason
            assert reason
            assert english_left(reason) == []


@pytest.mark.parametrize("name", PLAYED)
def test_the_rules_accept_what_the_search_finds(name):
    puzzle = load_puzzle(name)
    start = puzzle.start(next(samples(name))[0])
    outcome = solve(puzzle, start, Budget())
    played = replay(puzzle, start, outcome.solution)
    assert (played.failure, played.moves) == (None, outcome.moves)


@pytest.mark.parametrize("name", PLAYED)
def test_the_search_goes_on_from_any_position(name):
    puzzle = load_puzzle(name)
    board, solution = next(samples(name))
    whole = replay(puzzle, puzzle.start(board), solution)
    left = whole.moves
    for step, state in whole.played:
        left -= step.counted
        outcome = solve(puzzle, state, Budget())
        played = replay(puzzle, state, outcome.solution)
        assert (played.failure, played.moves, outcome.moves) == (None, left, left)


@pytest.mark.parametrize("name", PLAYED)
def test_every_word_about_play_can_be_translated(name):
    puzzle, rng = load_puzzle(name), Random(6)
    board, solution = next(samples(name))
    start = puzzle.start(board)
    texts = [text for _, _, text in corruptions(puzzle, solution)]
    failures = [replay(puzzle, start, text).failure for text in ["", "?", *texts]]
    said = [text for each in failures if each for text in (each.message, *each.hints)]
    states = [each[0] for each in wander(puzzle, board, rng)]
    moves = {move for state in states for move in puzzle.candidates(state)}
    tried = [puzzle.play(state, move) for state in states[::5] for move in moves]
    said += [each.reason for each in tried if isinstance(each, Refusal)]
    assert len(said) > 10
    assert english_left(*said) == []


def test_a_dominosa_explanation_can_be_translated():
    puzzle = load_puzzle("dominosa")
    boards = [each.board.diagram for each in rulebook().problems if each.puzzle == "dominosa"]
    boards += map(parse_diagram, ["0 0 1\n\n0 1 1", "0 1 0\n\n1 0 1"])
    steps = [step for b in boards for step in solve(puzzle, puzzle.start(b), Budget()).explanation]
    assert {"Neck", "Guess", "There is no answer"} <= {step.partition(":")[0] for step in steps}
    assert english_left(*steps) == []


def test_each_chapter_goes_from_its_shortest_problem_to_its_longest():
    chapters = sorted((Path(__file__).parents[2] / "rules" / "puzzles").glob("*.md"))
    checked = 0
    for chapter in chapters:
        lengths = [verdict.moves for verdict in check_book(chapter).verdicts if verdict.moves]
        assert lengths == sorted(lengths)
        checked += len(lengths) >= 10
    assert checked == len(PLAYED)


def corruptions(puzzle, text):
    """Each way to drop, turn or swap a step: its kind, the step's number, and the new text."""
    spans = [(step.start, step.end) for step in steps_of(puzzle, text) if step.counted]
    for number, (a, b) in enumerate(spans, 1):
        yield "dropped", number, text[:a] + text[b:]
        turned = re.sub("[LRUDHV](?=[^A-Z]*$)", lambda way: way[0].translate(TURNED), text[a:b])
        yield "turned", number, text[:a] + turned + text[b:]
    for number, ((a, b), (c, d)) in enumerate(pairwise(spans), 1):
        yield "swapped", number, text[:a] + text[c:d] + text[b:c] + text[a:b] + text[d:]


def first_bad_step(puzzle, state, text):
    """The status, the number of the step refused, and where it starts, by `play` alone."""
    number = 0
    for step in steps_of(puzzle, text):
        number += step.counted
        for _ in range(step.repeat):
            if isinstance(state := puzzle.play(state, step.move), Refusal):
                return "wrong", number if step.counted else None, step.start
    return "verified" if puzzle.is_solved(state) else "wrong", None, None


def check_answers(write, name, board, answers):
    problems = [
        f"## Problem {number}\n\n```domino\n{board}\n```\n\n```solution\n{answer}\n```\n\n"
        for number, answer in enumerate(answers, 1)
    ]
    path = write(
        "book.md", f"# Book {{puzzle={name} allow=repeated-problem}}\n\n{''.join(problems)}"
    )
    return check_book(path).as_dict(), path.read_text(encoding="utf-8").split("\n")


@pytest.mark.parametrize("name", PLAYED)
def test_a_corrupted_solution_fails_at_its_first_bad_step(write, name):
    puzzle, caught = load_puzzle(name), set()
    for board, solution in samples(name):
        cases = [case for case in corruptions(puzzle, solution) if case[1] <= 6]
        report, lines = check_answers(write, name, board, [text for _, _, text in cases])
        faults = iter(report["diagnostics"])
        for (kind, number, text), problem in zip(cases, report["problems"], strict=True):
            status, step, at = first_bad_step(puzzle, puzzle.start(board), text)
            assert (problem["status"], problem["failed_step"]) == (status, step)
            # The solution was a shortest one, and the steps before the change are still right.
            assert kind != "dropped" or status == "wrong"
            assert step is None or step >= number
            fault = next(faults) if status == "wrong" else None
            if step:
                marked = lines[fault["line"] - 1][fault["column"] - 1 :]
                assert (fault["code"], marked) == ("illegal-move", text[at:].split("\n")[0])
                caught.add(kind)
    assert caught == {"dropped", "turned", "swapped"}


def rejoined(answer):
    """Each way to flip the joints of two dominoes that make a square."""
    for one, other in combinations(answer.joints, 2):
        joints = Joint(one.first, other.first), Joint(one.second, other.second)
        moves = {(b[0] - a[0], b[1] - a[1]) for a, b, _ in joints}
        if moves == {(0, 2)}:
            joints = tuple(Joint(b, a) for a, b, _ in joints)
        if moves in ({(0, 2)}, {(2, 0)}):
            kept = [joint for joint in answer.joints if joint not in (one, other)]
            yield replace(answer, joints=(*kept, *joints))


@pytest.mark.parametrize("name", LAID_OUT)
def test_a_corrupted_answer_is_wrong(write, name):
    for board, answer in samples(name):
        wrong = [replace(answer, joints=answer.joints[1:])]
        for index, cell in list(enumerate(answer.cells))[::5]:
            others = answer.cells[:index] + answer.cells[index + 1 :]
            in_line = [f for at, f in others if at[1] == cell.at[1] and f != cell.face]
            for face in [*in_line[:1], 9]:
                wrong.append(replace(answer, cells=(*others, cell._replace(face=face))))
        start = load_puzzle(name).start(board)
        assert english_left(*(load_puzzle(name).verify(start, each).reason for each in wrong)) == []
        report, _ = check_answers(write, name, board, [answer, *wrong])
        statuses = [problem["status"] for problem in report["problems"]]
        assert statuses == ["verified"] + ["wrong"] * len(wrong)


@pytest.mark.parametrize("name", ["dominosa", "rows-and-columns", "latin-square"])
def test_flipped_joints_are_wrong_just_when_they_repeat_a_domino(write, name):
    """The numbers stay where they are. The other shapes hold no square of two dominoes."""
    for board, answer in samples(name):
        flipped = list(rejoined(answer))
        report, _ = check_answers(write, name, board, flipped)
        assert flipped
        for each, problem in zip(flipped, report["problems"], strict=True):
            tiles = {frozenset([each.faces[a], each.faces[b]]) for a, b, _ in each.joints}
            assert problem["status"] == ("verified" if len(tiles) == len(each.joints) else "wrong")
