"""Find the runs of moves in paragraphs, lists, tables and code, and which board each is for."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from donimoes_docs.book.model import Doubtful, Solution
from donimoes_docs.book.nodes import Block, Item, ItemList, Paragraph, Table
from donimoes_docs.book.problems.found import FoundAnswer, FoundBoard, Kind
from donimoes_docs.book.problems.labels import (
    Role,
    first_number,
    first_role,
    numbered_label,
    role_of,
)
from donimoes_docs.book.problems.line_kinds import (
    Notations,
    Surroundings,
    is_doubtful,
    kind_of,
)
from donimoes_docs.book.problems.lines import (
    LabelledLine,
    as_one_line,
    labelled_lines,
)
from donimoes_docs.book.problems.moves import SAMPLE, is_meant_as_moves, is_sentence
from donimoes_docs.book.problems.passages import Passage
from donimoes_docs.book.problems.sentences import Offer, long_offers, short_offer
from donimoes_docs.book.problems.solution_headings import named_solution, role_under, subject_of
from donimoes_docs.book.problems.stated_lengths import labelled_length, stated_lengths
from donimoes_docs.book.structure.headings import says
from donimoes_docs.book.structure.section import Section
from donimoes_docs.book.text.source import Excerpt

# A sentence with none of these holds neither a label nor a move.
_SIGN = re.compile(r"[0-9](?:[A-Za-z]|[.)] )|[A-Z][a-z]?[A-Z0-9]|[:：]")
_MOST_WORDS_A_LABEL = 4


class RunFinder:
    """`lead` is the words just before, which may be the label of what comes next."""

    def __init__(self, sections: list[Section]) -> None:
        self.lead = ""
        self.doubtful: list[Doubtful] = []
        self._notations = Notations(sections)
        self._solved: set[Section] = set()  # where moves have been called a solution
        self._steps: set[FoundAnswer] = set()  # lines of this block that may be parts of one run

    def find(self, passages: list[Passage], place: Surroundings) -> list[FoundAnswer]:
        """In the text of one outermost block. The items of a list under a board are its steps."""
        is_alone = len(passages) == 1
        answers = [each for passage in passages for each in self._read(passage, place, is_alone)]
        steps = [each for each in answers if each in self._steps]
        others = [each for each in answers if each not in self._steps]
        self._steps.clear()
        if len(steps) < 2:
            return answers
        return [_joined(steps), *others]

    def _read(self, passage: Passage, place: Surroundings, is_alone: bool) -> Iterator[FoundAnswer]:
        excerpt, board = passage.excerpt, place.board
        if board:
            lengths = stated_lengths(excerpt.text, board.name)
            board.lengths += ((excerpt.span_of(e.start, e.end), e.moves) for e in lengths)
        is_prose = is_sentence(excerpt.text) and not _SIGN.search(excerpt.text)
        may_offer = not is_prose and self._may_offer(passage, place)
        offer = may_offer and short_offer(excerpt, self._is_after_solution(passage, place))
        if offer and (answer := self._offered(offer, passage, place)):
            yield answer
            return
        for line in [LabelledLine("", excerpt)] if is_prose else self._lines(excerpt, place):
            kind = kind_of(line, passage, self.lead, place, self._notations)
            if may_offer and kind in (None, "words") and role_of(line.label) in (None, "solution"):
                offers = long_offers(line, partial(self._is_moves, place=place))
                offered = (self._offered(each, passage, place) for each in offers)
                if answers := [*filter(None, offered)]:
                    yield from answers
                    continue
            if kind and (answer := self._answer(line, kind, passage, place)):
                yield answer
            if kind in (None, "example") and is_doubtful(line, passage, self.lead, place):
                above = board.diagram if board else None
                self.doubtful.append(Doubtful(line.text.whole_span(), above))
            if kind in (None, "words") and not isinstance(passage.block, Table):
                self._keep_lead(f"{line.label} {line.text.text}".strip(), is_alone)

    def _keep_lead(self, text: str, is_alone: bool) -> None:
        is_label = len(text.split()) <= _MOST_WORDS_A_LABEL or text.endswith(":")
        if is_alone or (is_label and role_of(text)):
            self.lead = re.split(r"[.!?]\s+(?=\D)", text[-SAMPLE:])[-1] if is_label else ""

    def _lines(self, excerpt: Excerpt, place: Surroundings) -> list[LabelledLine]:
        """A notation may have labels of its own, so the text is tried whole before it is cut."""
        lines = list(labelled_lines(excerpt))
        if any(each.label for each in lines) and ":" in excerpt.text:
            for whole in LabelledLine("", excerpt), as_one_line(excerpt):
                if self._notations.can_read(whole.text.text, place):
                    return [whole]
        return lines

    def _answer(
        self, line: LabelledLine, kind: Kind, passage: Passage, place: Surroundings
    ) -> FoundAnswer | None:
        """It is for the board above, unless it is a line of a key, which names its own problem."""
        section, board, labels = place.section, place.board, (line.label, passage.label)
        lead = numbered_label(self.lead)
        number = first_number(*labels) or (lead.name if lead and lead.is_plain else "")
        # Nothing ties it to a problem: no number, no place under one, and no label "Solution".
        is_loose = not (number or place.is_by_problem or first_role(*labels) == "solution")
        if is_loose and passage.is_in_row and not _may_be_key(place):
            return None
        if is_loose:
            kind = _kind_when_loose(kind, line, passage, place)
        if (is_loose and passage.is_in_row) or self._is_key(number, labels, place):
            board = None

        title, name = named_solution(section) or ("", number)
        if not (board or name):
            words = next(filter(None, (*labels, self.lead, section.label)), "").rstrip(":=–—- ")
            name = first_number(section.label) or words
        printed, length = _printed_as(line, passage, board), labelled_length(*labels, self.lead)
        solution = Solution(line.text.whole_span(), line.text, printed, length=length)
        subject = subject_of(section, title)
        answer = FoundAnswer(solution, kind, section, board, name or None, subject, is_in_text=True)

        if kind == "solution":
            self._solved.add(section)
        is_complete = kind == "words" or role_of(line.label) == "solution" or passage.is_in_note
        if board and not is_complete:
            self._steps.add(answer)
        return answer

    def _is_key(self, number: str, labels: tuple[str, ...], place: Surroundings) -> bool:
        """Whether numbered moves are a key to several problems, and not the steps of this one."""
        board = place.board
        if board is None or number in ("", board.name):
            return False
        numbered = filter(None, map(numbered_label, (*labels, self.lead)))
        if says(self.lead, "solutions", "answers") or any(each.says_problem for each in numbered):
            return True
        if board.is_problem and not board.is_own_section:
            return bool(self.lead) and not says(self.lead, "solution", "answer", "hint")
        return not board.is_problem and place.is_after_problem

    def _role(self, passage: Passage, section: Section) -> Role | None:
        return first_role(passage.label, self.lead) or role_under(section)

    def _may_offer(self, passage: Passage, place: Surroundings) -> bool:
        """Whether it is a paragraph under a problem or among the solutions, and is no example."""
        role = self._role(passage, place.section)
        is_near = place.is_by_problem if place.board else role == "solution"
        return is_near and isinstance(passage.block, Paragraph) and role in ("solution", None)

    def _is_after_solution(self, passage: Passage, place: Surroundings) -> bool:
        has_one = place.section in self._solved or (place.board and place.board.has_block)
        return bool(has_one) or self._role(passage, place.section) == "solution"

    def _is_moves(self, text: str, place: Surroundings) -> bool:
        return is_meant_as_moves(text) or self._notations.can_read(text, place)

    def _offered(self, offer: Offer, passage: Passage, place: Surroundings) -> FoundAnswer | None:
        """None if what a sentence offers is not moves after all."""
        section, board = place.section, place.board
        before, moves = offer.line
        if not self._is_moves(moves.text, place):
            return None
        solution = Solution(moves.whole_span(), moves, passage.block)
        kind: Kind = "unlabelled" if offer.is_whole or not board else "example"
        # "Problem 2 is solved by 12R" is for that one, whichever problem it stands under.
        named = numbered_label(before) if offer.is_whole else None
        if board and named and named.says_problem and named.name != board.name:
            board, kind = None, "solution"
        name = None if board else first_number(passage.label, before, section.label) or None
        return FoundAnswer(
            solution, kind, section, board, name, subject_of(section, ""), is_in_text=True
        )


def _kind_when_loose(kind: Kind, line: LabelledLine, passage: Passage, place: Surroundings) -> Kind:
    """A table's row is a key, unless its own label says otherwise. Other moves only illustrate."""
    if passage.is_in_row:
        is_labelled = first_role(line.label, passage.label)
        return "unlabelled" if kind == "example" and not is_labelled else kind
    is_example = (place.board and kind == "unlabelled") or (line.label and not _may_be_key(place))
    return "example" if is_example else kind


def _may_be_key(place: Surroundings) -> bool:
    """Until the first problem, a table's row or a labelled line only explains the notation."""
    section = place.section
    return place.is_after_problem or section.is_in_solutions or says(section.label, "answers")


def _printed_as(line: LabelledLine, passage: Passage, board: FoundBoard | None) -> Block | Item:
    """An answer in a key is its whole item, and any other is just its own block."""
    item, top = passage.item, passage.top
    is_item_of_key = not (board or line.label) and isinstance(top, ItemList) and item in top.items
    return item if item and is_item_of_key else passage.block


def _joined(steps: list[FoundAnswer]) -> FoundAnswer:
    """One answer, whose text keeps each step on its own line of the file."""
    excerpts = [each.solution.answer for each in steps if isinstance(each.solution.answer, Excerpt)]
    text, line = "", excerpts[0].line
    for each in excerpts:
        text += ("\n" * (each.line - line) or " " * bool(text)) + each.text
        line = each.line + each.text.count("\n")
    moves = replace(excerpts[0], text=text)
    solution = replace(steps[0].solution, span=moves.whole_span(), answer=moves)
    return replace(steps[0], solution=solution, name=None)
