import errno
import os
import stat
import subprocess
import sys

import pytest

from donimoes_docs import check_book
from donimoes_docs.check.proofs import proving
from donimoes_docs.check.proofs.searching import settle
from donimoes_docs.cli.commands import fill

BOARD = "3|0 3|4\n\n1|2 0|2"
FENCE = f"```domino\n{BOARD}\n```"
INDENTED = "    3|0 3|4\n\n    1|2 0|2"
ADDED = "\n\n```solution\n4dR, 3dR\n```"
TOP = "# Café {puzzle=drivers}\n\n"
BOOK = f"{TOP}## Problem 1\n\n{FENCE}\n\nWords.  @\n\n## Problem 2\n\n{INDENTED}@"
POSIX = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and links")


@pytest.fixture(autouse=True)
def search_here(monkeypatch):
    """Worker processes have tests of their own, and take 0.1 s each to start."""
    monkeypatch.setattr(proving, "settle_all", lambda jobs, progress, keep: list(map(settle, jobs)))


@pytest.fixture
def book(write):
    return write("book.md", BOOK.replace("@", ""))


def is_untouched(book):
    return book.read_bytes() == BOOK.replace("@", "").encode()


def within(first, rest, text):
    return first + text.replace("\n", "\n" + rest)


@pytest.mark.parametrize("ending", ["", "\n", "\n\n\n", "\x1a"])
@pytest.mark.parametrize(
    ("mark", "encoding", "line_end"),
    [
        ("", "utf-8", "\n"),
        ("\ufeff", "utf-8", "\r\n"),
        ("", "utf-8", "\r"),
        ("\ufeff", "utf-16-le", "\r\n"),
        ("\ufeff", "utf-16-be", "\n"),
    ],
)
def test_no_other_byte_changes(donimoes, write, mark, encoding, line_end, ending):
    def saved(added):
        return (mark + BOOK.replace("@", added) + ending).replace("\n", line_end).encode(encoding)

    path = write("book.md", saved(""))
    result = donimoes("fill", path)
    assert (result.exit_code, path.read_bytes()) == (0, saved(ADDED))
    assert "Wrote 2 of 2" in result.stdout
    assert check_book(path, strict=True).ok
    written = path.stat()
    assert "nothing to fill" in donimoes("fill", path).stdout
    assert (path.stat().st_ino, path.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)


def test_odd_characters_and_mixed_line_ends_stay(donimoes, write):
    text = BOOK.replace("Café", "Cafe\u0301 \u2028\x0c\x85").replace("Words.  @\n", "Words\t@\n\r")
    path = write("book.md", text.replace("@", ""))
    donimoes("fill", path)
    assert path.read_bytes() == text.replace("@", ADDED).encode()


@pytest.mark.parametrize(
    "body",
    [
        f"Problem 1\n---------\n{FENCE}\n## Problem 2\n{INDENTED}\nText",
        f"## Problem 1\n\n### Board\n\n{FENCE}\n\n### Hint\n\n{FENCE}\n\n## Problem 2\n{FENCE}",
        f"## Problem 1\n\n{FENCE}\n\n### Problem 1b\n\n{FENCE.replace('```', '~~~~')}",
        within("> ", "> ", f"## Problem 1\n{FENCE}\n## Problem 2\n{INDENTED}"),
        within(">", ">", f"## Problem 1\n{FENCE}\n## Problem 2\n{FENCE}"),
        within("- ", "  ", f"## Problem 1\n{FENCE}")
        + within("\n- ", "  ", f"## Problem 2\n{FENCE}"),
        "## Problem 1\n" + within("10. > ", "    > ", FENCE) + f"\n## Problem 2\n{INDENTED}",
        "## Problem 1\n"
        + within("- ", "  ", INDENTED)
        + "\n## Problem 2\n"
        + within("  ", "  ", FENCE),
        f"## Problem 1\n{INDENTED}\n    \n\n## Problem 2\n{INDENTED}".replace("    ", "\t"),
    ],
    ids=["tight", "sub", "nested", "quote", "close-quote", "list", "both", "margins", "tabs"],
)
def test_problems_in_odd_places(donimoes, write, body):
    path = write("book.md", f"{TOP}{body}\n")
    assert donimoes("fill", path).exit_code == 0
    report = check_book(path, strict=True)
    assert (report.faults, [each.moves for each in report.verdicts]) == ((), [2, 2])
    lines = iter(path.read_text(encoding="utf-8").split("\n"))
    assert all(line in lines for line in f"{TOP}{body}".split("\n"))


