"""The fewest flights for a Bee problem. No round affects another, so each is searched alone."""

from collections.abc import Iterator
from functools import lru_cache

from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.engine.search.shortest import breadth_first
from donimoes_docs.messages import Message
from donimoes_docs.puzzles.bee.notation import Flight, Move, Round, write_rounds
from donimoes_docs.puzzles.bee.position import BeeLayout, Position, flights
from donimoes_docs.squares import neighbours

# For dice 1, 2 and so on, a bit for its row and a bit for its column. The last is the queen.
Dice = tuple[int, ...]

_MOST_GROUPS = 1_000


class PackedRound:
    """One round's moves. A die flies along its own two lines, and those of any die on them."""

    def __init__(self, board: BeeLayout, queen: int) -> None:
        self.board = board
        self.queen = queen
        self.bounds = board.bounds
        self.landings = {
            face: {self._lines(at): at for at in board.landings(face, queen)}
            for face in range(1, queen + 1)
        }
        self.squares = {lines: at for each in self.landings.values() for lines, at in each.items()}
        self._in_reach = lru_cache(20_000)(self._find_in_reach)
        self._around = lru_cache(20_000)(self._find_around)

    def pack(self, dice: tuple[Square, ...]) -> Dice:
        return tuple(map(self._lines, dice))

    def successors(self, dice: Dice) -> Iterator[tuple[Dice, Dice]]:
        """A move is known by where it leads, until `flight` names it."""
        for index in range(self.queen - 1):
            reached, before = dice[index], 0
            while reached != before:
                before = reached
                for die in dice:
                    if die & reached:
                        reached |= die
            lower, higher = dice[:index], dice[index + 1 :]
            for there in self._in_reach(index + 1, reached):
                if there not in dice:
                    after = (*lower, there, *higher)
                    yield after, after

    def is_gathered(self, dice: Dice) -> bool:
        group = [dice[-1]]
        for die in group:
            group += self._around(die).intersection(dice).difference(group)
        return len(group) == len(dice)

    def lacks_room(self, queen: int) -> bool:
        """Whether no group could form round her, even if the dice were simply put in place."""
        groups = [(frozenset([queen]), frozenset(range(1, self.queen)))]
        seen: set[object] = set()
        while groups:
            group, waiting = groups.pop()
            if not waiting or len(seen) > _MOST_GROUPS:
                return False
            for there in sorted(frozenset().union(*map(self._around, group)) - group):
                for face in sorted(waiting):
                    grown = group | {there}, waiting - {face}
                    if there in self.landings[face] and grown not in seen:
                        seen.add(grown)
                        groups.append(grown)
        return True

    def flight(self, before: Dice, after: Dice) -> Flight:
        """The plain rules name the move, so a fault here cannot print an illegal one."""
        (there,) = set(after) - set(before)
        state = Position(self.board, tuple(self.squares[die] for die in before))
        return flights(state, after.index(there) + 1)[self.squares[there]]

    def _lines(self, square: Square) -> int:
        # One spare line on each side, for the neighbours of a square on the edge.
        column, row = square[0] - self.bounds.left + 1, square[1] - self.bounds.bottom + 1
        return 1 << 2 * column | 2 << 2 * row

    def _find_in_reach(self, face: int, reached: int) -> list[int]:
        return [lines for lines in self.landings[face] if lines & reached]

    def _find_around(self, die: int) -> frozenset[int]:
        return frozenset(map(self._lines, neighbours(self.squares[die])))


def solve(start: Position, budget: Budget) -> Outcome:
    board = start.board
    later = range(start.queen + 1, board.last_queen + 1)
    rounds = []
    for dice in [start.dice, *map(board.starting_dice, later)]:
        if isinstance(dice, Refusal):
            return _unsolvable(dice.reason, budget)
        packed_round = PackedRound(board, len(dice))
        first = packed_round.pack(dice)
        if packed_round.lacks_room(first[-1]):
            reason = Message(
                "the cells round queen {queen} have no room for all her dice", queen=len(dice)
            )
            return _unsolvable(reason, budget)
        rounds.append((packed_round, first))

    moves: list[Move] = []
    flown = 0
    for packed_round, first in rounds:
        found = breadth_first(first, packed_round.successors, packed_round.is_gathered, budget)
        if found.status == "unsolvable":
            return _unsolvable(
                Message("no flights gather the dice round queen {queen}", queen=packed_round.queen),
                budget,
            )
        if found.status == "out-of-budget":
            bound = flown + (found.lower_bound or 0)
            return Outcome(found.status, budget.states, lower_bound=bound)
        moves += [
            Round(packed_round.queen),
            *map(packed_round.flight, (first, *found.moves), found.moves),
        ]
        flown += len(found.moves)
    # A round that is under way has had its heading.
    return Outcome("solved", budget.states, write_rounds(moves[start.begun :]), flown)


def _unsolvable(reason: str, budget: Budget) -> Outcome:
    why = Message("There is no solution: {reason}.", reason=reason)
    return Outcome("unsolvable", budget.states, explanation=(why,))
