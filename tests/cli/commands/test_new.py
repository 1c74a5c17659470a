import json
import re
import sys
from pathlib import Path

import pytest
import yaml

from donimoes_docs.cli import arguments
from donimoes_docs.cli.commands import new


def test_a_new_book_passes_a_strict_check_and_builds(donimoes, tmp_path):
    book = tmp_path / "a new bóok"
    assert donimoes("new", book).exit_code == 0
    checked = donimoes("check", book, "--strict")
    assert (checked.exit_code, "1 verified" in checked.output) == (0, True)
    for _ in "first", "with its own output inside it":
        assert donimoes("build", book, "-o", book / "site", "--strict").exit_code == 0
    assert (book / "site/my-domino-book.pdf").is_file()


@pytest.mark.slow
def test_the_workflows_commands_run(donimoes, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    donimoes("new", ".")
    workflow = yaml.safe_load((tmp_path / ".github/workflows/book.yml").read_bytes())
    steps = workflow["jobs"]["check"]["steps"]
    commands = [s["run"].split()[1:] for s in steps if s.get("run", "").startswith("donimoes ")]
    assert [donimoes(*command).exit_code for command in commands] == [0, 0]
    assert (tmp_path / steps[-1]["with"]["path"] / "index.html").is_file()

    chapter = tmp_path / "puzzle.md"
    chapter.write_bytes(chapter.read_bytes().replace(b"02D", b"02U"))
    assert donimoes(*commands[0]).output.startswith("::error file=puzzle.md,line=")


def test_nothing_is_written_over_an_authors_file(donimoes, write):
    mine = write("book/puzzle.md", "Mine.")
    result = donimoes("new", mine.parent)
    assert (result.exit_code, "is there already" in result.output) == (1, True)
    assert list(mine.parent.iterdir()) == [mine]
    assert mine.read_text() == "Mine."


@pytest.fixture
def windows(monkeypatch):
    class Windows:
        platform, stdin = "win32", sys.stdin

    for module in arguments, new:
        monkeypatch.setattr(module, "sys", Windows)


@pytest.mark.parametrize(
    ("typed", "step"),
    [("book", "cd book"), ("R&D", 'cd "R&D"'), ('My book"', 'cd "My book"'), ("D:b", "pushd D:b")],
)
def test_cmd_takes_the_next_steps(donimoes, windows, monkeypatch, tmp_path, typed, step):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("donimoes_docs.publish.starter.start_book", lambda *_: "")
    steps = [line[2:] for line in donimoes("new", typed).output.splitlines() if line[:1] == " "]
    assert steps == [step, "donimoes studio .", "donimoes build ."]


def test_a_backslash_before_the_closing_quote(donimoes, windows, write, tmp_path):
    book = write("My book/index.md", "# Mine").parent
    assert donimoes("export", f'{book}"', "-o", f'{tmp_path / "My site"}"').exit_code == 0
    assert (tmp_path / "My site/index.md").is_file()
    joined = donimoes("check", f'{book}" --strict')
    assert (joined.exit_code, "before the closing quote" in joined.output) == (2, True)


def test_the_pre_commit_hook_runs_only_where_it_can_stop_a_wrong_book():
    (hook,) = yaml.safe_load((Path(__file__).parents[3] / ".pre-commit-hooks.yaml").read_bytes())
    assert {stage for stage in hook["stages"] if not stage.startswith("pre-")} == {"manual"}
    assert "pre-commit" in hook["stages"]


def test_the_vs_code_task_finds_each_fault_at_its_place(donimoes, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    donimoes("new", ".")
    write("part one/more.md", "# More\n\nSee [this](gone.md).\n")
    write("old.md", b"\xff\xff")
    [task] = json.loads((tmp_path / ".vscode/tasks.json").read_bytes())["tasks"]
    arguments = task["command"].split()[1:]
    patterns = [matcher["pattern"] for matcher in task["problemMatcher"]]
    found = [
        {key: match[group] for key, group in pattern.items() if isinstance(group, int)}
        for line in donimoes(*arguments).output.splitlines()
        for pattern in patterns
        if (match := re.match(pattern["regexp"], line))
    ]
    faults = json.loads(donimoes(*arguments, "--format", "json").output)["diagnostics"]
    assert len(faults) == 2
    for shown, fault in zip(found, faults, strict=True):
        wanted = {key: str(value) for key, value in fault.items() if value and key != "hints"}
        assert {key: value for key, value in shown.items() if value} == wanted
