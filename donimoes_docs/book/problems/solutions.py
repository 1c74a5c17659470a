"""Find the solutions that stand apart from their problems: numbered, or under a heading."""

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from typing import NamedTuple

from donimoes_docs.book.files.source import Excerpt
from donimoes_docs.book.model import Solution
from donimoes_docs.book.nodes import (
    BrokenDiagram,
    DiagramBlock,
    Heading,
    Item,
    Paragraph,
    every,
    plain_text,
    walk,
)
from donimoes_docs.book.problems.labels import (
    MOVE,
    is_move,
    looks_like_moves,
    numbered_label,
    split_label,
    stance_of,
)
from donimoes_docs.book.structure.headings import (
    has_digit,
    puzzle_titled,
    says,
    solution_name,
    solutions_title,
    title_key,
)
from donimoes_docs.book.structure.outline import Section

# A classic has one problem, so its answer needs no name.
ONLY = ""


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
        subject, diagrams = subject_of(section, title), _diagrams(section)
        pictures = tuple(each for each in diagrams if isinstance(each, DiagramBlock))
        found = [replace(each, span=heading.span, pictures=pictures) for each in section.solutions]
        if not found and diagrams and not _shows_moves(section):
            found = [_pictured(heading, diagrams)]
        yield from (Printed(each, section, name, subject) for each in found)
    elif is_classic_answer(section):
        if diagrams := _diagrams(section):
            yield Printed(
                _pictured(heading, diagrams), section, ONLY, subject_of(section, section.text)
            )
        return
    listed = None if named or not section.numbered else _list_subject(section, titles)
    for item, text, fences in section.numbered:
        for solution in _item_solutions(item, text, fences) if listed or fences else ():
            yield Printed(solution, section, str(item.number), listed or subject_of(section, ""))


def _diagrams(section: Section) -> list[DiagramBlock | BrokenDiagram]:
    """Under the heading and its subheadings, short of any other problem or solution."""
    inner = (e for e in section.children if not e.problem_name and not named_solution(e))
    return [*section.diagrams, *(diagram for each in inner for diagram in _diagrams(each))]


def _shows_moves(section: Section) -> bool:
    texts = (plain_text(each.children) for each in every(Paragraph, section.blocks))
    return any(looks_like_moves(split_label(text)[1]) and has_digit(text) for text in texts)


def _pictured(place: Item | Heading, diagrams: list[DiagramBlock | BrokenDiagram]) -> Solution:
    others = tuple(each for each in diagrams[1:] if isinstance(each, DiagramBlock))
    return Solution(place.span, diagrams[0], place, pictures=others)


def _item_solutions(item: Item, text: Excerpt, fences: list[Solution]) -> list[Solution]:
    """Its `solution` blocks, beside which words are a remark, or else its moves, or its diagram."""
    answers = {each.answer for each in fences}
    inside = (each for each in walk(item.blocks) if isinstance(each, DiagramBlock | BrokenDiagram))
    diagrams = [each for each in inside if each not in answers]
    pictures = tuple(each for each in diagrams if isinstance(each, DiagramBlock))
    if fences:
        return [replace(each, printed=item, pictures=pictures) for each in fences]
    words = re.findall(r"[\w()+]+", text.text[:400])
    if diagrams and not any(map(is_move, words)):
        return [_pictured(item, diagrams)]
    return [Solution(item.span, text, item, pictures=pictures)]


def lists_answers(section: Section) -> bool:
    """Whether a `solution` block in a numbered item here answers the problem with that number."""
    if named_solution(section) or numbered_label(section.label) or section.is_classic:
        return False
    if section.is_in_solutions and says(section.label, "solutions"):
        return True
    parent = section.parent
    is_under_board = (
        parent and parent.diagrams and (parent.children[0] is section or _is_counted(parent))
    )
    is_sequel = " " not in section.label and says(section.label, "solution", "answer")
    is_in_problem = any(each.problem_name for each in section.outwards())
    return not (section.diagrams or is_under_board or is_sequel or is_in_problem)


def _is_counted(section: Section) -> bool:
    return bool(numbered_label(section.label)) and not section.own_puzzle


def named_solution(section: Section) -> tuple[str, str] | None:
    """The title and the name, where a heading such as "Dominosa Solution 3" answers a problem."""
    is_bare = not section.first_diagram
    if name := section.problem_name:
        is_answer = is_bare and not section.is_empty and _is_among_answers(section)
        return ("", name) if is_answer else None
    named = solution_name(section.label)
    if named is None and is_bare and section.solutions and (label := numbered_label(section.label)):
        above = [each for each in section.outwards() if each.problem_name or _is_counted(each)][1:]
        is_apart = not any(each.diagrams or each.problem_name for each in above)
        return ("", label.name) if is_apart and label.is_plain else None
    if named is None or any(each.problem_name for each in section.outwards()):
        return None
    is_pictured = puzzle_titled(named[0], section.catalogue) and section.first_diagram
    return named if is_pictured or has_digit(named[1]) else None


def _is_among_answers(section: Section) -> bool:
    above = (each.label for each in section.outwards() if each is not section)
    is_key = (stance_of(text) == "solution" and not says(text, "problems") for text in above)
    return section.is_in_solutions or any(is_key)


def is_classic_answer(section: Section) -> bool:
    is_below = section.parent is not None and section.parent.is_in_solutions
    return section.is_classic and is_below and not section.solutions


def subject_of(section: Section, title: str) -> Subject:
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
    return [w for _, text, _ in section.numbered for w in re.findall(r"[\w()+]+", text.text[:400])]
