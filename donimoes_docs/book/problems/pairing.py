"""Give each problem its solutions."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from donimoes_docs.book.files.source import Excerpt
from donimoes_docs.book.model import Claim, Problem, Sighting, Solution, Unposed, Unread
from donimoes_docs.book.nodes import DiagramBlock, Item
from donimoes_docs.book.problems.labels import looks_like_moves, numbered_label
from donimoes_docs.book.problems.passages import Passage
from donimoes_docs.book.problems.problems import Posed, find_boards
from donimoes_docs.book.problems.sightings import Seen, find_sightings, is_tiled
from donimoes_docs.book.problems.solutions import Printed, Subject, find_solutions, subject_of
from donimoes_docs.book.spelling import Guesses
from donimoes_docs.book.structure.headings import has_digit, name_key, title_key
from donimoes_docs.book.structure.outline import Section
from donimoes_docs.diagnostics import Diagnostic, quoted
from donimoes_docs.diagram.model import UNKNOWN, Diagram, Place
from donimoes_docs.messages import listing

# A solution that fits more problems than this is ambiguous, even if all but one are answered.
_MOST_RIVALS = 200
# The share of a board's numbers that a diagram with no label must have to be taken for its answer.
_LEAST_AGREEMENT = 0.8


class Pairing(NamedTuple):
    """Each is the field of a Book with that name."""

    problems: tuple[Problem, ...]
    orphans: tuple[Solution, ...]
    sightings: tuple[Sighting, ...]
    unposed: tuple[Unposed, ...]
    unread: tuple[Unread, ...]


def pair_problems(
    passages: Mapping[Section, list[Passage]], diagnostics: list[Diagnostic]
) -> Pairing:
    boards = find_boards(passages)
    likely = (e for e in boards if e.is_declared or (e.label and not e.stance and e.section.puzzle))
    titles = {title_key(s.text): s.text for each in likely for s in each.section.outwards()}
    usual = [printed for section in passages for printed in find_solutions(section, titles)]
    index = _Index([each for each in boards if each.heading])
    orphans = _pair(usual, index, titles, diagnostics)

    read = {part for printed in usual for part in _parts(printed.solution)}
    seen = [(each, index.answered_by(each)) for each in find_sightings(passages, boards, read)]
    posed = [each for each in boards if each.is_declared or each.solutions]
    diagnostics += _duplicates(posed)
    files = {source: n for n, source in enumerate(dict.fromkeys(s.source for s in passages))}
    posed.sort(key=lambda each: (files[each.section.source], each.problem.heading.span.line or 0))
    return Pairing(
        tuple(each.problem for each in posed),
        tuple(each.solution for each in orphans),
        tuple(filter(None, (_sighting(*pair) for pair in seen))),
        tuple(
            Unposed(each.problem, each.label.says_problem)
            for each in boards
            if each.label and each.is_likely and not each.solutions and each.board not in read
        ),
        tuple(Unread(e.solution.span, name_key(e.name) or None, e.subject.puzzle) for e in orphans),
    )


def _parts(solution: Solution) -> Iterator[object]:
    """What has been read with it. The words beside a `solution` block have not."""
    yield from (solution.answer, *solution.pictures)
    if isinstance(solution.printed, Item):
        yield solution.span if solution.is_block else solution.printed


class _Index:
    """The boards by name, subject and enclosing section. The section None is the whole book."""

    def __init__(self, boards: list[Posed]) -> None:
        self._by_name: dict[str, list[Posed]] = defaultdict(list)
        self._by_shape: dict[object, list[Posed]] = defaultdict(list)
        self._scoped: dict[tuple[str, Subject], dict[Section | None, list[Posed]]] = {}
        self._likely = [each for each in boards if each.is_likely]
        for each in boards:
            self._by_name[each.key].append(each)
            label = numbered_label(each.heading.text) if each.heading and each.is_likely else None
            if label and len(label.title) > 1 and not has_digit(label.title):
                self._by_name[name_key(label.title)].append(each)
            if each.is_likely and isinstance(each.board, DiagramBlock) and _may_be_layout(each):
                self._by_shape[_shape(each.board.diagram)].append(each)

    def candidates(
        self, printed: Printed, in_own_file: bool, fits: Callable[[Posed], object]
    ) -> list[Posed]:
        """The boards that fit best: under the solution's title, then nearest, then unanswered."""
        subjects = [printed.subject]
        if printed.subject.puzzle:
            subjects.append(Subject(printed.subject.puzzle))
        scopes: list[Section | None] = [*printed.section.outwards()] if in_own_file else [None]
        for subject, scope in product(subjects, scopes):
            found = self._scopes(name_key(printed.name), subject).get(scope, [])
            if len(found) > _MOST_RIVALS:
                return found
            if found := list(filter(fits, found)):
                best = min(map(_rank, found))
                return [each for each in found if _rank(each) == best]
        return []

    def _scopes(self, key: str, subject: Subject) -> dict[Section | None, list[Posed]]:
        if (key, subject) not in self._scoped:
            scopes = self._scoped[key, subject] = defaultdict(list)
            for each in self._by_name.get(key, ()):
                above = list(each.section.outwards())
                is_titled = not subject.title or any(
                    title_key(s.text) == subject.title for s in above
                )
                if is_titled and subject.puzzle in (None, each.section.puzzle):
                    for scope in *above, None:
                        scopes[scope].append(each)
        return self._scoped[key, subject]

    def answered_by(self, seen: Seen) -> Posed | None:
        """The one board that a sighting would answer: by its place, its name or its numbers."""
        answer, span = seen.solution.answer, seen.solution.span

        def fits(each: Posed) -> bool:
            start = (each.heading or each.section).span
            is_later = start.file == span.file and (start.line or 0) > (span.line or 0)
            is_kind = _could_answer(seen, each)
            return is_kind and (seen.stance == "solution" or not is_later)

        if seen.owner:
            return seen.owner if fits(seen.owner) else None
        printed = Printed(seen.solution, seen.section, seen.name, subject_of(seen.section, ""))
        found = []
        if seen.name:
            found = self.candidates(printed, True, fits) or self.candidates(printed, False, fits)
        if found or has_digit(seen.name):
            return found[0] if len(found) == 1 else None
        if isinstance(answer, DiagramBlock):
            alike = self._by_shape.get(_shape(answer.diagram), [])[:_MOST_RIVALS]
            is_said = seen.stance == "solution"
            shares = {e: _agreement(e, answer.diagram, is_said) for e in alike if fits(e)}
            best = max([_LEAST_AGREEMENT, *shares.values()])
            found = [each for each, share in shares.items() if share == best]
        elif not seen.is_described:
            puzzle = printed.subject.puzzle
            found = [
                e
                for e in self._likely[:_MOST_RIVALS]
                if puzzle in (None, e.section.puzzle) and fits(e)
            ]
        return found[0] if len(found) == 1 else None


