"""Find what may be a solution though it is in none of the usual forms, and what it would answer.

Nothing here knows a puzzle's notation, so a sighting is only a question for the checks to settle.
"""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from donimoes_docs.book.files.source import Excerpt
from donimoes_docs.book.model import Solution
from donimoes_docs.book.nodes import DiagramBlock, ItemList, Paragraph, Table
from donimoes_docs.book.problems.entries import (
    MOST_WORDS_A_MOVE,
    SAMPLE,
    SHORT_STEP,
    Entry,
    entries_of,
    is_plain_prose,
    is_terse,
    starts_like_moves,
)
from donimoes_docs.book.problems.labels import (
    Stance,
    is_move,
    looks_like_moves,
    numbered_label,
    offered_moves,
    stance_of,
)
from donimoes_docs.book.problems.passages import Passage
from donimoes_docs.book.problems.problems import Posed
from donimoes_docs.book.structure.headings import says, solutions_title
from donimoes_docs.book.structure.outline import Section
from donimoes_docs.diagram.model import UNKNOWN, Diagram


class Seen(NamedTuple):
    """`owner` is the board that it stands under. Without one, `name` says what it is for.

    `with_label` is its text with its label, which may be part of the notation. `is_described` says
    that words of no meaning to us stand before it, as in "Right: 12R". `is_offered` says that it
    was taken from a sentence, and `is_in_key` that its table may be a key with names for numbers.
    """

    solution: Solution
    section: Section
    owner: Posed | None
    name: str
    stance: Stance | None
    with_label: Excerpt | None = None
    is_described: bool = False
    is_joined: bool = False
    is_offered: bool = False
    is_in_key: bool = False


def find_sightings(
    passages: Mapping[Section, list[Passage]], boards: list[Posed], read: Container[object]
) -> Iterator[Seen]:
    """`read` holds the items, diagrams and spans that are solutions already."""
    by_board: dict[object, Posed] = {each.board: each for each in reversed(boards) if each.board}
    declared = {each.section: each for each in boards if each.is_declared}
    owners: dict[Section | None, Posed | None] = {}
    last, is_after_problems = None, False
    has_plugins = any(
        each.own_puzzle and not each.catalogue.puzzles.is_ours(each.own_puzzle) for each in passages
    )
    for section in passages:
        owner = declared.get(section) or _inherited(section, owners.get(section.parent), last)
        reader = _Reader(
            section, owner, by_board, is_after_problems or section in declared, has_plugins
        )
        unread = (p for p in passages[section] if not _is_read(p, read))
        for _, group in groupby(unread, lambda passage: passage.top):
            yield from reader.read(list(group))
        is_after_problems = reader.is_after_problems
        owners[section] = reader.owner
        last = last if section.is_nested else reader.owner


def is_tiled(diagram: Diagram, share: float = 1) -> bool:
    """Whether that share of its cells are halves of known tiles, as in the answer to a layout."""
    is_known = all(cell.face != UNKNOWN for cell in diagram.cells)
    return is_known and 2 * len(diagram.tiles) >= share * len(diagram.cells) > 0


def _is_read(passage: Passage, read: Container[object]) -> bool:
    return passage.item in read or passage.block in read or passage.block.span in read


def _inherited(section: Section, above: Posed | None, last: Posed | None) -> Posed | None:
    """The board that a section goes on with: its parent's, or under "Answer" the one before."""
    stance, label = stance_of(section.label), numbered_label(section.label)
    if section.is_in_solutions or section.own_puzzle or section.holds_problems:
        return None
    if above and (above.is_likely or (stance and not section.diagrams)):
        return above
    is_next = last and last.section.source is section.source and not label
    is_one = says(section.label, "solution", "answer", "hint") and " " not in section.label
    return last if is_next and is_one else None


