"""A markdown file's text, and the way back from any piece of it to its line and column."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from donimoes_docs.diagnostics import Diagnostic, Fault, Span
from donimoes_docs.diagram.sections import SPACES, column_before_tabs

# Where markdown gives a space a meaning: in the margin, after a block's marker, and at the end.
_STRUCTURE = re.compile(
    rf"^(?:[ >{SPACES}]|(?:#{{1,6}}|[-+*]|[0-9]{{1,9}}[.)])(?=[ {SPACES}]))+|^[ >{SPACES}]*```.*"
)
_PLAIN_SPACES = str.maketrans(dict.fromkeys(SPACES, " "))


@dataclass(frozen=True, eq=False)
class Source:
    """`name` is what diagnostics call the file, and `relative` its path in the book, with `/`."""

    path: Path
    name: str
    relative: str
    text: str

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def tidy_lines(self) -> list[str]:
        """The lines that markdown reads: no tabs, and no odd spaces where they would mislead it."""
        return [_tidy(line) for line in self.lines]

    def span(self, line: int, index: int | None = None, length: int | None = None) -> Span:
        """`index` counts from 0 in the tidy line. By default the span is all the line's text."""
        line = max(1, min(line, len(self.lines)))
        tidy = self.tidy_lines[line - 1].rstrip()
        index = len(tidy) - len(tidy.lstrip()) if index is None else index
        length = len(tidy) - index if length is None else length
        return Span(
            self.name, line, column_before_tabs(self.lines[line - 1], index), max(1, length)
        )


def _tidy(line: str) -> str:
    line = line.expandtabs(4)
    if line.isascii():
        return line
    text = line.rstrip(" " + SPACES)
    start = marker.end() if (marker := _STRUCTURE.match(line)) else 0
    return (text[:start].translate(_PLAIN_SPACES) + text[start:]).ljust(len(line))


@dataclass(frozen=True, eq=False)
class Excerpt:
    """Text that markdown took from consecutive lines of a source, starting at `line`."""

    source: Source
    line: int
    text: str

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    def span(self, line: int, column: int, length: int = 1) -> Span:
        """The place in the file of a line and column of this text."""
        number = min(self.line + line - 1, len(self.source.lines))
        whole = self.source.tidy_lines[number - 1]
        part = self._lines[min(line, len(self._lines)) - 1]
        margin = whole.rfind(part)
        if margin < 0:
            margin = max(0, len(whole) - len(part))
        return self.source.span(number, margin + column - 1, length)

    def span_of(self, start: int, end: int) -> Span:
        """The place in the file of `text[start:end]`, as far as the end of its first line."""
        line = self.text.count("\n", 0, start) + 1
        column = start - self.text.rfind("\n", 0, start)
        return self.span(line, column, len(self.text[start:end].partition("\n")[0]))

    def diagnostic(self, fault: Fault, *hints: str) -> Diagnostic:
        span = self.span(fault.line, fault.column, fault.length)
        return Diagnostic(fault.code, fault.message, span, fault.hints + hints)
