"""What the label of a board or of some moves says, by its shape and so in any language."""

import re
import unicodedata
from typing import Literal, NamedTuple

from donimoes_docs.book.structure.headings import misspelt_problem, says
from donimoes_docs.book.structure.vocabulary import pattern, remembered
from donimoes_docs.engine.puzzle.notation import ARROW, COUNT

# What a label makes of what follows it. An aside, such as a hint or a figure, need solve nothing.
Stance = Literal["solution", "aside", "denial"]

# What nearly every puzzle's moves look like: `24R`, `PU`, `3dR`, `NR3(+1)`.
_MOVE_START = r"\w{0,3}(?:[0-9][a-z]?[A-Za-z]|[A-Z]{2}|[A-Za-z][0-9])"
MOVE = re.compile(rf"{_MOVE_START}[\w()+]*")
# In a sentence it has a capital, and the sentence keeps its own brackets.
_MOVE_WORD = rf"(?=\w*[A-Z]){_MOVE_START}\w*+(?:\(\+[0-9]\))?+"
# A notation may have numbered labels of its own: "Total moves: 6." and "Moves for 3: none."
_OWN_LABEL = r"(?-i:[A-Z][a-z]++(?:\s[a-z]++){1,2}(?::\s[0-9]++\.|\s[0-9]++:(?:\s[a-z]++(?=\.))?))"
_RUN_START = rf"(?:{_OWN_LABEL}\.?\s++)*+{_MOVE_WORD}"
_RUN = rf"{_RUN_START}(?:[,;]?\s{_MOVE_WORD}|\.?\s{_OWN_LABEL})*+"

_LONGEST = 300
_LONGEST_OFFER = 5000
# `1b` is a number, and `12r` a move.
_NUMBER = r"(?![0-9]{2}[lrud])[0-9]{1,4}(?:[.-][0-9]{1,4}){0,3}(?-i:[a-zA-C]?)(?![A-Za-z0-9|])"
_WORD = r"[^\W\d_]++"
_SENTENCE_END = re.compile(r"(?<=[a-z]{4})[.!?]\s+(?=\w)")
# Moves, with a few words before them, and fewer after.
_IN_SENTENCE = re.compile(
    rf"""(?x) (?P<before> \W*+ (?: (?!{_RUN_START}) \w++ \W++ ){{0,8}} )
    (?P<moves> {_RUN} ) (?P<after> (?: \W++ {_WORD} ){{0,2}} ) [^\w?]*+"""
)
_LABEL = re.compile(
    rf"""(?x) [\W_]*+ (?: {_NUMBER} [.)]? \s+ (?= (?:{_WORD}\W{{1,3}}){{1,3}} {_NUMBER} ) )?
    (?P<words> (?:{_WORD}[^\w:]{{0,3}}){{0,4}}? ) (?::\s*(?=[0-9]+$))?
    (?P<name> {_NUMBER} | (?<=\w\s) (?:[IVX]{{1,6}}|[A-Z]) (?=[.:]|$) )
    (?P<rest>.*)"""
)
_LEAD = rf"""(?x) [^\w\n]*+ (?P<label>
        (?:{_WORD}\ ){{0,3}} \#? {_NUMBER}
        (?: [.):]+(?=\s|$|(?-i:[0-9A-Z]\w)) | (?=\ +(?-i:[0-9A-Z]\w)) )
      | (?:[a-z]|[ivx]{{2,5}}) [.)] (?=\ )
      | (?:[^\s:：=–—]++\ ){{0,2}} [^\s:：=–—]++ \ ? (?: [:=：—] | (?<=\ )[–-](?=\ ) )
      | .{{0,{_LONGEST}}}? \b(?:<solution>|<answer>)\b
        (?: \ <is> (?=\W+{_OWN_LABEL}) | [^:\n]{{0,30}}:
          | (?:\ \w+){{0,4}}?\ <is>\b | (?=\W) )
    ) \W*+"""


class Label(NamedTuple):
    """`name` is the number, `stem` the words before it, and `title` those after it.

    A label `is_plain` if it only counts, as "Aufgabe 2" does and "2 Players" may not.
    """

    name: str
    stem: str
    is_plain: bool
    says_problem: bool
    title: str = ""


@remembered
def numbered_label(text: str) -> Label | None:
    """`2` for "Challenge 2", "1.4 Problem 2: The Bridge", "🧩 2." and "2. The Bridge"."""
    text = unicodedata.normalize("NFKC", text[:_LONGEST])
    text = re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text)
    if name := misspelt_problem(text):
        return Label(name, "", True, True)
    match = _LABEL.match(text)
    if match is None:
        return None
    words, rest = re.findall(_WORD, match["words"]), match["rest"]
    says_problem = says(match["words"], "problem")
    # In "Moving the 3", the number belongs to a sentence.
    is_title = len(words) < 3 and not any(w.islower() and len(w) < 4 for w in words[1:])
    ends_there = re.fullmatch(r"\w?\W*", rest) or (words and re.match(r"\s*[^\w\s]", rest))
    is_plain = says_problem or bool(is_title and ends_there)
    stem = " ".join(words).casefold()
    return Label(match["name"], stem, is_plain, says_problem, rest.strip(" .:–—-()"))


@remembered
def stance_of(text: str) -> Stance | None:
    """Of its last sentence, and before any number: "Puzzle 3: One Step" is no aside."""
    label, text = numbered_label(text), _SENTENCE_END.split(text[-_LONGEST:])[-1]
    words = label.stem if label and label.stem and label.is_plain else text
    is_answer = says(text, "solution", "solutions", "answer", "answers")
    if says(words, "denial"):
        return "denial"
    if is_answer:
        return "aside" if says(words, "aside") and not says(words, "and") else "solution"
    is_about = pattern(r"<about>\b").match(words)
    return "aside" if is_about or says(words, "aside", "part") else None


def split_label(text: str) -> tuple[str, str]:
    """ "Solution:", "2." or "Aufgabe 2 –" at the start of the text, and what follows it."""
    match = pattern(_LEAD).match(text)
    return (match["label"].strip(), text[match.end() :]) if match else ("", text)


def offered_moves(text: str, is_after_solution: bool) -> tuple[str, str, Stance | None] | None:
    """The words before the moves that a sentence offers, those moves, and the stance it takes.

    They are an aside if they may be only a start, or follow one unknown word, as in "Oder 12R".
    Moves after a label are an entry, and not an offer.
    """
    match = _IN_SENTENCE.fullmatch(text) if len(text) <= _LONGEST_OFFER else None
    if match is None:
        return None
    before, moves, after = match.group("before", "moves", "after")
    if (label := split_label(text)[0]) and label in before:
        return None
    if says(f"{before} {after}", "denial", "partly", "aside") or re.search("n['’]t", text):
        return None
    is_other = says(after or before, "also")
    is_numbered = not after and says(before, "problem")
    if says(after or before, "solves") or (is_after_solution and (is_other or is_numbered)):
        return before, moves, None
    is_one_word = not after and re.fullmatch(r"\W*\w+\W+", before)
    return (before, moves, "aside") if is_other or is_one_word else None


def is_move(word: str) -> bool:
    return not word.islower() and bool(MOVE.fullmatch(word))


def bare_moves(text: str) -> str:
    """With commas for the arrows between moves, and without a count such as "(3 moves)"."""
    return COUNT.sub("", ARROW.sub(", ", text)).replace(" , ", ", ")


def looks_like_moves(text: str) -> bool:
    words = bare_moves(text[:_LONGEST]).rstrip(" \n.!").replace(",", " ").replace(";", " ").split()
    return bool(words) and all(map(is_move, words[:20]))
