"""Bee Donimoes, by Don Kirkby: dice fly over a rectangle of dominoes to gather round their queen.

These are the advanced rules, in which the only blank to land on is the queen's own.
"""

from collections.abc import Hashable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, ClassVar, final

from donimoes_docs.diagram.model import Diagram, Route, Square
from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle.layout import Layout, Tabletop, beside, square_of
from donimoes_docs.engine.puzzle.puzzle import MovePuzzle, Step, Total
from donimoes_docs.engine.refusal import Refusal, Typo
from donimoes_docs.messages import Message, listing
from donimoes_docs.puzzles.bee.notation import Flight, Move, Round, read_rounds, write_rounds
from donimoes_docs.puzzles.bee.position import BeeLayout, Position, flights
from donimoes_docs.squares import is_connected
from donimoes_docs.tiles import full_set

if TYPE_CHECKING:
    from donimoes_docs.engine.puzzle.gestures import Drag

FIRST_QUEEN = 3


@final
class Bee(MovePuzzle[Position, Move]):
    GOAL_TEXT = Message(
        "In each round, fly the dice into one group with their queen, the highest die."
    )
    SETS = range(FIRST_QUEEN, 7)
    DEFAULT_SET = 4
    GRADE_SETS: ClassVar = {"hard": 5, "expert": 6}
    GRADE_POINTS = 30, 55, 80
    CANDIDATE_STATES = 15_000

    def start(self, diagram: Diagram) -> Position | Refusal:
        layout = Layout.read(diagram)
        if isinstance(layout, Refusal):
            return layout
        if diagram.markers:
            return Refusal(Message("the bees are dice, and this diagram has markers"))
        if not layout.is_rectangle():
            return Refusal(Message("the dominoes must fill a rectangle, with no gap"))
        board = BeeLayout(layout.dominoes)
        if board.last_queen < FIRST_QUEEN:
            reason = Message(
                "the first queen is a 3, but the highest number is {highest}",
                highest=board.last_queen,
            )
            return Refusal(reason)
        if diagram.dice:
            return _drawn_dice(board, diagram)
        dice = board.starting_dice(board.last_queen)
        return dice if isinstance(dice, Refusal) else Position(board, dice[:FIRST_QUEEN])

    def parse(self, text: str) -> Sequence[Step[Move] | Total]:
        return read_rounds(text)

    def write(self, moves: Sequence[Move]) -> str:
        """Flights before the first heading are in the round before it."""
        first = next((move for move in moves if isinstance(move, Round)), None)
        if first and moves[0] is not first:
            moves = [Round(first.queen - 1), *moves]
        return write_rounds(moves)

    def candidates(self, state: Position) -> Iterator[Move]:
        if state.queen < state.board.last_queen and is_connected(state.dice):
            yield Round(state.queen + state.begun)
        for face in range(1, state.queen):
            yield from flights(state, face).values()

    def play(self, state: Position, move: Move) -> Position | Refusal:
        if isinstance(move, Round):
            return _next_round(state, move.queen)
        if move.die == state.queen:
            reason = Message("{move} would move the queen, who never moves", move=move.name)
            return Refusal(reason, (state.dice[-1],))
        if not 1 <= move.die < state.queen:
            reason = Message(
                "{move} needs die {die}, which is not in queen {queen}'s round",
                move=move.name,
                die=move.die,
                queen=state.queen,
            )
            return Typo(reason)
        there = _fly(state, move)
        if isinstance(there, Refusal):
            return there
        dice = (*state.dice[: move.die - 1], there, *state.dice[move.die :])
        return _bad_landing(state, move, there) or Position(state.board, dice, begun=True)

    def is_solved(self, state: Position) -> bool:
        return state.queen == state.board.last_queen and is_connected(state.dice)

    def lacks(self, state: Position) -> str:
        if not is_connected(state.dice):
            return Message("the dice are not in one group with queen {queen}", queen=state.queen)
        queens = range(state.queen + 1, state.board.last_queen + 1)
        return Message("there is no round for queen {queens}", queens=listing(queens, "or"))

    def tabletop(self, state: Position) -> Tabletop:
        return Tabletop(state.board, dice=[(at, face) for face, at in enumerate(state.dice, 1)])

    def draw(self, state: Position) -> Diagram:
        return self.tabletop(state).draw()

    def route(self, state: Position, move: Move) -> Route | None:
        return None if isinstance(move, Round) else (state.dice[move.die - 1], move.legs)

    def move_of_drag(self, state: Position, drag: "Drag") -> Flight | None:
        """A flight that must turn does so above a die, if there is one on either corner."""
        if drag.look.kind != "die":
            return None
        is_across_first = (drag.end[0], drag.start[1]) in state.dice
        return Flight(state.dice.index(drag.start) + 1, drag.legs[:: 1 if is_across_first else -1])

    def remark_on(self, state: Position) -> str:
        if state.queen == state.board.last_queen or not is_connected(state.dice):
            return ""
        return Message("The round for queen {queen} is won.", queen=state.queen)

    def key(self, state: Position) -> Hashable:
        """A round that is won at its start still waits for its heading."""
        return state.dice, state.begun or not is_connected(state.dice)

    def solve(self, start: Position, budget: Budget) -> Outcome:
        from donimoes_docs.puzzles.bee.solver import solve

        return solve(start, budget)

    def scatter(self, highest: int, rng: Random) -> Diagram | None:
        from donimoes_docs.engine.generating.scatter import random_rectangle

        return _with_work_in_each_round(random_rectangle(highest, rng))

    def vary(self, diagram: Diagram, highest: int, rng: Random) -> Diagram | None:
        from donimoes_docs.engine.generating.scatter import dominoes_of, vary_layout

        return _with_work_in_each_round(vary_layout(dominoes_of(diagram), full_set(highest), rng))


