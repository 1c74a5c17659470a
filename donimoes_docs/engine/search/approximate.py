"""Look for a short solution where there are too many positions to prove the shortest.

Two searches take turns, each time with twice the effort. One looks for short cuts among the
positions around the best path so far. The other heads for the goal, if the puzzle's packing can
estimate the way. Effort is counted in positions, so a problem gets the same answer on any machine
that has the time to finish.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count, pairwise
from math import inf, log2
from typing import Any, NamedTuple

from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.puzzle import MovePuzzle
from donimoes_docs.engine.puzzle.search_aids import GuidedPacking, Packing
from donimoes_docs.engine.search.memory_gauge import weigh
from donimoes_docs.engine.search.shortest import (
    legal_successors,
    moves_along,
    path_to,
    shortest_path,
    write_moves,
)

# Enough to cut most of the waste from a path that has just been found.
_POLISH = 12_000
_FIRST_EFFORT = 25_000
# Beside the position itself: its parent, its place in the queue, and its likeness.
_BYTES_A_POSITION = 450

# The positions from the start to a goal, both included.
_Path = list[Any]


class _Weights(NamedTuple):
    """What counts against a position: how many are like it, its gap, and the moves to reach it."""

    crowding: float
    gap: float
    moves: float


# On six large Mirror and Drivers boards, each of these found a way that the other two missed.
_WEIGHTINGS = _Weights(1, 1, 0.1), _Weights(1, 0.3, 0), _Weights(0, 5, 1)


def find_shorter(
    puzzle: MovePuzzle[Any, Any], start: Hashable, known: Iterable[Hashable], budget: Budget
) -> str | None:
    """A solution shorter than `known`, the states after each move of one. With none known, any."""
    guided = puzzle.packing(start)
    packing: Packing = guided or _PlainRules(puzzle, budget)
    path = [packing.pack(start)]
    most = budget.memory // (weigh(path[0], set()) + _BYTES_A_POSITION)
    for state in known:
        if len(path) > most or not budget.spend(0):
            return None
        path.append(packing.pack(state))
    best = _ShortCuts(packing, guided, path[0], budget).improve(path if path[1:] else [], most)
    if not best or len(best) == len(path):
        return None
    found = moves_along(start, best[1:], legal_successors(puzzle, Budget()), packing.pack)
    return write_moves(puzzle, found.moves) if found.status == "solved" else None


@dataclass(frozen=True)
class _ShortCuts:
    packing: Packing
    guided: GuidedPacking | None
    start: Hashable
    budget: Budget

    def improve(self, best: _Path, most: int) -> _Path:
        """The memory holds `most` positions."""
        polish, effort = min(_POLISH, most), min(_FIRST_EFFORT, most)
        weightings = _WEIGHTINGS if self.guided else ()
        best = self._shorten(best, polish)
        while effort <= most and self.budget.spend(0):
            for weights in weightings:
                # A fresh way is worth polishing even if, as found, it is longer than the best.
                rivals = [self._best_first([self.start], inf, weights, effort)]
                if best:
                    rivals.append(self._best_first(best[:-1], len(best) - 1, weights, effort))
                paths = best, *(self._shorten(rival, polish) for rival in rivals)
                best = min(filter(None, paths), key=len, default=[])
            best = self._shorten(best, effort)
            effort *= 2
        return best

    def _shorten(self, path: _Path, effort: int) -> _Path:
        """Take the shortest way through the positions nearest to the path, while that gains."""
        while path:
            shorter = self._through(self._around(path, effort))
            if not shorter or len(shorter) >= len(path):
                break
            path = shorter
        return path

    def _around(self, path: _Path, effort: int) -> set[Hashable]:
        near, waiting = set(path), list(path)
        for position in waiting:
            fresh = [after for after in self.packing.successors(position) if after not in near]
            near.update(fresh)
            waiting += fresh
            if not self.budget.spend(len(fresh)) or len(near) > effort:
                break
        return near

    def _through(self, allowed: set[Hashable]) -> _Path:
        def successors(position: Hashable) -> list[Hashable]:
            return [after for after in self.packing.successors(position) if after in allowed]

        path = shortest_path(self.start, successors, self.packing.is_goal, self.budget)
        return [self.start, *path] if isinstance(path, list) else []

    def _best_first(self, base: _Path, to_beat: float, weights: _Weights, effort: int) -> _Path:
        """Best first, from any position on `base`, for a goal in fewer moves than `to_beat`."""
        packing = self.guided
        assert packing
        parents = {after: before for before, after in reversed([*pairwise([self.start, *base])])}
        turn, crowds = count(), Counter[Hashable]()
        waiting = [(0.0, moves, next(turn), position) for moves, position in enumerate(base)]
        while waiting and len(parents) < effort:
            _, moves, _, position = heappop(waiting)
            seen, moves = len(parents), moves + 1
            for after in packing.successors(position):
                if after in parents:
                    continue
                likeness, gap = packing.estimate(after)
                if moves + gap // 2 >= to_beat:
                    continue
                parents[after] = position
                if not gap and packing.is_goal(after):
                    return self._through(set(parents)) or [self.start, *path_to(after, parents)]
                crowds[likeness] = crowd = crowds[likeness] + 1
                cost = weights.crowding * log2(crowd) + weights.gap * gap + weights.moves * moves
                heappush(waiting, (cost, moves, next(turn), after))
            if not self.budget.spend(len(parents) - seen):
                break
        return []


@dataclass(frozen=True, slots=True)
class _Keyed:
    key: Hashable
    state: Hashable = field(compare=False)


class _PlainRules:
    """The plain rules as a packing, for a puzzle that has none."""

    def __init__(self, puzzle: MovePuzzle[Any, Any], budget: Budget) -> None:
        self._puzzle = puzzle
        self._key = puzzle.key
        self._successors = legal_successors(puzzle, budget)

    def pack(self, state: Hashable) -> _Keyed:
        return _Keyed(self._key(state) if self._key else state, state)

    def successors(self, position: _Keyed) -> Iterator[_Keyed]:
        return (self.pack(after) for _, after in self._successors(position.state))

    def is_goal(self, position: _Keyed) -> bool:
        return self._puzzle.is_solved(position.state)
