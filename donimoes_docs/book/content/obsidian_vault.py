"""Find a page or a file as Obsidian does: by its name, in whichever of the book's folders."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from urllib.parse import quote

from donimoes_docs.book.files.chapter_files import MARKDOWN, own_files, path_in_book
from donimoes_docs.book.files.letter_case import folded
from donimoes_docs.book.files.privacy import PublicFiles
from donimoes_docs.book.structure.outline import Outline

# A file by itself may lie in a folder that holds a whole disk.
_MOST_FILES = 20_000


class Vault:
    """Files go by their `path_in_book`. `here` is that of the chapter which asks."""

    def __init__(self, public: PublicFiles, chapters: dict[str, Outline]) -> None:
        self._public = public
        self._chapters = _by_name(chapters)
        self._titles = {
            folded(section.text): path
            for path, outline in reversed(chapters.items())
            for section in outline.sections[:2]
        }

    def chapter(self, name: str, here: str) -> str | None:
        """A page's title will do for its name."""
        if not name:
            return here
        found = (_nearest(self._chapters, name + suffix, here) for suffix in ("", *MARKDOWN))
        return next(filter(None, found), self._titles.get(folded(name)))

    def address(self, name: str, here: str) -> str | None:
        """That of any other file, from the book's folder."""
        path = _nearest(self._files, name, here)
        return path and quote(f"/{path}", errors="replace")

    @cached_property
    def _files(self) -> dict[str, list[str]]:
        folder = self._public.folder
        paths = (path for top in (folder, *self._public.included) for path in own_files(top))
        return _by_name(path_in_book(path, folder) for path in islice(paths, _MOST_FILES))


def _by_name(paths: Iterable[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for path in paths:
        found[folded(posixpath.basename(path))].append(path)
    return found


def _nearest(paths: dict[str, list[str]], name: str, here: str) -> str | None:
    """The one beside the chapter, or else the least deep."""
    beside = folded(posixpath.normpath(posixpath.join(posixpath.dirname(here), name)))
    fits = [
        path
        for path in paths.get(folded(posixpath.basename(name)), ())
        if folded(path) == beside or folded(f"/{path}").endswith(folded(f"/{name.lstrip('/')}"))
    ]
    return min(fits, key=lambda path: (folded(path) != beside, path.count("/")), default=None)
