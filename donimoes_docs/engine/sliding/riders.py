"""Pieces that walk over dominoes and ride on them as they slide: Mirror's pawns, Drivers' dice."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from donimoes_docs.diagram.model import STEPS, Diagram, Square
from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle.layout import Layout, beside
from donimoes_docs.engine.puzzle.notation import read_steps
from donimoes_docs.engine.puzzle.puzzle import MovePuzzle, Step
from donimoes_docs.engine.puzzle.search_aids import GuidedPacking
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.engine.sliding.slides import MOST_PACKED, board_key, read_board
from donimoes_docs.messages import Message

if TYPE_CHECKING:
    from donimoes_docs.engine.puzzle.gestures import Drag


class Ride(NamedTuple):
    """A piece goes one cell: on foot or, if it `slides`, with the domino under it."""

    piece: str
    direction: str
    slides: bool = False

    def __str__(self) -> str:
        return f"{self.piece}{'d' * self.slides}{self.direction}"


class RiderPosition(NamedTuple):
    """Dominoes, and each piece's name and square in the order of their names."""

    layout: Layout
    pieces: tuple[tuple[str, Square], ...]

    @classmethod
    def of(cls, layout: Layout, pieces: Iterable[tuple[str, Square]]) -> "RiderPosition | Refusal":
        """Put pieces on the dominoes, if each has its own name and a domino to stand on."""
        squares: dict[str, Square] = {}
        for name, square in pieces:
            if name in squares:
                reason = Message(
                    "{piece} is drawn twice, so a move could not name it", piece=_piece(name)
                )
                return Refusal(reason, (squares[name], square))
            if square not in layout.numbers:
                return Refusal(Message("{piece} is not on a domino", piece=_piece(name)), (square,))
            squares[name] = square
        return cls(layout, tuple(sorted(squares.items())))

    @property
    def squares(self) -> dict[str, Square]:
        return dict(self.pieces)

    def walk(self, move: Ride) -> "RiderPosition | Refusal":
        """Move a piece to a touching cell with no piece on it, whatever its number."""
        squares = self.squares
        start = squares[move.piece]
        end = beside(start, move.direction)
        if end not in self.layout.numbers:
            return Refusal(Message("{move} would walk off the dominoes", move=move), (start, end))
        for name, square in self.pieces:
            if square == end:
                reason = Message("{move} runs into {piece}", move=move, piece=_piece(name))
                return Refusal(reason, (start, end))
        squares[move.piece] = end
        return RiderPosition(self.layout, tuple(squares.items()))

    def slide(self, move: Ride) -> "RiderPosition | Refusal":
        """Slide the domino under a piece, with every piece that is on it."""
        domino = self.layout.owners[self.squares[move.piece]]
        layout = self.layout.slide(domino, move.direction, move)
        if isinstance(layout, Refusal):
            return layout
        pieces = [
            (name, beside(square, move.direction) if square in domino.squares else square)
            for name, square in self.pieces
        ]
        return RiderPosition(layout, tuple(pieces))


class RiderPuzzle(MovePuzzle[RiderPosition, Ride]):
    """The hooks that do not depend on what the pieces are, or on where they may go."""

    def candidates(self, state: RiderPosition) -> Iterator[Ride]:
        """Each piece's four walks and two slides, legal or not."""
        for name, square in state.pieces:
            for direction in STEPS:
                yield Ride(name, direction)
            for direction in state.layout.owners[square].directions:
                yield Ride(name, direction, slides=True)

    def move_of_drag(self, state: RiderPosition, drag: "Drag") -> Ride | None:
        """A domino is slid by its rider, and so is one whose rider is dragged off the dominoes."""
        domino, is_domino = state.layout.owners[drag.start], drag.look.kind == "tile"
        squares = domino.squares if is_domino else [drag.start]
        riders = [name for name, square in state.pieces if square in squares]
        if not (riders and drag.step):
            return None
        leaves = drag.end not in state.layout.numbers and drag.step in domino.directions
        return Ride(riders[0], drag.step, slides=is_domino or leaves)

    def write(self, moves: Sequence[Ride]) -> str:
        """A move that is made several times running is printed once, with its count."""
        runs = [(move, len(list(run))) for move, run in groupby(moves)]
        return ", ".join(f"{move}{count if count > 1 else ''}" for move, count in runs)

    def key(self, state: RiderPosition) -> Hashable:
        """The same for two positions when one is the other shifted."""
        left, bottom = min(state.layout.dominoes).first
        return board_key(state.layout), *[
            (name, x - left, y - bottom) for name, (x, y) in state.pieces
        ]

    def solve(self, start: RiderPosition, budget: Budget) -> Outcome:
        from donimoes_docs.engine.search.shortest import solve_by_the_rules, solve_packed

        if packing := self.packing(start):
            return solve_packed(self, start, packing, budget)
        return solve_by_the_rules(self, start, budget)

    def packing(self, start: RiderPosition) -> GuidedPacking | None:
        return self._packed_rules(start) if len(start.layout.dominoes) <= MOST_PACKED else None

    @abstractmethod
    def _packed_rules(self, start: RiderPosition) -> GuidedPacking: ...


@cache
def _piece(name: str) -> Message:
    if name.isdigit():
        return Message("die {die}", die=name)
    return Message("pawn {pawn}", pawn=name)


def read_dominoes(diagram: Diagram) -> Layout | Refusal:
    """The dominoes under the pieces, which must be whole and in one group."""
    layout = read_board(replace(diagram, markers=(), dice=()))
    if isinstance(layout, Layout) and not layout.dominoes:
        return Refusal(Message("the diagram has no dominoes"))
    return layout


def corners(layout: Layout, a_piece: Message) -> dict[Message, Square] | Refusal:
    """The four squares on which pieces start, by name, in reading order."""
    left, bottom, right, top = bounds = layout.bounds
    if min(bounds.width, bounds.height) < 2:
        reason = Message(
            "{piece} starts on each of four corners, and a single line has only two",
            piece=a_piece,
        )
        return Refusal(reason)
    squares = {
        Message("top left"): (left, top),
        Message("top right"): (right, top),
        Message("bottom left"): (left, bottom),
        Message("bottom right"): (right, bottom),
    }
    for corner, square in squares.items():
        if square not in layout.numbers:
            reason = Message(
                "{piece} starts on each corner, and the {corner} is empty",
                piece=a_piece,
                corner=corner,
            )
            return Refusal(reason, (square,))
    return squares


def read_rides(text: str, piece: str, form: str) -> list[Step[Ride]]:
    """`piece` is the pattern of a piece's name, and `form` says what a step looks like."""
    pattern = f"({piece})(D?)([LRUD])(?P<repeat>[0-9]+)?"
    return read_steps(text, pattern, lambda m: Ride(m[1], m[3], bool(m[2])), form)
