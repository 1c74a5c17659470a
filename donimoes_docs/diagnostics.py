"""What we tell an author about a fault: where, what, why and what to try."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from donimoes_docs.messages import listing

Severity = Literal["error", "warning", "note"]

# docs/diagnostics.md explains each code, and a test holds the two together.
ERRORS = frozenset({
    # files and settings
    "unreadable-file", "bad-encoding", "too-large", "too-deep", "empty-book", "bad-setting",
    "bad-front-matter", "bad-plugin", "missing-image", "bad-image", "bad-translation",
    "private-file",
    # diagrams
    "empty-diagram", "unknown-character", "undeclared-letter", "dangling-joint", "wrong-joint",
    "shared-half", "overlapping-cells", "mixed-solid", "bad-separator", "unused-letter", "bad-tile",
    "duplicate-extra", "bad-extra", "off-board", "bad-number", "bad-queue", "bad-option",
    # problems and solutions
    "bad-problem", "unreadable-move", "illegal-move", "goal-not-reached", "wrong-claim",
    "wrong-answer", "unsolvable",
    # example blocks
    "bad-example", "bad-house-rule",
    # publishing
    "bad-output", "bad-template", "bad-font", "unfit-for-printer",
})  # fmt: skip
# Errors that `allow` can accept, since a book may be about a puzzle that we have no rules for.
ALLOWABLE_ERRORS = frozenset({
    "orphan-solution", "unknown-puzzle", "unknown-block", "unclosed-block", "bad-table",
    "not-unique",
})  # fmt: skip
WARNINGS = frozenset({
    "missing-solution", "duplicate-solution", "duplicate-problem", "unchecked-problem",
    "not-shortest", "unsettled", "diagram-in-text", "dead-link", "unsafe-link", "remote-image",
    "unsafe-html", "bad-attribute", "bad-footnote", "bad-contents", "unlisted-file",
    "missing-glyph", "unknown-hook", "duplicate-key", "wrong-case", "unprintable-image",
    "coarse-image", "small-type", "lost-colour",
})  # fmt: skip
# Advice, which fails no run.
NOTES = frozenset({
    "unsupported-markup", "missing-alt", "not-accessible", "narrow-margin", "no-play",
    "unknown-language", "backward-label", "renamed-file", "unused-translation", "repeated-problem",
})  # fmt: skip
ALLOWABLE = ALLOWABLE_ERRORS | WARNINGS | NOTES


class Span(NamedTuple):
    """A stretch of one line of a file. Lines and columns count from 1; None means the whole."""

    file: str
    line: int | None = None
    column: int | None = None
    length: int = 1

    def __str__(self) -> str:
        return ":".join(str(part) for part in self[:3] if part is not None)


class Mend(NamedTuple):
    """What to type in place of the word `old` in a fault's span or, with no `old`, of all of it."""

    new: str
    old: str = ""


class Hint(str):
    """One that names a mend. It reads as any other hint, and its Diagnostic takes the `mends`."""

    mends: tuple[Mend, ...] = ()


def mending(words: str, *mends: Mend) -> Hint:
    hint = Hint(words)
    hint.mends = mends
    return hint


@dataclass(frozen=True)
class Diagnostic:
    """A fault at its place in a file. `label` is printed beside the carets under the source.

    A published page shows `public_message` instead, if the message may hold something private.
    A warning's code `is_error` where it would let something through unchecked.
    `mends` are replacements from which the author may choose.
    What `may_suit_a_host` is no fault in another generator's site, which has attributes of its own.
    """

    code: str
    message: str
    span: Span
    hints: tuple[str, ...] = ()
    label: str = ""
    public_message: str = ""
    is_error: bool = False
    mends: tuple[Mend, ...] = ()
    may_suit_a_host: bool = False

    def __post_init__(self) -> None:
        named = (mend for hint in self.hints if isinstance(hint, Hint) for mend in hint.mends)
        object.__setattr__(self, "mends", (*self.mends, *named))
        # Exactly `str`, which every serialiser takes.
        object.__setattr__(self, "message", str(self.message))
        object.__setattr__(self, "hints", tuple(map(str, self.hints)))

    @property
    def severity(self) -> Severity:
        if self.code in NOTES:
            return "note"
        return "warning" if self.code in WARNINGS and not self.is_error else "error"

    @property
    def labelled(self) -> str:
        """The message with its label, for where there are no carets to put that beside."""
        return f"{self.message} ({self.label})" if self.label else self.message

    def __str__(self) -> str:
        return f"{self.span}: {self.severity}[{self.code}]: {self.message}"


@dataclass(frozen=True)
class Fault:
    """A fault at its place in a piece of text, by line and column from 1.

    The code that knows the fault makes one. The caller that knows the file makes it a Diagnostic.
    """

    code: str
    message: str
    line: int = 1
    column: int = 1
    length: int = 1
    hints: tuple[str, ...] = ()
    mends: tuple[Mend, ...] = ()

    def __str__(self) -> str:
        return f"{self.line}:{self.column}: {self.code}: {self.message}"


class TextError(ValueError):
    """A diagram or example block cannot be read. `faults` says where and why."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class FileError(Exception):
    """A file cannot be read or written, so the work that needs it stops."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


def cause_of(error: Exception) -> str:
    """Why a file or a port cannot be used, in the system's words and without its number."""
    return (getattr(error, "strerror", None) or str(error)).lower()


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is most likely a typo for."""
    from difflib import get_close_matches

    matches = get_close_matches(word[:80].lower(), sorted(choices), n=1, cutoff=cutoff)
    return matches[0] if matches else None


def did_you_mean(meant: str, typed: str = "") -> Hint:
    """With no `typed`, it is meant for all that is at fault."""
    return mending(f"did you mean `{meant}`?", Mend(meant, typed))


def suggest(word: str, choices: Iterable[str]) -> str:
    """A hint that names the nearest choice or, with none near, all of them."""
    known = sorted(choices)
    if match := nearest(word, known):
        return did_you_mean(match, word)
    return f"the choices are {listing(known)}"


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 move`, `2 moves`, for an author. A reader gets `messages.plural`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def quoted(text: str, limit: int = 40) -> str:
    """An author's text in backticks, cut short enough for a message."""
    return f"`{text}`" if len(text) <= limit else f"`{text[:limit]}…`"
