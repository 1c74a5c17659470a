"""One mistyped fence upsets all that follows it. Report the cause, and not its echoes."""

from pathlib import PurePath

from donimoes_docs.book.model import Book
from donimoes_docs.book.nodes import Heading
from donimoes_docs.diagnostics import Diagnostic

# What else the first lines of a block with a mistyped fence may be taken for.
_MISREADINGS = "orphan-solution", "unknown-block"
_FENCE_LINES = 2
# A block with no end may have swallowed the other half of a pair, from any file,
_UNPAIRED = "orphan-solution", "missing-solution", "duplicate-solution"
# or something of its own file that is looked for.
_NOT_FOUND = "dead-link", "bad-footnote", "bad-contents", "bad-problem"


def without_follow_on_faults(book: Book, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Less those that a block with no end, or a mistyped name, may have caused."""
    # Each of these is an error that stays, so a book never passes for want of what is left out.
    unclosed = [d for d in diagnostics if d.code == "unclosed-block" and not book.allows(d)]
    upset = _upset_lines(book, unclosed)
    files = {file for file, _ in upset}
    misnamed: set[tuple[str, int]] = set()
    kept = []
    for each in sorted(diagnostics, key=lambda each: each.code != "unknown-block"):
        file, line = each.span.file, each.span.line or 0
        is_echo = (
            ((file, line) in upset and each.code != "unclosed-block")
            or (each.code in _UNPAIRED and unclosed)
            or (each.code in _NOT_FOUND and any(_is_about(each, name) for name in files))
            or (each.code in _MISREADINGS and (file, line) in misnamed)
        )
        if is_echo:
            continue
        if each.code == "unknown-block":
            misnamed.update((file, line + below) for below in range(_FENCE_LINES + 1))
        kept.append(each)
    return kept


def _upset_lines(book: Book, unclosed: list[Diagnostic]) -> set[tuple[str, int]]:
    """From each block to the next heading that is read: what lies between has lost its own."""
    if not unclosed:
        return set()
    headings = {(b.span.file, b.span.line) for b in book.blocks if isinstance(b, Heading)}
    sources, upset = book.source_lines, set[tuple[str, int]]()
    for each in unclosed:
        file, start = each.span.file, each.span.line or 0
        for line in range(start, len(sources[file]) + 1):
            if (line > start and (file, line) in headings) or (file, line) in upset:
                break
            upset.add((file, line))
    return upset


def _is_about(fault: Diagnostic, file: str) -> bool:
    """Whether it is in that file, or its message names it."""
    return fault.span.file == file or PurePath(file).name in fault.message
