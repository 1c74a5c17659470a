"""Random boards to lay tiles on, and problems for a layout puzzle that makes none of its own."""

from random import Random
from typing import Any

from donimoes_docs.diagram.model import Diagram, Square
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.generating.scatter import Tiling, random_tiling
from donimoes_docs.engine.puzzle.grades import WantedLayout
from donimoes_docs.engine.puzzle.layout import Bounds, Layout
from donimoes_docs.engine.puzzle.puzzle import LayoutPuzzle
from donimoes_docs.engine.puzzle.tile_tray import TileTray, TrayBoard, can_cover
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.engine.search.tiling import find_answers
from donimoes_docs.squares import groups
from donimoes_docs.tiles import full_set

# What `--tiles` may ask for.
TILES = range(2, 25)
_USUAL_TILES = {"easy": (4, 8), "medium": (4, 8), "hard": (5, 9), "expert": (6, 10)}
_STATES_A_TRY = 200


def shape_fault(shape: frozenset[Square], highest: int) -> str | None:
    """Why no problem from the double-`highest` set can have that outline."""
    tiles, most = len(shape) // 2, min(len(full_set(highest)), TILES[-1])
    if len(shape) % 2:
        return f"it has {len(shape)} squares, and dominoes cover an even number"
    if not TILES[0] <= tiles <= most:
        return (
            f"it has {len(shape)} squares, and a new problem from the double-{highest} set "
            f"has from {2 * TILES[0]} to {2 * most}"
        )
    if not can_cover(shape):
        return "no dominoes can cover it, since some square is always left with no partner"
    return None


def random_shape(tiles: int, rng: Random) -> Tiling:
    """A rectangle with some dominoes taken out, which leaves bays, holes and separate parts.

    The bottom left of what remains is (0, 0), as it is once printed.
    """
    area = 2 * tiles * rng.choice([1, 1.2, 1.4, 1.6])
    height = max(2, round((area / rng.uniform(1, 2)) ** 0.5))
    width = -int(-area // height)
    tiling = random_tiling(width + width * height % 2, height, rng)
    most_parts = rng.choice([1, 1, 1, 2, 3])
    while len(tiling) > tiles:
        rest = rng.sample(tiling, len(tiling) - 1)
        parts = [len(part) for part in groups(square for pair in rest for square in pair)]
        if (len(parts) <= most_parts and min(parts) > 2) or rng.random() < 0.02:
            tiling = rest
    left, bottom = min(first[0] for first, _ in tiling), min(second[1] for _, second in tiling)
    return sorted(((a - left, b - bottom), (c - left, d - bottom)) for (a, b), (c, d) in tiling)


def pose(puzzle: LayoutPuzzle[Any], wanted: WantedLayout, rng: Random) -> Diagram | None:
    """Fill a shape from the set, and leave as many tiles in place as make that the only answer."""
    box = full_set(wanted.highest)
    if wanted.shape:
        bounds = Bounds.of(wanted.shape)
        squares = frozenset((x - bounds.left, y - bounds.bottom) for x, y in wanted.shape)
    else:
        size = wanted.tiles or min(rng.randint(*_USUAL_TILES[wanted.grade]), len(box))
        squares = frozenset(square for pair in random_shape(size, rng) for square in pair)
    count = len(squares) // 2
    shuffled = tuple(rng.sample(box, len(box)))
    # A larger choice of tiles is likelier to hold an answer, but the puzzle may refuse spare ones.
    tries = (_answers(puzzle, TrayBoard(squares, shuffled[:n]), 1) for n in (2 * count, count))
    if (answer := next((found[0] for found in tries if found), None)) is None:
        return None
    board = TrayBoard(squares, tuple(sorted(domino.tile for domino in answer.dominoes)))
    while found := _answers(puzzle, board, 2):
        if len(found) == 1:
            return _drawn(board) if 2 * len(board.given) <= count else None
        one, other = (set(each.dominoes) for each in found)
        given = Layout((*board.given, rng.choice(sorted(one - other))))
        board = TrayBoard(squares, tuple(board.tray(given).elements()), given.dominoes)
    return None


def _drawn(board: TrayBoard) -> Diagram:
    return board.draw(Layout(board.given), board.tiles)


def _answers(puzzle: LayoutPuzzle[Any], board: TrayBoard, most: int) -> list[Layout]:
    """None, unless the search comes to an end."""
    problem = puzzle.start(_drawn(board))
    if isinstance(problem, Refusal):
        return []
    tray = TileTray(puzzle, problem, board)
    answers = find_answers(tray, tray.start, Budget(states=_STATES_A_TRY), most)
    found = answers.found if answers.is_settled else ()
    return [Layout((*board.given, *(step.domino for step in steps))) for steps in found]
