"""The answers that are not moves in the text: blocks, the items of a key, and diagrams."""

from collections.abc import Container, Iterator
from dataclasses import replace

from donimoes_docs.book.model import Solution
from donimoes_docs.book.nodes import BrokenDiagram, DiagramBlock, Item, walk
from donimoes_docs.book.problems.found import FoundAnswer, FoundBoard, Kind, is_tiled
from donimoes_docs.book.problems.labels import first_number
from donimoes_docs.book.problems.moves import is_answered_by_diagram, is_move, words_of
from donimoes_docs.book.problems.solution_headings import list_subject, named_solution, subject_of
from donimoes_docs.book.structure.section import Section
from donimoes_docs.book.text.source import Excerpt


def addressed(
    solution: Solution, kind: Kind, section: Section, problem: FoundBoard | None, name: str = ""
) -> FoundAnswer:
    """For the problem that its heading or its label names, or else the one that it is under."""
    if named := named_solution(section):
        title, name = named
        return FoundAnswer(solution, kind, section, None, name, subject_of(section, title))
    board = None if name else problem
    if above := next(filter(None, map(named_solution, section.outwards())), None):
        name = name or above[1]
    name = name or ("" if board else first_number(section.label))
    return FoundAnswer(solution, kind, section, board, name or None, subject_of(section, ""))


def listed_answers(section: Section, titles: Container[str]) -> dict[object, FoundAnswer]:
    """Each numbered item of a key, by the item, or by the `solution` block that it holds."""
    is_key = section.numbered and not named_solution(section)
    subject = list_subject(section, titles) if is_key else None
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


def diagram_as_answer(
    block: DiagramBlock | BrokenDiagram, answer: FoundAnswer, is_beside_moves: bool
) -> FoundAnswer | None:
    """What a diagram is held to, given what its label calls it, or None if it answers nothing."""
    section, board, is_called = answer.section, answer.board, answer.kind == "solution"
    puzzle = board.section.puzzle if board else answer.subject.puzzle
    is_layout = is_answered_by_diagram(section.catalogue, puzzle)
    is_solved_by_moves = is_layout is False

    # Under "Solution 3" it is the answer itself, unless moves are.
    if named_solution(section):
        solution = Solution(section.span, block, section.titled())
        is_picture = is_beside_moves or is_solved_by_moves
        return replace(answer, solution=solution, kind="picture" if is_picture else "solution")
    if board and not (board.is_problem or is_layout):
        return None
    # Where moves are the answer, a diagram can only show where they lead.
    if is_solved_by_moves:
        return replace(answer, kind="picture") if is_called and (board or answer.name) else None
    # One that is half laid may be meant as the answer, and one that is whole is as it is labelled.
    if isinstance(block, DiagramBlock) and is_tiled(block.diagram, 0.5):
        kind = answer.kind if is_tiled(block.diagram) else "unlabelled"
        return replace(answer, kind=kind, is_in_text=True)
    return replace(answer, kind="words") if is_layout and board and is_called else None
