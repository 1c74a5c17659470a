"""Find the problems among a book's sections, and the other boards that a solution may ask for."""

from bisect import bisect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from donimoes_docs.book.model import Problem, Solution
from donimoes_docs.book.nodes import BrokenDiagram, DiagramBlock, Heading, Paragraph, Text
from donimoes_docs.book.problems.labels import Label, Stance, numbered_label, split_label, stance_of
from donimoes_docs.book.problems.passages import Passage
from donimoes_docs.book.problems.solutions import ONLY, is_classic_answer, named_solution
from donimoes_docs.book.structure.headings import has_digit, name_key, says, title_key
from donimoes_docs.book.structure.outline import Section

_LONGEST_TITLE = 80


@dataclass(eq=False)
class Posed:
    """A board, while its solutions are being found.

    It `is_declared` a problem by its heading or a `solution` block. Any other is one only if a
    solution turns up. `heading` is None for a board that has no label at all.
    """

    section: Section
    name: str
    heading: Heading | None
    board: DiagramBlock | BrokenDiagram | None
    is_declared: bool = False
    label: Label | None = None
    stance: Stance | None = None
    solutions: list[Solution] = field(default_factory=list)

    @property
    def key(self) -> str:
        section = self.section
        is_classic = self.is_declared and section.is_classic and not section.problem_name
        label = numbered_label(self.name) if self.name == section.text else None
        return ONLY if is_classic else name_key(label.name if label else self.name)

    @property
    def is_likely(self) -> bool:
        """Whether it is declared, or counted as problems are."""
        return self.is_declared or bool(self.label and self.label.is_plain and not self.stance)

    @cached_property
    def problem(self) -> Problem:
        """Ask once it has its solutions."""
        section, heading = self.section, self.heading or self.section.titled()
        is_own = heading is section.heading
        # With no puzzle named, the nearest heading that is more than "Problems" will do.
        above = (
            each
            for each in section.outwards()
            if not (each is section and is_own) and not says(each.text, "problem", "problems")
        )
        group = section.puzzle_section or next(above, None)
        if group is section and is_own and (section.problem_name or self.label):
            group = next(above, None)
        title = group.text if group else ""
        return Problem(section.puzzle, title, self.name, heading, self.board, tuple(self.solutions))


def find_boards(passages: Mapping[Section, list[Passage]]) -> list[Posed]:
    """The problems, with the `solution` blocks that stand by them, and every other diagram."""
    declared: dict[Section, Posed] = {}
    others: list[Posed] = []
    for before, section in zip([None, *passages], passages, strict=False):
        if named_solution(section):
            continue
        if name := _name(section):
            declared[section] = _declared(section, name)
        boards = [] if _is_answers(section) else list(_labelled(section, passages[section]))
        others += boards
        if solutions := _left_over(section, boards):
            owner = next((s for s in section.outwards() if s in declared), section)
            if before and before in declared and _is_sequel(section, before):
                owner = before
            elif before and _is_sequel(section, before) and _is_numbered(before):
                owner = before if before.diagrams else owner
            elif owner is section and section.parent and _is_numbered(section.parent):
                owner = section.parent if section.parent.diagrams else owner
            owner = owner if _answers(section, owner) else section
            declared.setdefault(owner, _declared(owner, owner.text)).solutions += solutions
    taken = {each.board for each in declared.values()}
    return [*declared.values(), *(e for e in others if e.solutions or e.board not in taken)]


def _declared(section: Section, name: str) -> Posed:
    return Posed(section, name, section.titled(), section.first_diagram, is_declared=True)


def _name(section: Section) -> str | None:
    if name := section.problem_name:
        # "Problem Solving" is a problem only if it has a board, and so is a whole file.
        is_plain = section.parent and (len(name) == 1 or has_digit(name))
        return name if is_plain or section.solutions or section.first_diagram else None
    is_classic = section.is_classic and not is_classic_answer(section)
    return section.text if is_classic and section.label and section.first_diagram else None