def _with_work_in_each_round(layout: Layout) -> Diagram | None:
    board = BeeLayout(layout.dominoes)
    rounds = map(board.starting_dice, range(FIRST_QUEEN, board.last_queen + 1))
    is_dull = any(isinstance(dice, Refusal) or is_connected(dice) for dice in rounds)
    return None if is_dull else layout.draw()


def _fly(state: Position, move: Flight) -> Square | Refusal:
    """Where the flight ends, if each of its turns is allowed."""
    start = here = state.dice[move.die - 1]
    was_level = None
    for direction, length in move.legs:
        is_level = direction in "LR"
        if not length:
            return Refusal(Message("{move} has a leg of no length", move=move.name), (here,))
        if is_level == was_level:
            reason = Message("{move} must turn through a right angle between legs", move=move.name)
            return Refusal(reason, (here,))
        if was_level is not None and (here == start or here not in state.dice):
            reason = Message(
                "{move} turns where there is no other die to turn above", move=move.name
            )
            return Refusal(reason, (here,))
        was_level = is_level
        if (ahead := beside(here, direction, length)) not in state.board.numbers:
            return Refusal(Message("{move} would fly off the board", move=move.name), (here,))
        here = ahead
    return here


def _bad_landing(state: Position, move: Flight, there: Square) -> Refusal | None:
    if there == state.dice[move.die - 1]:
        reason = Message("{move} would land on the cell that it left", move=move.name)
        return Refusal(reason, (there,))
    if there in state.dice:
        reason = Message(
            "{move} would land on die {die}", move=move.name, die=state.dice.index(there) + 1
        )
        return Refusal(reason, (there,))
    if not state.board.may_land(there, move.die, state.queen):
        number = state.board.numbers[there]
        if number:
            reason = Message(
                "{move} would land on a {number}, "
                "not on a {die} or the blank of the queen's domino",
                move=move.name,
                number=number,
                die=move.die,
            )
        else:
            reason = Message(
                "{move} would land on another blank, "
                "not on a {die} or the blank of the queen's domino",
                move=move.name,
                die=move.die,
            )
        return Refusal(reason, (there,))
    return None


def _next_round(state: Position, queen: int) -> Position | Refusal:
    if queen == state.queen and not state.begun:
        return Position(state.board, state.dice, begun=True)
    if not FIRST_QUEEN <= queen <= state.board.last_queen:
        queens = listing(range(FIRST_QUEEN, state.board.last_queen + 1))
        reason = Message(
            "there is no round for queen {queen}: this board has only {queens}",
            queen=queen,
            queens=queens,
        )
        return Refusal(reason)
    if queen <= state.queen:
        reason = Message(
            "the round for queen {queen} is over: each is played once, in order", queen=queen
        )
        return Refusal(reason)
    if state.begun and not is_connected(state.dice):
        reason = Message(
            "the round for queen {queen} ends before its dice are in one group", queen=state.queen
        )
        return Refusal(reason, state.dice)
    if queen != (due := state.queen + state.begun):
        reason = Message(
            "the round for queen {due} must come before the one for queen {queen}",
            due=due,
            queen=queen,
        )
        return Refusal(reason)
    dice = state.board.starting_dice(queen)
    return dice if isinstance(dice, Refusal) else Position(state.board, dice, begun=True)


def _drawn_dice(board: BeeLayout, diagram: Diagram) -> Position | Refusal:
    """Dice in the diagram start play part way, in the round of the highest one."""
    if not diagram.faces.keys() >= {at for at, _ in diagram.dice}:
        return Refusal(Message("each die must stand on a cell of a domino"))
    drawn = sorted((face, square_of(diagram, at)) for at, face in diagram.dice)
    faces, dice = zip(*drawn, strict=True)
    queen = len(dice)
    if faces != tuple(range(1, queen + 1)) or not FIRST_QUEEN <= queen <= board.last_queen:
        reason = Message(
            "the dice must show 1, 2, 3 and so on up to the queen, once each, "
            "and the queen's number must be on the board"
        )
        return Refusal(reason, dice)
    if refusal := board.missing_start(queen):
        return refusal
    if dice[-1] != board.with_a_blank[queen][0][0]:
        reason = Message(
            "the queen never leaves the {queen} of the domino with a {queen} and a blank",
            queen=queen,
        )
        return Refusal(reason, dice[-1:])
    for face, square in drawn:
        if not board.may_land(square, face, queen):
            reason = Message(
                "die {face} is not on a {face} or the blank of the queen's domino", face=face
            )
            return Refusal(reason, (square,))
    return Position(board, dice)
