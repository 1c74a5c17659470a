import shutil
import threading

import pytest

from donimoes_docs.book.reading import read_book
from donimoes_docs.publish.preview import watching


@pytest.fixture
def book(write, monkeypatch):
    monkeypatch.setattr(watching, "_POLLING_SECONDS", 0.005)
    return write("book/index.md", "Old.").parent


def notices(watch, edit):
    edit()
    waiter = threading.Thread(target=watch.wait_for_change, daemon=True)
    waiter.start()
    waiter.join(30)
    return not waiter.is_alive()


@pytest.mark.parametrize("source", [".", "index.md"])
def test_each_way_to_save_is_noticed(book, write, source):
    chapter = book / "index.md"
    with watching.watching(book / source) as watch:
        assert notices(watch, lambda: write(chapter, "In place."))
        for text in "By rename.", "And by rename again.":
            assert notices(watch, lambda text=text: write(book / ".new", text).replace(chapter))
        assert notices(watch, lambda: write(book / "part/deep/a.svg", "<svg/>"))
        assert notices(watch, lambda: shutil.rmtree(book))
        assert notices(watch, lambda: write(chapter, "Back again."))


def test_only_what_a_book_may_use_is_watched(book, write):
    for name in "log.txt", ".git/a.md", "node_modules/a.js", "index.md~":
        write(book / name, "")
    write(book / "book.toml", 'include = ["../art", "../b.png"]')
    for name in "art/a.svg", "b.png", "book/_theme/c.woff2":
        write(book.parent / name, "")
    watch = watching.Watch(book)
    watch.follow(read_book(book))
    assert sorted(name.replace("\\", "/").rpartition("/")[2] for name in watch.files()) == [
        "a.svg", "b.png", "book.toml", "c.woff2", "index.md",
    ]  # fmt: skip


def test_a_file_is_watched_in_a_folder_too_big_to_look_through(book, write, monkeypatch):
    write(book / "a.md", "")
    write(book / "b.md", "")
    monkeypatch.setattr(watching, "_MOST_BESIDE_ONE_FILE", 1)
    assert watching.Watch(book / "index.md").files() == {str(book / "a.md"), str(book / "index.md")}