class _Reader:
    """Goes through one section. `owner` is the board that what comes next stands under."""

    def __init__(
        self,
        section: Section,
        owner: Posed | None,
        boards: Mapping[object, Posed],
        is_after_problems: bool,
        has_plugins: bool,
    ) -> None:
        self.owner = owner
        self.is_after_problems = is_after_problems
        self._section = section
        self._boards = boards
        self._has_plugins = has_plugins
        self._has_solution = False  # whether one has been labelled so in this section
        self._lead = ""  # the words just before, which may be a label

    @cached_property
    def _stance(self) -> Stance | None:
        return next(filter(None, map(_heading_stance, self._section.outwards())), None)

    def read(self, passages: list[Passage]) -> Iterator[Seen]:
        """The passages of one outermost block."""
        entries: list[Entry] = []
        for passage in passages:
            if not isinstance(passage.block, DiagramBlock):
                if offer := self._offer(passage):
                    yield offer
                    continue
                if is_plain_prose(passage.excerpt.text):
                    self._lead = "" if len(passages) == 1 else self._lead
                    continue
                for entry in entries_of(passage):
                    is_moves = starts_like_moves(entry)
                    if is_moves or self._could_be_moves(entry.rest.text):
                        entries.append(entry)
                    if not (is_moves or isinstance(passage.block, Table)):
                        self._note(entry, is_alone=len(passages) == 1)
            elif self._ends(entries, passage):
                entries[-1].pictures.append(passage.block)
            else:
                yield from self._texts(entries)
                entries = []
                yield from self._diagram(passage, passage.block)
        yield from self._texts(entries)

    def _offer(self, passage: Passage) -> Seen | None:
        """Moves in a sentence, such as "Or 12R.", under a problem or among the solutions."""
        excerpt, owner = passage.excerpt, self.owner
        stance = self._stance_under(passage.label, self._lead)
        is_near = owner.is_likely if owner else stance == "solution"
        if not (is_near and isinstance(passage.block, Paragraph)) or stance in ("aside", "denial"):
            return None
        spans = (each.span for each in owner.solutions) if owner else ()
        is_after = any(
            s.file == excerpt.source.name and (s.line or 0) < excerpt.line for s in spans
        )
        found = offered_moves(excerpt.text, is_after or self._has_solution or stance == "solution")
        if found is None or looks_like_moves(excerpt.text):
            return None
        before, moves, own_stance = found
        answer = replace(excerpt, line=excerpt.line + before.count("\n"), text=moves)
        solution = Solution(answer.span_of(0, len(moves)), answer, passage.block)
        name = "" if owner else _number(passage.label, before) or _number(self._section.label)
        return Seen(
            solution, self._section, owner, name, own_stance if owner else None, is_offered=True
        )

    def _could_be_moves(self, text: str) -> bool:
        """Only a plug-in's moves may be whole words."""
        return bool(self._has_plugins or SHORT_STEP.match(text)) and is_terse(text)

    def _note(self, entry: Entry, is_alone: bool) -> None:
        text = entry.whole.text.strip()
        is_label = len(text.split()) <= MOST_WORDS_A_MOVE or text.endswith(":")
        if is_alone or stance_of(text):
            self._lead = re.split(r"[.!?]\s+(?=\D)", text[-SAMPLE:])[-1] if is_label else ""

    @staticmethod
    def _ends(entries: list[Entry], passage: Passage) -> bool:
        """Whether a diagram follows moves in one item of a list."""
        is_same = entries and passage.item and entries[-1].passage.item is passage.item
        return bool(is_same) and looks_like_moves(entries[-1].rest.text)

    def _diagram(self, passage: Passage, block: DiagramBlock) -> Iterator[Seen]:
        board, owner = self._boards.get(block), self.owner
        labels = passage.label, self._lead
        self._lead = ""
        is_problem = board and (board.is_declared or board.solutions)
        stance = "aside" if is_problem else self._stance_under(*labels)
        if stance in ("solution", None) and is_tiled(block.diagram, 0.5):
            name = _number(*labels) or (board.name if board and board.label else "")
            name = name or ("" if owner else _number(self._section.label))
            solution = Solution(block.span, block, block)
            yield Seen(solution, self._section, None if name else owner, name, stance)
        if board is None or (owner and board.stance == "solution"):
            return
        is_titled = board.heading and not board.stance
        if is_problem or is_titled or not (owner and owner.is_likely):
            self.owner = board
            self.is_after_problems |= board.is_likely

    def _texts(self, entries: list[Entry]) -> Iterator[Seen]:
        entries = [each for each in entries if each.rest.text.strip()]
        moves = [each for each in entries if looks_like_moves(each.rest.text)]
        if len(moves) > 1 and self._are_steps(moves):
            entries = [each for each in entries if not looks_like_moves(each.rest.text)]
            yield self._joined(moves)
        for entry in entries:
            yield from self._text(entry)

    def _is_owned(self, *labels: str) -> bool:
        """Whether numbered moves here are the steps of one solution, and not a key to several."""
        owner = self.owner
        if owner is None or says(self._lead, "solutions", "answers"):
            return False
        if any((label := numbered_label(text)) and label.says_problem for text in labels):
            return False
        if owner.is_likely and owner.heading is not owner.section.heading:
            return not self._lead or says(self._lead, "solution", "answer", "hint")
        return owner.is_likely or not self.is_after_problems

    def _are_steps(self, entries: list[Entry]) -> bool:
        labels = [text for each in entries for text in (each.label, each.passage.label)]
        if any(stance_of(each.label) == "solution" for each in entries):
            return False
        return self._is_owned(*labels) if _number(*labels) else self.owner is not None

    def _joined(self, entries: list[Entry]) -> Seen:
        first = entries[0].rest
        text, line = "", first.line
        for entry in entries:
            text += ("\n" * (entry.rest.line - line) or " " * bool(text)) + entry.rest.text
            line = entry.rest.line + entry.rest.text.count("\n")
        answer = Excerpt(first.source, first.line, text)
        pictures = tuple(picture for entry in entries for picture in entry.pictures)
        solution = Solution(
            answer.span_of(0, len(text)), answer, entries[0].passage.block, pictures=pictures
        )
        stance = self._stance_under(self._lead)
        return Seen(solution, self._section, self.owner, "", stance, is_joined=True)

    def _text(self, entry: Entry) -> Iterator[Seen]:
        passage, section = entry.passage, self._section
        lead = "" if self._lead == entry.whole.text.strip() else self._lead
        labels = entry.label, passage.label
        above = numbered_label(lead)
        stance = self._stance_under(*labels, lead)
        self._has_solution |= stance == "solution"
        name = _number(*labels) or (above.name if above and above.is_plain else "")
        is_in_row = passage.label.endswith("|") and stance != "solution"
        is_unknown = bool(entry.label) and not any(map(stance_of, labels))
        is_described = is_in_row or (is_unknown and not name)
        # Beside other cells, in a table that counts nothing, a move is only being explained.
        if stance == "denial" or (is_in_row and self.owner and not self.owner.is_likely):
            return
        is_same = self.owner is not None and self.owner.name == name
        owner = self.owner if not name or is_same or self._is_owned(*labels, lead) else None
        if not (owner or name):
            titles = entry.label, passage.label, lead, section.label
            name = _number(section.label) or next(filter(None, titles), "").rstrip(":=–—-| ")
        item = passage.item
        is_keyed = not owner and isinstance(passage.top, ItemList) and item in passage.top.items
        span = entry.rest.span_of(0, len(entry.rest.text))
        printed = item if is_keyed and not entry.label else passage.block
        solution = Solution(span, entry.rest, printed, pictures=tuple(entry.pictures))
        with_label = entry.whole if entry.label else None
        # A table that explains the notation has a move or two in a row.
        is_long = is_in_row and sum(map(is_move, re.findall(r"\w+", entry.rest.text[:SAMPLE]))) > 2
        seen = Seen(solution, section, owner, name, stance, with_label, is_described)
        yield seen._replace(is_in_key=is_long and self.is_after_problems)

    def _stance_under(self, *labels: str) -> Stance | None:
        return next(filter(None, map(stance_of, labels)), None) or self._stance


def _heading_stance(section: Section) -> Stance | None:
    """A title such as "Puzzles with Answers" says nothing of any one thing under it."""
    if section.problem_name or section.holds_problems or section.own_puzzle:
        return None
    stance = stance_of(section.label)
    if stance == "solution" and solutions_title(section.label) is None:
        return None if says(section.label, "problems") else stance
    return "aside" if stance == "denial" else stance


def _number(*labels: str) -> str:
    return next((label.name for label in map(numbered_label, labels) if label), "")
