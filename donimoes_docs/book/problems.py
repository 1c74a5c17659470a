"""Find the problems and the solutions among a book's sections, and pair them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from donimoes_docs.book.model import Problem, Solution
from donimoes_docs.book.nodes import BrokenDiagram, DiagramBlock
from donimoes_docs.book.outline import Section
from donimoes_docs.book.plugins import is_single, puzzle_titled, title_key
from donimoes_docs.diagnostics import Diagnostic, listing, nearest

_ONE_SOLUTION = re.compile(
    r"(?i)(?:(.*\S)\s+)?solution\s+(?:(?:to|for)\s+)?(?:problem\s+)?#?(\S+?)[.:]?"
)
_SOLUTIONS = re.compile(r"(?i)(.*?)[\s:–—-]*\bsolutions:?")
# A classic has one problem, so its answer needs no name.
_ONLY = ""


@dataclass(eq=False)
class _Posed:
    """A problem, while its solutions are being found."""

    section: Section
    name: str
    solutions: list[Solution] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.puzzle = self.section.puzzle
        self.titles = {title_key(section.text) for section in self.section.outwards()}
        is_classic = is_single(self.section.own_puzzle) and not self.section.problem_name
        self.key = _ONLY if is_classic else _name_key(self.name)


@dataclass(frozen=True)
class _Printed:
    """A solution that stands apart from its problem. `title` is its subject's heading."""

    solution: Solution
    section: Section
    name: str
    puzzle: str | None
    title: str


def pair_problems(
    sections: list[Section], diagnostics: list[Diagnostic]
) -> tuple[tuple[Problem, ...], tuple[Solution, ...]]:
    """Every problem with its solutions, and the solutions that have no problem."""
    posed = _find_problems(sections)
    titles = {title for problem in posed for title in problem.titles}
    waiting = [printed for section in sections for printed in _find_solutions(section, titles)]
    by_name = defaultdict(list)
    for problem in posed:
        by_name[problem.key].append(problem)

    orphans = []
    for in_own_file in True, False:
        unpaired = []
        for printed in waiting:
            found = _candidates(printed, by_name[_name_key(printed.name)], in_own_file)
            if len(found) == 1:
                found[0].solutions.append(printed.solution)
            elif in_own_file and not found:
                unpaired.append(printed)
            else:
                orphans.append(printed.solution)
                diagnostics.append(_orphan(printed, found, titles))
        waiting = unpaired
    diagnostics += _duplicates(posed)
    return tuple(map(_freeze, posed)), tuple(orphans)


def _name_key(name: str) -> str:
    return re.sub("^0+(?=[0-9])", "", name.casefold())


def _first_diagram(section: Section) -> DiagramBlock | BrokenDiagram | None:
    """Under the heading or its subheadings, short of the next problem."""
    if section.diagrams:
        return section.diagrams[0]
    inner = (child for child in section.children if not child.problem_name)
    return next(filter(None, map(_first_diagram, inner)), None)


def _named_solution(section: Section) -> tuple[str, str] | None:
    """The title and the name in a heading such as "Dominosa Solution 3"."""
    match = _ONE_SOLUTION.fullmatch(section.text)
    if not match or any(each.problem_name for each in section.outwards()):
        return None
    title = match[1] or ""
    is_pictured = puzzle_titled(title) and _first_diagram(section)
    return (title, match[2]) if is_pictured or re.search("[0-9]", match[2]) else None


def _is_classic(section: Section) -> bool:
    return is_single(section.own_puzzle) and not _is_classic_answer(section)


def _is_classic_answer(section: Section) -> bool:
    is_below = section.parent is not None and section.parent.is_in_solutions
    return is_single(section.own_puzzle) and is_below and not section.solutions


def _find_problems(sections: list[Section]) -> list[_Posed]:
    posed: dict[Section, _Posed] = {}
    for section in sections:
        name = section.problem_name
        has_content = bool(section.solutions or _first_diagram(section)) if name else False
        # "Problem Solving" is a problem only if it has a board.
        if name and (has_content or len(name) == 1 or re.search("[0-9]", name)):
            posed[section] = _Posed(section, name)
        elif _is_classic(section) and _first_diagram(section):
            posed[section] = _Posed(section, section.text)
        if section.solutions and not _named_solution(section):
            # A block under a subheading such as "Answer" belongs to the problem above.
            above = (
                s for s in section.outwards() if s in posed and (s is section or not s.solutions)
            )
            owner = next(above, section)
            posed.setdefault(owner, _Posed(owner, owner.text)).solutions += section.solutions
    return list(posed.values())


