"""Give each answer to its board. Whatever is left over is an error."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from donimoes_docs.book.model import Attempt, Problem, Solution, Unanswered, Unread, name_key
from donimoes_docs.book.nodes import DiagramBlock
from donimoes_docs.book.problems.found import FoundAnswer, FoundBoard, is_tiled
from donimoes_docs.book.problems.moves import is_answered_by_diagram
from donimoes_docs.book.problems.solution_headings import Subject
from donimoes_docs.book.structure.headings import has_digit, title_key
from donimoes_docs.book.structure.section import Section
from donimoes_docs.book.text.spelling import Guesses
from donimoes_docs.diagnostics import Diagnostic, quoted
from donimoes_docs.diagram.model import UNKNOWN, Diagram
from donimoes_docs.messages import listing

# An answer that fits more boards than this is ambiguous, even if all but one are answered.
_MOST_RIVALS = 200
_WHERE = "a solution goes in a `solution` block under its problem, or in a numbered list of them"


class Pairing(NamedTuple):
    """Each is the field of a Book with that name."""

    problems: tuple[Problem, ...]
    orphans: tuple[Solution, ...]
    attempts: tuple[Attempt, ...]
    unanswered: tuple[Unanswered, ...]
    unread: tuple[Unread, ...]


def pair(
    boards: list[FoundBoard], answers: list[FoundAnswer], diagnostics: list[Diagnostic]
) -> Pairing:
    index = _Index(boards)
    attempts: list[tuple[FoundAnswer, FoundBoard]] = []
    left_over: list[tuple[FoundAnswer, list[FoundBoard]]] = []
    first: dict[FoundBoard, Solution] = {}
    for answer, found in index.matches(answers):
        if len(found) != 1:
            if _must_answer(answer, found):
                left_over.append((answer, found))
        elif not _give(answer, found[0], diagnostics):
            attempts.append((answer, found[0]))
        # One in the text may well be an alternative, but two in blocks or keys are a slip.
        elif answer.kind == "solution" and not answer.is_in_text:
            before = first.setdefault(found[0], answer.solution)
            if before is not answer.solution:
                diagnostics.append(_second_solution(found[0], before, answer.solution))

    posed = [each for each in boards if each.is_declared or each.solutions]
    diagnostics += _duplicate_problems(posed)
    titles = {title_key(s.text): s.text for each in posed for s in each.section.outwards()}
    guesses = Guesses()
    diagnostics += (_orphan(answer, found, titles, guesses) for answer, found in left_over)
    pictured = {e.solution.answer for e, _ in [*attempts, *left_over]}
    pictured |= {solution.answer for each in posed for solution in each.solutions}
    return Pairing(
        tuple(each.problem for each in posed),
        tuple(each.solution for each, _ in left_over if each.kind == "solution"),
        tuple(_attempt(*each) for each in attempts),
        tuple(
            Unanswered(each.problem, each.label.says_problem)
            for each in boards
            if each.label and each.is_problem and not (each.is_declared or each.solutions)
            if each.diagram not in pictured
        ),
        tuple(Unread(e.solution.span, _number(e), e.subject.puzzle) for e, _ in left_over),
    )


class _Index:
    """The boards by name, subject and enclosing section. The section None is the whole book."""

    def __init__(self, boards: list[FoundBoard]) -> None:
        self._by_name: dict[str, list[FoundBoard]] = defaultdict(list)
        self._scoped: dict[tuple[str, Subject], dict[Section | None, list[FoundBoard]]] = {}
        self._by_puzzle: dict[str | None, list[FoundBoard]] = defaultdict(list)
        for each in boards:
            if each.title and not each.is_example:
                self._by_name[each.key].append(each)
            if each.is_problem:
                for puzzle in {None, each.section.puzzle}:
                    self._by_puzzle[puzzle].append(each)
                if each.label and len(each.label.title) > 1 and not has_digit(each.label.title):
                    self._by_name[name_key(each.label.title)].append(each)

    def matches(self, answers: list[FoundAnswer]) -> Iterator[tuple[FoundAnswer, list[FoundBoard]]]:
        """Each answer, with the boards that it fits best.

        A board that has no solution yet fits better, so the surest answers come first, and each
        is given to its board before the next is asked for.
        """
        for kinds in ["solution"], ["unlabelled", "example"], ["picture", "words"]:
            waiting = [each for each in answers if each.kind in kinds]
            for each in waiting:
                if each.board:
                    yield each, [each.board] if _fits(each, each.board) else []
            elsewhere = []
            for each in (each for each in waiting if not each.board):
                if found := self._named(each, [*each.section.outwards()]):
                    yield each, found
                else:
                    elsewhere.append(each)
            yield from ((e, self._named(e, [None]) or self._unnamed(e)) for e in elsewhere)

    def _named(self, answer: FoundAnswer, scopes: list[Section | None]) -> list[FoundBoard]:
        """Those with its name: under its heading's title, then nearest, then unanswered."""
        if answer.name is None:
            return []
        subjects = [answer.subject]
        if answer.subject.puzzle:
            subjects.append(Subject(answer.subject.puzzle))
        for subject, scope in product(subjects, scopes):
            found = self._scopes(name_key(answer.name), subject).get(scope, [])
            if len(found) > _MOST_RIVALS:
                return found
            if found := [each for each in found if _fits(answer, each)]:
                best = min(map(_rank, found))
                return [each for each in found if _rank(each) == best]
        return []

    def _scopes(self, key: str, subject: Subject) -> dict[Section | None, list[FoundBoard]]:
        if (key, subject) not in self._scoped:
            scopes = self._scoped[key, subject] = defaultdict(list)
            for each in self._by_name.get(key, ()):
                if subject.puzzle not in (None, each.section.puzzle):
                    continue
                above = list(each.section.outwards())
                if not subject.title or subject.title in (title_key(s.text) for s in above):
                    for scope in *above, None:
                        scopes[scope].append(each)
        return self._scoped[key, subject]

    def _unnamed(self, answer: FoundAnswer) -> list[FoundBoard]:
        """With no number, moves may be for any problem, and a diagram for one that it resembles."""
        if _number(answer) or answer.kind == "example":
            return []
        boards = self._by_puzzle[answer.subject.puzzle][:_MOST_RIVALS]
        drawn = answer.solution.answer
        if isinstance(drawn, DiagramBlock):
            boards = [each for each in boards if _resembles(each, drawn.diagram, answer)]
        return [each for each in boards if _fits(answer, each)]


