"""Nothing is lost, however a write ends."""

import errno
import json
import os
import shutil
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from donimoes_docs.diagnostics import FileError
from donimoes_docs.publish.writing.output_folder import write_folder
from donimoes_docs.publish.writing.single_file import write_file
from tests.book.samples import contents_of, write_book

OLD = {"index.html": b"old", "gone/a.svg": b"gone", "same.css": b"same"}
NEW = {"index.html": b"new" * 5000, "images/é.svg": b"added", "same.css": b"same"}
THIRD = {"index.html": b"third"}
FOREIGN = {"CNAME": b"example.com", ".git/HEAD": b"main", "images/mine.png": b"mine"}

# Dies with no clean-up, as a killed process does, at its first write or move after so many.
KILLED = f"""
import os, sys
from pathlib import Path
from donimoes_docs.publish.writing.output_folder import write_folder
left = int(sys.argv[2])
def die(event, arguments):
    global left
    if event in ("os.rename", "os.remove") or (event == "open" and "w" in str(arguments[1])):
        if (left := left - 1) < 0:
            os._exit(9)
sys.addaudithook(die)
write_folder(Path(sys.argv[1]), "build", {NEW!a})
"""


@pytest.fixture
def site(tmp_path):
    write_folder(write_book(tmp_path / "site", FOREIGN), "build", OLD)
    return tmp_path / "site"


def published(folder):
    return {k: v for k, v in contents_of(folder).items() if not k.startswith(".donimoes-")}


def test_only_what_we_wrote_is_removed(site):
    unchanged = (site / "same.css").stat().st_ino
    write_folder(site, "build", NEW)
    assert published(site) == FOREIGN | NEW
    assert ((site / "gone").exists(), (site / "same.css").stat().st_ino) == (False, unchanged)
    write_folder(site, "build", THIRD)
    assert published(site) == FOREIGN | THIRD


@pytest.mark.slow
def test_killed_at_any_step_it_leaves_whole_files_and_the_next_run_repairs_the_rest(site, tmp_path):
    for step in count():
        copy = shutil.copytree(site, tmp_path / str(step))
        status = subprocess.run([sys.executable, "-c", KILLED, copy, str(step)]).returncode
        left = published(copy)
        assert left.items() <= {*FOREIGN.items(), *OLD.items(), *NEW.items()}
        assert left.keys() >= {*FOREIGN, "index.html"}
        assert left["index.html"] == b"old" or "images/é.svg" in left
        write_folder(copy, "build", THIRD)
        assert published(copy) == FOREIGN | THIRD
        assert not (copy / ".donimoes-staging").exists()
        if status != 9:
            break
    assert (status, step > 5) == (0, True)


@pytest.mark.parametrize("room", range(4))
def test_a_full_disk_leaves_the_last_output_untouched(site, monkeypatch, room):
    before, write_bytes, writes = contents_of(site), Path.write_bytes, count()

    def fill_up(path, data):
        if next(writes) < room:
            return write_bytes(path, data)
        write_bytes(path, data[:2])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(FileError, match="no space left"):
        write_folder(site, "build", NEW)
    assert contents_of(site) == before


def test_two_writers_take_turns(site):
    outputs = [{f"{n}/{each}.svg": b"x" for each in range(30)} | THIRD for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda files: write_folder(site, "build", files), outputs))
    assert published(site) in [FOREIGN | files for files in outputs]


@pytest.mark.parametrize("name", ["images/é.svg/mine", "new"])
def test_something_in_the_way_changes_nothing(site, name):
    before = contents_of(write_book(site, {name: b"mine"}))
    with pytest.raises(FileError, match="bad-output"):
        write_folder(site, "build", NEW | {"new/a.svg": b"a"})
    assert contents_of(site) == before


