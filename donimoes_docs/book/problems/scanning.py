"""One pass through a book, in reading order, which finds every board and every answer."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from heapq import merge
from itertools import groupby

from donimoes_docs.book.model import Doubtful, Solution
from donimoes_docs.book.nodes import (
    BrokenDiagram,
    DiagramBlock,
    ExampleBlock,
    Heading,
    Item,
    Paragraph,
    Text,
    every,
    walk,
)
from donimoes_docs.book.problems.found import FoundAnswer, FoundBoard, Kind, is_tiled
from donimoes_docs.book.problems.labels import (
    counts_a_problem,
    first_number,
    first_role,
    is_solution_word,
    numbered_label,
    role_of,
    split_label,
)
from donimoes_docs.book.problems.moves import (
    is_answered_by_diagram,
    is_meant_as_moves,
    is_move,
    words_of,
)
from donimoes_docs.book.problems.passages import Passage
from donimoes_docs.book.problems.runs import RunFinder, Surroundings
from donimoes_docs.book.problems.solution_headings import (
    list_subject,
    named_solution,
    role_under,
    subject_of,
)
from donimoes_docs.book.structure.headings import has_digit, is_titled, title_key
from donimoes_docs.book.structure.outline import Section
from donimoes_docs.book.text.source import Excerpt
from donimoes_docs.engine.records.text import without_answer

_LONGEST_TITLE = 80
_Found = list[Passage] | Solution | FoundAnswer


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
            if each.puzzle or each.problem_name
            if each.first_diagram
            for above in each.outwards()
        }
        self._headed = {each: board for each in sections if (board := _board_of(each))}
        self._claimed: dict[object, FoundBoard] = {e.diagram: e for e in self._headed.values()}
        self._left_with: dict[Section | None, FoundBoard | None] = {}
        self._posed: set[str | None] = set()  # the puzzles that have had a problem
        self._problem: FoundBoard | None = None  # what a `solution` block here would answer
        self._shown: FoundBoard | None = None  # the last diagram
        self._title: Heading | None = None  # the label that waits for a diagram
        self._solved: FoundAnswer | None = None  # the solution that a diagram here would follow
        self._has_moves = False  # whether the section has an answer besides its diagrams

    def read(self, section: Section, passages: list[Passage]) -> None:
        self._enter(section)
        texts = (each.excerpt.text for each in passages if isinstance(each.block, Paragraph))
        self._has_moves = bool(section.solutions) or any(map(is_meant_as_moves, texts))
        listed = self._listed_answers(section)
        unread = (each for each in passages if not _is_in(each, listed))
        tops = (list(group) for _, group in groupby(unread, _run_of_text))
        blocks = sorted(section.solutions, key=_line)
        in_order: Iterable[_Found] = merge(tops, blocks, listed.values(), key=_line)
        for each in in_order:
            if isinstance(each, FoundAnswer):
                self._add(each)
            elif isinstance(each, Solution):
                self._solution_block(section, each)
            elif isinstance(each[0].block, DiagramBlock | BrokenDiagram):
                self._diagram(section, each[0], each[0].block)
            else:
                self._text(section, each)
        self._left_with[section] = self._problem

    def _enter(self, section: Section) -> None:
        """Settle which problem the section poses, or goes on with."""
        self._runs.lead = ""
        self._problem = self._continued(section)
        self._shown = self._solved = self._title = None
        holds_others = section.holds_problems or any(
            counts_a_problem(e.label) for e in section.children
        )
        if section in self._headed:
            self._pose(self._headed[section])
        elif not (holds_others or named_solution(section)):
            self._title = section.titled()

    def _continued(self, section: Section) -> FoundBoard | None:
        """The problem of the heading above, or under "Answer" or "Hint" the one just before."""
        if section.is_in_solutions or section.own_puzzle or section.holds_problems:
            return None
        if named_solution(section):
            return None
        above, before = self._left_with.get(section.parent), self._problem
        is_sequel = is_solution_word(section.label) or is_titled(section.label, "hint")
        is_inside = above and above.is_problem and above.is_own_section
        if is_inside or (above and role_of(section.label) and not section.diagrams):
            return above
        is_next = before and before.section.source is section.source
        return before if is_next and (is_sequel or section.is_nested) else None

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

    def _answer(
        self, section: Section, solution: Solution, kind: Kind, name: str = ""
    ) -> FoundAnswer:
        """For the problem that its heading or its label names, or else the one it is under."""
        if named := named_solution(section):
            return FoundAnswer(
                solution, kind, section, None, named[1], subject_of(section, named[0])
            )
        board = None if name else self._problem
        if above := next(filter(None, map(named_solution, section.outwards())), None):
            name = name or above[1]
        name = name or ("" if board else first_number(section.label))
        return FoundAnswer(solution, kind, section, board, name or None, subject_of(section, ""))

    def _listed_answers(self, section: Section) -> dict[object, FoundAnswer]:
        """Each numbered item of a key, by the item, or by the `solution` block that it holds."""
        is_key = section.numbered and not named_solution(section)
        subject = list_subject(section, self._titles) if is_key else None
        return {
            solution.span if solution.is_block else item: FoundAnswer(
                solution,
                "solution",
                section,
                name=str(item.number),
                subject=subject or subject_of(section, ""),
            )
            for item, text, blocks in section.numbered
            if subject or blocks
            for solution in _item_solutions(item, text, blocks)
        }

    def _solution_block(self, section: Section, solution: Solution) -> None:
        """With no problem above, it makes one of its own section."""
        if named_solution(section):
            solution = replace(solution, span=section.titled().span)
        elif self._problem is None and section.first_diagram:
            self._pose(FoundBoard(section, section.titled(), section.first_diagram))
        if board := self._problem:
            board.is_declared = board.has_block = True
            self._posed.add(board.section.puzzle)
        self._add(self._answer(section, solution, "solution"))
        # It is printed at the back, so only a heading such as "Answer" ties a picture to it.
        if role_under(section) != "solution":
            self._solved = None

    def _text(self, section: Section, passages: list[Passage]) -> None:
        for passage in passages:
            self._read_title(section, passage, _title_of(passage))
        board = self._problem if self._problem and self._problem.is_problem else None
        is_after = section.puzzle in self._posed if section.puzzle else bool(self._posed)
        place = Surroundings(section, board or self._shown or self._problem, is_after)
        for answer in self._runs.find(passages, place):
            self._add(answer)

    def _read_title(self, section: Section, passage: Passage, text: str) -> None:
        """A numbered label lasts through the words and lesser labels that follow it."""
        if text and not (self._title and _rank(self._title.text) > _rank(text)):
            is_item = passage.item and isinstance(passage.block, DiagramBlock)
            span = passage.item.span if passage.item and is_item else passage.block.span
            self._title = replace(section.titled(), span=span, children=(Text(text),), text=text)

    def _diagram(
        self, section: Section, passage: Passage, block: DiagramBlock | BrokenDiagram
    ) -> None:
        """It is a board or an answer. Only pairing can tell which, where no label says."""
        bold = self._title.text if self._title and self._title is not section.heading else ""
        self._read_title(section, passage, passage.label)
        title, lead = self._title, self._runs.lead
        self._title, self._runs.lead = None, ""
        if board := self._claimed.get(block):
            # A heading inside a quote or a list has its text among that of the section outside.
            self._problem = board
            if board.section.puzzle is None:
                self._answer_diagram(section, block, "unlabelled", board.name)
            return
        labels = passage.label, bold, lead
        role = first_role(*labels) or role_under(section)
        is_item_of_solved = self._solved and passage.item and _is_under(self._solved, passage.item)
        is_titled_apart = any(map(counts_a_problem, labels)) or (bold and not role_of(bold))
        if (
            self._solved
            and role in ("solution", None)
            and (is_item_of_solved or not is_titled_apart)
        ):
            self._follow(self._solved, block)
            return
        if role == "solution":
            if self._answer_diagram(section, block, "solution", first_number(*labels)):
                return
        elif role is None:
            self._answer_diagram(section, block, "unlabelled", first_number(*labels, _text(title)))
        if section.is_in_solutions and not section.solutions:
            return
        label = numbered_label(_text(title))
        is_step = label and not label.stem and passage.item and passage.item.blocks[0] is not block
        self._shown = board = FoundBoard(section, title, block, is_step=bool(is_step))
        if self._takes_over(board):
            self._pose(board)
        else:
            self.boards.append(board)

    def _takes_over(self, board: FoundBoard) -> bool:
        """Whether the solutions that follow are this board's, and no longer the problem's above."""
        if board.title is None or self._problem is None:
            return board.title is not None
        if board.is_own_section:
            is_about = role_of(board.title.text) == "solution" or is_titled(
                board.title.text, "hint"
            )
            return not is_about
        return board.is_problem or (self._problem.has_block and not board.is_example)

    def _follow(self, solved: FoundAnswer, block: DiagramBlock | BrokenDiagram) -> None:
        if isinstance(block, DiagramBlock):
            pictures = *solved.solution.pictures, block
            solved.solution = replace(solved.solution, pictures=pictures)

    def _answer_diagram(
        self, section: Section, block: DiagramBlock | BrokenDiagram, kind: Kind, name: str
    ) -> bool:
        """Whether it could be an answer, as which it is then kept."""
        answer = self._answer(section, Solution(block.span, block, block), kind, name)
        board, is_named = answer.board, bool(named_solution(section))
        puzzle = board.section.puzzle if board else answer.subject.puzzle
        is_layout = is_answered_by_diagram(section.catalogue, puzzle)
        if is_named:
            answer.solution = Solution(section.span, block, section.titled())
            answer.kind = "picture" if self._has_moves or is_layout is False else "solution"
        elif board and not (board.is_problem or is_layout):
            return False
        elif is_layout is False and kind == "solution" and (board or answer.name):
            answer.kind = "picture"
        elif (
            is_layout is not False
            and isinstance(block, DiagramBlock)
            and is_tiled(block.diagram, 0.5)
        ):
            answer.kind = kind if is_tiled(block.diagram) else "unlabelled"
            answer.is_in_text = True
        elif is_layout and board and kind == "solution":
            answer.kind = "words"
        else:
            return False
        self._add(answer)
        return True


def _line(found: _Found) -> int:
    if isinstance(found, FoundAnswer):
        return found.solution.span.line or 0
    if isinstance(found, Solution):
        return found.span.line or 0
    return 0 if found[0].is_in_note else found[0].block.span.line or 0


def _run_of_text(passage: Passage) -> object:
    """The text of one list or table is read together, and each diagram by itself."""
    return passage.block if isinstance(passage.block, DiagramBlock | BrokenDiagram) else passage.top


def _is_in(passage: Passage, listed: Mapping[object, FoundAnswer]) -> bool:
    """The words beside an item's `solution` block are not part of it."""
    return passage.item in listed or passage.block.span in listed


