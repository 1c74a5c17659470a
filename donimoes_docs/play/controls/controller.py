"""A controller: what can be touched, what is held, and the move that a touch comes to."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from donimoes_docs.diagnostics import quoted
from donimoes_docs.diagram.drawing.paths import Box, Point
from donimoes_docs.diagram.drawing.pieces import Piece
from donimoes_docs.diagram.drawing.scene import AnyPiece, Scene
from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message

# A move to play, why there is none, or nothing yet.
Intent = str | Refusal | None
Role = Literal["piece", "held", "offer", "place", "button", "toggle", "toggled"]


class Control(NamedTuple):
    """Something to press, on the board or, with no `box`, as a button.

    A `piece` can be picked up, and is then `held`. An `offer` is a legal way on, and shows. A
    `place` does not show. `move` is what a press plays, and `drags` is what follows the pointer.
    """

    id: str
    role: Role
    label: str
    box: Box | None = None
    move: str = ""
    drags: AnyPiece | None = None


class Highlight(NamedTuple):
    kind: Literal["fault", "hint", "last", "tint"]
    box: Box


@dataclass
class Feedback:
    """What to tell of a request. `slid` is a piece that is seen to move before it is taken.

    `arrows` lie over the scene until the next request.
    """

    said: Sequence[str] = ()
    marks: Sequence[Highlight] = ()
    is_refused: bool = False
    slid: tuple[Piece, Piece] | None = None
    buttons: list[Control] = field(default_factory=list)
    arrows: Sequence[Piece] = ()


class Controller(ABC):
    """`shape` is the width of the room for the board over its `height`, which is in pixels."""

    shape = 1.0
    height = 400
    # For `Audience`: the seats that have names, and the one that is "you".
    audience: tuple[Mapping[int, str], int | None] | None = None
    held: str | None = None
    turns = 0

    @property
    @abstractmethod
    def history(self) -> Sequence[str]:
        """What the page keeps, and gives back to restore the position."""

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @property
    def tally(self) -> str:
        """How far play has come."""
        return ""

    @property
    @abstractmethod
    def help(self) -> str: ...

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def controls(self) -> list[Control]: ...

    def table(self) -> tuple[Scene, Box] | None:
        """The part of the scene that can be zoomed, and the window that it is shown in."""
        return None

    def marks(self) -> list[Highlight]:
        """Those that belong to the position, whatever was asked."""
        return []

    @abstractmethod
    def answer(self, request: dict[str, Any], control: Control | None) -> Feedback | None:
        """To a request that it takes in its own way, as it must `open` and `undo`."""

    def extras(self) -> dict[str, Any]:
        """What it adds to the view."""
        return {}

    def hold(self, control: str | None) -> None:
        if control != self.held:
            self.held, self.turns = control, 0

    def press(self, control: Control | None, at: Point | None, is_other: bool) -> Intent:
        """`at` is where a pointer did it. `is_other` is a right click or a long press."""
        if control and control.move:
            return control.move
        self.hold(control.id if control and control.role == "piece" else None)
        return None

    @abstractmethod
    def drop(self, start: Point, end: Point) -> Intent:
        """The pointer has been dragged, with whatever is held."""

    @abstractmethod
    def play(self, text: str) -> Feedback: ...

    @abstractmethod
    def hint(self, budget: Budget) -> Feedback: ...

    def prompt(self) -> Feedback:
        """After a touch that has not yet made a move."""
        return Feedback()


def refused(refusal: Refusal) -> Feedback:
    said = Message("Not allowed: {reason}.", reason=refusal.reason)
    return Feedback([said], marked("fault", refusal.cells), is_refused=True)


def do_it(move: str) -> Control:
    """The button that follows a hint."""
    return Control("hint", "button", Message("Do it"), move=move)


def left_out(move: str, refusal: Refusal) -> Feedback:
    """For a move in a link, or one that was saved, which cannot be played."""
    said = Message(
        "Play was restored only up to {move}, which is not allowed: {reason}.",
        move=quoted(move),
        reason=refusal.reason,
    )
    return Feedback([said], marked("fault", refusal.cells), is_refused=True)


def marked(kind: Literal["fault", "hint"], squares: Iterable[Square]) -> list[Highlight]:
    return [Highlight(kind, Box(x, -y, 1, 1)) for x, y in dict.fromkeys(squares)]


def box_over(first: Square, second: Square) -> Box:
    """From a left or top square to its neighbour."""
    return Box(first[0], -first[1], 1 + second[0] - first[0], 1 + first[1] - second[1])


def centre(box: Box) -> Point:
    return box.left + box.width / 2, box.top + box.height / 2
