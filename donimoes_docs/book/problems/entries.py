"""The lines of a passage that go together under one label, and whether they could be moves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from donimoes_docs.book.files.source import Excerpt
from donimoes_docs.book.nodes import DiagramBlock
from donimoes_docs.book.problems.labels import (
    bare_moves,
    is_move,
    looks_like_moves,
    numbered_label,
    split_label,
    stance_of,
)
from donimoes_docs.book.problems.passages import Passage

_COMMAS = str.maketrans("、，；。", ",,;.")
# After `?` or `…`, moves are not given as a whole answer.
_CLOSING = re.compile(r"[^\w)?…]+")
_MOVE_SIGN = re.compile(r"[0-9](?:[A-Za-z]|[.)] )|[A-Z][a-z]?[A-Z0-9]|：")
SHORT_STEP = re.compile(r"(?i)(?:\d[\d|-]*+ ?[a-z]{1,2}|[a-z]{1,3}(?= *(?:[\d,;(.]|$)))(?![a-z])")
_AFTER_NUMBER = re.compile(r"[0-9]: *(\w+)")
SAMPLE = 400
MOST_WORDS_A_MOVE = 4
_SENTENCE = re.compile(rf"[^\s,;](?: ++[^\s,;]++){{{MOST_WORDS_A_MOVE}}}")


@dataclass(eq=False)
class Entry:
    """Some lines of a passage: the label that they start with, and the rest."""

    passage: Passage
    label: str
    whole: Excerpt
    rest: Excerpt
    pictures: list[DiagramBlock] = field(default_factory=list)


def entries_of(passage: Passage) -> Iterator[Entry]:
    """A line starts a new entry if it has a label like the first one's, or follows prose."""
    excerpt = passage.excerpt
    lines = excerpt.text.split("\n")
    first, stem, is_moves = 0, None, False
    for index, line in enumerate(lines):
        # Most lines are the middle of a sentence.
        is_prose = index and line[:1].islower() and ":" not in line and line[1:2].isalpha()
        label, rest = ("", line) if is_prose else split_label(line[:SAMPLE])
        numbered = numbered_label(label) if label else None
        is_like = numbered and numbered.stem in (stem, "")
        is_open = index == first + 1 and lines[first].rstrip().endswith(":") and not is_like
        if label and index and (is_like or stance_of(label) or not (is_moves or is_open)):
            yield _entry(passage, first, lines[first:index])
            first = index
        if index == first:
            stem, is_moves = numbered.stem if numbered else None, False
        is_moves = is_moves or bool(label) or looks_like_moves(rest)
    yield _entry(passage, first, lines[first:])


def _entry(passage: Passage, first: int, lines: list[str]) -> Entry:
    text = "\n".join(lines).rstrip()
    skipped = len(text) - len(text.lstrip("\n"))
    whole = replace(
        passage.excerpt, line=passage.excerpt.line + first + skipped, text=text[skipped:]
    )
    label, rest = split_label(whole.text)
    rest = re.sub(r"^\W+", "", rest)
    line = whole.line + whole.text.count("\n") - rest.count("\n")
    # Any marks round the moves, and the commas of an East Asian keyboard.
    opening = whole.text.removesuffix(rest).removeprefix(label)
    if opening[-1:].strip() and (closing := _CLOSING.match(rest[::-1])):
        rest = rest[: -closing.end()]
    rest = rest.rstrip(" ✓✔✅☑\ufe0f\"'”’»]|$" + ")" * ("(" not in rest)).translate(_COMMAS)
    return Entry(passage, label, whole, replace(whole, line=line, text=rest))


def is_plain_prose(text: str) -> bool:
    """A quick test that most paragraphs meet: sentences, with no label and nothing like a move."""
    return not is_terse(text) and ":" not in text and not _MOVE_SIGN.search(text)


def starts_like_moves(entry: Entry) -> bool:
    words = bare_moves(entry.rest.text[:SAMPLE]).split(maxsplit=12)[:12]
    shaped = [is_move(word.strip(",;.!")) for word in words]
    is_labelled = bool(entry.label or entry.passage.label)
    # A notation may have numbered labels of its own, as in "Moves for 3: 2U1".
    is_first = any(shaped[:1]) or any(map(is_move, _AFTER_NUMBER.findall(entry.rest.text[:80])))
    return 2 * sum(shaped) > len(shaped) or (is_first and is_labelled)


def is_terse(text: str) -> bool:
    """Whether it could be moves in a notation of any kind. Most prose is ruled out here."""
    return not _SENTENCE.search(text, 0, SAMPLE)
