"""Give each problem its solutions."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from donimoes_docs.book.guesses import Guesses
from donimoes_docs.book.headings import name_key, title_key
from donimoes_docs.book.model import Problem, Solution
from donimoes_docs.book.outline import Section
from donimoes_docs.book.problems import Posed, find_problems
from donimoes_docs.book.solutions import Printed, Subject, find_solutions, unread_solutions
from donimoes_docs.diagnostics import Diagnostic, quoted
from donimoes_docs.messages import listing

# A solution that fits more problems than this is ambiguous, even if all but one are answered.
_MOST_RIVALS = 200

# The problems by name, subject and enclosing section. The section None is the whole book.
_Index = dict[tuple[str, Subject, Section | None], list[Posed]]


def pair_problems(
    sections: list[Section], diagnostics: list[Diagnostic]
) -> tuple[tuple[Problem, ...], tuple[Solution, ...]]:
    """Every problem with its solutions, and the solutions that have no problem."""
    posed = find_problems(sections, diagnostics)
    titles = {title_key(s.text): s.text for problem in posed for s in problem.section.outwards()}
    waiting = [printed for section in sections for printed in find_solutions(section, titles)]
    index = _index(posed, {printed.subject for printed in waiting})

    orphans, guesses = [], Guesses()
    for in_own_file in True, False:
        unpaired = []
        for printed in waiting:
            found = _candidates(printed, index, in_own_file)
            if len(found) == 1:
                found[0].solutions.append(printed.solution)
            elif in_own_file and not found:
                unpaired.append(printed)
            else:
                orphans.append(printed.solution)
                diagnostics.append(_orphan(printed, found, titles, guesses))
        waiting = unpaired
    diagnostics += _duplicates(posed)
    diagnostics += [each for section in sections for each in unread_solutions(section)]
    return tuple(problem.frozen() for problem in posed), tuple(orphans)


def _index(posed: list[Posed], subjects: set[Subject]) -> _Index:
    wanted = subjects | {Subject(subject.puzzle) for subject in subjects}
    index: _Index = defaultdict(list)
    for problem in posed:
        key, above = problem.key, list(problem.section.outwards())
        titles = {"", *(title_key(each.text) for each in above)}
        for pair in wanted.intersection(product({None, problem.section.puzzle}, titles)):
            for scope in *above, None:
                index[key, Subject(*pair), scope].append(problem)
    return index


def _candidates(printed: Printed, index: _Index, in_own_file: bool) -> list[Posed]:
    """The problems that fit best: under the solution's title, then nearest, then unanswered."""
    subjects = [printed.subject]
    if printed.subject.puzzle:
        subjects.append(Subject(printed.subject.puzzle))
    scopes: list[Section | None] = [*printed.section.outwards()] if in_own_file else [None]
    key = name_key(printed.name)
    for subject, scope in product(subjects, scopes):
        if found := index.get((key, subject, scope)):
            if len(found) > _MOST_RIVALS:
                return found
            return [problem for problem in found if not problem.solutions] or found
    return []


def _orphan(
    printed: Printed, found: list[Posed], titles: dict[str, str], guesses: Guesses
) -> Diagnostic:
    puzzle, title = printed.subject
    hints = []
    if found:
        message = f"this solution fits {listing(problem.section.span for problem in found[:3])}"
        hints.append("put it in a `solution` block under its own problem")
    else:
        message = f"there is no problem {printed.name}".rstrip() + " for this solution"
        if title and not puzzle and title not in titles:
            meant = guesses.nearest(title, titles)
            such_as = f": did you mean {quoted(titles[meant] + ' Solutions')}?" if meant else ""
            hints.append(f"its heading must be the problems' title and `Solutions`{such_as}")
    span = printed.solution.span
    return Diagnostic("orphan-solution", message + ", so it is not checked", span, tuple(hints))


def _duplicates(posed: list[Posed]) -> Iterator[Diagnostic]:
    seen: dict[object, Posed] = {}
    for problem in posed:
        section = problem.section
        first = seen.setdefault((section.parent or section, section.puzzle, problem.key), problem)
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
