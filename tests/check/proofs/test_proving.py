import subprocess
import sys
from pathlib import Path

import pytest

from donimoes_docs import check_book
from donimoes_docs.check.proofs import searching
from donimoes_docs.check.proofs.proving import search_problems

HOUSE = "1|2 2|3\n\n0|1 3|3"
STUCK = "1 0|5 2\n-     -\n1 6|0 2\n\n3|3 4|4"


def chapter(puzzle, *problems):
    parts = [f"# Book {{puzzle={puzzle}}}"]
    for number, (board, solution) in enumerate(problems, 1):
        parts.append(f"## Problem {number}\n\n```domino\n{board}\n```")
        parts += [f"```solution\n{solution}\n```"] * (solution is not None)
    return "\n\n".join(parts) + "\n"


def codes(report):
    return [each.code for each in report.faults]


def shortest(report):
    return [each["shortest"] for each in report.as_dict()["problems"]]


@pytest.fixture
def ladder(write, tmp_path):
    def search(kind, *problems, seconds=None):
        write("ladder.py", Path(__file__).with_name("plug_in_ladder.py").read_bytes())
        write("book.toml", f'[puzzles]\nladder = "ladder:{kind}"')
        write("index.md", chapter("ladder", *problems))
        return check_book(tmp_path, solve=True, seconds=seconds)

    return search


def test_each_problem_gets_its_shortest_whatever_is_printed(write):
    solutions = "PR2, NR, RL", "PR, PL, PR2, NR, RL", "PL", None
    path = write("a.md", chapter("mirror", *((HOUSE, each) for each in solutions), ("1|2", None)))
    done = []
    report = search_problems(check_book(path), None, done.append)
    assert shortest(report) == [4, 4, 4, 4, None]
    assert codes(report) == ["not-shortest", "illegal-move", "missing-solution", "bad-problem"]
    assert done == [2, 3, 4, 5]
    longer = report.faults[0]
    assert "takes 6 moves, and the shortest takes 4" in longer.message
    shorter = longer.hints[0].removeprefix("a shorter one is ")
    assert check_book(write("b.md", chapter("mirror", (HOUSE, shorter)))).verdicts[0].moves == 4


def test_an_unsolvable_problem_fails_the_check(write, donimoes):
    result = donimoes("check", write("a.md", chapter("drivers", (STUCK, None))), "--solve")
    assert result.exit_code == 1
    assert "error[unsolvable]" in result.stdout


def test_dominosa_with_one_answer_two_and_none(write):
    boards = "0 0 1\n\n1 1 0", "0 0 1\n\n0 1 1", "0 1 0\n\n1 0 1"
    path = write("a.md", chapter("dominosa allow=missing-solution", *((b, None) for b in boards)))
    report = check_book(path, solve=True)
    assert [each.unique for each in report.verdicts] == [True, False, None]
    assert codes(report) == ["not-unique", "unsolvable"]


def test_no_time_is_no_proof(write):
    problems = (STUCK, None), ("3|0 3|4\n\n1|2 0|2", "3dL, 3dR, 4dR, 3dR")
    path = write("a.md", chapter("drivers allow=missing-solution", *problems))
    report = check_book(path, solve=True, seconds=1e-9)
    assert (codes(report), shortest(report)) == (["unsettled"] * 2, [None, None])
    assert report.ok


def test_a_plug_in_is_searched(ladder):
    report = ladder("Ladder", ("2|0", "5 5 5 1 1 1 1 1"))
    assert (codes(report), shortest(report)) == (["not-shortest"], [4])


def test_a_problem_that_is_too_big_gets_bounds_and_a_shorter_solution(ladder):
    report = ladder("Vast", ("2|0", "5 5 5 1 1 1 1 1"), ("1|0", "5 1 1 1 1 1"))
    assert (codes(report), shortest(report)) == (["unsettled", *["not-shortest"] * 2], [None, 2])
    assert "at least 2 moves, and at most 4" in report.diagnostics[0].message
    assert report.diagnostics[1].hints == ("a shorter one is 5, 5, 5, 5",)


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("Crashing", "ZeroDivisionError"),
        ("Forgetful", "misses the printed solution"),
        ("Lying", "gave a wrong solution"),
    ],
)
def test_a_faulty_plug_in_proves_nothing(ladder, kind, cause):
    report = ladder(kind, ("1|0", "5 5"))
    assert (codes(report), shortest(report)) == (["bad-plugin"], [None])
    assert cause in report.diagnostics[0].message


def test_a_worker_that_dies_costs_one_problem(ladder, monkeypatch):
    monkeypatch.setattr(searching, "cores", lambda: 1)
    report = ladder("Dying", ("1|0", "5 5"), ("2|0", "5 5 5 5"))
    assert (codes(report), shortest(report)) == (["unsettled"], [None, 4])


def test_an_endless_loop_is_stopped(ladder, monkeypatch):
    monkeypatch.setattr(searching, "_GRACE_SECONDS", 0.4)
    (fault,) = ladder("Endless", ("1|0", "5 5"), seconds=0.1).diagnostics
    assert (fault.code, "overran its time" in fault.hints[0]) == ("unsettled", True)


@pytest.mark.slow
def test_on_many_cores_a_big_problem_is_tried_again_with_all_the_memory(ladder, monkeypatch):
    monkeypatch.setattr(searching, "cores", lambda: 3)
    report = ladder("Greedy", *[("1|0", "5 5")] * 3)
    assert (codes(report), shortest(report)) == ([], [2, 2, 2])


def test_where_no_process_can_start_nothing_is_proved(write, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    report = check_book(write("a.md", chapter("mirror", (HOUSE, "PR2, NR, RL"))), solve=True)
    assert (codes(report), shortest(report)) == (["unsettled"], [None])
    assert "could not be started" in report.diagnostics[0].hints[0]


@pytest.mark.slow
def test_a_callers_script_runs_once(write):
    path = write("a.md", chapter("mirror", (HOUSE, None), (HOUSE, None)))
    code = "import sys, donimoes_docs\nprint(donimoes_docs.check_book(sys.argv[1], solve=True).ok)"
    result = subprocess.run([sys.executable, write("script.py", code), path], capture_output=True)
    assert (result.stdout.split(), result.stderr) == ([b"True"], b"")


@pytest.mark.slow
def test_the_real_mirror_18_can_be_much_shorter(corpus, labels):
    from donimoes_docs.engine.budget import Budget
    from donimoes_docs.engine.puzzle.replay import replay
    from donimoes_docs.engine.search.approximate import find_shorter

    expected = labels("verdicts.json")["rules.md"]
    index = next(n for n, e in enumerate(expected) if (e["puzzle"], e["name"]) == ("mirror", "18"))
    [judgement] = check_book(corpus / "rules.md").verdicts[index].judgements.values()
    printed = judgement.replay
    states = [each.state for each in printed.played]
    solution = find_shorter(printed.puzzle, printed.start, states, Budget(states=100_000))
    played = replay(printed.puzzle, printed.start, solution)
    assert played.failure is None
    assert played.moves < 60 < printed.moves
