"""Find the problems among a book's sections, and what was meant as one but is not."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from donimoes_docs.book.headings import has_digit, misspelt_problem, name_key, title_key
from donimoes_docs.book.model import Problem, Solution
from donimoes_docs.book.nodes import DiagramBlock, Paragraph, plain_text
from donimoes_docs.book.outline import Section
from donimoes_docs.book.solutions import ONLY, is_classic_answer, named_solution
from donimoes_docs.diagnostics import Diagnostic, Span, quoted

_NO_HEADING = re.compile(r"(?i)#* ?problem ?#?(\d+\w?)[.:]?")
_ABOUT_THE_ANSWER = re.compile(r"(?i)\b(?:solution|answer|hint)s?\b")


@dataclass(eq=False)
class Posed:
    """A problem, while its solutions are being found."""

    section: Section
    name: str
    solutions: list[Solution] = field(default_factory=list)

    @property
    def key(self) -> str:
        is_classic = self.section.is_classic and not self.section.problem_name
        return ONLY if is_classic else name_key(self.name)

    def frozen(self) -> Problem:
        section = self.section
        # With no puzzle named, the nearest heading that is more than "Problems" will do.
        above = (
            s for s in section.outwards() if s is not section and "problem" not in title_key(s.text)
        )
        group = section.puzzle_section or next(above, None)
        if group is section and section.problem_name:
            group = next(above, None)
        return Problem(
            section.puzzle,
            group.text if group else "",
            self.name,
            section.titled(),
            section.first_diagram,
            tuple(self.solutions),
        )


def find_problems(sections: list[Section], diagnostics: list[Diagnostic]) -> list[Posed]:
    posed: dict[Section, Posed] = {}
    for before, section in zip([None, *sections], sections, strict=False):
        if named_solution(section):
            continue
        if name := _name(section):
            posed[section] = Posed(section, name)
        if section.solutions:
            owner = next((s for s in section.outwards() if s in posed), section)
            if before and before in posed and _is_sequel(section, before):
                owner = before
            owner = owner if _answers(section, owner) else section
            posed.setdefault(owner, Posed(owner, owner.text)).solutions += section.solutions
    for section in sections:
        diagnostics += _near_misses(section, section in posed)
    return list(posed.values())


def _name(section: Section) -> str | None:
    if name := section.problem_name:
        # "Problem Solving" is a problem only if it has a board, and so is a whole file.
        is_plain = section.parent and (len(name) == 1 or has_digit(name))
        return name if is_plain or section.solutions or section.first_diagram else None
    is_classic = section.is_classic and not is_classic_answer(section)
    return section.text if is_classic and section.label and section.first_diagram else None


def _is_sequel(section: Section, before: Section) -> bool:
    """Whether a heading such as "Answer", or one inside a quote, goes on with the one before."""
    is_aside = (section.is_nested and not section.problem_name) or title_key(section.text) in (
        "solution",
        "answer",
    )
    return is_aside and section.source is before.source and not section.diagrams


def _answers(section: Section, above: Section) -> bool:
    """Whether the block under a subheading answers the problem above, and not one of its own."""
    if above.solutions:
        return False
    is_second_board = section.diagrams and section.diagrams[0] is not above.first_diagram
    return not is_second_board or bool(_ABOUT_THE_ANSWER.search(section.text))


def _near_misses(section: Section, is_posed: bool) -> Iterator[Diagnostic]:
    def missed(text: str, name: str, span: Span) -> Diagnostic:
        message = f"{quoted(text)} is not a problem's heading, so its diagram is not checked"
        hint = f"a problem starts with a line such as `### Problem {name}`"
        return Diagnostic("unchecked-problem", message, span, (hint,))

    is_leaf = not any(child.problem_name for child in section.children)
    if section.diagrams and is_leaf and not is_posed and not named_solution(section):
        name = misspelt_problem(section.label)
        yield from [missed(section.text, name, section.span)] if name else []
    for block, after in pairwise(section.blocks):
        if isinstance(block, Paragraph) and isinstance(after, DiagramBlock):
            match = _NO_HEADING.fullmatch(plain_text(block.children))
            if match and match[1] != section.problem_name:
                yield missed(match[0], match[1], block.span)