def _find_solutions(section: Section, titles: set[str]) -> Iterator[_Printed]:
    heading = section.titled()
    if named := _named_solution(section):
        pictured = filter(None, [_first_diagram(section)])
        puzzle, title = _subject(section, named[0])
        for answer in [each.answer for each in section.solutions] or list(pictured):
            printed = None if section.solutions else heading
            yield _Printed(
                Solution(heading.span, answer, printed), section, named[1], puzzle, title
            )
    elif _is_classic_answer(section):
        if layout := _first_diagram(section):
            solution = Solution(heading.span, layout, heading)
            yield _Printed(solution, section, _ONLY, section.own_puzzle, title_key(section.text))
    elif section.numbered and (subject := _list_subject(section, titles)):
        for item, text in section.numbered:
            pictures = (b for b in item.blocks if isinstance(b, DiagramBlock | BrokenDiagram))
            solution = Solution(item.span, next(pictures, text), item)
            yield _Printed(solution, section, str(item.number), *subject)


def _subject(section: Section, title: str) -> tuple[str | None, str]:
    """The puzzle and the title that a solution's heading speaks of, or else stands under."""
    if title:
        return section.own_puzzle or puzzle_titled(title), title_key(title)
    for each in section.outwards():
        if each.own_puzzle:
            return each.own_puzzle, title_key(each.text)
        if (match := _SOLUTIONS.fullmatch(each.text)) and match[1]:
            return puzzle_titled(match[1]), title_key(match[1])
    return None, ""


def _list_subject(section: Section, titles: set[str]) -> tuple[str | None, str] | None:
    """What a section's numbered list solves, or None if it is an ordinary list."""
    if match := _SOLUTIONS.fullmatch(section.text):
        puzzle, title = _subject(section, match[1])
        # Inside a puzzle's chapter, "Finding Solutions" is advice.
        return (puzzle, title) if puzzle or title in titles or not section.puzzle else None
    if section.is_in_solutions and not any(map(_first_diagram, section.inwards())):
        if section.own_puzzle or title_key(section.text) in titles:
            return section.own_puzzle, title_key(section.text)
        above = next(
            each
            for each in section.outwards()
            if _SOLUTIONS.fullmatch(each.text) or not each.parent
        )
        if (subject := _subject(above, ""))[0]:
            return subject
    return None


def _candidates(printed: _Printed, named: list[_Posed], in_own_file: bool) -> list[_Posed]:
    """The problems that fit the solution best: under its title if any are, and unanswered."""
    found = [
        problem
        for problem in named
        if (problem.section.source is printed.section.source) == in_own_file
        and (
            problem.puzzle == printed.puzzle
            if printed.puzzle
            else not printed.title or printed.title in problem.titles
        )
    ]
    found = [problem for problem in found if printed.title in problem.titles] or found
    return [problem for problem in found if not problem.solutions] or found


def _orphan(printed: _Printed, found: list[_Posed], titles: set[str]) -> Diagnostic:
    hints = []
    if found:
        message = f"this solution fits {listing(problem.section.span for problem in found[:3])}"
        hints.append("put it in a `solution` block under its own problem")
    else:
        message = f"there is no problem {printed.name}".rstrip() + " for this solution"
        if printed.title not in titles and (meant := nearest(printed.title, titles - {""})):
            hints.append(f"should its heading say `{meant}`?")
    span = printed.solution.span
    return Diagnostic("orphan-solution", message + ", so it is not checked", span, tuple(hints))


def _duplicates(posed: list[_Posed]) -> Iterator[Diagnostic]:
    seen: dict[object, _Posed] = {}
    for problem in posed:
        section = problem.section
        first = seen.setdefault((section.parent or section, problem.key), problem)
        if first is not problem and section.problem_name:
            message = (
                f"there is already a problem {problem.name}, on line {first.section.span.line}"
            )
            yield Diagnostic("duplicate-problem", message, section.span)
        for extra in problem.solutions[1:]:
            message = (
                f"problem {problem.name} already has a solution, at {problem.solutions[0].span}"
            )
            hint = "a numbered solution answers the problem with the number that is typed on it"
            yield Diagnostic(
                "duplicate-solution", message, extra.span, (hint,) * bool(extra.printed)
            )


def _freeze(problem: _Posed) -> Problem:
    section = problem.section
    # With no puzzle named, the nearest heading that is more than "Problems" will do.
    above = (s for s in section.outwards() if s is not section and "problem" not in s.text.lower())
    group = section.puzzle_section or next(above, None)
    if group is section and section.problem_name:
        group = next(above, None)
    return Problem(
        problem.puzzle,
        group.text if group else "",
        problem.name,
        section.titled(),
        _first_diagram(section),
        tuple(problem.solutions),
    )