def _is_under(answer: FoundAnswer, item: Item) -> bool:
    return answer.solution.printed in (item, *item.blocks)


def _text(title: Heading | None) -> str:
    return title.text if title else ""


def _board_of(section: Section) -> FoundBoard | None:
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
        is_puzzle = is_plain and not any(map(_is_quiz, every(ExampleBlock, section.blocks)))
        return bool(is_puzzle or section.solutions or section.first_diagram)
    return bool(section.is_classic and section.label and section.first_diagram)


def _is_quiz(block: ExampleBlock) -> bool:
    return block.kind == "record" and without_answer(block.excerpt.text) != block.excerpt.text


def _title_of(passage: Passage) -> str:
    """The label that a paragraph is, or starts with."""
    if not isinstance(passage.block, Paragraph) or passage.title:
        return passage.title[:_LONGEST_TITLE]
    line = passage.excerpt.text.strip().partition("\n")[0]
    for text in split_label(line)[0], line[:_LONGEST_TITLE]:
        label = numbered_label(text)
        if label and label.is_plain and (len(text.split()) < 5 or role_of(text)):
            return text
    return ""


def _rank(title: str) -> int:
    """ "Puzzle 2" outranks "2.", which outranks any other."""
    label = numbered_label(title)
    if label is None or role_of(title):
        return 0
    return 1 + (label.is_plain and bool(label.stem))


def _item_solutions(item: Item, text: Excerpt, blocks: list[Solution]) -> Iterator[Solution]:
    """Its `solution` blocks, beside which words are a remark, or else its moves, or its diagram."""
    if blocks:
        yield from (replace(each, printed=item) for each in blocks)
        return
    diagrams = [
        each for each in walk(item.blocks) if isinstance(each, DiagramBlock | BrokenDiagram)
    ]
    answer = diagrams.pop(0) if diagrams and not any(map(is_move, words_of(text.text))) else text
    pictures = tuple(each for each in diagrams if isinstance(each, DiagramBlock))
    yield Solution(item.span, answer, item, pictures=pictures)
