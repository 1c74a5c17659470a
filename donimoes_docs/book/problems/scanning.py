"""One pass through a book, in reading order, which finds every board and every answer.

This keeps track of what each thing stands under. `boards`, `answers` and `runs` say what it is.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from heapq import merge
from itertools import chain, groupby

from donimoes_docs.book.model import Doubtful, Solution
from donimoes_docs.book.nodes import (
    Block,
    BrokenDiagram,
    DiagramBlock,
    Heading,
    Paragraph,
    Rule,
    Text,
)
from donimoes_docs.book.problems.answers import addressed, diagram_as_answer, listed_answers
from donimoes_docs.book.problems.boards import (
    board_of_heading,
    is_step_of_rules,
    may_title_a_board,
    outranks,
    takes_over,
    title_in,
)
from donimoes_docs.book.problems.found import FoundAnswer, FoundBoard, Kind
from donimoes_docs.book.problems.labels import (
    Role,
    counts_a_problem,
    first_number,
    first_role,
    is_solution_word,
    role_of,
    split_label,
)
from donimoes_docs.book.problems.line_kinds import Surroundings
from donimoes_docs.book.problems.moves import is_meant_as_moves
from donimoes_docs.book.problems.passages import Passage
from donimoes_docs.book.problems.runs import RunFinder
from donimoes_docs.book.problems.solution_headings import named_solution, role_under
from donimoes_docs.book.structure.headings import has_digit, is_titled, says, title_key
from donimoes_docs.book.structure.section import Section
from donimoes_docs.book.text.source import Excerpt

# A diagram or the text of one outermost block, a `solution` block, or an item of a key.
_Part = list[Passage] | Solution | FoundAnswer


def scan(
    passages: Mapping[Section, list[Passage]],
) -> tuple[list[FoundBoard], list[FoundAnswer], list[Doubtful]]:
    scanner = _Scanner(list(passages))
    for section, found in passages.items():
        scanner.read(section, found)
    return scanner.boards, scanner.answers, scanner.doubtful


class _Scanner:
    def __init__(self, sections: list[Section]) -> None:
        self.boards: list[FoundBoard] = []
        self.answers: list[FoundAnswer] = []
        self._runs = RunFinder(sections)
        self.doubtful = self._runs.doubtful
        self._titles = {
            title_key(above.text)
            for each in sections
            if (each.puzzle or each.problem_name) and each.first_diagram
            for above in each.outwards()
        }
        self._headed = {each: board for each in sections if (board := board_of_heading(each))}
        self._claimed: dict[object, FoundBoard] = {e.diagram: e for e in self._headed.values()}
        self._left_with: dict[Section | None, FoundBoard | None] = {}
        self._posed: set[str | None] = set()  # the puzzles that have had a problem
        self._problem: FoundBoard | None = None  # what a `solution` block here would answer
        self._shown: FoundBoard | None = None  # the last diagram
        self._title: Heading | None = None  # the label that waits for a diagram
        self._solved: FoundAnswer | None = None  # the solution that a diagram here would follow
        self._is_beside_moves = False  # under a solution's own heading, which has moves too
        self._last_solution = 0  # the line of the section's last one

    def read(self, section: Section, passages: list[Passage]) -> None:
        self._enter(section)
        self._is_beside_moves = bool(named_solution(section)) and _has_moves(section, passages)
        self._last_solution = max(_solution_lines(section, passages), default=0)
        for part in _parts(section, passages, listed_answers(section, self._titles)):
            if isinstance(part, FoundAnswer):
                self._add(part)
            elif isinstance(part, Solution):
                self._read_solution_block(section, part)
            elif isinstance(part[0].block, DiagramBlock | BrokenDiagram):
                self._read_diagram(section, part[0], part[0].block)
            else:
                self._read_text(section, part)
        self._left_with[section] = self._problem

    def _enter(self, section: Section) -> None:
        """Settle which problem the section poses, or goes on with."""
        self._runs.lead = ""
        self._problem = _continued(section, self._left_with.get(section.parent), self._problem)
        self._shown = self._solved = self._title = None
        if section in self._headed:
            self._pose(self._headed[section])
        elif may_title_a_board(section):
            self._title = section.titled()

    def _pose(self, board: FoundBoard) -> None:
        self.boards.append(board)
        self._claimed[board.diagram] = board
        self._problem, self._solved = board, None
        if board.is_problem:
            self._posed.add(board.section.puzzle)

    def _add(self, answer: FoundAnswer) -> None:
        self.answers.append(answer)
        is_moves = isinstance(answer.solution.answer, Excerpt)
        is_key = is_moves and answer.kind == "unlabelled" and has_digit(answer.name or "")
        if answer.kind == "solution" or is_key:
            self._solved = answer

    def _read_solution_block(self, section: Section, solution: Solution) -> None:
        """With no problem above, it makes one of its own section."""
        if named_solution(section):
            solution = replace(solution, span=section.titled().span)
        elif self._problem is None and section.first_diagram:
            self._pose(FoundBoard(section, section.titled(), section.first_diagram))
        if board := self._problem:
            board.is_declared = board.has_block = True
            self._posed.add(board.section.puzzle)
        self._add(addressed(solution, "solution", section, self._problem))

    def _read_text(self, section: Section, passages: list[Passage]) -> None:
        for passage in passages:
            self._read_title(section, passage, title_in(passage))
        board = self._problem if self._problem and self._problem.is_problem else None
        is_after = section.puzzle in self._posed if section.puzzle else bool(self._posed)
        place = Surroundings(section, board or self._shown or self._problem, is_after)
        for answer in self._runs.find(passages, place):
            self._add(answer)
        # Readers see no bare block here, so a hint after it is about the problem again.
        if self._solved and _is_bare_block(self._solved):
            label, _ = split_label(passages[0].excerpt.text)
            if role_of(self._runs.lead) == "example" or says(label, "aside"):
                self._solved = None

    def _read_title(self, section: Section, passage: Passage, text: str) -> None:
        """A numbered label lasts through the words and lesser labels that follow it."""
        if text and not (self._title and outranks(self._title.text, text)):
            is_item = passage.item and isinstance(passage.block, DiagramBlock)
            span = passage.item.span if passage.item and is_item else passage.block.span
            self._title = replace(section.titled(), span=span, children=(Text(text),), text=text)

    def _read_diagram(
        self, section: Section, passage: Passage, block: DiagramBlock | BrokenDiagram
    ) -> None:
        """It is a board or an answer. Only pairing can tell which, where no label says."""
        bold = self._title.text if self._title and self._title is not section.heading else ""
        self._read_title(section, passage, passage.label)
        title, labels = self._title, (passage.label, bold, self._runs.lead)
        self._title, self._runs.lead = None, ""
        role, number = first_role(*labels) or role_under(section), first_number(*labels)

        if board := self._claimed.get(block):
            # A heading inside a quote or a list has its text among that of the section outside.
            self._problem = board
            if board.section.puzzle is None:
                self._try_as_answer(section, block, "unlabelled", board.name)
            return
        is_last = _line([passage]) > self._last_solution
        if self._solved and _is_picture_of(self._solved, passage, labels, role, is_last):
            _add_picture(self._solved, block)
            return
        if role == "solution" and self._try_as_answer(section, block, role, number):
            return
        words = title.text if title else ""
        if role is None:
            self._try_as_answer(section, block, "unlabelled", number or first_number(words))
        self._show(FoundBoard(section, title, block, is_step=is_step_of_rules(words, passage)))

    def _show(self, board: FoundBoard) -> None:
        """Among solutions, a diagram is a board only if it has a `solution` block of its own."""
        if board.section.is_in_solutions and not board.section.solutions:
            return
        self._shown = board
        if takes_over(board, self._problem):
            self._pose(board)
        else:
            self.boards.append(board)

    def _try_as_answer(
        self, section: Section, block: DiagramBlock | BrokenDiagram, kind: Kind, name: str
    ) -> bool:
        """Whether it could be an answer, as which it is then kept."""
        labelled = addressed(Solution(block.span, block, block), kind, section, self._problem, name)
        if answer := diagram_as_answer(block, labelled, self._is_beside_moves):
            self._add(answer)
        return answer is not None


def _continued(
    section: Section, above: FoundBoard | None, before: FoundBoard | None
) -> FoundBoard | None:
    """The problem of the heading above, or under "Answer" or "Hint" the one just before."""
    starts_afresh = section.is_in_solutions or section.own_puzzle or section.holds_problems
    if starts_afresh or named_solution(section):
        return None
    is_inside = above and above.is_problem and above.is_own_section
    if is_inside or (above and role_of(section.label) and not section.diagrams):
        return above
    is_sequel = is_solution_word(section.label) or is_titled(section.label, "hint")
    is_same_file = before and before.section.source is section.source
    return before if is_same_file and (is_sequel or section.is_nested) else None


def _has_moves(section: Section, passages: list[Passage]) -> bool:
    texts = (each.excerpt.text for each in passages if isinstance(each.block, Paragraph))
    return bool(section.solutions) or any(map(is_meant_as_moves, texts))


def _solution_lines(section: Section, passages: list[Passage]) -> Iterator[int]:
    """Those of its `solution` blocks, and of the text that is labelled as one."""
    yield from map(_line, section.solutions)
    for each in passages if section.solutions else ():
        if is_solution_word(split_label(each.excerpt.text)[0]):
            yield _line([each])


def _parts(
    section: Section, passages: list[Passage], listed: Mapping[object, FoundAnswer]
) -> Iterable[_Part]:
    """In reading order. What a key has listed is not read again."""
    unread = (e for e in passages if e.item not in listed and e.block.span not in listed)
    groups: Iterator[_Part] = (list(group) for _, group in groupby(unread, _read_together))
    return merge(groups, sorted(section.solutions, key=_line), listed.values(), key=_line)


def _read_together(passage: Passage) -> object:
    """The text of one list or table is read together, and each diagram by itself."""
    return passage.block if isinstance(passage.block, DiagramBlock | BrokenDiagram) else passage.top


def _line(part: _Part) -> int:
    if isinstance(part, FoundAnswer):
        return part.solution.span.line or 0
    if isinstance(part, Solution):
        return part.span.line or 0
    return 0 if part[0].is_in_note else part[0].block.span.line or 0


def _is_picture_of(
    solved: FoundAnswer,
    diagram: Passage,
    labels: tuple[str, str, str],
    role: Role | None,
    is_last: bool,
) -> bool:
    """Whether a diagram that follows a solution must show where it leads.

    It `is_last` if no other solution follows it in its section.
    """
    if role not in ("solution", None):
        return False
    if diagram.item and solved.solution.printed in (diagram.item, *diagram.item.blocks):
        return True
    if any(map(counts_a_problem, labels)):
        return False
    caption, bold, lead = labels
    has_title = bool(bold) and not role_of(bold)
    if not _is_bare_block(solved):
        return not has_title
    # "**Result:**" is no title. But after it, or under a caption, may be the next one's board.
    if (has_title and not lead.endswith(":")) or ((has_title or caption) and not is_last):
        return False
    board, is_moves = solved.board, isinstance(solved.solution.answer, Excerpt)
    if not (board and is_moves) or _is_ruled_off(solved, diagram):
        return False
    posed, shown = _halves(board.diagram), _halves(diagram.block)
    return posed == shown if _stands_among_rules(board) else len(posed) == len(shown)


def _stands_among_rules(board: FoundBoard) -> bool:
    """Whether it has no heading or number of its own, so that any diagram may follow it."""
    section = board.section
    if section.problem_name or (board.title and counts_a_problem(board.title.text)):
        return False
    return bool(section.own_puzzle) or not board.is_own_section


def _is_ruled_off(solved: FoundAnswer, diagram: Passage) -> bool:
    """Whether a line of `---` stands between them."""
    lines = range(_line(solved), _line([diagram]))
    return any(isinstance(e, Rule) and e.span.line in lines for e in solved.section.blocks)


def _is_bare_block(answer: FoundAnswer) -> bool:
    """Whether it is a `solution` block that is in no key, and under no heading like "Answer"."""
    is_at_back = answer.solution.is_block and not answer.solution.printed
    return is_at_back and role_under(answer.section) != "solution"


def _halves(block: Block | None) -> list[str]:
    """What each half of a tile shows, on the table or waiting in the queue, in order."""
    if not isinstance(block, DiagramBlock):
        return []
    on_table = (cell.face for cell in block.diagram.cells)
    return sorted(map(str, chain(on_table, *block.diagram.queue)))


def _add_picture(solved: FoundAnswer, block: DiagramBlock | BrokenDiagram) -> None:
    if isinstance(block, DiagramBlock):
        solved.solution = replace(solved.solution, pictures=(*solved.solution.pictures, block))
