"""`donimoes recode`: a book in a code page is refused, and then converted without loss."""

import errno
import os

import pytest

from donimoes_docs import check_book

CAFE = "# Café\r\n\r\n„Zu groß“, dit André\u00a0».\r\n"


def files_of(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("windows-1250", "Połóż kość na stół"),
        ("cp1250", "Přiložte kámen k řadě"),
        ("windows-1254", "Taşı ağır oynayın"),
        ("cp932", "牌を表にする"),
        ("windows-1251", "Правила игры"),
        ("utf-16-le", "Marée"),
        ("utf-32", "Marée"),
    ],
)
def test_a_code_page_is_refused_until_it_is_converted(donimoes, write, tmp_path, encoding, words):
    text = f"Text.\r\n\r\n# {words}\r\n"
    path = write("a.md", text.encode(encoding))
    assert [each.code for each in check_book(path).diagnostics] == ["bad-encoding"]
    result = donimoes("recode", path, "--from", encoding)
    assert (result.exit_code, words in result.stdout) == (0, True)
    assert files_of(tmp_path) == {"a.md": text.encode(), "a.md.bak": text.encode(encoding)}
    assert check_book(path, strict=True).ok
    assert "nothing to convert" in donimoes("recode", path, "--from", encoding).stdout


def test_every_text_of_the_book_is_converted_and_no_other_file(donimoes, write, tmp_path):
    converted = {
        "book.toml": 'title = "Été"\nlanguage = "fr"\nchapters = ["_thé.md", "part", "b.md"]',
        "_thé.md": CAFE,
        "part/a.md": "# Marée",
        "b_contents.csv": "heading;description\nMarée;Brève",
        "_locale/fr.po": 'msgid "Next"\nmsgstr "Après"',
        "_theme/main.html": "{# é #}",
        "_theme/extra.css": "/* é */",
        "_theme/book.typ": "// é",
    }
    left = {
        "b.md": "# Thé".encode("utf-16"),
        "_locale/pl.po": '"Content-Type: text/plain; charset=cp1250\\n"\n# ł'.encode("cp1250"),
        "_notes.md": b"\xe9",
        "tally.csv": b"\xe9",
        "_theme/logo.png": b"\x89PNG\0",
    }
    saved = {name: text.encode("cp1252") for name, text in converted.items()}
    for name, data in (saved | left).items():
        write(name, data)
    assert donimoes("recode", tmp_path, "--from", "windows-1252").exit_code == 0
    assert files_of(tmp_path) == (
        left
        | {name: text.encode() for name, text in converted.items()}
        | {f"{name}.bak": data for name, data in saved.items()}
    )
    assert check_book(tmp_path, strict=True).ok


@pytest.mark.parametrize(
    ("name", "data", "encoding", "said"),
    [
        ("a.md.bak", b"Mine", "cp1252", "a.md.bak: error[bad-output]"),
        ("b.md", b"# B\n\x81", "cp1252", "b.md:2: error[bad-encoding]"),
        ("b.md", b"# B\n\xe9\0", "cp1252", "b.md:2: error[bad-encoding]"),
        ("b.md", b"# B", "latin-1", "a.md:3: error[bad-encoding]"),
        ("b.md", b"# Th\xe9\n" + "Café".encode(), "cp1252", "this line is in UTF-8"),
        ("b.md", b"\xef\xbb\xbf# B\n\xe9", "cp1252", "this line is in UTF-8"),
    ],
)
def test_one_doubt_leaves_every_file_as_it_was(
    donimoes, write, tmp_path, name, data, encoding, said
):
    write("a.md", CAFE.encode("cp1252"))
    write(name, data)
    before = files_of(tmp_path)
    result = donimoes("recode", tmp_path, "--from", encoding)
    assert (result.exit_code, files_of(tmp_path)) == (1, before)
    assert said in result.output


@pytest.mark.parametrize("writes", range(4))
def test_a_disk_that_fills_leaves_every_file_as_it_was(
    donimoes, write, tmp_path, monkeypatch, writes
):
    room = iter(range(writes))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    for name in "a.md", "b.md":
        write(name, CAFE.encode("cp1252"))
    before = files_of(tmp_path)
    monkeypatch.setattr(os, "fsync", fsync)
    assert donimoes("recode", tmp_path, "--from", "cp1252").exit_code == 1
    assert files_of(tmp_path) == before


@pytest.mark.parametrize("flags", [[], ["--from", "polish"], ["--from", "base64"]])
def test_the_encoding_must_be_named(donimoes, write, flags):
    assert donimoes("recode", write("a.md", b"\xe9"), *flags).exit_code == 2
