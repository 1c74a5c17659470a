"""Find the runs of moves in paragraphs, lists, tables and code, and what each is labelled."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from donimoes_docs.book.model import Doubtful, Solution
from donimoes_docs.book.nodes import ItemList, Paragraph, Table
from donimoes_docs.book.problems.found import FoundAnswer, FoundBoard, Kind
from donimoes_docs.book.problems.labels import (
    Role,
    first_number,
    first_role,
    is_blank,
    is_plainly_no_solution,
    is_solution_word,
    names_a_part,
    numbered_label,
    role_of,
)
from donimoes_docs.book.problems.lines import (
    LabelledLine,
    as_one_line,
    labelled_lines,
    offered_moves,
)
from donimoes_docs.book.problems.moves import (
    SAMPLE,
    is_meant_as_moves,
    is_mostly_moves,
    is_move,
    is_phrase,
    is_sentence,
    is_written_in,
    words_of,
)
from donimoes_docs.book.problems.passages import Passage
from donimoes_docs.book.problems.solution_headings import named_solution, role_under, subject_of
from donimoes_docs.book.structure.headings import says
from donimoes_docs.book.structure.outline import Section
from donimoes_docs.book.structure.vocabulary import pattern
from donimoes_docs.book.text.source import Excerpt

# A sentence with none of these holds neither a label nor a move.
_SIGN = re.compile(r"[0-9](?:[A-Za-z]|[.)] )|[A-Z][a-z]?[A-Z0-9]|[:：]")
_LENGTH = r"<shortest>\W++(?:<is> )?([0-9]{1,3}(?:,?[0-9]{3})?)\b"
_MOST_WORDS_A_LABEL = 4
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


class RunFinder:
    """`lead` is the words just before, which may be the label of what comes next."""

    def __init__(self, sections: list[Section]) -> None:
        self.lead = ""
        self.doubtful: list[Doubtful] = []
        named = {e.own_puzzle: e.catalogue for e in sections if e.own_puzzle}
        self._readers = {
            name: cache(partial(is_written_in, catalogue, name))
            for name, catalogue in named.items()
            if name in catalogue.puzzles
        }
        self._solved: set[Section] = set()  # where moves have been called a solution
        self._steps: set[FoundAnswer] = set()  # lines of this block that may be parts of one run

    def find(self, passages: list[Passage], place: Surroundings) -> list[FoundAnswer]:
        """In the text of one outermost block. The items of a list under a board are its steps."""
        answers = [each for passage in passages for each in self._read(passage, place, passages)]
        steps = [each for each in answers if each in self._steps]
        others = [each for each in answers if each not in self._steps]
        self._steps.clear()
        if len(steps) < 2:
            return answers
        return [_joined(steps), *others]

    def _read(
        self, passage: Passage, place: Surroundings, all_of: list[Passage]
    ) -> Iterator[FoundAnswer]:
        excerpt, board = passage.excerpt, place.board
        if board and (length := pattern(_LENGTH).search(excerpt.text)):
            board.lengths.append(
                (excerpt.span_of(*length.span(1)), int(length[1].replace(",", "")))
            )
        is_prose = is_sentence(excerpt.text) and not _SIGN.search(excerpt.text)
        if not is_prose and (offer := self._offer(passage, place)):
            yield offer
            return
        for line in [LabelledLine("", excerpt)] if is_prose else self._lines(excerpt, place):
            kind = self._kind(line, passage, place)
            if kind and (answer := self._answer(line, kind, passage, place)):
                yield answer
            if kind in (None, "example") and _is_doubtful(line, (passage.label, self.lead), place):
                span = line.text.span_of(0, len(line.text.text))
                self.doubtful.append(Doubtful(span, board.diagram if board else None))
            if kind in (None, "words") and not isinstance(passage.block, Table):
                self._keep_lead(f"{line.label} {line.text.text}".strip(), is_alone=len(all_of) == 1)

    def _keep_lead(self, text: str, is_alone: bool) -> None:
        is_label = len(text.split()) <= _MOST_WORDS_A_LABEL or text.endswith(":")
        if is_alone or (is_label and role_of(text)):
            self.lead = re.split(r"[.!?]\s+(?=\D)", text[-SAMPLE:])[-1] if is_label else ""

    def _lines(self, excerpt: Excerpt, place: Surroundings) -> list[LabelledLine]:
        """A notation may have labels of its own, so the text is tried whole before it is cut."""
        lines = list(labelled_lines(excerpt))
        if any(each.label for each in lines) and ":" in excerpt.text:
            for whole in LabelledLine("", excerpt), as_one_line(excerpt):
                if self._is_notation(whole.text.text, place):
                    return [whole]
        return lines

    def _is_notation(self, text: str, place: Surroundings) -> bool:
        """Whether the puzzle here reads all of it, or with none here, any puzzle of the book."""
        puzzle = (place.board.section if place.board else place.section).puzzle
        names = [puzzle] if puzzle in self._readers else self._readers
        # Only what follows its last label can tell a notation's text from a sentence.
        last = text.rstrip(": ").rpartition(":")[2]
        is_worth_trying = last and (not is_sentence(last) or is_mostly_moves(last))
        return bool(is_worth_trying) and any(self._readers[name](text) for name in names)

    def _is_mistyped(self, text: str, place: Surroundings) -> bool:
        """Whether every word has the shape of a move, and the puzzle reads only some of them."""
        words = words_of(text)
        return all(map(is_move, words)) and len({self._is_notation(e, place) for e in words}) > 1

    def _kind(self, line: LabelledLine, passage: Passage, place: Surroundings) -> Kind | None:
        """What the line is held to, or None if it is only prose."""
        text, labels = line.text.text, (line.label, passage.label, self.lead)
        role = _role(labels, place.section)
        if is_blank(text) or role == "mistake" or pattern(_LENGTH).search(f"{line.label} {text}"):
            return None
        number = first_number(*labels, "" if place.board else place.section.label)
        is_labelled = bool(line.label or passage.label)
        is_expected = role == "solution" or number or _is_unmistakable(text, place, is_labelled)
        if is_expected and self._is_notation(text, place):
            return role or "unlabelled"
        if role == "example":
            return role if place.is_by_problem and self._is_mistyped(text, place) else None
        is_key = bool(number) or (passage.is_in_row and place.is_after_problem)
        is_called = first_role(*labels) == "solution" or (role == "solution" and is_key)
        # A slip or a remark does not make prose of moves. A replay will say what it cannot read.
        is_placed = place.is_by_problem or (is_key and place.section.puzzle)
        if is_meant_as_moves(text) and (role or number or (is_placed and "?" not in text)):
            return "unlabelled"
        start = (_FIRST_WORD if is_called else _FIRST_STEP).match(text)
        first = start[0] if start and (is_called or is_key or place.is_by_problem) else ""
        if first and not is_phrase(first) and self._is_notation(first, place):
            return "unlabelled" if is_called or is_key else "words"
        is_headed = is_solution_word(place.section.label) or named_solution(place.section)
        names_moves = role == "solution" and any(map(is_meant_as_moves, words_of(text)))
        is_named = any(map(is_solution_word, labels)) or (is_called and is_key)
        return "words" if is_headed or is_named or names_moves else None

    def _answer(
        self, line: LabelledLine, kind: Kind, passage: Passage, place: Surroundings
    ) -> FoundAnswer | None:
        section, board = place.section, place.board
        labels = line.label, passage.label
        above = numbered_label(self.lead)
        number = first_number(*labels) or (above.name if above and above.is_plain else "")
        if number:
            is_other = board and number != board.name and self._is_key(labels, board, place)
            board = None if is_other else board
        elif not place.is_by_problem and first_role(*labels) != "solution":
            # A row or a labelled line explains the notation until the first problem.
            is_key = place.is_after_problem or section.is_in_solutions
            is_key |= says(section.label, "answers")
            if passage.is_in_row and not is_key:
                return None
            if passage.is_in_row:
                board = None
                kind = "unlabelled" if kind == "example" and not first_role(*labels) else kind
            elif (board and kind == "unlabelled") or (line.label and not is_key):
                kind = "example"
        if kind == "solution":
            self._solved.add(section)
        item = passage.item
        is_item = not board and isinstance(passage.top, ItemList) and item in passage.top.items
        printed = item if is_item and not line.label else passage.block
        solution = Solution(line.text.span_of(0, len(line.text.text)), line.text, printed)
        title, name = named_solution(section) or ("", number)
        if not (board or name):
            words = next(filter(None, (*labels, self.lead, section.label)), "").rstrip(":=–—- ")
            name = first_number(section.label) or words
        subject = subject_of(section, title)
        answer = FoundAnswer(solution, kind, section, board, name or None, subject, is_in_text=True)
        is_alone = kind == "words" or role_of(line.label) == "solution" or passage.is_in_note
        if board and not is_alone:
            self._steps.add(answer)
        return answer

    def _is_key(self, labels: tuple[str, ...], board: FoundBoard, place: Surroundings) -> bool:
        """Whether numbered moves are a key to several problems, and not the steps of this one."""
        numbered = filter(None, map(numbered_label, (*labels, self.lead)))
        if says(self.lead, "solutions", "answers") or any(each.says_problem for each in numbered):
            return True
        if board.is_problem and not board.is_own_section:
            return bool(self.lead) and not says(self.lead, "solution", "answer", "hint")
        return not board.is_problem and place.is_after_problem

    def _offer(self, passage: Passage, place: Surroundings) -> FoundAnswer | None:
        """Moves in a sentence, such as "Or 12R.", under a problem or among the solutions."""
        section, board = place.section, place.board
        role = first_role(passage.label, self.lead) or role_under(section)
        is_near = board.is_problem if board else role == "solution"
        if not (is_near and isinstance(passage.block, Paragraph)) or role not in ("solution", None):
            return None
        is_solved = role == "solution" or section in self._solved or bool(board and board.has_block)
        offer = offered_moves(passage.excerpt, is_solved)
        if offer is None:
            return None
        before, moves = offer.line
        if not (is_meant_as_moves(moves.text) or self._is_notation(moves.text, place)):
            return None
        solution = Solution(moves.span_of(0, len(moves.text)), moves, passage.block)
        kind: Kind = "unlabelled" if offer.is_whole or not board else "example"
        name = None if board else first_number(passage.label, before, section.label) or None
        return FoundAnswer(
            solution, kind, section, board, name, subject_of(section, ""), is_in_text=True
        )


def _role(labels: tuple[str, ...], section: Section) -> Role | None:
    """That of the nearest label or heading. But "Step 2" of a solution is no mere example."""
    outer = first_role(*(each for each in labels if not names_a_part(each))) or role_under(section)
    return outer if outer == "solution" else first_role(*labels) or outer


def _is_doubtful(line: LabelledLine, above: tuple[str, ...], place: Surroundings) -> bool:
    """Whether it might be a solution, as "Steps: 12R" and a key's mistyped `12X` might."""
    if not (place.is_by_problem if place.board else place.is_after_problem):
        return False
    labels = line.label, *above, place.section.label
    return is_meant_as_moves(line.text.text) and not any(map(is_plainly_no_solution, labels))


def _is_unmistakable(text: str, place: Surroundings, is_labelled: bool) -> bool:
    """Whether text that a notation reads is moves, though nothing calls it so.

    A plug-in's notation may read a phrase. Away from any puzzle, `PD` and a lone `3D` are words.
    """
    if place.section.puzzle:
        return bool(place.board or not text.isalpha()) and not is_phrase(text)
    is_word = text.isalpha() or (len(text) < 3 and not (is_labelled and is_mostly_moves(text)))
    return place.is_after_problem and not (is_word or is_phrase(text))


def _joined(steps: list[FoundAnswer]) -> FoundAnswer:
    """One answer, whose text keeps each step on its own line of the file."""
    excerpts = [each.solution.answer for each in steps if isinstance(each.solution.answer, Excerpt)]
    text, line = "", excerpts[0].line
    for each in excerpts:
        text += ("\n" * (each.line - line) or " " * bool(text)) + each.text
        line = each.line + each.text.count("\n")
    moves = replace(excerpts[0], text=text)
    solution = replace(steps[0].solution, span=moves.span_of(0, len(text)), answer=moves)
    return replace(steps[0], solution=solution, name=None)
