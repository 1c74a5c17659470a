"""Bee's board and dice, and where a die can fly: what its rules and its solver share."""

from dataclasses import dataclass, field
from functools import cached_property

from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.puzzle.layout import Layout
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message
from donimoes_docs.puzzles.bee.notation import Flight, Leg


class BeeLayout(Layout):
    @cached_property
    def last_queen(self) -> int:
        return max(self.numbers.values())

    @cached_property
    def with_a_blank(self) -> dict[int, list[tuple[Square, Square]]]:
        """For each number, the dominoes that pair it with a blank: its end, then the blank."""
        ends: dict[int, list[tuple[Square, Square]]] = {n: [] for n in range(self.last_queen + 1)}
        for first, second, (one, other) in self.dominoes:
            if 0 in (one, other):
                ends[one + other].append((first, second) if one else (second, first))
        return ends

    def missing_start(self, *faces: int) -> Refusal | None:
        for face in faces:
            if len(starts := self.with_a_blank[face]) != 1:
                reason = Message(
                    "die {face} starts on the one domino with a {face} and a blank, "
                    "but the board has {found}",
                    face=face,
                    found=len(starts) or Message("none"),
                )
                return Refusal(reason, tuple(square for ends in starts for square in ends))
        return None

    def starting_dice(self, queen: int) -> tuple[Square, ...] | Refusal:
        faces = range(1, queen + 1)
        return self.missing_start(*faces) or tuple(self.with_a_blank[face][0][0] for face in faces)

    def may_land(self, square: Square, face: int, queen: int) -> bool:
        """A die lands on its own number, or on the blank of the queen's domino."""
        return self.numbers.get(square) == face or square == self.with_a_blank[queen][0][1]

    def landings(self, face: int, queen: int) -> list[Square]:
        return [*self._showing.get(face, ()), self.with_a_blank[queen][0][1]]

    @cached_property
    def _showing(self) -> dict[int, list[Square]]:
        showing: dict[int, list[Square]] = {}
        for square, number in self.numbers.items():
            showing.setdefault(number, []).append(square)
        return showing


@dataclass(frozen=True)
class Position:
    """Where dice 1, 2 and so on stand. The last is the queen."""

    board: BeeLayout
    dice: tuple[Square, ...]
    # Whether the round has had a heading or a flight. It is no part of the position.
    begun: bool = field(default=False, compare=False)

    @property
    def queen(self) -> int:
        return len(self.dice)


def flights(state: Position, face: int) -> dict[Square, Flight]:
    """Each cell that a die can reach, and a flight there with the fewest legs."""
    start = state.dice[face - 1]
    others = [square for square in state.dice if square != start]
    free = [at for at in state.board.landings(face, state.queen) if at not in state.dice]
    found: dict[Square, Flight] = {}
    # Each is a square to leave from, the axis to fly along, and the legs so far.
    turns: list[tuple[Square, int, tuple[Leg, ...]]] = [(start, 0, ()), (start, 1, ())]
    seen = set()
    for here, axis, legs in turns:
        across = 1 - axis
        for there in free:
            if there[across] == here[across] and there not in found:
                found[there] = Flight(face, (*legs, _leg(here, there, axis)))
        for there in others:
            if there[across] == here[across] and there != here and (there, across) not in seen:
                seen.add((there, across))
                turns.append((there, across, (*legs, _leg(here, there, axis))))
    return found


def _leg(here: Square, there: Square, axis: int) -> Leg:
    length = there[axis] - here[axis]
    return ("LR", "DU")[axis][length > 0], abs(length)
