"""A book kept built in memory while its author edits it."""

import os
from collections import deque
from dataclasses import replace
from pathlib import Path

from donimoes_docs.book.files import MARKDOWN, readable
from donimoes_docs.book.manifest import MANIFEST
from donimoes_docs.book.model import Chapter
from donimoes_docs.book.nodes import HOME, Anchor
from donimoes_docs.book.reading import made_heading, read_book
from donimoes_docs.check.checking import check
from donimoes_docs.check.report import Report
from donimoes_docs.diagnostics import FileError
from donimoes_docs.publish.building import pdf_name
from donimoes_docs.publish.edition import Edition
from donimoes_docs.publish.site.pages import site_files
from donimoes_docs.publish.site.theme import overrides_of
from donimoes_docs.publish.site.view import Files

_WATCHED = (
    *MARKDOWN, ".toml", ".csv", ".py", ".html", ".css", ".js", ".ttf", ".otf",
    ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg",
)  # fmt: skip
# A book of one file may lie in a home folder, which is too big to look through ten times a second.
_MOST_ENTRIES = 3000


def preview(source: Path) -> tuple[Report, Files]:
    """The site with every fault marked, however broken the book. The PDF is set when asked for."""
    report = check(read_book(source))
    try:
        return report, _files(report, overrides_of(source))
    except FileError as error:
        report = report.adding([error.diagnostic])
        return report, _files(report, None)


def _files(report: Report, overrides: Path | None) -> Files:
    book = report.book
    stand_in = Chapter(made_heading("The book cannot be read", Anchor(HOME, "faults")), (), None)
    settings = replace(book.settings, site_url="")
    book = replace(book, settings=settings, chapters=book.chapters or (stand_in,))
    edition = Edition(replace(report, book=book), marks_warnings=True)

    def pdf() -> bytes:
        from donimoes_docs.publish.pdf import typeset

        return typeset(Edition(edition.report), paper=settings.paper)

    name = pdf_name(settings)
    files = site_files(edition, overrides=overrides, pdf=name) | {name: pdf}
    return files if report.book.chapters else files | {"404.html": files["index.html"]}


def fingerprint(source: Path) -> dict[str, tuple[int, int, int]]:
    """It changes when any file that the book might use does."""
    paths = [str(source)] if source.is_file() else []
    folders, seen = deque([source if source.is_dir() else source.parent]), 0
    while folders and seen < _MOST_ENTRIES:
        try:
            entries = sorted(os.scandir(folders.popleft()), key=lambda entry: entry.name)
            seen += len(entries)
            if all(entry.name != MANIFEST for entry in entries):
                visible = [entry for entry in entries if not entry.name.startswith(".")]
                folders += (Path(entry) for entry in visible if entry.is_dir())
                paths += (e.path for e in visible if e.name.lower().endswith(_WATCHED))
        except OSError:
            continue
    return {readable(path): _state(Path(path)) for path in paths}


def _state(path: Path) -> tuple[int, int, int]:
    try:
        status = path.stat()
    except OSError:
        return 0, 0, 0
    return status.st_mtime_ns, status.st_size, status.st_ino
