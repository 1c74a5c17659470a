"""Notice when a book's files change."""

import os
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from donimoes_docs.book.files import MARKDOWN
from donimoes_docs.book.manifest import MANIFEST

_WATCHED = (
    *MARKDOWN, ".toml", ".csv", ".py", ".html", ".css", ".js", ".ttf", ".otf",
    ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg",
)  # fmt: skip
# A book of one file may lie in a home folder, which is too big to look through ten times a second.
_MOST_ENTRIES = 3000
_PAUSE_SECONDS = 0.08
_SETTLING_SECONDS = 0.03

Fingerprint = dict[Path, tuple[int, int, int]]


def wait_for_change(source: Path, seen: Fingerprint, chapters: list[Path]) -> Fingerprint:
    """`chapters` are watched even where the folder is too big to look through."""
    seen = _states(chapters) | seen
    while fingerprint(source, chapters) == seen:
        time.sleep(_PAUSE_SECONDS)
    # An editor may save in steps: move the old file away, make an empty one, and fill it.
    time.sleep(_SETTLING_SECONDS)
    return fingerprint(source, chapters)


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
