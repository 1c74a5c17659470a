"""Moves that a sentence offers as a solution, and does not merely mention."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from donimoes_docs.book.problems.labels import NOTATION_LABEL, is_blank, split_label
from donimoes_docs.book.problems.lines import LabelledLine
from donimoes_docs.book.problems.moves import MOVE_START, SAMPLE, has_sign_of_move
from donimoes_docs.book.structure.headings import says
from donimoes_docs.book.structure.vocabulary import pattern
from donimoes_docs.book.text.source import Excerpt

# In a sentence a move has a capital, and the sentence keeps its own brackets.
_MOVE_WORD = rf"(?=\w*[A-Z]){MOVE_START}\w*+(?:\(\+[0-9]\))?+"
_RUN_START = rf"(?:{NOTATION_LABEL}\.?\s++)*+{_MOVE_WORD}"
_RUN = rf"\b{_RUN_START}(?:[,;]?\s{_MOVE_WORD}|\.?\s{NOTATION_LABEL})*+"
_THEN = rf"\b((?-i:{_MOVE_WORD}))(,?\s<then>\s)(?=(?-i:{_MOVE_WORD}))"
# How many words before some moves may say what they are.
_NEAR = 8
# Moves, with a few words before them, and fewer after.
_SHORT = rf"""(?x) (?P<before> \W*+ (?: (?!{_RUN_START}) \w++ \W++ ){{0,{_NEAR}}} )
    (?P<moves> {_RUN} ) (?P<after> (?: \W++ [^\W\d_]++ ){{0,2}} ) [^\w?]*+"""
_LONGEST_SHORT = 5000
# These lead to moves: "The solution that I found is to play", and "Shortest solution: 3 moves:".
_SOLUTION_IS = r"\b(?:<solution>|<answer>)\b[^:]*\b<is>(?:(?:\s\w+)?\s<to>\s\w+)?\W*$"
_LENGTH_BEFORE = r"<shortest>.{0,40}?(?:\b<moves>\b|[0-9](?!\s?\w))"
_PLAIN_WORDS = (
    r"\b(?:<whole>|<shortest>|<solution>|<answer>|<solves>|<takes>|<moves>|<filler>"
    r"|<is>|<the>|<to>|<with>)\b"
)
CLAUSE_END = "[,;:(—–]"
_SENTENCE_END = re.compile(r"(?<=[.!?])\s")


class Offer(NamedTuple):
    """Moves, with the words before them as their label. It `is_whole` unless it may be a start."""

    line: LabelledLine
    is_whole: bool


def short_offer(excerpt: Excerpt, is_after_solution: bool) -> Offer | None:
    """Of "Play 12R to win." and "Or 12R.", and of one unknown word and moves, as in "Oder 12R"."""
    text = excerpt.text
    is_worth_trying = len(text) <= _LONGEST_SHORT and has_sign_of_move(text)
    match = re.fullmatch(_SHORT, text) if is_worth_trying else None
    if match is None:
        return None
    before, after = match.group("before", "after")
    if (label := split_label(text)[0]) and label in before:
        return None
    if says(f"{before} {after}", "denial", "partly", "aside") or re.search("n['’]t", text):
        return None
    line = _line(excerpt, before, match, "moves")
    is_other = says(after or before, "also")
    is_numbered = not after and says(before, "problem")
    if says(after or before, "solves") or (is_after_solution and (is_other or is_numbered)):
        return Offer(line, is_whole=True)
    is_one_word = not after and re.fullmatch(r"\W*\w+\W+", before)
    return Offer(line, is_whole=False) if is_other or is_one_word else None


def long_offers(line: LabelledLine, is_moves: Callable[[str], bool]) -> Iterator[Offer]:
    """Of each sentence, however long, which says that its only run of moves is the solution.

    `is_moves` tells them from words that only have their shape, such as `USA`.
    """
    label, excerpt = line
    text = f"{label} {excerpt.text}"
    if not (has_sign_of_move(text) and says(text, "solves", "solution", "answer", "moves")):
        return
    text = pattern(_THEN).sub(lambda m: m[1] + (",\n" if "\n" in m[2] else ", "), text)
    for run in re.finditer(_RUN, text):
        before, after = sentence_round(text, *run.span())
        if any(map(is_moves, re.findall(_RUN, f"{before} {after}"))):
            continue
        above = text[max(0, run.start() - SAMPLE) : run.start()]
        length = is_blank(after) and pattern(_LENGTH_BEFORE).search(above)
        follows_length = length and says_no_more(above[length.end() :])
        if follows_length or _says_it_solves(before, run[0], after):
            yield Offer(_line(excerpt, before, run), is_whole=True)


def _says_it_solves(before: str, moves: str, after: str) -> bool:
    rest_of_clause = re.split(CLAUSE_END, after)[0]
    near = " ".join([*before.split()[-_NEAR:], rest_of_clause])
    if is_doubted(f"{before} {after}") or after.endswith("?") or says(near, "partly", "aside"):
        return False
    # But not "The last move of the solution is 12R".
    if pattern(_SOLUTION_IS).search(before):
        return not says(before, "part")
    if len(moves.split()) > 1:
        return says(f"{before} {after}", "solves")
    # One move is more likely a remark on a longer solution, as in "To solve it, you need 12R".
    solves = pattern(r"\b<solves>\b")
    between = *solves.split(before)[1:][-1:], *solves.split(rest_of_clause)[:-1][:1]
    return any(map(says_no_more, between))


def says_no_more(text: str) -> bool:
    """Whether it has only the words that any claim about a solution has."""
    return is_blank(pattern(_PLAIN_WORDS).sub("", text))


def sentence_round(text: str, start: int, end: int) -> tuple[str, str]:
    """What stands before and after `text[start:end]` in its sentence."""
    before, after = text[max(0, start - SAMPLE) : start], text[end : end + SAMPLE]
    return _SENTENCE_END.split(before)[-1], _SENTENCE_END.split(after)[0]


def is_doubted(sentence: str) -> bool:
    """Whether it denies what it tells of, or may go on to."""
    return bool(pattern(r"\b(?:<denial>|<doubt>)\b|n['’]t").search(sentence))


def _line(excerpt: Excerpt, label: str, match: re.Match[str], moves: str | int = 0) -> LabelledLine:
    below = match.string.count("\n", 0, match.start(moves))
    return LabelledLine(label, Excerpt(excerpt.source, excerpt.line + below, match[moves]))
