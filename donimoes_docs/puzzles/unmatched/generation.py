"""Invent Unmatched problems by playing backwards from a rectangle."""

from collections.abc import Iterator
from random import Random

from donimoes_docs.engine.generating.scatter import deal, vary_layout, vary_numbers
from donimoes_docs.engine.puzzle.layout import Domino, Layout, spare_tiles
from donimoes_docs.engine.sliding.bitboard import Packed
from donimoes_docs.engine.sliding.slides import matches
from donimoes_docs.puzzles.unmatched.solver import PackedUnmatched
from donimoes_docs.tiles import Tile

# A good problem is a narrow maze, so play stops once it has spread wider than this.
_SPARE_POSITIONS, _POSITIONS_A_MOVE = 25, 4
_CHANGES_A_CLIMB = 25
_MOST_REPAIRS = 60


def scramble(goal: Layout, tiles: tuple[Tile, ...], rng: Random) -> Layout | None:
    """A board that is far from a rectangle like `goal`, whose dominoes change to put it farther.

    With no match on the board every slide can be undone, so play runs backwards from the goal.
    """
    best: tuple[int, PackedUnmatched, Packed] | None = None
    for _ in range(_CHANGES_A_CLIMB):
        if varied := _without_matches(vary_layout(goal, tiles, rng), tiles, rng):
            bitboard = PackedUnmatched(varied)
            depth, farthest = _farthest(bitboard)
            if best is None or depth >= best[0]:
                goal, best = varied, (depth, bitboard, farthest)
    return best[1].unpack(best[2]) if best else None


def vary_board(board: Layout, tiles: tuple[Tile, ...], rng: Random) -> Layout | None:
    """Another board like this solvable one, and now and then a larger one."""
    bitboard = PackedUnmatched(board)
    states = (state for layer in _layers(bitboard, [bitboard.start]) for state in layer)
    goal = bitboard.unpack(next(filter(bitboard.is_goal, states)))
    return scramble(_grown(goal, tiles, rng) if rng.random() < 0.3 else goal, tiles, rng)


def _layers(bitboard: PackedUnmatched, layer: list[Packed]) -> Iterator[list[Packed]]:
    seen = set(layer)
    while layer:
        yield layer
        following = dict.fromkeys(
            after for state in layer for _, after in bitboard.successors(state)
        )
        layer = [state for state in following if state not in seen]
        seen.update(layer)


def _farthest(bitboard: PackedUnmatched) -> tuple[int, Packed]:
    goals = [bitboard.start]
    while True:
        states: list[Packed] = []
        depth = -1
        for layer in _layers(bitboard, goals):
            depth += 1
            states += layer
            if len(states) > _SPARE_POSITIONS + _POSITIONS_A_MOVE * depth:
                break
        rectangles = list(filter(bitboard.is_goal, states))
        if len(rectangles) == len(goals):
            return depth, states[-1]
        goals = rectangles


def _without_matches(board: Layout, tiles: tuple[Tile, ...], rng: Random) -> Layout | None:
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


def _grown(goal: Layout, tiles: tuple[Tile, ...], rng: Random) -> Layout:
    """The rectangle with one more row or column, if the set has the dominoes for it."""
    left, bottom, right, top = bounds = goal.bounds
    if bounds.width % 2 or (bounds.height % 2 == 0 and bounds.width <= bounds.height):
        edge = [((right + 1, y), (right + 1, y - 1)) for y in range(top, bottom, -2)]
    else:
        edge = [((x, top + 1), (x + 1, top + 1)) for x in range(left, right, 2)]
    spare = spare_tiles(goal, tiles)
    if len(spare) < len(edge):
        return goal
    return Layout(goal.dominoes + deal(edge, spare, rng).dominoes)
