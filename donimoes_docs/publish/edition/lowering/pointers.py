"""What is printed with a solution: how it fared, and the ways between it and its problem."""

from dataclasses import dataclass, replace
from functools import partial

from donimoes_docs.book.model import Book, Problem
from donimoes_docs.book.nodes import DiagramBlock
from donimoes_docs.book.text.source import Excerpt
from donimoes_docs.check.report import Judgement, Verdict
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.messages import Message, plural
from donimoes_docs.publish.edition.lowering.answer_keys import PlacedSolution
from donimoes_docs.publish.edition.page_parts import (
    Answer,
    Box,
    Figure,
    PlayableProblem,
    Player,
    Pointer,
    Printed,
    VerdictMark,
    digest,
)
from donimoes_docs.publish.edition.words import Words


@dataclass(frozen=True)
class Pointers:
    book: Book
    words: Words

    def to_solution(self, key: PlacedSolution, problem: Problem) -> Pointer:
        say = self.words.text
        return Pointer(
            key.anchor,
            say(Message("Solution")),
            say(Message("Solution of {problem}", problem=_title(problem))),
            say(Message("Solution, p. {page}", page="{page}")),
            self._mark(key),
            is_back=False,
            player=self._player(key),
        )

    def to_problem(self, key: PlacedSolution, problem: Problem) -> Pointer:
        say = self.words.text
        return Pointer(
            problem.heading.anchor,
            say(Message("Problem")),
            say(Message("Problem: {problem}", problem=_title(problem))),
            say(Message("Problem, p. {page}", page="{page}")),
            self._mark(key),
            is_back=True,
        )

    def answer(
        self,
        key: PlacedSolution,
        label: str,
        blocks: tuple[Printed, ...],
        faults: tuple[Box, ...] = (),
    ) -> Answer:
        """It is hidden as a whole, so a picture inside it is not hidden again."""
        title = Message("Solution {name}", name=label) if label[:1].isdigit() else label
        return Answer(
            key.anchor,
            label,
            self.words.text(title),
            self._mark(key),
            tuple(replace(b, is_answer=False) if isinstance(b, Figure) else b for b in blocks),
            self.to_problem(key, key.problem) if key.problem else None,
            self._player(key),
            faults,
        )

    def posed(self, verdict: Verdict, shown: Diagram) -> PlayableProblem | None:
        """`shown` is its board as the book draws it."""
        problem = verdict.problem
        if (
            not (problem.puzzle and isinstance(problem.board, DiagramBlock))
            or verdict.start is None
        ):
            return None
        solution: str | Diagram | None = None
        for each, judgement in verdict.judgements.items():
            if judgement.status == "verified" and isinstance(each.answer, Excerpt | DiagramBlock):
                answer = each.answer
                solution = answer.text if isinstance(answer, Excerpt) else answer.diagram
        return PlayableProblem(
            self.words.text(_title(problem)),
            problem_key(problem),
            problem.puzzle,
            shown,
            verdict.start,
            solution,
            partial(self.book.catalogue.puzzles.publishing, problem.puzzle, problem.heading.span),
            self.words.text(self.book.catalogue.puzzles.load(problem.puzzle).GOAL_TEXT),
            problem.rules,
        )

    def _mark(self, key: PlacedSolution) -> VerdictMark:
        return VerdictMark(key.judgement.status, self.words.text(_verdict(key.judgement)))

    def _player(self, key: PlacedSolution) -> Player | None:
        problem, replay = key.problem, key.judgement.replay
        if not (replay and problem and problem.puzzle and isinstance(problem.board, DiagramBlock)):
            return None
        title = self.words.text(_title(problem))
        guard = partial(
            self.book.catalogue.puzzles.publishing, problem.puzzle, problem.heading.span
        )
        return Player(key.number, title, problem.board.diagram, replay, guard)


def problem_key(problem: Problem) -> str:
    """It stays the same as long as its puzzle and its board do."""
    assert isinstance(problem.board, DiagramBlock)
    return digest(problem.puzzle, problem.board.diagram)


def _title(problem: Problem) -> str:
    if problem.name == problem.heading.text:
        return problem.name
    if problem.group:
        return Message("{puzzle} problem {name}", puzzle=problem.group, name=problem.name)
    return Message("problem {name}", name=problem.name)


def _verdict(judgement: Judgement) -> Message:
    if judgement.status != "verified":
        return Message("Wrong") if judgement.status == "wrong" else Message("Not checked")
    if judgement.replay:
        return plural("Checked: {count:,} move", "Checked: {count:,} moves", judgement.replay.moves)
    return Message("Checked")
