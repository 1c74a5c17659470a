"""The limit on how deep blocks, or styles, may stand inside each other."""

from donimoes_docs.diagnostics import Diagnostic, FileError, Span

MOST_LEVELS = 50


def too_deep(span: Span) -> FileError:
    message = f"this is nested {MOST_LEVELS + 1} deep, and the limit is {MOST_LEVELS} levels"
    return FileError(Diagnostic("too-deep", message, span))
