"""Notice a fence of ours that reaches the host's markdown reader, as one from a snippet does."""

import re
from collections.abc import Iterator
from pathlib import Path

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from donimoes_docs.book.content.fences import block_names
from donimoes_docs.book.markdown.parser import read_document
from donimoes_docs.book.text.source import Source
from donimoes_docs.diagnostics import FileError
from donimoes_docs.engine.records.text import has_part_of_record
from donimoes_docs.plugins.registry import Catalogue

_NAME = "|".join([*map(re.escape, block_names(Catalogue.of())), "record"])
# It may yet be inside another fence, or a comment.
OPENING = re.compile(rf"(?i)(?:```|~~~)[ {{.]*({_NAME})(?![\w-])")
# After snippets are included, at 32, and before any extension takes the fences out.
_PRIORITY = 31.5


def our_fences(text: str) -> Iterator[str]:
    """The name of each. In a page that is past our limits, whatever looks like one counts."""
    if not OPENING.search(text):
        return
    try:
        document = read_document(Source(Path(), "", "", text), 0, [])
    except FileError:
        yield from OPENING.findall(text)
        return
    for element in document.root.walk():
        if (token := element.token) and (opening := OPENING.match(token.markup[:3] + token.info)):
            name = opening[1].lower()
            if name != "record" or has_part_of_record(token.content):
                yield name


class LateFences(Extension):
    """Gathers their `names`."""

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
        self._names += our_fences("\n".join(lines))
        return lines
