"""Find fences of ours without a markdown reader, wherever a host's markdown may allow them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from donimoes_docs.book.content.fences import block_names
from donimoes_docs.engine.records.text import has_part_of_record
from donimoes_docs.plugins.registry import Catalogue

_CATALOGUE = Catalogue.of()
_BLOCKS = block_names(_CATALOGUE)
_FENCE = re.compile(r"([\s>:*+0-9.)-]*)(`{3,}|~{3,})[\s{.]*([\w-]*)[^`]*")
# After snippets are included, at 32, and before any extension takes the fences out.
_PRIORITY = 31.5


class Line(NamedTuple):
    """`is_literal` in a fence or a comment, with its marks. `opens` is the name of a fence."""

    is_literal: bool
    opens: str = ""


def scan(lines: Iterable[str]) -> Iterator[Line]:
    marks, quotes, is_in_comment = "", 0, False
    for line in lines:
        text = line.lstrip(" \t>")
        depth = line.count(">", 0, len(line) - len(text))
        if marks and depth >= quotes:
            if depth == quotes and text.startswith(marks) and not text.rstrip().strip(marks[0]):
                marks = ""
            yield Line(True)
            continue
        marks = ""  # A fence ends with its quote.
        if is_in_comment or text.startswith("<!--"):
            is_in_comment = "-->" not in line
            yield Line(True)
        elif fence := _FENCE.fullmatch(line):
            marks, quotes = fence[2], fence[1].count(">")
            yield Line(True, fence[3].lower())
        else:
            yield Line(False)


def our_fences(lines: Sequence[str]) -> Iterator[str]:
    """The name of each, but for those that are inside another fence or a comment."""
    for number, line in enumerate(scan(lines), 1):
        if line.opens in _BLOCKS or (line.opens == "record" and _starts_record(lines, number)):
            yield line.opens


def _starts_record(lines: Sequence[str], start: int) -> bool:
    """Other text under that name is only code."""
    rest = (lines[at].lstrip(" \t>") for at in range(start, len(lines)))
    body = takewhile(lambda text: not text.startswith(("```", "~~~")), rest)
    return has_part_of_record("\n".join(body))


class MissedFences(Extension):
    """Gathers in `names` the fences of ours that reach the host's own markdown reader."""

    def __init__(self) -> None:
        super().__init__()
        self.names: list[str] = []

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_Watcher(self.names), "donimoes", _PRIORITY)


class _Watcher(Preprocessor):
    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self._names = names

    def run(self, lines: list[str]) -> list[str]:
        self._names += our_fences(lines)
        return lines
