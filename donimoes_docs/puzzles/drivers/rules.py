"""Donimo Drivers, by Don Kirkby: dice walk and drive until the blanks are together."""

from collections.abc import Sequence
from random import Random
from typing import final

from donimoes_docs.diagram.model import Diagram, Square
from donimoes_docs.engine.budget import Budget, Outcome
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

_FORM = Message(
    "a step is a die, `d` if it drives, L, R, U or D, and any count from 1: `3R4` or `1dL`"
)
# Long problems are commonest on long, thin boards, where the dice have far to go and few choices.
# On longer ones than these, they are no commoner and are slower to prove.
_STREETS = (6, 2), (7, 2)
_STREET_SHARE = 0.85
# One deal in several gives each corner a die of its own.
_MOST_DEALS = 30


@final
class Drivers(RiderPuzzle):
    """A die's face never changes, and is its name. A die on its own number is resting."""

    # The corners need four different numbers, and a die has no more than six.
    SETS = range(4, 7)
    GOAL_TEXT = Message("Bring all the blanks into one group, side to side.")
    DEFAULT_SET = 4
    GRADE_POINTS = 25, 40, 55
    CANDIDATE_STATES = 16_000
    PATIENCE = 130
    SEARCH_PENALTY = 1.5

    def start(self, diagram: Diagram) -> RiderPosition | Refusal:
        layout = read_dominoes(diagram)
        if isinstance(layout, Refusal):
            return layout
        if cells := squares_under(diagram, diagram.markers):
            return Refusal(Message("this puzzle is played with dice, not lettered markers"), cells)
        return _drawn_dice(layout, diagram) if diagram.dice else _corner_dice(layout)

    def parse(self, text: str) -> Sequence[Step[Ride]]:
        return read_rides(text, "[0-9]{1,2}", _FORM)

    def play(self, state: RiderPosition, move: Ride) -> RiderPosition | Refusal:
        if move.piece not in state.squares:
            reason = Message(
                "{move} names no die: the dice show {pieces}",
                move=move,
                pieces=listing(state.squares),
            )
            return Typo(reason)
        for die, square in _walkers(state).items():
            if die != move.piece:
                reason = Message(
                    "{move} must wait until die {die} rests on a {die}", move=move, die=die
                )
                return Refusal(reason, (square,))
        return _drive(state, move) if move.slides else _walk(state, move)

    def is_solved(self, state: RiderPosition) -> bool:
        return is_connected(_blanks(state))

    def lacks(self, state: RiderPosition) -> str:
        count = len(list(groups(_blanks(state))))
        return plural(
            "the blanks are in {count} group", "the blanks are in {count} separate groups", count
        )

    def tabletop(self, state: RiderPosition) -> Tabletop:
        return Tabletop(state.layout, dice=[(square, int(die)) for die, square in state.pieces])

    def draw(self, state: RiderPosition) -> Diagram:
        return self.tabletop(state).draw()

    def solve(self, start: RiderPosition, budget: Budget) -> Outcome:
        if not budget.is_late and _are_kept_apart(start):
            why = "No domino leaves its row or column, and those of the blanks are too far apart."
            return Outcome("unsolvable", budget.states, explanation=(why,))
        return super().solve(start, budget)

    def _packed_rules(self, start: RiderPosition) -> GuidedPacking:
        from donimoes_docs.puzzles.drivers.solver import PackedDrivers

        return PackedDrivers(start)

    def scatter(self, highest: int, rng: Random) -> Diagram:
        """Two or three of the dominoes have a blank, as in most long problems."""
        from donimoes_docs.engine.generating.scatter import deal, random_size, random_tiling

        size = rng.choice(_STREETS) if rng.random() < _STREET_SHARE else random_size(6, 12, rng)
        tiling = random_tiling(*size, rng)
        blanks = rng.sample([tile for tile in full_set(highest) if not tile.low], rng.randint(2, 3))
        others = rng.sample(
            [tile for tile in full_set(highest) if tile.low], len(tiling) - len(blanks)
        )
        for _ in range(_MOST_DEALS):
            layout = deal(tiling, blanks + others, rng)
            if isinstance(_corner_dice(layout), RiderPosition):
                break
        return layout.draw()


def _walk(state: RiderPosition, move: Ride) -> RiderPosition | Refusal:
    after = state.walk(move)
    if isinstance(after, Refusal):
        return after
    end = beside(state.squares[move.piece], move.direction)
    if (number := state.layout.numbers[end]) > int(move.piece):
        reason = Message(
            "{move} would take the die onto a higher number, {number}", move=move, number=number
        )
        return Refusal(reason, (end,))
    return after


def _drive(state: RiderPosition, move: Ride) -> RiderPosition | Refusal:
    if square := _walkers(state).get(move.piece):
        reason = Message("{move} cannot drive until the die rests on its own number", move=move)
        return Refusal(reason, (square,))
    return state.slide(move)


def _walkers(state: RiderPosition) -> dict[str, Square]:
    """The dice that are not resting."""
    return {die: square for die, square in state.pieces if state.layout.numbers[square] != int(die)}


def _blanks(state: RiderPosition) -> list[Square]:
    return [square for square, number in state.layout.numbers.items() if number == 0]


def _are_kept_apart(state: RiderPosition) -> bool:
    """Whether the rows and columns that the blanks can never leave are too far apart to join."""
    blanks, faces = _blanks(state), {int(die) for die in state.squares}
    spread = 0
    for axis, crossing in enumerate(["UD", "LR"]):
        lines = [
            square[axis]
            for square in blanks
            for domino in [state.layout.owners[square]]
            if domino.directions == crossing or faces.isdisjoint(domino.numbers)
        ]
        spread += max(lines, default=0) - min(lines, default=0)
    return spread >= len(blanks) > 0


def _corner_dice(layout: Layout) -> RiderPosition | Refusal:
    squares = corners(layout, Message("a die"))
    if isinstance(squares, Refusal):
        return squares
    seen: dict[int, Message] = {}
    for corner, square in squares.items():
        number = layout.numbers[square]
        if number == 0:
            reason = Message(
                "the {corner} corner is blank, and no die can show that", corner=corner
            )
            return Refusal(reason, (square,))
        if other := seen.get(number):
            reason = Message(
                "the {other} and {corner} corners both show {number}, and the dice must differ",
                other=other,
                corner=corner,
                number=number,
            )
            return Refusal(reason, (squares[other], square))
        seen[number] = corner
    return RiderPosition.of(layout, [(str(n), squares[corner]) for n, corner in seen.items()])


def _drawn_dice(layout: Layout, diagram: Diagram) -> RiderPosition | Refusal:
    """Dice that are drawn replace those on the corners, so that an example can start in play."""
    dice = [(str(die.face), square_of(diagram, die.at)) for die in diagram.dice]
    state = RiderPosition.of(layout, dice)
    if isinstance(state, Refusal):
        return state
    for die, square in state.pieces:
        if die == "0":
            return Refusal(Message("a die cannot be blank"), (square,))
        if (number := layout.numbers[square]) > int(die):
            reason = Message(
                "die {die} cannot stand on a higher number, {number}", die=die, number=number
            )
            return Refusal(reason, (square,))
    if len(walkers := _walkers(state)) > 1:
        reason = Message(
            "dice {dice} are off their own numbers, and only one may be", dice=listing(walkers)
        )
        return Refusal(reason, tuple(walkers.values()))
    return state
