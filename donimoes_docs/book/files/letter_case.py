"""Names that find their file on Windows and macOS, and lose it on Linux."""

import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from donimoes_docs.diagnostics import Diagnostic, Span, quoted


def folded(name: str) -> str:
    """The same for any two names that Windows or macOS takes for one file."""
    return unicodedata.normalize("NFC", name).casefold()


class LetterCase:
    """Compares a typed path with the names in its folders, each of which is listed once."""

    def __init__(self) -> None:
        self._listings: dict[Path, tuple[set[str], dict[str, str]]] = {}

    def hints(self, folder: Path, typed: str) -> list[str]:
        """For a path that finds no file."""
        meant = self.other_spelling(folder, typed)
        return [f"letter case counts: did you mean {quoted(meant, 80)}?"] if meant else []

    def check(self, folder: Path, typed: str, span: Span) -> Iterator[Diagnostic]:
        """For a path that finds its file on this system."""
        if meant := self.other_spelling(folder, typed):
            message = (
                f"{quoted(typed, 80)} is saved as {quoted(meant, 80)}, "
                "so it is not found where letter case counts, as on GitHub"
            )
            yield Diagnostic("wrong-case", message, span, ("type the name as it is saved",))

    def other_spelling(self, folder: Path, typed: str) -> str | None:
        """The path as it is saved, if that differs from the one typed, and only in letter case."""
        parts, saved = unicodedata.normalize("NFC", typed).replace("\\", "/").split("/"), []
        for part in parts:
            if part not in ("", ".", ".."):
                exact, any_case = self._names(folder)
                if not (name := any_case.get(part.casefold())):
                    return None
                name = part if part in exact else name
                part = unicodedata.normalize("NFC", name)
                folder /= name
            elif part == "..":
                folder /= part
            saved.append(part)
        return "/".join(saved) if saved != parts else None

    def _names(self, folder: Path) -> tuple[set[str], dict[str, str]]:
        if folder not in self._listings:
            try:
                names = sorted(os.listdir(folder))  # noqa: PTH208 - only the names are wanted
            except OSError:
                names = []
            any_case = {folded(name): name for name in names}
            self._listings[folder] = set(names), any_case
        return self._listings[folder]
