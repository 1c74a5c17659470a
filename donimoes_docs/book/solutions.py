"""Find the solutions that stand apart from their problems: numbered, or under a heading."""

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from typing import NamedTuple

from donimoes_docs.book.headings import (
    has_digit,
    puzzle_titled,
    solution_name,
    solutions_title,
    suggests_solutions,
    title_key,
)
from donimoes_docs.book.model import Solution
from donimoes_docs.book.nodes import (
    BrokenDiagram,
    DiagramBlock,
    ItemList,
    Paragraph,
    every,
    plain_text,
)
from donimoes_docs.book.outline import Section
from donimoes_docs.diagnostics import Diagnostic

# A classic has one problem, so its answer needs no name.
ONLY = ""

_MOVE = re.compile(r"\w{0,3}(?:[0-9][a-z]?[A-Za-z]|[A-Z]{2}|[A-Za-z][0-9])[\w()+]*")
# A paragraph that ends in moves, and has only a label such as `1b.` or a lead-in before them.
_ONLY_MOVES = re.compile(
    rf"(?:^|(?:^|[.:] )[0-9]+[a-z]?[.):] )(?=\S*[A-Z])(?:(?>{_MOVE.pattern})(?:[,;] ?|[.!]?$))++$"
)


class Subject(NamedTuple):
    """What solutions are for: a puzzle's id, a heading's `title_key`, both, or neither."""

    puzzle: str | None = None
    title: str = ""


class Printed(NamedTuple):
    solution: Solution
    section: Section
    name: str
    subject: Subject


def find_solutions(section: Section, titles: Container[str]) -> Iterator[Printed]:
    """`titles` are the keys of the headings that stand above a problem."""
    heading = section.titled()
    if named := named_solution(section):
        title, name = named
        found = [replace(each, span=heading.span) for each in section.solutions]
        if not found and (picture := section.first_diagram):
            found = [Solution(heading.span, picture, heading)]
        yield from (Printed(each, section, name, _subject(section, title)) for each in found)
    elif is_classic_answer(section):
        if layout := section.first_diagram:
            solution = Solution(heading.span, layout, heading)
            yield Printed(solution, section, ONLY, _subject(section, section.text))
    elif section.numbered and (subject := _list_subject(section, titles)):
        for item, text in section.numbered:
            pictures = (b for b in item.blocks if isinstance(b, DiagramBlock | BrokenDiagram))
            solution = Solution(item.span, next(pictures, text), item)
            yield Printed(solution, section, str(item.number), subject)


def unread_solutions(section: Section) -> Iterator[Diagnostic]:
    """Moves among the solutions that markdown does not read as an item of a numbered list."""
    if not (section.is_in_solutions or named_solution(section)):
        return
    others = (b for b in section.blocks if not isinstance(b, ItemList) or b.start is None)
    for paragraph in every(Paragraph, others):
        if _ONLY_MOVES.search(plain_text(paragraph.children)):
            message = "these moves are in no numbered item or `solution` block, so are not checked"
            hint = "an item starts with a plain number such as `2.`, after a blank line"
            yield Diagnostic("orphan-solution", message, paragraph.span, (hint,))


def named_solution(section: Section) -> tuple[str, str] | None:
    """The title and the name, where a heading such as "Dominosa Solution 3" answers a problem."""
    if name := section.problem_name:
        is_answer = section.solutions and not section.first_diagram and section.is_in_solutions
        return ("", name) if is_answer else None
    named = solution_name(section.label)
    if named is None or any(each.problem_name for each in section.outwards()):
        return None
    is_pictured = puzzle_titled(named[0], section.catalogue) and section.first_diagram
    return named if is_pictured or has_digit(named[1]) else None


def is_classic_answer(section: Section) -> bool:
    is_below = section.parent is not None and section.parent.is_in_solutions
    return section.is_classic and is_below and not section.solutions


def _subject(section: Section, title: str) -> Subject:
    """What a solution's heading speaks of, or else stands under."""
    if title:
        return Subject(
            section.own_puzzle or puzzle_titled(title, section.catalogue), title_key(title)
        )
    for each in section.outwards():
        if each.own_puzzle:
            return Subject(each.own_puzzle, title_key(each.text))
        if title := solutions_title(each.label) or "":
            return Subject(puzzle_titled(title, section.catalogue), title_key(title))
    return Subject()


def _list_subject(section: Section, titles: Container[str]) -> Subject | None:
    """What a section's numbered list solves, or None if it is an ordinary list."""
    if (title := solutions_title(section.label)) is not None:
        subject = _subject(section, title)
        if subject.puzzle or subject.title in titles:
            return subject
        # "Finding Solutions" may be advice, and so may "Solutions" in a book without problems.
        if chapter := section.puzzle_section:
            return _subject(chapter, "") if _lists_moves(section) else None
        return None if (title or not titles) and _lists_prose(section) else subject
    own = Subject(section.own_puzzle, title_key(section.text))
    if section.is_in_solutions:
        above = _subject(section, "")
        if own.puzzle or own.title in titles:
            return own if _lists_moves(section) or not section.first_diagram else None
        if _lists_moves(section):
            return above if above.puzzle or above.title in titles else own
    elif not any(each.problem_name for each in section.outwards()):
        # No problem is under this heading's title, so these are reported as having none.
        return own if suggests_solutions(section.label) and _lists_moves(section) else None
    return None


def _lists_moves(section: Section) -> bool:
    """Whether most words of the numbered list look like `24R` and `PU`, and not like prose."""
    words = _listed_words(section)
    return 3 * sum(bool(_MOVE.fullmatch(word)) for word in words) > len(words)


def _lists_prose(section: Section) -> bool:
    """Whether the list is nearly all plain words: no moves, and no rows of a diagram."""
    words = _listed_words(section)
    return 3 * sum(word.isalpha() and not word.isupper() for word in words) > 2 * len(words)


def _listed_words(section: Section) -> list[str]:
    return [w for _, text in section.numbered for w in re.findall(r"[\w()+]+", text.text[:400])]
