"""Capturing Donimoes, by Don Kirkby: slide equal numbers together until no domino is left."""

from collections.abc import Hashable, Iterable

from donimoes_docs.diagnostics import counted, listing
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine import sliding
from donimoes_docs.engine.puzzle import Refusal, Step
from donimoes_docs.engine.sliding import Slide
from donimoes_docs.engine.table import Domino, Layout


class Capturing:
    def start(self, diagram: Diagram) -> Layout | Refusal:
        return sliding.read_board(diagram)

    def parse(self, text: str) -> list[Step[Slide]]:
        return sliding.read_slides(text)

    def candidates(self, state: Layout) -> Iterable[Slide]:
        return sliding.open_slides(state)

    def play(self, state: Layout, move: Slide) -> Layout | Refusal:
        slid = sliding.slide(state, move)
        if isinstance(slid, Refusal):
            return slid
        after, moved = slid
        if matches := sliding.matches(after, moved):
            matched = [after.owners[other] for _, other in matches]
            return _capture(after, list(dict.fromkeys([moved, *matched])), move)
        if not sliding.makes_six(after, moved):
            reason = f"{move} would neither match a neighbour nor add up to six with one"
            return Refusal(reason, moved.squares)
        return after

    def is_solved(self, state: Layout) -> bool:
        return not state.dominoes

    def lacks(self, state: Layout) -> str:
        return f"the board still holds {counted(len(state.dominoes), 'domino', 'dominoes')}"

    def draw(self, state: Layout) -> Diagram:
        return state.draw()

    def key(self, state: Layout) -> Hashable:
        return sliding.position(state)


def _capture(board: Layout, captured: list[Domino], move: Slide) -> Layout | Refusal:
    rest = Layout(tuple([domino for domino in board.dominoes if domino not in captured]))
    if not rest.is_connected():
        reason = f"{move} would capture the {listing(captured)}, and leave the rest split apart"
        return Refusal(reason, sliding.squares_of(captured))
    return rest
