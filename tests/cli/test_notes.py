"""A note is advice: it is shown, and fails nothing."""

import json

import pytest

from tests.book.samples import picture


@pytest.fixture
def book(write):
    write("book/a.png", picture())
    return write("book/index.md", "# A\n\n![](a.png)\n").parent


def test_a_note_is_printed_in_every_format_and_fails_no_strict_run(donimoes, book):
    text, data, github = (
        donimoes("check", book, "--strict", "--format", form) for form in ("text", "json", "github")
    )
    assert text.exit_code == data.exit_code == github.exit_code == 0
    assert "index.md:3:1: note[missing-alt]: " in text.stdout
    assert text.stdout.endswith("0 errors, 0 warnings, 1 note\n")
    assert [each["severity"] for each in json.loads(data.stdout)["diagnostics"]] == ["note"]
    assert github.stdout.startswith("::notice file=")


def test_a_note_stops_no_build_and_is_not_published(donimoes, book, tmp_path):
    assert donimoes("build", book, "-o", tmp_path / "site", "--strict", "--no-pdf").exit_code == 0
    assert "alt text" not in (tmp_path / "site/index.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "text"),
    [("book.toml", 'allow = ["missing-alt"]'), ("index.md", "# A {allow=missing-alt}\n![](a.png)")],
)
def test_a_note_may_be_allowed(donimoes, book, write, name, text):
    write(f"book/{name}", text)
    assert donimoes("check", book).stdout == "0 diagrams; 0 errors, 0 warnings\n"
