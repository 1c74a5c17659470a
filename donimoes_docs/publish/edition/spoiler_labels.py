"""The titles and opening words that announce an answer or a hint."""

import re
from typing import Literal, NamedTuple

from donimoes_docs.book.nodes import Inlines, plain_text
from donimoes_docs.book.problems.labels import ANSWER_WORDS, bold_start
from donimoes_docs.book.structure.headings import has_digit, says
from donimoes_docs.book.structure.vocabulary import pattern, words_for

# What a label warns a reader of.
SpoilerKind = Literal["answer", "hint"]

_HINT_WORDS = "hint", "tip", "clue"
_JOINING_WORDS = "to", "the", "and", "problem", "problems", "number"
_LONGEST_START = 80
_AFTER_START = r"\s*[:：—–]\s*|[.!]\s+|\s<is>\s"
# "Shortest solution: 3 moves." describes a problem, and "Your answer: ____" asks for one.
_TELLS_NOTHING = re.compile(r"[\W_]*(?:\d+ \w+\W*)?")


class SpoilerLabel(NamedTuple):
    """`subject` holds its other words: `sidings` and `3` for "Hint for Sidings problem 3"."""

    kind: SpoilerKind
    subject: frozenset[str]
    says_problem: bool


def word_set(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", text.lower()))


def spoiler_label(title: str) -> SpoilerLabel | None:
    """What a title says, if it announces an answer or a hint."""
    is_answer = says(title, *ANSWER_WORDS)
    if not (is_answer or says(title, *_HINT_WORDS)):
        return None
    known = (w for each in (*ANSWER_WORDS, *_HINT_WORDS, *_JOINING_WORDS) for w in words_for(each))
    subject = word_set(title) - word_set(" ".join(known))
    return SpoilerLabel("answer" if is_answer else "hint", subject, says(title, "problem"))


def leading_spoiler_label(paragraph: Inlines) -> tuple[SpoilerLabel, str] | None:
    """The one that a paragraph starts with, and the text after that."""
    text = plain_text(paragraph)
    end = pattern(_AFTER_START).search(text, 0, _LONGEST_START)
    title, rest = (text[: end.start()], text[end.end() :]) if end else (text, "")
    if spoiler_label(bold := bold_start(paragraph)) and len(bold) < len(title):
        title, rest = bold, text[len(bold) :]
    label = spoiler_label(title) if spoiler_label(title[:_LONGEST_START]) else None
    if label is None:
        return None
    is_plain = not label.subject or has_digit(title)
    return (label, rest.strip()) if is_plain or not _TELLS_NOTHING.fullmatch(rest) else None
