"""`check --solve --cache`."""

import json
import sys
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import pytest

from donimoes_docs import check_book
from donimoes_docs.check.proofs import cache, fingerprints, proving, searching
from donimoes_docs.check.proofs.cache import ProofCache
from donimoes_docs.check.proofs.searching import SearchResult

HOUSE = "1|2 2|3\n\n0|1 3|3"
LADDER = Path(__file__).with_name("plug_in_ladder.py").read_text()
SIZED = """
class Sized(Ladder):
    def candidates(self, state):
        with open(__file__[:-2] + "txt") as file:
            return 1, int(file.read())
"""
EDITS_ITSELF = """
class Edited(Ladder):
    def key(self, state):
        with open(__file__, "a") as file:
            file.write("#")
        return state
"""


def problem(puzzle, board, solution=None):
    answer = f"```solution\n{solution}\n```\n" if solution else ""
    return f"# A {{puzzle={puzzle}}}\n\n## Problem 1\n\n```domino\n{board}\n```\n\n{answer}\n"


def in_this_process(work, jobs, count, **options):
    return nullcontext(map(work, jobs))


@pytest.fixture
def run(tmp_path, monkeypatch):
    """How many problems were searched, and the report. It starts no processes, for speed."""
    searched, settle = [], searching.settle
    monkeypatch.setattr(searching, "in_workers", in_this_process)
    monkeypatch.setattr(searching, "settle", lambda job: searched.append(job) or settle(job))
    monkeypatch.setattr(searching.gc, "collect", lambda: None)
    monkeypatch.setattr(cache, "our_fingerprint", lambda: "ours")

    def run(seconds=None):
        searched.clear()
        report = check_book(tmp_path, solve=True, seconds=seconds, cache=tmp_path / ".cache")
        return len(searched), report.as_dict()

    return run


@pytest.fixture
def ladder(write):
    def lay(kind="Ladder", solution="5 5", code=""):
        write("ladder.py", LADDER + code)
        write("book.toml", f'[puzzles]\nladder = "ladder:{kind}"')
        write("a.md", problem("ladder", "1|0", solution))

    return lay


def summary(result):
    searched, report = result
    return searched, report["problems"][0]["shortest"], [d["code"] for d in report["diagnostics"]]


def test_a_second_run_says_the_same_and_searches_nothing(write, run):
    write("a.md", problem("mirror", HOUSE, "PR, PL, PR2, NR, RL"))
    write("b.md", problem("drivers", "1 0|5 2\n-     -\n1 6|0 2\n\n3|3 4|4"))
    write("c.md", problem("dominosa", "0 0 1\n\n0 1 1"))
    searched, report = run()
    assert {"not-shortest", "unsolvable", "not-unique"} < {d["code"] for d in report["diagnostics"]}
    assert (searched, run(), run(seconds=1e-9)) == (3, (0, report), (0, report))


def test_a_new_board_or_new_code_is_searched_and_a_new_solution_is_not(write, run, monkeypatch):
    write("a.md", problem("mirror", HOUSE, "PR2, NR, RL"))
    assert summary(run()) == (1, 4, [])
    write("a.md", problem("mirror", HOUSE, "PR, PL, PR2, NR, RL"))
    assert summary(run()) == (0, 4, ["not-shortest"])
    write("a.md", problem("mirror", HOUSE.replace("0", "4"), "PR2, NR, RL"))
    assert summary(run()) == (1, 4, [])
    monkeypatch.setattr(cache, "our_fingerprint", lambda: "a later release")
    assert summary(run()) == (1, 4, [])


def test_a_budget_that_ran_out_is_tried_again_only_if_larger(write, run):
    write("a.md", problem("mirror", HOUSE, "PR2, NR, RL"))
    assert [run(seconds)[0] for seconds in (2e-9, 2e-9, 1e-9, 3e-9)] == [1, 0, 0, 1]
    assert summary(run(3e-9)) == (0, None, ["unsettled"])
    assert summary(run(60)) == (1, 4, [])


def test_a_solution_that_meets_a_remembered_bound_is_proved(ladder, run):
    ladder("Vast", solution=None)
    assert summary(run()) == (1, None, ["missing-solution", "unsettled"])
    ladder("Vast", "5 1 1 1 1 1")
    assert summary(run()) == (0, None, ["unsettled"])
    ladder("Vast", "5 5")
    assert summary(run()) == (0, 2, [])


@pytest.mark.parametrize(
    "file", ["ladder.py", "ladder.json", "frame/feet.py", ".data/top.txt", "_top.md", "out/top.txt"]
)
def test_a_plug_ins_proof_depends_on_the_files_in_its_folder(ladder, run, write, file):
    ladder()
    write("out/.donimoes-files", '["index.html"]')
    assert summary(run()) == (1, 2, [])
    for change in "# one", "# three":
        write(file, LADDER + change)
        assert [summary(run()), summary(run())] == [(1, 2, []), (0, 2, [])]


def test_chapters_output_and_other_programs_files_do_not_count(ladder, run, write):
    ladder()
    assert summary(run()) == (1, 2, [])
    write("out/.donimoes-files", '["a/index.html"]')
    for name in "b.md", "out/a/index.html", ".git/index", "venv/pyvenv.cfg":
        write(name, "Words")
    assert summary(run()) == (0, 2, [])


