"""Cut a passage into labelled lines, such as "Solution: 12R", and read what a sentence offers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from donimoes_docs.book.problems.labels import NOTATION_LABEL, numbered_label, role_of, split_label
from donimoes_docs.book.problems.moves import MOVE_START, SAMPLE, is_mostly_moves
from donimoes_docs.book.structure.headings import says
from donimoes_docs.book.text.source import Excerpt

_COMMAS = str.maketrans("、，；。", ",,;.")
# After `?` or `…`, moves are not given as a whole answer.
_CLOSING = re.compile(r"[^\w)?…]+")
# The row of a table that markdown did not read as one.
_ROW = re.compile(r"(?m)^\|([^|\n]++)\|(?= )")

# In a sentence a move has a capital, and the sentence keeps its own brackets.
_MOVE_WORD = rf"(?=\w*[A-Z]){MOVE_START}\w*+(?:\(\+[0-9]\))?+"
_RUN_START = rf"(?:{NOTATION_LABEL}\.?\s++)*+{_MOVE_WORD}"
_RUN = rf"{_RUN_START}(?:[,;]?\s{_MOVE_WORD}|\.?\s{NOTATION_LABEL})*+"
# Moves, with a few words before them, and fewer after.
_OFFER = rf"""(?x) (?P<before> \W*+ (?: (?!{_RUN_START}) \w++ \W++ ){{0,8}} )
    (?P<moves> {_RUN} ) (?P<after> (?: \W++ [^\W\d_]++ ){{0,2}} ) [^\w?]*+"""
_LONGEST_OFFER = 5000


class LabelledLine(NamedTuple):
    """A label, and the text that follows it, which may run over several lines of the file."""

    label: str
    text: Excerpt


class Offer(NamedTuple):
    """Moves in a short sentence. It `is_whole` unless they may be only a start."""

    line: LabelledLine
    is_whole: bool


def labelled_lines(excerpt: Excerpt) -> Iterator[LabelledLine]:
    """A label starts a new one if it is like the first one's, or follows prose."""
    rows = _ROW.sub(lambda row: f" {row[1].rstrip()}:".ljust(len(row[0])), excerpt.text).split("\n")
    first, stem, is_moves = 0, None, False

    def line(end: int) -> LabelledLine:
        text = "\n".join(rows[first:end])
        return as_one_line(Excerpt(excerpt.source, excerpt.line + first, text))

    for index, row in enumerate(rows):
        # Most rows are the middle of a sentence.
        is_prose = index and row[:1].islower() and ":" not in row and row[1:2].isalpha()
        label, rest = ("", row) if is_prose else split_label(row[:SAMPLE])
        numbered = numbered_label(label) if label else None
        is_like = numbered and numbered.stem in (stem, "")
        is_open = index == first + 1 and rows[first].rstrip().endswith(":") and not is_like
        if label and index and (is_like or role_of(label) or not (is_moves or is_open)):
            yield line(index)
            first = index
        if index == first:
            stem, is_moves = numbered.stem if numbered else None, False
        is_moves = is_moves or bool(label) or is_mostly_moves(rest)
    yield line(len(rows))


def as_one_line(excerpt: Excerpt) -> LabelledLine:
    """Its first label and the rest, less any marks round that, and with Western commas."""
    whole = excerpt.text.rstrip()
    label, rest = split_label(whole.lstrip("\n"))
    rest = re.sub(r"^\W+", "", rest)
    number = excerpt.line + whole.count("\n") - rest.count("\n")
    opening = whole.removesuffix(rest).lstrip("\n").removeprefix(label)
    if opening[-1:].strip() and (closing := _CLOSING.match(rest[::-1])):
        rest = rest[: -closing.end()]
    rest = rest.rstrip(" ✓✔✅☑\ufe0f\"'”’»]|$" + ")" * ("(" not in rest)).translate(_COMMAS)
    return LabelledLine(label, Excerpt(excerpt.source, number, rest))


def offered_moves(excerpt: Excerpt, is_after_solution: bool) -> Offer | None:
    """Of "Play 12R to win." and "Or 12R.", and of one unknown word and moves, as in "Oder 12R"."""
    text = excerpt.text
    match = re.fullmatch(_OFFER, text) if len(text) <= _LONGEST_OFFER else None
    if match is None:
        return None
    before, moves, after = match.group("before", "moves", "after")
    if (label := split_label(text)[0]) and label in before:
        return None
    if says(f"{before} {after}", "denial", "partly", "aside") or re.search("n['’]t", text):
        return None
    line = LabelledLine(before, Excerpt(excerpt.source, excerpt.line + before.count("\n"), moves))
    is_other = says(after or before, "also")
    is_numbered = not after and says(before, "problem")
    if says(after or before, "solves") or (is_after_solution and (is_other or is_numbered)):
        return Offer(line, is_whole=True)
    is_one_word = not after and re.fullmatch(r"\W*\w+\W+", before)
    return Offer(line, is_whole=False) if is_other or is_one_word else None
