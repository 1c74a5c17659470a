"""What scanning finds, and pairing joins: boards, and what may answer them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from donimoes_docs.book.model import Problem, Solution, name_key
from donimoes_docs.book.nodes import BrokenDiagram, DiagramBlock, Heading
from donimoes_docs.book.problems.labels import (
    NumberedLabel,
    counts_a_problem,
    numbered_label,
    role_of,
)
from donimoes_docs.book.problems.moves import is_answered_by_diagram
from donimoes_docs.book.problems.solution_headings import ONLY, Subject
from donimoes_docs.book.structure.headings import says
from donimoes_docs.book.structure.section import Section
from donimoes_docs.diagnostics import Span
from donimoes_docs.diagram.model import UNKNOWN, Diagram

# What an answer is held to:
# - a "solution" is called one, and is judged as one;
# - an "unlabelled" one must solve its board;
# - an "example" need only be legal;
# - "words" are prose that is called a solution, and need a true one beside them;
# - a "picture" is printed with a solution of moves, and must show where they lead.
Kind = Literal["solution", "unlabelled", "example", "words", "picture"]


@dataclass(eq=False)
class FoundBoard:
    """A diagram, with the `title` that it stands under, if any.

    It `is_declared` a problem by its heading or a `solution` block, and then may lack a diagram.
    Any other becomes one only if a solution turns up.
    """

    section: Section
    title: Heading | None
    diagram: DiagramBlock | BrokenDiagram | None
    is_declared: bool = False
    has_block: bool = False
    solutions: list[Solution] = field(default_factory=list)
    lengths: list[tuple[Span, int]] = field(default_factory=list)
    # A numbered item that goes on to say something may be a step of the rules.
    is_step: bool = False

    @property
    def is_own_section(self) -> bool:
        return self.title is None or self.title is self.section.heading

    @cached_property
    def label(self) -> NumberedLabel | None:
        return numbered_label(self.title.text) if self.title else None

    @property
    def name(self) -> str:
        if self.is_own_section and self.is_declared:
            return self.section.problem_name or self.section.text
        return self.label.name if self.label else (self.title or self.section).text

    @property
    def key(self) -> str:
        """What a solution elsewhere calls it."""
        section = self.section
        if self.is_declared and section.problem_name:
            return name_key(self.name)
        is_classic = self.is_declared and section.is_classic
        return ONLY if is_classic else name_key(self.label.name if self.label else self.name)

    @property
    def is_example(self) -> bool:
        return not self.is_declared and bool(self.title and role_of(self.title.text))

    @property
    def is_problem(self) -> bool:
        """Whether it is declared one, or is counted as problems are."""
        is_counted = self.title and counts_a_problem(self.title.text) and not self.is_step
        return self.is_declared or bool(is_counted)

    @property
    def is_layout(self) -> bool | None:
        return is_answered_by_diagram(self.section.catalogue, self.section.puzzle)

    @property
    def may_be_layout(self) -> bool:
        """Under no known puzzle, a problem's board that joins none of its numbers may be one."""
        if (is_layout := self.is_layout) is not None:
            return is_layout
        drawn = self.diagram
        return self.is_problem and isinstance(drawn, DiagramBlock) and not drawn.diagram.tiles

    @cached_property
    def problem(self) -> Problem:
        """Ask once it has its solutions."""
        section, is_own = self.section, self.is_own_section
        # With no puzzle named, the nearest heading that is more than "Problems" will do.
        above = (
            each
            for each in section.outwards()
            if not (each is section and is_own) and not says(each.text, "problem", "problems")
        )
        group = section.puzzle_section or next(above, None)
        if group is section and is_own and (section.problem_name or self.label):
            group = next(above, None)
        return Problem(
            section.puzzle,
            group.text if group else "",
            self.name,
            self.title or section.titled(),
            self.diagram,
            tuple(self.solutions),
            tuple(self.lengths),
            section.puzzle_section.anchor if section.puzzle_section else None,
        )


@dataclass(eq=False)
class FoundAnswer:
    """It is for the `board` that it stands under, or else for the one with this `name`.

    With neither, it is for the only problem of its `subject` that it could answer. It
    `is_in_text` unless it is in a `solution` block, in a key or under a solution's own heading.
    """

    solution: Solution
    kind: Kind
    section: Section
    board: FoundBoard | None = None
    name: str | None = None
    subject: Subject = Subject()  # noqa: RUF009
    is_in_text: bool = False


def is_tiled(diagram: Diagram, share: float = 1) -> bool:
    """Whether that share of its cells are halves of known tiles, as in the answer to a layout."""
    is_known = all(cell.face != UNKNOWN for cell in diagram.cells)
    return is_known and 2 * len(diagram.tiles) >= share * len(diagram.cells) > 0
