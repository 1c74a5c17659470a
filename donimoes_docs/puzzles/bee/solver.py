"""The fewest flights for a Bee problem. Rounds don't affect each other, so each is searched alone."""

from collections.abc import Iterator
from functools import partial

from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.engine.search import breadth_first
from donimoes_docs.engine.table import is_one_group
from donimoes_docs.puzzles.bee import Meadow, Swarm, flights
from donimoes_docs.puzzles.bee.notation import Flight, Round, write_rounds

Dice = tuple[Square, ...]


def solve(start: Swarm, budget: Budget) -> Outcome:
    meadow = start.meadow
    later = range(start.queen + 1, meadow.last_queen + 1)
    moves: list[Flight | Round] = []
    flown = 0
    for dice in [start.dice, *map(meadow.starting_dice, later)]:
        if isinstance(dice, Refusal):
            return Outcome("unsolvable", budget.states)
        found = breadth_first(dice, partial(_successors, meadow), is_one_group, budget)
        if found.status != "solved":
            bound = None if found.lower_bound is None else flown + found.lower_bound
            return Outcome(found.status, budget.states, lower_bound=bound)
        moves += [Round(len(dice)), *found.moves]
        flown += len(found.moves)
    return Outcome("solved", budget.states, write_rounds(moves), flown)


def _successors(meadow: Meadow, dice: Dice) -> Iterator[tuple[Flight, Dice]]:
    swarm = Swarm(meadow, dice)
    for face in range(1, len(dice)):
        for there, flight in flights(swarm, face).items():
            yield flight, (*dice[: face - 1], there, *dice[face:])
