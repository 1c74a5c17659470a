"""A markdown file's text, and the way back from any piece of it to its line and column."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from donimoes_docs.diagnostics import Diagnostic, Fault, Span
from donimoes_docs.diagram.text.sections import SPACES

# Where markdown gives a space a meaning: in the margin, after a block's marker, and at the end.
_STRUCTURE = re.compile(
    rf"^(?:[ >{SPACES}]|(?:#{{1,6}}|[-+*]|[0-9]{{1,9}}[.)])(?=[ {SPACES}]))++|^[ >{SPACES}]*```.*"
)
_PLAIN_SPACES = str.maketrans(dict.fromkeys(SPACES, " "))


@dataclass(frozen=True)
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
        if index is None or length is None:
            tidy = self.tidy_lines[line - 1].rstrip()
            index = len(tidy) - len(tidy.lstrip()) if index is None else index
            length = len(tidy) - index if length is None else length
        return Span(self.name, line, self._column(line, index), max(1, length))

    @cached_property
    def _tab_stops(self) -> dict[int, list[int]]:
        return {}

    def _column(self, line: int, index: int) -> int:
        """The column as typed, where a tab is one. A long line may be asked for thousands."""
        typed = self.lines[line - 1]
        if len(typed) == len(self.tidy_lines[line - 1]):
            return index + 1
        if line not in self._tab_stops:
            ends = accumulate(typed, lambda at, c: at + (4 - at % 4 if c == "\t" else 1), initial=0)
            self._tab_stops[line] = list(ends)
        stops = self._tab_stops[line]
        return bisect_right(stops, index) + max(0, index - stops[-1])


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
    def _margins(self) -> dict[int, int]:
        return {}

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self._lines), initial=0))

    def span(self, line: int, column: int, length: int = 1) -> Span:
        """The place in the file of a line and column of this text."""
        number = min(self.line + line - 1, len(self.source.lines))
        if line not in self._margins:
            whole = self.source.tidy_lines[number - 1]
            part = self._lines[min(line, len(self._lines)) - 1]
            found = whole.rfind(part)
            self._margins[line] = found if found >= 0 else max(0, len(whole) - len(part))
        return self.source.span(number, self._margins[line] + column - 1, length)

    def span_of(self, start: int, end: int) -> Span:
        """The place in the file of `text[start:end]`, as far as the end of its first line."""
        line = min(bisect_right(self._starts, start), len(self._lines))
        length = min(end, self._starts[line] - 1) - start
        return self.span(line, start - self._starts[line - 1] + 1, length)

    def whole_span(self) -> Span:
        return self.span_of(0, len(self.text))

    def diagnostic(self, fault: Fault, *hints: str) -> Diagnostic:
        span = self.span(fault.line, fault.column, fault.length)
        return Diagnostic(fault.code, fault.message, span, fault.hints + hints, mends=fault.mends)
