"""Notice when a book's files change.

A network drive, or a folder shared with a container, accepts a watch and then sends no events.
So this is watchdog's observer that looks at the files, which works wherever they are.
"""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers.polling import PollingObserverVFS

from donimoes_docs.book.files.chapter_files import MARKDOWN, own_files
from donimoes_docs.book.files.image_metadata import IMAGE_SUFFIXES
from donimoes_docs.book.files.privacy import PublicFiles
from donimoes_docs.book.model import Book

_WATCHED = (
    *MARKDOWN, *IMAGE_SUFFIXES, ".toml", ".po", ".csv", ".py", ".pdf", ".html", ".xml", ".css",
    ".js", ".mjs", ".ico", ".ttf", ".otf", ".woff", ".woff2",
)  # fmt: skip
# A book of one file may lie in a home folder, which is too big to look through.
_MOST_BESIDE_ONE_FILE = 500
_POLLING_SECONDS = 0.1
_SETTLING_SECONDS = 0.02


class Watch(FileSystemEventHandler):
    def __init__(self, source: Path) -> None:
        self._source = source
        self._chapters: list[Path] = []
        self._included: list[Path] = []
        self._changed = threading.Event()

    def follow(self, book: Book) -> None:
        """Watch its sources and whatever it includes, which may be outside its own folder."""
        self._chapters = [source.path for source in book.sources]
        self._included = [*PublicFiles(book.settings).included]

    def files(self) -> set[str]:
        """All that the book might use."""
        if self._source.is_dir():
            found = [*own_files(self._source)]
        else:
            found = [*islice(own_files(self._source.parent), _MOST_BESIDE_ONE_FILE), self._source]
        found += (path for top in self._included for path in (top, *own_files(top)))
        watched = (path for path in found if path.name.lower().endswith(_WATCHED))
        return {str(path.absolute()) for path in (*watched, *self._chapters)}

    def on_any_event(self, event: FileSystemEvent) -> None:
        if not event.is_directory:
            self._changed.set()

    def wait_for_change(self) -> None:
        self._changed.wait()
        time.sleep(_SETTLING_SECONDS)  # One save may be several events.
        self._changed.clear()


@contextmanager
def watching(source: Path) -> Iterator[Watch]:
    watch = Watch(source)

    def list_files(_: object) -> Iterator[Any]:
        return (SimpleNamespace(name=path) for path in watch.files())

    # The observer is shown one flat folder, at a place that stays when the book's own is replaced.
    observer = PollingObserverVFS(os.stat, list_files, polling_interval=_POLLING_SECONDS)
    observer.schedule(watch, source.absolute().anchor)
    observer.start()
    try:
        yield watch
    finally:
        observer.stop()
