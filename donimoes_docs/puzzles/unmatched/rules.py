"""Unmatched Donimoes, by Don Kirkby: slide into a rectangle, and never beside an equal number."""

from random import Random
from typing import final

from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle.layout import Layout
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.engine.sliding import slides
from donimoes_docs.engine.sliding.slides import Slide, SlidePuzzle
from donimoes_docs.messages import Message, plural


@final
class Unmatched(SlidePuzzle):
    GOAL_TEXT = Message("Slide the dominoes into one solid rectangle.")
    SETS = range(2, 13)
    GRADE_POINTS = 22, 40, 60
    CANDIDATE_STATES = 5_000
    PATIENCE = 12

    def play(self, state: Layout, move: Slide) -> Layout | Refusal:
        slid = slides.slide(state, move)
        if isinstance(slid, Refusal):
            return slid
        after, moved = slid
        if matches := slides.matches(after, moved):
            number = after.numbers[matches[0][0]]
            if number:
                reason = Message(
                    "{move} would put two {number}s side by side", move=move, number=number
                )
            else:
                reason = Message("{move} would put two blanks side by side", move=move)
            return Refusal(reason, matches[0], after)
        return after

    def is_solved(self, state: Layout) -> bool:
        return state.is_rectangle()

    def lacks(self, state: Layout) -> str:
        width, height = state.bounds.width, state.bounds.height
        return plural(
            "the {width} × {height} rectangle around the dominoes has {count} empty cell",
            "the {width} × {height} rectangle around the dominoes has {count:,} empty cells",
            width * height - len(state.numbers),
            width=width,
            height=height,
        )

    def solve(self, start: Layout, budget: Budget) -> Outcome:
        from donimoes_docs.puzzles.unmatched.solver import PackedUnmatched

        return PackedUnmatched.solve(self, start, budget)

    def scatter(self, highest: int, rng: Random) -> Diagram | None:
        from donimoes_docs.puzzles.unmatched.generation import first_board

        return first_board(highest, rng)

    def scatter_graded(self, highest: int, grade: str, rng: Random) -> Diagram | None:
        from donimoes_docs.puzzles.unmatched.generation import graded_board

        return graded_board(highest, grade, rng)

    def vary(self, diagram: Diagram, highest: int, rng: Random) -> Diagram | None:
        from donimoes_docs.puzzles.unmatched.generation import vary_board

        return vary_board(diagram, highest, rng)