def _could_answer(seen: Seen, posed: Posed) -> bool:
    """A diagram that is not called an answer must at least be as large as the board."""
    answer, board = seen.solution.answer, posed.board
    if not isinstance(answer, DiagramBlock):
        return board not in seen.solution.pictures
    is_alike = isinstance(board, DiagramBlock) and len(board.diagram.cells) == len(
        answer.diagram.cells
    )
    return _may_be_layout(posed) and board is not answer and bool(is_alike or seen.stance)


def _shape(diagram: Diagram) -> tuple[Place, ...]:
    return tuple(cell.at for cell in diagram.cells)


def _agreement(posed: Posed, answer: Diagram, is_said: bool) -> float:
    """The share of an answer's numbers that the board has: in their places, or in its queue.

    A board with no numbers at all fits whatever of its shape `is_said` to be an answer.
    """
    assert isinstance(posed.board, DiagramBlock)
    board = posed.board.diagram
    queued = Counter(face for tile in board.queue for face in tile)
    if is_said and not queued and all(cell.face == UNKNOWN for cell in board.cells):
        return _LEAST_AGREEMENT
    others = Counter(cell.face for cell in set(answer.cells).difference(board.cells))
    return 1 - (others - queued).total() / len(answer.cells)


def _rank(board: Posed) -> tuple[bool, ...]:
    return bool(board.stance), not board.is_likely, bool(board.solutions), not board.is_declared


def _may_be_layout(board: Posed) -> bool:
    puzzle, catalogue = board.section.puzzle, board.section.catalogue
    is_ours = puzzle and catalogue.puzzles.is_ours(puzzle)
    return catalogue.entry(puzzle).layout if is_ours else bool(puzzle)


def _pair(
    waiting: list[Printed], index: _Index, titles: dict[str, str], diagnostics: list[Diagnostic]
) -> list[Printed]:
    """Give each solution to its problem. Returns those that have none."""
    orphans, guesses = [], Guesses()
    for in_own_file in True, False:
        unpaired = []
        for printed in waiting:
            found = index.candidates(printed, in_own_file, lambda board: not board.stance)
            if len(found) == 1:
                found[0].solutions.append(printed.solution)
            elif in_own_file and not found:
                unpaired.append(printed)
            else:
                orphans.append(printed)
                diagnostics.append(_orphan(printed, found, titles, guesses))
        waiting = unpaired
    return orphans


def _sighting(seen: Seen, board: Posed | None) -> Sighting | None:
    """How much it claims: the surer its label and its pairing, the more it is held to."""
    answer, section = seen.solution.answer, seen.section
    number = name_key(seen.name) if has_digit(seen.name) or len(seen.name) == 1 else None
    is_said = seen.stance == "solution"
    is_key = bool(number and board and board.is_likely and not board.solutions)
    if isinstance(answer, Excerpt):
        is_placed = number or section.is_in_solutions or (board and has_digit(answer.text))
        is_evident = bool((is_said and is_placed) or is_key) and looks_like_moves(answer.text)
        is_evident &= not seen.is_described
        if board and board.is_likely and not seen.is_described and has_digit(answer.text):
            is_evident |= looks_like_moves(answer.text) and bool(re.search(r"\w{3}", answer.text))
        is_evident &= not seen.is_offered
        is_whole = not (seen.is_joined or seen.is_described or seen.is_offered)
        if seen.is_described and not (board or is_said or seen.is_in_key):
            return None
    else:
        is_evident = is_said and (bool(number) or section.is_in_solutions)
        is_whole = isinstance(answer, DiagramBlock) and is_tiled(answer.diagram)
        is_headed = bool(number and numbered_label(section.label))
        is_evident |= is_headed and is_whole and section.catalogue.entry(section.puzzle).layout
        if not (board or (is_evident and not seen.owner)):
            return None
    claim: Claim = "maybe"
    if seen.stance == "aside" or (board and not board.is_likely and not is_said and not number):
        claim = "aside"
    elif (
        (is_said or is_key) and is_whole and (board is None or (board.heading and not board.stance))
    ):
        claim = "solution"
    puzzle = subject_of(section, "").puzzle
    problem = board.problem if board else None
    return Sighting(seen.solution, problem, puzzle, number, claim, is_evident, seen.with_label)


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
        place = section.parent or section, section.puzzle, problem.key
        is_named = problem.is_declared and section.problem_name
        if is_named and (first := seen.setdefault(place, problem)) is not problem:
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
