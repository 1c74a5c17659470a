"""Diagnostics in print: where each one goes, and what it says there."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePath

from donimoes_docs.book.files.chapter_files import path_in_book
from donimoes_docs.book.model import Book, Chapter, Solution
from donimoes_docs.book.nodes import (
    Anchor,
    Block,
    Code,
    Heading,
    Inlines,
    Item,
    Paragraph,
    Styled,
    Text,
)
from donimoes_docs.book.text.source import Excerpt
from donimoes_docs.diagnostics import Diagnostic, Span
from donimoes_docs.publish.edition.lowering.answer_keys import PlacedSolution
from donimoes_docs.publish.edition.page_parts import Box

_Holder = Block | Item


def fault_box(fault: Diagnostic, about: str = "", own_file: str | None = None) -> Box:
    """It is for the author, so in English. `about` names what is at fault, if it does not itself.

    A published page names the file, but not the author's folders, and says nothing private.
    A preview gives the `own_file` by its path in the book, and then all is said.
    """
    span, subject = fault.span, fault.label or about
    lead = fault.severity.capitalize() + (f" in {subject}:" if subject else ":")
    place = span._replace(file=own_file or PurePath(span.file).name)
    message = fault.message if own_file else fault.public_message or fault.message
    lines: list[Inlines] = [
        (Styled("strong", (Text(lead),)), *_ticked(f" {message}")),
        *(_ticked(f"Hint: {hint}") for hint in fault.hints),
        (Styled("small", (Text(f"{place} · {fault.code}"),)),),
    ]
    blocks = tuple(Paragraph(span, line) for line in lines)
    return Box(span, "fault", blocks, severity=fault.severity)


def _ticked(message: str) -> Inlines:
    """A diagnostic's `quoted text` is code."""
    parts = message.split("`")
    if len(parts) % 2 == 0:
        return (Text(message),)
    return tuple(Code(part) if n % 2 else Text(part) for n, part in enumerate(parts) if part)


class PlacedFaults:
    """Each goes to the last block or solution that starts before it, or else to the title.

    A solution is printed far from where it is typed, so a preview shows its faults at its problem
    too. There each fault has one of the `anchors`, and names its file by its path in the book.
    """

    def __init__(
        self,
        book: Book,
        chapters: list[Chapter],
        solutions: Mapping[Item | Heading, PlacedSolution],
        faults: Sequence[Diagnostic],
        is_preview: bool,
    ) -> None:
        self.anchors: dict[Diagnostic, Anchor] = {}
        self._files = paths_in_book(book, faults) if is_preview else {}
        self._placed = defaultdict[_Holder, list[tuple[Diagnostic, Anchor | None]]](list)
        self._title = chapters[0].heading
        pages: dict[_Holder, str] = {b: c.slug for c in chapters for b in (c.heading, *c.blocks)}
        pages |= {item: each.anchor.page for item, each in solutions.items()}
        self._holders = defaultdict[str, list[_Holder]](list)
        for holder in sorted(pages, key=_line):
            self._holders[holder.span.file].append(holder)
        boards = _boards_by_solution_line(book) if is_preview and faults else {}
        for number, fault in enumerate(faults, 1):
            own = self._holder(fault.span)
            board = boards.get((fault.span.file, _line(fault)))
            first = self._holder(board) if board else own
            if is_preview:
                self.anchors[fault] = Anchor(pages[first], f"fault:{number}")
            self._placed[first].append((fault, self.anchors.get(fault)))
            if own is not first:
                self._placed[own].append((fault, None))

    def boxes(self, holders: Iterable[_Holder], about: str = "") -> tuple[Box, ...]:
        return tuple(
            replace(fault_box(fault, about, self._files.get(fault.span.file)), anchor=anchor)
            for holder in holders
            for fault, anchor in self._placed.get(holder, ())
        )

    def _holder(self, span: Span) -> _Holder:
        holders = self._holders.get(span.file) or [self._title]
        return holders[max(0, bisect_right(holders, span.line or 0, key=_line) - 1)]


def paths_in_book(book: Book, faults: Iterable[Diagnostic]) -> dict[str, str]:
    """What the author calls the file of each fault."""
    folder = book.settings.folder
    return {each.span.file: path_in_book(Path(each.span.file), folder) for each in faults}


def _boards_by_solution_line(book: Book) -> dict[tuple[str, int], Span]:
    return {
        (solution.span.file, line): (problem.board or problem.heading).span
        for problem in book.problems
        for solution in problem.solutions
        for line in _lines_of(solution)
    }


def _lines_of(solution: Solution) -> list[int]:
    answer = solution.answer
    text = answer if isinstance(answer, Excerpt) else answer.excerpt
    typed = range(text.line, text.line + text.text.count("\n") + 1)
    return [*typed, solution.span.line or 0, *map(_line, solution.pictures)]


def _line(placed: _Holder | Diagnostic) -> int:
    return placed.span.line or 0