def _is_answers(section: Section) -> bool:
    """A diagram among the solutions is no board, unless it has a `solution` block of its own."""
    return section.is_in_solutions and not section.solutions


def _is_numbered(section: Section) -> bool:
    label = numbered_label(section.label)
    return bool(label and label.is_plain and not stance_of(section.label))


def _labelled(section: Section, passages: list[Passage]) -> Iterator[Posed]:
    """Each diagram, under the label that last stood before it."""
    holds_others = section.holds_problems or any(map(_is_numbered, section.children))
    own = None if holds_others else section.titled()
    if own and _is_numbered(section) and not section.diagrams and section.first_diagram:
        yield _board(section, own, section.first_diagram)
    waiting = own
    for passage in passages:
        block = passage.block
        is_diagram = isinstance(block, DiagramBlock)
        title = passage.label if is_diagram else _title(passage)
        # A numbered label lasts through the words and lesser labels that follow it.
        if title and not (waiting and _rank(waiting.text) > _rank(title)):
            span = passage.item.span if is_diagram and passage.item else block.span
            waiting = replace(section.titled(), span=span, children=(Text(title),), text=title)
        if isinstance(block, DiagramBlock):
            board = _board(section, waiting, block)
            # A numbered item that goes on to say something may be a step of the rules.
            is_step = passage.item and passage.item.blocks[0] is not block
            if board.label and not board.label.stem and is_step:
                board.label = board.label._replace(is_plain=False)
            yield board
            waiting = None


def _board(section: Section, heading: Heading | None, board: DiagramBlock | BrokenDiagram) -> Posed:
    text = heading.text if heading else ""
    label = numbered_label(text)
    name = label.name if label else text or section.text
    return Posed(section, name, heading, board, label=label, stance=stance_of(text))


def _rank(title: str) -> int:
    label = numbered_label(title)
    if label is None or stance_of(title):
        return 0
    return 1 + (label.is_plain and bool(label.stem))


def _title(passage: Passage) -> str:
    """The label that a paragraph is, or starts with."""
    if not isinstance(passage.block, Paragraph) or passage.title:
        return passage.title[:_LONGEST_TITLE]
    line = passage.excerpt.text.strip().partition("\n")[0]
    for text in split_label(line)[0], line[:_LONGEST_TITLE]:
        label = numbered_label(text)
        if label and label.is_plain and (len(text.split()) < 5 or stance_of(text)):
            return text
    return ""


def _left_over(section: Section, boards: list[Posed]) -> list[Solution]:
    """Give each labelled board the `solution` blocks after it. The rest are the section's."""
    inner = [e for e in boards if e.label and not e.stance and e.heading is not section.heading]
    if section.problem_name:
        inner = [each for each in inner if each.board is not section.first_diagram]
    is_one = len(section.solutions) == 1 and not (inner and inner[0].is_likely and inner[1:])
    if not inner or is_one:
        return section.solutions
    lines, left = [each.board.span.line or 0 for each in inner if each.board], list[Solution]()
    for solution in section.solutions:
        after = bisect(lines, solution.span.line or 0)
        (inner[after - 1].solutions if after else left).append(solution)
    return left


def _is_sequel(section: Section, before: Section) -> bool:
    """Whether a heading such as "Answer", or one inside a quote, goes on with the one before."""
    key = title_key(section.text)
    is_answer = key.isalpha() and says(key, "solution", "answer")
    is_aside = is_answer or (section.is_nested and not section.problem_name)
    return is_aside and section.source is before.source and not section.diagrams


def _answers(section: Section, above: Section) -> bool:
    """Whether the block under a subheading answers the problem above, and not one of its own."""
    if above.solutions:
        return False
    is_second_board = section.diagrams and section.diagrams[0] is not above.first_diagram
    is_about = says(section.text, "solution", "solutions", "answer", "answers", "hint")
    return not is_second_board or is_about
