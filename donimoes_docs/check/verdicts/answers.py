"""Settle what each solution's answers are, where that depends on the kind of its puzzle."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from donimoes_docs.book.files.source import Excerpt
from donimoes_docs.book.model import Book, Problem, Solution
from donimoes_docs.book.nodes import BrokenDiagram, DiagramBlock
from donimoes_docs.book.problems.sightings import is_tiled
from donimoes_docs.diagnostics import Diagnostic, TextError
from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.engine.puzzle.puzzle import is_layout
from donimoes_docs.plugins.crashes import PluginError


def with_answers_settled(book: Book, diagnostics: list[Diagnostic]) -> Book:
    """The reader took a plug-in's `solution` block for a diagram if it parses as one."""
    puzzles, not_diagrams = book.catalogue.puzzles, set()

    def settled(solution: Solution, wants_diagram: bool) -> Solution:
        answer = solution.answer
        if solution.is_block and isinstance(answer, DiagramBlock) and not wants_diagram:
            not_diagrams.add(answer)
            return replace(solution, answer=answer.excerpt)
        if solution.is_block and isinstance(answer, Excerpt) and wants_diagram:
            try:
                parse_diagram(answer.text)
            except TextError as error:
                diagnostics.extend(map(answer.diagnostic, error.faults))
                return replace(solution, answer=BrokenDiagram(solution.span, answer))
        return solution

    def with_solutions(problem: Problem) -> Problem:
        name, solutions = problem.puzzle, problem.solutions
        if name and solutions and name in puzzles:
            with suppress(PluginError):  # reported when the problem is judged
                wants_diagram = is_layout(puzzles.load(name))
                if not puzzles.is_ours(name):
                    solutions = tuple(settled(each, wants_diagram) for each in solutions)
                if wants_diagram:
                    solutions = tuple(a for each in solutions for a in _answers(each, diagnostics))
        return problem if solutions == problem.solutions else replace(problem, solutions=solutions)

    problems = tuple(map(with_solutions, book.problems))
    diagrams = tuple(each for each in book.diagrams if each not in not_diagrams)
    return replace(book, problems=problems, diagrams=diagrams)


def _answers(solution: Solution, diagnostics: list[Diagnostic]) -> Iterator[Solution]:
    """Each diagram that is printed with a layout's answer is an answer too."""
    pictures = list(solution.pictures)
    if pictures and isinstance(solution.answer, Excerpt):
        solution = replace(solution, answer=pictures.pop(0))
    yield solution
    for picture in pictures:
        if is_tiled(picture.diagram):
            yield Solution(picture.span, picture, picture)
        elif is_tiled(picture.diagram, 0.5):
            message = "this diagram is not a whole answer, so it is not checked"
            hint = "join each number to another, or put the diagram under a heading of its own"
            diagnostics.append(Diagnostic("orphan-solution", message, picture.span, (hint,)))
