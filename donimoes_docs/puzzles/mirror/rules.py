"""Mirror Donimoes, by Don Kirkby: four pawns meet by way of equal numbers and sliding dominoes."""

from collections.abc import Sequence
from random import Random
from typing import final

from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.puzzle.layout import Layout, Tabletop, beside, square_of
from donimoes_docs.engine.puzzle.puzzle import Step
from donimoes_docs.engine.puzzle.search_aids import GuidedPacking
from donimoes_docs.engine.refusal import Refusal, Typo
from donimoes_docs.engine.sliding.riders import (
    Ride,
    RiderPosition,
    RiderPuzzle,
    corners,
    read_dominoes,
    read_rides,
)
from donimoes_docs.engine.sliding.slides import squares_under
from donimoes_docs.messages import Message, listing, plural
from donimoes_docs.squares import groups, is_connected
from donimoes_docs.tiles import full_set

# Top left, top right, bottom left, bottom right.
PAWNS = "PBNR"
_FORM = Message(
    "a step is P, B, N or R, `d` for a slide, L, R, U or D, and any count from 1: `BL3` or `RdU`"
)


@final
class Mirror(RiderPuzzle):
    GOAL_TEXT = Message("Bring all the pawns into one group, side to side.")
    SETS = range(2, 13)
    DEFAULT_SET = 3
    GRADE_POINTS = 45, 65, 90
    CANDIDATE_STATES = 12_000
    PATIENCE = 200

    def start(self, diagram: Diagram) -> RiderPosition | Refusal:
        layout = read_dominoes(diagram)
        if isinstance(layout, Refusal):
            return layout
        if cells := squares_under(diagram, diagram.dice):
            return Refusal(Message("this puzzle is played with pawns, not dice"), cells)
        return _drawn_pawns(layout, diagram) if diagram.markers else _corner_pawns(layout)

    def parse(self, text: str) -> Sequence[Step[Ride]]:
        return read_rides(text, f"[{PAWNS}]", _FORM)

    def play(self, state: RiderPosition, move: Ride) -> RiderPosition | Refusal:
        if move.piece not in state.squares:
            reason = Message(
                "{move} names no pawn: the board has {pieces}",
                move=move,
                pieces=listing(state.squares),
            )
            return Typo(reason)
        return state.slide(move) if move.slides else _walk(state, move)

    def is_solved(self, state: RiderPosition) -> bool:
        return is_connected(state.squares.values())

    def lacks(self, state: RiderPosition) -> str:
        count = len(list(groups(state.squares.values())))
        return plural(
            "the pawns are in {count} group", "the pawns are in {count} separate groups", count
        )

    def tabletop(self, state: RiderPosition) -> Tabletop:
        return Tabletop(state.layout, markers=[(square, pawn) for pawn, square in state.pieces])

    def draw(self, state: RiderPosition) -> Diagram:
        return self.tabletop(state).draw()

    def _packed_rules(self, start: RiderPosition) -> GuidedPacking:
        from donimoes_docs.puzzles.mirror.solver import PackedMirror

        return PackedMirror(start)

    def scatter(self, highest: int, rng: Random) -> Diagram:
        """Mostly the dominoes of a few numbers, since pawns need equal ones to get about."""
        from donimoes_docs.engine.generating.scatter import deal, random_size, random_tiling

        few = rng.sample(range(highest + 1), min(4, highest + 1))
        tiles = list(full_set(highest))
        rng.shuffle(tiles)
        tiles.sort(key=lambda tile: (tile.low in few) + (tile.high in few))
        size = random_size(min(10, len(tiles)), min(15, len(tiles)), rng)
        tiling = random_tiling(*size, rng)
        return deal(tiling, tiles[-len(tiling) :], rng).draw()


def _walk(state: RiderPosition, move: Ride) -> RiderPosition | Refusal:
    after = state.walk(move)
    if isinstance(after, Refusal):
        return after
    start = state.squares[move.piece]
    end = beside(start, move.direction)
    here, there = state.layout.numbers[start], state.layout.numbers[end]
    if end not in state.layout.owners[start].squares and here != there:
        reason = Message(
            "{move} would cross to another domino from {here} to {there}, not an equal number",
            move=move,
            here=here,
            there=there,
        )
        return Refusal(reason, (start, end))
    return after


def _corner_pawns(layout: Layout) -> RiderPosition | Refusal:
    squares = corners(layout, Message("a pawn"))
    if isinstance(squares, Refusal):
        return squares
    return RiderPosition.of(layout, zip(PAWNS, squares.values(), strict=True))


def _drawn_pawns(layout: Layout, diagram: Diagram) -> RiderPosition | Refusal:
    """Pawns that are drawn replace those on the corners, so that an example can start in play."""
    pawns = [(marker.letter, square_of(diagram, marker.at)) for marker in diagram.markers]
    for letter, square in pawns:
        if letter not in PAWNS:
            reason = Message(
                "`{letter}` is no pawn: they are {pawns}", letter=letter, pawns=listing(PAWNS)
            )
            return Refusal(reason, (square,))
    return RiderPosition.of(layout, pawns)
