"""Guess what an author meant, at a bounded cost."""

from collections.abc import Collection

from donimoes_docs.diagnostics import nearest

# Thousands of faults among thousands of headings would take minutes. This many take a second.
_MOST_COMPARISONS = 20_000


class Guesses:
    """The first faults of a book get a guess. Past its budget, the rest go without."""

    def __init__(self) -> None:
        self._left = _MOST_COMPARISONS

    def nearest(self, word: str, choices: Collection[str]) -> str | None:
        if len(choices) > self._left:
            return None
        self._left -= len(choices)
        return nearest(word, choices)
