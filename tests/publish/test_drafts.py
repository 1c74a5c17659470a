"""A draft is checked and previewed, and is in no output."""

import pytest

from donimoes_docs import build_book
from donimoes_docs.publish.preview.live_book import LiveBook
from tests.book.samples import checked, codes, contents_of, picture, statuses, write_book

FINISHED = {
    "book.toml": 'play = "off"',
    "index.md": "# Yard\n\nA siding.\n\n## Contents\n",
    "a.md": "# Sidings {puzzle=unmatched}\n## Problem 1<A><SOLVES-A>",
}
DRAFT = """---
draft: true
---
# Secret {puzzle=unmatched}
![Plan](plan.png) [Sheet](sheet.txt)
## Problem 7<B><SOLVES-B>
## Glossary
Siding
: A secret.
"""
WITH_DRAFT = FINISHED | {
    "b.md": DRAFT,
    "plan.png": picture(),
    "sheet.txt": "",
    "index_contents.csv": "Secret,Coming soon",
}


@pytest.mark.parametrize("command", ["build", "print", "export", "ebook"])
def test_every_output_is_that_of_the_book_without_it(donimoes, tmp_path, command):
    for name, files in ("with", WITH_DRAFT), ("without", FINISHED):
        book, out = write_book(tmp_path / name / "book", files), tmp_path / name / "out" / "a.epub"
        assert donimoes(command, book, "-o", out).exit_code == 0
    assert contents_of(tmp_path / "with/out") == contents_of(tmp_path / "without/out")


@pytest.mark.parametrize(
    ("line", "is_draft", "said"),
    [
        ("draft: true", True, ""),
        ('Draft: "Yes"', True, ""),
        ("published: False", True, ""),
        ("draft: true\npublished: true", True, ""),
        ("draft: nearly", True, "bad-front-matter"),
        ("draft: true\ntitle: A: B", True, "bad-front-matter"),
        ("title: [\npublished: no", True, "bad-front-matter"),
        ("draft:true", True, "bad-front-matter"),
        ('"draft": true', True, ""),
        ("draft: false\ntitle: A: B", False, "bad-front-matter"),
        ("draft: false", False, ""),
        ("published: 2020-01-31", False, ""),
    ],
)
def test_what_marks_a_draft(tmp_path, line, is_draft, said):
    report = checked(tmp_path, FINISHED | {"b.md": f"---\n{line}\n---\nWords."})
    assert (bool(report.book.drafts), codes(report)) == (is_draft, said)


def test_a_draft_is_checked_and_its_faults_are_not_published(tmp_path):
    files = WITH_DRAFT | {"b.md": DRAFT.replace("SOLVES-B", "SOLVES-A")}
    book = write_book(tmp_path / "book", files)
    report = build_book(book, tmp_path / "site", pdf=False, keep_going=True)
    assert (statuses(report), codes(report)) == ("1:verified 7:wrong", "illegal-move")
    assert not any(b"illegal-move" in data for data in contents_of(tmp_path / "site").values())


def test_a_link_into_a_draft_is_dead(tmp_path):
    (fault,) = checked(tmp_path, WITH_DRAFT | {"c.md": "[](b.md#secret)"}).diagnostics
    assert (fault.code, "draft" in fault.hints[0]) == ("dead-link", True)


def test_a_drafts_solution_is_not_published_from_another_chapter(tmp_path):
    files = {
        "b.md": "---\ndraft: true\n---\n# Secret {puzzle=unmatched}\n## Problem 7<B>",
        "c.md": "# Secret Solutions\n\n7. 56R",
    }
    report = checked(tmp_path, FINISHED | files)
    assert (statuses(report), codes(report)) == ("1:verified 7:verified", "orphan-solution")


def test_a_book_of_drafts_passes_its_check_and_publishes_nothing(tmp_path):
    text = "---\ndraft: true\n---\nWords."
    assert checked(tmp_path, text).ok
    report = build_book(tmp_path / "book.md", tmp_path / "site", keep_going=True)
    assert (codes(report), report.written) == ("empty-book", False)


def test_the_preview_shows_it_as_a_draft(tmp_path):
    book = LiveBook(write_book(tmp_path, WITH_DRAFT), print)
    book.read()
    assert [b"is not published" in book.file(n) for n in ("a.html", "b.html")] == [False, True]


@pytest.mark.parametrize(
    ("front", "is_draft", "faults"),
    [
        ('title = "B"\ndate = 2020-01-31T10:00:00Z\ndraft = true\n[params]\na = 1\n+++', True, []),
        ("draft = false\n[params]\ndraft = true\n+++", False, []),
        ("draft = true\ntitle = B\nweight = 1\n+++", True, [3]),
        ("draft: true\n+++", True, [2]),
        ("draft = true", True, [1]),
        ('weight = 1\n\ndraft = "nearly"\n+++', True, [4]),
        ("Draft players, then play.\n+++", False, []),
    ],
)
def test_hugos_front_matter_marks_a_draft_too(tmp_path, front, is_draft, faults):
    report = checked(tmp_path, FINISHED | {"b.md": f"+++\n{front}\n\nWords."})
    assert bool(report.book.drafts) == is_draft
    assert [each.span.line for each in report.diagnostics] == faults
