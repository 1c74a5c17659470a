"""Every command overwrites or removes only what we wrote and nobody has changed since."""

import errno
import json
import os
from io import BytesIO
from itertools import count, permutations
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image

from donimoes_docs.cli.commands import play
from donimoes_docs.diagnostics import FileError
from donimoes_docs.publish.epub.archive import write_epub, zipped
from donimoes_docs.publish.writing.output_folder import write_folder
from tests.book.samples import contents_of, picture, write_book

COMMANDS = {"build": ["--no-pdf"], "export": ["--images", "svg"], "print": []}
TYPED_RECORD = "```record\ngame: draw\nhands: 55 / 12\n\n1: 55\n```\n"


@pytest.fixture
def publish(donimoes, tmp_path):
    files = {
        "book.toml": 'play = "off"',
        "index.md": "# Sidings\n<A>\n![Teal](a.png)",
        "a.png": picture(),
    }
    book = write_book(tmp_path / "book", files)
    return lambda command: donimoes(command, book, "-o", tmp_path / "out", *COMMANDS[command])


def published(folder):
    return {k: v for k, v in contents_of(folder).items() if not k.startswith(".donimoes-")}


@pytest.mark.parametrize(
    ("command", "name"), [("export", "index.md"), ("build", "index.html"), ("print", "handout.pdf")]
)
def test_an_edited_file_is_refused_until_it_is_deleted(publish, tmp_path, command, name):
    publish(command)
    edited = tmp_path / "out" / name
    edited.write_bytes(edited.read_bytes() + b"My own words.")
    before, result = published(tmp_path / "out"), publish(command)
    assert (result.exit_code, published(tmp_path / "out")) == (1, before)
    assert f"{edited}: error[bad-output]" in result.output
    edited.unlink()
    assert publish(command).exit_code == 0


def test_an_edited_file_that_is_no_longer_published_stays(tmp_path):
    write_folder(tmp_path, "export", {"a.md": b"a", "b.md": b"b"})
    (tmp_path / "a.md").write_bytes(b"mine")
    write_folder(tmp_path, "export", {"c.md": b"c"})
    assert published(tmp_path) == {"a.md": b"mine", "c.md": b"c"}


def test_line_ends_that_git_changed_are_no_edit(tmp_path):
    write_folder(tmp_path, "export", {"a.md": b"a\n"})
    (tmp_path / "a.md").write_bytes(b"a\r\n")
    write_folder(tmp_path, "export", {"a.md": b"b\n"})
    assert published(tmp_path) == {"a.md": b"b\n"}


@pytest.mark.parametrize(("first", "second"), list(permutations(COMMANDS, 2)))
def test_two_commands_share_a_folder(publish, tmp_path, first, second):
    publish(first)
    alone = published(tmp_path / "out")
    assert publish(second).exit_code == 0
    both = published(tmp_path / "out")
    assert alone.items() < both.items()
    assert (publish(first).exit_code, published(tmp_path / "out")) == (0, both)


def test_a_file_that_two_commands_share_goes_when_neither_has_it(tmp_path):
    write_folder(tmp_path, "build", {"a.png": b"one"})
    with pytest.raises(FileError, match="what `donimoes build` wrote"):
        write_folder(tmp_path, "export", {"a.png": b"two"})
    write_folder(tmp_path, "export", {"a.png": b"one"})
    write_folder(tmp_path, "export", {"a.png": b"two"})
    write_folder(tmp_path, "export", {})
    assert published(tmp_path) == {"a.png": b"two"}
    write_folder(tmp_path, "build", {})
    assert published(tmp_path) == {}


def listed_by_name(folder, *names):
    """As the first form of the list has them, an hour ago."""
    write_book(folder, dict.fromkeys(names, b"old") | {".donimoes-files": json.dumps(names)})
    for path in folder.iterdir():
        os.utime(path, (path.stat().st_mtime - 3600,) * 2)


