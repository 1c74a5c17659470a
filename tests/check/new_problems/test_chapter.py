"""`generate --into`, as an author uses it."""

import codecs

import pytest

from donimoes_docs import check_book
from donimoes_docs.cli.commands import generate as command
from donimoes_docs.engine.generating.symmetry import layout_likeness

OLD = "```domino\n1|2\n\n  3|4\n```\n\n```solution\n12R\n```\n"
AUTHORS = (
    f"# Café {{puzzle=unmatched}}\n\nMy  own\twords. \n\n## Puzzle 7\n\n{OLD}\n## Thanks\n\nBye"
)


@pytest.fixture
def into(donimoes):
    def into(path, *flags, puzzle="unmatched"):
        usual = "--grade", "easy", "--count", 2, "--seed", 1, "--seconds", "inf"
        return donimoes("generate", puzzle, "--into", path, *usual, *flags)

    return into


def problems_in(path):
    report = check_book(path, strict=True)
    assert report.diagnostics == ()
    assert {verdict.status for verdict in report.verdicts} == {"verified"}
    return report.book.problems


def test_a_chapter_is_started_and_its_numbers_run_on(into, tmp_path):
    path = tmp_path / "new" / "slides.md"
    assert into(path).stdout == f"Added problems 1 to 2 to {path}.\n"
    before = path.read_bytes()
    assert into(path, "--count", 1).stdout == f"Added problem 3 to {path}.\n"
    assert path.read_bytes().startswith(before)
    assert [(p.name, p.heading.grade) for p in problems_in(path)] == [(n, "easy") for n in "123"]


@pytest.mark.parametrize("top", ["book.toml", "index.md", "one/a.md"])
def test_the_same_seed_repeats_nothing_in_the_book(into, write, tmp_path, top):
    write(top, "")
    other = "one/second.md" if "/" in top else "two/second.md"
    assert into(tmp_path / "one/first.md").exit_code == into(tmp_path / other).exit_code == 0
    assert len({layout_likeness(each.board.diagram) for each in problems_in(tmp_path)}) == 4


@pytest.mark.parametrize(
    ("mark", "encoding", "line_end"),
    [(b"", "utf-8", "\n"), (codecs.BOM_UTF8, "utf-8", "\r"), (b"\xff\xfe", "utf-16-le", "\r\n")],
)
def test_the_authors_file_is_kept_to_the_byte(into, write, mark, encoding, line_end):
    def saved(text):
        return text.replace("\n", line_end).encode(encoding)

    path = write("a.md", mark + saved(AUTHORS))
    assert into(path).exit_code == 0
    head, thanks, tail = AUTHORS.partition("\n## Thanks")
    data = path.read_bytes()
    assert data.startswith(mark + saved(head)) and data.endswith(saved(thanks + tail))
    assert not {"\r", "\n"} & set(data.decode(encoding).replace(line_end, ""))
    assert [each.heading.text for each in problems_in(path)] == ["Puzzle 7", "Puzzle 8", "Puzzle 9"]


@pytest.mark.parametrize(
    ("text", "headings"),
    [
        (" \n", "## Problems|### Problem 1"),
        ("# Unmatched Donimoes\nRules.\n# Notes", "## Problems|### Problem 1|# Notes"),
        ("---\npuzzle: unmatched\n---\n## Problems\n## Notes\n", "### Problem 1|## Notes"),
        ("---\npuzzle: unmatched\nlanguage: de\n---\nRegeln.", "## Aufgaben|### Aufgabe 1"),
        ("# Mine\n\nWords.\n", '## Unmatched Donimoes {puzzle="unmatched"}|### Problem 1'),
        (
            "# A {puzzle=unmatched}\n## Problem 1\n\n    1|2\n\n      3|4\n\n## Solutions\n1. 12R",
            "## Problem 1|## Problem 2|## Solutions",
        ),
    ],
)
def test_problems_go_where_their_puzzle_is(into, write, text, headings):
    path = write("a.md", text)
    assert into(path, "--count", 1).exit_code == 0
    lines = path.read_text("utf-8").replace(" {grade=easy}", "").splitlines()
    assert "|".join(line for line in lines if line.startswith("#")).endswith(headings)
    assert problems_in(path)[-1].puzzle == "unmatched"


@pytest.mark.parametrize(
    ("files", "flags", "words"),
    [
        ({}, "--moves 12", "no easy problem of Capturing Donimoes takes 12 moves"),
        ({}, "--seconds 1e-9", "Nothing is written"),
        ({"a.md": "# Capturing Donimoes\n\n```text\nopen"}, "", "would not be read rightly"),
        ({"a.md": b"# Caf\xe9"}, "", "bad-encoding"),
        ({"index.md": b"# Caf\xe9"}, "", "until the whole book can be read"),
    ],
)
def test_a_refusal_leaves_the_file_as_it_was(into, write, tmp_path, files, flags, words):
    paths = [write(name, text) for name, text in ({"a.md": "# Mine\n"} | files).items()]
    before = {path: path.read_bytes() for path in paths}
    result = into(paths[0], *flags.split(), puzzle="capturing")
    assert (result.exit_code, words in result.stderr) == (1, True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_an_edit_during_the_search_is_not_lost(into, write, monkeypatch):
    path, search = write("a.md", AUTHORS), command.generate

    def edit_and_search(*arguments):
        path.write_text("Edited.")
        return search(*arguments)

    monkeypatch.setattr(command, "generate", edit_and_search)
    assert "changed during the search" in into(path).stderr
    assert path.read_text() == "Edited."


def test_only_a_chapter_is_extended(into, write):
    assert "must end in .md" in into(write("book.toml", "")).stderr