def _number(answer: FoundAnswer) -> str | None:
    name = answer.name or ""
    return name_key(name) if has_digit(name) or len(name) == 1 else None


def _rank(board: FoundBoard) -> tuple[bool, ...]:
    """The lowest fits best: a problem, then one with no solution yet, then a declared one."""
    return not board.is_problem, bool(board.solutions), not board.is_declared


def _fits(answer: FoundAnswer, board: FoundBoard) -> bool:
    """What is not called a solution must follow its board, and a diagram be as large as that."""
    drawn, span = answer.solution.answer, answer.solution.span
    if board.diagram is drawn:
        return False
    if answer.kind not in ("unlabelled", "example"):
        return True
    start = (board.title or board.section).span
    if start.file == span.file and (start.line or 0) > (span.line or 0):
        return False
    if not isinstance(drawn, DiagramBlock):
        return True
    is_as_large = isinstance(board.diagram, DiagramBlock) and (
        len(board.diagram.diagram.cells) == len(drawn.diagram.cells)
    )
    return is_as_large and board.may_be_layout


def _resembles(board: FoundBoard, diagram: Diagram, answer: FoundAnswer) -> bool:
    """Whether it has the board's shape, and at least four in five of its numbers."""
    cells = board.diagram.diagram.cells if isinstance(board.diagram, DiagramBlock) else ()
    if len(cells) != len(diagram.cells) or not board.may_be_layout:
        return False
    if [cell.at for cell in cells] != [cell.at for cell in diagram.cells]:
        return False
    given = {cell for cell in cells if cell.face != UNKNOWN}
    if not given:
        return answer.kind == "solution"
    return 5 * len(given.difference(diagram.cells)) <= len(given)


def _give(answer: FoundAnswer, board: FoundBoard, diagnostics: list[Diagnostic]) -> bool:
    """Whether the answer is settled. If not, it is an attempt, which only a replay can settle."""
    solution, drawn = answer.solution, answer.solution.answer
    if answer.kind == "words" and (board.solutions or not board.is_problem):
        return True
    if answer.kind == "picture" and board.solutions:
        if isinstance(drawn, DiagramBlock):
            last = board.solutions.pop()
            board.solutions += _with_pictures(last, (drawn,), board, diagnostics)
        return True
    if not _is_solution_of(board, answer):
        return False
    bare = replace(solution, pictures=()) if solution.pictures else solution
    board.solutions += _with_pictures(bare, solution.pictures, board, diagnostics)
    return True


