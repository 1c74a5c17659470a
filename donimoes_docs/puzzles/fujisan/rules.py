"""Fujisan, by James Droscha: four priests help each other to the peak of a row of dominoes."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, final

from donimoes_docs.diagram.model import Diagram, Route, Square
from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle.layout import Layout, Tabletop, beside, square_of
from donimoes_docs.engine.puzzle.notation import read_steps
from donimoes_docs.engine.puzzle.puzzle import MovePuzzle, Step
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, listing, plural
from donimoes_docs.puzzles.fujisan.position import (
    PRIESTS,
    Climb,
    Mountain,
    Position,
    free_cells,
    routes,
)
from donimoes_docs.tiles import Tile, full_set

if TYPE_CHECKING:
    from donimoes_docs.engine.puzzle.gestures import Drag


_STEP = r"([PNBR])([LRUD])([0-9]{1,3})?(?:\(\+([0-9]{1,3})\))?"
_FORM = Message("a step is a priest, a direction and any counts, like `PU`, `NR4` or `RL5(+3)`")


@final
class Fujisan(MovePuzzle[Position, Climb]):
    GOAL_TEXT = Message("Bring all four priests to the peak.")
    SETS = range(3, 10)
    DEFAULT_SET = 5
    GRADE_POINTS = 40, 55, 70
    CANDIDATE_STATES = 100_000

    def start(self, diagram: Diagram) -> Position | Refusal:
        layout = Layout.read(diagram)
        if isinstance(layout, Refusal):
            return layout
        if diagram.dice:
            return Refusal(Message("the priests are lettered markers, and this diagram has dice"))
        if across := [domino for domino in layout.dominoes if domino.directions != "UD"]:
            reason = Message(
                "the mountain's dominoes stand upright, and the {tile} lies across",
                tile=across[0].name,
            )
            return Refusal(reason, across[0].squares)
        if not layout.is_rectangle() or layout.bounds.height != 2:
            return Refusal(Message("the mountain must be one row of upright dominoes, with no gap"))
        if len(layout.dominoes) % 2:
            reason = plural(
                "the mountain has {count} domino, and needs an even number to have a peak",
                "the mountain has {count:,} dominoes, and needs an even number to have a peak",
                len(layout.dominoes),
            )
            return Refusal(reason)
        return _place_priests(Mountain(layout.dominoes), diagram)

    def parse(self, text: str) -> Sequence[Step[Climb]]:
        return read_steps(text, _STEP, _climb, _FORM)

    def candidates(self, state: Position) -> Iterator[Climb]:
        for priest, here in zip(PRIESTS, state.priests, strict=True):
            yield from (move for _, move in routes(state, here, priest))

    def play(self, state: Position, move: Climb) -> Position | Refusal:
        index = PRIESTS.index(move.priest)
        here = state.priests[index]
        if move.direction in "UD":
            there = _cross_domino(state, here, move)
        elif here in state.mountain.peak:
            there = _step_along_peak(state, here, move)
        else:
            there = _travel_along_row(state, here, move)
        if isinstance(there, Refusal):
            return there
        if there in state.priests:
            other = PRIESTS[state.priests.index(there)]
            reason = Message("{move} would land on priest {other}", move=move, other=other)
            return Refusal(reason, (there,))
        return state.moved(index, there)

    def is_solved(self, state: Position) -> bool:
        return state.mountain.peak.issuperset(state.priests)

    def lacks(self, state: Position) -> str:
        where = zip(PRIESTS, state.priests, strict=True)
        below = [priest for priest, here in where if here not in state.mountain.peak]
        return plural(
            "{priests} is not on the peak",
            "{priests} are not on the peak",
            len(below),
            priests=listing(below),
        )

    def tabletop(self, state: Position) -> Tabletop:
        return Tabletop(state.mountain, markers=[*zip(state.priests, PRIESTS, strict=True)])

    def draw(self, state: Position) -> Diagram:
        return self.tabletop(state).draw(include=state.mountain.ground, options=["peak"])

    def route(self, state: Position, move: Climb) -> Route:
        cells = (move.count or 1) + move.hops
        return state.priests[PRIESTS.index(move.priest)], ((move.direction, cells),)

    def move_of_drag(self, state: Position, drag: "Drag") -> Climb | None:
        if drag.look.kind != "marker" or len(drag.legs) != 1:
            return None
        ((way, cells),) = drag.legs
        hops = sum(beside(drag.start, way, n) in state.priests for n in range(1, cells))
        is_step = cells == 1 and (way in "UD" or drag.start in state.mountain.peak)
        return Climb(drag.look.label, way, None if is_step else cells - hops, hops)

    def key(self, state: Position) -> tuple[Square, ...]:
        """Which priest is which makes no difference to how far the goal is."""
        return tuple(sorted(state.priests))

    def solve(self, start: Position, budget: Budget) -> Outcome:
        from donimoes_docs.puzzles.fujisan.solver import solve

        return solve(start, budget)

    def scatter(self, highest: int, rng: Random) -> Diagram:
        from donimoes_docs.engine.generating.scatter import deal, upright_row

        tiles = _without_doubles(highest)
        return deal(upright_row(min(12, len(tiles) // 2 * 2)), tiles, rng).draw()

    def vary(self, diagram: Diagram, highest: int, rng: Random) -> Diagram:
        from donimoes_docs.engine.generating.scatter import dominoes_of, vary_numbers

        return vary_numbers(dominoes_of(diagram), _without_doubles(highest), rng).draw()


def _without_doubles(highest: int) -> list[Tile]:
    return [tile for tile in full_set(highest) if not tile.is_double]


def _cross_domino(state: Position, here: Square, move: Climb) -> Square | Refusal:
    there = beside(here, move.direction)
    if here not in state.mountain.numbers:
        reason = Message(
            "{move} would change rows on the ground, before the first domino", move=move
        )
        return Refusal(reason, (here,))
    if there not in state.mountain.numbers or not _is_one_step(move):
        reason = Message("{move} does not lead to the other end of the priest's domino", move=move)
        return Refusal(reason, (here,))
    return there


def _step_along_peak(state: Position, here: Square, move: Climb) -> Square | Refusal:
    there = beside(here, move.direction)
    if there not in state.mountain.peak or not _is_one_step(move):
        reason = Message(
            "{move} is no step within the peak, which a priest never leaves", move=move
        )
        return Refusal(reason, (here,))
    return there


def _travel_along_row(state: Position, here: Square, move: Climb) -> Square | Refusal:
    if move.count == 0:
        reason = Message(
            "{move} goes nowhere: a blank is reached from the other end of its domino",
            move=move,
        )
        return Refusal(reason)
    for count, hops, there in free_cells(state, here, move.direction):
        if count != (move.count or 1):
            continue
        if (number := state.mountain.numbers[there]) != count:
            reason = plural(
                "{move} travels {count} free cell, but would land on a {number}",
                "{move} travels {count} free cells, but would land on a {number}",
                count,
                move=move,
                number=number or Message("blank"),
            )
            return Refusal(reason, (there,))
        if hops != move.hops:
            reason = plural(
                "{move} hops {count} priest, not {claimed}",
                "{move} hops {count} priests, not {claimed}",
                hops,
                move=move,
                claimed=move.hops,
            )
            return Refusal(reason, (there,))
        return there
    return Refusal(Message("{move} would end off the mountain", move=move), (here,))


def _is_one_step(move: Climb) -> bool:
    return move.count in (None, 1) and not move.hops


def _climb(match: re.Match[str]) -> Climb:
    return Climb(match[1], match[2], int(match[3]) if match[3] else None, int(match[4] or 0))


def _place_priests(mountain: Mountain, diagram: Diagram) -> Position | Refusal:
    """A priest stands where it is drawn or, if it is not drawn, where it starts."""
    drawn: dict[str, Square] = {}
    column, line = diagram.cells[0].at
    for at, letter in diagram.markers:
        square = square_of(diagram, at)
        if letter not in PRIESTS:
            reason = Message(
                "`{letter}` is no priest: they are {priests}",
                letter=letter,
                priests=listing(PRIESTS),
            )
            return Refusal(reason, (square,))
        if letter in drawn:
            reason = Message("priest {letter} is drawn twice", letter=letter)
            return Refusal(reason, (drawn[letter], square))
        in_line = (at[0] - column) % 2 == (at[1] - line) % 2 == 0
        if not in_line or not (square in mountain.numbers or square in mountain.ground):
            reason = Message(
                "priest {letter} is neither on the mountain nor at its end", letter=letter
            )
            return Refusal(reason, (square,))
        drawn[letter] = square
    priests = tuple(drawn.get(p, start) for p, start in zip(PRIESTS, mountain.ground, strict=True))
    for priest, square in zip(PRIESTS, priests, strict=True):
        if priest not in drawn and priests.count(square) > 1:
            reason = Message(
                "priest {priest} is not drawn, and another is on its start", priest=priest
            )
            return Refusal(reason, (square,))
    return Position(mountain, priests)
