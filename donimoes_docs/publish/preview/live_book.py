"""A book kept in memory while its author edits it."""

import threading
from collections.abc import Callable
from pathlib import Path

from donimoes_docs.book.reading import read_book
from donimoes_docs.check.checking import check
from donimoes_docs.check.report import Report
from donimoes_docs.diagnostics import FileError
from donimoes_docs.memory import Memory
from donimoes_docs.publish.preview.marked_site import MarkedSite
from donimoes_docs.publish.preview.renames import Renames
from donimoes_docs.publish.resources import overrides_of


class LiveBook:
    """Each `read` opens every file, but parses and judges only what has changed.

    `tell` is given each report, and again if making a page finds another fault.
    Any thread may use it, once it has been read.
    """

    _site: MarkedSite

    def __init__(self, source: Path, tell: Callable[[Report], None]) -> None:
        self._source = source
        self._tell = tell
        self._memory = Memory()
        self._renames = Renames()
        self._lock = threading.RLock()

    def read(self) -> Report:
        with self._lock:
            with self._memory.in_use():
                report = check(read_book(self._source))
            try:
                self._show(MarkedSite(report, overrides_of(self._source)))
            except FileError as error:
                self._show(MarkedSite.after_failure(report, error))
            self._renames.note(report.book)
            return self._site.report

    def file(self, name: str) -> bytes | None:
        """That file of the site, if it has one. Raises FileError if it cannot be made."""
        with self._lock:
            try:
                make = self._site.maker(name)
            except FileError as error:
                self._show(MarkedSite.after_failure(self._site.report, error))
                make = self._site.maker(name)
            return make() if make else None

    def renamed(self, name: str) -> str | None:
        """The page that has taken the place of one that is gone."""
        with self._lock:
            return None if name in self._site.page_names else self._renames.new_name(name)

    def _show(self, site: MarkedSite) -> None:
        self._site = site
        self._tell(site.report)
