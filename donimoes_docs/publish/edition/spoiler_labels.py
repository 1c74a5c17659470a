"""Whether a title or a label announces an answer or a hint, in the book's language."""

import re
from typing import Literal, NamedTuple

from donimoes_docs.book.nodes import Inlines, Styled, plain_text
from donimoes_docs.book.structure.headings import says
from donimoes_docs.book.structure.vocabulary import pattern, words_for
from donimoes_docs.publish.edition.words import CALLOUT_TITLES, Words

Kind = Literal["answer", "hint"]

_ANSWER = "solution", "solutions", "answer", "answers"
_JOINING = "to", "the", "and", "problem", "problems", "number"
_LONGEST_LABEL = 80
_AFTER_LABEL = r"\s*[:：—–]\s*|[.!]\s+|\s<is>\s"
# "Shortest solution: 3 moves." describes a problem, and "Your answer: ____" asks for one.
_TELLS_NOTHING = re.compile(r"[\W_]*(?:\d+ \w+\W*)?")


class SpoilerLabel(NamedTuple):
    """`subject` holds its other words: `sidings` and `3` for "Hint for Sidings problem 3"."""

    kind: Kind
    subject: frozenset[str]
    says_problem: bool


def words_of(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", text.lower()))


class SpoilerLabels:
    """Make and use it while `understanding` the book's language."""

    def __init__(self, words: Words) -> None:
        tip = CALLOUT_TITLES["tip"]
        self._answer = _words_meaning(*_ANSWER)
        self._hint = _words_meaning("hint") | words_of(f"{tip} {words.text(tip)}")
        self._joining = _words_meaning(*_JOINING)

    def of_title(self, text: str) -> SpoilerLabel | None:
        said = words_of(text)
        if said.isdisjoint(self._answer | self._hint):
            return None
        kind: Kind = "answer" if said & self._answer else "hint"
        subject = said - self._answer - self._hint - self._joining
        return SpoilerLabel(kind, subject, says(text, "problem"))

    def of_paragraph(self, inlines: Inlines) -> tuple[SpoilerLabel, str] | None:
        """The label that it starts with, and the text after that."""
        text = plain_text(inlines)
        start = text[:_LONGEST_LABEL]
        if not self.of_title(start):
            return None
        end = pattern(_AFTER_LABEL).search(start)
        title, rest = (text[: end.start()], text[end.end() :]) if end else (text, "")
        if isinstance(inlines[0], Styled) and self.of_title(bold := plain_text(inlines[:1])):
            title, rest = min((title, rest), (bold, text[len(bold) :]), key=lambda p: len(p[0]))
        label = self.of_title(title)
        if label is None:
            return None
        is_plain = not label.subject or any(map(str.isdigit, title))
        return (label, rest.strip()) if is_plain or not _TELLS_NOTHING.fullmatch(rest) else None


def _words_meaning(*meanings: str) -> frozenset[str]:
    return words_of(" ".join(word for meaning in meanings for word in words_for(meaning)))
