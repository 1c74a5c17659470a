"""The number of moves that a sentence gives for a problem, in digits or in words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from donimoes_docs.book.problems.sentences import (
    CLAUSE_END,
    is_doubted,
    says_no_more,
    sentence_round,
)
from donimoes_docs.book.structure.headings import says
from donimoes_docs.book.structure.vocabulary import pattern, words_for

_LENGTH = r"""(?x)
    (?: (?P<shortest> <shortest> ) \W++ (?P<verb> (?: <is> | <takes> ) \s )*
      | \b (?: <is> | <takes> ) \s )
    (?= (?P<number> [0-9]{1,3} (?: ,? [0-9]{3} )? \b
          | [^\W\d_] [\w\ -]{1,24}? (?= \s <moves> \b | [.!] | $ ) )
        (?P<unit> \s <moves> \b )? )"""
_IN_A_LABEL = r"\(\s*(?:<takes>\s)?([0-9]{1,6}|[^\W\d_][\w -]{1,24}?)\s<moves>\s*\)\W*$"
_SUBJECT = r"^\W*<solution>\b|\b<whole>\b"
# "It takes twelve moves." has so many besides its number, and is about the problem.
_MOST_WORDS_ALONE = 3


class StatedLength(NamedTuple):
    """The number is `text[start:end]`."""

    moves: int
    start: int
    end: int
    says_shortest: bool


def stated_lengths(text: str, name: str = "") -> Iterator[StatedLength]:
    """As in "Shortest solution: 3 moves." and "It can be solved in twelve moves.".

    `name` is that of the problem which the text stands under.
    """
    for match in pattern(_LENGTH).finditer(text):
        start, end = match.span("number")
        before, after = sentence_round(text, start, end)
        if match["shortest"]:
            is_stated = not match["verb"] or says_no_more(_clauses(after)[0])
        else:
            is_stated = bool(match["unit"]) and _is_about_solving(before, after, name)
        if is_stated and (moves := _number(match["number"])) is not None:
            yield StatedLength(moves, start, end, bool(match["shortest"]))


def labelled_length(*labels: str) -> int | None:
    """As in "Solution (12 moves):". It is that of the moves which follow, shortest or not."""
    for label in labels:
        if "(" in label and (match := pattern(_IN_A_LABEL).search(label)):
            return _number(match[1])
    return None


def _is_about_solving(before: str, after: str, name: str) -> bool:
    """Whether the words round a number are about this problem's whole solution, and no more."""
    sentence, clause = f"{before} {after}", f"{_clauses(before)[-1]} {_clauses(after)[0]}"
    if not says_no_more(" ".join(word for word in clause.split() if word != name)):
        return False
    if is_doubted(sentence) or says(sentence, "partly", "also", "problems", "anecdote"):
        return False
    is_named = says(sentence, "solves") or pattern(_SUBJECT).search(sentence)
    return bool(is_named) or len(sentence.split()) <= _MOST_WORDS_ALONE


def _clauses(text: str) -> list[str]:
    return pattern(rf"{CLAUSE_END}|\s<and>\s").split(text)


def _number(typed: str) -> int | None:
    """Words add up, as in "twenty-one" and "einundzwanzig". None if there is any other word."""
    if typed[0].isdigit():
        return int(typed.replace(",", ""))
    pairs = (each.partition("=") for each in words_for("numbers"))
    values = {word.strip(): int(n) for word, _, n in pairs if re.fullmatch(r"\s*[0-9]{1,4}", n)}
    values |= dict.fromkeys(words_for("and"), 0)
    known = "|".join(map(re.escape, sorted(values, key=len, reverse=True)))
    if re.sub(known, "", typed.lower()).strip(" -"):
        return None
    return sum(values[word] for word in re.findall(known, typed.lower())) or None