def test_what_the_author_wrote_or_left_out_on_purpose_stays(donimoes, write, tmp_path):
    text = (
        f"{TOP}## Problem 1\n{FENCE}\n```solution\n1R\n```\n"
        f"## Problem 2 {{allow=missing-solution}}\n{FENCE}\n"
        f"## Problem 3\n{FENCE}\n## Problem 4\n{FENCE}@\n"
    )
    path = write("a.md", text.replace("@", ""))
    answers = write("b.md", "# Donimo Drivers Solutions\n\n3. 9U\n")
    result = donimoes("fill", tmp_path)
    assert (result.exit_code, path.read_bytes()) == (0, text.replace("@", ADDED).encode())
    assert answers.read_bytes().endswith(b"3. 9U\n")
    assert "The book has faults" in result.stdout


def test_layout_puzzles(donimoes, write):
    square = "0|0 0|0\n\n0     0\n-     -\n0     0\n\n0|0 0|0"
    text = "# Dominosa\n## Problem 1\n```domino\n0 0 1\n\n1 1 0\n```\n"
    path = write("book.md", f"{text}# Square of Six\n```domino\n{square}\n```\n")
    assert donimoes("fill", path).exit_code == 0
    assert [each.status for each in check_book(path).verdicts] == ["verified"] * 2


@pytest.mark.parametrize(
    ("problem", "why"),
    [
        ("## Problem 3\n```domino\n1 0|5 2\n-     -\n1 6|0 2\n\n3|3 4|4\n```", "[unsolvable]"),
        ("## Problem 3\n```domino\n1|2\n```", "no board that can be played"),
        (f"# Other\n## Problem 3\n{FENCE}", "its puzzle is unknown"),
        (f"## Problem 3\n```domino\n{BOARD}", "is the diagram's fence closed?"),
    ],
)
def test_a_problem_that_cannot_be_filled_does_not_stop_the_rest(donimoes, write, problem, why):
    text = f"{BOOK}\n\n{problem}\n"
    path = write("book.md", text.replace("@", ""))
    result = donimoes("fill", path)
    assert (result.exit_code, path.read_bytes()) == (1, text.replace("@", ADDED).encode())
    assert why in result.stdout


def test_an_unread_file_may_hold_the_solutions(donimoes, write, book):
    write("solutions.md", b"\0\0\0\xff")
    result = donimoes("fill", book.parent)
    assert (result.exit_code, is_untouched(book)) == (1, True)
    assert "bad-encoding" in result.stdout


@POSIX
def test_permissions_and_links_stay(donimoes, book, tmp_path):
    book.chmod(0o640)
    (link := tmp_path / "link.md").symlink_to(book)
    donimoes("fill", link)
    assert (link.is_symlink(), stat.S_IMODE(book.stat().st_mode)) == (True, 0o640)
    assert book.read_bytes() == BOOK.replace("@", ADDED).encode()


@pytest.mark.parametrize("during", ["search", "filled"])
def test_an_edit_made_meanwhile_is_kept(donimoes, book, monkeypatch, during):
    def edit_and(*arguments, work=getattr(fill, during)):  # noqa: B008
        book.write_bytes(b"# Second thoughts")
        return work(*arguments)

    monkeypatch.setattr(fill, during, edit_and)
    result = donimoes("fill", book)
    assert (result.exit_code, book.read_bytes()) == (1, b"# Second thoughts")
    assert "changed during the search" in result.stdout


def test_a_full_disk_loses_nothing(donimoes, book, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    result = donimoes("fill", book)
    assert (result.exit_code, is_untouched(book), list(book.parent.iterdir())) == (1, True, [book])
    assert "no space left" in result.stdout


@pytest.mark.slow
def test_a_run_that_dies_while_writing_loses_nothing(donimoes, book):
    code = "import os, donimoes_docs.cli as cli; os.fsync = lambda _: os._exit(9); cli.main()"
    assert subprocess.run([sys.executable, "-c", code, "fill", book]).returncode == 9
    assert is_untouched(book)
    assert donimoes("fill", book.parent).exit_code == 0
    assert book.read_bytes() == BOOK.replace("@", ADDED).encode()


@pytest.mark.parametrize(
    "rest",
    [
        "\n\nUse two moves.\n\n- Only dice.@\n\n## Credits",
        "\n\n<details>\n\nThink.\n\n</details>@\n\n<a name='credits'></a>\n## Credits",
        "\n\nUse two moves.@\n\n---\n\nThanks.",
        f"@\n\nExample:\n\n{FENCE}",
    ],
)
def test_the_text_under_a_board_stays_before_its_solution(donimoes, write, rest):
    text = f"{TOP}## Problem 1\n\n{FENCE}{rest}\n"
    path = write("book.md", text.replace("@", ""))
    donimoes("fill", path)
    assert path.read_text("utf-8") == text.replace("@", ADDED)
