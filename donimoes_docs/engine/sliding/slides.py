"""What the puzzles share whose moves name a domino by its numbers and slide it, as in `24R`."""

import re
from collections.abc import Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from donimoes_docs.diagram.model import BAR, Diagram, Place, Square
from donimoes_docs.engine.puzzle.layout import Domino, Layout, Tabletop, beside, square_of
from donimoes_docs.engine.puzzle.notation import read_steps
from donimoes_docs.engine.puzzle.puzzle import MovePuzzle, Step
from donimoes_docs.engine.refusal import Refusal, Typo
from donimoes_docs.messages import Message, plural
from donimoes_docs.tiles import read_numbers, tile_name

if TYPE_CHECKING:
    from donimoes_docs.engine.puzzle.gestures import Drag

# A packing grows with the square of this, so a larger board is searched by the plain rules.
# The largest set has 190 dominoes.
MOST_PACKED = 200

NAME = r"(?P<name>[0-9]{2}|[0-9]{1,2}[-–−][0-9]{1,2})"
DIRECTION = r"(?P<direction>[LRUD])"
_FORM = Message("a slide is a domino's two numbers and L, R, U or D, as in `24R`")

# A square of the moved domino, and a touching square of another.
Contact = tuple[Square, Square]


class Slide(NamedTuple):
    """The numbers name the domino in either order."""

    numbers: tuple[int, int]
    direction: str

    def __str__(self) -> str:
        return tile_name(*self.numbers) + self.direction


class SlidePuzzle(MovePuzzle[Layout, Slide]):
    """A puzzle of bare dominoes whose only move is a slide. It adds `play` and `is_solved`."""

    def start(self, diagram: Diagram) -> Layout | Refusal:
        return read_board(diagram)

    def parse(self, text: str) -> list[Step[Slide]]:
        return read_steps(text, NAME + DIRECTION, read_slide, _FORM)

    def candidates(self, state: Layout) -> Iterable[Slide]:
        return open_slides(state)

    def tabletop(self, state: Layout) -> Tabletop:
        return Tabletop(state)

    def draw(self, state: Layout) -> Diagram:
        return state.draw()

    def move_of_drag(self, state: Layout, drag: "Drag") -> Slide | None:
        return dragged_slide(state, drag)

    def key(self, state: Layout) -> Hashable:
        return board_key(state)


def named_numbers(match: re.Match[str]) -> tuple[int, int]:
    """The numbers that `NAME` matched."""
    numbers = read_numbers(match["name"])
    assert numbers is not None
    return numbers


def read_slide(match: re.Match[str]) -> Slide:
    return Slide(named_numbers(match), match["direction"])


def dragged_slide(board: Layout, drag: "Drag") -> Slide | None:
    return Slide(board.owners[drag.start].numbers, drag.step) if drag.step else None


def read_board(diagram: Diagram, *, with_queue: bool = False) -> Layout | Refusal:
    """One group of whole dominoes with nothing on them, or why the diagram is not that."""
    if diagram.queue and not with_queue:
        return Refusal(Message("the diagram has a queue after `===`, and this puzzle uses none"))
    if cells := squares_under(diagram, diagram.markers):
        reason = Message("the diagram has markers, and this puzzle uses only dominoes")
        return Refusal(reason, cells)
    if cells := squares_under(diagram, diagram.dice):
        return Refusal(Message("the diagram has dice, and this puzzle uses only dominoes"), cells)
    for first, second, sign in diagram.joints:
        cells = square_of(diagram, first), square_of(diagram, second)
        if sign == BAR:
            reason = Message(
                "the diagram has a bar between two cells, which means nothing in this puzzle"
            )
            return Refusal(reason, cells)
        if sign == "*":
            reason = Message(
                "the diagram has a domino that is crossed out, which means nothing in this puzzle"
            )
            return Refusal(reason, cells)
    board = Layout.read(diagram)
    if isinstance(board, Refusal):
        return board
    if not board.is_connected():
        reason = Message("the dominoes are not all in one group: they must touch along an edge")
        return Refusal(reason)
    return board


def squares_under(diagram: Diagram, pieces: Iterable[tuple[Place, object]]) -> tuple[Square, ...]:
    return tuple(square_of(diagram, at) for at, _ in pieces)


def open_slides(board: Layout) -> Iterator[Slide]:
    """Each slide into an empty cell."""
    for first, second, numbers in board.dominoes:
        back, forth = "UD" if first[0] == second[0] else "LR"
        if beside(first, back) not in board.numbers:
            yield Slide(numbers, back)
        if beside(second, forth) not in board.numbers:
            yield Slide(numbers, forth)


def slide(board: Layout, move: Slide) -> tuple[Layout, Domino] | Refusal:
    """The board after a slide, and the domino where it ends. Numbers are not looked at."""
    names = move.numbers, move.numbers[::-1]
    named = [domino for domino in board.dominoes if domino.numbers in names]
    if not named:
        reason = Message(
            "{move} slides the {tile}, which is not on the board",
            move=move,
            tile=tile_name(*move.numbers),
        )
        return Typo(reason)
    if len(named) > 1:
        reason = plural(
            "{move} is ambiguous: {count} domino has those numbers",
            "{move} is ambiguous: {count} dominoes have those numbers",
            len(named),
            move=move,
        )
        return Typo(reason, squares_of(named))
    after = board.slide(named[0], move.direction, move)
    return after if isinstance(after, Refusal) else (after, named[0].moved(move.direction))


def matches(board: Layout, domino: Domino) -> list[Contact]:
    """The domino's contacts that join equal numbers."""
    numbers = board.numbers
    return [(own, other) for own, other in board.contacts(domino) if numbers[own] == numbers[other]]


def makes_six(board: Layout, domino: Domino) -> bool:
    """Whether any of the domino's contacts adds up to six."""
    numbers = board.numbers
    return any(numbers[own] + numbers[other] == 6 for own, other in board.contacts(domino))


def squares_of(dominoes: Iterable[Domino]) -> tuple[Square, ...]:
    return tuple(square for domino in dominoes for square in domino.squares)


def board_key(board: Layout) -> Hashable:
    """The same for two boards when one is the other shifted."""
    dominoes = sorted(board.dominoes)
    left, bottom = dominoes[0].first if dominoes else (0, 0)
    return tuple([
        value
        for (x, y), second, numbers in dominoes
        for value in (x - left, y - bottom, second[0] - x, numbers)
    ])  # fmt: skip
