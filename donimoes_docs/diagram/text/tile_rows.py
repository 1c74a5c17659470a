"""Read rows of loose tiles: each line is an optional `Name:`, then `12-12 6|2 40 ?|?`."""

import re
from collections.abc import Iterator

from donimoes_docs.diagnostics import Fault, TextError, quoted
from donimoes_docs.diagram.model import UNKNOWN, Face, Row
from donimoes_docs.diagram.text.extras import LONGEST_LABEL, MOST_FAULTS
from donimoes_docs.diagram.text.sections import NARROW, TypedLine, lines_of
from donimoes_docs.tiles import CHARACTER, HIGHEST_NUMBER, read_numbers

MOST_ROWS, MOST_TILES = 40, 400
# Enough of a block to tell tiles from code, and more than the most tiles need.
_SAMPLE = 20_000
# Unicode's dominoes and tiles in brackets need nothing between them.
_WORD = re.compile(
    rf"{CHARACTER}|\[[0-9?]{{1,2}} ?[-|] ?[0-9?]{{1,2}}\]"
    rf"|[0-9?\[]{{1,3}} ?[-|] ?[0-9?]{{1,2}}\]?(?![^ ,;])|(?:(?!{CHARACTER})[^ ,;])+"
)
_TILE = rf"([0-9?])([0-9?])|([0-9]{{1,2}}|\?) ?[-|] ?([0-9]{{1,2}}|\?)|{CHARACTER}"
_TILES_IN_NAME = rf": *(?:\[?(?:{_TILE})\]?[ ,;]|{CHARACTER})[^:]*(?P<colon>:)"
_PLAIN = NARROW | str.maketrans("、\u3000\u200b\ufe0e\ufe0f—", ",    -")
_MISTYPED = r"[0-9?]{1,2}[^0-9.][0-9?]{1,2}|[0-9?]{1,3}\|\S{0,3}|\S{0,3}\|[0-9?]{1,3}"
_HINT = "a line is an optional `Name:`, then tiles like `12-12 6|2 40 ?|?`"


def parse_rows(text: str) -> tuple[Row, ...]:
    """Raises TextError, with each fault's line, column and cause."""
    if len(text) > _SAMPLE:
        raise TextError(Fault("too-large", f"the limit is {_SAMPLE:,} characters of tiles"))
    rows, faults, total = [], [], 0
    for line in _lines(text):
        name = " ".join(line.typed.expandtabs(4)[: max(0, line.text.rfind(":"))].split())
        if hidden := re.search(_TILES_IN_NAME, line.text):
            message = "the tiles before this colon would be read as part of a name"
            hint = "give each name a line of its own"
            faults.append(line.fault("bad-tile", message, hidden.start("colon"), hint))
        if len(name) > LONGEST_LABEL:
            message = f"this name has {len(name):,} characters, and the limit is {LONGEST_LABEL}"
            faults.append(line.fault("too-large", message, line.indent))
        read = [_tile(word, line) for word in _words(line)]
        faults += [each for each in read if isinstance(each, Fault)]
        rows.append(Row(name, tuple(each for each in read if not isinstance(each, Fault))))
        total += len(read)
        if total > MOST_TILES or len(rows) > MOST_ROWS:
            message = f"the limit is {MOST_TILES} tiles in {MOST_ROWS} rows"
            raise TextError(line.whole_fault("too-large", message))
    if faults:
        raise TextError(*faults[:MOST_FAULTS])
    return tuple(rows)


def are_rows(text: str) -> bool:
    """Whether text is meant as rows of tiles, with or without a typo, and is not code."""
    words = [word[0].strip("[]") for line in _lines(text[:_SAMPLE]) for word in _words(line)]
    alike = sum(bool(re.fullmatch(_TILE, word) or re.fullmatch(_MISTYPED, word)) for word in words)
    is_wordy = any(re.search(r"[^\W\d_]{3}", word) for word in words)
    return alike > 0 and alike / len(words) >= (2 / 3 if is_wordy else 1 / 2)


def _lines(text: str) -> Iterator[TypedLine]:
    for line in lines_of(text):
        if plain := line.text.translate(_PLAIN).rstrip(" "):
            yield line._replace(text=plain)


def _words(line: TypedLine) -> Iterator[re.Match[str]]:
    return _WORD.finditer(line.text, line.text.rfind(":") + 1)


def _tile(word: re.Match[str], line: TypedLine) -> tuple[Face, Face] | Fault:
    def fault(code: str, message: str, *hints: str) -> Fault:
        return line.fault(code, message, word.start(), *hints, length=len(word[0]))

    if not (match := re.fullmatch(_TILE, word[0].strip("[]"))):
        return fault("bad-tile", f"{quoted(word[0])} is not a tile", _HINT)
    if not match.lastindex:
        return read_numbers(match[0]) or (UNKNOWN, UNKNOWN)
    faces: list[Face] = [int(n) if n.isdigit() else UNKNOWN for n in match.groups() if n]
    for face in faces:
        if isinstance(face, int) and face > HIGHEST_NUMBER:
            return fault(
                "bad-number", f"{face} is too high: numbers run from 0 to {HIGHEST_NUMBER}"
            )
    return faces[0], faces[1]
