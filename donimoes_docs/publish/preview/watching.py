"""Notice when a book's files change."""

import os
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

from donimoes_docs.book.files.chapter_files import MARKDOWN, own_files
from donimoes_docs.book.files.manifest import MANIFEST
from donimoes_docs.book.files.privacy import PublicFiles
from donimoes_docs.book.model import Book

_WATCHED = (
    *MARKDOWN, ".toml", ".po", ".csv", ".py", ".html", ".css", ".js", ".ttf", ".otf",
    ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg",
)  # fmt: skip
# A book of one file may lie in a home folder, which is too big to look through at each event.
_MOST_ENTRIES = 3000
# A network drive, or a folder shared with a container, accepts a watch and then sends no events.
_PATIENCE_SECONDS = 1.0
_UNWATCHED_SECONDS = 0.1
_SETTLING_SECONDS = 0.03

Fingerprint = dict[Path, tuple[int, int, int]]


class Watch(FileSystemEventHandler):
    """An event only says when to look. The files say what changed, however they were saved."""

    def __init__(self, source: Path) -> None:
        self._source = source
        self._seen = fingerprint(source)
        self._stirred = threading.Event()
        self.patience = _PATIENCE_SECONDS

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type not in ("opened", "closed_no_write"):
            self._stirred.set()

    def wait_for_change(self, chapters: list[Path]) -> None:
        """`chapters` are watched even where the folder is too big to look through."""
        seen = _states(chapters) | self._seen
        while (now := fingerprint(self._source, chapters)) == seen:
            self._stirred.wait(self.patience)
            # An editor may save in steps: move the old file away, make an empty one, and fill it.
            time.sleep(_SETTLING_SECONDS)
            self._stirred.clear()
        self._seen = now


@contextmanager
def watching(source: Path) -> Iterator[Watch]:
    watch, observer = Watch(source), Observer()
    folder = source if source.is_dir() else source.parent
    try:
        observer.schedule(watch, os.path.realpath(folder), recursive=source.is_dir())
        observer.start()
    except OSError:  # The system has no more watches to give.
        watch.patience = _UNWATCHED_SECONDS
    try:
        yield watch
    finally:
        observer.stop()


def files_of(book: Book) -> list[Path]:
    """Its sources, and what is in the folders that it includes, which may be outside its own."""
    included = (path for top in PublicFiles(book.settings).included for path in own_files(top))
    return [*(source.path for source in book.sources), *islice(included, _MOST_ENTRIES)]


def fingerprint(source: Path, chapters: Iterable[Path] = ()) -> Fingerprint:
    """It changes when any file that the book might use does."""
    paths = [*chapters, source] if source.is_file() else [*chapters]
    folders, seen = deque([source if source.is_dir() else source.parent]), 0
    while folders and seen < _MOST_ENTRIES:
        try:
            entries = sorted(os.scandir(folders.popleft()), key=lambda entry: entry.name)
            seen += len(entries)
            if all(entry.name != MANIFEST for entry in entries):
                visible = [entry for entry in entries if not entry.name.startswith(".")]
                folders += (Path(entry) for entry in visible if entry.is_dir())
                paths += (Path(e) for e in visible if e.name.lower().endswith(_WATCHED))
        except OSError:
            continue
    return _states(paths)


def _states(paths: Iterable[Path]) -> Fingerprint:
    states = {}
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            states[path] = status.st_mtime_ns, status.st_size, status.st_ino
    return states
