"""A page's markdown, changed at places that keep their meaning whatever else is changed."""

import re
from collections import defaultdict
from collections.abc import Container
from itertools import accumulate

from donimoes_docs.book.text.source import Source


class Editor:
    """A place is an offset in `text`, which stays as it was typed. Lines count from 1."""

    def __init__(self, source: Source) -> None:
        self.text = "\n".join(source.tidy_lines) + "\n"
        self._lines = source.tidy_lines
        self._starts = [0, *accumulate((len(line) + 1 for line in self._lines), initial=0)]
        self._now = list(self.text)  # what stands for each character
        self._added = defaultdict[int, str](str)

    def line(self, number: int) -> str:
        return self._lines[number - 1]

    def place(self, line: int, index: int = 0) -> int:
        return self._starts[line] + index

    def end_of(self, line: int) -> int:
        return self._starts[line + 1] - 1

    def between(self, start: int, end: int) -> str:
        """As it now reads."""
        return "".join(self._now[start:end])

    def replace(self, start: int, end: int, text: str = "") -> None:
        if start < end:
            self._now[start:end] = [text] + [""] * (end - start - 1)

    def append(self, line: int, text: str) -> None:
        self._added[line] += text

    def margin(self, line: int, index: int) -> str:
        """What keeps a new line inside the list, quote or admonition that holds this place."""
        return re.sub("[^>]", " ", self.between(self.place(line), self.place(line, index)))

    def has_text(self, line: int) -> bool:
        return 0 < line <= len(self._lines) and bool(self.line(line).strip(" >"))

    def result(self, after_line: int, without: Container[int] = ()) -> str:
        """The lines after the front matter. Those to go `without` are blank."""
        pieces = [self._added[after_line]]
        for line in range(after_line + 1, len(self._lines) + 1):
            end = self.end_of(line)
            own = self.between(self.place(line), end) + self._added[line] + self._now[end]
            pieces.append("\n" if line in without else own)
        return "".join(pieces)