def test_rules_that_are_kept_as_data_leave_no_stale_proof(ladder, run, write):
    ladder("Sized", "1 1 1 1 1 1 1 1 1 1", SIZED)
    write("ladder.txt", "1")
    assert summary(run()) == (1, 10, [])
    write("ladder.txt", "5")
    assert summary(run()) == (1, 2, ["not-shortest"])


@pytest.mark.parametrize("folder", ["project", "site-packages"])
def test_an_installed_plug_ins_proof_depends_on_the_files_beside_it(
    run, write, monkeypatch, tmp_path_factory, folder
):
    home = tmp_path_factory.mktemp("elsewhere") / folder
    home.mkdir()
    (home / "far_ladder.py").write_text(LADDER)
    monkeypatch.syspath_prepend(home)
    monkeypatch.setitem(sys.modules, "far_ladder", None)  # so that it is forgotten afterwards
    del sys.modules["far_ladder"]
    write("book.toml", '[puzzles]\nladder = "far_ladder:Ladder"')
    write("a.md", problem("ladder", "1|0", "5 5"))
    assert [run()[0], run()[0]] == [1, 0]
    (home / "far_ladder.json").write_text("2")
    assert run()[0] == 1


def test_a_plug_in_that_is_edited_during_the_search_is_not_remembered(ladder, run, tmp_path):
    ladder("Edited", code=EDITS_ITSELF)
    assert summary(run()) == (1, 2, [])
    assert not (tmp_path / ".cache").exists()


def test_a_failure_is_not_remembered(ladder, run):
    ladder("Crashing")
    assert [summary(run()), summary(run())] == [(1, None, ["bad-plugin"])] * 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: b"\xff\x00" * 99,
        lambda data: data.replace(b'"settled"', b'"unsolvable"'),
    ],
)
def test_a_damaged_file_is_replaced(write, run, tmp_path, damage):
    write("a.md", problem("mirror", HOUSE))
    first = run()
    (file,) = (tmp_path / ".cache").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert (run(), run()[0]) == (first, 0)


def test_another_boards_proof_is_ignored(write, run, tmp_path):
    write("a.md", problem("drivers", "1 0|5 2\n-     -\n1 6|0 2\n\n3|3 4|4"))
    write("b.md", problem("mirror", HOUSE))
    first = run()
    one, other = (tmp_path / ".cache").iterdir()
    for file, data in [(one, other.read_bytes()), (other, one.read_bytes())]:
        file.write_bytes(data)
    assert run() == first


@pytest.mark.parametrize(
    ("puzzle", "board", "printed", "finding"),
    [
        ("mirror", HOUSE, None, SearchResult("settled", "PR", 1)),
        ("mirror", HOUSE, None, SearchResult("settled", "PR2, NR, RL", 3)),
        ("mirror", HOUSE, "PR2, NR, RL", SearchResult("settled", "PR, PL, PR2, NR, RL", 6)),
        ("mirror", HOUSE, "PR2, NR, RL", SearchResult("unsolvable")),
        ("dominosa", "0 0 1\n\n0 1 1", None, SearchResult("settled", "0|0 1|1", unique=True)),
    ],
)
def test_what_the_rules_or_the_book_refute_is_searched_again(
    write, run, tmp_path, puzzle, board, printed, finding
):
    write("a.md", problem(puzzle, board, printed))
    first, report = run(), check_book(tmp_path)
    job = proving._job(report.book, report.verdicts[0], 60)
    ProofCache(tmp_path / ".cache").keep(job, replace(finding, seconds=60))
    assert run() == first


def test_a_run_that_gives_up_leaves_another_runs_proof(write, run, tmp_path):
    report = check_book(write("a.md", problem("mirror", HOUSE, "PR2, NR, RL")))
    run()
    job = proving._job(report.book, report.verdicts[0], 1)
    ProofCache(tmp_path / ".cache").keep(job, SearchResult("unsettled", seconds=1))
    assert summary(run()) == (0, 4, [])


def test_the_command(write, donimoes, tmp_path):
    book = write("a.md", problem("mirror", HOUSE, "PR2, NR, RL"))
    result = donimoes("check", book, "--solve", "--format", "json", "--cache", book)
    assert (result.exit_code, json.loads(result.stdout)["problems"][0]["shortest"]) == (0, 4)
    assert "cannot be written to" in result.stderr
    assert donimoes("check", book, "--solve", "--cache", tmp_path / "new/folder").exit_code == 0
    assert len(list((tmp_path / "new/folder").iterdir())) == 1
    assert "needs --solve" in donimoes("check", book, "--cache", tmp_path).stderr


def test_our_fingerprint_covers_the_whole_package(write, monkeypatch):
    monkeypatch.setattr(fingerprints, "__file__", str(write("check/proofs/fingerprints.py", "")))
    seen = {fingerprints.our_fingerprint()}
    for name, text in [("puzzles/a/rules.py", "1"), ("puzzles/a/rules.py", "2"), ("tiles.py", "")]:
        write(name, text)
        seen.add(fingerprints.our_fingerprint())
    assert len(seen) == 4
