"""Cut a passage into labelled lines, such as "Solution: 12R"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from donimoes_docs.book.problems.labels import numbered_label, role_of, split_label
from donimoes_docs.book.problems.moves import SAMPLE, is_mostly_moves
from donimoes_docs.book.text.source import Excerpt

_COMMAS = str.maketrans("、，；。", ",,;.")
# After `?` or `…`, moves are not given as a whole answer.
_CLOSING = re.compile(r"[^\w)?…]+")
# The row of a table that markdown did not read as one.
_ROW = re.compile(r"(?m)^\|([^|\n]++)\|(?= )")


class LabelledLine(NamedTuple):
    """A label, and the text that follows it, which may run over several lines of the file."""

    label: str
    text: Excerpt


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
