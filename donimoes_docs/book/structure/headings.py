"""What a heading's words say: that it poses a problem, answers one, or holds solutions."""

import re
from functools import lru_cache

from donimoes_docs.book.structure.vocabulary import pattern, remembered, words_for
from donimoes_docs.diagnostics import nearest
from donimoes_docs.puzzles import PUZZLES

_PROBLEM = r"<problem>(?:\s*(?:[:#№]|<number>)\s*(?=\d)|\s+#?|(?=\d))(.+)"
_NAME = re.compile(r"\(?(.[^\s:,()—]*?)\.?(?:[\s:,()—]|–(?!\d)|$)")
_SOLUTION_TO = (
    r"(?:(?P<title>.*\S)\s+)?<solution>\s+(?:<to>\s+)?(?:<problem>\s+)?#?(?P<name>\S+?)[.:]?"
)
_ITS_SOLUTION = r"(?P<title>)<problem>\s+#?(?P<name>\S+?)[\s:,.–—-]+<solution>[.:]?"
_SOLUTIONS = r"(.*?)[\s:–—-]*\b<solutions>[.:]?|<solutions>(?:\s*[:–—-]\s*|\s+<to>\s+)(.+)"
_WITH_PROBLEMS = r"(?:\b<problems>,? <and>|\b<with>)(?: \w+)?$"
_AROUND_TITLE = r"^<the> |\s*\b<problems>$"
_ONLY_SOLUTIONS = "<solutions>"
_NUMBERED = re.compile(r"[# ]*((?:[^\W\d] ?){5,9})#?(\d+\w?)\b")
# A longer heading is prose, and these patterns would take quadratic time on it.
_LONGEST = 300


@lru_cache(maxsize=4096)
def title_key(text: str) -> str:
    """What two headings share when they name the same thing."""
    return " ".join(text.casefold().replace("’", "'").split()).removeprefix("the ")


_PUZZLES_BY_TITLE = {title_key(entry.title): name for name, entry in PUZZLES.items()}


def puzzle_titled(text: str) -> str | None:
    return _PUZZLES_BY_TITLE.get(title_key(text))


@remembered
def says(text: str, *meanings: str) -> bool:
    """Whether the text holds a word with one of these meanings in the vocabulary."""
    words = _words_in(text)
    return any(not words.isdisjoint(words_for(each)) for each in meanings)


@lru_cache(maxsize=4096)
def _words_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+|&", text.lower()))


def is_titled(text: str, meaning: str) -> bool:
    """Whether the text is a word with this meaning, and no more."""
    return title_key(text) in words_for(meaning)


def has_digit(name: str) -> bool:
    return any(map(str.isdigit, name))


@remembered
def problem_name(text: str) -> str | None:
    """`3` for "Problem 3" and for "Problem 3: The Bridge"."""
    match = pattern(_PROBLEM).fullmatch(text)
    if (
        match is None
        or pattern(_ITS_SOLUTION).fullmatch(text[:_LONGEST])
        or pattern(_ONLY_SOLUTIONS).fullmatch(match[1])
    ):
        return None
    first = _NAME.match(match[1])
    return first[1] if first and (has_digit(first[1]) or len(first[1]) == 1) else match[1]


@remembered
def solution_name(text: str) -> tuple[str, str] | None:
    """The title and the name in "Dominosa Solution 3". "Problem 3 Solution" has no title."""
    if len(text) > _LONGEST:
        return None
    match = pattern(_ITS_SOLUTION).fullmatch(text) or pattern(_SOLUTION_TO).fullmatch(text)
    return (match["title"] or "", match["name"]) if match else None


@remembered
def solutions_title(text: str) -> str | None:
    """`Bee` for "Bee Solutions" and "Solutions to Bee". "Puzzles and Solutions" holds both."""
    match = pattern(_SOLUTIONS).fullmatch(text) if len(text) <= _LONGEST else None
    if match is None or pattern(_WITH_PROBLEMS).search(match[1] or ""):
        return None
    return match[1] or pattern(_AROUND_TITLE).sub("", match[2] or "")


def misspelt_problem(text: str) -> str | None:
    """`3` for "Problme 3" and "Prob lem 3", but not for "On Problem 3"."""
    match = _NUMBERED.match(text)
    if match is None or says(match[1], "problem"):
        return None
    word = match[1].replace(" ", "")
    return match[2] if any(_is_near(word, meant) for meant in words_for("problem")) else None


def _is_near(word: str, meant: str) -> bool:
    """Most words share too few letters to be worth loading difflib for."""
    return len(set(meant) - set(word.lower())) <= 2 and bool(nearest(word, [meant], cutoff=0.8))
