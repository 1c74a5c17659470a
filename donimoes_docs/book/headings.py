"""What a heading's words say: that it poses a problem, answers one, or holds solutions."""

import re
import unicodedata
from functools import lru_cache

from donimoes_docs.catalogue import Catalogue
from donimoes_docs.diagnostics import nearest

_PROBLEM = re.compile(r"(?i)problem(?:\s*(?:[:#№]|no\.)\s*(?=\d)|\s+#?|(?=\d))(.+)")
_NAME = re.compile(r"\(?(.[^\s:,()—]*?)\.?(?:[\s:,()—]|–(?!\d)|$)")
_SOLUTION_TO = re.compile(
    r"(?i)(?:(?P<title>.*\S)\s+)?solution\s+(?:(?:to|for)\s+)?(?:problem\s+)?#?(?P<name>\S+?)[.:]?"
)
_ITS_SOLUTION = re.compile(r"(?i)(?P<title>)problem\s+#?(?P<name>\S+?)[\s:,.–—-]+solution[.:]?")
_SOLUTIONS = re.compile(
    r"(?i)(.*?)[\s:–—-]*\bsolutions[.:]?|solutions(?:\s*[:–—-]\s*|\s+(?:to|for)\s+)(.+)"
)
_WITH_PROBLEMS = re.compile(r"(?i)(?:\b(?:problems|puzzles),? (?:and|&)|\bwith)(?: \w+)?$")
_NUMBERED = re.compile(r"[# ]*((?:[^\W\d] ?){5,9})#?(\d+\w?)\b")
# A longer heading is prose, and these patterns would take quadratic time on it.
_LONGEST = 300


@lru_cache(maxsize=4096)
def title_key(text: str) -> str:
    """What two headings share when they name the same thing."""
    return " ".join(text.casefold().replace("’", "'").split()).removeprefix("the ")


def puzzle_titled(text: str, catalogue: Catalogue) -> str | None:
    key = title_key(text)
    return next((name for name, title in catalogue.titles if title_key(title) == key), None)


def name_key(name: str) -> str:
    """What `3`, `03` and the starred `3*` share."""
    return re.sub("^0+(?=[0-9])", "", unicodedata.normalize("NFKC", name).casefold()).rstrip("*†")


def has_digit(name: str) -> bool:
    return any(map(str.isdigit, name))


@lru_cache(maxsize=4096)
def problem_name(text: str) -> str | None:
    """`3` for "Problem 3" and for "Problem 3: The Bridge"."""
    match = _PROBLEM.fullmatch(text)
    if match is None or _ITS_SOLUTION.fullmatch(text[:_LONGEST]) or match[1].lower() == "solutions":
        return None
    first = _NAME.match(match[1])
    return first[1] if first and (has_digit(first[1]) or len(first[1]) == 1) else match[1]


def solution_name(text: str) -> tuple[str, str] | None:
    """The title and the name in "Dominosa Solution 3". "Problem 3 Solution" has no title."""
    if len(text) > _LONGEST:
        return None
    match = _ITS_SOLUTION.fullmatch(text) or _SOLUTION_TO.fullmatch(text)
    return (match["title"] or "", match["name"]) if match else None


@lru_cache(maxsize=4096)
def solutions_title(text: str) -> str | None:
    """`Bee` for "Bee Solutions" and "Solutions to Bee". "Puzzles and Solutions" holds both."""
    match = _SOLUTIONS.fullmatch(text) if len(text) <= _LONGEST else None
    if match is None or _WITH_PROBLEMS.search(match[1] or ""):
        return None
    return match[1] or re.sub(r"(?i)(?:^the |\s*\b(?:problems|puzzles)$)", "", match[2] or "")


def misspelt_problem(text: str) -> str | None:
    """`3` for "Problme 3" and "Prob lem 3", but not for "On Problem 3"."""
    match = _NUMBERED.match(text)
    if match is None or " problem" in match[1].lower():
        return None
    return match[2] if _is_near(match[1].replace(" ", ""), "problem") else None


def suggests_solutions(text: str) -> bool:
    """Whether a word of the heading is "Solutions", a slip for it, or "Answers"."""
    words = re.findall(r"\w+", text[:_LONGEST].lower())
    return "example" not in words and any(w == "answers" or _is_near(w, "solutions") for w in words)


def _is_near(word: str, meant: str) -> bool:
    """Most words share too few letters to be worth loading difflib for."""
    return len(set(meant) - set(word.lower())) <= 2 and bool(nearest(word, [meant], cutoff=0.8))
