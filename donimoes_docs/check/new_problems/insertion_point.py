"""Where in an author's file new problems belong."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from donimoes_docs.book.model import Problem
from donimoes_docs.book.structure.headings import says
from donimoes_docs.book.structure.outline import Outline
from donimoes_docs.book.structure.section import Section
from donimoes_docs.check.new_problems.markdown import puzzle_title

_LABEL = re.compile(r"[^\W\d_]+(?= ?#?[0-9])")


class InsertionPoint(NamedTuple):
    """Problems with headings of that `level` go `after` a line, under any new `headings`.

    `label` is the word that the author's own problems have before their numbers, if they have one.
    The place `is_crowded` if no blank line follows it.
    """

    after: int
    is_crowded: bool
    level: int
    headings: tuple[str, ...] = ()
    label: str = ""


def insertion_point(
    outline: Outline, problems: Iterable[Problem], puzzle: str, heading: str
) -> InsertionPoint:
    """After the puzzle's last problem, or else in its section, which may have to be started.

    `heading` is the word for "Problems".
    """
    sections = [s for s in outline.sections if not (s.is_nested or s.is_in_solutions)]
    own = [section for section in sections if section.puzzle == puzzle]
    spans = {problem.heading.span for problem in problems}
    if posed := [each for each in own if each.level and each.span in spans]:
        last = posed[-1]
        label = found[0] if (found := _LABEL.match(last.text)) else ""
        return InsertionPoint(*_end(outline, last, last.level), last.level, label=label)
    if lists := [each for each in own if each.level and says(each.text, "problems")]:
        level = lists[-1].level + 1
        return InsertionPoint(*_end(outline, lists[-1], level), level)
    if own and (section := own[-1].puzzle_section):
        level = max(2, section.level + 1)
    else:
        section, heading = outline.sections[0], f'{puzzle_title(puzzle)} {{puzzle="{puzzle}"}}'
        level = next((each.level for each in sections if each.level and each.own_puzzle), 2)
    return InsertionPoint(*_end(outline, section, level), level + 1, (f"{'#' * level} {heading}",))


def _end(outline: Outline, section: Section, level: int) -> tuple[int, bool]:
    """Its last line with text, before any solutions that a heading of that level would fall in."""
    lines = outline.source.tidy_lines
    later = outline.sections[outline.sections.index(section) + 1 :]
    stops = (
        (each.span.line or 1) - 1
        for each in later
        if not each.is_nested
        and (each.level <= section.level or (each.is_in_solutions and each.level <= level))
    )
    end = last = next(stops, len(lines))
    while not lines[last - 1].strip():
        last -= 1
    return last, last == end
