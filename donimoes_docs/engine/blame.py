"""Tell from an exception's traceback whether a plug-in's code is at fault."""

import contextlib
from pathlib import Path
from types import FrameType

from donimoes_docs.diagnostics import TextError

_PACKAGE = Path(__file__).parents[1]
_STANDARD_LIBRARY = Path(contextlib.__file__).parent
_INSTALLED = {"site-packages", "dist-packages"}
# A game calls these through its dealer, to read the deal from the book.
_BOOK_READERS = "donimoes_docs.engine.records.", "donimoes_docs.engine.examples."


def is_installed(path: Path) -> bool:
    return not _INSTALLED.isdisjoint(path.parts)


def is_authors(file: str) -> bool:
    """Whether that source file is neither ours nor Python's."""
    path = Path(file)
    is_pythons = path.is_relative_to(_STANDARD_LIBRARY) and not is_installed(path)
    return not (file.startswith("<") or is_pythons or path.is_relative_to(_PACKAGE))


def frames_of(error: BaseException) -> list[tuple[FrameType, int]]:
    """Each call that the exception passed through, with its line, from the innermost."""
    from traceback import walk_tb

    return list(walk_tb(error.__traceback__))[::-1]


def is_plugins_fault(error: TextError) -> bool:
    """Whether it is about a plug-in's own text, such as a diagram in its code, not the book's."""
    was_reading_book = False
    for frame, _ in frames_of(error):
        if is_authors(frame.f_code.co_filename):
            return not was_reading_book
        was_reading_book |= frame.f_globals.get("__name__", "").startswith(_BOOK_READERS)
    return False
