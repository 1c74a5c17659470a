"""Find fences of ours by their first lines alone, wherever a host's markdown may allow them."""

import re
from collections.abc import Iterable, Iterator

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from donimoes_docs.book.fences import BLOCKS

_FENCE = re.compile(r"[\s>:*+0-9.)-]*(`{3,}|~{3,})[\s{.]*([\w-]*)([^`]*)")
# After snippets are included, at 32, and before any extension takes the fences out.
_PRIORITY = 31.5


def our_fences(lines: Iterable[str]) -> Iterator[str]:
    """The name of each, but for those that are inside another fence or a comment."""
    marks, is_in_comment = "", False
    for line in lines:
        fence = _FENCE.fullmatch(line)
        if marks:
            if fence and fence[1].startswith(marks) and not (fence[2] + fence[3]).strip():
                marks = ""
        elif is_in_comment or line.lstrip(" >").startswith("<!--"):
            is_in_comment = "-->" not in line
        elif fence:
            marks = fence[1]
            if fence[2].lower() in BLOCKS:
                yield fence[2].lower()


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
