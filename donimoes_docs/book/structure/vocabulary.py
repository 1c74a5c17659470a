"""The words that we know in a heading or a label: the English ones, and the book's language's."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from donimoes_docs.book.files.language import Language
from donimoes_docs.messages import in_context, worded

_CONTEXT = "heading words"
# In lower case, with `|` between alternatives. A translation adds to them.
_WORDS = {
    "problem": in_context("heading words", "problem"),
    "problems": in_context("heading words", "problems|puzzles"),
    "solution": in_context("heading words", "solution"),
    "solutions": in_context("heading words", "solutions"),
    "answer": in_context("heading words", "answer"),
    "answers": in_context("heading words", "answers"),
    "hint": in_context("heading words", "hint|hints"),
    "tip": in_context("heading words", "tip"),
    "clue": in_context(
        "heading words", "clue|clues|tips|nudge|spoiler|spoilers|spoiler alert|spoiler warning"
    ),
    # These state the number of moves that a problem needs.
    "shortest": in_context("heading words", "shortest solution|fewest moves"),
    "takes": in_context("heading words", "in|takes|needs|requires|just|only|exactly"),
    "whole": in_context("heading words", "the solution|a solution|problem|puzzle|be done|do it"),
    # These add nothing to a claim, such as "You can solve this one in ten moves".
    "filler": in_context(
        "heading words",
        "it|its|this|one|a|there|which|you|can|will|be|by|play|playing|simply|easily|long|all"
        "|total|best|little|tricky|solvable",
    ),
    # These tell how somebody fared, which need not be the best.
    "anecdote": in_context(
        "heading words", "I|me|we|he|she|they|people|players|most|usually|average"
    ),
    "moves": in_context("heading words", "move|moves"),
    "numbers": in_context(
        "heading words",
        "one=1|two=2|three=3|four=4|five=5|six=6|seven=7|eight=8|nine=9|ten=10|eleven=11|twelve=12"
        "|thirteen=13|fourteen=14|fifteen=15|sixteen=16|seventeen=17|eighteen=18|nineteen=19"
        "|twenty=20|thirty=30|forty=40|fifty=50|sixty=60|seventy=70|eighty=80|ninety=90",
    ),
    "number": in_context("heading words", "no."),
    "to": in_context("heading words", "to|for"),
    "the": in_context("heading words", "the"),
    "and": in_context("heading words", "and|&"),
    "with": in_context("heading words", "with"),
    "is": in_context("heading words", "is"),
    "contents": in_context("heading words", "contents"),
    "table": in_context("heading words", "table of contents"),
    "glossary": in_context("heading words", "glossary"),
    "index": in_context("heading words", "index"),
    # These label an illustration: anywhere, or with no word for a solution, or at the start.
    "aside": in_context(
        "heading words",
        "example|examples|hint|hints|clue|clues|tip|tips|figure|fig|illustration|notation",
    ),
    "part": in_context(
        "heading words",
        "rule|rules|step|steps|diagram|picture|move|turn|round|player|case|option"
        "|variant|note|setup|chapter|section|part|page",
    ),
    "about": in_context("heading words", "about|on|after|before|for"),
    # These label moves that are not meant to be legal.
    "denial": in_context("heading words", "not|never|illegal|wrong|forbidden"),
    # These take back what a sentence says.
    "doubt": in_context(
        "heading words",
        "but|however|seem|seems|might|think|tempting|nobody|no one|no way|impossible|fail|fails",
    ),
    # These stand between two moves.
    "then": in_context("heading words", "then|and then|followed by"),
    # These offer a sentence's moves as a solution: anywhere, or after one, but never with the last.
    "solves": in_context("heading words", "solve|solves|solved|win|wins"),
    "also": in_context("heading words", "or|also|too|another|alternative|alternatively|works"),
    "partly": in_context(
        "heading words",
        "start|starts|begin|begins|open|opens|end|ends|finish|then|next|after|before|instead"
        "|if|but|try|like|such|write|written|cannot|avoid",
    ),
}

# A line for each of `_WORDS`, or nothing. One string is a quick key for the caches.
_added = ContextVar("added", default="")

_Function = TypeVar("_Function", bound=Callable[..., Any])


@contextmanager
def understanding(language: Language) -> Iterator[None]:
    """Inside this, headings and labels are read in that language as well as in English."""
    translations = language.translations(_CONTEXT)
    lines = [worded(each, translations).lower() for each in _WORDS.values()]
    before = _added.set("" if lines == [*_WORDS.values()] else "\n".join(lines))
    try:
        yield
    finally:
        _added.reset(before)


def remembered(function: _Function) -> _Function:
    """A cache for a function that depends on these words, which keeps languages apart."""
    cached = lru_cache(maxsize=4096)(lambda _, *arguments: function(*arguments))
    return cast(_Function, wraps(function)(lambda *arguments: cached(_added.get(), *arguments)))


@remembered
def words_for(meaning: str) -> tuple[str, ...]:
    """The longest first."""
    added = dict(zip(_WORDS, _added.get().split("\n"), strict=False))
    typed = f"{_WORDS[meaning]}|{added.get(meaning, '')}".split("|")
    words = dict.fromkeys(filter(None, map(str.strip, typed)))
    return tuple(sorted(words, key=len, reverse=True))


@remembered
def pattern(text: str) -> re.Pattern[str]:
    """Each `<meaning>` stands for its words, in either case."""

    def choice(meaning: re.Match[str]) -> str:
        return f"(?:{'|'.join(map(re.escape, words_for(meaning[1])))})"

    return re.compile(re.sub(r"(?<!P)<([a-z]+)>", choice, text), re.IGNORECASE)
