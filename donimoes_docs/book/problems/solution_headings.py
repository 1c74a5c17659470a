"""The headings under which solutions stand apart from their problems, and what each is for."""

from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from donimoes_docs.book.problems.labels import Role, is_solution_word, numbered_label, role_of
from donimoes_docs.book.problems.moves import MOVE, words_of
from donimoes_docs.book.structure.headings import (
    has_digit,
    puzzle_titled,
    says,
    solution_name,
    solutions_title,
    title_key,
)
from donimoes_docs.book.structure.section import Section

# A classic has one problem, so its answer needs no name.
ONLY = ""


class Subject(NamedTuple):
    """What solutions are for: a puzzle's id, a heading's `title_key`, both, or neither."""

    puzzle: str | None = None
    title: str = ""


# Each passage asks these, so the answers for the sections that are being scanned are kept.
@lru_cache(maxsize=16)
def role_under(section: Section) -> Role | None:
    """What the nearest heading that says anything calls the things under it."""
    return next(filter(None, map(_heading_role, section.outwards())), None)


def _heading_role(section: Section) -> Role | None:
    """A title such as "Puzzles with Answers" says nothing of any one thing under it."""
    if named_solution(section):
        return "solution"
    if section.problem_name or section.holds_problems or section.own_puzzle:
        return None
    role = role_of(section.label)
    if role == "solution" and solutions_title(section.label) is None:
        return None if says(section.label, "problems") else role
    return "example" if role == "mistake" else role


def lists_answers(section: Section) -> bool:
    """Whether a `solution` block in a numbered item here answers the problem with that number.

    It is asked while the section is read, so before its `first_diagram` is known.
    """
    _, name = solution_name(section.label) or ("", "")
    if has_digit(name) or numbered_label(section.label) or section.is_classic:
        return False
    if section.is_in_solutions and says(section.label, "solutions"):
        return True
    parent = section.parent
    is_under_board = (
        parent and parent.diagrams and (parent.children[0] is section or _is_counted(parent))
    )
    is_sequel = is_solution_word(section.label)
    is_in_problem = any(each.problem_name for each in section.outwards())
    return not (section.diagrams or is_under_board or is_sequel or is_in_problem)


def _is_counted(section: Section) -> bool:
    return bool(numbered_label(section.label)) and not section.own_puzzle


@lru_cache(maxsize=16)
def named_solution(section: Section) -> tuple[str, str] | None:
    """The title and the name, where a heading such as "Dominosa Solution 3" answers a problem."""
    if _is_classic_answer(section):
        return section.text, ONLY
    is_bare = not section.first_diagram
    if name := section.problem_name:
        is_answer = (
            (is_bare or not section.solutions)
            and not section.is_empty
            and _is_among_answers(section)
        )
        return ("", name) if is_answer else None
    named = solution_name(section.label)
    if named is None and is_bare and section.solutions and (label := numbered_label(section.label)):
        above = [each for each in section.outwards() if each.problem_name or _is_counted(each)][1:]
        is_apart = not any(each.diagrams or each.problem_name for each in above)
        return ("", label.name) if is_apart and label.is_plain else None
    if named is None or any(each.problem_name for each in section.outwards()):
        return None
    is_pictured = puzzle_titled(named[0]) and section.first_diagram
    return named if is_pictured or has_digit(named[1]) else None


def _is_among_answers(section: Section) -> bool:
    above = (each.label for each in section.outwards() if each is not section)
    is_key = (role_of(text) == "solution" and not says(text, "problems") for text in above)
    return section.is_in_solutions or any(is_key)


def _is_classic_answer(section: Section) -> bool:
    is_below = section.parent is not None and section.parent.is_in_solutions
    return section.is_classic and is_below and not section.solutions


def subject_of(section: Section, title: str) -> Subject:
    """What a solution's heading speaks of, or else stands under."""
    if title:
        return Subject(section.own_puzzle or puzzle_titled(title), title_key(title))
    for each in section.outwards():
        if each.own_puzzle:
            return Subject(each.own_puzzle, title_key(each.text))
        if title := solutions_title(each.label) or "":
            return Subject(puzzle_titled(title), title_key(title))
    return Subject()


def list_subject(section: Section, titles: Container[str]) -> Subject | None:
    """What a section's numbered list solves, or None if it is an ordinary list."""
    if (title := solutions_title(section.label)) is not None:
        subject = subject_of(section, title)
        if subject.puzzle or subject.title in titles:
            return subject
        # "Finding Solutions" may be advice, and so may "Solutions" in a book without problems.
        if chapter := section.puzzle_section:
            return subject_of(chapter, "") if _lists_moves(section) else None
        return None if (title or not titles) and _lists_prose(section) else subject
    own = Subject(section.own_puzzle, title_key(section.text))
    if section.is_in_solutions:
        above = subject_of(section, "")
        if own.puzzle or own.title in titles:
            return own if _lists_moves(section) or not section.first_diagram else None
        if _lists_moves(section):
            return above if above.puzzle or above.title in titles else own
    return None


def _lists_moves(section: Section) -> bool:
    """Whether most words of the numbered list look like `24R` and `PU`, and not like prose."""
    words = _listed_words(section)
    return 3 * sum(bool(MOVE.fullmatch(word)) for word in words) > len(words)


def _lists_prose(section: Section) -> bool:
    """Whether the list is nearly all plain words: no moves, and no rows of a diagram."""
    words = _listed_words(section)
    return 3 * sum(word.isalpha() and not word.isupper() for word in words) > 2 * len(words)


def _listed_words(section: Section) -> list[str]:
    return [w for _, text, _ in section.numbered for w in words_of(text.text)]
