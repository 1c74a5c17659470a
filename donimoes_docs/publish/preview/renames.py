"""Follow a page whose address changes, when its file or its heading is renamed."""

from collections.abc import Iterator
from typing import NamedTuple

from donimoes_docs.book.model import Book, Chapter


class _Page(NamedTuple):
    lines: frozenset[str]
    # The pages that the book had when it last had this one. None of them is this one renamed.
    others: frozenset[str]


class Renames:
    """It keeps the pages that are gone too, since a rename may take several saves."""

    def __init__(self) -> None:
        self._pages: dict[str, _Page] = {}
        self._present = frozenset[str]()

    def note(self, book: Book) -> None:
        texts = {f"{chapter.slug}.html": lines for chapter, lines in _texts(book)}
        self._present = frozenset(texts)
        self._pages |= {name: _Page(lines, self._present) for name, lines in texts.items()}

    def new_name(self, name: str) -> str | None:
        """The page that is new since that one went, and has most of its lines: half at least."""
        if (gone := self._pages.get(name)) is None:
            return None
        kept = {
            new: len(gone.lines & self._pages[new].lines) for new in self._present - gone.others
        }
        best = max(sorted(kept), key=kept.__getitem__, default=None)
        return best if best and 2 * kept[best] >= len(gone.lines) else None


def _texts(book: Book) -> Iterator[tuple[Chapter, frozenset[str]]]:
    """The lines under each chapter's heading. One file may hold many chapters."""
    for chapter, after in zip(book.chapters, [*book.chapters[1:], None], strict=False):
        if chapter.source:
            end = after.heading.span.line if after and after.source == chapter.source else None
            lines = chapter.source.lines[chapter.heading.span.line or 0 : end and end - 1]
            yield chapter, frozenset(filter(str.strip, lines))
