"""Our own words, in a book's language. Every output has them from its Edition."""

from collections.abc import Iterator
from dataclasses import dataclass

from donimoes_docs.book.nodes import CalloutKind, Code, Inline, Inlines, InlineTile, Text
from donimoes_docs.messages import (
    TYPED,
    Message,
    Translations,
    for_a_page,
    in_context,
    parts,
    words_and_tiles,
)
from donimoes_docs.tiles import TileName

CALLOUT_TITLES: dict[CalloutKind, Message] = {
    "note": in_context("a callout", "Note"),
    "tip": Message("Tip"),
    "important": Message("Important"),
    "warning": Message("Warning"),
    "caution": Message("Caution"),
    "example": Message("Example"),
    "hint": Message("Hint"),
}


@dataclass(frozen=True)
class Words:
    """Each method takes a Message, and leaves an author's plain string as it is."""

    translations: Translations

    def text(self, message: object) -> str:
        return for_a_page(message, self.translations)

    def inlines(self, message: object) -> Inlines:
        """A tile among its arguments is drawn, and what it has in backticks is code."""
        made: list[Inline] = []
        *runs, last = words_and_tiles(message, self.translations)
        for run in [*runs, last] if last.strip() else runs:
            made += [InlineTile(*run.numbers)] if isinstance(run, TileName) else _runs(message, run)
        return tuple(made)

    def parts(self, message: object) -> Iterator[object]:
        """For a sentence with an argument that must stay itself, such as a link."""
        return parts(message, self.translations)


def _runs(message: object, text: str) -> Iterator[Inline]:
    runs = TYPED.split(text) if isinstance(message, Message) else [text]
    return (Code(run) if at % 2 else Text(run) for at, run in enumerate(runs) if run)
