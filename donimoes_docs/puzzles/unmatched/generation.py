"""Invent Unmatched problems by playing backwards from a rectangle.

With no match on the board every slide can be undone, so play can run backwards from the goal.
"""

from collections.abc import Iterator, Sequence
from math import inf
from random import Random

from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.generating.scatter import (
    deal,
    dominoes_of,
    random_size,
    random_tiling,
    small_rectangle,
    turn_pair,
    vary_numbers,
)
from donimoes_docs.engine.puzzle.layout import Domino, Layout, spare_tiles
from donimoes_docs.engine.sliding.bitboard import Packed
from donimoes_docs.engine.sliding.slides import matches
from donimoes_docs.puzzles.unmatched.solver import PackedUnmatched
from donimoes_docs.tiles import Tile, full_set

# A good problem is a narrow maze, so play stops once it has spread wider than this.
_SPARE_POSITIONS, _POSITIONS_A_MOVE = 25, 4
# How many changes of numbers are tried on a first board.
_FIRST_CHANGES = 50
# The same on any other, for each pair of dominoes.
_CHANGES_A_PAIR = 20
_MOST_REPAIRS = 60
# With more dominoes than this, too many are loose for the maze to be any longer.
_LARGE_ENOUGH = 12
# For each grade, the fewest and most dominoes, and the same for moves.
_USUAL = {
    "easy": ((4, 8), (4, 8)),
    "medium": ((6, 10), (10, 15)),
    "hard": ((8, 12), (17, 22)),
    "expert": ((10, 12), (26, 36)),
}

# The numbers of each domino.
Numbers = list[tuple[int, int]]


def first_board(highest: int, rng: Random) -> Diagram | None:
    """A small one, for `vary_board` to start from."""
    return _scrambled(small_rectangle(highest, 6, rng), full_set(highest), rng, _FIRST_CHANGES)


def graded_board(highest: int, grade: str, rng: Random) -> Diagram | None:
    """One whose size and length make that grade likely."""
    tiles, (dominoes, moves) = full_set(highest), _USUAL[grade]
    fewest, most = (min(count, len(tiles)) for count in dominoes)
    goal = deal(random_tiling(*random_size(fewest, most, rng), rng), tiles, rng)
    return _scrambled(goal, tiles, rng, _changes_for(goal), rng.randint(*moves))


def _scrambled(
    goal: Layout, tiles: Sequence[Tile], rng: Random, changes: int, far_enough: float = inf
) -> Diagram | None:
    """A board that is far from a rectangle like `goal`, whose numbers change to put it farther."""
    if (unmatched := _without_matches(goal, tiles, rng)) is None:
        return None
    maze = Maze(unmatched)
    numbers = [domino.numbers for domino in unmatched.dominoes]
    depth, farthest = maze.farthest(equal_halves(numbers))
    for _ in range(changes):
        if depth >= far_enough:
            break
        varied = _one_changed(numbers, tiles, rng)
        if not (equal := equal_halves(varied)) & maze.first_contacts:
            reached, position = maze.farthest(equal)
            if reached >= depth:
                numbers, depth, farthest = varied, reached, position
    placed = zip(maze.unpack(farthest).dominoes, numbers, strict=True)
    return Layout(tuple(domino._replace(numbers=own) for domino, own in placed)).draw()


def vary_board(diagram: Diagram, highest: int, rng: Random) -> Diagram | None:
    """Another board like this solvable one, and most often a larger one."""
    board, tiles = dominoes_of(diagram), full_set(highest)
    maze, equal = Maze(board), equal_halves([domino.numbers for domino in board.dominoes])
    states = (state for layer in maze.layers([maze.start], equal) for state in layer)
    goal = maze.unpack(next(filter(maze.is_goal, states)))
    if rng.random() < 0.6:
        goal = _grown(goal, tiles, rng)
    elif rng.random() < 0.3:
        goal = turn_pair(goal, rng)
    return _scrambled(goal, tiles, rng, _changes_for(goal))


def _changes_for(goal: Layout) -> int:
    return _CHANGES_A_PAIR * len(goal.dominoes) ** 2


