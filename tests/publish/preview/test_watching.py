import errno
import threading

import pytest

from donimoes_docs.publish.preview import watching


@pytest.fixture
def book(write):
    return write("book/index.md", "Old.").parent


@pytest.fixture
def notices(monkeypatch):
    """Whether a watch ends its wait on an edit that is made after it has looked."""

    def notices(watch, edit, chapters=()):
        looked, fingerprint = threading.Event(), watching.fingerprint
        with monkeypatch.context() as patch:
            patch.setattr(watching, "fingerprint", lambda *a: (fingerprint(*a), looked.set())[0])
            waiter = threading.Thread(target=watch.wait_for_change, args=[chapters], daemon=True)
            waiter.start()
            looked.wait(30)
            assert waiter.is_alive()
            edit()
            waiter.join(30)
        return not waiter.is_alive()

    return notices


@pytest.mark.parametrize("source", [".", "index.md"])
def test_events_alone_tell_of_each_way_to_save(book, write, notices, source):
    chapter = book / "index.md"
    with watching.watching(book / source) as watch:
        watch.patience = None
        assert notices(watch, lambda: write(chapter, "In place."))
        for text in "By rename.", "And by rename again.":
            assert notices(watch, lambda text=text: write(book / ".new", text).replace(chapter))
        assert notices(watch, chapter.unlink)


def test_a_new_folder_is_watched(book, write, notices):
    with watching.watching(book) as watch:
        watch.patience = None
        assert notices(watch, lambda: write(book / "part/deep/a.md", "New."))
        assert notices(watch, lambda: write(book / "part/deep/a.md", "Newer."))


@pytest.mark.parametrize("error", [None, OSError(errno.ENOSPC, "inotify watch limit reached")])
def test_a_change_is_found_with_no_events(book, write, notices, monkeypatch, error):
    def start(observer):
        if error:
            raise error

    monkeypatch.setattr(watching.Observer, "start", start)
    monkeypatch.setattr(watching, "_PATIENCE_SECONDS", None if error else 0.01)
    with watching.watching(book) as watch:
        assert notices(watch, lambda: write(book / "index.md", "Newer."))


def test_a_chapter_is_watched_in_a_folder_too_big_to_look_through(
    book, write, notices, monkeypatch
):
    chapter = write(book / "part/deep.md", "Old.")
    monkeypatch.setattr(watching, "_MOST_ENTRIES", 1)
    assert chapter not in watching.fingerprint(book)
    with watching.watching(book) as watch:
        assert notices(watch, lambda: write(chapter, "New text."), [chapter])
