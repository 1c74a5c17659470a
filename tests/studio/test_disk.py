"""Nothing is lost on disk, and nothing is written but a chapter."""

import os

import pytest


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edit(ask, old, new, chapter="index.md"):
    file = ask("read", chapter=chapter)
    return ask(
        "save", chapter=chapter, text=file["text"].replace(old, new), version=file["version"]
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"# A\r\n\r\nold\r\n", b"# A\r\n\r\nnew\r\nmore\r\n"),
        (b"# A\n\nold", b"# A\n\nnew\nmore"),
        (b"# A\r\n\nold\nend\r\n\n", b"# A\r\n\nnew\nmore\nend\r\n\n"),
        ("\ufeff# e\u0301\rold\r".encode(), "\ufeff# e\u0301\rnew\rmore\r".encode()),
        ("# é\r\nold".encode("utf-16"), "# é\r\nnew\r\nmore".encode("utf-16")),
    ],
)
def test_a_save_changes_only_what_was_typed(book, ask, before, after):
    folder = book(index=before)
    edit(ask, "old", "new\nmore")
    assert (folder / "index.md").read_bytes() == after


def test_a_file_that_has_changed_is_replaced_only_once_the_author_has_seen_that(book, ask):
    path = book(index="# A\n") / "index.md"
    opened = ask("read", chapter="index.md")
    path.write_bytes(b"# Theirs\n")

    shown = ask("save", chapter="index.md", text="# Mine\n", version=opened["version"])

    assert shown["changes"][1:3] == ["-# Theirs", "+# Mine"]
    assert path.read_bytes() == b"# Theirs\n"
    ask("save", chapter="index.md", text="# Mine\n", version=shown["version"])
    assert path.read_bytes() == b"# Mine\n"


def test_a_chapter_that_was_deleted_meanwhile_can_be_saved_again(book, ask):
    path = book(index="# A\n") / "index.md"
    opened = ask("read", chapter="index.md")
    path.unlink()
    shown = ask("save", chapter="index.md", text="# Mine\n", version=opened["version"])
    ask("save", chapter="index.md", text="# Mine\n", version=shown["version"])
    assert path.read_bytes() == b"# Mine\n"


def test_a_save_that_fails_leaves_the_file_whole(book, ask, monkeypatch):
    folder = book(index="old\n")
    before = contents(folder)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)

    assert "no space" in edit(ask, "old", "new")["refusal"]
    assert "zero character" in edit(ask, "old", "\0")["refusal"]
    assert contents(folder) == before


@pytest.mark.parametrize(
    "name",
    [
        "../outside.md",
        "{tmp}/outside.md",
        "book.toml",
        "rules.py",
        ".git/a.md",
        "new.md",
        "link.md",
        "code.md",
    ],
)
def test_only_a_chapter_inside_the_book_is_read_or_written(book, ask, write, tmp_path, name):
    outside, code = write("outside.md", "# Private\n"), write("book/rules.py", "")
    write("book/.git/a.md", "# Private\n")
    try:
        (tmp_path / "book/link.md").symlink_to(outside)
        (tmp_path / "book/code.md").symlink_to(code)
    except OSError:
        pytest.skip("this needs symbolic links")
    book(index="# A\n", toml='chapters = ["index.md", "../outside.md", "rules.py", ".git/a.md"]\n')
    before, name = contents(tmp_path), name.format(tmp=tmp_path)

    assert "not a chapter" in ask("read", chapter=name)["refusal"]
    assert "not a chapter" in ask("save", chapter=name, text="x", version="")["refusal"]
    assert contents(tmp_path) == before


def test_a_chapter_is_added_inside_the_book_and_over_nothing(book, ask):
    folder = book(index="# A\n")

    added = ask("add", title="../My Game", beside="index.md")

    assert added["chapters"] == ["index.md", added["chapter"]]
    assert (folder / "my-game.md").read_bytes() == b"# ../My Game\n\n"
    assert "there already" in ask("add", title="Index", beside="index.md")["refusal"]
    assert (folder / "index.md").read_bytes() == b"# A\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", ""),
        ('chapters = ["."]', 'chapters = ["."]'),
        ('chapters = ["index.md", "z.md"] # All', 'chapters = ["index.md", "b.md", "z.md"] # All'),
        ("chapters = ['z.md']", "chapters = ['z.md', \"b.md\"]"),
        (
            '\ufeffchapters = [\r\n  "index.md", # First\r\n]\r\n',
            '\ufeffchapters = [\r\n  "index.md", # First\r\n  "b.md",\r\n]\r\n',
        ),
    ],
)
def test_a_new_chapter_joins_the_list_in_book_toml(book, ask, before, after):
    folder = book(index="# A\n", z="# Z\n", toml=before)
    assert ask("add", title="B", beside="index.md")["isListed"]
    assert (folder / "book.toml").read_bytes() == after.encode()


def test_a_book_toml_that_lies_outside_the_book_is_left_alone(book, ask, write):
    folder, outside = book(index="# A\n"), write("shared.toml", 'chapters = ["index.md"]')
    (folder / "book.toml").unlink()
    try:
        (folder / "book.toml").symlink_to(outside)
    except OSError:
        pytest.skip("this needs symbolic links")
    assert not ask("add", title="B", beside="index.md")["isListed"]
    assert outside.read_bytes() == b'chapters = ["index.md"]'
