"""Find a page or a file as Obsidian does: by its name, in whichever of the book's folders."""

import os
import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from donimoes_docs.book.files.chapter_files import MARKDOWN
from donimoes_docs.book.files.manifest import MANIFEST
from donimoes_docs.book.files.source import Source
from donimoes_docs.book.structure.outline import Outline

# A file by itself may lie in a folder that holds a whole disk.
_MOST_FILES = 20_000


class Vault:
    def __init__(self, folder: Path, outlines: list[Outline]) -> None:
        self._folder = folder
        self._chapters = _by_name(outline.source.relative for outline in outlines)
        self._titles = {
            _key(section.text): outline.source.relative
            for outline in outlines[::-1]
            for section in outline.sections[:2]
        }

    def chapter(self, name: str, source: Source) -> str | None:
        """Its path in the book. A page's title will do for its name."""
        if not name:
            return source.relative
        found = (_nearest(self._chapters, name + suffix, source) for suffix in ("", *MARKDOWN))
        return next(filter(None, found), self._titles.get(_key(name)))

    def address(self, name: str, source: Source) -> str | None:
        """That of any other file, from the book's folder."""
        path = _nearest(self._files, name, source)
        return path and quote(f"/{path}", errors="replace")

    @cached_property
    def _files(self) -> dict[str, list[str]]:
        return _by_name(islice(self._walk(), _MOST_FILES))

    def _walk(self) -> Iterator[str]:
        for folder, folders, files in islice(os.walk(self._folder), _MOST_FILES):
            is_published = MANIFEST in files and Path(folder) != self._folder
            folders[:] = sorted(f for f in folders if not (is_published or f.startswith(".")))
            for name in () if is_published else sorted(files):
                yield Path(folder, name).relative_to(self._folder).as_posix()


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _by_name(paths: Iterable[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for path in paths:
        found[_key(posixpath.basename(path))].append(path)
    return found


def _nearest(paths: dict[str, list[str]], name: str, source: Source) -> str | None:
    """The one beside the source, or else the least deep."""
    beside = _key(posixpath.normpath(posixpath.join(posixpath.dirname(source.relative), name)))
    fits = [
        path
        for path in paths.get(_key(posixpath.basename(name)), ())
        if _key(path) == beside or _key(f"/{path}").endswith(_key(f"/{name.lstrip('/')}"))
    ]
    return min(fits, key=lambda path: (_key(path) != beside, path.count("/")), default=None)