def test_a_damaged_manifest_reaches_no_other_file(site, tmp_path):
    outside = write_book(tmp_path / "outside", {"a": b"mine"})
    (site / "link").symlink_to(outside)
    names = ["../outside/a", str(outside / "a"), "link/a", ".git/HEAD", "", "a\0", "\ud800", 7]
    for manifest in json.dumps(names), '{"a": 7}', "7", "[" * 100_000, "\0":
        (site / ".donimoes-files").write_text(manifest)
        write_folder(site, "build", OLD)
        assert (contents_of(outside), (site / ".git/HEAD").exists()) == ({"a": b"mine"}, True)


def test_one_file_keeps_its_link_and_its_permissions(tmp_path):
    real = write_book(tmp_path, "old")
    real.chmod(0o640)
    (tmp_path / "link.md").symlink_to(real)
    write_file(tmp_path / "link.md", b"new")
    assert contents_of(tmp_path) == {"book.md": b"new", "link.md": b"new"}
    assert stat.S_IMODE(real.stat().st_mode) == 0o640


def test_one_file_survives_a_full_disk(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(FileError, match="no space left"):
        write_file(write_book(tmp_path, "old"), b"new")
    assert contents_of(tmp_path) == {"book.md": b"old"}


@pytest.mark.parametrize("name", ["index.html", "images/é.svg", "gone/a.svg", ".donimoes-files"])
@pytest.mark.parametrize("error", [PermissionError(errno.EACCES, "Denied"), KeyboardInterrupt()])
def test_a_file_that_cannot_move_leaves_the_output_whole(site, monkeypatch, name, error):
    before, paths, replace = contents_of(site), set(site.rglob("*")), Path.replace

    def held_open(path, target):
        if site / name in (path, target):
            raise error
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held_open)
    with pytest.raises((FileError, KeyboardInterrupt)) as caught:
        write_folder(site, "build", NEW | {"a/b/c.css": b"new"})
    assert (contents_of(site), set(site.rglob("*"))) == (before, paths)
    if isinstance(error, PermissionError):
        assert caught.value.diagnostic.span.file == str(site / name)
        assert len(caught.value.diagnostic.hints) == (name in before)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (["build", "--no-pdf"], "index.html"),
        (["build"], "sidings.pdf"),
        (["export", "--images", "svg"], "images/index-1.svg"),
    ],
)
def test_a_file_of_the_users_is_not_replaced(donimoes, write, command, name):
    book = write("book/index.md", "# Sidings\n\n```domino\n1|2\n```\n").parent
    mine, web = write(f"web/{name}", "Mine."), book.with_name("web")
    result = donimoes(*command, book, "-o", web)
    assert (result.exit_code, f"{mine}: error[bad-output]" in result.output) == (1, True)
    assert contents_of(web) == {name: b"Mine."}


def test_a_file_of_the_users_among_ours_is_not_replaced(site):
    (site / "dead").symlink_to("nowhere")
    with pytest.raises(FileError, match="no earlier run wrote it") as caught:
        write_folder(site, "build", NEW | {"images/mine.png": b"ours", "dead": b"ours"})
    assert "dead` is in the way too" in caught.value.diagnostic.hints[1]
    (site / "dead").unlink()
    assert published(site) == FOREIGN | OLD


def test_a_hidden_file_that_we_wrote_is_replaced(site):
    for data in b"one", b"two":
        write_folder(site, "build", {".well-known/a": data})
    assert (site / ".well-known/a").read_bytes() == b"two"


@pytest.mark.parametrize(("old", "new"), [("Pic.png", "pic.png"), ("e\u0301.png", "é.png")])
def test_a_file_of_ours_is_known_by_another_spelling(site, old, new):
    write_folder(site, "build", {old: b"old"})
    if not (site / new).exists():
        (site / new).hardlink_to(site / old)  # as where the spelling does not count
    write_folder(site, "build", {new: b"new"})
    assert (site / new).read_bytes() == b"new"


def test_no_file_is_drafted_in_a_private_folder(tmp_path, monkeypatch):
    modes, mkdir = [], os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode: (modes.append(mode), mkdir(path, mode)))
    write_file(tmp_path / "a.svg", b"new")
    write_folder(tmp_path / "site", "build", NEW)
    assert set(modes) == {0o777}