class Maze(PackedUnmatched):
    """Where some dominoes could slide whatever their numbers, remembered so as to try many.

    Domino `d` has the halves `2d` and `2d + 1`. A set of pairs of halves is an integer, with the
    bit `one * halves + other` for each. A slide is legal if no pair that it makes touch is equal.
    """

    def __init__(self, board: Layout) -> None:
        super().__init__(board)
        self._slides: dict[Packed, list[tuple[int, Packed]]] = {}
        halves = self._halves(self.start)
        self.first_contacts = sum(
            self._contacts(index, first, halves) for index, first in enumerate(self.start[1])
        )

    def layers(self, layer: list[Packed], equal: int) -> Iterator[list[Packed]]:
        """Those positions, then the ones that are one slide away, then two, and so on."""
        seen = set(layer)
        while layer:
            yield layer
            following = []
            for state in layer:
                for contacts, after in self._slides.get(state) or self._explore(state):
                    if not contacts & equal and after not in seen:
                        seen.add(after)
                        following.append(after)
            layer = following

    def farthest(self, equal: int) -> tuple[int, Packed]:
        """How many slides a position can be from any rectangle, and one that is so far."""
        goals = [self.start]
        while True:
            states: list[Packed] = []
            depth = -1
            for layer in self.layers(goals, equal):
                depth += 1
                states += layer
                if len(states) > _SPARE_POSITIONS + _POSITIONS_A_MOVE * depth:
                    break
            rectangles = list(filter(self.is_goal, states))
            if len(rectangles) == len(goals):
                return depth, states[-1]
            goals = rectangles

    def _explore(self, state: Packed) -> list[tuple[int, Packed]]:
        halves, slides = self._halves(state), []
        for _, index, first, rest, moved in self._open_slides(state):
            if self._is_connected(rest | moved):
                firsts = list(state[1])
                firsts[index] = first
                after = self._aligned(rest | moved, firsts)
                slides.append((self._contacts(index, first, halves), after))
        self._slides[state] = slides
        return slides

    def _halves(self, state: Packed) -> dict[int, int]:
        """The half on each square."""
        return {
            first + end * self.dominoes[index][0]: 2 * index + end
            for index, first in enumerate(state[1])
            for end in (0, 1)
        }

    def _contacts(self, index: int, first: int, halves: dict[int, int]) -> int:
        """The pairs that a domino makes with the others, once it is at `first`."""
        contacts = 0
        for half, square in (2 * index, first), (2 * index + 1, first + self.dominoes[index][0]):
            for near in square - 1, square + 1, square - self.row, square + self.row:
                if near in halves and halves[near] // 2 != index:
                    contacts |= 1 << half * len(halves) + halves[near]
        return contacts


def equal_halves(numbers: Numbers) -> int:
    """The pairs of halves that show the same number, as a Maze has them."""
    faces = [number for domino in numbers for number in domino]
    showing = dict.fromkeys(faces, 0)
    for half, number in enumerate(faces):
        showing[number] |= 1 << half
    return sum([showing[number] << half * len(faces) for half, number in enumerate(faces)])


def _one_changed(numbers: Numbers, tiles: Sequence[Tile], rng: Random) -> Numbers:
    """As `vary_numbers`, which takes longer than trying the result does."""
    index, (one, other) = rng.randrange(len(numbers)), rng.choice(tiles)
    varied = [numbers[index] if each in ((one, other), (other, one)) else each for each in numbers]
    varied[index] = (one, other) if rng.random() < 0.5 else (other, one)
    return varied


def _without_matches(board: Layout, tiles: Sequence[Tile], rng: Random) -> Layout | None:
    matched = _matched(board)
    for _ in range(_MOST_REPAIRS):
        if not matched:
            break
        varied = vary_numbers(board, tiles, rng, rng.choice(matched))
        if len(still := _matched(varied)) <= len(matched):
            board, matched = varied, still
    return None if matched else board


def _matched(board: Layout) -> list[Domino]:
    return [domino for domino in board.dominoes if matches(board, domino)]


def _grown(goal: Layout, tiles: Sequence[Tile], rng: Random) -> Layout:
    """The rectangle with one more row or column, if the set has the dominoes for it."""
    left, bottom, right, top = bounds = goal.bounds
    if bounds.width % 2 or (bounds.height % 2 == 0 and bounds.width <= bounds.height):
        edge = [((right + 1, y), (right + 1, y - 1)) for y in range(top, bottom, -2)]
    else:
        edge = [((x, top + 1), (x + 1, top + 1)) for x in range(left, right, 2)]
    spare = spare_tiles(goal, tiles)
    if len(spare) < len(edge) or len(goal.dominoes) >= _LARGE_ENOUGH:
        return goal
    return Layout(goal.dominoes + deal(edge, spare, rng).dominoes)
