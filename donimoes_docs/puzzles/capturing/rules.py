"""Capturing Donimoes, by Don Kirkby: slide equal numbers together until no domino is left."""

from random import Random
from typing import final

from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle.layout import Domino, Layout
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.engine.sliding import slides
from donimoes_docs.engine.sliding.slides import Slide, SlidePuzzle
from donimoes_docs.messages import Message, listing, plural


@final
class Capturing(SlidePuzzle):
    GOAL_TEXT = Message("Capture every domino.")
    SETS = range(2, 13)
    GRADE_POINTS = 12, 20, 30
    CANDIDATE_STATES = 3_000
    PATIENCE = 1_000

    def play(self, state: Layout, move: Slide) -> Layout | Refusal:
        slid = slides.slide(state, move)
        if isinstance(slid, Refusal):
            return slid
        after, moved = slid
        if matches := slides.matches(after, moved):
            matched = [after.owners[other] for _, other in matches]
            return _capture(after, list(dict.fromkeys([moved, *matched])), move)
        if not slides.makes_six(after, moved):
            reason = Message(
                "{move} would neither match a neighbour nor add up to six with one", move=move
            )
            return Refusal(reason, moved.squares, after)
        return after

    def is_solved(self, state: Layout) -> bool:
        return not state.dominoes

    def lacks(self, state: Layout) -> str:
        return plural(
            "the board still holds {count} domino",
            "the board still holds {count:,} dominoes",
            len(state.dominoes),
        )

    def solve(self, start: Layout, budget: Budget) -> Outcome:
        from donimoes_docs.puzzles.capturing.solver import PackedCapturing

        return PackedCapturing.solve(self, start, budget)

    def scatter(self, highest: int, rng: Random) -> Diagram | None:
        return self.vary(Layout(()).draw(), highest, rng)

    def vary(self, diagram: Diagram, highest: int, rng: Random) -> Diagram | None:
        from donimoes_docs.puzzles.capturing.generation import vary

        return vary(self, diagram, highest, rng)


def _capture(board: Layout, captured: list[Domino], move: Slide) -> Layout | Refusal:
    rest = Layout(tuple([domino for domino in board.dominoes if domino not in captured]))
    if not rest.is_connected():
        reason = Message(
            "{move} would capture the {tiles}, and leave the rest split apart",
            move=move,
            tiles=listing(domino.name for domino in captured),
        )
        return Refusal(reason, slides.squares_of(captured), board)
    return rest
