"""Which headings pose a problem, and which labels give a board its title."""

from donimoes_docs.book.nodes import ExampleBlock, Paragraph, every
from donimoes_docs.book.problems.found import FoundBoard
from donimoes_docs.book.problems.labels import (
    counts_a_problem,
    numbered_label,
    role_of,
    split_label,
)
from donimoes_docs.book.problems.passages import Passage
from donimoes_docs.book.problems.solution_headings import named_solution
from donimoes_docs.book.structure.headings import has_digit, is_titled
from donimoes_docs.book.structure.section import Section
from donimoes_docs.engine.records.text import without_answer

_LONGEST_TITLE = 80


def board_of_heading(section: Section) -> FoundBoard | None:
    """The board of a heading that poses a problem, or that has it under a subheading."""
    if named_solution(section):
        return None
    if _poses_problem(section) or (section.is_nested and section.diagrams and section.solutions):
        return FoundBoard(section, section.titled(), section.first_diagram, is_declared=True)
    if counts_a_problem(section.label) and section.first_diagram and not section.diagrams:
        inner = (each.problem_name or counts_a_problem(each.label) for each in section.children)
        return None if any(inner) else FoundBoard(section, section.titled(), section.first_diagram)
    return None


def _poses_problem(section: Section) -> bool:
    if name := section.problem_name:
        # "Problem Solving" is a problem only if it has a board, and so is a whole file.
        is_plain = section.parent and (len(name) == 1 or has_digit(name))
        if section.solutions or section.first_diagram:
            return True
        return bool(is_plain) and not any(map(_is_quiz, every(ExampleBlock, section.blocks)))
    return bool(section.is_classic and section.label and section.first_diagram)


def _is_quiz(block: ExampleBlock) -> bool:
    return block.kind == "record" and without_answer(block.excerpt.text) != block.excerpt.text


def may_title_a_board(section: Section) -> bool:
    """A heading over several problems is the title of none, and nor is a solution's heading."""
    holds_others = section.holds_problems or any(
        counts_a_problem(each.label) for each in section.children
    )
    return not (holds_others or named_solution(section))


def title_in(passage: Passage) -> str:
    """The label that a paragraph is, or starts with."""
    if not isinstance(passage.block, Paragraph) or passage.title:
        return passage.title[:_LONGEST_TITLE]
    line = passage.excerpt.text.strip().partition("\n")[0]
    for text in split_label(line)[0], line[:_LONGEST_TITLE]:
        label = numbered_label(text)
        if label and label.is_plain and (len(text.split()) < 5 or role_of(text)):
            return text
    return ""


def outranks(title: str, other: str) -> bool:
    """A title such as "Puzzle 2" outranks "2.", which outranks any other."""
    return _rank(title) > _rank(other)


def _rank(title: str) -> int:
    label = numbered_label(title)
    if label is None or role_of(title):
        return 0
    return 2 if label.is_plain and label.stem else 1


def is_step_of_rules(title: str, diagram: Passage) -> bool:
    """A numbered item that says something before its diagram may be a step, and not a problem."""
    label, item = numbered_label(title), diagram.item
    return bool(label and not label.stem and item and item.blocks[0] is not diagram.block)


def takes_over(board: FoundBoard, problem: FoundBoard | None) -> bool:
    """Whether the solutions that follow are this board's, and no longer the problem's above."""
    if board.title is None:
        return False
    if problem is None:
        return True
    if board.is_own_section:
        return role_of(board.title.text) != "solution" and not is_titled(board.title.text, "hint")
    return board.is_problem or (problem.has_block and not board.is_example)
