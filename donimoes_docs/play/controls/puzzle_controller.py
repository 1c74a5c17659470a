"""What the controllers of all puzzles share: opening, undo, hints, and handling a tile."""

from collections.abc import Sequence
from math import floor
from typing import Any

from donimoes_docs.diagram.drawing.paths import Point
from donimoes_docs.diagram.drawing.pieces import Piece
from donimoes_docs.diagram.drawing.scene import box_of
from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message
from donimoes_docs.play.controls.controller import (
    Control,
    Controller,
    Feedback,
    Highlight,
    box_over,
    centre,
    do_it,
    left_out,
    marked,
    refused,
)
from donimoes_docs.play.sessions.puzzle_session import Advice, PuzzleSession

TURN = Control("turn", "button", Message("Turn"))
# The id of a button that takes moves back starts with this, and ends with their count.
_BACK = "back "


class PuzzleController(Controller):
    session: PuzzleSession[Any]

    @property
    def history(self) -> Sequence[str]:
        return self.session.history

    @property
    def is_over(self) -> bool:
        return self.session.is_over

    def answer(self, request: dict[str, Any], control: Control | None) -> Feedback | None:
        match request["do"]:
            case "open":
                return self._open(request.get("moves", ()))
            case "undo":
                self.hold(None)
                undone = [self.session.undo() for _ in range(request.get("count", 1))]
                return Feedback([Message("Taken back.")] if any(undone) else [])
            case "press" if control and control.id.startswith(_BACK):
                self.hold(None)
                self.session.take_back(int(control.id.removeprefix(_BACK)))
                return Feedback([Message("Taken back.")])
        return None

    def play(self, text: str) -> Feedback:
        said = self.session.play(text)
        self.hold(None)
        return refused(said) if isinstance(said, Refusal) else Feedback(said)

    def hint(self, budget: Budget) -> Feedback:
        self.hold(None)
        return self.advise(self.session.advise(budget))

    def advise(self, advice: Advice) -> Feedback:
        said = advice.reason or Message("Try {move}.", move=advice.move)
        mistakes = [Highlight("fault", box_over(*pair)) for pair in advice.mistakes]
        feedback = Feedback([said], [*marked("hint", advice.cells), *mistakes])
        if advice.move:
            feedback.buttons.append(do_it(advice.move))
        elif advice.take_back:
            feedback.buttons.append(do_it("")._replace(id=f"{_BACK}{advice.take_back}"))
        return feedback

    def _open(self, moves: Sequence[str]) -> Feedback:
        for move in moves:
            if isinstance(refusal := self.session.play(move), Refusal):
                return left_out(move, refusal)
        return Feedback([Message("Solved!") if self.is_over else self.help])


def square_at(at: Point) -> Square:
    return floor(at[0]), -floor(at[1])


def centred(piece: Piece, on: Point) -> Piece:
    box = box_of(piece)
    return piece._replace(x=on[0] - box.width / 2, y=on[1] - box.height / 2)


def dragged(piece: Piece, start: Point, end: Point) -> Piece:
    return piece._replace(x=piece.x + end[0] - start[0], y=piece.y + end[1] - start[1])


def turned(tile: Piece, turns: int) -> Piece:
    """By quarters, clockwise about its middle."""
    look = tile.look
    for _ in range(turns % 4):
        faces = look.faces[::-1] if look.upright else look.faces
        look = look._replace(faces=faces, upright=not look.upright)
    return centred(tile._replace(look=look), centre(box_of(tile))) if turns % 4 else tile
