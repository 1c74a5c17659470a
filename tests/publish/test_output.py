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
from donimoes_docs.publish.output import write_file, write_folder
from tests.book.samples import contents_of, write_book

OLD = {"index.html": b"old", "gone/a.svg": b"gone", "same.css": b"same"}
NEW = {"index.html": b"new" * 5000, "images/é.svg": b"added", "same.css": b"same"}
THIRD = {"index.html": b"third"}
FOREIGN = {"CNAME": b"example.com", ".git/HEAD": b"main", "images/mine.png": b"mine"}

# Dies with no clean-up, as a killed process does, at its first write or move after so many.
KILLED = f"""
import os, sys
from pathlib import Path
from donimoes_docs.publish.output import write_folder
left = int(sys.argv[2])
def die(event, arguments):
    global left
    if event in ("os.rename", "os.remove") or (event == "open" and "w" in str(arguments[1])):
        if (left := left - 1) < 0:
            os._exit(9)
sys.addaudithook(die)
write_folder(Path(sys.argv[1]), {NEW!a})
"""


@pytest.fixture
def site(tmp_path):
    write_folder(write_book(tmp_path / "site", FOREIGN), OLD)
    return tmp_path / "site"


def published(folder):
    return {k: v for k, v in contents_of(folder).items() if not k.startswith(".donimoes-")}


def test_only_what_we_wrote_is_removed(site):
    unchanged = (site / "same.css").stat().st_ino
    write_folder(site, NEW)
    assert published(site) == FOREIGN | NEW
    assert ((site / "gone").exists(), (site / "same.css").stat().st_ino) == (False, unchanged)
    write_folder(site, THIRD)
    assert published(site) == FOREIGN | THIRD


def test_killed_at_any_step_it_leaves_whole_files_and_the_next_run_repairs_the_rest(site, tmp_path):
    for step in count():
        copy = shutil.copytree(site, tmp_path / str(step))
        status = subprocess.run([sys.executable, "-c", KILLED, copy, str(step)]).returncode
        left = published(copy)
        assert left.items() <= {*FOREIGN.items(), *OLD.items(), *NEW.items()}
        assert left.keys() >= {*FOREIGN, "index.html"}
        assert left["index.html"] == b"old" or "images/é.svg" in left
        write_folder(copy, THIRD)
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
        write_folder(site, NEW)
    assert contents_of(site) == before


def test_two_writers_take_turns(site):
    outputs = [{f"{n}/{each}.svg": b"x" for each in range(30)} | THIRD for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda files: write_folder(site, files), outputs))
    assert published(site) in [FOREIGN | files for files in outputs]


@pytest.mark.parametrize("name", ["images/é.svg/mine", "new"])
def test_something_in_the_way_changes_nothing(site, name):
    before = contents_of(write_book(site, {name: b"mine"}))
    with pytest.raises(FileError, match="bad-output"):
        write_folder(site, NEW | {"new/a.svg": b"a"})
    assert contents_of(site) == before


def test_a_damaged_manifest_reaches_no_other_file(site, tmp_path):
    outside = write_book(tmp_path / "outside", {"a": b"mine"})
    (site / "link").symlink_to(outside)
    names = ["../outside/a", str(outside / "a"), "link/a", ".git/HEAD", "", "a\0", "\ud800", 7]
    for manifest in json.dumps(names), "{}", "[" * 100_000, "\0":
        (site / ".donimoes-files").write_text(manifest)
        write_folder(site, OLD)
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
