"""Split a diagram's text into its grid, extras and queue, however it was typed."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from donimoes_docs.diagnostics import Fault, quoted

SPACES = "\u00a0\u2002\u2003\u2007\u2009\u202f"
TO_PLAIN = str.maketrans(dict.fromkeys(SPACES, " ") | dict.fromkeys("–−‐‑", "-"))
# An East Asian keyboard's wide letters, digits and signs.
NARROW = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_NEAR_SEPARATOR = re.compile(r"[-—_]{2,}|—|={2,}")
KEYWORDS = ("dice", "arrows", "shade", "ring", "label", "regions", "pips", "show")
_STARTS_AN_EXTRA = re.compile(rf"(?i)({'|'.join(KEYWORDS)}) *:|\( *[0-9.]+ *, *[0-9.]+ *\)")
_LEGEND = re.compile(r"(?=.*[0-9])(?:(?![Svx])[A-Za-z](?:[0-9]{1,2}|x)){1,52}")
_RUN_TOGETHER = re.compile(r" *-{3,}(?= *[A-Za-z][A-Za-z0-9]| *\()")


def _column_before_tabs(typed: str, index: int) -> int:
    """The column, from 1, in `typed` of what is at `index` once its tabs are expanded."""
    if "\t" not in typed:
        return index + 1
    width = 0
    for column, character in enumerate(typed, 1):
        width += 4 - width % 4 if character == "\t" else 1
        if width > index:
            return column
    return len(typed) + 1 + index - width


class TypedLine(NamedTuple):
    """`text` is `typed` with tabs, odd spaces and dashes made plain, and no trailing space."""

    number: int
    typed: str
    text: str

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" "))

    def fault(self, code: str, message: str, index: int, *hints: str, length: int = 1) -> Fault:
        column = _column_before_tabs(self.typed, index)
        return Fault(code, message, self.number, column, length, hints)

    def whole_fault(self, code: str, message: str, *hints: str) -> Fault:
        return self.fault(code, message, self.indent, *hints, length=len(self.text) - self.indent)


@dataclass
class Sections:
    """The lines of each part. `queue_mark` is the line of `===`."""

    grid: list[TypedLine] = field(default_factory=list)
    extras: list[TypedLine] = field(default_factory=list)
    queue: list[TypedLine] = field(default_factory=list)
    queue_mark: TypedLine | None = None
    faults: list[Fault] = field(default_factory=list)


def split_sections(text: str) -> Sections:
    """A mistyped or missing separator is reported and then taken as meant."""
    sections = Sections()
    current = sections.grid
    seen: set[str] = set()
    for line, following in pairwise([*lines_of(text), TypedLine(0, "", "")]):
        word = line.text.lstrip(" ")
        if _is_separator(word, following.text):
            meant, what = ("===", "a queue follows") if "=" in word else ("---", "extras follow")
            if word != meant:
                message = f"{quoted(word)} is no separator: {what} a line of `{meant}`"
                sections.faults.append(line.whole_fault("bad-separator", message))
            current = sections.queue if meant == "===" else sections.extras
            if meant == "===":
                sections.queue_mark = line
            continue
        if dashes := _RUN_TOGETHER.match(line.text):
            message = "extras follow a line that holds only `---`"
            sections.faults.append(line.whole_fault("bad-separator", message))
            line = line._replace(text=" " * dashes.end() + line.text[dashes.end() :])
            current = sections.extras
        elif current is not sections.extras:
            if _STARTS_AN_EXTRA.match(word) or (word[:1] in seen and _LEGEND.fullmatch(word)):
                mistyped = current and set(current[-1].text) - {" "} in ({"-"}, {"="})
                at = current.pop() if mistyped else line
                message = "extras follow a line of `---`"
                sections.faults.append(at.whole_fault("bad-separator", message))
                current = sections.extras
            seen.update(word)
        if word or current:
            current.append(line)
    for lines in sections.grid, sections.queue:
        while lines and not lines[-1].text:
            lines.pop()
    return sections


def lines_of(text: str) -> list[TypedLine]:
    typed_lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
    return [TypedLine(number, typed, _plain(typed)) for number, typed in enumerate(typed_lines, 1)]


def _plain(typed: str) -> str:
    text = typed.expandtabs(4)
    return (text if text.isascii() else text.translate(TO_PLAIN)).rstrip(" ")


def _is_separator(word: str, following: str) -> bool:
    """`--` above a row of numbers is a mistyped joint, and no separator."""
    if word == "---" or not _NEAR_SEPARATOR.fullmatch(word):
        return word == "---"
    return "=" in word or not following.lstrip(" ")[:1].isdigit()
