"""What a label says of a board, some moves or some words: which problem, and whether an answer."""

import re
import unicodedata
from typing import Literal, NamedTuple

from donimoes_docs.book.nodes import Inlines, Styled, plain_text
from donimoes_docs.book.structure.headings import misspelt_problem, says
from donimoes_docs.book.structure.vocabulary import pattern, remembered

# What a label calls the thing that follows it. An example, such as a hint or a figure, need solve
# nothing, and a mistake need not even be legal.
Role = Literal["solution", "example", "mistake"]

# A notation may have numbered labels of its own: "Total moves: 6." and "Moves for 3: none."
NOTATION_LABEL = r"(?-i:[A-Z][a-z]++(?:\s[a-z]++){1,2}(?::\s[0-9]++\.|\s[0-9]++:(?:\s[a-z]++)?))"

_LONGEST = 300
# `1b` is a number, and `12r` a move.
_NUMBER = r"(?![0-9]{2}[lrud])[0-9]{1,4}(?:[.-][0-9]{1,4}){0,3}(?-i:[a-zA-C]?)(?![A-Za-z0-9|])"
_WORD = r"[^\W\d_]++"
_SENTENCE_END = re.compile(r"(?<=[a-z]{4})[.!?]\s+(?=\w)")
ANSWER_WORDS = "solutions", "solution", "answers", "answer"
_SOLUTION = rf"\b(?:<{'>|<'.join(ANSWER_WORDS)}>)\b"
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
        (?: \ <is> (?=\W+{NOTATION_LABEL}) | [^:\n]{{0,30}}:
          | (?:\ \w+){{0,4}}?\ <is>\b | (?=\W) )
    ) \W*+"""


class NumberedLabel(NamedTuple):
    """`name` is the number, `stem` the words before it, and `title` those after it.

    A label `is_plain` if it only counts, as "Aufgabe 2" does and "2 Players" may not.
    """

    name: str
    stem: str
    is_plain: bool
    says_problem: bool
    title: str = ""


@remembered
def numbered_label(text: str) -> NumberedLabel | None:
    """`2` for "Challenge 2", "1.4 Problem 2: The Bridge", "🧩 2." and "2. The Bridge"."""
    text = unicodedata.normalize("NFKC", text[:_LONGEST])
    text = re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text)
    if name := misspelt_problem(text):
        return NumberedLabel(name, "", True, True)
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
    return NumberedLabel(match["name"], stem, is_plain, says_problem, rest.strip(" .:–—-()"))


@remembered
def role_of(text: str) -> Role | None:
    """Of its last sentence, and before any number: "Puzzle 3: One Step" is no example."""
    label, text = numbered_label(text), _SENTENCE_END.split(text[-_LONGEST:])[-1]
    words = label.stem if label and label.stem and label.is_plain else text
    solution = pattern(_SOLUTION).search(text)
    # "Wrong answer" is a mistake, and "Solution (not the shortest)" is still a solution.
    if says(words[: solution.start()] if solution else words, "denial"):
        return "mistake"
    if solution:
        return "example" if says(words, "aside") and not says(words, "and") else "solution"
    is_about = pattern(r"<about>\b").match(words)
    return "example" if is_about or says(words, "aside", "part") else None


def first_role(*labels: str) -> Role | None:
    return next(filter(None, map(role_of, filter(None, labels))), None)


def names_a_part(text: str) -> bool:
    """Whether it is like "Move" or "Step 2", which may label a part of a solution too."""
    return role_of(text) == "example" and not says(text, "aside")


def is_plainly_no_solution(text: str) -> bool:
    """Whether it is like "Hint" or "Not allowed", and not "Hint / Solution" or "Do not peek"."""
    if says(text, "denial") and len(text.split()) <= 2:
        return True
    return says(text, "aside") and not says(text, *ANSWER_WORDS)


def first_number(*labels: str) -> str:
    numbered = map(numbered_label, filter(None, labels))
    return next((label.name for label in numbered if label), "")


def counts_a_problem(text: str) -> bool:
    """Whether it is like "Puzzle 2" or "Aufgabe 2", and not like "Figure 2" or "2 Players"."""
    label = numbered_label(text)
    return bool(label and label.is_plain and not role_of(text))


def is_solution_word(text: str) -> bool:
    """Whether it is "Solution" or "Answer:", and no more."""
    return bool(pattern(r"\W*(?:<solution>|<answer>)\W*").fullmatch(text))


def is_blank(text: str) -> bool:
    """Whether it says nothing, as the line to write on in "Answer: ____" does."""
    return not any(map(str.isalnum, text))


def split_label(text: str) -> tuple[str, str]:
    """A label that starts the text, such as "Solution:" or "Aufgabe 2 –", and what follows it."""
    match = pattern(_LEAD).match(text)
    return (match["label"].strip(), text[match.end() :]) if match else ("", text)


def bold_start(inlines: Inlines) -> str:
    """The words that a paragraph starts with in bold, in italics or underlined."""
    first = inlines[0] if inlines else None
    is_bold = isinstance(first, Styled) and first.style in ("strong", "em", "u")
    return plain_text(inlines[:1]) if is_bold else ""
