"""Settle whether a plug-in's `solution` blocks hold moves or diagrams: only its code knows."""

from contextlib import suppress
from dataclasses import replace

from donimoes_docs.book.model import Book, Problem, Solution
from donimoes_docs.book.nodes import BrokenDiagram, DiagramBlock
from donimoes_docs.book.source import Excerpt
from donimoes_docs.catalogue import PluginError
from donimoes_docs.diagnostics import Diagnostic, TextError
from donimoes_docs.diagram.parsing import parse_diagram
from donimoes_docs.engine.puzzle import is_layout


def with_answers_settled(book: Book, diagnostics: list[Diagnostic]) -> Book:
    """The reader took each block for a diagram if it parses as one."""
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
        name = problem.puzzle
        if name and not puzzles.is_ours(name) and name in puzzles and problem.solutions:
            with suppress(PluginError):  # reported when the problem is judged
                wants_diagram = is_layout(puzzles.load(name))
                solutions = tuple(settled(each, wants_diagram) for each in problem.solutions)
                return replace(problem, solutions=solutions)
        return problem

    problems = tuple(map(with_solutions, book.problems))
    diagrams = tuple(each for each in book.diagrams if each not in not_diagrams)
    return replace(book, problems=problems, diagrams=diagrams)
