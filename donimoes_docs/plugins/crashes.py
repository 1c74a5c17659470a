"""What the author is told when a plug-in fails, and what a published page may say of it."""

import re
from pathlib import Path

from donimoes_docs.diagnostics import Diagnostic, Span
from donimoes_docs.engine.blame import frames_of, is_authors, is_installed
from donimoes_docs.plugins.source import place_of, written_names

# Python's words, where a table has only the fields that it inherits, or another class has none.
_LACKS_FIELDS = re.compile(
    r"TypeError: (?:\w*Table\.__init__\(\) (?:takes|got an unexpected)|\w+\(\) takes no arguments$)"
)


class PluginError(Exception):
    """An author's code has failed. The message says how.

    An exception's own words may hold a path or any other secret, so a page shows only `public`.
    """

    def __init__(self, message: str, public: str = "a plug-in failed") -> None:
        super().__init__(message)
        self.public = public

    def at(self, span: Span) -> Diagnostic:
        return Diagnostic("bad-plugin", str(self), span, public_message=self.public)


def crash(subject: str, error: BaseException, plugin: object, lead: str = "") -> PluginError:
    """`subject` names the plug-in. The message starts with `lead`, or says that it failed."""
    failed = f"{subject} failed"
    if isinstance(error, PluginError):
        return PluginError(f"{lead or failed}: {error}{_quoted_place(error, plugin)}", failed)
    kind, place = type(error).__name__, _last_place(error) or _quoted_place(error, plugin)
    cause = f"{kind}: {error}"
    if _LACKS_FIELDS.match(cause):
        cause = (
            f"the class has no field for a value that it is given ({error}). "
            "It needs `@dataclass(frozen=True)` above it, and each field a type"
        )
    return PluginError(f"{lead or failed}: {cause}{place}", f"{failed}: {kind}{place}")


def _last_place(error: BaseException) -> str:
    """The last line of the author's that it passed. A library's counts only if there is none."""
    passed = ((frame.f_code.co_filename, line) for frame, line in frames_of(error))
    places = [(Path(file), line) for file, line in passed if is_authors(file)]
    if not places:
        return ""
    file, line = min(places, key=lambda place: is_installed(place[0]))
    return f" ({file.name}, line {line})"


def _quoted_place(error: BaseException, plugin: object) -> str:
    """An error that we raise is placed at the first of the plug-in's attributes that it quotes."""
    quoted = (word.replace("-", "_") for word in re.findall(r"`([\w-]+)`", str(error)))
    written = written_names(plugin)
    return place_of(plugin, next((word for word in quoted if word in written), None))
