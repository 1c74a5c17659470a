"""Outlines for new Regions problems, most of them symmetric, and ways to cover one."""

from collections.abc import Collection
from math import ceil
from random import Random

from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.generating.random_boards import random_shape
from donimoes_docs.engine.generating.scatter import Tiling
from donimoes_docs.engine.puzzle.tile_tray import can_cover, in_reading_order
from donimoes_docs.squares import is_connected, neighbours

_SYMMETRIC_SHARE = 0.85
_TRIES = 200
# Whether each symmetry turns left to right, and top to bottom.
_MIRROR, _UPSIDE_DOWN, _HALF_TURN = (True, False), (False, True), (True, True)
_SYMMETRIES = [_MIRROR], [_MIRROR], [_HALF_TURN], [_MIRROR, _UPSIDE_DOWN, _HALF_TURN]


def random_outline(tiles: int, rng: Random) -> set[Square]:
    for _ in range(_TRIES if rng.random() < _SYMMETRIC_SHARE else 0):
        squares = _carved(2 * tiles, rng)
        if len(squares) == 2 * tiles and can_cover(squares):
            return squares
    return {square for pair in random_shape(tiles, rng) for square in pair}


def _carved(size: int, rng: Random) -> set[Square]:
    """A rectangle, less squares and their mirror images, while it stays in one piece."""
    area = size * rng.uniform(1.1, 1.6)
    height = max(2, round((area / rng.uniform(1, 1.6)) ** 0.5))
    width = ceil(area / height)
    symmetries = rng.choice(_SYMMETRIES)
    squares = {(x, y) for x in range(width) for y in range(height)}
    for _ in range(2 * size):
        # The more exposed of two goes, so that a few bays and holes grow, and not many specks.
        x, y = min(
            rng.sample(sorted(squares), 2), key=lambda at: len(squares.intersection(neighbours(at)))
        )
        images = {
            (width - 1 - x if across else x, height - 1 - y if down else y)
            for across, down in symmetries
        }
        rest = squares - {(x, y), *images}
        if len(rest) >= size and is_connected(rest):
            squares = rest
    return squares


def random_cover(outline: Collection[Square], rng: Random) -> Tiling:
    """Dominoes must be able to cover the outline."""
    left, tiling = set(outline), []
    for x, y in in_reading_order(outline):
        if (x, y) in left:
            partners = rng.sample([(x + 1, y), (x, y - 1)], 2)
            other = next(at for at in partners if at in left and can_cover(left - {(x, y), at}))
            left -= {(x, y), other}
            tiling.append(((x, y), other))
    return tiling