def test_a_list_of_names_still_tells_whose_files_they_are(tmp_path):
    listed_by_name(tmp_path, "index.html", "gone.html", "edited.html")
    (tmp_path / "edited.html").write_bytes(b"mine")
    write_folder(tmp_path, "print", {"handout.pdf": b"new"})
    assert len(published(tmp_path)) == 4
    write_folder(tmp_path, "build", {"index.html": b"new"})
    assert published(tmp_path) == {
        "index.html": b"new",
        "handout.pdf": b"new",
        "edited.html": b"mine",
    }


def test_a_file_that_is_newer_than_a_list_of_names_has_been_edited(tmp_path):
    listed_by_name(tmp_path, "a.md")
    (tmp_path / "a.md").write_bytes(b"mine")
    with pytest.raises(FileError, match="has been changed"):
        write_folder(tmp_path, "export", {"a.md": b"new"})


@pytest.mark.parametrize("is_sealed", [True, False])
def test_an_ebook_is_replaced_until_a_file_is_put_into_it(tmp_path, is_sealed):
    path = tmp_path / "a.epub"

    def write_first():
        path.unlink(missing_ok=True)
        write_epub(path, zipped({"a": b"one"}))
        if not is_sealed:
            with ZipFile(path, "a") as archive:
                archive.comment = b"Written by donimoes ebook"

    write_first()
    write_epub(path, zipped({"a": b"two"}))
    with ZipFile(path) as archive:
        assert archive.read("a") == b"two"
    write_first()
    with ZipFile(path, "a") as archive:
        archive.writestr("mine", "Mine.")
    with pytest.raises(FileError, match="bad-output"):
        write_epub(path, zipped({"a": b"two"}))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.svg", "a.PNG"])
@pytest.mark.parametrize("command", [["render", "-"], ["dungeon", "--count", "2"]])
def test_a_picture_is_replaced_until_it_is_edited(donimoes, tmp_path, command, name):
    path = tmp_path / name
    for text in "1|2", "3|4":
        assert donimoes(*command, "-o", path, input=text).exit_code == 0
    if name == "a.svg":
        path.write_bytes(path.read_bytes().replace(b"<path", b'<path id="mine"', 1))
    else:
        Image.open(BytesIO(path.read_bytes())).rotate(90).save(path)
    edited, result = path.read_bytes(), donimoes(*command, "-o", path, input="1|2")
    assert (result.exit_code, "bad-output" in result.output) == (1, True)
    assert path.read_bytes() == edited


def test_a_record_that_was_typed_or_edited_is_not_replaced(donimoes, tmp_path):
    path = tmp_path / "hand.md"
    command = "playtest", "draw", "--games", "1", "--record", path
    assert donimoes(*command).exit_code == 0
    for text in path.read_text("utf-8").replace("over: yes", "over: no"), TYPED_RECORD:
        path.write_text(text, "utf-8")
        assert (donimoes(*command).exit_code, path.read_text("utf-8")) == (1, text)


def test_a_file_that_is_saved_during_play_is_not_replaced(donimoes, tmp_path, monkeypatch):
    path = tmp_path / "hand.md"

    def move_and_save(session, style):
        path.write_text(TYPED_RECORD, "utf-8")
        return session.play(session.moves()[0])

    monkeypatch.setattr(play, "_ask", move_and_save)
    result = donimoes("play", "draw", "--seed", 1, "--record", path)
    assert (result.exit_code, path.read_text("utf-8")) == (1, TYPED_RECORD)
    assert result.output.count("bad-output") == 1


@pytest.mark.parametrize("method", ["write_bytes", "replace"])
@pytest.mark.parametrize("room", [0, 2, 4])
def test_new_leaves_nothing_when_a_write_fails(donimoes, tmp_path, monkeypatch, method, room):
    usual, calls = getattr(Path, method), count()

    def fail_once(path, argument):
        if next(calls) == room:
            raise OSError(errno.ENOSPC, "No space left on device")
        return usual(path, argument)

    monkeypatch.setattr(Path, method, fail_once)
    assert donimoes("new", tmp_path / "my" / "book").exit_code == 1
    assert list(tmp_path.iterdir()) == []
    assert donimoes("new", tmp_path / "my" / "book").exit_code == 0
