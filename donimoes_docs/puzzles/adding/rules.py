"""Adding Donimoes, by Don Kirkby: bring a queue of dominoes onto the board, each matching twice."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, NamedTuple, final

from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.puzzle.layout import Domino, Layout, beside, spare_tiles
from donimoes_docs.engine.puzzle.notation import read_steps
from donimoes_docs.engine.puzzle.puzzle import MovePuzzle, Step
from donimoes_docs.engine.refusal import Refusal, Typo
from donimoes_docs.engine.sliding import slides
from donimoes_docs.engine.sliding.slides import Slide
from donimoes_docs.messages import Message, plural
from donimoes_docs.squares import neighbours
from donimoes_docs.tiles import Tile, full_set, tile_name

if TYPE_CHECKING:
    from donimoes_docs.engine.puzzle.gestures import Drag

_PLACE = r"(?P<lie>[HV])(?P<place>[0-9]{2}|[0-9]{1,3}:[0-9]{1,3})"
_STEP = rf"{slides.NAME}(?:{slides.DIRECTION}|{_PLACE})"
_FORM = Message(
    "a slide is like `36D`, and an add is like `23V21`, or `23V10:4` past column or row 9"
)
# The way from an added domino's first number to its second.
_ONWARD = {"H": "R", "V": "D"}

Queue = tuple[tuple[int, int], ...]


class Position(NamedTuple):
    board: Layout
    queue: Queue


class Add(NamedTuple):
    """The first number's column and row. The board's own top left is column 2, row 2."""

    numbers: tuple[int, int]
    lie: str
    column: int
    row: int

    def __str__(self) -> str:
        colon = ":" if max(self.column, self.row) > 9 else ""
        return f"{tile_name(*self.numbers)}{self.lie}{self.column}{colon}{self.row}"


@final
class Adding(MovePuzzle[Position, Add | Slide]):
    GOAL_TEXT = Message("Add every domino in the queue to the board.")
    SETS = range(2, 13)
    GRADE_POINTS = 15, 25, 38
    CANDIDATE_STATES = 600
    SEARCH_PENALTY = 2
    NUMBERED_FROM = 2

    def start(self, diagram: Diagram) -> Position | Refusal:
        """A lone row of upright dominoes is a queue. A board above `===` is play under way."""
        board = slides.read_board(diagram, with_queue=True)
        if isinstance(board, Refusal):
            return board
        queue = tuple((a, b) for a, b in diagram.queue if isinstance(a, int) and isinstance(b, int))
        if len(queue) < len(diagram.queue):
            return Refusal(Message("the queue holds a `?`, and every number must be known"))
        if not board.dominoes:
            return _set_out(queue)
        if queue:
            return Position(board, queue)
        if not _is_row(board):
            reason = Message(
                "the diagram must be one row of upright dominoes, or have a `===` queue"
            )
            return Refusal(reason)
        return _set_out(tuple(domino.numbers for domino in sorted(board.dominoes)))

    def parse(self, text: str) -> list[Step[Add | Slide]]:
        return read_steps(text, _STEP, _read_move, _FORM)

    def candidates(self, state: Position) -> Iterator[Add | Slide]:
        if state.queue:
            yield from _open_adds(state.board, state.queue[0])
        yield from slides.open_slides(state.board)

    def play(self, state: Position, move: Add | Slide) -> Position | Refusal:
        return _add(state, move) if isinstance(move, Add) else _slide(state, move)

    def is_solved(self, state: Position) -> bool:
        return not state.queue

    def lacks(self, state: Position) -> str:
        return plural(
            "the queue still holds {count} domino, and the {tile} is next",
            "the queue still holds {count:,} dominoes, and the {tile} is next",
            len(state.queue),
            tile=tile_name(*state.queue[0]),
        )

    def draw(self, state: Position) -> Diagram:
        return state.board.draw(queue=state.queue)

    def move_of_drag(self, state: Position, drag: "Drag") -> Add | Slide | None:
        if drag.start in state.board.numbers:
            return slides.dragged_slide(state.board, drag)
        (x, y), bounds = drag.end, state.board.bounds
        column, row = x - bounds.left + 2, bounds.top + 2 - y
        first, second = map(int, drag.look.faces)
        lie = "HV"[drag.look.upright]
        return Add((first, second), lie, column, row) if min(column, row) >= 0 else None

    def key(self, state: Position) -> Hashable:
        return slides.board_key(state.board), len(state.queue)

    def scatter(self, highest: int, rng: Random) -> Diagram:
        """Few numbers make many matches: most queues from a large set cannot even begin."""
        from donimoes_docs.engine.generating import scatter

        numbers = rng.sample(range(highest + 1), min(4, highest + 1))
        tiles = [tile for tile in full_set(highest) if tile.low in numbers and tile.high in numbers]
        row = scatter.upright_row(rng.randint(4, min(8, len(tiles))))
        return scatter.deal(row, tiles, rng).draw()

    def vary(self, diagram: Diagram, highest: int, rng: Random) -> Diagram:
        from donimoes_docs.engine.generating import scatter

        row = scatter.dominoes_of(diagram)
        used = [domino.tile for domino in row.dominoes]
        spare = spare_tiles(row, full_set(highest))
        if spare and rng.random() < 0.25:
            last = scatter.deal(scatter.upright_row(len(used) + 1)[-1:], spare, rng)
            return Layout(row.dominoes + last.dominoes).draw()
        return scatter.vary_numbers(row, used + spare, rng).draw()


def _add(state: Position, move: Add) -> Position | Refusal:
    board, queue = state
    if not queue:
        return Typo(Message("{move} adds a domino, but the queue is empty", move=move))
    if Tile.of(*move.numbers) != Tile.of(*queue[0]):
        wanted, due = tile_name(*move.numbers), tile_name(*queue[0])
        reason = Message(
            "{move} adds the {wanted}, but the {due} is next in the queue",
            move=move,
            wanted=wanted,
            due=due,
        )
        is_queued = any(Tile.of(*move.numbers) == Tile.of(*each) for each in queue)
        return Refusal(reason) if is_queued else Typo(reason)
    bounds = board.bounds
    first = bounds.left - 2 + move.column, bounds.top + 2 - move.row
    added = Domino(first, beside(first, _ONWARD[move.lie]), move.numbers)
    if taken := tuple(square for square in added.squares if square in board.numbers):
        reason = Message(
            "{move} would land on the {tile}", move=move, tile=board.owners[taken[0]].name
        )
        return Refusal(reason, taken)
    after = Layout((*board.dominoes, added))
    if (count := len(slides.matches(after, added))) < 2:
        if count:
            reason = Message("{move} would make only one match, and an add needs two", move=move)
        else:
            reason = Message("{move} would make no match, and an add needs two", move=move)
        return Refusal(reason, added.squares, Position(after, queue[1:]))
    return Position(after, queue[1:])


def _slide(state: Position, move: Slide) -> Position | Refusal:
    slid = slides.slide(state.board, move)
    if isinstance(slid, Refusal):
        return replace(slid, attempt=Position(slid.attempt, state.queue)) if slid.attempt else slid
    after, moved = slid
    if not slides.makes_six(after, moved) and len(slides.matches(after, moved)) < 2:
        reason = Message(
            "{move} would neither add up to six with a neighbour nor make two matches", move=move
        )
        return Refusal(reason, moved.squares, Position(after, state.queue))
    return Position(after, state.queue)


def _set_out(queue: Queue) -> Position | Refusal:
    if len(queue) < 2:
        return Refusal(Message("the queue needs two dominoes at least, which start the board"))
    board = Layout(tuple(Domino((x, 1), (x, 0), queue[x]) for x in (0, 1)))
    return Position(board, queue[2:])


def _is_row(board: Layout) -> bool:
    return board.bounds.height == 2 and all(each.directions == "UD" for each in board.dominoes)


def _read_move(match: re.Match[str]) -> Add | Slide:
    if match["direction"]:
        return slides.read_slide(match)
    column, row = match["place"].split(":") if ":" in match["place"] else list(match["place"])
    return Add(slides.named_numbers(match), match["lie"], int(column), int(row))


def _open_adds(board: Layout, numbers: tuple[int, int]) -> Iterator[Add]:
    """Each way to lay a domino on empty cells beside two numbers that it matches."""
    bounds = board.bounds
    for pair in dict.fromkeys([numbers, (numbers[1], numbers[0])]):
        # The empty squares that each end would match from, once for each match.
        firsts, seconds = (
            [
                near
                for square, number in board.numbers.items()
                if number == end
                for near in neighbours(square)
                if near not in board.numbers
            ]
            for end in pair
        )
        for lie, onward in _ONWARD.items():
            places = Counter(firsts + [beside(square, onward, -1) for square in seconds])
            for x, y in sorted(place for place, matches in places.items() if matches > 1):
                yield Add(pair, lie, x - bounds.left + 2, bounds.top + 2 - y)