def _is_solution_of(board: FoundBoard, answer: FoundAnswer) -> bool:
    # What is called a solution is one, if its board has a title and is no example.
    if answer.kind in ("solution", "picture"):
        return board.title is not None and not board.is_example
    if answer.kind == "example" or not board.is_problem:
        return False
    # Without its puzzle's rules no replay can settle it, so it is reported as unchecked.
    if board.is_layout is None:
        return True
    # A whole answer with a number is the solution of a problem that has no other.
    drawn = answer.solution.answer
    is_whole = not isinstance(drawn, DiagramBlock) or is_tiled(drawn.diagram)
    is_numbered = answer.kind == "unlabelled" and bool(_number(answer))
    return is_numbered and is_whole and not board.solutions


def _with_pictures(
    solution: Solution,
    pictures: tuple[DiagramBlock, ...],
    board: FoundBoard,
    diagnostics: list[Diagnostic],
) -> Iterator[Solution]:
    """Pictures stay with moves. Each diagram that is printed with a layout's answer is one too."""
    if not (pictures and board.is_layout):
        yield replace(solution, pictures=(*solution.pictures, *pictures)) if pictures else solution
        return
    if not isinstance(solution.answer, DiagramBlock):
        solution, pictures = replace(solution, answer=pictures[0]), pictures[1:]
    yield solution
    for picture in pictures:
        if is_tiled(picture.diagram):
            yield Solution(picture.span, picture, picture)
        elif is_tiled(picture.diagram, 0.5):
            message = "this diagram is not a whole answer, so it is not checked"
            hint = "join each number to another, or label the diagram `Example`"
            diagnostics.append(Diagnostic("orphan-solution", message, picture.span, (hint,)))


def _attempt(answer: FoundAnswer, board: FoundBoard) -> Attempt:
    is_problem = board.is_problem or bool(board.solutions or _number(answer))
    return Attempt(answer.solution, board.problem, answer.kind == "example", is_problem)


def _must_answer(answer: FoundAnswer, found: list[FoundBoard]) -> bool:
    """An example may have no board, and a diagram that is not called an answer may be a board."""
    section, drawn = answer.section, answer.solution.answer
    if answer.kind in ("example", "words"):
        return False
    if not isinstance(drawn, DiagramBlock) or found:
        return True
    if answer.kind == "unlabelled":
        is_layout = is_answered_by_diagram(section.catalogue, section.puzzle)
        return bool(is_layout and _number(answer) and is_tiled(drawn.diagram))
    return bool(_number(answer) or section.is_in_solutions or answer.solution.is_block)


def _orphan(
    answer: FoundAnswer, found: list[FoundBoard], titles: dict[str, str], guesses: Guesses
) -> Diagnostic:
    puzzle, title = answer.subject
    hint = _WHERE
    if found:
        message = f"this solution fits {listing(each.problem.heading.span for each in found[:3])}"
    else:
        name = f" {answer.name}" if _number(answer) else ""
        message = f"there is no problem{name} for this solution"
        if title and not puzzle and title not in titles:
            meant = guesses.nearest(title, titles)
            such_as = f": did you mean {quoted(titles[meant] + ' Solutions')}?" if meant else ""
            hint = f"its heading must be the problems' title and `Solutions`{such_as}"
    span = answer.solution.span
    return Diagnostic("orphan-solution", message + ", so it is not checked", span, (hint,))


def _duplicate_problems(posed: list[FoundBoard]) -> Iterator[Diagnostic]:
    seen: dict[object, FoundBoard] = {}
    for board in posed:
        section = board.section
        place = section.parent or section, section.puzzle, board.key
        is_named = section.problem_name and board.is_own_section
        if is_named and (first := seen.setdefault(place, board)) is not board:
            message = f"there is already a problem {board.name}, on line {first.section.span.line}"
            yield Diagnostic("duplicate-problem", message, section.span)


def _second_solution(board: FoundBoard, first: Solution, second: Solution) -> Diagnostic:
    message = f"problem {board.name} already has a solution, at {first.span}"
    hint = "a numbered solution answers the problem with the number that is typed on it"
    return Diagnostic("duplicate-solution", message, second.span, (hint,) if second.printed else ())
