import os
import subprocess
import sys

import pytest

from tests.book.samples import contents_of, picture, write_book

GOOD = "# Box\n## Problem 1 {puzzle=unmatched}<A><SOLVES-A>"
WRONG = GOOD.replace("SOLVES-A", "SOLVES-B")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_rules_go_to_site_with_one_pdf(donimoes, tmp_path):
    write_book(tmp_path, {"rules/index.md": GOOD})
    result = donimoes("build")
    assert result.exit_code == 0
    assert result.stdout.endswith(f"Wrote site{os.sep}index.html and site{os.sep}box.pdf\n")
    assert [path.name for path in tmp_path.glob("site/**/*.pdf")] == ["box.pdf"]
    assert donimoes("build", "--no-pdf").exit_code == 0
    assert not list(tmp_path.glob("site/**/*.pdf"))


@pytest.mark.parametrize(
    ("changes", "flags"),
    [
        ({"rules/index.md": WRONG}, []),
        ({"rules/index.md": GOOD + "[a](#b)"}, ["--strict"]),
        ({"rules/index.md": b"\x81\x81"}, ["--keep-going"]),
        ({"rules/_theme/page.html": "{{ 1 / 0 }}"}, ["--keep-going"]),
    ],
)
def test_a_failed_build_leaves_the_last_output_untouched(donimoes, tmp_path, changes, flags):
    write_book(tmp_path, {"rules/index.md": GOOD})
    donimoes("build", "--no-pdf")
    before = contents_of(tmp_path / "site")
    write_book(tmp_path, changes)
    result = donimoes("build", "--no-pdf", *flags)
    assert (result.exit_code, "Nothing was written" in result.stdout) == (1, True)
    assert ("--keep-going" in result.stdout) == ("--keep-going" not in flags)
    assert contents_of(tmp_path / "site") == before


def test_a_temporary_folder_that_cannot_be_made_is_our_error(donimoes, tmp_path, monkeypatch):
    write_book(tmp_path, {"rules/index.md": GOOD})
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "absent"))
    result = donimoes("build")
    assert (result.exit_code, "error[bad-output]" in result.stdout) == (1, True)
    assert not (tmp_path / "site").exists()


def test_keep_going_publishes_the_fault_and_still_fails(donimoes, tmp_path):
    write_book(tmp_path, {"rules/index.md": WRONG})
    assert donimoes("build", "--no-pdf", "--keep-going").exit_code == 1
    assert b"not on the board" in b"".join(contents_of(tmp_path / "site").values())


@pytest.mark.parametrize("command", ["build", "export"])
@pytest.mark.parametrize(
    ("source", "output"),
    [("a/b", "a/b"), ("a/b", "a"), ("a/b/c.md", "a/b"), ("a/b", "link"), ("a/b", "a/b/new/..")],
)
def test_an_output_folder_that_holds_the_source_is_refused(
    donimoes, tmp_path, command, source, output
):
    write_book(tmp_path, {"a/b/c.md": GOOD})
    (tmp_path / "link").symlink_to("a")
    before = contents_of(tmp_path)
    result = donimoes(command, source, "-o", output, "--keep-going")
    assert (result.exit_code, "holds the book's source" in result.stdout) == (1, True)
    assert contents_of(tmp_path) == before


def test_an_output_inside_the_book_is_never_read_back(donimoes, tmp_path):
    write_book(tmp_path, {"rules/a\u00a0b.md": GOOD})
    for _ in range(2):
        assert donimoes("export", "-o", "rules/out", "--images", "svg").exit_code == 0
    assert donimoes("check", "--strict").stdout.startswith("1 diagram; 1 problem (1 verified)")


@pytest.mark.parametrize(
    "flags", [["--paper", "a6"], ["--no-pdf", "--booklet"], ["-o", "rules/index.md"]]
)
def test_wrong_usage(donimoes, tmp_path, flags):
    write_book(tmp_path, {"rules/index.md": GOOD})
    assert donimoes("build", *flags).exit_code == 2


@pytest.mark.slow
def test_the_same_bytes_in_any_locale_folder_and_hash_order_from_a_read_only_source(tmp_path):
    files = {
        "book.toml": 'cover = "mon café.png"\nsite_url = "https://example.com/"',
        "index.md": "# Règles\n![Café](<mon café.png>) [цель](<jeux d'été/цель.md#цель>)",
        "jeux d'été/цель.md": GOOD + "## Цель",
        "jeux d'été/цель_contents.csv": "Цель,Très simple",
        "éa.md": "Text.",
        "f.md": "## Problem 1 {puzzle=dominosa}<GRID><SOLVES-GRID>",
        "mon café.png": picture(),
    }
    book = write_book(tmp_path / "mon livre é", files)
    before = contents_of(book)
    for path in *book.rglob("*"), book:
        path.chmod(0o555)
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    elsewhere = ascii_only | {"PYTHONHASHSEED": "2", "TZ": "Pacific/Kiritimati"}
    runs = (tmp_path, book.name, {"PYTHONHASHSEED": "1"}), (book, ".", elsewhere)
    for number, (folder, source, settings) in enumerate(runs):
        for command in "build", "export":
            output = tmp_path / f"résultat {number}" / command
            words = [sys.executable, "-m", "donimoes_docs", command, source, "-o", output]
            run = subprocess.run(words, cwd=folder, env=os.environ | settings, capture_output=True)
            assert (run.returncode, run.stderr) == (0, b"")
            assert "0 warnings" in run.stdout.decode()
            assert str(output) in run.stdout.decode()
    assert contents_of(tmp_path / "résultat 0") == contents_of(tmp_path / "résultat 1")
    assert contents_of(book) == before


@pytest.mark.parametrize("command", ["build", "check", "studio"])
def test_with_no_rules_folder_it_says_what_to_type(donimoes, command):
    result = donimoes(command)
    assert (result.exit_code, "type . for this folder" in result.stderr) == (2, True)
