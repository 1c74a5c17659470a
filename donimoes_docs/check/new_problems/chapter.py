"""A file that is to gain problems, and the book that it is in."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from donimoes_docs.book.files.chapter_files import (
    MARKDOWN,
    find_file,
    open_source,
    readable,
    real_path,
    settings_file,
)
from donimoes_docs.book.files.inserting import with_lines
from donimoes_docs.book.model import Book, Problem
from donimoes_docs.book.nodes import DiagramBlock
from donimoes_docs.book.reading import read_book, read_sources
from donimoes_docs.book.settings.book_toml import Settings
from donimoes_docs.book.structure.outline import read_outline
from donimoes_docs.book.structure.vocabulary import understanding
from donimoes_docs.book.text.decoding import UNREAD, decode, read_bytes
from donimoes_docs.book.text.source import Excerpt, Source
from donimoes_docs.check.checking import check
from donimoes_docs.check.new_problems.insertion_point import insertion_point
from donimoes_docs.check.new_problems.markdown import NewProblems
from donimoes_docs.check.report import Report
from donimoes_docs.diagnostics import Diagnostic, FileError, Span
from donimoes_docs.engine.generating.repeats import KnownProblem
from donimoes_docs.messages import Message, worded

_NUMBER = re.compile(r"[0-9]{1,9}")


class TargetChapter:
    """`data` is what the file holds, or None if it is yet to be made. Raises FileError."""

    def __init__(self, path: Path) -> None:
        self.name = readable(str(path))
        self.path = path
        self.data = read_bytes(path, self.name) if os.path.lexists(path) else None
        self.book = _book_around(Path(os.path.abspath(path)).parent)  # noqa: PTH100 - keeps links
        self._before = self._checked(self.data or b"")
        for fault in *self.book.diagnostics, *self._before.diagnostics:
            if fault.code in UNREAD:
                hint = "nothing is added until the whole book can be read, lest a problem repeat"
                raise FileError(replace(fault, hints=(*fault.hints, hint)))

    def known_problems(self, puzzle: str) -> Iterator[KnownProblem]:
        """Those of the book and of the file, which the book may leave out."""
        for verdict in *check(self.book).verdicts, *self._before.verdicts:
            board = verdict.problem.board
            if verdict.problem.puzzle == puzzle and isinstance(board, DiagramBlock):
                right = [s.answer for s, j in verdict.judgements.items() if j.status == "verified"]
                texts: list[str | None] = [a.text for a in right if isinstance(a, Excerpt)]
                texts += [str(a.diagram) for a in right if isinstance(a, DiagramBlock)]
                yield from (KnownProblem(board.diagram, text) for text in texts or [None])

    def next_number(self, puzzle: str) -> int:
        own = (each for each in self._before.book.problems if each.puzzle == puzzle)
        return 1 + max(map(_number, own), default=0)

    def extended(self, new: NewProblems) -> bytes:
        """The file's new bytes, which have been read back and checked."""
        book, first = self._before.book, self.next_number(new.name)
        source, translations = book.sources[0], book.language.translations()
        heading = worded(Message("Problems"), translations)
        label = worded(Message("Problem"), translations)
        if source.text.strip():
            with understanding(book.language):
                outline = read_outline(source, book.catalogue, [])
                place = insertion_point(outline, book.problems, new.name, heading)
            blocks = *place.headings, *new.blocks(place.level, place.label or label, first)
            lines = ["", *"\n\n".join(blocks).split("\n"), *[""] * place.is_crowded]
            data = with_lines(self.data or b"", self.name, {place.after: lines})
        else:
            lines = [*new.chapter(heading, label).split("\n"), ""]
            data = (
                with_lines(self.data, self.name, {1: lines})
                if self.data
                else "\n".join(lines).encode()
            )
        self._require_only_gains(self._checked(data), new, first)
        return data

    def _checked(self, data: bytes) -> Report:
        """The file by itself, with the book's language and plug-ins."""
        text = decode(data, self.name).clean
        source = Source(self.path, self.name, readable(self.path.name), text)
        settings = self.book.settings
        if settings.language == "en":  # so that the file may name its own
            settings = replace(settings, language="")
        return check(read_sources([source], settings, None, [], self.book.catalogue))

    def _require_only_gains(self, after: Report, new: NewProblems, first: int) -> None:
        numbers = range(first, first + len(new.problems))
        added = Counter((new.name, number, "verified") for number in numbers)
        codes = [Counter(fault.code for fault in each.faults) for each in (self._before, after)]
        if _verdicts(after) != _verdicts(self._before) + added or codes[1] - codes[0]:
            message = "new problems would not be read rightly in this file, so none is added"
            hint = "is a fence or a comment left open? `donimoes check` lists the file's faults"
            raise FileError(Diagnostic("bad-output", message, Span(self.name), (hint,)))


def _number(problem: Problem) -> int:
    """0 if its name has none."""
    found = _NUMBER.search(problem.name)
    return int(found[0]) if found else 0


def _verdicts(report: Report) -> Counter[tuple[str | None, int, str]]:
    return Counter((v.problem.puzzle, _number(v.problem), v.status) for v in report.verdicts)


def _book_around(folder: Path) -> Book:
    """The nearest with a `book.toml`, or else an `index.md`, or else the files in the folder."""
    above = folder, *folder.parents
    tops = [each for each in above if settings_file(each)]
    tops += [each for each in above if find_file(each, "index.md")]
    if tops:
        return read_book(tops[0])
    paths = {
        real_path(each): each
        for each in sorted(folder.glob("[!._]*"))
        if each.suffix.lower() in MARKDOWN and each.is_file()
    }
    return read_sources(
        [open_source(p, folder) for p in paths.values()], Settings(folder), None, []
    )
