"""One mistyped fence upsets all that follows it. Report the cause, and not its echoes."""

from collections import defaultdict

from donimoes_docs.book.model import Book
from donimoes_docs.diagnostics import Diagnostic

# What else the first lines of a block with a mistyped fence may be taken for.
_MISREADINGS = "orphan-solution", "unknown-block"
_FENCE_LINES = 2


def without_echoes(book: Book, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Of two faults of one kind at one place, the first is kept."""
    misnamed: set[tuple[str, int]] = set()
    swallowed: dict[str, set[int]] = defaultdict(set)
    for each in diagnostics:
        if each.swallowed and not book.allows(each):
            swallowed[each.span.file].update(each.swallowed)
    kept = []
    for each in sorted(diagnostics, key=lambda each: each.code != "unknown-block"):
        file, line = each.span.file, each.span.line or 0
        if line in swallowed[file] or (each.code in _MISREADINGS and (file, line) in misnamed):
            continue
        if each.code == "unknown-block":
            misnamed.update((file, line + below) for below in range(_FENCE_LINES + 1))
        kept.append(each)
    return kept
