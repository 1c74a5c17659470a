"""What a line of text is held to: as a solution, as an example, or not at all, as prose is.

`kind_of` has the rules, in the order in which they are tried.
"""

import re
from collections.abc import Iterable
from functools import cache, partial
from typing import NamedTuple

from donimoes_docs.book.problems.found import FoundBoard, Kind
from donimoes_docs.book.problems.labels import (
    Role,
    first_number,
    first_role,
    is_blank,
    is_plainly_no_solution,
    is_solution_word,
    names_a_part,
)
from donimoes_docs.book.problems.lines import LabelledLine
from donimoes_docs.book.problems.moves import (
    is_meant_as_moves,
    is_mostly_moves,
    is_move,
    is_phrase,
    is_prose,
    is_written_in,
    words_of,
)
from donimoes_docs.book.problems.passages import Passage
from donimoes_docs.book.problems.solution_headings import named_solution, role_under
from donimoes_docs.book.problems.stated_lengths import stated_lengths
from donimoes_docs.book.structure.section import Section

_FIRST_WORD = re.compile(r"\w+")
_FIRST_STEP = re.compile(r"\w{3,}(?= *(?:[,(…]|\?$))")


class Surroundings(NamedTuple):
    """Where some text stands: under which board, and whether after its puzzle's first problem."""

    section: Section
    board: FoundBoard | None
    is_after_problem: bool

    @property
    def is_by_problem(self) -> bool:
        return bool(self.board and self.board.is_problem)


class Notations:
    """The notations of the puzzles that a book names."""

    def __init__(self, sections: Iterable[Section]) -> None:
        named = {each.own_puzzle: each.catalogue for each in sections if each.own_puzzle}
        self._readers = {
            name: cache(partial(is_written_in, catalogue, name))
            for name, catalogue in named.items()
            if name in catalogue.puzzles
        }

    def can_read(self, text: str, place: Surroundings) -> bool:
        """Whether the puzzle here reads all of it, or with none here, any puzzle of the book."""
        puzzle = (place.board.section if place.board else place.section).puzzle
        names = [puzzle] if puzzle in self._readers else self._readers
        return not is_prose(text) and any(self._readers[name](text) for name in names)

    def is_mistyped(self, text: str, place: Surroundings) -> bool:
        """Whether every word has the shape of a move, and the puzzle reads only some of them."""
        words = words_of(text)
        return all(map(is_move, words)) and len({self.can_read(e, place) for e in words}) > 1


def kind_of(
    line: LabelledLine, passage: Passage, lead: str, place: Surroundings, notations: Notations
) -> Kind | None:
    """None if it is only prose. `lead` is the words just before the passage."""
    text, section = line.text.text, place.section
    labels = line.label, passage.label, lead
    role = _role(labels, section)

    # A line to write on, a mistake and a stated length are not replayed.
    if is_blank(text) or role == "mistake" or ((line.label or role) and _is_length(line)):
        return None

    # Moves that the puzzle reads are what their label calls them.
    number = first_number(*labels, "" if place.board else section.label)
    is_labelled = bool(line.label or passage.label)
    is_expected = role == "solution" or number or _is_unmistakable(text, place, is_labelled)
    if is_expected and notations.can_read(text, place):
        return role or "unlabelled"

    # An example that it cannot read is prose, unless it is a problem's moves with a slip in them.
    if role == "example":
        return role if place.is_by_problem and notations.is_mistyped(text, place) else None

    # What has the shape of moves, where an answer may stand, is replayed whatever its slips.
    is_key = bool(number) or (passage.is_in_row and place.is_after_problem)
    is_placed = place.is_by_problem or (is_key and section.puzzle)
    if is_meant_as_moves(text) and (role or number or (is_placed and "?" not in text)):
        return "unlabelled"

    # A remark after a first move does not make prose of it.
    is_called = first_role(*labels) == "solution" or (role == "solution" and is_key)
    if is_called or is_key or place.is_by_problem:
        start = (_FIRST_WORD if is_called else _FIRST_STEP).match(text)
        if start and not is_phrase(start[0]) and notations.can_read(start[0], place):
            return "unlabelled" if is_called or is_key else "words"

    # Prose that is called a solution needs a true one beside it.
    is_headed = is_solution_word(section.label) or named_solution(section)
    is_named = any(map(is_solution_word, labels)) or (is_called and is_key)
    names_moves = role == "solution" and any(map(is_meant_as_moves, words_of(text)))
    return "words" if is_headed or is_named or names_moves else None


def is_doubtful(line: LabelledLine, passage: Passage, lead: str, place: Surroundings) -> bool:
    """Whether it might be a solution, as "Steps: 12R" and a key's mistyped `12X` might."""
    if not (place.is_by_problem if place.board else place.is_after_problem):
        return False
    labels = line.label, passage.label, lead, place.section.label
    return is_meant_as_moves(line.text.text) and not any(map(is_plainly_no_solution, labels))


def _is_length(line: LabelledLine) -> bool:
    """Whether it is like "Shortest solution: 3 moves.", and gives no moves before that."""
    text = f"{line.label} {line.text.text}"
    return any(
        each.says_shortest
        and each.start > len(line.label)
        and not any(map(is_move, words_of(text[len(line.label) : each.start])))
        for each in stated_lengths(text)
    )


def _role(labels: tuple[str, ...], section: Section) -> Role | None:
    """That of the nearest label or heading. But "Step 2" of a solution is no mere example."""
    outer = first_role(*(each for each in labels if not names_a_part(each))) or role_under(section)
    return outer if outer == "solution" else first_role(*labels) or outer


def _is_unmistakable(text: str, place: Surroundings, is_labelled: bool) -> bool:
    """Whether text that a notation reads is moves, though nothing calls it so.

    A plug-in's notation may read a phrase. Away from any puzzle, `PD` and a lone `3D` are words.
    """
    if place.section.puzzle:
        return bool(place.board or not text.isalpha()) and not is_phrase(text)
    is_word = text.isalpha() or (len(text) < 3 and not (is_labelled and is_mostly_moves(text)))
    return place.is_after_problem and not (is_word or is_phrase(text))
